// Moving, turning and scaling the selection, by a drag or by keys.
import type { Point } from '../../../protocol/geometry-types';
import { toWorld, turn } from '../../../runtime/geometry/views';
import type { Change, NodeKey } from '../types';
import { POSE_COLUMNS, type Pose } from '../../ui/poses';
import { boxOf, type Grip } from './handles';
import { extentOf, type Extent, type Held } from './nodes';
import { angleOf, minus, moved, placeOf, plus, snap, stretched, times, turned } from './poses';
import type { EditCanvas } from './state';
import { gridStep, isSnapping, pixelStep, shiftView, snapPoint } from './view';

const DEGREE = Math.PI / 180;
const STEPS = { snapped: { angle: 15 * DEGREE, scale: 0.25 }, free: { angle: DEGREE / 10, scale: 0.01 } };
const LABELS = { move: 'Move', rotate: 'Rotate', scale: 'Scale', 'scale-x': 'Scale', 'scale-y': 'Scale' };

export type Keys = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

/** What one press does, from its first movement on. */
export interface Gesture {
  move(to: Point, keys: Keys): void;
  end(commit: boolean): void;
}

/** Points are the world's. */
interface Drag {
  readonly canvas: EditCanvas;
  readonly extent: Extent;
  /** The node that lands on the grid. The others keep their places relative to it. */
  readonly lead: Held;
  readonly pivot: Point;
  readonly from: Point;
  readonly to: Point;
  readonly snapping: boolean;
  readonly shift: boolean;
}

interface Outcome {
  readonly pose: (held: Held) => Pose;
  readonly text: string;
}

const figure = (value: number) => String(Number(value.toFixed(3)));

function move({ canvas, extent, lead, from, to, snapping, shift }: Drag): Outcome {
  const [start, pulled] = [placeOf(lead), minus(to, from)];
  const free = snapPoint(canvas, extent.view, plus(start, pulled), snapping);
  const level = Math.abs(pulled.x) > Math.abs(pulled.y);
  const end = shift ? { x: level ? free.x : start.x, y: level ? start.y : free.y } : free;
  return { pose: (held) => moved(held, minus(end, start)), text: `${figure(end.x)}, ${figure(end.y)}` };
}

function rotate({ extent, lead, pivot, from, to, snapping }: Drag): Outcome {
  const bearing = ({ x, y }: Point) => Math.atan2(y - pivot.y, x - pivot.x);
  const swept = bearing(to) - bearing(from);
  // One node lands on a round angle, and many turn by one.
  const start = extent.held.length === 1 ? angleOf(lead) : 0;
  const end = snap(start + swept - snap(swept, 2 * Math.PI), STEPS[snapping ? 'snapped' : 'free'].angle);
  return { pose: (held) => turned(held, pivot, end - start), text: `${figure(end / DEGREE)}°` };
}

function scale({ extent, lead, pivot, from, to, snapping }: Drag, grip: Grip): Outcome {
  const [a, b] = [turn(minus(from, pivot), -angleOf(lead)), turn(minus(to, pivot), -angleOf(lead))];
  const both = (a.x * b.x + a.y * b.y) / (a.x * a.x + a.y * a.y);
  const pulled = grip === 'scale-x' ? b.x / a.x : grip === 'scale-y' ? b.y / a.y : both;
  const single = extent.held.length === 1;
  const start = (single && Math.abs(lead.local[grip === 'scale-y' ? 'scale_y' : 'scale_x'])) || 1;
  // A sprite may be scaled far down, and its steps must then be finer.
  const step = STEPS[snapping ? 'snapped' : 'free'].scale * Math.min(1, 2 ** Math.ceil(Math.log2(start)));
  const factor = Number.isFinite(pulled) ? Math.max(step, snap(start * pulled, step)) / start : 1;
  const factors = { x: grip === 'scale-y' ? 1 : factor, y: grip === 'scale-x' ? 1 : factor };
  const pose = (held: Held) => stretched(held, pivot, factors);
  const { scale_x, scale_y } = pose(lead);
  return { pose, text: single ? `${figure(scale_x)} × ${figure(scale_y)}` : `× ${figure(factor)}` };
}

/** Only what differs goes into the file. `touched` gathers it, since a value that comes back must be set again. */
function changesOf(all: readonly Held[], pose: Outcome['pose'], touched = new Set<string>()): Change[] {
  return all.flatMap((held) => {
    const next = pose(held);
    return POSE_COLUMNS.flatMap((part) => {
      const id = `${held.key} ${part}`;
      if (Math.fround(next[part]) !== held.local[part]) touched.add(id);
      return touched.has(id) ? { key: held.key, path: `Transform.${part}`, value: next[part] } : [];
    });
  });
}

export function dragSelection(canvas: EditCanvas, grip: Grip, from: Point, grabbed?: NodeKey): Gesture {
  const { panel, editor, readout } = canvas;
  let latest: Parameters<Gesture['move']> | undefined;
  let show: Gesture['move'] | undefined;
  // The view stays put, even if what is dragged is the camera or its target.
  shiftView(canvas, from, from);

  // Poses are read from the world, which may not yet show the last edit.
  const begun = panel.attempt(async () => {
    await editor.settled();
    const extent = extentOf(canvas, editor.selection.peek());
    const lead = extent?.held.find(({ key }) => key === grabbed) ?? extent?.held[0];
    if (!extent || !lead) return undefined;
    const drag = editor.drag(LABELS[grip]);
    const inWorld = ({ x, y }: Point) => toWorld(extent.view, x, y);
    const fixed = { canvas, extent, lead, pivot: boxOf(extent).pivot, from: inWorld(from) };
    const touched = new Set<string>();
    show = (at, keys) => {
      const pull = { ...fixed, to: inWorld(at), snapping: isSnapping(canvas, keys), shift: keys.shiftKey };
      const { pose, text } = grip === 'move' ? move(pull) : grip === 'rotate' ? rotate(pull) : scale(pull, grip);
      void panel.attempt(() => drag.set(changesOf(extent.held, pose, touched)));
      readout.value = { at, text };
    };
    if (latest) show(...latest);
    return drag;
  });
  return {
    move(...args) {
      latest = args;
      show?.(...args);
    },
    end(commit) {
      void begun.then(async (drag) => {
        readout.value = null;
        if (drag) await panel.attempt(() => (commit ? drag.commit() : drag.cancel()));
      });
    },
  };
}

/** Gives a function that moves the selection by a number of steps, rightwards and upwards on the canvas. */
export function createNudger(canvas: EditCanvas): (steps: Point, snapping: boolean) => void {
  const { panel, editor } = canvas;
  // A held key repeats faster than a large scene reloads, so steps add up until the world has caught up.
  let owed: Point | null = null;
  let queue: Promise<unknown> = Promise.resolve();

  async function pay(snapping: boolean): Promise<void> {
    await editor.settled();
    const [steps, keys] = [owed, editor.selection.peek()];
    owed = null;
    const extent = extentOf(canvas, keys);
    if (!steps || !extent) return;
    const { view, held } = extent;
    // Under a turned camera, each key follows the nearest of the grid's axes.
    const by = times(
      turn(steps, snap(view.rotation, Math.PI / 2)),
      snapping ? gridStep(canvas, view) : pixelStep(view),
    );
    const changes = changesOf(held, (each) => moved(each, by));
    await editor.set(changes, 'Move', `nudge ${keys.join()}`);
  }

  return (steps, snapping) => {
    if (!owed) queue = queue.then(() => panel.attempt(() => pay(snapping)));
    owed = owed ? plus(owed, steps) : steps;
  };
}

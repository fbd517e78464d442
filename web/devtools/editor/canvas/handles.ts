// The box round the selection, and its handles.
import type { Point } from '../../../protocol/geometry-types';
import { toCanvas, turn } from '../../../runtime/geometry/views';
import type { Extent } from './nodes';
import { angleOf, placeOf } from './poses';
import { boundsOf, middleOf } from './view';

/** The box's least reach from its middle, so that handles never lie on each other. */
const LEAST_PX = 14;
const MARGIN_PX = 3;
const STALK_PX = 24;
/** A handle that is nearer than this to the pivot has too little lever to scale by. */
const LEVER_PX = 8;

export type Grip = 'move' | 'rotate' | 'scale' | 'scale-x' | 'scale-y';

export interface Handle extends Point {
  readonly grip: Grip;
}

export interface Box {
  /** In the world: a single node's own place, or the middle of many. */
  readonly pivot: Point;
  /** The rest is on the canvas. */
  readonly corners: Point[];
  readonly stalk: readonly [Point, Point];
  readonly handles: Handle[];
}

export function boxOf({ view, held, points }: Extent): Box {
  const single = held.length === 1 ? held[0] : undefined;
  const angle = single ? angleOf(single) : view.rotation;
  // These are pixels along the box's own axes.
  const along = (point: Point) => turn({ x: point.x * view.scale, y: point.y * view.scale }, -angle);
  const inWorld = (x: number, y: number) => turn({ x: x / view.scale, y: y / view.scale }, angle);
  const shown = (x: number, y: number) => toCanvas(view, inWorld(x, y).x, inWorld(x, y).y);

  const bounds = boundsOf(points.map(along));
  const middle = middleOf(bounds);
  const [across, up] = [bounds.max.x - middle.x + MARGIN_PX, bounds.max.y - middle.y + MARGIN_PX];
  const [left, right] = [middle.x - Math.max(across, LEAST_PX), middle.x + Math.max(across, LEAST_PX)];
  const [bottom, top] = [middle.y - Math.max(up, LEAST_PX), middle.y + Math.max(up, LEAST_PX)];
  const pivot = single ? placeOf(single) : inWorld(middle.x, middle.y);
  const hub = along(pivot);

  const around = [
    { x: left, y: bottom },
    { x: right, y: bottom },
    { x: right, y: top },
    { x: left, y: top },
  ];
  const knob = shown(middle.x, top + STALK_PX);
  const handles: Handle[] = [
    { grip: 'move', ...shown(hub.x, hub.y) },
    { grip: 'rotate', ...knob },
  ];
  const offer = (grip: Grip, x: number, y: number, lever: number) => {
    if (Math.abs(lever) >= LEVER_PX) handles.push({ grip, ...shown(x, y) });
  };
  for (const { x, y } of around) offer('scale', x, y, Math.hypot(x - hub.x, y - hub.y));
  if (single) {
    for (const x of [left, right]) offer('scale-x', x, middle.y, x - hub.x);
    for (const y of [bottom, top]) offer('scale-y', middle.x, y, y - hub.y);
  }
  return { pivot, corners: around.map(({ x, y }) => shown(x, y)), stalk: [shown(middle.x, top), knob], handles };
}

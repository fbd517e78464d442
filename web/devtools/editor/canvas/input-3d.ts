// The pointer and the keys, on the element that covers a 3D game's canvas in edit mode.
import type { Point } from '../../../protocol/geometry-types';
import type { Space } from '../../space/controls';
import { FreeCamera } from '../../space/free-camera';
import { onClick } from '../../space/free-view';
import { onEditKey } from '../keys';
import { addGizmo } from './gizmo-3d';
import { place, putDown } from './placing';
import { snap } from './poses';
import type { EditCanvas } from './state';

/** How far ahead something is placed, where the pointer is over no ground. */
const AHEAD = 10;
const GRID_STEP = 0.5;

export function listenInSpace(canvas: EditCanvas, space: Space, surface: HTMLElement, signal: AbortSignal): void {
  const { editor, panel, carried, grip3d, snapping, grid } = canvas;
  const { three } = space;
  const beneath = panel.canvas as HTMLCanvasElement;
  const free = new FreeCamera(panel, space, surface, signal);
  const entities = (keys: Iterable<number>) => [...keys].flatMap((key) => editor.entityOf(key) ?? []);
  canvas.inSpace = {
    frame: () =>
      free.frame(entities(editor.selection.peek().length > 0 ? editor.selection.peek() : editor.places.peek().keys())),
    reset: () => free.reset(),
    groundAt(point: Point | null) {
      const caster = new three.Raycaster();
      const at = point
        ? new three.Vector2(point.x / beneath.clientWidth - 0.5, 0.5 - point.y / beneath.clientHeight)
        : new three.Vector2();
      caster.setFromCamera(at.multiplyScalar(2), space.drawn());
      const ground = caster.ray.intersectPlane(new three.Plane(new three.Vector3(0, 1, 0)), new three.Vector3());
      const { x, y, z } = ground ?? caster.ray.at(AHEAD, new three.Vector3());
      const step = snapping.peek() ? (grid.peek() ?? GRID_STEP) : 0.01;
      return { x: snap(x, step), y: snap(y, step), z: snap(z, step) };
    },
  };
  signal.addEventListener('abort', () => {
    canvas.inSpace = null;
    putDown(canvas);
  });

  const click = (x: number, y: number, event: PointerEvent) => {
    if (gizmo.dragging) return;
    const item = carried.peek();
    if (item) {
      place(canvas, item, { x, y }, event);
      if (!event.shiftKey) putDown(canvas);
      return;
    }
    const [key] = panel
      .reader()
      .pick(x, y)
      .flatMap((entity) => editor.keyOf(entity) ?? []);
    editor.select(key === undefined ? [] : [key], event.shiftKey ? 'toggle' : 'replace');
  };
  // Before the gizmo, which ends its drag as the button comes up.
  onClick(surface, beneath, click, signal);
  const gizmo = addGizmo(canvas, space, free, signal);

  const commands: Partial<Record<string, () => void>> = {
    escape: () => (gizmo.dragging ? gizmo.reset() : carried.peek() ? putDown(canvas) : editor.select([])),
    w: () => (grip3d.value = 'translate'),
    e: () => (grip3d.value = 'rotate'),
    r: () => (grip3d.value = 'scale'),
    g: () => (snapping.value = !snapping.value),
    f: canvas.inSpace.frame,
    '0': canvas.inSpace.reset,
  };
  const onKey = (event: KeyboardEvent) => {
    const command = event.ctrlKey || event.metaKey || event.altKey ? undefined : commands[event.key.toLowerCase()];
    if (command) event.preventDefault();
    if (command) command();
    else onEditKey(panel, event);
  };
  surface.addEventListener('keydown', onKey, { signal });
}

// Putting what the palette offers into the scene.
import type { Point } from '../../../protocol/geometry-types';
import { toCanvas, toWorld } from '../../../runtime/geometry/views';
import type { EditCanvas, Item } from './state';
import type { Keys } from './transform';
import { isSnapping, mainView, snapPoint } from './view';

/** The place in the world for a point of the canvas, or by default for the middle of the view. */
function landingAt(canvas: EditCanvas, point: Point | null, keys: Keys): Point | undefined {
  const view = mainView(canvas);
  return view && snapPoint(canvas, view, point ? toWorld(view, point.x, point.y) : view, isSnapping(canvas, keys));
}

/** Shows where the carried item would land. */
export function aim(canvas: EditCanvas, point: Point | null, keys: Keys): void {
  const [view, at] = [mainView(canvas), point && landingAt(canvas, point, keys)];
  canvas.landing.value = canvas.inSpace ? point : view && at ? toCanvas(view, at.x, at.y) : null;
}

export function putDown({ carried, landing }: EditCanvas): void {
  carried.value = landing.value = null;
}

export function place(canvas: EditCanvas, { prefab, template }: Item, point: Point | null, keys: Keys): void {
  const at = canvas.inSpace?.groundAt(point) ?? landingAt(canvas, point, keys);
  void canvas.panel.attempt(() => canvas.editor.place({ prefab, template, at }));
}

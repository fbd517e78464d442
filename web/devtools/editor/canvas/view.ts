// The view that the editor works in: panning, zooming, framing and the grid.
import { pictureBox, placeIn } from '../../../runtime/display/box';
import type { Point, ViewInfo } from '../../../protocol/geometry-types';
import { toWorld, turn } from '../../../runtime/geometry/views';
import { minus, plus, snap, times } from './poses';
import type { EditCanvas } from './state';

/** The least width of a cell of the grid. */
const CELL_PX = 16;
const SCALES = { least: 1e-4, most: 1e5 };
/** The share of the view that framed things may fill, and how far framing may zoom in on a speck. */
const FRAMED = { share: 0.7, zoom: 4 };

export interface Bounds {
  readonly min: Point;
  readonly max: Point;
}

export function boundsOf(points: readonly Point[]): Bounds {
  const [min, max] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  for (const { x, y } of points) {
    [min.x, min.y] = [Math.min(min.x, x), Math.min(min.y, y)];
    [max.x, max.y] = [Math.max(max.x, x), Math.max(max.y, y)];
  }
  return { min, max };
}

export const middleOf = ({ min, max }: Bounds): Point => times(plus(min, max), 0.5);

export function pointOf({ panel }: EditCanvas, { clientX, clientY }: MouseEvent): Point {
  if (!panel.canvas) return { x: 0, y: 0 };
  return placeIn(pictureBox(panel.canvas), { clientX, clientY });
}

/** The view that inspect.look() moves, as it is drawn. */
export function mainView({ panel }: EditCanvas): ViewInfo | undefined {
  const views = panel.reader().views();
  return views.find(({ overlay }) => !overlay) ?? views[0];
}

/** The same as it will be drawn, for the picture trails the pointer by a message. */
function wantedView(canvas: EditCanvas): ViewInfo | undefined {
  const view = mainView(canvas);
  return view && { ...view, ...canvas.viewpoint.peek() };
}

const limited = (scale: number) => Math.min(SCALES.most, Math.max(SCALES.least, scale));

/** Brings what is at `from` to `to`, enlarged by `factor`. */
export function shiftView(canvas: EditCanvas, from: Point, to: Point, factor = 1): void {
  const view = wantedView(canvas);
  if (!view) return;
  const scale = limited(view.scale * factor);
  const centre = plus(view, minus(toWorld(view, from.x, from.y), toWorld({ ...view, scale }, to.x, to.y)));
  canvas.viewpoint.value = { ...centre, rotation: view.rotation, scale };
}

export function zoomView(canvas: EditCanvas, factor: number): void {
  const view = mainView(canvas);
  if (!view) return;
  const middle = { x: view.left + view.width / 2, y: view.top + view.height / 2 };
  shiftView(canvas, middle, middle, factor);
}

/** Shows all these points of the world. */
export function frameView(canvas: EditCanvas, points: readonly Point[]): void {
  const view = mainView(canvas);
  if (!view || points.length === 0) return;
  const { rotation, width, height } = view;
  const bounds = boundsOf(points.map((point) => turn(point, -rotation)));
  const size = minus(bounds.max, bounds.min);
  const fit = FRAMED.share * Math.min(width / size.x, height / size.y);
  const scale = limited(Number.isFinite(fit) ? Math.min(fit, view.scale * FRAMED.zoom) : view.scale);
  canvas.viewpoint.value = { ...turn(middleOf(bounds), rotation), rotation, scale };
}

/** The least doubling or halving of `step` that is wide enough to see. */
export function visibleStep(step: number, { scale }: ViewInfo): number {
  return step * 2 ** Math.ceil(Math.log2(CELL_PX / (step * scale)));
}

export function gridStep({ grid }: EditCanvas, view: ViewInfo): number {
  return grid.value ?? visibleStep(1, view);
}

/** A round number of world units that is a pixel or less. */
export function pixelStep({ scale }: ViewInfo): number {
  return 10 ** Math.floor(Math.log10(1 / scale));
}

export function isSnapping({ snapping }: EditCanvas, keys: { ctrlKey: boolean; metaKey: boolean }): boolean {
  return snapping.peek() !== (keys.ctrlKey || keys.metaKey);
}

export function snapPoint(canvas: EditCanvas, view: ViewInfo, { x, y }: Point, snapping: boolean): Point {
  const step = snapping ? gridStep(canvas, view) : pixelStep(view);
  return { x: snap(x, step), y: snap(y, step) };
}

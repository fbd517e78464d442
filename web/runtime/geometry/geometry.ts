// The part of a snapshot's reader that knows where things are drawn.
import { checkEntity, checkNumber } from '../../protocol/checks';
import { badArgument, classOf } from '../../protocol/errors';
import { locate } from '../../protocol/snapshot/entities';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import { outline, pick } from './pick';
import type { Geometry, ViewInfo, Viewpoint } from '../../protocol/geometry-types';
import { contains, readViews, toCanvas, toWorld } from './views';

const TOLERANCE = 4;
/** A smaller one would be zero as an f32. */
const SMALLEST_SCALE = 1e-38;

/** Checks the numbers that place a view in the world, and gives those alone. */
export function checkViewpoint(what: string, viewpoint: Viewpoint): Viewpoint {
  if (classOf(viewpoint) !== 'Object') throw badArgument(what, 'one of inspect.views(), or its like', viewpoint);
  const field = (name: keyof Viewpoint, low?: number) => checkNumber(`${what}.${name}`, viewpoint[name], low);
  return { x: field('x'), y: field('y'), rotation: field('rotation'), scale: field('scale', SMALLEST_SCALE) };
}

function checkView(view: ViewInfo): ViewInfo {
  checkViewpoint('view', view);
  for (const name of ['left', 'top', 'width', 'height'] as const) checkNumber(`view.${name}`, view[name]);
  return view;
}

function checkPoint(x: number, y: number): void {
  checkNumber('x', x);
  checkNumber('y', y);
}

export function createGeometry(current: () => Snapshot): Geometry {
  const candidates = (view: ViewInfo | undefined) => {
    // Asked for in any case, since that is what refuses a game or a snapshot that is gone.
    const snapshot = current();
    return view === undefined ? readViews(snapshot) : [checkView(view)];
  };
  const space = () => current().link.assetMetrics.space;
  return {
    views: () => readViews(current()),
    pick(x, y, tolerance = TOLERANCE) {
      checkPoint(x, y);
      const args = [current(), x, y, checkNumber('tolerance', tolerance, 0)] as const;
      return pick(...args).concat(space()?.pick(...args) ?? []);
    },
    outline(id) {
      const place = locate(current(), checkEntity('id', id));
      return place ? outline(current(), place).concat(space()?.outline(current(), place) ?? []) : [];
    },
    canvasToWorld(x, y, view) {
      checkPoint(x, y);
      const views = candidates(view);
      const chosen = views.filter((each) => !each.overlay && contains(each, x, y)).pop() ?? views[0];
      return chosen ? toWorld(chosen, x, y) : null;
    },
    worldToCanvas(x, y, view) {
      checkPoint(x, y);
      const [chosen] = candidates(view);
      return chosen ? toCanvas(chosen, x, y) : null;
    },
  };
}

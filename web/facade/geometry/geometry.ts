// The part of a snapshot's reader that knows where things are drawn.
import { checkEntity } from '../codec/encode';
import { badArgument } from '../errors';
import { locate } from '../snapshot/entities';
import type { Snapshot } from '../snapshot/snapshot';
import { outline, pick } from './pick';
import type { Geometry, ViewInfo } from './types';
import { contains, readViews, toCanvas, toWorld } from './views';

const TOLERANCE = 4;

export function checkNumbers(numbers: Record<string, number>): void {
  for (const [name, value] of Object.entries(numbers)) {
    if (!Number.isFinite(value)) throw badArgument(name, 'a finite number', value);
  }
}

function checkView(view: ViewInfo): ViewInfo {
  if (Number.isFinite((view as ViewInfo | null)?.scale)) return view;
  throw badArgument('view', 'one of inspect.views()', view);
}

export function createGeometry(current: () => Snapshot): Geometry {
  return {
    views: () => readViews(current()),
    pick(x, y, tolerance = TOLERANCE) {
      checkNumbers({ x, y, tolerance });
      return pick(current(), x, y, tolerance);
    },
    outline(id) {
      const place = locate(current(), checkEntity(id, 'id'));
      return place ? outline(current(), place) : [];
    },
    canvasToWorld(x, y, view) {
      checkNumbers({ x, y });
      const views = view === undefined ? readViews(current()) : [checkView(view)];
      const chosen = views.filter((each) => !each.overlay && contains(each, x, y)).pop() ?? views[0];
      return chosen ? toWorld(chosen, x, y) : null;
    },
    worldToCanvas(x, y, view = readViews(current())[0]) {
      checkNumbers({ x, y });
      return view === undefined ? null : toCanvas(checkView(view), x, y);
    },
  };
}

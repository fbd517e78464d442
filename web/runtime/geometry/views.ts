// The views that native/modules/2d/draw.c publishes, and how they map the world to the canvas.
import { decode } from '../../protocol/codec/decode';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import type { Point, ViewInfo } from '../../protocol/geometry-types';

/** The name of the buffer, and of the kind of its items. */
const SHOWN_VIEW = 'stoa_shown_view';

export function readViews(snapshot: Snapshot): ViewInfo[] {
  const span = snapshot.buffer(SHOWN_VIEW);
  if (!span) return [];
  const kind = snapshot.schema.kind(SHOWN_VIEW);
  return Array.from(
    { length: span.size / kind.size },
    (_, index) => decode(kind, snapshot.heap, span.address + index * kind.size) as ViewInfo,
  ).filter((view) => view.scale > 0);
}

export function turn({ x, y }: Point, angle: number): Point {
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

export function contains({ left, top, width, height }: ViewInfo, x: number, y: number): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

export function toWorld(view: ViewInfo, x: number, y: number): Point {
  const offset = turn({ x: x - view.left - view.width / 2, y: view.top + view.height / 2 - y }, view.rotation);
  return { x: view.x + offset.x / view.scale, y: view.y + offset.y / view.scale };
}

export function toCanvas(view: ViewInfo, x: number, y: number): Point {
  const offset = turn({ x: (x - view.x) * view.scale, y: (y - view.y) * view.scale }, -view.rotation);
  return { x: view.left + view.width / 2 + offset.x, y: view.top + view.height / 2 - offset.y };
}

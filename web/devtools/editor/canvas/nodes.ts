// Where the document's nodes are, in the world and on the canvas.
import type { Outline, Point, ViewInfo } from '../../../protocol/geometry-types';
import { contains, toCanvas, toWorld } from '../../../runtime/geometry/views';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import type { NodeKey } from '../types';
import { IDENTITY, POSE_COLUMNS, type Pose } from '../../ui/poses';
import { distance, minus, placeOf, type Posed } from './poses';
import type { EditCanvas } from './state';
import { boundsOf, mainView } from './view';

/** Outlines are costly, so this many entities stand for a subtree, and past this many nodes only places count. */
const MOST_OUTLINED = 300;
const MOST_MARKERS = 500;
const MARKER_PX = 9;

export interface Held extends Posed {
  readonly key: NodeKey;
}

function poseOf(reader: SnapshotReader, entity: number | null, component: string): Pose | null {
  if (reader.value(entity, `${component}.x`) === undefined) return null;
  return Object.fromEntries(POSE_COLUMNS.map((part) => [part, reader.value(entity, `${component}.${part}`)])) as Pose;
}

/** Those of these nodes that have a place. */
export function hold({ panel, editor }: EditCanvas, keys: readonly NodeKey[]): Held[] {
  const reader = panel.reader();
  return keys.flatMap((key) => {
    let entity = editor.entityOf(key);
    const local = poseOf(reader, entity, 'Transform');
    if (!local) return [];
    let parent = null;
    while (!parent && (entity = reader.summary(entity)?.parent ?? null) !== null) {
      parent = poseOf(reader, entity, 'WorldTransform');
    }
    const held = { key, local, parent: parent ?? IDENTITY };
    const { x, y } = placeOf(held);
    return Number.isFinite(x + y) ? held : [];
  });
}

/** A glow reaches far past the thing that it lights, so it is kept apart. */
function drawnBy(reader: SnapshotReader, entity: number, glows: boolean): Outline[] {
  return reader.outline(entity).filter(({ component, shape, corners }) => {
    if (component === 'Transform' || !corners.every(({ x, y }) => Number.isFinite(x + y))) return false;
    return glows === (shape === 'glow');
  });
}

function encloses({ corners }: Outline, { x, y }: Point, reach: number): boolean {
  const sides = corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length] ?? from;
    return ((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x)) / distance(from, to);
  });
  return sides.every((side) => !(side > reach)) || sides.every((side) => !(side < -reach));
}

function familyOf(reader: SnapshotReader, root: number | null, most = MOST_OUTLINED): number[] {
  const family = root === null ? [] : [root];
  for (const parent of family) {
    if (family.length >= most || !reader.summary(parent)?.hasChildren) continue;
    family.push(...reader.query({ parent, limit: most - family.length }));
  }
  return family;
}

/** What a node and all below it draw, without glows unless that is all. */
export function outlinesOf({ panel, editor }: EditCanvas, key: NodeKey, most?: number): Outline[] {
  const reader = panel.reader();
  const family = familyOf(reader, editor.entityOf(key), most);
  const solid = family.flatMap((entity) => drawnBy(reader, entity, false));
  return solid.length > 0 ? solid : family.flatMap((entity) => drawnBy(reader, entity, true));
}

export interface Extent {
  readonly view: ViewInfo;
  readonly held: Held[];
  readonly outlines: Outline[];
  /** In the world: each node's place, and the corners of what they draw. */
  readonly points: Point[];
}

/** Some nodes in the view that shows them, which for a part of a HUD is an overlay. */
export function extentOf(canvas: EditCanvas, keys: readonly NodeKey[]): Extent | null {
  const main = mainView(canvas);
  if (!main) return null;
  const held = hold(canvas, canvas.editor.topmost(keys));
  const each = Math.floor(MOST_OUTLINED / held.length);
  const all = each > 0 ? held.flatMap(({ key }) => outlinesOf(canvas, key, each)) : [];
  const view = all.some(({ view: { camera } }) => camera === main.camera) ? main : (all[0]?.view ?? main);
  const outlines = all.filter(({ view: { camera } }) => camera === view.camera);
  const corners = outlines.flatMap((outline) => outline.corners.map(({ x, y }) => toWorld(view, x, y)));
  return held.length > 0 ? { view, held, outlines, points: [...held.map(placeOf), ...corners] } : null;
}

export interface Marker extends Point {
  readonly key: NodeKey;
}

/** The nodes in a view, at their places on the canvas, but for those that have any of some components. */
function nodesIn({ panel, editor }: EditCanvas, view: ViewInfo, none: string[], most = Infinity): Marker[] {
  const reader = panel.reader();
  const { entities, values: xs } = reader.column('WorldTransform.x', { none });
  const ys = reader.column('WorldTransform.y', { none }).values;
  const found = [];
  for (const [row, entity] of entities.entries()) {
    const { x, y } = toCanvas(view, xs[row] as number, ys[row] as number);
    const key = contains(view, x, y) ? editor.keyOf(entity) : null;
    if (key !== null && editor.entityOf(key) === entity && found.push({ key, x, y }) >= most) break;
  }
  return found;
}

/** The nodes in view that draw nothing themselves. */
export function markersOf(canvas: EditCanvas): Marker[] {
  const view = mainView(canvas);
  const { components } = canvas.panel.reader().description;
  const drawn = components.filter(({ name, instanceOf }) =>
    ['Sprite', 'Text'].includes(instanceOf === null ? name : (components[instanceOf]?.name ?? '')),
  );
  const names = drawn.map(({ name }) => name);
  return view ? nodesIn(canvas, view, names, MOST_MARKERS) : [];
}

function isAllGlow({ panel, editor }: EditCanvas, entity: number): boolean {
  const key = editor.keyOf(entity);
  const reader = panel.reader();
  const family = key === null ? [] : familyOf(reader, editor.entityOf(key));
  return family.every((each) => drawnBy(reader, each, false).length === 0);
}

/** Topmost first. A glow counts only for a node that draws nothing else. `reach` is in pixels. */
export function nodesAt(canvas: EditCanvas, point: Point, reach: number): NodeKey[] {
  const marked = markersOf(canvas).filter((marker) => distance(marker, point) <= Math.max(MARKER_PX, reach));
  const reader = canvas.panel.reader();
  const hits = reader.pick(point.x, point.y, reach);
  const isSolid = (id: number) => drawnBy(reader, id, false).some((outline) => encloses(outline, point, reach));
  const picked = hits.slice(0, MOST_OUTLINED).filter((id) => isSolid(id) || isAllGlow(canvas, id));
  return [...new Set([...marked.map(({ key }) => key), ...picked.flatMap((id) => canvas.editor.keyOf(id) ?? [])])];
}

/** The nodes that lie wholly within a rectangle of the canvas. */
export function nodesWithin(canvas: EditCanvas, corners: readonly Point[]): NodeKey[] {
  const view = mainView(canvas);
  if (!view) return [];
  const { min, max } = boundsOf(corners);
  const within = ({ x, y }: Point) => x >= min.x && x <= max.x && y >= min.y && y <= max.y;
  const fits = (outline: Outline) => outline.view.camera === view.camera && outline.corners.every(within);
  const isWhole = ({ key }: Marker) => {
    const outlines = outlinesOf(canvas, key);
    const here = outlines.filter((outline) => outline.view.camera === view.camera);
    return (here.length > 0 ? here : outlines).every(fits);
  };
  const found = nodesIn(canvas, view, []).filter((node) => within(node) && isWhole(node));
  return canvas.editor.topmost(found.map(({ key }) => key));
}

/** Whether a node is so large that a drag across it is more likely meant as a marquee. */
export function isBackdrop(canvas: EditCanvas, key: NodeKey): boolean {
  const extent = extentOf(canvas, [key]);
  if (!extent?.outlines.length) return false;
  const { min, max } = boundsOf(extent.outlines.flatMap(({ corners }) => corners));
  const [size, { width, height }] = [minus(max, min), extent.view];
  return Math.min(size.x, width) * Math.min(size.y, height) > (width * height) / 2;
}

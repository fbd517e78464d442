// From a point of the canvas to entities, and back.
import { ENTITY_SLOTS } from '../../protocol/codec/decode';
import { Shape, STOA_RANK_ADD, STOA_RANK_NORMAL, STOA_RANK_TEXT } from '../../protocol/constants';
import type { Rules } from '../../protocol/rules';
import { entityIn, type Place } from '../../protocol/snapshot/entities';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import { readStates } from '../../protocol/snapshot/world';
import { viewShows } from '../../protocol/view-scenes';
import { figuresIn, floatAt, type Figures } from './figures';
import { groupingOf, hasGroups } from './groups';
import type { Outline, Point, ViewInfo } from '../../protocol/geometry-types';
import { contains, readViews, toCanvas, toWorld, turn } from './views';

function shapeOf({ sort, cell }: Figures, row: number): Outline['shape'] {
  return sort === 'Sprite' && cell('texture', row) === 'none' ? (cell('shape', row) as Outline['shape']) : null;
}

const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
] as const;

/** As stoa_view_shows(), for any number of chunks. */
function chunkTest(snapshot: Snapshot): (view: ViewInfo, chunk: number) => boolean {
  const { scene, count } = snapshot.layouts.chunk;
  const camera = snapshot.schema.description.components.findIndex(({ name }) => name === 'Camera');
  const hasCamera = (chunk: number) => count(chunk) > 0 && snapshot.archetypeOf(chunk).components.includes(camera);
  const filmed = new Set(
    snapshot
      .items('chunk')
      .filter(hasCamera)
      .map((chunk) => scene(chunk)),
  );
  return (view, chunk) => viewShows(view, scene(chunk), (id) => filmed.has(id));
}

function showsLayer(view: ViewInfo, { sort, cell }: Figures, row: number): boolean {
  return sort === 'Transform' || Boolean((view.layers >> (cell('layer', row) as number)) & 1);
}

function isVisible({ sort, cell }: Figures, row: number): boolean {
  if (sort === 'Transform') return true;
  const empty = sort === 'Text' && cell('text', row) === '';
  return !empty && cell('visible', row) === true && (cell('tint', row) as number) % 256 > 0;
}

/** Most rows are far from a point, and this small loop is all that they cost. A reach that is NaN rules nothing out. */
function rowsNear({ x, y, reach }: Figures, point: Point, least: number): number[] {
  const rows = [];
  for (let row = 0; row < x.length; row++) {
    const gap = Math.max(Math.abs(point.x - (x[row] ?? 0)), Math.abs(point.y - (y[row] ?? 0)));
    if (!(gap > reach(row) + 2 * least)) rows.push(row);
  }
  return rows;
}

/** How far a world point is from a figure's centre, or null if it is outside. No radius is less than `least`. */
function hit(rules: Rules, figures: Figures, row: number, point: Point, least: number): number | null {
  const box = figures.box(row);
  const across = Math.max(Math.abs(box.width) / 2, least);
  const up = Math.max(Math.abs(box.height) / 2, least);
  const offset = { x: point.x - floatAt(figures.x, row), y: point.y - floatAt(figures.y, row) };
  const local = turn(offset, -floatAt(figures.rotation, row));
  const x = Math.abs(local.x - box.x);
  const y = Math.abs(local.y - box.y);
  const shape = shapeOf(figures, row);
  const isInside = (inset: number) => rules.stoa_rules_inside(Shape[shape ?? 'box'], x, y, across - inset, up - inset);
  if (!isInside(0)) return null;
  // What shows through a ring should be picked through it. Its line is widened inwards, as it is drawn.
  const stroke = shape !== null && shape !== 'glow' ? (figures.cell('stroke', row) as number) * figures.scale(row) : 0;
  return stroke > 0 && isInside(Math.max(stroke, 2 * least)) ? null : Math.hypot(x, y);
}

function drawOrder({ link, heap }: Snapshot, ...place: Parameters<Rules['stoa_rules_order']>): number[] {
  const address = link.rules.stoa_rules_order(...place);
  return [0, 1, 2].map((index) => heap.word(address, index));
}

export function pick(snapshot: Snapshot, x: number, y: number, tolerance: number): number[] {
  const views = readViews(snapshot).filter((view) => contains(view, x, y));
  const stage = readStates(snapshot).find(({ kind }) => kind === 'Stage')?.value as { sort_by_y: boolean } | undefined;
  const showsChunk = chunkTest(snapshot);
  /** The greater key is in front. */
  const hits: { id: number; key: number[] }[] = [];
  for (const [order, view] of [...views.entries()].reverse()) {
    const point = toWorld(view, x, y);
    const least = tolerance / view.scale;
    for (const chunk of snapshot.items('chunk')) {
      if (snapshot.layouts.chunk.count(chunk) === 0 || !showsChunk(view, chunk)) continue;
      for (const figures of figuresIn(snapshot, chunk)) {
        const { sort, cell } = figures;
        // Parallax may have brought any row here.
        for (const row of rowsNear(figures, point, hasGroups(snapshot) ? Infinity : least)) {
          const id = entityIn(snapshot, snapshot.entityPage(chunk), row);
          const group = groupingOf(snapshot, id, view);
          const distance = hit(
            snapshot.link.rules,
            figures,
            row,
            { x: point.x - group.x, y: point.y - group.y },
            least,
          );
          if (distance === null || !group.shown || !showsLayer(view, figures, row) || !isVisible(figures, row))
            continue;
          if (sort === 'Transform') {
            hits.push({ id, key: [-1, -distance] });
            continue;
          }
          const z = (cell('z', row) as number) + group.z;
          const sortY = stage?.sort_by_y ? floatAt(figures.y, row) : 0;
          const key = [order];
          if (sort === 'Sprite' && cell('blend', row) === 'add') {
            // Added light looks the same in any order, so a speck comes before the glow that it lies in.
            const { width, height } = figures.box(row);
            key.push(...drawOrder(snapshot, z, sortY, STOA_RANK_ADD, 0, 0));
            key.push(-Math.round(Math.log10(1 + Math.abs(width * height))), -distance);
          } else {
            const rank = sort === 'Text' ? STOA_RANK_TEXT : STOA_RANK_NORMAL;
            key.push(...drawOrder(snapshot, z, sortY, rank, snapshot.layouts.chunk.depth(chunk), id % ENTITY_SLOTS));
          }
          hits.push({ id, key });
        }
      }
    }
    if (!view.overlay) break;
  }
  hits.sort((a, b) => a.key.reduce((found, part, index) => found || (b.key[index] ?? 0) - part, 0));
  return [...new Set(hits.map(({ id }) => id))];
}

export function outline(snapshot: Snapshot, { id, chunk, row }: Place): Outline[] {
  const showsChunk = chunkTest(snapshot);
  return readViews(snapshot)
    .filter((view) => showsChunk(view, chunk))
    .flatMap((view) =>
      figuresIn(snapshot, chunk)
        .filter((figures) => showsLayer(view, figures, row))
        .map((figures) => {
          const { x, y, width, height } = figures.box(row);
          const group = groupingOf(snapshot, id, view);
          const shown = (across: number, up: number) => {
            const offset = turn({ x: across, y: up }, floatAt(figures.rotation, row));
            return toCanvas(
              view,
              floatAt(figures.x, row) + group.x + offset.x,
              floatAt(figures.y, row) + group.y + offset.y,
            );
          };
          const corners = CORNERS.map(([across, up]) => shown(x + across * width, y + up * height));
          return { view, component: figures.component, shape: shapeOf(figures, row), corners, origin: shown(0, 0) };
        }),
    );
}

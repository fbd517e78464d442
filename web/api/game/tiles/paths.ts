// Ways across a tile layer.
import { engineComponent } from '../components';
import { handleOf, type Entity } from '../entity';
import { stoa_cell, stoa_path_options } from '../native/abi';
import type * as Engine from '../native/engine';
import { badValue, checkOptions } from '../native/errors';
import { allocate, bytes, c, data, scoped } from '../native/memory';
import { worldPoint } from '../2d/world-point';
import { newStruct } from '../native/structs';
import type { Point } from '../values';
import { cellOf, tiles, whole, type Cell } from './layers';

/** How hard the tiles from `first` to `last` are to cross, where others cost 1. Zero blocks them. */
export const TileCost = /* @__PURE__ */ engineComponent<Engine.TileCost>('TileCost', tiles);

/** How to walk. */
export interface PathOptions {
  /** Only solid tiles in any of these layers block. By default, all. */
  readonly layers?: number;
  /** Also across corners, where neither cell beside them is blocked. */
  readonly diagonal?: boolean;
  /** Leaves out each cell that a line of sight passes by. */
  readonly smooth?: boolean;
  /** For many paths on a map that seldom changes. The first search after a change is slow, and the rest are quick. */
  readonly landmarks?: boolean;
}

function optionsOf(options: PathOptions): number {
  checkOptions('A path', options, 'layers diagonal smooth landmarks');
  return newStruct(stoa_path_options, options);
}

/** A longer path is searched for twice. */
const USUAL_CELLS = 4096;

/** The cells of a cheapest path, from the start to the goal. It is empty if there is none. */
export function findPath(layer: Entity, from: Cell, to: Cell, options: PathOptions = {}): Cell[] {
  return scoped((world) => {
    let [capacity, count, cells] = [0, USUAL_CELLS, 0];
    while (count > capacity) {
      cells = allocate(stoa_cell.size * (capacity = count));
      count = c.stoa_tile_path(world, handleOf(layer), cellOf(from), cellOf(to), optionsOf(options), cells, capacity);
    }
    return Array.from({ length: count }, (_, index) => ({
      column: data.getInt32(cells + stoa_cell.size * index, true),
      row: data.getInt32(cells + stoa_cell.size * index + 4, true),
    }));
  });
}

/**
 * For each of `count` points, writes the direction of a cheapest way to `goal`, or zero if there is none. It takes a
 * system's arrays: `followFlow(walls, hero, { count, x, y, directionX: vx, directionY: vy })`.
 */
export function followFlow(
  layer: Entity,
  goal: Point,
  crowd: {
    count: number;
    x: ArrayLike<number>;
    y: ArrayLike<number>;
    directionX: Float32Array;
    directionY: Float32Array;
  },
  options: PathOptions = {},
): void {
  const { x, y, directionX, directionY } = crowd;
  const count = whole('count', crowd.count, 0);
  for (const [name, array] of Object.entries<ArrayLike<number> | undefined>({ x, y, directionX, directionY })) {
    if (array?.length === undefined) throw badValue(`The crowd's ${name}`, 'an array', array);
    if (array.length < count) throw badValue('count', 'no more than each array has', count);
  }
  scoped((world) => {
    const first = allocate(16 * count);
    const at = (array: number) => first + 4 * count * array;
    const [given, how] = [worldPoint(goal), optionsOf(options)];
    const places = new Float32Array(bytes.buffer, first, 2 * count);
    for (let i = 0; i < count; i++) [places[i], places[count + i]] = [x[i] as number, y[i] as number];
    c.stoa_follow_flow(world, handleOf(layer), given, how, count, at(0), at(1), at(2), at(3));
    directionX.set(new Float32Array(bytes.buffer, at(2), count));
    directionY.set(new Float32Array(bytes.buffer, at(3), count));
  });
}

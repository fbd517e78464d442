// Tile layers. Columns go to the right of a layer's entity, and rows go down from it.
import { impliedBundle } from '../bundles';
import { engineComponent } from '../components';
import { handleOf, type Entity } from '../entity';
import {
  stoa_cell,
  STOA_MAX_FILLED_CELLS,
  STOA_TILE_FLIP_DIAGONAL,
  STOA_TILE_FLIP_X,
  STOA_TILE_FLIP_Y,
  STOA_TILE_NUMBER,
  STOA_TILE_TURN_120,
} from '../native/abi';
import type * as Engine from '../native/engine';
import { badValue } from '../native/errors';
import { allocate, c, running, scoped, setU32 } from '../native/memory';
import { pointFrom } from '../native/points';
import { worldPoint } from '../2d/world-point';
import { newStruct, returned } from '../native/structs';
import type { Point } from '../values';

export const tiles = /* @__PURE__ */ impliedBundle('tiles', () => c.stoa_declared_stoa_tiles.value);

/** A grid of tiles with no edges. Tile n is frame n - 1 of its `texture`, and zero is none. */
export const TileLayer = /* @__PURE__ */ engineComponent<Engine.TileLayer>('TileLayer', tiles);
/** Gives the numbers from `first` on to the frames of a texture, for the layers at or below its parent. */
export const Tileset = /* @__PURE__ */ engineComponent<Engine.Tileset>('Tileset', tiles);
/** Shows other tiles in turn wherever those layers have `tile`. `frames` is like "5,100 6,100". */
export const TileAnimation = /* @__PURE__ */ engineComponent<Engine.TileAnimation>('TileAnimation', tiles);

/** The bits of a tile: its number, and flags to join to that with `|`. They mean what they do in Tiled. */
export const TILE = {
  number: STOA_TILE_NUMBER,
  flipX: STOA_TILE_FLIP_X,
  flipY: STOA_TILE_FLIP_Y,
  flipDiagonal: STOA_TILE_FLIP_DIAGONAL,
  turn120: STOA_TILE_TURN_120,
} as const;

/** A place in a layer. */
export interface Cell {
  /** To the right. */
  readonly column: number;
  /** Downwards. */
  readonly row: number;
}

export function whole(what: string, value: number | undefined, least = -(2 ** 31)): number {
  if (value !== undefined && (value | 0) === value && value >= least) return value;
  throw badValue(what, least < 0 ? 'a whole number' : 'a whole number that is not negative', value);
}

export const cellOf = ({ column, row }: Cell) =>
  newStruct(stoa_cell, { column: whole('A column', column), row: whole('A row', row) });

/** The tile in a cell. Where nothing was put it is zero. */
export function tileAt(layer: Entity, column: number, row: number): number {
  return c.stoa_tile(running(), handleOf(layer), whole('A column', column), whole('A row', row));
}

/** Puts a tile in a cell. */
export function setTile(layer: Entity, column: number, row: number, tile: number): void {
  c.stoa_set_tile(running(), handleOf(layer), whole('A column', column), whole('A row', row), whole('A tile', tile, 0));
}

/** Puts one tile in a rectangle of cells, whose top left is given. */
export function fillTiles(layer: Entity, corner: Cell, columns: number, rows: number, tile: number): void {
  const size = [whole('columns', columns, 0), whole('rows', rows, 0)] as const;
  scoped((world) => c.stoa_fill_tiles(world, handleOf(layer), cellOf(corner), ...size, whole('A tile', tile, 0)));
}

/** Puts rows of tiles, which are all as long, from a top left cell on: `setTiles(layer, [[1, 1], [2, 0]])`. */
export function setTiles(
  layer: Entity,
  rows: readonly ArrayLike<number>[],
  corner: Cell = { column: 0, row: 0 },
): void {
  const columns = rows[0]?.length ?? 0;
  const odd = rows.findIndex(({ length }) => length !== columns);
  if (odd >= 0) throw badValue(`The length of row ${odd}`, `${columns}, like the first's`, rows[odd]?.length);
  if (columns * rows.length > STOA_MAX_FILLED_CELLS)
    throw badValue('The cells', `up to ${STOA_MAX_FILLED_CELLS}`, columns * rows.length);
  scoped((world) => {
    const address = allocate(4 * columns * rows.length);
    rows.forEach((row, index) => {
      for (let at = 0; at < columns; at++) setU32(address + 4 * (index * columns + at), whole('A tile', row[at], 0));
    });
    c.stoa_set_tiles(world, handleOf(layer), cellOf(corner), columns, rows.length, address);
  });
}

/** The cell that has a point of the world. */
export function cellAt(layer: Entity, place: Point): Cell {
  const { column, row } = scoped((world) =>
    returned(stoa_cell, (result) => c.stoa_cell_at(result, world, handleOf(layer), worldPoint(place))),
  );
  return { column: column | 0, row: row | 0 };
}

/** Where the middle of a cell is in the world. */
export function cellCentre(layer: Entity, cell: Cell): Point {
  return pointFrom((result, world) => c.stoa_cell_centre(result, world, handleOf(layer), cellOf(cell)));
}

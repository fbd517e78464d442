// A layer's tiles, as the TileChunks that native/modules/tiles/storage.c reads.
import { STOA_MAX_CELL, STOA_MAX_FILLED_CELLS, STOA_TILE_CHUNK } from '../../../protocol/constants';
import { LevelFault } from './fault';
import type { Node } from './writer';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Counts the cells of one level's layers, before any is unpacked. */
export function cellCounter(): (columns: number, rows: number) => void {
  let total = 0;
  return (columns, rows) => {
    total += columns * rows;
    if (total > STOA_MAX_FILLED_CELLS || Math.max(columns, rows) >= STOA_MAX_CELL) {
      const limits = `${STOA_MAX_FILLED_CELLS} cells in all its layers, and ${STOA_MAX_CELL - 1} along a side`;
      throw new LevelFault(`it is ${columns} by ${rows} cells, and a level may have ${limits}`);
    }
  };
}

export class Cells {
  readonly #chunks = new Map<number, { column: number; row: number; tiles: Uint32Array }>();

  put(x: number, y: number, tile: number): void {
    if (Math.max(Math.abs(x), Math.abs(y)) >= STOA_MAX_CELL) {
      throw new LevelFault(`the cell ${x}, ${y} is further out than ${STOA_MAX_CELL}`);
    }
    const [column, row] = [Math.floor(x / STOA_TILE_CHUNK), Math.floor(y / STOA_TILE_CHUNK)];
    const key = row * STOA_MAX_CELL + column;
    let chunk = this.#chunks.get(key);
    if (!chunk) this.#chunks.set(key, (chunk = { column, row, tiles: new Uint32Array(STOA_TILE_CHUNK ** 2) }));
    chunk.tiles[(y - row * STOA_TILE_CHUNK) * STOA_TILE_CHUNK + x - column * STOA_TILE_CHUNK] = tile;
  }

  /** Its chunks, in cells. */
  squares(): { x: number; y: number; width: number; height: number }[] {
    const side = STOA_TILE_CHUNK;
    return Array.from(this.#chunks.values(), ({ column, row }) => ({
      x: column * side,
      y: row * side,
      width: side,
      height: side,
    }));
  }

  /** The children of the layer. */
  nodes(): Node[] {
    return Array.from(this.#chunks.values(), ({ column, row, tiles }) => {
      const bits = 32 - Math.clz32(tiles.reduce((all, tile) => all | tile));
      const shifts = [18, 12, 6, 0].filter((shift) => shift < bits);
      const text = Array.from(tiles, (tile) => shifts.map((shift) => DIGITS[(tile >> shift) & 63]).join('')).join('');
      return { prefab: 'TileChunk', components: { TileChunk: { column, row, tiles: text } } };
    });
  }
}

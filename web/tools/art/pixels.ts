// Pixel art, from a function of each pixel or from rows of letters.
import { PNG } from 'pngjs';

/** Gives rrggbb or rrggbbaa, or nothing for a clear pixel. */
export type Painter = (x: number, y: number) => string | undefined | false;

export function picture(width: number, height: number, paint: Painter): Buffer {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    png.data.write((paint(at % width, Math.floor(at / width)) || '00000000').padEnd(8, 'f'), 4 * at, 'hex');
  }
  return PNG.sync.write(png);
}

/** Cells of 16 pixels, eight to a row. */
export function sheet(cells: readonly Painter[]): Buffer {
  return picture(128, 16 * Math.ceil(cells.length / 8), (x, y) => cells[(y >> 4) * 8 + (x >> 4)]?.(x % 16, y % 16));
}

/** Centred in a cell, with `below` rows under them. `rows` has spaces between them, and a dot for a clear pixel. */
export function drawn(palette: Record<string, string>, rows: string, below = 0): Painter {
  const lines = rows.trim().split(/\s+/);
  const left = (16 - (lines[0]?.length ?? 0)) >> 1;
  return (x, y) => palette[lines[y - 16 + lines.length + below]?.[x - left] ?? ''];
}

/** From 0 to 1, and always the same. */
export function grain(x: number, y: number, seed = 0): number {
  const bits = Math.imul(Math.imul(x, 0x9e3779b1) ^ Math.imul(y + 977 * seed, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(bits ^ (bits >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}

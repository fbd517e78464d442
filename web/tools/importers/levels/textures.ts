// The images and sheets that a level declares. An asset's name follows from what it shows, so levels share them, and
// a saved game still finds them after the level has changed.
import { createHash } from 'node:crypto';
import { PNG } from 'pngjs';
import { STOA_MAX_FRAMES } from '../../../protocol/constants';
import type { SceneAsset } from '../../../runtime/scenes/document';
import { LevelFault } from './fault';
import type { AssetFolder } from './folder';

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

/** How an image is cut into tiles. Those at its edges may be cut short. */
export interface TileGrid {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  readonly margin: number;
  readonly spacing: number;
}

/** Larger tiles are taken to be no pixel art. */
export const filterFor = (side: number) => (side > 64 ? 'smooth' : 'crisp');

function nameFor(image: string, ...cut: unknown[]): string {
  const stem = image
    .replace(/^.*\/|\.\w+$/g, '')
    .replace(/\W/g, '_')
    .replace(/^\d/, '_$&');
  return `${stem}_${createHash('sha256')
    .update(JSON.stringify([image, cut]))
    .digest('hex')
    .slice(0, 6)}`;
}

export class Textures {
  readonly assets = new Map<string, SceneAsset>();
  readonly #folder: AssetFolder;

  constructor(folder: AssetFolder) {
    this.#folder = folder;
  }

  /** The name of an asset that shows a whole image. `clear` is a colour to take out, as rrggbb. */
  image(image: string, clear = ''): string {
    return this.#add(nameFor(image, clear), { type: 'image', file: this.#cleared(image, clear) });
  }

  grid(image: string, grid: TileGrid, clear = ''): string {
    const { width, height, columns, rows, margin, spacing } = grid;
    if (columns * rows > STOA_MAX_FRAMES) throw new LevelFault(`it has more than ${STOA_MAX_FRAMES} tiles`);
    const [size, cut] = [this.#folder.sizeOf(image), [width, height, margin, spacing]];
    const span = (count: number, side: number) => 2 * margin + count * (side + spacing) - spacing;
    if (span(columns, width) === size.width && span(rows, height) === size.height) {
      const file = this.#cleared(image, clear);
      return this.#add(nameFor(image, clear, cut), { type: 'image', file, columns, rows, margin, spacing });
    }
    const cells = Array.from({ length: columns * rows }, (_, index) => ({
      x: margin + (index % columns) * (width + spacing),
      y: margin + Math.floor(index / columns) * (height + spacing),
      w: width,
      h: height,
    }));
    return this.sheet(image, cells, cut, clear);
  }

  /** An asset whose frames are parts of an image. `key` tells it from other such. */
  sheet(image: string, parts: readonly Rectangle[], key: unknown, clear = ''): string {
    const [size, name] = [this.#folder.sizeOf(image), nameFor(image, clear, key)];
    const frames = parts.map(({ x, y, w, h }, index) => {
      const [left, top] = [Math.min(x, size.width), Math.min(y, size.height)];
      const frame = { x: left, y: top, w: Math.min(w, size.width - left), h: Math.min(h, size.height - top) };
      return { filename: String(index), frame, sourceSize: { w, h } };
    });
    const file = `${name}.sheet.json`;
    this.#folder.made.set(file, JSON.stringify({ frames, meta: { image: this.#cleared(image, clear) } }));
    return this.#add(name, { type: 'atlas', file });
  }

  /** An asset with a square of each colour, given as #rrggbb or null. */
  swatches(colours: readonly (string | null)[]): string {
    const png = new PNG({ width: colours.length, height: 1 });
    colours.forEach((colour, at) => png.data.write(colour ? `${colour.slice(1, 7)}ff` : '00000000', 4 * at, 'hex'));
    const name = nameFor('swatches', colours);
    this.#folder.made.set(`${name}.png`, PNG.sync.write(png));
    return this.#add(name, { type: 'image', file: `${name}.png`, columns: colours.length });
  }

  #add(name: string, asset: SceneAsset): string {
    this.assets.set(name, asset);
    return name;
  }

  #cleared(image: string, clear: string): string {
    this.#folder.sizeOf(image);
    const file = `${nameFor(image, clear)}.png`;
    if (!clear || this.#folder.made.has(file)) return clear ? file : image;
    if (!/\.png$/i.test(image)) throw new LevelFault(`only a PNG can have a transparent colour, and ${image} is none`);
    const png = PNG.sync.read(this.#folder.bytes(image));
    for (let at = 0; at < png.data.length; at += 4) {
      if (png.data.readUIntBE(at, 3) === parseInt(clear, 16)) png.data.fill(0, at, at + 4);
    }
    this.#folder.made.set(file, PNG.sync.write(png));
    return file;
  }
}

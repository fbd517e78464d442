// A game's assets/ folder, as the importers see it.
import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { imageSize, type Size } from '../../../runtime/assets/image-size';
import { MAX_SIZE } from '../../../runtime/scenes/limits';
import { readSceneText } from '../../../runtime/scenes/read';
import { LevelFault } from './fault';

export class AssetFolder {
  /** The maps, tilesets and templates that have been read, which no player needs. */
  readonly sources = new Set<string>();
  /** The files to ship besides, by path. */
  readonly made = new Map<string, string | Uint8Array>();
  readonly #folder: string;
  readonly #paths: ReadonlyMap<string, string>;
  readonly #sizes = new Map<string, Size>();

  /** `paths` have forward slashes. */
  constructor(folder: string, paths: readonly string[]) {
    this.#folder = folder;
    this.#paths = new Map(paths.map((path) => [path.normalize(), path]));
  }

  /** The path from assets/ of what the file `from` calls `relative`, whether or not it is there. */
  static join(from: string, relative: string): string {
    const path = relative.replaceAll('\\', '/').normalize();
    return /^(\/|\w+:)/.test(path) ? path : posix.join(posix.dirname(from), path);
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  /** The same, for a file that must be there. `what` is a word such as "tileset". */
  find(what: string, from: string, relative: string): string {
    const path = AssetFolder.join(from, relative);
    if (this.has(path)) return path;
    const alike = [...this.#paths.keys()].find((each) => each.toLowerCase() === path.toLowerCase());
    const why = /^(\.\.\/|\/|\w+:)/.test(path)
      ? 'lies outside assets/. Move it there, and choose it again in the editor'
      : `is not in assets/${alike ? `, where it is spelt ${JSON.stringify(alike)}` : ''}`;
    throw new LevelFault(`the ${what} ${JSON.stringify(path)} ${why}`);
  }

  bytes(path: string): Buffer {
    const file = join(this.#folder, this.#paths.get(path) ?? path);
    if (statSync(file).size > MAX_SIZE) throw new LevelFault(`${path} is larger than ${MAX_SIZE / 2 ** 20} MiB`);
    return readFileSync(file);
  }

  text(path: string): string {
    this.sources.add(path);
    return readSceneText(this.bytes(path), 'its text');
  }

  sizeOf(image: string): Size {
    try {
      if (!this.#sizes.has(image)) this.#sizes.set(image, imageSize(this.bytes(image)));
    } catch (cause) {
      throw new LevelFault(`the image ${JSON.stringify(image)} can't be used, as ${(cause as Error).message}`);
    }
    return this.#sizes.get(image) as Size;
  }
}

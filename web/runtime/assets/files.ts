// The files of a game's assets/ folder: each is fetched and decoded once, and freed when its last user has gone.
import { download, resolveUrl } from '../load';
import type { Manifest } from '../../protocol/manifest';
import type { Progress } from '../types';
import { nodeProcess } from '../sim/node';

export type Bytes = Uint8Array<ArrayBuffer>;

/** What a file became, and how to be rid of it. */
export interface Decoded<Value> {
  readonly value: Value;
  readonly free?: () => void;
}

/** `needs` is as the model's listing has it. */
export type DecodeModel = (
  bytes: Bytes,
  needs: Readonly<Record<string, string>>,
  urlOf: (file: string) => URL,
) => Promise<Decoded<unknown>>;

interface Shared {
  readonly decoded: Promise<Decoded<unknown>>;
  readonly controller: AbortController;
  users: number;
}

export class AssetFiles {
  readonly #game: Manifest;
  readonly #onProgress: (progress: Progress) => void;
  readonly #shared = new Map<string, Shared>();
  #loaded = 0;
  #total = 0;

  constructor(game: Manifest, onProgress: (progress: Progress) => void) {
    this.#game = game;
    this.#onProgress = onProgress;
  }

  /** Where a file is, or would be if the build had found it. */
  urlOf(file: string): URL {
    const listed = this.listing(file);
    return listed ? resolveUrl(listed.url) : new URL(`assets/${file}`, resolveUrl(this.#game.files.simInline));
  }

  /** The file, decoded as `sort`. It is kept until the signal of each who asked has aborted. */
  async use<Value>(
    sort: string,
    file: string,
    signal: AbortSignal,
    decode: (bytes: Bytes) => Promise<Decoded<Value>>,
  ): Promise<Value> {
    signal.throwIfAborted();
    const key = `${sort} ${file}`;
    const controller = new AbortController();
    const shared = this.#shared.get(key) ?? {
      decoded: this.#read(file, controller.signal).then(decode),
      controller,
      users: 0,
    };
    this.#shared.set(key, shared);
    shared.users++;
    signal.addEventListener('abort', () => {
      if (--shared.users > 0) return;
      this.#shared.delete(key);
      shared.controller.abort();
      shared.decoded.then(
        ({ free }) => free?.(),
        () => undefined,
      );
    });
    return (await shared.decoded).value as Value;
  }

  /** Gives what the build found in a model's file and, unless `headless`, the model. */
  async useModel(file: string, signal: AbortSignal, headless: boolean) {
    const { problem, needs, commands } = this.#listed(file);
    if (!needs) throw new Error(problem ?? "the game's bundles lack stoa_3d");
    const decode = async (bytes: Bytes) =>
      ((await this.#game.load3d?.()) as { decodeModel: DecodeModel }).decodeModel(bytes, needs, (each) =>
        this.urlOf(each),
      );
    return { commands, value: headless ? null : await this.use('model', file, signal, decode) };
  }

  #listed(file: string) {
    const listing = this.listing(file);
    if (listing) return listing;
    const twin = Object.keys(this.#game.assets ?? {}).find((name) => name.toLowerCase() === file.toLowerCase());
    throw new Error(`it was not in assets/ when the game was built${twin ? `, though ${twin} was` : ''}`);
  }

  listing(file: string) {
    const { assets = {} } = this.#game;
    const key = file.normalize();
    return Object.hasOwn(assets, key) ? assets[key] : undefined;
  }

  async #read(file: string, signal: AbortSignal): Promise<Bytes> {
    const { size } = this.#listed(file);
    const url = this.urlOf(file);
    let counted = 0;
    const count = ({ loaded }: { loaded: number }) => {
      this.#loaded += Math.min(loaded, size) - counted;
      counted = Math.min(loaded, size);
      this.#onProgress({ loaded: this.#loaded, total: this.#total });
    };
    this.#total += size;
    count({ loaded: 0 });
    try {
      const disk = url.protocol === 'file:' ? nodeProcess()?.getBuiltinModule('node:fs/promises') : undefined;
      return disk ? new Uint8Array(await disk.readFile(url)) : await download(url, signal, count);
    } finally {
      count({ loaded: size });
    }
  }
}

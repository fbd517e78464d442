// Loads the assets that the simulation asks for, and tells it when each is in.
import { coded, messageOf, StoaError } from '../../protocol/errors';
import type { Manifest, ModelListing } from '../../protocol/manifest';
import type { Progress } from '../types';
import type { AssetDescription } from '../../protocol/description';
import { decodeFont, decodeImage, decodeSound, decodeText, measureImage } from './decoders';
import { AssetFiles } from './files';
import type { Size } from './image-size';
import { frameBoxesOf } from './metrics';
import type { AssetMetrics } from '../../protocol/asset-metrics';
import { readSheet, type Sheet } from './sheet';
import { checkFrames } from './sheet-frames';

/** What the display and the mixer take of an asset. */
export type Content =
  | { readonly type: 'image'; readonly value: ImageBitmap | Size | 'missing' }
  | { readonly type: 'shader'; readonly value: string | null }
  | { readonly type: 'model'; readonly value: unknown }
  | { readonly type: 'font'; readonly value: string }
  | { readonly type: 'sound'; readonly value: AudioBuffer };

/** Hears that an asset is in, or is about to be freed. It throws the reason if it can't use it. */
export type ContentListener = (id: number, content: Content, present: boolean) => void;

export interface LoaderHost {
  /** Sends an input command. */
  input(name: string, args: object): void;
  report(error: StoaError): void;
  /** Gives the simulation a scene file, or rejects. */
  ship(path: string, url: string, download: Promise<Uint8Array>): Promise<void>;
}

interface Request {
  readonly asset: AssetDescription;
  readonly controller: AbortController;
  /** The one being read: an atlas's sheet, and then its image. */
  file: string;
  content?: Content;
}

interface Measures extends Partial<Sheet>, Pick<ModelListing, 'commands'> {
  readonly size?: Size;
}

export class AssetLoader {
  readonly metrics: AssetMetrics = { frames: new Map(), fonts: new Map() };
  readonly #files: AssetFiles;
  readonly #host: LoaderHost;
  readonly #headless: boolean;
  readonly #requests = new Map<number, Request>();
  readonly #listeners: ContentListener[] = [];
  /** Each names an image, so the total is not known while there are any. */
  #unreadSheets = 0;

  constructor(game: Manifest, headless: boolean, host: LoaderHost, onProgress: (progress: Progress) => void) {
    this.#host = host;
    this.#headless = headless;
    let newest: Progress | null = null;
    // One report covers all that were asked for together.
    this.#files = new AssetFiles(game, (progress) => {
      if (!newest) {
        queueMicrotask(() => {
          const { loaded, total } = newest ?? progress;
          newest = null;
          if (this.#requests.size > 0) onProgress({ loaded, total: this.#unreadSheets > 0 ? null : total });
        });
      }
      newest = progress;
    });
  }

  /** The listener first hears of what is in already. */
  subscribe(listener: ContentListener): void {
    this.#listeners.push(listener);
    for (const [id, request] of this.#requests) this.#tell([listener], id, request, true);
  }

  async load(id: number, ticket: number, asset: AssetDescription): Promise<void> {
    const request: Request = { asset, controller: new AbortController(), file: asset.file };
    this.#requests.set(id, request);
    const outcome = await this.#read(request).catch((cause: unknown) => ({ cause }));
    if (request.controller.signal.aborted) return;
    const failed = 'cause' in outcome;
    if (failed) {
      this.#report(request, outcome.cause);
      if (asset.type === 'image' || asset.type === 'atlas') request.content = { type: 'image', value: 'missing' };
      if (asset.type === 'shader' || asset.type === 'model') request.content = { type: asset.type, value: null };
    }
    this.#tell(this.#listeners, id, request, true);
    const { size, frames = [], clips = [], commands = [] }: Measures = failed ? {} : outcome;
    if (request.content?.type === 'image' || size) this.metrics.frames.set(id, frameBoxesOf(asset, size, frames));
    if (request.content?.type === 'font') this.metrics.fonts.set(id, request.content.value);
    for (const frame of [...frames, ...clips]) this.#host.input('stoaAssetFrame', { asset: id, ticket, ...frame });
    for (const [name, args] of commands) this.#host.input(name, { asset: id, ...args });
    this.#host.input('stoaAssetIn', { asset: id, ticket, failed, width: size?.width ?? 0, height: size?.height ?? 0 });
  }

  unload(id: number): void {
    const request = this.#requests.get(id);
    if (!request) return;
    this.#requests.delete(id);
    this.#tell(this.#listeners, id, request, false);
    request.controller.abort();
  }

  /** As HotHandle.reload(). The simulation awaits no answer, and so ignores these. */
  async reload(files: readonly string[]): Promise<boolean> {
    const changed = [...this.#requests].filter(([, { asset, file }]) =>
      [file, asset.file, ...Object.values(this.#files.listing(file)?.needs ?? {})].some((each) => files.includes(each)),
    );
    const isMeasured = ({ type, file }: AssetDescription) =>
      ['scene', 'model'].includes(type) || (type === 'atlas' && files.includes(file));
    if (changed.some(([, { asset }]) => isMeasured(asset))) return false;
    const measures = () => JSON.stringify(changed.map(([id]) => this.metrics.frames.get(id)));
    const before = measures();
    // Some may share a file, which is read again only once all have let go of it.
    for (const [id] of changed) this.unload(id);
    await Promise.all(changed.map(([id, { asset }]) => this.load(id, 0, asset)));
    return measures() === before;
  }

  /** Cancels the downloads, and frees all. The listeners are not told. */
  close(): void {
    this.#listeners.length = 0;
    for (const id of this.#requests.keys()) this.unload(id);
  }

  async #read(request: Request): Promise<Measures> {
    const { type, file } = request.asset;
    const { signal } = request.controller;
    if (type === 'image') return { size: await this.#readImage(request) };
    if (type === 'atlas') return this.#readAtlas(request);
    if (type === 'scene') return this.#readScene(request);
    if (type === 'model') {
      const model = await this.#files.useModel(file, signal, this.#headless);
      request.content = { type, value: model.value };
      return model;
    }
    if (type === 'target') request.content = { type: 'image', value: request.asset };
    else if (this.#headless) return {};
    else if (type === 'font') request.content = { type, value: await this.#files.use(type, file, signal, decodeFont) };
    else if (type === 'sound')
      request.content = { type, value: await this.#files.use(type, file, signal, decodeSound) };
    else request.content = { type, value: await this.#files.use(type, file, signal, decodeText) };
    return {};
  }

  async #readScene({ asset: { file }, controller }: Request): Promise<Measures> {
    const download = this.#files.use('scene', file, controller.signal, (value) => Promise.resolve({ value }));
    // It may fail before its turn comes.
    download.catch(() => undefined);
    await this.#host.ship(file, this.#files.urlOf(file).href, download);
    return {};
  }

  async #readImage(request: Request): Promise<Size> {
    const { file, asset, controller } = request;
    const bitmap = this.#headless ? null : await this.#files.use('image', file, controller.signal, decodeImage);
    const size = bitmap ?? (await this.#files.use('image', file, controller.signal, measureImage));
    if (asset.width && (asset.width !== size.width || asset.height !== size.height)) {
      const sides = ({ width, height }: Size) => `${String(width)} by ${String(height)}`;
      throw new Error(`it is ${sides(size)} pixels, but is declared as ${sides(asset)}`);
    }
    if (bitmap) request.content = { type: 'image', value: bitmap };
    return size;
  }

  async #readAtlas(request: Request): Promise<Measures> {
    const { asset, controller } = request;
    let bytes;
    this.#unreadSheets++;
    try {
      bytes = await this.#files.use('sheet', asset.file, controller.signal, (value) => Promise.resolve({ value }));
    } finally {
      this.#unreadSheets--;
    }
    const { image, frames, clips } = readSheet(bytes, asset.file, asset.frames);
    request.file = image;
    const size = await this.#readImage(request);
    checkFrames(frames, size);
    return { size, frames, clips };
  }

  #tell(listeners: readonly ContentListener[], id: number, request: Request, present: boolean): void {
    for (const listener of listeners) {
      try {
        if (request.content) listener(id, request.content, present);
      } catch (cause) {
        this.#report(request, cause);
      }
    }
  }

  #report({ asset, file }: Request, cause: unknown): void {
    const why = messageOf(cause).replace(/\.$/, '');
    const text = `The ${asset.type} ${asset.name} did not load from ${this.#files.urlOf(file).href} (${why})`;
    // What is wrong inside a scene file has a code of its own, and names the URL.
    const own = asset.type === 'scene' && cause instanceof StoaError && cause.code !== 'LOAD_FAILED';
    this.#host.report(own ? cause : coded('ASSET_FAILED', text, { cause }));
  }
}

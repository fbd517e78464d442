// Getting a game's files, and its memory.
import type { DisplayFiles } from './display/index';
import { createMemory, type MemoryLimits } from '../protocol/memory';
import { nodeProcess } from './sim/node';
import { badArgument, classOf, coded, messageOf, type StoaError } from '../protocol/errors';
import { GAME_FORMAT, type Manifest } from '../protocol/manifest';
import { withTimeout } from './timeout';
import type { ByteSource, Progress } from './types';
import type { GameSource } from '../protocol/game-types';

const MIB = 2 ** 20;
/** What nearly every device grants. */
const FALLBACK_MEMORY = 256 * MIB;
const WASM_MAGIC = '\0asm';
/** A module that only declares the type of a function that returns a v128. */
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b];

function loadFailed(url: URL | string, why: string, cause?: unknown): StoaError {
  return coded('LOAD_FAILED', `${String(url)} did not load (${why})`, { cause });
}

export function checkWasmSupport(): void {
  if (typeof WebAssembly === 'undefined') throw coded('UNSUPPORTED', 'WebAssembly is turned off or missing');
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) throw coded('UNSUPPORTED', 'WebAssembly has no SIMD here');
}

export function resolveUrl(url: URL | string): URL {
  const process = nodeProcess();
  if (!process) return new URL(url, typeof document === 'undefined' ? location.href : document.baseURI);
  const isUrl = typeof url !== 'string' || /^[a-z][a-z\d+.-]+:/i.test(url);
  return isUrl ? new URL(url) : new URL(process.getBuiltinModule('node:url').pathToFileURL(url).href);
}

function isForeign(url: URL): boolean {
  return !nodeProcess() && url.origin !== location.origin;
}

/** Gives a good response. Otherwise it throws the reason, as a clause. */
async function request(url: URL, init?: RequestInit) {
  const response = await withTimeout(
    fetch(url, init).catch((cause: unknown) => {
      // A browser does not tell a page which of the two it was.
      if (!(cause instanceof TypeError && isForeign(url))) throw cause;
      throw new Error("its server can't be reached, or sends no Access-Control-Allow-Origin header", { cause });
    }),
  );
  if (!response.ok || !response.body) throw new Error(`HTTP ${String(response.status)}`);
  return { headers: response.headers, body: response.body };
}

/** A browser gives one message for every way in which import() can fail to fetch, so this asks the server again. */
async function importFailed(url: URL | string, cause: unknown): Promise<StoaError> {
  let why = messageOf(cause);
  if (cause instanceof TypeError && typeof url !== 'string' && !nodeProcess()) {
    try {
      const { headers, body } = await request(url);
      void body.cancel();
      const type = headers.get('Content-Type') ?? 'no type';
      if (!/(java|ecma)script/i.test(type)) why = `the server sent it as ${type}, and not as text/javascript`;
    } catch (refusal) {
      why = messageOf(refusal);
    }
  }
  return loadFailed(url, why, cause);
}

function isManifest(value: unknown): value is Manifest {
  const { files, memory } = (value ?? {}) as Partial<Manifest>;
  return files?.simInline !== undefined && memory?.maximum !== undefined;
}

export async function loadManifest(source: GameSource): Promise<Manifest> {
  const isUrl = typeof source === 'string' || classOf(source) === 'URL';
  let module: unknown = source;
  if (isUrl) {
    let url = source as URL | string;
    try {
      url = resolveUrl(url);
      module = await withTimeout<unknown>(import(/* @vite-ignore */ /* webpackIgnore: true */ url.href));
    } catch (cause) {
      throw await importFailed(url, cause);
    }
  }
  const manifest = (module as { default?: unknown } | null | undefined)?.default ?? module;
  const { format } = (manifest ?? {}) as Partial<Manifest>;
  if (typeof format === 'number' && format !== GAME_FORMAT) {
    const why =
      format > GAME_FORMAT ? 'a newer Stoa built it, so update stoa.js' : 'an older Stoa built it, so build it again';
    throw loadFailed(isUrl ? (source as URL | string) : 'The game', why);
  }
  if (isManifest(manifest)) return manifest;
  if (isUrl) throw loadFailed(source as URL | string, 'it is not the game.js of a built game');
  throw badArgument('source', "a game.js's default export or its URL", source);
}

export async function download(
  url: URL,
  signal: AbortSignal | undefined,
  onProgress?: (progress: Progress) => void,
  integrity?: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const { headers, body } = await request(url, { signal, integrity });
  // A compressed response's length is not that of what it yields.
  const stated = headers.has('Content-Encoding') ? 0 : Number(headers.get('Content-Length'));
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = body.getReader();
  const read = () => withTimeout(reader.read());
  let loaded = 0;
  try {
    for (let part = await read(); !part.done; part = await read()) {
      parts.push(part.value);
      loaded += part.value.length;
      onProgress?.({ loaded, total: stated >= loaded ? stated : null });
    }
  } finally {
    // A download that was given up would keep one of the few connections to its server.
    reader.cancel().catch(() => undefined);
  }
  // A Blob would take them to the browser's process and back.
  const bytes = new Uint8Array(loaded);
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

/** The bytes that a caller has given, or named. `checkSize` throws to refuse them, before they are all read. */
export async function readBytes(
  source: ByteSource,
  checkSize: (size: number) => void,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (classOf(source) === 'ArrayBuffer') return new Uint8Array(source as ArrayBuffer);
  if (typeof source === 'string' || classOf(source) === 'URL') {
    const url = resolveUrl(source as URL | string);
    const files = url.protocol === 'file:' ? nodeProcess()?.getBuiltinModule('node:fs/promises') : undefined;
    if (files) {
      checkSize((await files.stat(url)).size);
      return files.readFile(url);
    }
    return download(url, signal, ({ loaded, total }) => {
      checkSize(total ?? loaded);
    });
  }
  const blob = source as Blob;
  checkSize(blob.size);
  return new Uint8Array(await blob.arrayBuffer());
}

export async function loadWasmBytes(
  url: URL,
  { signal, integrity }: { signal?: AbortSignal; integrity?: string },
  onProgress?: (progress: Progress) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const files = url.protocol === 'file:' ? nodeProcess()?.getBuiltinModule('node:fs/promises') : undefined;
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = files ? new Uint8Array(await files.readFile(url)) : await download(url, signal, onProgress, integrity);
  } catch (cause) {
    throw loadFailed(url, messageOf(cause), cause);
  }
  if (String.fromCharCode(...bytes.subarray(0, WASM_MAGIC.length)) !== WASM_MAGIC) {
    throw loadFailed(url, 'the server sent something that is not WebAssembly');
  }
  return bytes;
}

export async function loadWasm(
  url: URL,
  signal: AbortSignal | undefined,
  onProgress?: (progress: Progress) => void,
): Promise<WebAssembly.Module> {
  const bytes = await loadWasmBytes(url, { signal }, onProgress);
  onProgress?.({ loaded: bytes.length, total: bytes.length });
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const knownVersion = bytes[WASM_MAGIC.length] === 1;
    if (knownVersion && !WebAssembly.validate(bytes))
      throw loadFailed(url, `it is damaged or cut short: ${messageOf(cause)}`, cause);
    throw coded('UNSUPPORTED', `${url.href} did not compile (${messageOf(cause)})`, {
      cause,
    });
  }
}

export function importScript<Module>(game: Manifest, name: string, loading: Promise<Module>): Promise<Module> {
  return withTimeout(loading).catch(async (cause: unknown) => {
    // A bundler may have moved the script. Most browsers say where to.
    const named = /https?:\/\/\S+\.js\b/.exec(messageOf(cause))?.[0];
    throw await importFailed(new URL(named ?? name, resolveUrl(game.files.displayWasm)), cause);
  });
}

export async function loadDisplay(game: Manifest, signal: AbortSignal | undefined): Promise<DisplayFiles> {
  const wasmUrl = resolveUrl(game.files.displayWasm);
  const script = importScript(game, 'display.js', game.loadDisplay());
  const more = game.loadRender && importScript(game, 'render.js', game.loadRender());
  const layer = game.load3d && importScript(game, '3d.js', game.load3d());
  const [{ default: factory }, wasm, render, space] = await Promise.all([
    script,
    loadWasm(wasmUrl, signal),
    more,
    layer,
  ]);
  return { factory, wasm, space, extend: render?.default as DisplayFiles['extend'] };
}

/** A worker's script must be on the page's origin. This gives a copy of one that is not, and otherwise null. */
export async function copyForeignScript(url: URL, signal: AbortSignal | undefined): Promise<Blob | null> {
  if (!isForeign(url)) return null;
  try {
    return new Blob([await download(url, signal)], { type: 'text/javascript' });
  } catch (cause) {
    throw loadFailed(url, messageOf(cause), cause);
  }
}

/** Asks for the game's cap, and then for the fallback. */
export function reserveMemory(
  { initial, maximum }: MemoryLimits,
  shared: boolean,
): { memory: WebAssembly.Memory; maximumBytes: number } {
  const caps = maximum > FALLBACK_MEMORY && initial <= FALLBACK_MEMORY ? [maximum, FALLBACK_MEMORY] : [maximum];
  let cause: unknown;
  for (const maximumBytes of caps) {
    try {
      return { memory: createMemory({ initial, maximum: maximumBytes }, shared), maximumBytes };
    } catch (thrown) {
      cause = thrown;
    }
  }
  const asked = caps.map((bytes) => `${String(bytes / MIB)} MiB`).join(' and then ');
  throw coded('MEMORY_REFUSED', `A memory of ${asked} was refused (${messageOf(cause)})`, { cause });
}

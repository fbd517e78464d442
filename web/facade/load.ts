// Getting a game's files, and its memory.
import { createMemory, type MemoryLimits } from '../sim/memory';
import { nodeProcess } from '../sim/node';
import { badArgument, coded, messageOf, StoaError } from './errors';
import type { GameModule, GameSource, Progress } from './types';

const MIB = 2 ** 20;
/** What nearly every device grants. */
const FALLBACK_MEMORY = 256 * MIB;
const WASM_MAGIC = '\0asm';

function loadFailed(url: URL | string, why: string, cause?: unknown): StoaError {
  return coded('LOAD_FAILED', `${String(url)} did not load (${why})`, { cause });
}

export function resolveUrl(url: URL | string): URL {
  const process = nodeProcess();
  if (!process) return new URL(url, typeof document === 'undefined' ? location.href : document.baseURI);
  const isUrl = typeof url !== 'string' || /^[a-z][a-z\d+.-]+:/i.test(url);
  return isUrl ? new URL(url) : new URL(process.getBuiltinModule('node:url').pathToFileURL(url).href);
}

function isManifest(value: unknown): value is GameModule {
  const { files, memory } = (value ?? {}) as Partial<GameModule>;
  return files?.simInline !== undefined && memory?.maximum !== undefined;
}

export async function loadManifest(source: GameSource): Promise<GameModule> {
  const isUrl = typeof source === 'string' || Object.prototype.toString.call(source) === '[object URL]';
  let module: unknown = source;
  if (isUrl) {
    let url = source as URL | string;
    try {
      url = resolveUrl(url);
      module = await import(/* @vite-ignore */ /* webpackIgnore: true */ url.href);
    } catch (cause) {
      throw loadFailed(url, messageOf(cause), cause);
    }
  }
  const manifest = (module as { default?: unknown } | null | undefined)?.default ?? module;
  if (isManifest(manifest)) return manifest;
  if (isUrl) throw loadFailed(source as URL | string, 'it is not the game.js of a built game');
  throw badArgument('The game', "a game.js's default export or its URL", source);
}

export async function download(
  url: URL,
  signal: AbortSignal | undefined,
  onProgress?: (progress: Progress) => void,
): Promise<Blob> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`HTTP ${String(response.status)}`);
  // A compressed response's length is not that of what it yields.
  const stated = response.headers.has('Content-Encoding') ? 0 : Number(response.headers.get('Content-Length'));
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body.getReader();
  let loaded = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    loaded += part.value.length;
    onProgress?.({ loaded, total: stated >= loaded ? stated : null });
  }
  return new Blob(parts, { type: 'text/javascript' });
}

export async function loadWasm(
  url: URL,
  signal: AbortSignal | undefined,
  onProgress: (progress: Progress) => void,
): Promise<WebAssembly.Module> {
  const files = url.protocol === 'file:' ? nodeProcess()?.getBuiltinModule('node:fs/promises') : undefined;
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = new Uint8Array(
      files ? await files.readFile(url) : await (await download(url, signal, onProgress)).arrayBuffer(),
    );
  } catch (cause) {
    throw loadFailed(url, messageOf(cause), cause);
  }
  if (String.fromCharCode(...bytes.subarray(0, WASM_MAGIC.length)) !== WASM_MAGIC) {
    throw loadFailed(url, 'the server sent something that is not WebAssembly');
  }
  onProgress({ loaded: bytes.length, total: bytes.length });
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw coded('UNSUPPORTED', `${url.href} did not compile; it needs WebAssembly with SIMD (${messageOf(cause)})`, {
      cause,
    });
  }
}

/** A worker's script must be on the page's origin. This gives a copy of one that is not, and otherwise null. */
export async function copyForeignScript(url: URL, signal: AbortSignal | undefined): Promise<Blob | null> {
  if (nodeProcess() || url.origin === location.origin) return null;
  try {
    return await download(url, signal);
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

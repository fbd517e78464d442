import { readFile } from 'node:fs/promises';
import { loadGame } from '../support/built.js';

const WASM_PAGE_BYTES = 65536;

/** The exports of a fresh instance of a benchmark's game: the release build for the worker, on shared memory. */
export async function instantiate(name) {
  const { files, memory: bytes } = await loadGame(name);
  const module = await WebAssembly.compile(await readFile(new URL(files.simWorker)));
  const [initial, maximum] = [bytes.initial / WASM_PAGE_BYTES, bytes.maximum / WASM_PAGE_BYTES];
  const imports = { env: { memory: new WebAssembly.Memory({ initial, maximum, shared: true }) } };
  for (const { module: from, name: call, kind } of WebAssembly.Module.imports(module)) {
    if (kind !== 'function') continue;
    (imports[from] ??= {})[call] = () => {
      throw new Error(`The benchmark ${name} called ${call}`);
    };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  exports._initialize?.();
  return exports;
}

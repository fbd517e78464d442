import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { loadGame } from '../support/built.js';

const WASM_PAGE_BYTES = 65536;

/**
 * The exports of a fresh instance of a benchmark's game: the release build for the worker, on shared memory. `calls`
 * has the imports that it may use. With `threads` above 1, the game's own worker.js fills its pool.
 * Given `script`, the game's TypeScript declares that case, and `open_script` opens its world.
 */
export async function instantiate(name, calls = {}, threads = 1, script = undefined) {
  const { files, memory: bytes, script: url } = await loadGame(name);
  const module = await WebAssembly.compile(await readFile(new URL(files.simWorker)));
  const [initial, maximum] = [bytes.initial / WASM_PAGE_BYTES, bytes.maximum / WASM_PAGE_BYTES];
  const imports = { env: { memory: new WebAssembly.Memory({ initial, maximum, shared: true }) } };
  const host = { memory: imports.env.memory };
  calls = { grew: () => host.grew?.(), call: (callback, a, b) => host.call(callback, a >>> 0, b >>> 0), ...calls };
  for (const { module: from, name: call, kind } of WebAssembly.Module.imports(module)) {
    if (kind !== 'function') continue;
    (imports[from] ??= {})[call] = calls[call] ?? (() => assert.fail(`The benchmark ${name} called ${call}`));
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  exports._initialize?.();
  if (script) {
    globalThis.benchmarkCase = script;
    (await import(url)).default(Object.assign(host, { exports }));
    exports.open_script(host.game);
  }
  for (let helper = 1; helper < threads; helper++) {
    const worker = new Worker(new URL(files.worker));
    worker.on('message', ({ cause }) => assert.fail(cause));
    worker.postMessage({ module, memory: imports.env.memory, helper });
    worker.unref();
  }
  return exports;
}

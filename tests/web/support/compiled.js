// V8 shares the code of modules with the same bytes, for as long as one of them lives.
import { readFileSync } from 'node:fs';

const kept = new Map();

/** Spares each later start of this module, in any thread or test file of the process, from compiling it again. */
export function keepCompiled(path) {
  if (!kept.has(path)) kept.set(path, new WebAssembly.Module(readFileSync(path)));
}

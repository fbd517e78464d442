import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { provideBuildTools } from './build-tools.js';
import { cached } from './cache.js';
import { provideEmscripten } from './emscripten.js';
import { run, withProgress } from './run.js';

/** @typedef {import('./machine.js').Machine} Machine */
/** @typedef {import('./build-tools.js').BuildTools & { emscripten: string }} WasmTools */

const SIMULATION = ['-sSTANDALONE_WASM', '-O1', '-o', 'empty.wasm'];
const DISPLAY = ['-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2', '-Oz', '-o', 'empty.js'];

/**
 * Emscripten builds its libraries during the first link, where Ninja would hide minutes of silence. So link once here,
 * with the flags that choose the libraries of each module.
 * @param {Machine} machine
 * @param {string} emscripten
 * @param {string} folder
 * @param {string[][]} modules
 */
async function buildSystemLibraries(machine, emscripten, folder, modules) {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'empty.c'), '');
  for (const flags of modules) {
    const args = ['empty.c', '--no-entry', '-sALLOW_MEMORY_GROWTH', ...flags];
    await run(machine, join(emscripten, 'emcc'), args, { cwd: folder });
  }
}

/**
 * Finds or installs all that building a game takes. The display module needs more of Emscripten's libraries.
 * @param {Machine} machine
 * @returns {Promise<WasmTools>}
 */
export async function provideWasmTools(machine, { display = true } = {}) {
  const emscripten = await provideEmscripten(machine);
  const buildTools = await provideBuildTools(machine);
  const installed = statSync(join(emscripten, 'emscripten-version.txt')).mtimeMs;
  const identity = JSON.stringify([emscripten, installed, machine.env.EM_CACHE]);
  const key = createHash('sha256').update(identity).digest('hex').slice(0, 12);
  await cached(machine, `built/${key}-${display ? 'libraries' : 'simulation-libraries'}`, (folder) =>
    withProgress(machine, "Building Emscripten's system libraries, once: a minute or two", () =>
      buildSystemLibraries(machine, emscripten, folder, display ? [SIMULATION, DISPLAY] : [SIMULATION]),
    ),
  );
  return { ...buildTools, emscripten };
}

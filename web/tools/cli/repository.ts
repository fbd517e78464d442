// Builds this repository's own games, tests and site. What any game needs is in cmake.ts and game-folder.ts.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, minify, type InlineConfig } from 'vite';
import { provideBuildTools } from '../toolchain/build-tools.js';
import { provideSdl2 } from '../toolchain/debian.js';
import type { Machine } from '../toolchain/machine.js';
import { provideCcache, provideCompiler } from '../toolchain/test-tools.js';
import { provideWasmTools } from '../toolchain/wasm.js';
import { bundle } from './bundle';
import { buildTargets, emscriptenSettings, type BuildTree, type WasmTree } from './cmake';
import { copyFolder, replaceFile } from './files';
import { writeGameFolder, type BuiltGame } from './game-folder';
import { buildFolder, demos, distFolder, gameFolders, gamesFolder, nativeFolder, root, siteFolder } from './layout.js';
import { commonNotices, LICENCES } from './licences';

export const galleryConfig: InlineConfig = {
  root,
  base: './',
  configFile: false,
  publicDir: false,
  cacheDir: join(buildFolder, 'vite'),
};

export async function wasmTree(machine: Machine, { debugDemos = false } = {}): Promise<WasmTree> {
  const tools = await provideWasmTools(machine);
  const settings = {
    ...emscriptenSettings(tools),
    STOA_SDL2_DIR: await provideSdl2(machine),
    STOA_DEBUG_DEMOS: debugDemos ? 'ON' : 'OFF',
  };
  return {
    machine,
    tools,
    settings,
    source: root,
    folder: join(buildFolder, debugDemos ? 'wasm-debug' : 'wasm'),
    sourceFolders: gameFolders,
  };
}

export async function nativeTree(machine: Machine): Promise<BuildTree> {
  const tools = await provideBuildTools(machine);
  const settings = {
    CMAKE_C_COMPILER: await provideCompiler(machine),
    CMAKE_C_COMPILER_LAUNCHER: await provideCcache(machine, root),
  };
  const sourceFolders = () => [...gameFolders(), join(root, 'tests/native/physics')];
  return { machine, tools, settings, source: root, folder: nativeFolder, sourceFolders };
}

/** Compiles games that the tree declares with stoa_add_game(), and writes each as the folder `output`/NAME. */
export async function buildGames(tree: WasmTree, names: string[], output: string): Promise<BuiltGame[]> {
  if (names.length === 0) return [];
  const targets = names.map((name) => `game_${name}`);
  const [worker] = await Promise.all([bundle(join(root, 'web/runtime/sim/worker.ts')), buildTargets(tree, targets)]);
  // Emscripten shortens names only with Closure, which needs Java.
  const display = await minify('display.mjs', await readFile(join(tree.folder, 'display', 'display.js'), 'utf8'));
  const common = {
    'display.js': display.code,
    'display.wasm': await readFile(join(tree.folder, 'display', 'display.wasm')),
    'worker.js': worker,
    [LICENCES]: await commonNotices(tree),
  };
  const built = [];
  for (const name of names) built.push(await writeGameFolder(tree, name, common, join(output, name)));
  return built;
}

/** Writes each game to build/games/, and the demos among them to dist/demos/ as well. */
export async function buildRepositoryGames(tree: WasmTree, names: string[]): Promise<void> {
  // STOA_BUILD_DIR may lie outside this package, where Node would take .js files for CommonJS.
  await replaceFile(join(buildFolder, 'package.json'), '{ "type": "module" }\n');
  await buildGames(tree, names, gamesFolder);
  for (const name of demos().filter((demo) => names.includes(demo))) {
    await copyFolder(join(gamesFolder, name), join(distFolder, 'demos', name));
  }
}

/** Writes dist/site/, from the library and the demos as they were last built. */
export async function buildSite(): Promise<void> {
  await build({
    ...galleryConfig,
    logLevel: 'warn',
    build: { outDir: siteFolder, emptyOutDir: true, target: 'es2022', license: { fileName: 'licences.md' } },
  });
  for (const file of ['stoa.js', 'inspector.js', 'scenes.js', 'replay.js', 'storage.js']) {
    await replaceFile(join(siteFolder, file), await readFile(join(distFolder, file)));
  }
  for (const name of demos()) await copyFolder(join(distFolder, 'demos', name), join(siteFolder, 'games', name));
}

// Builds this repository's own games and tests. What any game needs is in cmake.ts and game-folder.ts.
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { minify } from 'vite';
import { bundleScript, ENGINES, scriptIn } from '../script/bundle';
import { provideBuildTools } from '../toolchain/build-tools.js';
import { provideBox2d, provideSdl2 } from '../toolchain/debian.js';
import type { Machine } from '../toolchain/machine.js';
import { provideCcache, provideCompiler } from '../toolchain/test-tools.js';
import { provideWasmTools } from '../toolchain/wasm.js';
import { bundleWorker } from './bundle';
import { buildTargets, emscriptenSettings, type BuildTree, type WasmTree } from './cmake';
import { copyFolder, hasC, mirrorFolder, replaceFile } from './files';
import { writeGameFolder, type BuiltGame, type GameParts } from './game-folder';
import {
  buildFolder,
  demos,
  distFolder,
  gameFolders,
  gamesFolder,
  nativeFolder,
  playgroundFolder,
  root,
} from './layout.js';
import { bundleRender } from './library';
import { commonNotices, LICENCES } from './licences';
import { build3d } from './files-3d';

export async function wasmTree(machine: Machine, { debugDemos = false } = {}): Promise<WasmTree> {
  const tools = await provideWasmTools(machine);
  const settings = {
    ...emscriptenSettings(tools),
    STOA_SDL2_DIR: await provideSdl2(machine),
    STOA_BOX2D_DIR: await provideBox2d(machine),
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

async function partsOf(tree: WasmTree, name: string, debug: boolean): Promise<GameParts> {
  const folders = [...(tree.sourceFolders?.() ?? []), playgroundFolder];
  const sources = folders.find((folder) => basename(folder) === name && scriptIn(folder));
  const script = sources ? await bundleScript(join(sources, 'game.ts'), name, debug) : undefined;
  const target = script && sources && !hasC(sources) ? script.engine : name;
  return { name, sources, script, compiled: join(tree.folder, 'games', target) };
}

/** Builds games that the tree declares with stoa_add_game(), or that have only TypeScript, each as `output`/NAME. */
export async function buildGames(tree: WasmTree, names: string[], output: string): Promise<BuiltGame[]> {
  if (names.length === 0) return [];
  const games = await Promise.all(names.map((name) => partsOf(tree, name, tree.settings.STOA_DEBUG_DEMOS === 'ON')));
  const targets = [...new Set(games.map(({ compiled }) => `game_${basename(compiled)}`))];
  const [worker, render] = await Promise.all([
    bundleWorker(join(root, 'web/runtime/sim/worker.ts')),
    bundleRender(),
    buildTargets(tree, targets),
  ]);
  // Emscripten shortens names only with Closure, which needs Java.
  const display = await minify('display.mjs', await readFile(join(tree.folder, 'display', 'display.js'), 'utf8'));
  const common = {
    for3d: build3d,
    'display.js': display.code,
    'display.wasm': await readFile(join(tree.folder, 'display', 'display.wasm')),
    'worker.js': worker,
    'render.js': render,
    [LICENCES]: await commonNotices(tree),
  };
  const built = [];
  for (const parts of games) built.push(await writeGameFolder(parts, common, join(output, parts.name)));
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

/** Writes the modules that games with no C run on, each as a folder of dist/, and dist/3d/. */
export async function buildEngines(tree: WasmTree): Promise<void> {
  await buildTargets(
    tree,
    ENGINES.map((name) => `game_${name}`),
  );
  await build3d();
  for (const name of ENGINES) await mirrorFolder(join(tree.folder, 'games', name), join(distFolder, name));
}

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeGame } from '../sim/describe';
import type { MemoryLimits } from '../sim/memory';
import { messageOf, ToolError } from '../toolchain/failure.js';
import { bundle } from './bundle';
import { buildTargets, type BuildTree } from './cmake';
import { replaceFile } from './files';
import { copyAssets } from './game-assets';
import { gameTypes } from './game-types';

const WORKER_ENTRY = fileURLToPath(new URL('../sim/worker.ts', import.meta.url));

// Bundlers follow only a literal `new URL('./x', import.meta.url)`.
function manifest(name: string, { initial, maximum }: MemoryLimits, assets: string): string {
  return `export default {
  name: ${JSON.stringify(name)},
  memory: { initial: ${String(initial)}, maximum: ${String(maximum)} },
  files: {
    worker: new URL('./worker.js', import.meta.url),
    simWorker: new URL('./sim.worker.wasm', import.meta.url),
    simInline: new URL('./sim.inline.wasm', import.meta.url),
    displayWasm: new URL('./display.wasm', import.meta.url),
  },
  assets: {
${assets}  },
  loadDisplay: () => import('./display.js'),
};
`;
}

async function writeGameFolder(tree: BuildTree, name: string, worker: string, folder: string): Promise<void> {
  const compiled = join(tree.folder, 'games', name);
  const memory = JSON.parse(await readFile(join(compiled, 'memory.json'), 'utf8')) as MemoryLimits;
  const inline = await readFile(join(compiled, 'sim.inline.wasm'));
  const description = await describeGame(inline, memory).catch((thrown: unknown) => {
    throw new ToolError('BUILD_FAILED', `The game ${name} compiles, but does not load.\n${messageOf(thrown)}`);
  });
  const assets = await copyAssets(await readFile(join(compiled, 'assets-folder.txt'), 'utf8'), join(folder, 'assets'));
  const files = {
    'sim.inline.wasm': inline,
    'sim.worker.wasm': await readFile(join(compiled, 'sim.worker.wasm')),
    'display.js': await readFile(join(tree.folder, 'display', 'display.js')),
    'display.wasm': await readFile(join(tree.folder, 'display', 'display.wasm')),
    'worker.js': worker,
    'game.d.ts': gameTypes(description),
    'game.js': manifest(name, memory, assets),
  };
  for (const [file, content] of Object.entries(files)) await replaceFile(join(folder, file), content);
}

/** Compiles games that the tree declares with stoa_add_game(), and writes each as the folder `output`/NAME. */
export async function buildGames(tree: BuildTree, names: string[], output: string): Promise<void> {
  if (names.length === 0) return;
  const targets = names.map((name) => `game_${name}`);
  const [worker] = await Promise.all([bundle(WORKER_ENTRY), buildTargets(tree, targets)]);
  for (const name of names) await writeGameFolder(tree, name, worker, join(output, name));
}

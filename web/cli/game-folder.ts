import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sceneSchema } from '../scenes/json-schema';
import { describeGame } from '../sim/describe';
import type { Description } from '../sim/description';
import type { MemoryLimits } from '../sim/memory';
import { messageOf, ToolError } from '../toolchain/failure.js';
import type { BuildTree } from './cmake';
import { replaceFile } from './files';
import { copyAssets } from './game-assets';
import { buildOverlay } from './game-overlay';
import { gameTypes } from './game-types';
import { readWithSourceMap } from './source-map';

const BOX2D_LICENCE = 'LICENSE-box2d.txt';

/** The files that are the same for every game. */
export type CommonFiles = Record<'display.js' | 'display.wasm' | 'worker.js', string | Uint8Array>;

export interface BuiltGame {
  readonly name: string;
  readonly folder: string;
  /** The folder that its assets are copied from. */
  readonly assets: string;
  readonly description: Description;
}

// Bundlers follow only a literal `new URL('./x', import.meta.url)`.
function manifest(name: string, { initial, maximum }: MemoryLimits, assets: string, extras: string): string {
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
${extras}};
`;
}

/** Writes a game that the tree has compiled as a self-contained folder. */
export async function writeGameFolder(
  tree: BuildTree,
  name: string,
  common: CommonFiles,
  folder: string,
): Promise<BuiltGame> {
  const compiled = join(tree.folder, 'games', name);
  const memory = JSON.parse(await readFile(join(compiled, 'memory.json'), 'utf8')) as MemoryLimits;
  const inline = await readFile(join(compiled, 'sim.inline.wasm'));
  const description = await describeGame(inline, memory).catch((thrown: unknown) => {
    throw new ToolError('BUILD_FAILED', `The game ${name} compiles, but does not load.\n${messageOf(thrown)}`);
  });
  const assetSources = await readFile(join(compiled, 'assets-folder.txt'), 'utf8');
  const assets = await copyAssets(assetSources, join(folder, 'assets'));
  const overlaySources = await readFile(join(compiled, 'overlay-folder.txt'), 'utf8');
  const overlay = await buildOverlay(overlaySources, join(folder, 'overlay.js'));
  const licence = await readFile(join(compiled, BOX2D_LICENCE)).catch(() => undefined);
  // Named in the manifest, it goes wherever a bundler takes the game.
  const notice = licence ? `  licence: new URL('./${BOX2D_LICENCE}', import.meta.url),\n` : '';
  const files = {
    'sim.inline.wasm': inline,
    'sim.worker.wasm': await readWithSourceMap(join(compiled, 'sim.worker.wasm')),
    ...common,
    'game.d.ts': gameTypes(description),
    'scene.schema.json': JSON.stringify(sceneSchema(description)),
    'game.js': manifest(name, memory, assets, overlay + notice),
  };
  for (const [file, content] of Object.entries(files)) await replaceFile(join(folder, file), content);
  await (licence
    ? replaceFile(join(folder, BOX2D_LICENCE), licence)
    : rm(join(folder, BOX2D_LICENCE), { force: true }));
  return { name, folder, assets: assetSources, description };
}

/** Brings a built game's assets up to date, and its list of them, without compiling. */
export async function refreshAssets({ assets, folder }: BuiltGame): Promise<void> {
  const lines = await copyAssets(assets, join(folder, 'assets'));
  const old = await readFile(join(folder, 'game.js'), 'utf8');
  await replaceFile(
    join(folder, 'game.js'),
    old.replace(/(?<=^ {2}assets: \{\n)( {4}.*\n)*/m, () => lines),
  );
}

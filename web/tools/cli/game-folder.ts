import { createHash } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { GAME_FORMAT, type Manifest } from '../../protocol/manifest';
import { sceneSchema } from '../../runtime/scenes/json-schema';
import { describeGame } from '../../runtime/sim/describe';
import type { Description } from '../../protocol/description';
import type { MemoryLimits } from '../../protocol/memory';
import type { Script } from '../script/bundle';
import { prune } from '../script/prune';
import { messageOf, ToolError } from '../toolchain/failure.js';
import { replaceFile } from './files';
import { copyAssets } from './game-assets';
import { buildOverlay } from './game-overlay';
import { gameTypes } from './game-types';
import { LICENCES, notice } from './licences';
import { readWithSourceMap } from './source-map';
import { is3d, LINES_3D, type Files3D } from './files-3d';

/** The files that are the same for every game. Only those that draw with it get render.js. */
export type CommonFiles = Record<
  'display.js' | 'display.wasm' | 'worker.js' | 'render.js' | typeof LICENCES,
  string | Uint8Array
> & { readonly for3d: () => Promise<Files3D> };

export interface BuiltGame {
  readonly name: string;
  readonly folder: string;
  /** The folder that its assets are copied from. */
  readonly assets: string;
  readonly description: Description;
  /** The files that its script was bundled from. */
  readonly inputs: readonly string[];
}

/** What a game is built from. */
export interface GameParts extends Pick<Manifest, 'name' | 'project'> {
  /** The folder that stoa_add_game() wrote: the game's own, or for one with no C, the engine's. */
  readonly compiled: string;
  /** The game's folder, if it has TypeScript. Otherwise `compiled` says where its assets and overlay are. */
  readonly sources?: string;
  readonly script?: Script;
}

// Bundlers follow only a literal `new URL('./x', import.meta.url)`. Named here, the licences go wherever the game does.
function manifest(
  names: Pick<Manifest, 'name' | 'project'>,
  { initial, maximum }: MemoryLimits,
  assets: string,
  optional: string,
): string {
  const project = names.project === undefined ? '' : `  project: ${JSON.stringify(names.project)},\n`;
  return `export default {
  name: ${JSON.stringify(names.name)},
${project}  format: ${String(GAME_FORMAT)},
  memory: { initial: ${String(initial)}, maximum: ${String(maximum)} },
  files: {
    worker: new URL('./worker.js', import.meta.url),
    simWorker: new URL('./sim.worker.wasm', import.meta.url),
    simInline: new URL('./sim.inline.wasm', import.meta.url),
    displayWasm: new URL('./display.wasm', import.meta.url),
  },
  assets: {
${assets}  },
  licences: new URL('./${LICENCES}', import.meta.url),
  loadDisplay: () => import('./display.js'),
${optional}};
`;
}

/** Copies the deferred modules of a release build, and returns the lines of game.js that list them. */
async function copyDeferred(compiled: string, folder: string): Promise<string> {
  let lines = '';
  for (const mode of ['worker', 'inline']) {
    const file = `sim.${mode}.deferred.wasm`;
    const bytes = await readFile(join(compiled, file)).catch(() => undefined);
    await (bytes ? replaceFile(join(folder, file), bytes) : rm(join(folder, file), { force: true }));
    if (!bytes) continue;
    const facts = `size: ${bytes.length}, integrity: 'sha256-${createHash('sha256').update(bytes).digest('base64')}'`;
    lines += `    ${mode}: { url: new URL('./${file}', import.meta.url), ${facts} },\n`;
  }
  return lines && `  deferred: {\n${lines}  },\n`;
}

/** Writes a game as a self-contained folder. If it does not load, the folder stays as it was. */
export async function writeGameFolder(parts: GameParts, common: CommonFiles, folder: string): Promise<BuiltGame> {
  const { name, compiled, sources, script } = parts;
  const limits = JSON.parse(await readFile(join(compiled, 'memory.json'), 'utf8')) as MemoryLimits;
  const moduleFor = async (mode: string) => {
    const path = join(compiled, `sim.${mode}.wasm`);
    const wasm = await readWithSourceMap(path);
    return script ? prune(wasm, path, script.unused) : wasm;
  };
  const inline = await moduleFor('inline');
  const url = script && `data:text/javascript;base64,${Buffer.from(script.code).toString('base64')}`;
  const { description, memory } = await describeGame(new Uint8Array(inline), limits, url).catch((thrown: unknown) => {
    throw new ToolError('BUILD_FAILED', `The game ${name} compiles, but does not load.\n${messageOf(thrown)}`);
  });
  const folderOf = (part: string) =>
    sources ? join(sources, part) : readFile(join(compiled, `${part}-folder.txt`), 'utf8');
  const assetSources = await folderOf('assets');
  const assets = await copyAssets(assetSources, join(folder, 'assets'), description);
  const overlay = await buildOverlay(await folderOf('overlay'), join(folder, 'overlay.js'));
  const scriptLine = script ? "  script: new URL('./script.js', import.meta.url),\n" : '';
  const renders = 'stoa_render' in description.kinds;
  const renderLine = renders ? "  loadRender: () => import('./render.js'),\n" : '';
  const { for3d, ...shared } = common;
  const space = is3d(description) ? await for3d() : undefined;
  const box2d = await readFile(join(compiled, 'LICENSE-box2d.txt'), 'utf8').catch(() => '');
  const files = {
    'sim.inline.wasm': inline,
    'sim.worker.wasm': await moduleFor('worker'),
    ...shared,
    '3d.js': space?.['3d.js'],
    '3d-controls.js': space?.['3d-controls.js'],
    'three.js': space?.['three.js'],
    'render.js': renders ? common['render.js'] : undefined,
    'script.js': script?.code,
    [LICENCES]:
      String(common[LICENCES]) +
      String(space?.[LICENCES] ?? '') +
      (box2d && notice('Box2D, altered for this engine', box2d)),
    'game.d.ts': gameTypes(description),
    'scene.schema.json': JSON.stringify(sceneSchema(description)),
    'game.js': manifest(
      parts,
      memory,
      assets,
      (await copyDeferred(compiled, folder)) + scriptLine + renderLine + (space ? LINES_3D : '') + overlay,
    ),
  };
  for (const [file, content] of Object.entries(files)) {
    await (content === undefined ? rm(join(folder, file), { force: true }) : replaceFile(join(folder, file), content));
  }
  return { name, folder, assets: assetSources, description, inputs: script?.inputs ?? [] };
}

/** Brings a built game's assets up to date, and its list of them, without compiling. */
export async function refreshAssets({ assets, folder, description }: BuiltGame): Promise<void> {
  const lines = await copyAssets(assets, join(folder, 'assets'), description);
  const old = await readFile(join(folder, 'game.js'), 'utf8');
  await replaceFile(
    join(folder, 'game.js'),
    old.replace(/(?<=^ {2}assets: \{\n)( {4}.*\n)*/m, () => lines),
  );
}

// Builds a game outside this repository, from an installed package.
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { bundleScript, scriptIn } from '../script/bundle';
import { ToolError } from '../toolchain/failure.js';
import { thisMachine } from '../toolchain/machine.js';
import { checkSystem } from '../toolchain/program.js';
import { provideWasmTools } from '../toolchain/wasm.js';
import { checkAssets } from './asset-check';
import { buildTargets, emscriptenSettings, type WasmTree } from './cmake';
import { engineFolder } from '../engine';
import { hasC, mirrorFolder, replaceFile } from './files';
import { writeGameFolder, type BuiltGame, type CommonFiles } from './game-folder';
import { LIBRARY_FILES } from './layout.js';
import { LICENCES } from './licences';
import { read3d } from './files-3d';

export interface OwnGame {
  /** The built game's folder. */
  output: string;
  /** Brings `output` up to date, or rejects with the compiler's words. */
  build: () => Promise<BuiltGame>;
}

/** Every built demo holds them, so a user needs neither SDL2 nor the worker's sources. */
async function commonFiles(): Promise<CommonFiles> {
  const read = (file: string) => readFile(join(engineFolder, 'dist/demos/hello', file));
  return {
    'display.js': await read('display.js'),
    'display.wasm': await read('display.wasm'),
    'worker.js': await read('worker.js'),
    'render.js': await readFile(join(engineFolder, 'dist/render.js')),
    [LICENCES]: await read(LICENCES),
    for3d: () => read3d(join(engineFolder, 'dist/3d')),
  };
}

async function projectName(root: string): Promise<string | undefined> {
  const text = await readFile(join(root, 'package.json'), 'utf8').catch(() => '{}');
  return (JSON.parse(text.trim()) as { name?: string }).name;
}

/** Finds or installs the compiler. */
async function treeFor(sources: string, folder: string, settings: Record<string, string>): Promise<WasmTree> {
  checkSystem();
  const machine = thisMachine();
  const tools = await provideWasmTools(machine, { display: false });
  return {
    machine,
    tools,
    settings: { ...emscriptenSettings(tools), STOA_GAME_FOLDER: sources, ...settings },
    source: join(engineFolder, 'native/project'),
    folder,
    sourceFolders: () => [sources],
  };
}

/** Gets ready to build the game in `sources`, which needs a compiler only if it has C. All goes under `buildFolder`. */
export async function prepareOwnGame(sources: string, buildFolder: string, debug: boolean): Promise<OwnGame> {
  if (!scriptIn(sources) && !hasC(sources)) {
    const cure = 'Put the game there, or make one: stoa new DIR';
    throw new ToolError('NO_GAME', `${sources} holds no game.ts and no .c file. ${cure}`);
  }
  const project = await projectName(dirname(buildFolder));
  // Most projects' games have the same name.
  const idPrefix = project ? `${project.replace(/[^\w@/.-]/g, '_')}/` : '';
  const profile = join(buildFolder, debug ? 'debug' : 'release');
  const settings = { CMAKE_BUILD_TYPE: debug ? 'Debug' : 'Release', STOA_GAME_ID_PREFIX: idPrefix };
  const newTree = () => treeFor(sources, join(profile, 'cmake'), settings);
  let tree = hasC(sources) ? await newTree() : undefined;
  const name = basename(sources);
  const output = join(profile, 'games', name);
  const showEditors = async (path: string) => replaceFile(join(buildFolder, basename(path)), await readFile(path));

  async function compile(): Promise<string> {
    tree ??= await newTree();
    // Configuring comes first, as an editor is needed most when the game does not compile.
    await buildTargets(tree, []);
    await showEditors(join(tree.folder, 'compile_commands.json'));
    await buildTargets(tree, [`game_${name}`]);
    return join(tree.folder, 'games', name);
  }

  async function build(): Promise<BuiltGame> {
    const entry = scriptIn(sources);
    const script = entry ? await bundleScript(entry, idPrefix + name, debug) : undefined;
    const compiled = script && !hasC(sources) ? join(engineFolder, 'dist', script.engine) : await compile();
    const parts = { name, project, compiled, script, sources: script && sources };
    const built = await writeGameFolder(parts, await commonFiles(), output);
    await showEditors(join(output, 'game.d.ts'));
    await showEditors(join(output, 'scene.schema.json'));
    // In development the page reports a bad asset, and the rest of the game can still be tried.
    if (debug) return built;
    await checkAssets(built);
    // Only a game that has passed goes beside the library, where one folder is all that a page needs.
    const embed = join(buildFolder, 'embed');
    await mirrorFolder(output, join(embed, 'games', name));
    for (const file of LIBRARY_FILES)
      await replaceFile(join(embed, file), await readFile(join(engineFolder, 'dist', file)));
    return built;
  }
  return { output, build };
}

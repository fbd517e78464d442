import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, ToolError } from '../../toolchain/failure.js';
import { thisMachine } from '../../toolchain/machine.js';
import { run } from '../../toolchain/run.js';
import { engineFolder, engineManifest } from '../../engine';
import { copyFolder } from '../files';

/** The demo does without scene files, to stay small. A project has one, so that the editor works from the start. */
const WITH_LEVEL = `STOA_SCENE_FILE(level, "level.scene.json");

STOA_GAME(.assets = STOA_LIST(level),
          `;

const TEST = { test: 'stoa build && node --test game.test.js' };

async function isFree(folder: string): Promise<boolean> {
  try {
    return (await readdir(folder)).length === 0;
  } catch (thrown) {
    if (codeOf(thrown) === 'ENOENT') return true;
    if (codeOf(thrown) === 'ENOTDIR') return false;
    throw thrown;
  }
}

/**
 * Packs this very engine into the project, and returns the archive's path there. A link would break when npx clears its
 * cache or the project moves. `npm pack` would try to build the engine, from sources that an installed copy lacks.
 */
async function packEngine(project: string): Promise<string> {
  const { version, files } = await engineManifest();
  const archive = `engine/stoa-engine-${version}.tgz`;
  const members = ['package.json', 'README.md', 'LICENSE', ...files]
    .filter((path) => existsSync(join(engineFolder, path)))
    .map((path) => join(basename(engineFolder), path));
  await mkdir(join(project, 'engine'), { recursive: true });
  await run(thisMachine(), 'tar', ['-czf', join(project, archive), '--', ...members], {
    cwd: dirname(engineFolder),
    // Keeps macOS from adding a ._ file for each file.
    env: { COPYFILE_DISABLE: '1' },
  });
  return archive;
}

/** Adds the C of the demo `hello`, with this `.id`. */
async function addC(folder: string, id: string): Promise<void> {
  await copyFolder(join(engineFolder, 'demos/hello/assets'), join(folder, 'game/assets'));
  const hello = await readFile(join(engineFolder, 'demos/hello/hello.c'), 'utf8');
  await writeFile(join(folder, 'game/game.c'), hello.replace('STOA_GAME(', `${WITH_LEVEL}.id = "${id}",\n          `));
}

async function setId(folder: string, id: string): Promise<void> {
  const path = join(folder, 'game/game.ts');
  await writeFile(path, (await readFile(path, 'utf8')).replace('default game({\n', `$&  id: '${id}',\n`));
}

/** `stoa new DIR [--ts]` */
export async function newProject(path: string, language: 'c' | 'ts'): Promise<void> {
  const folder = resolve(path);
  if (!(await isFree(folder))) {
    throw new ToolError('FOLDER_NOT_EMPTY', `${folder} is not an empty folder. Name a new one.`);
  }
  if (!existsSync(join(engineFolder, 'dist/demos/hello/game.js'))) {
    throw new ToolError('BUILD_FAILED', `The engine is only partly built. Run \`npm run build\` in ${engineFolder}.`);
  }
  const manifest = {
    // npm allows only such names.
    name:
      basename(folder)
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join('-') ?? `game-${randomUUID().slice(0, 8)}`,
    private: true,
    type: 'module',
    scripts: { start: 'stoa dev', dev: 'stoa dev', build: 'stoa build', ...(language === 'ts' && TEST) },
    dependencies: { 'stoa-engine': `file:${await packEngine(folder)}` },
  };
  for (const part of ['common', language]) await copyFolder(join(engineFolder, 'web/tools/starters', part), folder);
  // Games on one site share its storage, and many projects have the same name.
  await (language === 'c' ? addC : setId)(folder, `${manifest.name.slice(0, 40)}-${randomUUID().slice(0, 8)}`);
  await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  // npm leaves any .gitignore out of a package, so the starter cannot hold one.
  await writeFile(join(folder, '.gitignore'), '/node_modules/\n/build/\n/dist/\n/.stoa-storage/\n');
  console.log(
    `Made a game in ${folder}\nIts source is game/game.${language}. In that folder, run:\n\n  npm install\n  npm start`,
  );
}

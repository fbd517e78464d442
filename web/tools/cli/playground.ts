// The files that the gallery's playground fetches: its game, and those in playground/.
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { minify, type Plugin } from 'vite';
import { engineManifest } from '../engine';
import type { Machine } from '../toolchain/machine.js';
import { run } from '../toolchain/run.js';
import { bundle, licences } from './bundle';
import type { WasmTree } from './cmake';
import { copyFolder, filesUnder, replaceFile } from './files';
import { buildFolder, distFolder, gamesFolder, playgroundFolder, root, siteFolder } from './layout.js';
import { buildLibraryTypes } from './library';
import { buildPackage } from './package';
import { buildGames, buildRepositoryGames, wasmTree } from './repository';
import { unlessUnchanged } from './stamps';

/** The package as it was last built, for a downloaded project to install. Its dist/ may lie outside the checkout. */
async function packEngine(machine: Machine): Promise<Uint8Array> {
  const paths = ['package.json', 'README.md', 'LICENSE', ...(await engineManifest()).files];
  const placeOf = (path: string) => (path.startsWith('dist/') ? join(distFolder, '..', path) : join(root, path));
  const kept = join(buildFolder, 'engine.tgz');
  await unlessUnchanged('archive', { inputs: paths.map(placeOf), outputs: [kept] }, async () => {
    const folder = await mkdtemp(join(tmpdir(), 'stoa-'));
    try {
      for (const path of paths) await cp(placeOf(path), join(folder, 'package', path), { recursive: true });
      // The variable keeps macOS from adding a ._ file for each file.
      await run(machine, 'tar', ['-czf', 'engine.tgz', 'package'], { cwd: folder, env: { COPYFILE_DISABLE: '1' } });
      await replaceFile(kept, await readFile(join(folder, 'engine.tgz')));
    } finally {
      await rm(folder, { recursive: true });
    }
  });
  return readFile(kept);
}

const TYPESCRIPT = join(root, 'node_modules/typescript/lib');

/** TypeScript as an ES module. */
async function compiler(): Promise<Uint8Array> {
  const kept = join(buildFolder, 'typescript.js');
  await unlessUnchanged('compiler', { inputs: ['web/tools/cli'], outputs: [kept] }, async () => {
    const source = `${await readFile(join(TYPESCRIPT, 'typescript.js'), 'utf8')}\nexport default ts;`;
    const { code } = await minify('typescript.mjs', source, { compress: false });
    await replaceFile(kept, code + (await licences([TYPESCRIPT])));
  });
  return readFile(kept);
}

/** The texts of the language's declarations and the package's, by their paths. */
async function declarations(): Promise<string> {
  const texts: Record<string, string> = {};
  for (const [name, folder, wanted] of [
    ['lib', TYPESCRIPT, /^lib\.(es5|es201|es202[0-2]|decorators).*\.d\.ts$/],
    ['types', join(distFolder, 'types'), /^(api\/game|protocol)\//],
  ] as const) {
    const paths = (await filesUnder(folder)).filter((path) => wanted.test(path));
    for (const path of paths) texts[`/${name}/${path}`] = await readFile(join(folder, path), 'utf8');
  }
  return JSON.stringify(texts);
}

const FILES: Record<string, (machine: Machine) => Promise<string | Uint8Array>> = {
  'frame.js': () => bundle(join(playgroundFolder, 'frame/main.ts')),
  'typescript.js': compiler,
  'declarations.json': declarations,
  'engine.tgz': packEngine,
};

/** Adds the playground's files to dist/site/. The package must have been built. */
export async function addPlayground(machine: Machine): Promise<void> {
  await buildRepositoryGames(await wasmTree(machine), ['playground']);
  await copyFolder(join(gamesFolder, 'playground'), join(siteFolder, 'games/playground'));
  const written = Object.entries(FILES).map(async ([name, make]) =>
    replaceFile(join(siteFolder, 'playground', name), await make(machine)),
  );
  await Promise.all(written);
}

/** Has the dev server build each part when it is asked for. It goes before what serves the games in `folder`. */
export function servePlayground(tree: WasmTree, folder: string): Plugin {
  const { machine } = tree;
  return {
    name: 'stoa:playground',
    configureServer({ middlewares }) {
      middlewares.use('/games/playground/game.js', (_request, _response, next) => {
        buildGames(tree, ['playground'], folder).then(() => next(), next);
      });
      middlewares.use('/playground/engine.tgz', (_request, _response, next) => {
        buildPackage(machine).then(next, next);
      });
      middlewares.use('/playground/declarations.json', (_request, _response, next) => {
        buildLibraryTypes().then(next, next);
      });
      for (const [name, make] of Object.entries(FILES)) {
        middlewares.use(`/playground/${name}`, (_request, response, next) => {
          if (name.endsWith('.js')) response.setHeader('Content-Type', 'text/javascript');
          make(machine).then((content) => response.end(content), next);
        });
      }
    },
  };
}

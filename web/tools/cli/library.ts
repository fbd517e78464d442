import { dirname, join, relative, resolve } from 'node:path';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { bundle, BUNDLED } from './bundle';
import { replaceFile } from './files';
import { distFolder, LIBRARY_FILES, root } from './layout.js';
import { unlessUnchanged } from './stamps';

const FACADE_ENTRY = join(root, 'web/index.ts');
const GAME_ENTRIES = ['index.ts', '3d/index.ts', 'physics.ts', 'render.ts', 'tiles/index.ts'].map((file) =>
  join(root, 'web/api/game', file),
);
const VITE_ENTRY = join(root, 'web/tools/vite/index.ts');
const DEVTOOLS = join(root, 'web/devtools');

/** The render.js of the games that have one. */
export const bundleRender = () => bundle(join(root, 'web/runtime/render/index.ts'));

async function writeLibrary(): Promise<void> {
  const [facade, inspector, scenes, replay, storage, render] = await Promise.all([
    bundle(FACADE_ENTRY, {
      './devtools/index': './inspector.js',
      '../scenes/library': './scenes.js',
      '../saves/storage': './storage.js',
      '../../runtime/replay/index': './replay.js',
    }),
    bundle(join(DEVTOOLS, 'index.tsx')),
    bundle(join(root, 'web/runtime/scenes/library.ts')),
    bundle(join(root, 'web/runtime/replay/index.ts')),
    bundle(join(root, 'web/runtime/saves/storage.ts')),
    bundleRender(),
  ]);
  await replaceFile(join(distFolder, 'stoa.js'), facade);
  await replaceFile(join(distFolder, 'inspector.js'), inspector);
  await replaceFile(join(distFolder, 'scenes.js'), scenes);
  await replaceFile(join(distFolder, 'replay.js'), replay);
  await replaceFile(join(distFolder, 'storage.js'), storage);
  await replaceFile(join(distFolder, 'render.js'), render);
}

/** Writes dist/stoa.js, the facade as one file, and the bundles that it fetches on demand. */
export function buildLibrary(): Promise<void> {
  const outputs = [...LIBRARY_FILES, 'render.js'].map((file) => join(distFolder, file));
  return unlessUnchanged('library', { inputs: BUNDLED, outputs }, writeLibrary);
}

// Users whose TypeScript resolves modules as Node does need the extension that the sources leave out.
function withExtensions(declarations: string, source: string): string {
  return declarations.replace(
    /((?:from |module |import\(?\s*)['"])(\.[^'"]*)/g,
    (whole, opening: string, path: string) => {
      const suffix = ['', '/index'].find((tail) => existsSync(resolve(dirname(source), `${path}${tail}.ts`)));
      return suffix === undefined ? whole : `${opening}${path}${suffix}.js`;
    },
  );
}

async function writeTypes(): Promise<void> {
  const { default: ts } = await import('typescript');
  const config: unknown = ts.readConfigFile(join(root, 'tsconfig.json'), (path) => ts.sys.readFile(path)).config;
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const emit = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, stripInternal: true };
  const files = new Map<string, string>();
  const program = ts.createProgram([FACADE_ENTRY, ...GAME_ENTRIES], { ...options, ...emit, types: [] });
  // The panel has no types of its own that are public.
  for (const source of program.getSourceFiles().filter(({ fileName }) => !fileName.startsWith(DEVTOOLS))) {
    program.emit(source, (path, text) => files.set(path, text));
  }
  const plugin = ts.transpileDeclaration(await readFile(VITE_ENTRY, 'utf8'), {});
  files.set(VITE_ENTRY.replace(/ts$/, 'd.ts'), plugin.outputText);
  for (const [path, text] of files) {
    await replaceFile(join(distFolder, 'types', relative(join(root, 'web'), path)), withExtensions(text, path));
  }
}

/** Writes the declarations of the facade, the authoring API and the Vite plugin to dist/types/. The types stage of the tests is what checks the sources. */
export const buildLibraryTypes = () =>
  unlessUnchanged(
    'declarations',
    { inputs: ['web', 'tsconfig.json'], outputs: [join(distFolder, 'types')] },
    writeTypes,
  );

// What the gallery has besides its pages and games: the library, a zip of each demo, and the benchmark.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { build, type Connect, type InlineConfig, type Plugin } from 'vite';
import { contentTypeOf } from '../vite/games';
import { writeBenchmark } from './benchmark';
import type { WasmTree } from './cmake';
import { copyFolder, filesUnder, replaceFile } from './files';
import { buildFolder, demos, distFolder, LIBRARY_FILES, root, siteFolder } from './layout.js';
import { buildLibrary } from './library';
import { buildRepositoryGames } from './repository';

export const galleryConfig: InlineConfig = {
  root,
  base: './',
  configFile: false,
  publicDir: false,
  cacheDir: join(buildFolder, 'vite'),
};

const embeddingPage = (name: string) => `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<script type="module" src="stoa.js"></script>
<stoa-game src="games/${name}/game.js" style="position: fixed; inset: 0; width: 100%; height: 100%">
  <p>The game is loading. If it does not appear, open this page from a web server, and not as a file.</p>
</stoa-game>
`;

/** A page that any static host can serve, from the library and the demo as they were last built. */
async function zipDemo(name: string): Promise<Uint8Array> {
  const folder = join(distFolder, 'demos', name);
  const files: Record<string, Uint8Array> = { 'index.html': Buffer.from(embeddingPage(name)) };
  for (const file of LIBRARY_FILES) files[file] = await readFile(join(distFolder, file));
  for (const file of await filesUnder(folder)) files[`games/${name}/${file}`] = await readFile(join(folder, file));
  return zipSync(files, { level: 1 });
}

/** Writes dist/site/, from the library and the demos as they were last built. */
export async function buildSite(): Promise<void> {
  await build({
    ...galleryConfig,
    logLevel: 'warn',
    // The playground's editor is the largest chunk.
    build: {
      chunkSizeWarningLimit: 700,
      outDir: siteFolder,
      emptyOutDir: true,
      target: 'es2022',
      license: { fileName: 'licences.md' },
    },
  });
  for (const file of LIBRARY_FILES) await replaceFile(join(siteFolder, file), await readFile(join(distFolder, file)));
  for (const name of demos()) {
    await copyFolder(join(distFolder, 'demos', name), join(siteFolder, 'games', name));
    await replaceFile(join(siteFolder, 'zips', `${name}.zip`), await zipDemo(name));
  }
}

/** Adds the benchmark page's files to dist/site/. */
export const addBenchmark = (tree: WasmTree) => writeBenchmark(tree, join(siteFolder, 'benchmark'));

const answer =
  (make: (path: string) => Promise<Uint8Array>, name?: string): Connect.NextHandleFunction =>
  (request, response, next) => {
    // This also resolves any dots.
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    const type = pathname.endsWith('.html') ? 'text/html' : contentTypeOf(name ?? pathname);
    make(pathname).then((body) => response.setHeader('Content-Type', type).end(body), next);
  };

/** Has the dev server build each of those when it is first asked for. */
export function serveSiteFiles(tree: WasmTree): Plugin {
  let library: Promise<void> | undefined;
  let benchmark: Promise<void> | undefined;
  const withLibrary = () => (library ??= buildLibrary());
  const folder = join(tree.folder, 'benchmark');
  return {
    name: 'stoa:site',
    watchChange() {
      library = benchmark = undefined;
    },
    configureServer({ middlewares }) {
      for (const file of LIBRARY_FILES) {
        middlewares.use(
          `/${file}`,
          answer(() => withLibrary().then(() => readFile(join(distFolder, file))), file),
        );
      }
      for (const name of demos()) {
        const built = () => Promise.all([withLibrary(), buildRepositoryGames(tree, [name])]);
        middlewares.use(
          `/zips/${name}.zip`,
          answer(() => built().then(() => zipDemo(name))),
        );
      }
      const written = () => (benchmark ??= withLibrary().then(() => writeBenchmark(tree, folder)));
      middlewares.use(
        '/benchmark/',
        answer((path) => written().then(() => readFile(join(folder, path)))),
      );
    },
  };
}

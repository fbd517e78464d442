import { basename, dirname, join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { prepareOwnGame } from '../cli/own-game';
import { quietScenes, serveGames } from './games';
import { hasOwnThree } from './three';

const IMPORT = 'stoa:game';
const SERVED_ID = `\0${IMPORT}`;
const ROUTE = '/@stoa';

/** Makes the game in `folder` the module 'stoa:game': a debug build when serving, and else a release build. */
export function ownGame(folder: string): Plugin {
  let sources = '';
  let buildFolder = '';
  let serving = false;
  let released = '';

  async function release(): Promise<string> {
    const { output, build } = await prepareOwnGame(sources, buildFolder, false);
    await build();
    return join(output, 'game.js');
  }

  return {
    name: 'stoa:game',
    enforce: 'pre',
    config({ root = '.', build }, { command }) {
      sources = resolve(root, folder);
      buildFolder = resolve(root, 'build');
      serving = command === 'serve';
      const isBuilt = (path: string) => path.startsWith(`${buildFolder}/`);
      // A strict content security policy refuses what is inlined as a data: URL.
      const assetsInlineLimit = build?.assetsInlineLimit ?? ((path) => (isBuilt(path) ? false : undefined));
      return { build: { assetsInlineLimit }, server: { watch: { ignored: [isBuilt] } } };
    },
    // Inside the bundler's own hooks, compiling would be reported as a slow plugin.
    async configResolved() {
      if (!serving) released = await release();
    },
    async configureServer(server) {
      const { output, build } = await prepareOwnGame(sources, buildFolder, true);
      await serveGames(server, {
        folder: dirname(output),
        route: ROUTE,
        sources: [sources],
        build: async () => [await build()],
      });
    },
    hotUpdate: quietScenes((file) => file.startsWith(`${sources}/`)),
    resolveId(id) {
      if (id !== IMPORT) return undefined;
      return serving ? SERVED_ID : released;
    },
    load(id) {
      if (id !== SERVED_ID) return undefined;
      // The game's files go around Vite, which would keep old copies and hide a compiler error behind its own.
      const url = JSON.stringify(`${ROUTE}/${basename(sources)}/game.js`);
      const three = hasOwnThree(dirname(buildFolder)) ? "loadThree: () => import('three')" : '';
      return `const url = new URL(${url}, location.href).href;
export default Object.assign((await import(/* @vite-ignore */ url)).default, { ${three} });`;
    },
  };
}

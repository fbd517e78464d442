import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { ToolError } from '../../toolchain/failure.js';
import type { Machine } from '../../toolchain/machine.js';
import { quietScenes, serveGames } from '../../vite/games';
import { isolation } from '../../vite/isolation';
import { buildFolder, demos, distFolder, root } from '../layout.js';
import { servePlayground } from '../playground';
import { parsePort } from '../port';
import { buildGames, wasmTree } from '../repository';
import { galleryConfig, serveSiteFiles } from '../site';

/** `npm start [-- --port N] [--debug]` serves the gallery, and rebuilds the demos when their sources change. */
export default async function start(machine: Machine, args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { port: { type: 'string' }, debug: { type: 'boolean' } } });
  const port = parsePort(values.port);
  const tree = await wasmTree(machine, { debugDemos: values.debug });
  const folder = join(tree.folder, 'served');
  const games = {
    folder,
    route: '/games',
    sources: [
      'native',
      'demos',
      'web/runtime/sim',
      'web/api/game',
      'web/protocol/memory.ts',
      'emscripten.cmake',
      'CMakeLists.txt',
    ].map((path) => join(root, path)),
    build: () => buildGames(tree, demos(), folder),
  };
  const hotUpdate = quietScenes((file) => file.startsWith(join(root, 'demos/')));
  const server = await createServer({
    ...galleryConfig,
    plugins: [
      isolation(),
      servePlayground(tree, folder),
      serveSiteFiles(tree),
      { name: 'stoa:games', configureServer: (created) => serveGames(created, games), hotUpdate },
    ],
    clearScreen: false,
    // The scan for dependencies does not read tsconfig.json, and would look for React.
    optimizeDeps: { entries: ['index.html'], rolldownOptions: { transform: { jsx: { importSource: 'preact' } } } },
    server: { port, strictPort: port !== undefined, watch: { ignored: [`${buildFolder}/**`, `${distFolder}/**`] } },
  });
  await server.listen().catch((thrown: unknown) => {
    throw new ToolError('PORT_REFUSED', `${(thrown as Error).message}. Choose another with \`npm start -- --port N\`.`);
  });
  server.printUrls();
}

// A dev server for FOLDER/game, whose "build" is a copy of hello. Vite can't run inside Jest, so this is a child process.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { createServer, runnerImport } from 'vite';
import { gameFolder, loadGame, loadLibrary, root } from '../../support/built.js';

const [folder] = process.argv.slice(2);
const game = await (await loadLibrary()).start(await loadGame('hello'), { mode: 'inline', paused: true });
const { description } = game.inspect;
await game.destroy();

const assets = join(folder, 'game/assets');
const built = { name: 'hello', folder: join(folder, 'built/hello'), assets, description, inputs: [] };
cpSync(gameFolder('hello'), built.folder, { recursive: true });
let builds = 0;
async function build() {
  builds++;
  return [built];
}

const { serveGames } = (await runnerImport(join(root, 'web/tools/vite/games.ts'))).module;
const games = { folder: join(folder, 'built'), route: '/games', sources: [join(folder, 'game')], build };
async function configureServer(server) {
  await serveGames(server, games);
  server.middlewares.use('/builds', (_, response) => response.end(String(builds)));
  server.watcher.on('all', (_, noticed) => process.send({ noticed }));
}
const server = await createServer({
  root: folder,
  configFile: false,
  logLevel: 'silent',
  server: { host: '127.0.0.1', port: 0 },
  plugins: [{ name: 'games', configureServer }],
});
await server.listen();
process.send({ port: server.httpServer.address().port });

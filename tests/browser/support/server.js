import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { distFolder, gamesFolder, root, siteFolder } from '../../../web/tools/cli/layout.js';

const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const BUILT = {
  '/stoa.js': join(distFolder, 'stoa.js'),
  '/scenes.js': join(distFolder, 'scenes.js'),
  '/inspector.js': join(distFolder, 'inspector.js'),
  '/replay.js': join(distFolder, 'replay.js'),
  '/storage.js': join(distFolder, 'storage.js'),
  '/games/': gamesFolder,
  '/site/': siteFolder,
  '/tests/': join(root, 'tests'),
  '/index.html': join(root, 'tests/browser/support/blank.html'),
};

/**
 * Serves the build on loopback: a blank page with a canvas at /, /stoa.js, /games/NAME/, /site/ and /tests/.
 * `mounts` adds files, and folders under paths that end in a slash. `intercept(path, response)` sees each request
 * first, and returns true if it has taken it.
 */
export async function serve({ isolated = true, headers = {}, mounts = {}, intercept } = {}) {
  const table = [...Object.entries(mounts), ...Object.entries(BUILT)];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const path = posix.normalize(unescape(pathname)).replace(/\/$/, '/index.html');
    if (intercept?.(path, response)) return;
    const [prefix, target] = table.find(([at]) => (at.endsWith('/') ? path.startsWith(at) : path === at)) ?? [];
    const content = target && (await readFile(join(target, path.slice(prefix.length))).catch(() => undefined));
    const type = (content && CONTENT_TYPES[extname(path)]) ?? 'text/plain';
    response.writeHead(content ? 200 : 404, { 'Content-Type': type, ...(isolated && ISOLATION), ...headers });
    response.end(content ?? 'Not found');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { stripVTControlCharacters } from 'node:util';
import type { Plugin, ViteDevServer } from 'vite';
import { refreshAssets, type BuiltGame } from '../cli/game-folder';
import client from './client.js?raw';
import { messageOf } from '../toolchain/failure.js';
import { SaveRoute, type WithGame } from './save-route';
import { traceOf } from './trace';

export interface GamesOptions {
  /** Holds a folder for each game, which is served at `route`/NAME/. */
  folder: string;
  route: string;
  /** The files and folders that the games are built from. */
  sources: string[];
  /** Brings `folder` up to date, or rejects with the compiler's words. */
  build: () => Promise<BuiltGame[]>;
}

const CONTENT_TYPES: Record<string, string> = { '.js': 'text/javascript', '.wasm': 'application/wasm' };
export const contentTypeOf = (path: string) => CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';

/** No part of a matching path starts with a dot, so it cannot leave the folder. */
const GAME_FILE = /^(\/[^./\\][^/\\]*)+$/;
const MANIFEST = /^\/[^/]+\/game\.js$/;
const SAVE_ROUTE = /^\/([^/]+)\/\.save$/;
const TRACE_ROUTE = /^\/([^./\\][^/\\]*)\/\.trace$/;
const EDITOR_FILE = /(^|\/)(\.[^/]*|#[^/]*|[^/]*~)$/;
/** What a running page can't take a new build of. */
const PAGE_FILES = ['overlay.js', 'display.js', 'display.wasm', '3d.js'];
/** Editors and formatters save in several steps. */
const SETTLE_MS = 50;

/** A page may also import a game's scene file, for which Vite would reload it on each save. serveGames() decides that. */
export function quietScenes(isGames: (file: string) => boolean): Plugin['hotUpdate'] {
  return { order: 'post', handler: ({ file }) => (file.endsWith('.scene.json') && isGames(file) ? [] : undefined) };
}

/** A hash of each file of a built game, by its path in the folder. */
async function fingerprint({ folder }: BuiltGame): Promise<Map<string, string>> {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  const hash = async (path: string) =>
    [
      relative(folder, path),
      createHash('sha256')
        .update(await readFile(path))
        .digest('hex'),
    ] as const;
  return new Map(await Promise.all(paths.map(hash)));
}

/** Runs one build at a time, and tells the open pages how the last one went. */
class Rebuilder {
  /** Settles when no build is running or due. */
  idle = Promise.resolve();
  games: BuiltGame[] = [];
  private readonly fingerprints = new Map<string, Map<string, string>>();
  /** The paths that have changed since the last build began. */
  private due: string[] | undefined;
  private failure: string | undefined;

  constructor(
    private readonly server: ViteDevServer,
    private readonly build: () => Promise<BuiltGame[]>,
  ) {
    server.ws.on('connection', () => {
      this.showFailure();
    });
    server.ws.on('stoa:say', (text) => {
      server.config.logger.warn(stripVTControlCharacters(String(text)));
    });
  }

  request(path: string): void {
    if (!this.due) this.idle = this.idle.then(() => this.run());
    (this.due ??= []).push(path);
  }

  readonly withGame: WithGame = (name, work) => {
    const done = this.idle.then(() => work(this.games.find((game) => game.name === name)));
    this.idle = done.catch(() => undefined);
    return done;
  };

  private async run(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    const paths = this.due ?? [];
    this.due = undefined;
    try {
      const owners = paths.map((path) => this.games.find(({ assets }) => path.startsWith(assets + sep)));
      if (owners.includes(undefined)) {
        this.games = await this.build();
        this.failure = undefined;
        this.server.watcher.add(this.games.flatMap(({ inputs }) => inputs));
      } else {
        for (const game of new Set(owners)) if (game) await refreshAssets(game);
      }
      for (const game of this.games) await this.announce(game);
      this.showFailure();
    } catch (thrown) {
      this.failure = messageOf(thrown);
      this.server.config.logger.error(this.failure);
      this.showFailure();
    }
  }

  private async announce(game: BuiltGame): Promise<void> {
    const [before, now] = [this.fingerprints.get(game.name), await fingerprint(game)];
    this.fingerprints.set(game.name, now);
    const changed = [...new Set([...(before?.keys() ?? []), ...now.keys()])].filter(
      (file) => before?.get(file) !== now.get(file),
    );
    const assets = changed.flatMap((file) => /^assets\/(.*)/s.exec(file)?.[1]?.normalize() ?? []);
    const code = changed.includes('sim.inline.wasm') || changed.includes('script.js');
    if (!before || changed.some((file) => PAGE_FILES.includes(file))) this.server.ws.send({ type: 'full-reload' });
    else this.server.ws.send('stoa:built', { name: game.name, code, assets });
  }

  private showFailure(): void {
    if (this.failure === undefined) return;
    this.server.ws.send({ type: 'error', err: { message: this.failure, stack: '', plugin: 'stoa' } });
  }
}

/**
 * Serves built games in development, and saves their scene files. Any other change to their sources rebuilds them, and
 * the pages take the new build or show the errors in Vite's overlay.
 */
export async function serveGames(
  server: ViteDevServer,
  { folder, route, sources, build }: GamesOptions,
): Promise<void> {
  const rebuilder = new Rebuilder(server, build);
  const isSource = (path: string) =>
    !EDITOR_FILE.test(path) &&
    (sources.some((source) => path === source || path.startsWith(source + sep)) ||
      rebuilder.games.some(({ inputs }) => inputs.includes(path)));
  const saves = new SaveRoute(rebuilder.withGame);
  // Projects take turns on one port, and the fragment keeps their drafts apart.
  const project = createHash('sha256').update(folder).digest('hex').slice(0, 16);
  const saveUrl = `  saveUrl: new URL('./.save#${project}', import.meta.url),\n`;
  /** A game.js with a query is the plain one, which the client asks for. */
  const forDevelopment = (manifest: string, plain: boolean) => {
    const text = manifest.replace(/^(?=\};$)/m, saveUrl);
    // The page's thread would otherwise keep the script that it imported first.
    if (plain) return text.replace('./script.js', `$&?${String(Date.now())}`);
    return `import { createHotContext } from ${JSON.stringify(`${server.config.base}@vite/client`)};
${client}
${text.replace('export default', 'const manifest =')}
const fetchManifest = async () => (await import(\`./game.js?\${performance.now()}\`)).default;
export default follow(manifest, fetchManifest, createHotContext(import.meta.url));
`;
  };

  server.watcher.add(sources).on('all', (event, path) => {
    // A new folder's files have events of their own.
    if (event !== 'addDir' && isSource(path) && !saves.wrote(path)) rebuilder.request(path);
  });
  server.middlewares.use((request, response, next) => {
    const asked = unescape(request.url?.split('?')[0] ?? '');
    const path = asked.slice(route.length);
    const saved = asked.startsWith(route) && SAVE_ROUTE.exec(path)?.[1];
    if (saved) {
      void saves.answer(saved, request, response);
      return;
    }
    const crashed = asked.startsWith(route) && TRACE_ROUTE.exec(path)?.[1];
    if (crashed) {
      const query = new URLSearchParams(request.url?.split('?')[1]);
      const trace = traceOf(join(folder, crashed), query.get('mode') ?? '', query.get('stack') ?? '');
      trace.then((text) => response.writeHead(200, { 'Content-Type': 'text/plain' }).end(text), next);
      return;
    }
    if (!asked.startsWith(route) || !GAME_FILE.test(path)) {
      next();
      return;
    }
    // Waiting keeps a page from loading files of two different builds.
    rebuilder.idle
      .then(() => readFile(join(folder, path)))
      .then((content) => {
        const body = MANIFEST.test(path)
          ? forDevelopment(content.toString(), request.url?.includes('?') ?? false)
          : content;
        response.writeHead(200, { 'Content-Type': contentTypeOf(path), 'Cache-Control': 'no-store' }).end(body);
      })
      .catch(() => response.writeHead(404, { 'Content-Type': 'text/plain' }).end(`${asked} is not built.`));
  });
  rebuilder.request(folder);
  await rebuilder.idle;
}

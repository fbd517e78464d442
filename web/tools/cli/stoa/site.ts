import { existsSync } from 'node:fs';
import { build, createServer, type InlineConfig } from 'vite';
import { messageOf, ToolError } from '../../toolchain/failure.js';
import stoa from '../../vite';

/** A project's own Vite config decides everything. Without one, the game is in game/, and URLs are relative. */
function projectConfig(): InlineConfig {
  if (!existsSync('index.html')) {
    throw new ToolError(
      'NO_GAME',
      `${process.cwd()} has no index.html. Go to a game's folder, or make one: stoa new DIR`,
    );
  }
  if (['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].some((extension) => existsSync(`vite.config.${extension}`))) return {};
  // A browser that can't preload modules still loads them.
  const build = { target: 'es2022', modulePreload: { polyfill: false } };
  return { base: './', plugins: stoa({ game: 'game' }), build };
}

/** `stoa dev [--port N] [--host]` */
export async function serveSite(port: number | undefined, host: boolean): Promise<void> {
  const server = await createServer({
    ...projectConfig(),
    clearScreen: false,
    server: { ...(port !== undefined && { port, strictPort: true }), ...(host && { host }) },
  });
  await server.listen().catch((thrown: unknown) => {
    throw new ToolError('PORT_REFUSED', `${messageOf(thrown)}. Choose another with \`stoa dev --port N\`.`);
  });
  server.printUrls();
}

/** `stoa build` */
export async function buildSite(): Promise<void> {
  await build(projectConfig()).catch((thrown: unknown) => {
    // The bundler gathers its plugins' errors into one, with their stacks in its message.
    const { errors = [] } = thrown as { errors?: unknown[] };
    throw new ToolError('BUILD_FAILED', errors.map(messageOf).join('\n') || messageOf(thrown));
  });
  console.log('The site is in dist/. To put the game in a page of your own, serve build/embed/ beside it.');
}

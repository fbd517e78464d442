// `npm start` in a copy of the repository, whose sources the test is free to break.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { root } from '../support/built.js';
import { useScratch } from '../support/scratch.js';
import { useBrowser } from './support/browser.js';
import { urlOf } from './support/project.js';

const SOURCES = ['native', 'web', 'demos/swarm', 'CMakeLists.txt', 'emscripten.cmake', 'index.html'];
const BUILD_PATIENCE_MS = 300_000;

let server;
afterEach(async () => {
  if (server?.kill()) await once(server, 'exit');
});
const browser = useBrowser();
const scratch = useScratch();

function startServer(folder) {
  const env = { ...process.env, STOA_BUILD_DIR: '', NO_COLOR: '1', NODE_ENV: 'development' };
  server = spawn(process.execPath, ['web/toolchain/main.js', 'start', '--port', '0'], { cwd: folder, env });
  return urlOf(server);
}

test(
  'the dev server runs a demo in a worker, shows compiler errors, and reloads once they are fixed',
  async () => {
    const folder = scratch();
    for (const path of [...SOURCES, 'package.json', 'package-lock.json', 'tsconfig.json']) {
      cpSync(join(root, path), join(folder, path), { recursive: true });
    }
    symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
    const page = await browser.open({ url: `${await startServer(folder)}?demo=swarm` });
    page.setDefaultTimeout(BUILD_PATIENCE_MS);
    await page.waitForFunction(() => window.game?.tick > 0);
    expect(await page.evaluate(() => window.game.mode)).toBe('worker');
    await page.evaluate(() => window.game.destroy());

    const added = join(folder, 'demos/swarm/added.c');
    const overlay = page.locator('vite-error-overlay .message-body');
    writeFileSync(added, 'int broken = missing_name;\n');
    expect(await overlay.textContent()).toMatch(/added\.c:1:14: error: .*'missing_name'/);

    const reloaded = page.waitForEvent('load');
    writeFileSync(added, '__attribute__((export_name("freshly_added"))) void freshly_added(void) {}\n');
    await reloaded;
    await page.waitForFunction(() => window.game?.tick > 0);
    expect(await overlay.count()).toBe(0);
    const wasm = await page.request.get(new URL('games/swarm/sim.worker.wasm', page.url()).href);
    expect((await wasm.body()).includes('freshly_added')).toBe(true);
  },
  BUILD_PATIENCE_MS,
);

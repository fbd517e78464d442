import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { BUILD_PATIENCE_MS, useCopy } from './support/repository.js';

const startCopy = useCopy('gallery');
const browser = useBrowser();

test(
  'the dev server runs a demo in a worker, shows compiler errors, and reloads once they are fixed',
  async () => {
    const { folder, url } = await startCopy(
      {
        'demos/hello': 'demos/hello',
        'demos/gallery': 'demos/gallery',
        'index.html': 'index.html',
      },
      '--debug',
    );
    const page = await browser.open({ url: `${url}?demo=hello` });
    page.setDefaultTimeout(BUILD_PATIENCE_MS);
    await page.waitForFunction(() => window.game?.tick > 0);
    expect(await page.evaluate(() => window.game.mode)).toBe('worker');
    await page.evaluate(() => window.game.destroy());

    const added = join(folder, 'demos/hello/added.c');
    const overlay = page.locator('vite-error-overlay .message-body');
    writeFileSync(added, 'int broken = missing_name;\n');
    expect(await overlay.textContent()).toMatch(/added\.c:1:14: error: .*'missing_name'/);

    const reloaded = page.waitForEvent('load');
    writeFileSync(added, '__attribute__((export_name("freshly_added"))) void freshly_added(void) {}\n');
    await reloaded;
    await page.waitForFunction(() => window.game?.tick > 0);
    expect(await overlay.count()).toBe(0);
    const wasm = await page.request.get(new URL('games/hello/sim.worker.wasm', page.url()).href);
    expect((await wasm.body()).includes('freshly_added')).toBe(true);
  },
  BUILD_PATIENCE_MS,
);

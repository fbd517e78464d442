import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { drawn, screenshot } from './support/pixels.js';

const browser = useBrowser();

const MOST_BYTES = 235_000;

test.each(['worker', 'inline'])(
  'all that a page downloads to run hello is at most 235 KB gzipped: %s',
  async (mode) => {
    // Weighed at the server, which also sees what the worker asks for. A file that is sent twice counts twice.
    const sent = [];
    function intercept(path, response) {
      const end = response.end.bind(response);
      response.end = (body) => {
        sent.push([path, gzipSync(body).length]);
        return end(body);
      };
    }
    const page = await browser.open({ isolated: mode === 'worker', intercept });
    const started = await page.evaluate(async () => {
      const { start } = await import('/stoa.js');
      window.game = await start('/games/hello/game.js', { canvas: document.querySelector('canvas') });
      return window.game.mode;
    });
    expect(started).toBe(mode);
    await drawn(page);
    const isNose = ([red, green, blue]) => red > 200 && green < 110 && blue < 140;
    expect((await screenshot(page.locator('canvas'))).count(isNose)).toBeGreaterThan(50);
    expect(page.errors).toEqual([]);

    expect(sent.map(([path]) => path)).toContain(`/games/hello/sim.${mode}.wasm`);
    const total = sent.reduce((sum, [, bytes]) => sum + bytes, 0);
    const listing = sent.map(([path, bytes]) => `${String(bytes).padStart(7)} ${path}\n`).join('');
    process.stdout.write(`hello, ${mode}: ${total} bytes gzipped\n${listing}`);
    expect(total).toBeLessThanOrEqual(MOST_BYTES);
  },
);

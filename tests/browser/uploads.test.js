/* global game */
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { drawn, screenshot } from './support/pixels.js';

const browser = useBrowser({ reuse: true });

const INSTANCE_BYTES = 32;

/** Starts a paused game on a canvas of 400 by 200. `page.uploaded()` gives the bytes sent to GL since its last call. */
async function open(name) {
  const page = await browser.open({ viewport: { width: 400, height: 200 } });
  await page.evaluate(async (name) => {
    const { prototype } = WebGL2RenderingContext;
    const { bufferData, bufferSubData, copyBufferSubData, texSubImage2D } = prototype;
    window.uploads = [];
    // On Metal, a write to a buffer that the GPU uses copies the rest of it. So each load has one such write at most.
    const used = new Set();
    let costlyWrites = 0;
    window.mostCostlyWrites = 0;
    const bound = (gl) => gl.getParameter(gl.ARRAY_BUFFER_BINDING);
    prototype.bufferData = function (...args) {
      used.delete(bound(this));
      bufferData.apply(this, args);
    };
    prototype.copyBufferSubData = function (...args) {
      used.add(bound(this)).add(this.getParameter(this.COPY_READ_BUFFER_BINDING));
      copyBufferSubData.apply(this, args);
    };
    prototype.texSubImage2D = function (...args) {
      used.add(this.getParameter(this.PIXEL_UNPACK_BUFFER_BINDING));
      costlyWrites = 0;
      texSubImage2D.apply(this, args);
    };
    prototype.bufferSubData = function (target, offset, source, start, length) {
      if (used.has(bound(this))) window.mostCostlyWrites = Math.max(window.mostCostlyWrites, ++costlyWrites);
      window.uploads.push({ length, shared: source.buffer instanceof SharedArrayBuffer });
      bufferSubData.call(this, target, offset, source, start, length);
    };
    const canvas = document.querySelector('canvas');
    canvas.style.cssText = 'position: absolute; left: 0; top: 0; width: 400px; height: 200px';
    const { start } = await import('/stoa.js');
    window.game = await start(`/games/${name}/game.js`, { canvas, paused: true });
  }, name);
  page.uploaded = async () => {
    await drawn(page);
    const uploads = await page.evaluate(() => window.uploads.splice(0));
    expect(uploads.filter(({ shared }) => !shared)).toEqual([]);
    return uploads.reduce((sum, { length }) => sum + length, 0);
  };
  await page.uploaded();
  return page;
}

test('a segment is uploaded once, straight from shared memory, wherever it goes in the list', async () => {
  const page = await open('segments');
  const lay = async (runs) => {
    await page.evaluate((runs) => game.commands.lay({ runs }), runs);
    const sent = (await page.uploaded()) / (10 * INSTANCE_BYTES);
    const { at } = await screenshot(page);
    const outlined = (x) => at(x + 6, 100)[0] === 255 && at(x, 100)[0] === 0;
    return [sent, [1, 2, 3, 4, 9].filter((digit) => outlined(200 + digit * 20)).join('')];
  };
  expect(await lay(21)).toEqual([2, '12']);
  expect(await page.uploaded()).toBe(0);
  expect(await lay(21)).toEqual([0, '12']);
  expect(await lay(9321)).toEqual([2, '1239']);
  expect(await lay(9341)).toEqual([2, '1349']);
  expect(await lay(13)).toEqual([0, '13']);
  expect(await lay(1932)).toEqual([2, '1239']);
  expect(await lay(94)).toEqual([2, '49']);
  expect(await lay(142)).toEqual([2, '124']);
  expect(await lay(349)).toEqual([2, '349']);
  expect(await page.evaluate(() => window.mostCostlyWrites)).toBe(1);
  expect(page.errors).toEqual([]);

  const failure = await page.evaluate(() => {
    void game.commands.lay({ runs: 21, overlapping: true }).catch(() => {});
    return new Promise((resolve) => game.on('error', ({ code, message }) => resolve({ code, message })));
  });
  expect(failure).toEqual({
    code: 'DISPLAY_FAILED',
    message: expect.stringContaining('draw_list buffer is malformed'),
  });
});

test('a step uploads the sprites that have changed, and none of those at rest', async () => {
  const page = await open('pictures');
  // It has no files for its images, and these sprites use none.
  expect(await page.evaluate(() => game.step().catch(({ code }) => code))).toBe('ASSET_FAILED');
  await page.uploaded();
  const step = async (change, argument) => {
    await page.evaluate(change, argument);
    await page.evaluate(() => game.step());
    return (await page.uploaded()) / INSTANCE_BYTES;
  };
  const add = (sprites) => Promise.all(sprites.map((sprite) => game.commands.addSprite(sprite)));
  const square = (x, z, tint) => ({ x, z, tint, width: 10, height: 10 });
  const scenery = Array.from({ length: 1500 }, () => square(0, 1, 0x00ff00ff));
  expect(await step(add, scenery)).toBeGreaterThanOrEqual(1500);
  expect(await step(add, [])).toBe(0);
  expect(await step(add, [square(50, 0, 0xff0000ff)])).toBe(1);
  // This one lies past the first row of the texture that holds them.
  expect(await step(add, [square(100, 2, 0x0000ffff)])).toBe(1);
  const { at } = await screenshot(page);
  expect([200, 250, 300].map((x) => at(x, 100).join())).toEqual(['0,255,0', '255,0,0', '0,0,255']);
});

import { describe, expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { drawn, loseAndRestoreContext, screenshot } from './support/pixels.js';

const browser = useBrowser({ reuse: true });

const BLACK = [0, 0, 0];
const RED = [255, 0, 0];

/** The sprites game on a canvas of 400 by 200 at the page's top left, above a text field. */
async function openSprites(options = {}) {
  const page = await browser.open({ path: '/', isolated: true, viewport: { width: 640, height: 400 } });
  await page.evaluate(async (options) => {
    const { start } = await import('/stoa.js');
    document.title = 'Host';
    window.canvas = document.querySelector('canvas');
    window.canvas.style.cssText = 'position: absolute; left: 0; top: 0; width: 400px; height: 200px; outline: none';
    document.body.appendChild(document.createElement('input')).style.cssText = 'position: absolute; top: 340px';
    window.startGame = async () => {
      window.game = await start('/games/sprites/game.js', { canvas: window.canvas, ...options });
    };
    window.canvasBefore = window.canvas.outerHTML;
    await window.startGame();
  }, options);
  return page;
}

function addSprites(page, ...sprites) {
  return page.evaluate((sprites) => Promise.all(sprites.map((args) => window.game.commands.addSprite(args))), sprites);
}

/** The colours on the screen after the next frame, by their offset from the canvas's centre, with y up. */
async function look(page) {
  await drawn(page);
  const { width, height, at } = await screenshot(page.locator('canvas'));
  return (x, y) => at(width / 2 + x, height / 2 - y);
}

describe.each(['worker', 'inline'])('in %s mode', (mode) => {
  test('frames between steps are interpolated, but new, recycled and moved rows never smear', async () => {
    const page = await openSprites({ mode });
    const { pacer, blinkers } = await page.evaluate(async () => {
      await window.game.commands.addPacer();
      const pen = new OffscreenCanvas(400, 200).getContext('2d', { willReadFrequently: true });
      const litAt = (row) => [...Array(400).keys()].filter((x) => pen.getImageData(x, row, 1, 1).data[0] > 127);
      const seen = { pacer: new Set(), blinkers: new Set() };
      const lastTick = window.game.tick + 7;
      const giveUpTick = lastTick + 120;
      while (window.game.tick < (seen.pacer.size < 12 ? giveUpTick : lastTick)) {
        await new Promise(requestAnimationFrame);
        pen.drawImage(window.canvas, 0, 0);
        for (const x of litAt(50).slice(0, 1)) seen.pacer.add(x + 5 - 200);
        for (const x of litAt(150)) seen.blinkers.add(x - 200);
      }
      return { pacer: [...seen.pacer], blinkers: [...seen.blinkers] };
    });

    expect(pacer.filter((x) => Math.abs(x) < 100).length).toBeGreaterThanOrEqual(10);
    expect(pacer.filter((x) => Math.abs(x) > 100)).toEqual([]);
    expect(blinkers.length).toBeGreaterThanOrEqual(20);
    expect(blinkers.filter((x) => ![-100, 0, 100].some((place) => Math.abs(x + 0.5 - place) < 5))).toEqual([]);
    expect(page.errors).toEqual([]);
  });
});

test('shapes, rotation, tints and blends are drawn, with y up', async () => {
  const page = await openSprites({ paused: true });
  await addSprites(
    page,
    { x: -150, y: 50, tint: 0xff0000ff },
    { x: -50, y: 50, tint: 0xff0000ff, shape: 'circle' },
    { x: 50, y: 50, tint: 0xff0000ff, shape: 'glow' },
    { x: 150, y: 50, tint: 0xff0000ff, width: 80, height: 8, rotation: Math.PI / 4 },
    { x: -100, y: -50, tint: 0xff0000ff, width: 160 },
    { x: -150, y: -50, tint: 0x00ff00ff, blend: 'add' },
    { x: -50, y: -50, tint: 0x0000ff33 },
  );
  const at = await look(page);
  expect([at(-132, 68), at(-128, 68)]).toEqual([RED, BLACK]);
  expect([at(-32, 50), at(-33, 67)]).toEqual([RED, BLACK]);
  expect(at(50, 50)[0]).toBeGreaterThan(240);
  expect(at(58, 50)[0]).toBeGreaterThan(50);
  expect(at(58, 50)[0]).toBeLessThan(150);
  expect([at(170, 70), at(170, 30)]).toEqual([RED, BLACK]);
  expect(at(-150, -50)).toEqual([255, 255, 0]);
  expect(at(-50, -50)).toEqual([204, 0, 51]);
});

test('the design size is fitted to the canvas as its box changes', async () => {
  const page = await openSprites({ paused: true });
  await page.evaluate(() => window.game.commands.fit({ width: 100, height: 100 }));
  await addSprites(page, { tint: 0xff0000ff });
  let at = await look(page);
  expect([at(38, 38), at(42, 0)]).toEqual([RED, BLACK]);

  await page.evaluate(() => Object.assign(window.canvas.style, { width: '300px', height: '320px' }));
  at = await look(page);
  expect([at(58, 58), at(62, 0)]).toEqual([RED, BLACK]);
  expect(await page.evaluate(() => [window.canvas.width, window.canvas.height])).toEqual([300, 320]);
});

test('a lost context is restored, every time', async () => {
  const page = await openSprites({ paused: true });
  await addSprites(page, { tint: 0xff0000ff });
  for (let loss = 0; loss < 2; loss++) {
    await loseAndRestoreContext(page);
    expect((await look(page))(0, 0)).toEqual(RED);
  }
  expect(page.errors).toEqual([]);
});

test('destroying gives the canvas back, and a new game starts on it', async () => {
  const page = await openSprites({ paused: true });
  const after = await page.evaluate(async () => {
    await window.game.destroy();
    const lost = window.canvas.getContext('webgl2').isContextLost();
    return { lost, title: document.title, canvas: window.canvas.outerHTML, canvasBefore: window.canvasBefore };
  });
  expect(after).toMatchObject({ lost: true, title: 'Host', canvas: after.canvasBefore });

  await page.evaluate(() => window.startGame());
  await addSprites(page, { tint: 0xff0000ff });
  expect((await look(page))(0, 0)).toEqual(RED);
  expect(page.errors).toEqual([]);
});

test('a context takes flat varyings from the first vertex, and a canvas keeps its size in Safari 16', async () => {
  const page = await openSprites({ paused: true });
  const size = await page.evaluate(async () => {
    await window.game.destroy();
    const modes = (window.modes = []);
    const extension = { FIRST_VERTEX_CONVENTION_WEBGL: 'first', provokingVertexWEBGL: (mode) => modes.push(mode) };
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === 'WEBGL_provoking_vertex' ? extension : getExtension.call(this, name);
    };
    const { setProperty } = CSSStyleDeclaration.prototype;
    CSSStyleDeclaration.prototype.setProperty = function (name, value) {
      if (name !== 'contain-intrinsic-size') setProperty.call(this, name, value);
    };
    const canvas = (window.canvas = document.body.appendChild(document.createElement('canvas')));
    await window.startGame();
    return [canvas.clientWidth, canvas.clientHeight];
  });
  expect(size).toEqual([300, 150]);
  await loseAndRestoreContext(page);
  await page.evaluate(() => window.game.destroy());
  expect(await page.evaluate(() => [window.modes, window.canvas.getAttribute('style')])).toEqual([
    ['first', 'first'],
    null,
  ]);
});

test('only a focused game gets keys, only bound keys are cancelled, and leaving releases them', async () => {
  const page = await openSprites();
  const firing = (value) => page.waitForFunction((value) => window.game.channels.firing.value === value, value);
  await page.evaluate(() => {
    window.cancelled = [];
    addEventListener('keydown', (event) => event.defaultPrevented && window.cancelled.push(event.code));
  });

  await page.locator('canvas').focus();
  await page.keyboard.press('KeyA');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.down('Space');
  await firing(true);
  await page.keyboard.press('Tab');
  await firing(false);
  await page.keyboard.up('Space');

  await page.keyboard.down('Space');
  await page.evaluate(() => window.game.pause().then(() => window.game.step(1)));
  expect(await page.evaluate(() => window.game.channels.firing.value)).toBe(false);
  expect(await page.locator('input').inputValue()).toBe(' ');
  expect(await page.evaluate(() => window.cancelled)).toEqual(['Space']);
  await page.keyboard.up('Space');
});

test('a button that is let go outside the canvas is released', async () => {
  const page = await openSprites({ paused: true });
  const firing = () => page.evaluate(() => window.game.step(1).then(() => window.game.channels.firing.value));
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(600, 300);
  expect([await firing(), await firing()]).toEqual([true, true]);
  await page.mouse.up();
  expect(await firing()).toBe(false);
});

// No test here knows which fonts the machine has. Exact pixels are compared with what Canvas 2D draws on the same page.
import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { drawn, screenshot } from './support/pixels.js';

const browser = useBrowser({ reuse: true });
const FONT = createRequire(import.meta.url).resolve('@fontsource/dm-mono/files/dm-mono-latin-400-normal.woff2');
const VARIABLE_FONT = createRequire(import.meta.url).resolve(
  '@fontsource-variable/outfit/files/outfit-latin-wght-normal.woff2',
);

/** The labels game on a canvas of 400 by 200. `window.calls` notes what it asks of WebGL. */
async function openLabels({ mode = 'worker', paused = false, ...options } = {}) {
  const page = await browser.open({ isolated: true, viewport: { width: 400, height: 200 }, ...options });
  await page.evaluate(
    async (options) => {
      window.calls = { texImage2D: [], texSubImage2D: [], drawArraysInstanced: [] };
      for (const [name, list] of Object.entries(window.calls)) {
        const original = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...args) {
          // Textures of integers hold the draw list.
          const numbers = args.filter((argument) => typeof argument === 'number');
          if (!name.startsWith('tex') || !numbers.includes(this.RGBA_INTEGER)) list.push(numbers);
          return original.apply(this, args);
        };
      }
      // As a browser that resists fingerprinting does.
      CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) => new ImageData(width, height);
      const { start } = await import('/stoa.js');
      window.canvas = document.querySelector('canvas');
      window.canvas.style.cssText = 'position: absolute; left: 0; top: 0; width: 400px; height: 200px; outline: none';
      const { default: labels } = await import('/games/labels/game.js');
      const assets = { 'lettering.woff2': { url: '/lettering.woff2', size: 1 } };
      window.game = await start({ ...labels, assets }, { canvas: window.canvas, ...options });
      if (options.paused) await window.game.pause();
      window.twoFrames = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    },
    { mode, paused },
  );
  return page;
}

async function look(page) {
  await drawn(page);
  return screenshot(page);
}

/** The picture of these texts and panels alone. */
async function show(page, texts, panels = []) {
  await page.evaluate(
    ([texts, panels]) => {
      const { clear, addText, addPanel } = window.game.commands;
      return Promise.all([clear(), ...texts.map((args) => addText(args)), ...panels.map((args) => addPanel(args))]);
    },
    [texts, panels],
  );
  return look(page);
}

/** The bounds of the pixels that pass a test, from the picture's centre with y up. */
function inkOf(picture, lit = ([red]) => red > 127) {
  const ink = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  ink.count = picture.count((pixel, column, row) => {
    if (!lit(pixel, column, row)) return false;
    const [x, y] = [column - picture.width / 2, picture.height / 2 - row];
    [ink.left, ink.right] = [Math.min(ink.left, x), Math.max(ink.right, x + 1)];
    [ink.bottom, ink.top] = [Math.min(ink.bottom, y - 1), Math.max(ink.top, y)];
    return true;
  });
  return { ...ink, width: ink.right - ink.left, height: ink.top - ink.bottom };
}

/** Covers the game with one line as Canvas 2D draws it, with the top left corner of its box at (left, top). */
async function browsersOwn(page, { text, size, left, top, direction = 'ltr', colour = '#fff' }) {
  await page.evaluate(
    ({ text, size, left, top, direction, colour }) => {
      const sheet = document.body.appendChild(document.createElement('canvas'));
      sheet.style.cssText = `${window.canvas.style.cssText}; background: #000`;
      [sheet.width, sheet.height, sheet.id] = [window.canvas.width, window.canvas.height, 'sheet'];
      const pen = sheet.getContext('2d', { willReadFrequently: true });
      Object.assign(pen, { font: '100px system-ui, sans-serif', textRendering: 'geometricPrecision' });
      Object.assign(pen, { direction, textAlign: 'left', fillStyle: colour });
      const { fontBoundingBoxAscent, fontBoundingBoxDescent } = pen.measureText(text);
      const scale = (size / 100) * devicePixelRatio;
      pen.setTransform(scale, 0, 0, scale, (200 + left) * devicePixelRatio, (100 - top) * devicePixelRatio);
      pen.fillText(text, 0, (125 + fontBoundingBoxAscent - fontBoundingBoxDescent) / 2);
    },
    { text, size, left, top, direction, colour },
  );
  const picture = await look(page);
  await page.evaluate(() => document.querySelector('#sheet').remove());
  return picture;
}

/** The size by which the one text is outlined and picked. */
function boxOfText(page) {
  return page.evaluate(() => {
    const [{ corners }] = window.game.inspect.outline(window.game.inspect.query('Text')[0]);
    return [corners[2].x - corners[0].x, corners[0].y - corners[2].y].map(Math.round);
  });
}

const CORNER = { pivotX: 0, pivotY: 1 };

test.each([1, 2])('at a pixel ratio of %d, any script has the pixels that the browser gives it', async (ratio) => {
  const page = await openLabels({ deviceScaleFactor: ratio, mode: ratio === 1 ? 'worker' : 'inline' });
  for (const [text, direction] of [
    ['Stoa नमस्ते 漢字 😀 <b>&amp; fjord', 'ltr'],
    ['مرحبا بالعالم 12!', 'rtl'],
  ]) {
    const drawn = await show(page, [{ text, size: 24, x: -190, y: 20, ...CORNER }]);
    expect(inkOf(drawn).count).toBeGreaterThan(100);
    expect(drawn.differences(await browsersOwn(page, { text, size: 24, left: -190, top: 20, direction }), 24)).toBe(0);
  }
  expect(page.errors).toEqual([]);
});

test('text far larger than the canvas is as sharp, has no seams, and costs only the tiles in view', async () => {
  const page = await openLabels();
  const text = 'OOOOOOOOOO';
  const drawn = await show(page, [{ text, size: 10, scale: 100, x: -560, y: 520, ...CORNER }]);
  expect(inkOf(drawn).count).toBeGreaterThan(5000);
  expect(drawn.differences(await browsersOwn(page, { text, size: 1000, left: -560, top: 520 }), 96)).toBe(0);
  expect(await page.evaluate(() => window.calls.texSubImage2D.length)).toBeLessThanOrEqual(4);

  await page.evaluate(() => (window.calls.texSubImage2D.length = 0));
  const hidden = [{ y: 150 }, { x: 1e6 }, { visible: false }, { size: 0 }, { scale: 0 }, { text: '' }];
  const blank = await show(
    page,
    hidden.map((args) => ({ text: 'unseen', ...args })),
  );
  expect(inkOf(blank).count).toBe(0);
  expect(await page.evaluate(() => window.calls.texSubImage2D)).toEqual([]);
});

test('pivots, turns, lines, alignment and wrapping place the ink', async () => {
  const page = await openLabels();
  const ink = async (args) => inkOf(await show(page, [{ text: 'HHHH', ...args }]));
  const centred = await ink({});
  expect(Math.abs(centred.left + centred.right)).toBeLessThanOrEqual(3);
  const cornered = await ink({ pivotX: 1, pivotY: 0 });
  expect(cornered.right).toBeLessThanOrEqual(0);
  expect(cornered.bottom).toBe(centred.bottom + 25);

  const turned = await ink({ rotation: Math.PI / 2, pivotX: 0, size: 10, scale: 2 });
  expect(turned.bottom).toBeGreaterThanOrEqual(0);
  expect(Math.abs(turned.height - centred.width / 2)).toBeLessThanOrEqual(2);
  expect(Math.abs(turned.width - centred.height / 2)).toBeLessThanOrEqual(2);

  const lines = await show(page, [{ text: 'HHHH\nH', align: 'right' }]);
  const lower = inkOf(lines, ([red], x, y) => red > 127 && y > 100);
  expect(inkOf(lines).height).toBe(centred.height + 50);
  expect(Math.abs(lower.right - centred.right)).toBeLessThanOrEqual(1);
  expect(lower.left).toBeGreaterThan(0);
  const wrapped = await show(page, [{ text: 'HHHH H', align: 'right', wrapWidth: centred.width + 15 }]);
  expect(wrapped.differences(lines)).toBe(0);
});

test('text is tinted and outlined, and sorts among sprites by z', async () => {
  const page = await openLabels();
  const exactly = (picture, colour, side) =>
    picture.count((pixel, x) => (x - 200) * side > 0 && pixel.every((part, i) => Math.abs(part - colour[i]) <= 1));
  const red = { text: 'H', size: 80, weight: 700, tint: 0xff0000ff, z: 1 };
  const sorted = await show(
    page,
    [
      { ...red, x: -100 },
      { ...red, x: 100 },
    ],
    [
      { x: -100, z: 0 },
      { x: 100, z: 2 },
    ],
  );
  expect(exactly(sorted, [255, 0, 0], -1)).toBeGreaterThan(500);
  expect(exactly(sorted, [0, 0, 255], 1)).toBe(100 * 100);
  // Red and blue share each pixel of the letter's edge, with no dark fringe.
  expect(sorted.count(([r, , b]) => r > 0 && Math.abs(r + b - 255) > 2)).toBe(0);

  const outlined = await show(page, [{ ...red, tint: 0xff000080, outline: 0.1 }]);
  expect(exactly(outlined, [128, 0, 0], 1)).toBeGreaterThan(250);
  const [letter, rim] = [inkOf(outlined, ([r]) => r > 64), inkOf(outlined, ([, , b]) => b > 64)];
  expect(Math.abs(rim.height - letter.height - 16)).toBeLessThanOrEqual(2);
});

test('moving text is interpolated, and is not drawn again for it', async () => {
  const page = await openLabels();
  const { places, uploads } = await page.evaluate(async () => {
    await window.game.commands.addPacer();
    const pen = new OffscreenCanvas(400, 200).getContext('2d', { willReadFrequently: true });
    const places = new Set();
    for (const lastTick = window.game.tick + 200; places.size < 12 && window.game.tick < lastTick;) {
      await new Promise(requestAnimationFrame);
      pen.drawImage(window.canvas, 0, 0);
      const x = pen.getImageData(0, 100, 400, 1).data.findIndex((part, i) => i % 4 === 0 && part > 127) / 4 - 200;
      if (Math.abs(x) < 90) places.add(x);
    }
    return { places: places.size, uploads: window.calls.texSubImage2D.length };
  });
  expect(places).toBe(12);
  expect(uploads).toBeLessThanOrEqual(2);
});

test('changing labels take one draw call, and the atlas does not grow', async () => {
  const page = await openLabels({ paused: true });
  const calls = await page.evaluate(async () => {
    await window.game.commands.addCounters({ count: 200 });
    for (let i = 0; i < 16; i++) {
      await window.game.step();
      await window.twoFrames();
    }
    return window.calls;
  });
  // The atlas has room for 2,048 of these at the most.
  expect(calls.texSubImage2D.length).toBeGreaterThanOrEqual(3200);
  expect(calls.texImage2D.filter((args) => args[3] === 2048).map((args) => args[4])).toEqual([512]);
  expect(new Set(calls.drawArraysInstanced.map((args) => args[3]))).toEqual(new Set([200]));
  expect(await page.evaluate(() => window.game.stats.drawCalls)).toBe(1);

  const recycled = await look(page);
  const texts = await page.evaluate(() =>
    Array.from({ length: 200 }, (_, i) => ({
      text: String(window.game.tick * 1000 + i),
      size: 10,
      x: (i % 10) * 40 - 180,
      y: Math.floor(i / 10) * 10 - 95,
    })),
  );
  expect(inkOf(recycled).count).toBeGreaterThan(2000);
  expect((await show(await openLabels(), texts)).differences(recycled, 2)).toBe(0);
});

test('a frame with more text than the largest atlas holds is drawn whole', async () => {
  const page = await openLabels({ paused: true });
  const ends = [
    { text: 'first', x: -120, z: -1 },
    { text: 'last', x: 120, z: 1 },
  ];
  const alone = await show(page, ends);
  // Black, and clear of the first. About 70 of these fill the largest atlas.
  const filler = Array.from({ length: 150 }, (_, i) => ({ text: `WW${i}`, size: 300, pivotX: 0, tint: 0xff }));
  const crowded = await show(page, [ends[0], ...filler, ends[1]]);
  const heights = await page.evaluate(() => window.calls.texImage2D.filter((a) => a[3] === 2048).map((a) => a[4]));
  expect(heights).toEqual([512, 1024, 2048, 4096]);
  expect(inkOf(crowded)).toEqual(inkOf(alone));

  // One batch, which takes another draw call each time that the atlas fills.
  const { counted, made } = await page.evaluate(async () => {
    window.calls.drawArraysInstanced.length = 0;
    let beforeLastFrame = 0;
    const { enable } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.enable = function (capability) {
      if (capability === this.SCISSOR_TEST) beforeLastFrame = window.calls.drawArraysInstanced.length;
      enable.call(this, capability);
    };
    await window.game.step();
    await window.twoFrames();
    return { counted: window.game.stats.drawCalls, made: window.calls.drawArraysInstanced.length - beforeLastFrame };
  });
  expect(made).toBeGreaterThan(1);
  expect(counted).toBe(made);
});

test('text comes back after a lost context', async () => {
  const page = await openLabels({ paused: true });
  const before = await show(page, [{ text: 'Stoa' }]);
  await page.evaluate(async () => {
    const loser = window.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (name) => new Promise((resolve) => window.canvas.addEventListener(name, resolve, { once: true }));
    loser.loseContext();
    await next('webglcontextlost');
    await window.twoFrames();
    loser.restoreContext();
    await next('webglcontextrestored');
  });
  expect(inkOf(before).count).toBeGreaterThan(200);
  expect((await look(page)).differences(before)).toBe(0);
  expect(page.errors).toEqual([]);
});

test('text is drawn again when its font arrives', async () => {
  const page = await openLabels({ paused: true, mounts: { '/lettering.woff2': FONT } });
  expect(inkOf(await show(page, [{ text: 'iiiiiiii', ownFont: true }])).width).toBeLessThan(7.5 * 24);

  await page.evaluate(async () => {
    window.calls.texSubImage2D.length = 0;
    await window.game.commands.loadFont();
  });
  await page.waitForFunction(() => window.calls.texSubImage2D.length > 0);
  // Each letter of this font is 0.6 ems wide.
  const { width } = inkOf(await look(page));
  expect(width).toBeGreaterThan(7.5 * 24);
  expect(width).toBeLessThanOrEqual(8 * 24);
  expect(await boxOfText(page)).toEqual([8 * 24, 50]);

  // It has one weight, so the browser makes its bold.
  const inkAt = async (weight) => inkOf(await show(page, [{ text: 'HHHH', ownFont: true, weight }])).count;
  expect(await inkAt(700)).toBeGreaterThan(1.1 * (await inkAt(400)));
  expect(page.errors).toEqual([]);
});

test("lines break by Unicode's rules, and none is wider than the wrap", async () => {
  const page = await openLabels({ paused: true, mounts: { '/lettering.woff2': FONT } });
  await page.evaluate(async () => {
    await window.game.commands.loadFont();
    await window.game.step();
    document.documentElement.style.rotate = '180deg';
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      if (this.fillStyle === '#ffffff') window.written.push(text);
      fillText.call(this, text, ...place);
    };
  });
  /** Room for `letters` of this font, each of which is 6 wide. */
  const linesOf = async (text, letters) => {
    await page.evaluate(
      async (args) => {
        await window.game.commands.clear();
        window.written = [];
        await window.game.commands.addText(args);
        await window.twoFrames();
      },
      { text, size: 10, ownFont: true, wrapWidth: 6 * letters + 1 },
    );
    return (await page.evaluate(() => window.written)).join('|');
  };
  expect(await linesOf('a Donaudampfschiff b', 6)).toBe('a|Donaud|ampfsc|hiff b');
  expect(await boxOfText(page)).toEqual([36, 50]);
  expect(await linesOf('a well-known (b) c !', 7)).toBe('a well-|known|(b) c !');
  expect(await linesOf('to 10\u00a0km or -5', 5)).toBe('to|10\u00a0km|or -5');
  expect(await linesOf('a extra\u00adlarge ab\u200bcdefg', 8)).toBe('a extra-|large ab\u200b|cdefg');
  expect(await linesOf('a\u2028b\rc', 9)).toBe('a|b|c');
  expect(await linesOf('e\u0301e\u0301', 0.5)).toBe('e\u0301|e\u0301');
  // Ideographs part anywhere, but no line starts with a full stop.
  const ideographs = (await linesOf('漢字漢字。漢。字漢。漢字漢。', 4)).split('|');
  expect([ideographs.length > 2, ideographs.filter((line) => line.startsWith('。'))]).toEqual([true, []]);
  expect(await page.evaluate(() => document.documentElement.children.length)).toBe(2);
});

test('a variable font has every weight', async () => {
  const page = await openLabels({ paused: true, mounts: { '/lettering.woff2': VARIABLE_FONT } });
  await page.evaluate(() => window.game.commands.loadFont().then(() => window.game.step()));
  const inks = [];
  for (const weight of [200, 400, 550])
    inks.push(inkOf(await show(page, [{ text: 'HHHH', ownFont: true, weight }])).count);
  expect(inks[1]).toBeGreaterThan(1.2 * inks[0]);
  expect(inks[2]).toBeGreaterThan(1.2 * inks[1]);
});

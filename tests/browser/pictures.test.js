import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { useBrowser } from './support/browser.js';
import { loseAndRestoreContext, screenshot } from './support/pixels.js';

const browser = useBrowser({ reuse: true });

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const YELLOW = [255, 255, 0];
const QUARTERS = [RED, GREEN, BLUE, YELLOW];

function png(width, height, colourAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    image.data.set([...colourAt(i % width, Math.floor(i / width)), 255].slice(0, 4), i * 4);
  }
  return PNG.sync.write(image);
}

const IMAGES = {
  // Four frames whose sides are odd, so that no mipmap level lines up with them.
  'tiles.png': png(42, 42, (x, y) => QUARTERS[Number(x >= 21) + 2 * Number(y >= 21)]),
  // Side by side, each 32 wide: fine stripes; a white square in clear black; and, in the corner of the last, a panel.
  'marks.png': png(96, 32, (x, y) => {
    if (x < 32) return x % 2 ? WHITE : BLACK;
    if (x < 64) return Math.abs(x - 47.5) < 4 && Math.abs(y - 15.5) < 4 ? WHITE : [...BLACK, 0];
    return [BLUE, GREEN, RED][Number(x < 68 || x >= 72) + Number(y < 4 || y >= 8)];
  }),
};
const part = (x, width, height = width) => ({ image: 'marks', source: { x, y: 0, width, height } });
const WHOLE = { image: 'tiles', source: { x: 0, y: 0, width: 42, height: 42 } };

/** The colours on the screen after the next frame, by their offset from the canvas's centre, with y up. */
async function look(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const { width, height, at } = await screenshot(page);
  return (x, y) => at(width / 2 + x, height / 2 - 1 - y);
}

/** Draws on a canvas of 400 by 200. `sheet` has the files of the atlas. */
async function draw(sprites, { cameras = [], images = IMAGES, sheet = {} } = {}) {
  const page = await browser.open({ path: '/', isolated: true, viewport: { width: 400, height: 200 } });
  await page.route('**/assets/*', (route) => {
    const body = { ...images, ...sheet }[new URL(route.request().url()).pathname.split('/').pop()];
    return route.fulfill(body ? { body } : { status: 404 });
  });
  const listing = ([name, { length }]) => [name, { url: new URL(`/assets/${name}`, page.url()).href, size: length }];
  const assets = Object.fromEntries(Object.entries({ ...IMAGES, ...sheet }).map(listing));
  await page.evaluate(
    async ({ sprites, cameras, assets }) => {
      const { start } = await import('/stoa.js');
      const canvas = document.querySelector('canvas');
      canvas.style.cssText = 'position: absolute; left: 0; top: 0; width: 400px; height: 200px; outline: none';
      const { default: pictures } = await import('/games/pictures/game.js');
      const game = await start({ ...pictures, assets }, { canvas, paused: true });
      window.codes = [];
      game.on('error', ({ code }) => window.codes.push(code));
      if ('packed.json' in assets) await game.commands.loadSheet();
      await Promise.all([
        ...sprites.map((args) => game.commands.addSprite(args)),
        ...cameras.map((args) => game.commands.addCamera(args)),
        game.step(1),
      ]);
    },
    { sprites, cameras, assets },
  );
  const missing = Object.keys(IMAGES).filter((name) => !(name in images));
  expect(await page.evaluate(() => window.codes)).toEqual(missing.map(() => 'ASSET_FAILED'));
  return { page, at: await look(page) };
}

/** The colours 10 pixels from a point: up left, up right, down left, down right. */
const around = (at, x, y) => [at(x - 10, y + 10), at(x + 10, y + 10), at(x - 10, y - 10), at(x + 10, y - 10)];

/** The different colours in a rectangle. */
function coloursIn(at, left, bottom, width, height) {
  const all = Array.from({ length: width * height }, (_, i) => at(left + (i % width), bottom + Math.floor(i / width)));
  return [...new Map(all.map((colour) => [String(colour), colour])).values()];
}

test('frames, tints, flips, pivots and z order', async () => {
  const { page, at } = await draw([
    ...QUARTERS.map((_, frame) => ({ image: 'tiles', frame, x: frame * 30 - 179.5, y: 70.5 })),
    { image: 'tiles', frame: 3, x: 0, y: 70, tint: 0x33ffffff },
    { image: 'tiles', frame: 3, x: 50, y: 70, tint: 0xffffff33 },
    { ...WHOLE, x: -150 },
    { ...WHOLE, x: -100, flip_x: true },
    { ...WHOLE, x: -50, flip_y: true },
    { ...WHOLE, x: 0, pivot_x: 0, pivot_y: 1 },
    { ...WHOLE, x: 150, pivot_x: 0, pivot_y: 0, rotation: Math.PI / 2 },
    { x: -100, y: -70, z: 2, width: 10, tint: 0xffffffff },
    { x: -100, y: -70, z: 1, width: 20, image: 'tiles', frame: 1 },
    { x: -100, y: -70, z: -1, width: 40, tint: 0x0000ffff },
  ]);
  for (const [frame, colour] of QUARTERS.entries()) {
    expect(coloursIn(at, frame * 30 - 190, 60, 21, 21)).toEqual([colour]);
    expect([at(frame * 30 - 169, 70), at(frame * 30 - 180, 81)]).toEqual([BLACK, BLACK]);
  }
  expect(at(0, 70)).toEqual([51, 255, 0]);
  expect(at(50, 70)).toEqual([51, 51, 0]);
  expect(around(at, -150, 0)).toEqual(QUARTERS);
  expect(around(at, -100, 0)).toEqual([GREEN, RED, YELLOW, BLUE]);
  expect(around(at, -50, 0)).toEqual([BLUE, YELLOW, RED, GREEN]);
  expect(around(at, 21, -21)).toEqual(QUARTERS);
  expect(around(at, 129, 21)).toEqual([GREEN, YELLOW, RED, BLUE]);
  expect([at(-100, -70), at(-93, -70), at(-85, -70)]).toEqual([WHITE, GREEN, BLUE]);
  expect(page.errors).toEqual([]);
});

test('filtering, nine-slice, and edges with no fringe, bleeding or seam', async () => {
  const sizes = [2.6, 4, 7.3, 15, 50];
  const { at } = await draw([
    { ...part(0, 2), x: -160, y: 70, width: 40, filter: 'crisp' },
    { ...part(0, 2), x: -110, y: 70, width: 40 },
    { ...part(0, 32), x: -70, y: 70, width: 11 },
    { x: 0, y: 60, width: 70 },
    { ...part(32, 32), x: 0, y: 60, width: 130, rotation: 0.3 },
    { ...part(32, 32), x: -28, y: 32, width: 9 },
    { ...part(64, 12), x: 130, y: 60, width: 100, height: 60, slice: { left: 4, top: 4, right: 4, bottom: 4 } },
    ...sizes.map((width, i) => ({ image: 'tiles', x: i * 25 - 190.3, y: -50.2, width, rotation: i % 2, frame: 0 })),
    ...[0, 1, 2, 3].map((i) => ({ image: 'tiles', frame: 2, x: 50.37 + i * 20.25, y: -50, width: 20.25 })),
  ]);
  expect([coloursIn(at, -180, 50, 20, 40), coloursIn(at, -160, 50, 20, 40)]).toEqual([[BLACK], [WHITE]]);
  expect(coloursIn(at, -130, 70, 40, 1).length).toBeGreaterThan(15);
  expect(coloursIn(at, -74, 66, 8, 8).filter(([grey]) => Math.abs(grey - 128) > 2)).toEqual([]);
  expect(coloursIn(at, -34, 26, 68, 68).filter(([grey]) => grey < 254)).toEqual([]);

  expect([coloursIn(at, 80, 86, 4, 4), coloursIn(at, 176, 30, 4, 4)]).toEqual([[RED], [RED]]);
  expect([coloursIn(at, 84, 86, 92, 4), coloursIn(at, 176, 34, 4, 52)]).toEqual([[GREEN], [GREEN]]);
  expect(coloursIn(at, 84, 34, 92, 52)).toEqual([BLUE]);

  expect(sizes.map((_, i) => at(i * 25 - 191, -51))).toEqual(sizes.map(() => RED));
  expect(coloursIn(at, -200, -90, 150, 80).filter(([, green, blue]) => green + blue > 0)).toEqual([]);
  expect(coloursIn(at, 42, -55, 77, 10)).toEqual([BLUE]);
});

test('a frame looks the same whole, trimmed, rotated or padded, and so does its nine-slice', async () => {
  // 40 by 28, with a clear rim of 4, and another colour in each cell of a nine-slice.
  const cell = (at, near, far) => Number(at >= near) + Number(at >= far);
  const art = (x, y) =>
    x < 4 || x >= 36 || y < 4 || y >= 24 ? [0, 0, 0, 0] : [255, 100 * cell(x, 8, 30), 100 * cell(y, 6, 16)];
  const slice = { left: 8, top: 6, right: 10, bottom: 12 };
  const places = [
    [40, 28, art],
    [32, 20, (x, y) => art(x + 4, y + 4)],
    [20, 32, (x, y) => art(y + 4, 23 - x)],
    [36, 24, (x, y) => art(x + 2, y + 2)],
  ];
  const image = png(160, 40, (x, y) => {
    const [width, height, colourAt] = places[Math.floor(x / 40)];
    return x % 40 < width && y < height ? colourAt(x % 40, y) : GREEN;
  });
  const trim = { spriteSourceSize: { x: 4, y: 4, w: 32, h: 20 }, sourceSize: { w: 40, h: 28 } };
  const frames = {
    a: { frame: { x: 0, y: 0, w: 40, h: 28 } },
    b: { frame: { x: 40, y: 0, w: 32, h: 20 }, ...trim },
    c: { frame: { x: 80, y: 0, w: 32, h: 20 }, ...trim, rotated: true },
    d: { frame: { x: 120, y: 0, w: 36, h: 24 }, ...trim },
  };
  for (const frame of Object.values(frames)) frame.anchor = { x: 0, y: 1 };
  const sprites = [0, 1, 2, 3].flatMap((frame) =>
    [
      { x: -200, y: 70 },
      { x: -110, y: 70, flip_x: true },
      { x: -200, y: 0, width: 90, height: 60, slice },
      { x: -200, y: -10, width: 60, height: 50, slice, flip_y: true },
      { x: -150, y: -80, pivot_x: 1, rotation: Math.PI },
    ].map((args) => ({ image: 'packed', filter: 'crisp', frame, ...args, x: args.x + 100 * frame })),
  );
  const { page, at } = await draw(sprites, {
    sheet: { 'packed.json': JSON.stringify({ frames }), 'packed.png': image },
  });
  const column = (frame) =>
    Array.from({ length: 20_000 }, (_, i) => at(100 * frame - 200 + (i % 100), Math.floor(i / 100) - 100).join());
  const whole = column(0);
  expect([1, 2, 3].map((frame) => column(frame).filter((colour, i) => colour !== whole[i]).length)).toEqual([0, 0, 0]);
  // The nine-slice stands on its anchor, and covers all but its rim.
  expect([at(-196, 4), at(-115, 55)]).toEqual([
    [255, 0, 200],
    [255, 200, 0],
  ]);
  expect([at(-197, 4), at(-196, 3), at(-114, 55), at(-115, 56)]).toEqual([BLACK, BLACK, BLACK, BLACK]);
  expect(page.errors).toEqual([]);
});

test('shapes have soft edges, and can be outlined', async () => {
  const { at } = await draw([
    { x: -120, width: 100, shape: 'circle', stroke: 6 },
    { x: 0, width: 80, height: 40, stroke: 4 },
    { x: 120, width: 100, height: 20, shape: 'line' },
  ]);
  expect([-120, -78, -73, -68].map((x) => at(x, 0))).toEqual([BLACK, BLACK, WHITE, BLACK]);
  expect(coloursIn(at, -170, -50, 100, 100).length).toBeGreaterThan(30);
  expect([35, 36, 39, 40].map((x) => at(x, 0))).toEqual([BLACK, WHITE, WHITE, BLACK]);
  expect([at(168, 0), at(168, 8), at(158, 8)]).toEqual([WHITE, BLACK, WHITE]);
});

test('views have their own camera, layers and background, and are drawn in order', async () => {
  const cameras = [
    { viewport: { left: 0.75, bottom: 0.5, width: 0.25, height: 0.5 }, order: 1, layers: 1, background: 0x333333ff },
    { viewport: { left: 0, bottom: 0, width: 0.5, height: 1 }, rotation: Math.PI / 2 },
    { viewport: { left: 0.5, bottom: 0, width: 0.5, height: 1 }, zoom: 4, x: 20 },
  ];
  const { at } = await draw([WHOLE, { width: 4, z: 1, layer: 3 }], { cameras });
  expect(around(at, -100, 0)).toEqual([BLUE, RED, YELLOW, GREEN]);
  expect([at(-100, 0), at(20, 0), at(100, -80), at(108, -80)]).toEqual([WHITE, WHITE, YELLOW, BLACK]);
  expect([at(1, 40), at(-1, 40)]).toEqual([RED, BLACK]);
  expect([...around(at, 150, 50), at(150, 50), at(101, 20)]).toEqual([...QUARTERS, GREEN, [51, 51, 51]]);
});

test('a missing image shows a placeholder, and both outlast a lost context', async () => {
  const images = { 'tiles.png': IMAGES['tiles.png'] };
  const { page, at } = await draw([WHOLE, { image: 'marks', x: 100 }], { images });
  const expectPicture = (at) => {
    expect(around(at, 0, 0)).toEqual(QUARTERS);
    expect(coloursIn(at, 80, -20, 40, 40).sort()).toEqual([
      [255, 0, 255],
      [51, 51, 51],
    ]);
  };
  expectPicture(at);
  await loseAndRestoreContext(page);
  expectPicture(await look(page));
});

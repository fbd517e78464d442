import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { BLACK, BLUE, easel, GREEN, png, QUARTERS, quarters, RED, wrongPixels } from './support/easel.js';
import { loseAndRestoreContext } from './support/pixels.js';

/** Four frames of 20 by 16 that have a colour where `inside` holds. */
const shapes = (inside) =>
  png(80, 16, (x, y) =>
    inside(Math.abs((x % 20) - 9.5), Math.abs(y - 7.5)) ? QUARTERS[Math.floor(x / 20)] : [0, 0, 0, 0],
  );

const open = easel(useBrowser({ reuse: true }), {
  assets: {
    // Its frames' sides are odd, so that no mipmap level lines up with them.
    'solid.png': quarters(22),
    'quarters.png': quarters(20),
    'dots.png': shapes((x, y) => x < 3 && y < 3),
    'large.png': png(60, 30, (x) => QUARTERS[Number(x >= 30)]),
  },
  declarations: `
    const solid = image('solid', 'solid.png', { columns: 2, rows: 2 }), whole = image('whole', 'quarters.png');
    const dots = image('dots', 'dots.png', { columns: 4 }), large = image('large', 'large.png', { columns: 2 });
    const many = Array.from({ length: 9 }, (_, i) => image('many' + i, 'solid.png', { columns: 2, rows: 2 }));
    const layerOf = (values, ...parts) => world.spawn(TileLayer({ tile_width: 11, tile_height: 11, texture: solid, ...values }), ...parts, { name: 'layer' });
    const pattern = (side, tile) => Array.from({ length: side }, (_, row) => Array.from({ length: side }, (_, column) => tile(column, row)));`,
  scenes: {
    field: `const layer = layerOf({ filter: args.filter }); spawn(Camera({ zoom: args.zoom }), at(args.x, args.y, { rotation: args.rotation }));
      fillTiles(layer, cellAt(layer, { x: args.x - 1500, y: args.y + 1500 }), 280, 280, 3);`,
    chequers: `setTiles(layerOf({}), pattern(40, (column, row) => 1 + (column + 2 * row) % 4), { column: -20, row: -20 }); spawn(Camera, { name: 'eye' });`,
    put: `setTile(world.find('layer'), args.column, args.row, args.tile);`,
    pan: `world.find('eye').x += args.by;`,
    flips: `setTiles(layerOf({ texture: whole, tile_width: 20, tile_height: 20 }, at(-80, 10)), [Array.from({ length: 8 }, (_, i) => 1 | i << 16)]);`,
    sets: `const map = spawn(Transform), parent = { parent: map };
      many.forEach((texture, i) => spawn(Tileset({ texture, first: 100 + 10 * i, offset_y: i === 8 ? 5 : 0 }), parent));
      spawn(TileAnimation({ tile: 7, frames: '100,100 111,200' }), parent);
      setTiles(spawn(TileLayer({ tile_width: 11, tile_height: 11 }), at(-55, 0), parent), [[...many.map((_, i) => 100 + 10 * i + i % 4), 7, 99]]);`,
    shaped: `setTiles(layerOf({ texture: dots, tile_width: 20, tile_height: 16, ...args }), pattern(4, (column, row) => 1 + (column + 2 * row) % 4), { column: -2, row: -2 });`,
    overlapping: `setTiles(layerOf({ texture: large, tile_width: 20, tile_height: 20, render_order: args.order }), [[1, 2], [2, 0]], { column: -1, row: -1 });`,
  },
});

const chequer = (x, y) => QUARTERS[(Math.floor(x / 11) + 2 * Math.floor(-y / 11)) & 3];

test.each([1, 1.5])(
  'no seam and no bleeding at any zoom, turn or offset, at a pixel ratio of %d',
  async (deviceScaleFactor) => {
    const { page, show } = await open({ deviceScaleFactor });
    for (const [zoom, x, rotation, filter] of [
      [1, 0.5, 0, 'smooth'],
      [3.37, 40000.3, 0, 'crisp'],
      [0.71, -913.77, 0, 'smooth'],
      [0.13, 7.1, 0, 'crisp'],
      [1.9, 20000.7, 0.4, 'smooth'],
    ]) {
      const at = await show('field', { zoom, x, y: -x / 2, rotation, filter });
      expect([zoom, wrongPixels(at, () => BLUE, { tolerance: 0 })]).toEqual([zoom, []]);
    }
    expect(page.errors).toEqual([]);
  },
);

test('a changed tile uploads only its chunk, and scrolling only the chunks that come into view', async () => {
  const { page, show, run, step, look } = await open();
  expect(wrongPixels(await show('chequers'), chequer)).toEqual([]);
  await page.evaluate(() => {
    const { bufferSubData } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.bufferSubData = function (...args) {
      window.sent += args[4];
      bufferSubData.apply(this, args);
    };
  });
  const chunksSentBy = async (work) => {
    await page.evaluate(() => (window.sent = 0));
    await work();
    // A layer's own few bytes go with each snapshot.
    return Math.floor((await page.evaluate(() => window.sent)) / 1024);
  };
  expect(await chunksSentBy(() => step(1))).toBe(0);
  expect(await chunksSentBy(() => run('put', { column: -1, row: 2, tile: 0 }))).toBe(1);
  const holed = (x, y) => (x < 0 && x > -11 && y < -22 && y > -33 ? BLACK : chequer(x, y));
  expect(wrongPixels(await look(), holed)).toEqual([]);
  expect(await chunksSentBy(() => run('pan', { by: 66 }))).toBe(2);
  await loseAndRestoreContext(page);
  expect(wrongPixels(await look(), (x, y) => holed(x + 66, y))).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('flips, many tilesets, offsets and animations', async () => {
  const { page, show, step } = await open();
  const flipped = (x, y) => {
    const flags = Math.floor((x + 80) / 20);
    const [right, down] = [Number((x + 80) % 20 > 10) ^ (flags & 1), Number(y < 0) ^ ((flags >> 1) & 1)];
    return QUARTERS[flags & 4 ? down + 2 * right : right + 2 * down];
  };
  expect(wrongPixels(await show('flips'), flipped, { area: [-80, -10, 160, 20] })).toEqual([]);

  const at = await show('sets');
  const row = (y) => Array.from({ length: 9 }, (_, i) => at(11 * i - 50, y));
  expect(row(-3)).toEqual([...QUARTERS, ...QUARTERS, RED]);
  expect([row(-9)[7], row(-9)[8], row(2)[8], at(60, -5)]).toEqual([QUARTERS[3], BLACK, RED, BLACK]);
  const seen = [];
  for (let tick = 6; tick <= 18; tick += 6)
    seen.push((await step(tick - (await page.evaluate(() => window.game.tick))))(49, -5));
  expect(seen).toEqual([GREEN, GREEN, RED]);
  expect(page.errors).toEqual([]);
});

test('each orientation has its cells where Tiled does, and large tiles overlap in the render order', async () => {
  const { page, show } = await open();
  const odd = (index) => index & 1;
  const layouts = [
    [{ orientation: 'isometric' }, (column, row) => [10 * (column - row), 8 * (column + row + 1)]],
    [{ orientation: 'staggered' }, (column, row) => [20 * column + 10 + 10 * odd(row), 8 * row + 8]],
    [
      { orientation: 'staggered', stagger_columns: true, stagger_even: true },
      (column, row) => [10 * column + 10, 16 * row + 16 - 8 * odd(column)],
    ],
    [{ orientation: 'hexagonal', hex_side: 8 }, (column, row) => [20 * column + 10 + 10 * odd(row), 12 * row + 8]],
    [
      { orientation: 'hexagonal', hex_side: 10, stagger_columns: true },
      (column, row) => [15 * column + 10, 16 * row + 8 + 8 * odd(column)],
    ],
  ];
  for (const [values, centreOf] of layouts) {
    const centres = Array.from({ length: 16 }, (_, i) => [
      ...centreOf((i % 4) - 2, (i >> 2) - 2),
      QUARTERS[((i % 4) + 2 * (i >> 2)) % 4],
    ]);
    const dotted = (x, y) =>
      centres.find((centre) => Math.abs(x - centre[0]) < 3 && Math.abs(y + centre[1]) < 3)?.[2] ?? BLACK;
    expect([values, wrongPixels(await show('shaped', values), dotted)]).toEqual([values, []]);
  }
  // The red tile shares the first point with the green one to its right, and the second with the green one below it.
  for (const [order, expected] of Object.entries({
    right_down: [GREEN, GREEN],
    left_down: [RED, GREEN],
    right_up: [GREEN, RED],
    left_up: [RED, RED],
  })) {
    const at = await show('overlapping', { order });
    expect([order, at(5, 20), at(-10, 5)]).toEqual([order, ...expected]);
  }
  expect(page.errors).toEqual([]);
});

// A camera crosses a world that is far larger than its view.
import assert from 'node:assert/strict';
import { screenshot } from '../../browser/support/pixels.js';
import { measurePages } from '../browser.js';
import { changeOf, CHANGES, firstTile, HEIGHT, LAYERS, SPEED, TILE, WIDTH } from '../pages/worlds.js';

const viewport = { width: WIDTH, height: HEIGHT };

// Each is 2 by 2 pixels, and a few overlap or are cut by the edge.
async function checkSprites(page, show) {
  await show(12);
  const sprites = (await screenshot(page)).count(([red]) => red > 0) / 4;
  assert.ok(sprites > 1800 && sprites < 2200, `${sprites} sprites are in view`);
}

export const still_1m = {
  measure: measurePages({ file: 'scenery.js', viewport }),
  contenders: { stoa: { checkPicture: checkSprites }, few: { checkPicture: checkSprites } },
  targets: { few: { atMost: 2 } },
};

const STEPS = 4;
const COLOURS = ['255,0,0', '0,255,0', '0,0,255', '255,255,0'];

const checkTiles = (changes) => async (page, show) => {
  await show(STEPS);
  const changed = new Map();
  for (let i = 0; i < STEPS * changes; i++) {
    const { layer, column, row, tile } = changeOf(1 + Math.floor(i / changes), i % changes);
    changed.set(`${layer},${column},${row}`, tile);
  }
  const wrong = (await screenshot(page)).count((pixel, x, y) => {
    if (x % TILE !== 8 || y % TILE !== 8) return false;
    const [column, row] = [x + STEPS * SPEED, y + (STEPS * SPEED) / 2].map((pixels) => Math.floor(pixels / TILE));
    const tiles = Array.from(
      { length: LAYERS },
      (_, layer) => changed.get(`${layer},${column},${row}`) ?? firstTile(layer, column, row),
    );
    return String(pixel) !== COLOURS[tiles.findLast(Boolean) - 1];
  });
  assert.equal(wrong, 0, `${wrong} tiles are not as they should be`);
};

export const tiles_4k = {
  measure: measurePages({
    file: 'quilt.js',
    viewport,
  }),
  contenders: {
    stoa: { checkPicture: checkTiles(CHANGES) },
    phaser: { checkPicture: checkTiles(CHANGES), frames: 3 },
    phaser_still: { checkPicture: checkTiles(0) },
  },
  targets: { phaser: { faster: 1 } },
};

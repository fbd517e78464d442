// What 100,000 moving sprites cost the page. tests/bench/pages/flock.js has the contenders.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { screenshot } from '../../browser/support/pixels.js';
import { root } from '../../support/built.js';
import { measurePages } from '../browser.js';
import { bird, BIRDS, FIELD, SIDE } from '../pages/flock.js';

/** Of dot.png, which is white. It is faint, so a pixel tells how many sprites cover it. */
const OPACITY = 32 / 255;
const ROUNDING = 4;
const PICTURE_STEPS = 10;
/** Two floats a sprite: a frame that uploads less has not shown new positions. */
const LEAST_UPLOAD = BIRDS * 8;

async function checkPicture(page, steps) {
  const layers = new Uint16Array(SIDE * SIDE);
  for (let i = 0; i < BIRDS; i++) {
    const { x, y, vx, vy } = bird(i);
    const corner = ((y + vy * steps) % FIELD) * SIDE + ((x + vx * steps) % FIELD);
    for (const offset of [0, 1, SIDE, SIDE + 1]) layers[corner + offset]++;
  }
  const picture = await screenshot(page, { clip: { x: 0, y: 0, width: SIDE, height: SIDE } });
  const wrong = picture.count(
    ([red], x, y) => Math.abs(red - 255 * (1 - (1 - OPACITY) ** layers[y * SIDE + x])) > ROUNDING,
  );
  assert.equal(wrong, 0, `${wrong} pixels are not as they should be after ${steps} steps`);
}

/** Gives `runFrames(frames, stepsEach)` for this export of flock.js, which resolves with each frame's upload. */
async function start(page, name) {
  const handle = await page.evaluateHandle(async (name) => {
    const { runFrames } = await import('/tests/bench/pages/frames.js');
    const step = await (await import('/tests/bench/pages/flock.js'))[name]();
    // The first frame makes the buffers.
    await runFrames(1, step, 0);
    return ([frames, stepsEach]) => runFrames(frames, step, stepsEach);
  }, name);
  return (frames, stepsEach = 1) => handle.evaluate((run, counts) => run(counts), [frames, stepsEach]);
}

const flock = (name) => async (page) => {
  const runFrames = await start(page, name);
  async function run(frames, stepsEach) {
    const uploads = await runFrames(frames, stepsEach);
    assert.ok(Math.min(...uploads) >= LEAST_UPLOAD, `The frames of ${name} uploaded ${uploads.join(', ')} bytes`);
  }
  return {
    run,
    async checkPicture() {
      await run(1, PICTURE_STEPS);
      await checkPicture(page, PICTURE_STEPS);
    },
  };
};

async function blank(page) {
  const run = await start(page, 'blank');
  return {
    run,
    async checkPicture() {
      await run(1);
      assert.deepEqual((await screenshot(page)).at(SIDE / 2, SIDE / 2), [0, 0, 255]);
    },
  };
}

export const draw_100k = {
  measure: measurePages({ '/pixi.js': join(root, 'node_modules/pixi.js/dist/pixi.min.mjs') }),
  contenders: {
    stoa: flock('stoa'),
    pixi_particles: flock('pixi_particles'),
    pixi_sprites: flock('pixi_sprites'),
    blank,
  },
  targets: { pixi_particles: { faster: 3 }, pixi_sprites: { faster: 15 } },
};

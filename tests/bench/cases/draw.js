// What 100,000 moving sprites cost the page and the worker. tests/bench/pages/dots.js has the contenders.
import assert from 'node:assert/strict';
import { screenshot } from '../../browser/support/pixels.js';
import { measurePages } from '../browser.js';
import { bird, BIRDS, FIELD, SIDE } from '../pages/dot-field.js';

/** Of dot.png, which is white. It is faint, so a pixel tells how many sprites cover it. */
const OPACITY = 32 / 255;
const ROUNDING = 4;
const STEPS = 10;
/** Two floats a sprite: a frame that uploads less has not shown new positions. */
const LEAST_UPLOAD = BIRDS * 8;

async function checkPicture(page, show) {
  await show(STEPS);
  const layers = new Uint16Array(SIDE * SIDE);
  for (let i = 0; i < BIRDS; i++) {
    const { x, y, vx, vy } = bird(i);
    const corner = ((y + vy * STEPS) % FIELD) * SIDE + ((x + vx * STEPS) % FIELD);
    for (const offset of [0, 1, SIDE, SIDE + 1]) layers[corner + offset]++;
  }
  const picture = await screenshot(page, { clip: { x: 0, y: 0, width: SIDE, height: SIDE } });
  const wrong = picture.count(
    ([red], x, y) => Math.abs(red - 255 * (1 - (1 - OPACITY) ** layers[y * SIDE + x])) > ROUNDING,
  );
  assert.equal(wrong, 0, `${wrong} pixels are not as they should be after ${STEPS} steps`);
}

const dots = {
  checkUploads: (bytes) =>
    assert.ok(Math.min(...bytes) >= LEAST_UPLOAD, `The frames uploaded ${bytes.join(', ')} bytes`),
  checkPicture,
};

const blank = {
  async checkPicture(page, show) {
    await show(1);
    assert.deepEqual((await screenshot(page)).at(SIDE / 2, SIDE / 2), [0, 0, 255]);
  },
};

export const draw_100k = {
  measure: measurePages({
    file: 'dots.js',
    viewport: { width: SIDE, height: SIDE },
  }),
  contenders: { stoa: dots, pixi_particles: dots, pixi_sprites: { ...dots, frames: 10 }, blank },
  targets: { pixi_particles: { faster: 4, less: 'blank' }, pixi_sprites: { faster: 15, less: 'blank' } },
};

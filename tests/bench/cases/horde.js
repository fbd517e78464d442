// A whole game. tests/bench/pages/horde.js has the contenders.
import assert from 'node:assert/strict';
import { screenshot } from '../../browser/support/pixels.js';
import { measurePages } from '../browser.js';

const PARTS = {
  enemies: ([red, green]) => green > 100 && red < 60,
  bullets: ([red, , blue]) => red > 100 && blue < 40,
  numbers: ([, , blue]) => blue > 100,
};

let first;

/** The games draw other random numbers, so each must show about as much of each thing as the first does. */
async function checkPicture(page, show) {
  await show(30);
  const picture = await screenshot(page);
  const counts = Object.fromEntries(Object.entries(PARTS).map(([part, is]) => [part, picture.count(is)]));
  first ??= counts;
  for (const [part, count] of Object.entries(counts)) {
    assert.ok(count > 300 && Math.abs(count / first[part] - 1) < 0.4, `${count} pixels of ${part}, not ${first[part]}`);
  }
}

export const horde = {
  measure: measurePages({ file: 'horde.js', viewport: { width: 720, height: 720 } }),
  contenders: { stoa: { checkPicture }, stoa_ts: { checkPicture }, phaser: { checkPicture, frames: 15 } },
  targets: { phaser: { faster: 10 }, stoa_ts: { of: ['phaser'], faster: 4 } },
};

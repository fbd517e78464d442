// tests/bench/games/pyramid/pyramid.h describes the work.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

const BOXES = 1000;
/** The boxes start edge to edge, and take about this long to come to rest. */
const SETTLING_STEPS = 240;
/** Each box above the base rests on two. */
const LEAST_TOUCHING = 45 + 2 * (BOXES - 45);
/** In metres. */
const [LEAST_LIFT, MOST_RISE] = [0.05, 0.75];

const contender = (name) => async () => {
  const game = await instantiate('pyramid');
  const call = (what, ...args) => game[`${name}_${what}`](...args);
  call('open');
  call('steps', SETTLING_STEPS);
  return {
    run: game[`${name}_steps`],
    check(steps) {
      assert.equal(call('ticks'), SETTLING_STEPS + steps);
      assert.equal(call('awake'), BOXES);
      const rises = Array.from({ length: BOXES }, (_, box) => call('rise', box));
      assert.ok(call('touching') >= LEAST_TOUCHING, `Only ${call('touching')} pairs touch`);
      assert.ok(Math.max(...rises.map(Math.abs)) < MOST_RISE, 'The pyramid has fallen');
      // It was solved: Box2D keeps a thin gap between boxes, which lifts the top.
      assert.ok(rises.at(-1) > LEAST_LIFT, `The top box has risen by ${rises.at(-1)} m`);
    },
  };
};

export const physics_1k = {
  contenders: { stoa: contender('stoa'), bare: contender('bare') },
  targets: { bare: { atMost: 1.1 } },
};

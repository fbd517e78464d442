// The worker's whole step, on one thread, for sprites that must all be sorted.
import assert from 'node:assert/strict';
import { figuresOf } from '../figures.js';
import { instantiate } from '../wasm.js';

const WALKERS = 200_000;

async function measure() {
  const game = await instantiate('throng');
  game.stoa_open();
  game.stoa_steps(60);
  const times = Array.from({ length: 121 }, () => {
    const began = performance.now();
    game.stoa_steps(1);
    return performance.now() - began;
  });
  assert.equal(game.stoa_in_order(), WALKERS);
  return { stoa: figuresOf(times), frame: { median: 1000 / 60 } };
}

export const sprites_200k = { measure, targets: { frame: { atMost: 0.5 } } };

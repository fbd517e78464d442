// A million lives, lived all at once or by smaller crowds one after another. A life takes four steps: a spawn, an add,
// a remove and a destroy, while a system rewrites one column. tests/native/memory_test.c holds memory to the same rule.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

const LIVES = 1_000_000;
// A is 2 by the time that B, which is 2, is removed.
const SUM_OF_A_LIFE = 4;

const crowdsOf = (entities) => async () => {
  const game = await instantiate('churn');
  game.open_growth(entities);
  return {
    run: (count) => game.stoa_steps((4 * count * LIVES) / entities),
    check: (count) => assert.deepEqual([game.sum(), game.alive()], [SUM_OF_A_LIFE * LIVES * count, 0]),
  };
};

export const growth = {
  contenders: { stoa: crowdsOf(LIVES), by_100k: crowdsOf(100_000), by_10k: crowdsOf(10_000) },
  targets: { by_100k: { atMost: 1.5 }, by_10k: { atMost: 1.5 } },
};

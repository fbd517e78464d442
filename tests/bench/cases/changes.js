// tests/bench/games/watchers/game.c describes the work.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

const MOVERS = 1000;

const contender = (all) => async () => {
  const game = await instantiate('watchers');
  game.stoa_open(all);
  return {
    run: game.stoa_steps,
    // Each step moves its entities to an x that is its tick.
    check: (steps) =>
      assert.deepEqual([game.rows_found(), game.sum()], [MOVERS * steps, (MOVERS * steps * (steps + 1)) / 2]),
  };
};

export const changed_1m = {
  contenders: { stoa: contender(false), all: contender(true) },
  targets: { all: { faster: 50 } },
};

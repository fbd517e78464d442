// tests/bench/games/orbits/game.c describes the work.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

const BODIES = 1_000_000;

const onThreads = (threads) => async () => {
  const game = await instantiate('orbits', {}, threads);
  game.stoa_open(threads > 1);
  return {
    run: game.stoa_steps,
    check(steps) {
      assert.equal(game.stoa_ticks(), steps);
      assert.equal(game.stoa_count_right(steps), BODIES);
    },
  };
};

export const parallel_1m = {
  contenders: { stoa: onThreads(2), serial: onThreads(1) },
  targets: { serial: { faster: 1.6 } },
};

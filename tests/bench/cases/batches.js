// tests/bench/games/batches/game.c describes the work.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

const ENTITIES = 100_000;

const contender = (singly) => async () => {
  const game = await instantiate('batches');
  game.stoa_open(singly);
  return {
    run: (cycles) => game.stoa_steps(3 * cycles),
    check() {
      assert.equal(game.alive(), 0);
      game.stoa_steps(2);
      assert.deepEqual([game.alive(), game.sound_sparks()], [ENTITIES, ENTITIES]);
    },
  };
};

export const batch_100k = {
  contenders: { stoa: contender(false), single: contender(true) },
  targets: { single: { faster: 3 } },
};

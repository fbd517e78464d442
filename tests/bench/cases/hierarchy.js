// tests/bench/games/trees/trees.h describes the work.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

async function open(side) {
  const game = await instantiate('trees');
  game[`${side}_open`]();
  return { run: game[`${side}_steps`], digest: game[`${side}_digest`] };
}

/** After as many steps, the other side must have the same poses, to the bit. */
const contender = (side, other) => async () => {
  const { run, digest } = await open(side);
  return {
    run,
    async check(steps) {
      const witness = await open(other);
      witness.run(steps);
      assert.equal(digest(), witness.digest());
    },
  };
};

export const hierarchy_100k = {
  contenders: { stoa: contender('stoa', 'bare'), bare: contender('bare', 'stoa') },
  targets: { bare: { atMost: 2 } },
};

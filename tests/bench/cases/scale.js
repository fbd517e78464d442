// Whether an entity costs the same in a world that is busier, larger, or in more parts. Each contender also
// prints the bytes that an entity takes.
import assert from 'node:assert/strict';
import { instantiate } from '../wasm.js';

const FLAT = { atMost: 1.25 };

function report(name, game, entities) {
  console.error(`${name}: ${(game.stoa_memory() / entities).toFixed(1)} bytes an entity`);
}

/** A smaller world takes `steps` steps for each one of a larger. */
const sparks =
  (sprites, deathRate, steps = 1) =>
  async () => {
    const game = await instantiate('sparks');
    game.stoa_open(sprites, deathRate > 0);
    // Until the first have all gone.
    game.stoa_steps(50);
    const earlier = game.stoa_deaths();
    return {
      run: (count) => game.stoa_steps(count * steps),
      check(runs) {
        const rate = (game.stoa_deaths() - earlier) / (runs * steps * sprites);
        assert.ok(Math.abs(rate - deathRate) < 0.001, `${rate} of them died in a step`);
        assert.ok(Math.abs(game.stoa_drawn() - sprites) <= 1, `${game.stoa_drawn()} were drawn`);
        report(`${sprites} sprites`, game, sprites);
      },
    };
  };

export const churn_100k = {
  contenders: { stoa: sparks(100_000, 0.02), steady: sparks(100_000, 0) },
  targets: { steady: { atMost: 1.25 } },
};

export const churn_1m = {
  contenders: { stoa: sparks(1_000_000, 0.02), by_100k: sparks(100_000, 0.02, 10) },
  targets: { by_100k: FLAT },
};

const crowd =
  ({ movers = 1_000_000, prefabs = 1, systems = 1, scenes = 1, steps = 1 }) =>
  async () => {
    const game = await instantiate('crowds');
    game.stoa_open(movers, prefabs, systems, scenes);
    return {
      run: (count) => game.stoa_steps(count * steps),
      check(runs) {
        let velocities = 0;
        for (let nth = 0; nth < movers; nth++) velocities += (nth % 7) + (nth % 5);
        assert.equal(game.stoa_sum(), (velocities / 64) * runs * steps);
        report(JSON.stringify({ movers, prefabs, systems, scenes }), game, movers);
      },
    };
  };

const against = (parts) => ({ contenders: { stoa: crowd(parts), one: crowd({}) }, targets: { one: FLAT } });

export const move_10m = {
  contenders: { stoa: crowd({ movers: 10_000_000 }), by_1m: crowd({ steps: 10 }) },
  targets: { by_1m: FLAT },
};
export const prefabs_500 = against({ prefabs: 500 });
export const systems_200 = against({ prefabs: 200, systems: 200 });
export const scenes_100 = against({ scenes: 100 });

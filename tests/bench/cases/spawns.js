// As in entity_cycle, one step destroys the last one's sprites, and the next spawns more, with a place and a width.
import assert from 'node:assert/strict';
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { instantiate } from '../wasm.js';

const SPRITES = 10_000;

function check(result) {
  let sum = 0;
  for (let i = 0; i < SPRITES; i++) sum += (i % 100) + (i % 7);
  assert.deepEqual(result, { sum, count: SPRITES });
}

async function stoa() {
  const game = await instantiate('scripted', {}, 1, 'spawn');
  return { run: (cycles) => game.stoa_steps(2 * cycles), check: () => check(globalThis.benchmarkSum()) };
}

// It writes only the three values, where Stoa also gives 34 other columns their defaults, places and draws.
function bitecs() {
  const column = () => new Float32Array(SPRITES + 1);
  const [world, Transform, Sprite] = [createWorld(), { x: column(), y: column() }, { width: column() }];
  function step() {
    for (const entity of query(world, [Transform, Sprite])) removeEntity(world, entity);
    for (let i = 0; i < SPRITES; i++) {
      const entity = addEntity(world);
      addComponent(world, entity, Transform);
      addComponent(world, entity, Sprite);
      Transform.x[entity] = i % 100;
      Transform.y[entity] = i % 7;
      Sprite.width[entity] = 4;
    }
  }
  return {
    run(steps) {
      while (steps--) step();
    },
    check() {
      const entities = [...query(world, [Transform, Sprite])];
      check({
        sum: entities.reduce((sum, each) => sum + Transform.x[each] + Transform.y[each], 0),
        count: entities.length,
      });
    },
  };
}

export const spawn_ts = { contenders: { stoa, bitecs }, targets: { bitecs: { faster: 1 } } };

// tests/bench/games/movers/movers.h describes the work.
import assert from 'node:assert/strict';
import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { instantiate } from '../wasm.js';

const MOVERS = 1_000_000;
const DT = 1 / 64;

function checkSum(sum, steps) {
  let speeds = 0;
  for (let i = 0; i < MOVERS; i++) speeds += (i % 7) + (i % 5);
  assert.equal(sum, speeds * DT * steps);
}

const stoa = (moving) => async () => {
  const game = await instantiate('movers');
  game.stoa_open(moving);
  return {
    run: game.stoa_steps,
    check(steps) {
      assert.equal(game.stoa_ticks(), steps);
      checkSum(game.stoa_sum(), moving ? steps : 0);
    },
  };
};

async function stoa_ts() {
  const game = await instantiate('scripted', {}, 1, 'move');
  return { run: game.stoa_steps, check: (steps) => checkSum(globalThis.benchmarkSum().sum, steps) };
}

async function bare() {
  const game = await instantiate('movers');
  game.bare_open();
  return { run: game.bare_steps, check: (steps) => checkSum(game.bare_sum(), steps) };
}

function bitecs() {
  const pair = () => ({ x: new Float32Array(MOVERS + 1), y: new Float32Array(MOVERS + 1) });
  const [world, Position, Velocity] = [createWorld(), pair(), pair()];
  for (let i = 0; i < MOVERS; i++) {
    const entity = addEntity(world);
    addComponent(world, entity, Position);
    addComponent(world, entity, Velocity);
    Velocity.x[entity] = i % 7;
    Velocity.y[entity] = i % 5;
  }
  function move() {
    const entities = query(world, [Position, Velocity]);
    const [{ x, y }, { x: vx, y: vy }] = [Position, Velocity];
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      x[entity] += vx[entity] * DT;
      y[entity] += vy[entity] * DT;
    }
  }
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  return {
    run(steps) {
      while (steps--) move();
    },
    check: (steps) => checkSum(total(Position.x) + total(Position.y), steps),
  };
}

export const move_1m = {
  contenders: { stoa: stoa(true), bare, bitecs, stoa_ts },
  sittings: 3,
  targets: { bare: { atMost: 1.15 }, bitecs: { faster: 2.5 }, stoa_ts: { of: ['bitecs'], atMost: 1.3 } },
};

export const idle_1m = {
  contenders: { stoa: stoa(false), moving: stoa(true) },
  targets: { moving: { atMost: 0.02 } },
};

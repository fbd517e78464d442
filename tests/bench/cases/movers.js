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

function pick(nth) {
  let bits = Math.imul(nth, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) % MOVERS;
}

const picked = Uint32Array.from({ length: 100_000 }, (_, i) => pick(i));
const checkVisits = (sum, steps) => assert.equal(sum, steps * picked.reduce((total, mover) => total + (mover % 7), 0));

const stoa = (system, check) => async () => {
  const game = await instantiate('movers');
  game.stoa_open(['move', 'nudge', 'visit'].indexOf(system));
  return {
    run: game.stoa_steps,
    check(steps) {
      assert.equal(game.stoa_ticks(), steps);
      check(game.stoa_sum(), steps);
    },
  };
};
const moving = stoa('move', checkSum);

async function stoa_ts() {
  const game = await instantiate('scripted', {}, 1, 'move');
  return { run: game.stoa_steps, check: (steps) => checkSum(globalThis.benchmarkSum().sum, steps) };
}

const bare = (inPlace) => async () => {
  const game = await instantiate('movers');
  game.bare_open(inPlace);
  return { run: game.bare_steps, check: (steps) => checkSum(game.bare_sum(), steps) };
};

async function bareHandles() {
  const game = await instantiate('movers');
  game.bare_open(true);
  game.bare_pick();
  return { run: game.bare_visits, check: (steps) => checkVisits(game.bare_sum(), steps) };
}

const bitecs = (visiting) => () => {
  const pair = () => ({ x: new Float32Array(MOVERS + 1), y: new Float32Array(MOVERS + 1) });
  const [world, Position, Velocity] = [createWorld(), pair(), pair()];
  const movers = new Uint32Array(MOVERS);
  for (let i = 0; i < MOVERS; i++) {
    const entity = (movers[i] = addEntity(world));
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
  const handles = picked.map((mover) => movers[mover]);
  function visit() {
    const [{ x }, { x: vx }] = [Position, Velocity];
    for (let i = 0; i < handles.length; i++) x[handles[i]] += vx[handles[i]];
  }
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  return {
    run(steps) {
      while (steps--) (visiting ? visit : move)();
    },
    check: (steps) => (visiting ? checkVisits : checkSum)(total(Position.x) + total(Position.y), steps),
  };
};

export const move_1m = {
  contenders: { stoa: moving, bare: bare(false), inplace: bare(true), bitecs: bitecs(false), stoa_ts },
  sittings: 3,
  targets: { bare: { atMost: 1.1 }, bitecs: { faster: 2.5 }, stoa_ts: { of: ['bitecs'], atMost: 1.3 } },
};

export const idle_1m = {
  contenders: { stoa: stoa('none', (sum) => assert.equal(sum, 0)), moving },
  targets: { moving: { atMost: 0.02 } },
};

export const sparse_1m = {
  contenders: { stoa: stoa('nudge', (sum, steps) => assert.equal(sum, 2 * 1000 * DT * steps)), moving },
  targets: { moving: { atMost: 0.25 } },
};

export const random_access = {
  contenders: { stoa: stoa('visit', checkVisits), bitecs: bitecs(true), bare: bareHandles },
  targets: { bitecs: { atMost: 2 } },
};

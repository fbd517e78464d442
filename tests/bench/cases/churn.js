// Entities and components that come and go. In every contender, an entity's A is set to its number and its B to twice
// that. The system that destroys it or removes its B first adds both to a sum.
import assert from 'node:assert/strict';
import * as bit from 'bitecs';
import { createQuery, createWorld, Not, trait } from 'koota';
import { createEntitySystem, World } from 'piecs';
import { instantiate } from '../wasm.js';

const ENTITIES = 1000;
const SUM = (3 * ENTITIES * (ENTITIES - 1)) / 2;
const CYCLE = { sum: SUM, alive: 0 };
const RESHAPE = { sum: SUM, alive: ENTITIES };

const checker = (expected, result) => (cycles) =>
  assert.deepEqual(result(), { sum: expected.sum * cycles, alive: expected.alive });

const repeat = (cycle) => (count) => {
  while (count--) cycle();
};

const column = () => ({ value: new Uint32Array(ENTITIES + 1) });

const stoa = (name, expected) => async () => {
  const game = await instantiate('churn');
  game[`open_${name}`]();
  return {
    run: (cycles) => game.stoa_steps(2 * cycles),
    check: checker(expected, () => ({ sum: game.sum(), alive: game.alive() })),
  };
};

function piecsCycle() {
  const world = new World();
  const [A, B, a, b] = [world.createComponentId(), world.createComponentId(), column().value, column().value];
  const pair = world.prefabricate([A, B]);
  let total = 0;
  function destroy(entities) {
    let sum = 0;
    for (let i = entities.length - 1; i >= 0; i--) {
      const entity = entities[i];
      sum += a[entity] + b[entity];
      world.deleteEntity(entity);
    }
    total += sum;
  }
  world.registerSystem(createEntitySystem(destroy, (q) => q.prefabricated(pair))).initialize();
  function cycle() {
    for (let i = 0; i < ENTITIES; i++) {
      const entity = world.createEntity(pair);
      a[entity] = i;
      b[entity] = 2 * i;
    }
    world.update();
  }
  return { run: repeat(cycle), check: checker(CYCLE, () => ({ sum: total, alive: pair.entities.length })) };
}

function piecsReshape() {
  const world = new World();
  const [A, B, a, b] = [world.createComponentId(), world.createComponentId(), column().value, column().value];
  const [single, pair] = [world.prefabricate([A]), world.prefabricate([A, B])];
  let total = 0;
  // With both archetypes prefabricated, transformEntity() is its quickest way to add and remove.
  function add(entities) {
    for (let i = entities.length - 1; i >= 0; i--) {
      const entity = entities[i];
      world.transformEntity(entity, pair);
      b[entity] = 2 * a[entity];
    }
  }
  function remove(entities) {
    let sum = 0;
    for (let i = entities.length - 1; i >= 0; i--) {
      const entity = entities[i];
      sum += a[entity] + b[entity];
      world.transformEntity(entity, single);
    }
    total += sum;
  }
  world.registerSystem(createEntitySystem(add, (q) => q.every(A).not(B)));
  world.registerSystem(createEntitySystem(remove, (q) => q.every(B))).initialize();
  for (let i = 0; i < ENTITIES; i++) a[world.createEntity(single)] = i;
  return {
    run: repeat(() => world.update()),
    check: checker(RESHAPE, () => ({ sum: total, alive: single.entities.length })),
  };
}

function bitecsCycle() {
  const [world, A, B] = [bit.createWorld(), column(), column()];
  let total = 0;
  function cycle() {
    for (let i = 0; i < ENTITIES; i++) {
      const entity = bit.addEntity(world);
      bit.addComponent(world, entity, A);
      bit.addComponent(world, entity, B);
      A.value[entity] = i;
      B.value[entity] = 2 * i;
    }
    const entities = bit.query(world, [A, B]);
    for (let i = entities.length - 1; i >= 0; i--) {
      const entity = entities[i];
      total += A.value[entity] + B.value[entity];
      bit.removeEntity(world, entity);
    }
  }
  return { run: repeat(cycle), check: checker(CYCLE, () => ({ sum: total, alive: bit.query(world, [A]).length })) };
}

function bitecsReshape() {
  const [world, A, B] = [bit.createWorld(), column(), column()];
  for (let i = 0; i < ENTITIES; i++) {
    const entity = bit.addEntity(world);
    bit.addComponent(world, entity, A);
    A.value[entity] = i;
  }
  let total = 0;
  // Every entity lacks B here, and a query without Not(B) is one less for it to keep up.
  function cycle() {
    for (const entity of bit.query(world, [A])) {
      bit.addComponent(world, entity, B);
      B.value[entity] = 2 * A.value[entity];
    }
    const entities = bit.query(world, [B]);
    for (let i = entities.length - 1; i >= 0; i--) {
      const entity = entities[i];
      total += A.value[entity] + B.value[entity];
      bit.removeComponent(world, entity, B);
    }
  }
  const alive = () => bit.query(world, [A, bit.Not(B)]).length;
  return { run: repeat(cycle), check: checker(RESHAPE, () => ({ sum: total, alive: alive() })) };
}

function kootaCycle() {
  const [world, A, B] = [createWorld(), trait({ value: 1 }), trait({ value: 2 })];
  const pairs = createQuery(A, B);
  let total = 0;
  function destroy([a, b], entities) {
    for (const entity of entities) {
      total += a.value[entity.id()] + b.value[entity.id()];
      entity.destroy();
    }
  }
  function cycle() {
    for (let i = 0; i < ENTITIES; i++) world.spawn(A({ value: i }), B({ value: 2 * i }));
    world.query(pairs).useStores(destroy);
  }
  return { run: repeat(cycle), check: checker(CYCLE, () => ({ sum: total, alive: world.query(A).length })) };
}

function kootaReshape() {
  const [world, A, B] = [createWorld(), trait({ value: 1 }), trait({ value: 2 })];
  const [all, pairs] = [createQuery(A), createQuery(A, B)];
  for (let i = 0; i < ENTITIES; i++) world.spawn(A({ value: i }));
  let total = 0;
  function add([a], entities) {
    for (const entity of entities) entity.add(B({ value: 2 * a.value[entity.id()] }));
  }
  function remove([a, b], entities) {
    for (const entity of entities) {
      total += a.value[entity.id()] + b.value[entity.id()];
      entity.remove(B);
    }
  }
  function cycle() {
    world.query(all).useStores(add);
    world.query(pairs).useStores(remove);
  }
  return { run: repeat(cycle), check: checker(RESHAPE, () => ({ sum: total, alive: world.query(A, Not(B)).length })) };
}

export const entity_cycle = {
  contenders: { stoa: stoa('entity_cycle', CYCLE), piecs: piecsCycle, bitecs: bitecsCycle, koota: kootaCycle },
  targets: { best: { of: ['bitecs', 'piecs', 'koota'], faster: 1.5 } },
};

export const add_remove = {
  contenders: { stoa: stoa('add_remove', RESHAPE), piecs: piecsReshape, bitecs: bitecsReshape, koota: kootaReshape },
  targets: { best: { of: ['bitecs', 'piecs', 'koota'], faster: 1.5 } },
};

// An exclusive relation from 100,000 lasting sources to 10,000 targets that come and go. Source i has the number i, and
// first targets the one numbered i % TARGETS. A walk adds up each source's number XOR its target's.
import assert from 'node:assert/strict';
import * as bit from 'bitecs';
import { createWorld, getStore, relation, trait } from 'koota';
import { measure } from '../measure.js';
import { instantiate } from '../wasm.js';

const SOURCES = 100_000;
const TARGETS = 10_000;
const BITECS_LIMIT_MS = 10_000;

const finalTarget = (i) => (i % 10 === 0 ? i + 1 : i) % TARGETS;

function expectedSum(retargeted) {
  let sum = 0;
  for (let i = 0; i < SOURCES; i++) sum += i ^ (retargeted ? finalTarget(i) : i % TARGETS);
  return sum;
}

/** `open` gives the four stages, and `related`, which counts the sources that have a target. */
const contender = (open) => async () => {
  const { relate, walk, retarget, destroy, related } = await open();
  let total = 0;
  return {
    run(count) {
      while (count--) {
        relate();
        total += walk();
        retarget();
        destroy();
      }
    },
    check(cycles) {
      assert.deepEqual([total, related()], [cycles * expectedSum(false), 0]);
      relate();
      retarget();
      assert.deepEqual([walk(), related()], [expectedSum(true), SOURCES]);
    },
  };
};

async function stoa() {
  const game = await instantiate('links');
  game.stoa_open();
  const [relate, walk, retarget, destroy] = [0, 1, 2, 3].map((stage) => () => game.stoa_stage(stage));
  return { relate, walk, retarget, destroy, related: game.related };
}

// For each target that is asked about or removed, bitECS registers a query, which tests every entity. So its walk goes
// by source, which needs none. Removing all the targets would still take minutes, so one cycle is timed, and is cut
// short. Its figure is therefore a lower bound.
function timeBitecs() {
  const [world, Targets] = [bit.createWorld(), bit.createRelation(bit.makeExclusive)];
  const numbers = new Uint32Array(SOURCES + TARGETS + 1);
  const spawn = (length) =>
    Array.from({ length }, (_, i) => {
      const entity = bit.addEntity(world);
      numbers[entity] = i;
      return entity;
    });
  const sources = spawn(SOURCES);
  const targetOf = (source) => bit.getRelationTargets(world, source, Targets)[0];

  const began = performance.now();
  const targets = spawn(TARGETS);
  for (let i = 0; i < SOURCES; i++) bit.addComponent(world, sources[i], Targets(targets[i % TARGETS]));
  let sum = 0;
  for (const source of sources) sum += numbers[source] ^ numbers[targetOf(source)];
  for (let i = 0; i < SOURCES; i += 10) bit.addComponent(world, sources[i], Targets(targets[(i + 1) % TARGETS]));
  let removed = 0;
  do bit.removeEntity(world, targets[removed++]);
  while (removed < TARGETS && performance.now() - began < BITECS_LIMIT_MS);
  const ms = performance.now() - began;

  const spared = sources.filter((_, i) => finalTarget(i) >= removed);
  assert.deepEqual([sum, sources.filter(targetOf)], [expectedSum(false), spared]);
  return ms;
}

function koota() {
  const [world, Targets, Numbered] = [createWorld(), relation({ exclusive: true }), trait({ value: 0 })];
  const sources = Array.from({ length: SOURCES }, (_, value) => world.spawn(Numbered({ value })));
  const numbers = getStore(world, Numbered).value;
  let targets = [];
  return {
    relate() {
      targets = Array.from({ length: TARGETS }, () => world.spawn());
      for (let i = 0; i < SOURCES; i++) sources[i].add(Targets(targets[i % TARGETS]));
    },
    walk() {
      let sum = 0;
      for (let i = 0; i < TARGETS; i++) {
        for (const source of world.query(Targets(targets[i]))) sum += numbers[source.id()] ^ i;
      }
      return sum;
    },
    retarget() {
      for (let i = 0; i < SOURCES; i += 10) sources[i].add(Targets(targets[(i + 1) % TARGETS]));
    },
    destroy() {
      for (const target of targets) target.destroy();
    },
    related: () => sources.filter((source) => source.targetFor(Targets) !== undefined).length,
  };
}

export const relate_100k = {
  contenders: { stoa: contender(stoa), koota: contender(koota) },
  targets: { best: { of: ['bitecs', 'koota'], faster: 10 } },
  measure: async (contenders, options) => ({
    ...(await measure(contenders, options)),
    bitecs: { median: timeBitecs() },
  }),
};

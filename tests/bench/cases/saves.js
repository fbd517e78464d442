// Going back, saving and loading. tests/bench/games/rewind/game.c has the worlds.
import assert from 'node:assert/strict';
import * as bit from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer, f32, u32 } from 'bitecs/serialization';
import { instantiate } from '../wasm.js';

const RECORDS = 100_000;
const SUM = RECORDS * (RECORDS - 1);

const roundTrips = (name) => async () => {
  const game = await instantiate('rewind');
  game.open_motes();
  let seen = 0;
  return {
    run: (count) => (seen += game[`${name}_round_trips`](count)),
    // Each sees its own write, and none of those before it.
    check: (count) => assert.equal(seen, 2 * count),
  };
};

export const checkpoint_1m = {
  contenders: { stoa: roundTrips('stoa'), copy: roundTrips('copy') },
  targets: { copy: { faster: 20 } },
};

const eights = (back) => async () => {
  const game = await instantiate('rewind');
  game.open_yard();
  return {
    run: (count) => game.run_eights(count, back),
    check: (count) => assert.equal(game.stoa_ticks(), 120 + 8 * (back ? 1 : count)),
  };
};

export const rollback_8 = {
  contenders: { stoa: eights(true), forward: eights(false) },
  targets: { forward: { atMost: 1.3 } },
};

async function stoaSaves() {
  const game = await instantiate('rewind');
  game.open_records();
  let loaded = 0;
  return {
    run: (count) => (loaded += game.save_and_load(count)),
    check: (count) => assert.deepEqual([loaded, game.sum_records()], [count, SUM]),
  };
}

// It loads into the entities that it saved, which spares it making any. Its buffer is made once.
function bitecsSaves() {
  const world = bit.createWorld();
  const columns = [...'abcdefg'].map((name) => [name, f32(new Float32Array(RECORDS + 1))]);
  const Record = Object.fromEntries([
    ...columns,
    ...[...'hij'].map((name) => [name, u32(new Uint32Array(RECORDS + 1))]),
  ]);
  const ids = new Map();
  for (let i = 0; i < RECORDS; i++) {
    const entity = bit.addEntity(world);
    bit.addComponent(world, entity, Record);
    Record.a[entity] = Record.j[entity] = i;
    ids.set(entity, entity);
  }
  const save = createSnapshotSerializer(world, [Record], new ArrayBuffer(16 << 20));
  const load = createSnapshotDeserializer(world, [Record], ids);
  return {
    run(count) {
      while (count--) {
        const bytes = save();
        Record.j[RECORDS] = 0;
        load(bytes);
      }
    },
    check: () =>
      assert.equal(
        bit.query(world, [Record]).reduce((sum, id) => sum + Record.a[id] + Record.j[id], 0),
        SUM,
      ),
  };
}

export const save_100k = {
  contenders: { stoa: stoaSaves, bitecs: bitecsSaves },
  targets: { bitecs: { faster: 5 } },
};

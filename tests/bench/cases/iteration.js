// Small worlds, where the fixed costs of a step, a system and a chunk show. games/iteration is Stoa's side.
// The systems of bitecs and piecs are written out one by one, so that the JIT can specialise each for its own arrays.
import { LETTERS, contendersFor } from '../engines.js';

const PEERS = ['bitecs', 'piecs', 'koota'];
const SCRIPT = { of: PEERS, atMost: 1.3 };

const repeat = (count, kinds) => kinds.flatMap((kind) => Array(count).fill(kind));

function doubleCells(cells, names) {
  for (const name of names) if (name in cells) cells[name] *= 2;
}

function swapCells(cells, a, b) {
  if (a in cells && b in cells) [cells[a], cells[b]] = [cells[b], cells[a]];
}

function doubleStore([{ value }], entities) {
  for (let i = 0, count = entities.length; i < count; i++) value[entities[i].id()] <<= 1;
}

function swapStores([{ value: a }, { value: b }], entities) {
  for (let i = 0, count = entities.length; i < count; i++) {
    const entity = entities[i].id();
    const held = a[entity];
    a[entity] = b[entity];
    b[entity] = held;
  }
}

export const packed_5 = {
  contenders: contendersFor({
    entities: repeat(1000, [[...'ABCDE']]),
    step(cells) {
      doubleCells(cells, [...'ABCDE']);
    },
    stoa: 'open_packed',
    bitecs: ({ A, B, C, D, E }, world, query) => [
      () => {
        const entities = query(world, [A]);
        for (let i = 0, count = entities.length; i < count; i++) A[entities[i]] <<= 1;
      },
      () => {
        const entities = query(world, [B]);
        for (let i = 0, count = entities.length; i < count; i++) B[entities[i]] <<= 1;
      },
      () => {
        const entities = query(world, [C]);
        for (let i = 0, count = entities.length; i < count; i++) C[entities[i]] <<= 1;
      },
      () => {
        const entities = query(world, [D]);
        for (let i = 0, count = entities.length; i < count; i++) D[entities[i]] <<= 1;
      },
      () => {
        const entities = query(world, [E]);
        for (let i = 0, count = entities.length; i < count; i++) E[entities[i]] <<= 1;
      },
    ],
    piecs: ({ A, B, C, D, E }) => [
      [
        ['A'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) A[entities[i]] <<= 1;
        },
      ],
      [
        ['B'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) B[entities[i]] <<= 1;
        },
      ],
      [
        ['C'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) C[entities[i]] <<= 1;
        },
      ],
      [
        ['D'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) D[entities[i]] <<= 1;
        },
      ],
      [
        ['E'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) E[entities[i]] <<= 1;
        },
      ],
    ],
    koota: [
      [['A'], doubleStore],
      [['B'], doubleStore],
      [['C'], doubleStore],
      [['D'], doubleStore],
      [['E'], doubleStore],
    ],
  }),
  targets: { best: { of: PEERS, faster: 8 }, stoa_ts: SCRIPT },
};

export const simple_iter = {
  contenders: contendersFor({
    entities: repeat(1000, [[...'AB'], [...'ABC'], [...'ABCD'], [...'ABCE']]),
    step(cells) {
      for (const [a, b] of ['AB', 'CD', 'CE']) swapCells(cells, a, b);
    },
    stoa: 'open_simple',
    bitecs: ({ A, B, C, D, E }, world, query) => [
      () => {
        const entities = query(world, [A, B]);
        for (let i = 0, count = entities.length; i < count; i++) {
          const entity = entities[i];
          const held = A[entity];
          A[entity] = B[entity];
          B[entity] = held;
        }
      },
      () => {
        const entities = query(world, [C, D]);
        for (let i = 0, count = entities.length; i < count; i++) {
          const entity = entities[i];
          const held = C[entity];
          C[entity] = D[entity];
          D[entity] = held;
        }
      },
      () => {
        const entities = query(world, [C, E]);
        for (let i = 0, count = entities.length; i < count; i++) {
          const entity = entities[i];
          const held = C[entity];
          C[entity] = E[entity];
          E[entity] = held;
        }
      },
    ],
    piecs: ({ A, B, C, D, E }) => [
      [
        ['A', 'B'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) {
            const entity = entities[i];
            const held = A[entity];
            A[entity] = B[entity];
            B[entity] = held;
          }
        },
      ],
      [
        ['C', 'D'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) {
            const entity = entities[i];
            const held = C[entity];
            C[entity] = D[entity];
            D[entity] = held;
          }
        },
      ],
      [
        ['C', 'E'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) {
            const entity = entities[i];
            const held = C[entity];
            C[entity] = E[entity];
            E[entity] = held;
          }
        },
      ],
    ],
    koota: [
      [['A', 'B'], swapStores],
      [['C', 'D'], swapStores],
      [['C', 'E'], swapStores],
    ],
  }),
  targets: { best: { of: PEERS, faster: 6 }, stoa_ts: SCRIPT },
};

export const frag_iter = {
  contenders: contendersFor({
    entities: repeat(
      100,
      LETTERS.map((letter) => [letter, 'Data']),
    ),
    step(cells) {
      doubleCells(cells, ['Data', 'Z']);
    },
    stoa: 'open_fragmented',
    bitecs: ({ Data, Z }, world, query) => [
      () => {
        const entities = query(world, [Data]);
        for (let i = 0, count = entities.length; i < count; i++) Data[entities[i]] <<= 1;
      },
      () => {
        const entities = query(world, [Z]);
        for (let i = 0, count = entities.length; i < count; i++) Z[entities[i]] <<= 1;
      },
    ],
    piecs: ({ Data, Z }) => [
      [
        ['Data'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) Data[entities[i]] <<= 1;
        },
      ],
      [
        ['Z'],
        (entities) => {
          for (let i = 0, count = entities.length; i < count; i++) Z[entities[i]] <<= 1;
        },
      ],
    ],
    koota: [
      [['Data'], doubleStore],
      [['Z'], doubleStore],
    ],
  }),
  targets: { best: { of: PEERS, faster: 4 }, stoa_ts: SCRIPT },
};

// Finds a way through cavern by trying moves from checkpoints. `node tests/web/support/cavern-player.js` plays what it
// finds from the title on, and writes the recording that tests/web/cavern.test.js replays.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gameUrl, loadLibrary, root } from '../../support/built.js';

const STEPS_IN_A_MOVE = 8;
const MOVES = [[], ['ArrowUp'], ...['ArrowLeft', 'ArrowRight'].flatMap((key) => [[key], [key, 'Space']]), ['Space']];
const KEYS = [...new Set(MOVES.flat())];
const MOST_OPEN = 250;
/** For each level, the columns and rows to head for, from its bottom left, and perhaps the column to push the crate to. */
const ROUTES = [
  [
    [44, 3],
    [44, 10],
    [61, 9],
  ],
  [
    [17, 2, 18],
    [21, 5],
    [33, 2],
    [33, 11],
    [8, 11],
    [4, 13],
    [4, 21],
    [9, 22],
    [28, 22],
    [34, 22],
    [33, 30],
    [25, 30],
    [10, 30],
    [4, 30],
  ],
  [
    [17, 5],
    [22, 5],
    [35, 5],
    [42, 5],
    [42, 9],
    [50, 8],
    [56, 6],
    [62, 5],
    [67, 5],
    [68, 10],
    [76, 10],
  ],
];

const { start } = await loadLibrary();
const open = (options) =>
  start(gameUrl('cavern'), {
    mode: 'inline',
    paused: true,
    seed: 1,
    storage: mkdtempSync(join(tmpdir(), 'cavern-')),
    ...options,
  });

function press(game, keys, steps = STEPS_IN_A_MOVE) {
  for (const key of KEYS) game.input.setControl(key, Number(keys.includes(key)));
  return game.step(steps);
}

const runOf = ({ inspect }) => inspect.states().find(({ kind }) => kind === 'Run').value;

function look({ inspect, tick }) {
  const first = (column, filter) => inspect.column(column, filter).values[0] ?? 0;
  const [x, y, rising] = ['Transform.x', 'Transform.y', 'Mover.velocity_y'].map((column) => first(column, 'Hero'));
  const [liftXs, liftYs] = ['x', 'y'].map((axis) => inspect.column(`Transform.${axis}`, 'Lift').values);
  const near = [...liftXs.keys()].filter((at) => Math.hypot(liftXs[at] - x, liftYs[at] - y) < 170);
  const crate = first('Transform.x', 'Crate');
  const place = [
    x / 8,
    y / 7,
    rising / 150,
    first('Mover.velocity_x', 'Hero') / 100,
    first('Mover.gravity', 'Hero'),
    Math.abs(crate - x) < 80 ? crate / 3 : 0,
  ];
  const { level, mode, falls } = runOf({ inspect });
  const time = near.length > 0 ? tick / STEPS_IN_A_MOVE : 0;
  const key = String([...place, time].map(Math.floor));
  return {
    key,
    falls,
    done: mode === 'won' ? Infinity : level,
    x: x / 16 - 0.5,
    y: y / 16,
    crate: crate / 16 - 0.5,
    time,
    stands: first('Mover.normal_y', 'Hero') > 0,
  };
}

/** The moves that end this level. It tries first from what is furthest along the route, and least visited. */
async function search(game) {
  const { done: level } = look(game);
  const [seen, visits] = [new Set(), new Map()];
  const waiting = [{ checkpoint: await game.checkpoint(), moves: [[]], rank: 0, stage: 0 }];
  for (let furthest = -1; waiting.length > 0;) {
    const { checkpoint, moves, stage } = waiting.shift();
    if (stage > furthest) console.log(`Heading for ${ROUTES[level][(furthest = stage)]}`);
    for (const move of MOVES) {
      // The keys that are down outlast a restore.
      await press(game, moves.at(-1), 1);
      await game.restore(checkpoint);
      await press(game, move);
      const { key: place, falls, done, x, y, crate, time, stands } = look(game);
      const key = `${place} ${move.includes('Space')}`;
      if (done > level) return [...moves.slice(1), move];
      if (falls > 0 || seen.has(key)) continue;
      seen.add(key);
      const spot = String([x, y, 4 * crate, time / 4].map(Math.round));
      visits.set(spot, (visits.get(spot) ?? 0) + 1);
      const away = (at) => {
        const [column, row, pushed = crate] = ROUTES[level][at];
        return Math.hypot(column - x, (row - y) * (row > y ? 4 : 0.5)) + 4 * Math.abs(pushed - crate);
      };
      const next = stage + Number(stands && away(stage) < 1.2 && stage + 1 < ROUTES[level].length);
      // A way that has taken longer gets a little ahead, or none would wait for a lift.
      const rank = away(next) - 100 * next + visits.get(spot) / 8 - moves.length / 4;
      waiting.push({ checkpoint: await game.checkpoint(), moves: [...moves, move], rank, stage: next });
    }
    waiting.sort((a, b) => a.rank - b.rank);
    for (const each of [{ checkpoint }, ...waiting.splice(MOST_OPEN)]) await each.checkpoint.release();
  }
  throw new Error(`Level ${level + 1} has no way out.`);
}

const player = await open({ record: true });
await press(player, ['Space']);
await press(player, []);
while (look(player).done < Infinity) {
  const scout = await open({ load: await player.save() });
  for (const move of await search(scout)) await press(player, move);
  await scout.destroy();
  await press(player, [], 60);
  console.log(runOf(player));
}
writeFileSync(join(root, 'tests/web/fixtures/cavern.replay'), await player.recording.save());
await player.destroy();

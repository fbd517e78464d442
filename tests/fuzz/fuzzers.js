// Fuzzers of what the page reads, each through to a running game. docs/fuzzing.md is the manual.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { loadGame, root } from '../support/built.js';
import { altered } from '../web/support/recordings.js';
import { changeBytes, changeJson, changes, pick } from './mutations.js';
import { damagedSave } from './saves.js';

const read = (path) => readFileSync(join(root, 'tests', path));

const FILTERS = [
  'Health ! Turret ! Hidden',
  'Ship | Numbers.count >= 4 ! Bits.flag',
  'Numbers.single == 0.5 | Numbers.huge < 18446744073709551615',
  'Numbers.debt <= -1 Numbers.tint != #112233',
  'Rich.label == "héllo" | Rich.label != ‘a’',
  'Rich.gaps[1] > 3 Rich.limit == null Rich.home.y < 0x10',
  'Bits.mood > idle | Rich.weapon == sword | Rich.target == #1',
  'Rich.route != null Bits.nibble < -6.5 Shield.hp = 1e2',
];
const WORDS = [
  ...FILTERS.flatMap((filter) => filter.split(' ')),
  ...['NaN', '-Infinity', '1e999', '-0', '4294967296', '9'.repeat(400), '0x' + 'f'.repeat(300), '#' + '9'.repeat(20)],
  ...['true', '""', '"\\u0000"', '"\\ud800"', '\ud83d', '"', 'Rich.stops[99999999999]', 'Rich.home.', 'Rich.gaps'],
  ...['__proto__', 'Rich.constructor', '.', 'Rich.stops.length', 'Rich.weapon.damage'],
];

function changeFilter(filter, steps) {
  const words = filter.split(' ');
  for (const [where, how, what] of steps) {
    const at = where % (words.length || 1);
    const alike = words.flatMap((word, index) => (/^[=!<>]=?$/.test(word) ? [index + 1] : []));
    pick(
      [
        () => words.splice(at, 1),
        () => words.splice(at, 0, pick(WORDS, what)),
        () => (words[at] = pick(WORDS, what)),
        () => (words[pick(alike, where) ?? at] = pick(WORDS, what)),
        () => words.push(...pick(FILTERS, what).split(' ')),
        () => (words[at] = new TextDecoder().decode(changeBytes(Buffer.from(words[at] ?? ''), [[what, where, how]]))),
      ],
      how,
    )();
  }
  return words.join(' ');
}

/** The page's matcher and the simulation's take the same filters, and agree on them. */
async function filters({ open, attempt, check }) {
  const { inspect, commands } = await open('kinds');
  await commands.addSamples({ count: 12 });
  const texts = fc.tuple(fc.constantFrom(...FILTERS), changes).map((parts) => changeFilter(...parts));
  await check(texts, 200, async (filter) => {
    const matches = await attempt(() => inspect.query(filter));
    if (!matches.done || !filter.trim()) return;
    await inspect.pauseWhen(filter);
    assert.equal(inspect.breakpoint().entity, matches.value[0] ?? null);
  });
}

/** A file loads whole or not at all. What the page has passed, the simulation can read. */
const sceneFilesOf = (name, path) =>
  async function sceneFiles({ open, attempt, check }) {
    const game = await open(name);
    const { inspect, scenes } = game;
    const bytes = read(path);
    const file = JSON.parse(String(bytes).replace(/^\/\/.*| \/\/ forward.*/gm, ''));
    const { components, columns, behaviours, systems } = inspect.description;
    const words = [components, columns, behaviours, systems].flat().map((each) => each.name);
    const sources = fc.oneof(
      { weight: 5, arbitrary: changes.map((steps) => JSON.stringify(changeJson(file, steps, words))) },
      { weight: 1, arbitrary: changes.map((steps) => changeBytes(bytes, steps)) },
    );
    await check(sources, 60, async (source) => {
      const before = inspect.count();
      const load = await attempt(() => scenes.load(source));
      assert.notEqual(load.error?.code, 'BAD_MESSAGE', load.error?.message);
      if (load.done) {
        await game.step();
        await attempt(() => scenes.export(load.value.id));
        await scenes.unload(load.value.id);
      }
      assert.equal(inspect.count(), before);
    });
  };

/** Views of the messages' payloads, where damage leaves the acts whole. */
function payloadsIn(acts) {
  const payloads = [];
  for (let at = 0; at < acts.length;) {
    const act = acts[at++];
    const size = act < 2 ? acts.readUInt32LE(at + 4) : 0;
    if (act < 3) at += 8;
    if (size > 0) payloads.push(acts.subarray(at, (at += size)));
  }
  return payloads;
}

const DAMAGE = [
  (parts, steps) => (parts.header = changeJson(parts.header, steps)),
  (parts, steps) => (parts.acts = changeBytes(parts.acts, steps)),
  ...Array(3).fill(({ acts }, steps) => {
    const payload = pick(payloadsIn(acts), steps[0][2]);
    payload.set(changeBytes(payload, steps, true));
  }),
];

/** The damage is done inside the gzip, whose own check would otherwise find it all. */
async function recordings({ open, attempt, check }) {
  const fixture = read('web/fixtures/tally-v1.replay');
  await check(fc.tuple(fc.noBias(fc.nat(DAMAGE.length - 1)), changes), 15, async ([how, steps]) => {
    const replay = altered(fixture, (parts) => DAMAGE[how](parts, steps));
    const { done, value: game } = await attempt(() => open('tally', { replay }));
    if (!done) return;
    // A divergence pauses it once, and the last steps are live.
    for (const steps of [1000, 1000, 2]) await game.step(steps);
    await attempt(() => game.replay.finished);
    await game.destroy();
  });
}

/** A save loads whole or not at all. One that loads can be stepped, and a checkpoint undoes it. */
const savesOf = (name) =>
  async function saves({ open, attempt, check }) {
    const game = await open(name);
    await game.commands.setBirds?.({ count: 20 });
    await game.step(20);
    const [save, mark, hash] = [await game.save(), await game.checkpoint(), await game.inspect.hash()];
    await check(fc.tuple(changes, fc.boolean()), 40, async (damage) => {
      await game.restore(mark);
      assert.equal(await game.inspect.hash(), hash, 'The checkpoint has not undone the last save.');
      const load = await attempt(() => game.load(damagedSave(save, ...damage)));
      if (!load.error) await attempt(() => game.step(2));
      else assert.equal(await game.inspect.hash(), hash, `The world has changed: ${load.error.message}`);
    });
  };

export const FUZZERS = {
  filters,
  'scene files of every kind': sceneFilesOf('kinds', 'web/fixtures/version-1.scene.json'),
  'scene files with hooks': sceneFilesOf('depot', 'games/depot/assets/yard.scene.json'),
  recordings,
  'saves with hooks': savesOf('depot'),
  'saves with TypeScript and tiles': savesOf('cavern'),
  'saves with physics': savesOf('tumble'),
  'saves in 3D': savesOf('flock'),
};

/** Runs one round of a fuzzer. Resolves with how often its attempts were `done`, and how often each code refused one. */
export async function runRound({ start, StoaError }, name, seed) {
  const games = [];
  const outcomes = {};
  const tools = {
    async open(game, options) {
      games.push(await start(await loadGame(game), { paused: true, mode: 'inline', ...options }));
      // Damaged input may raise errors that the game survives. A fatal one still fails its step.
      games.at(-1).on('error', () => {});
      return games.at(-1);
    },
    async attempt(action) {
      const result = await Promise.resolve()
        .then(action)
        .then(
          (value) => ({ done: true, value }),
          (error) => ({ done: false, error }),
        );
      const { done, error } = result;
      if (!done && (!(error instanceof StoaError) || error.code === 'TRAP')) throw error;
      const outcome = done ? 'done' : error.code;
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      return result;
    },
    check: (inputs, numRuns, holds) => fc.assert(fc.asyncProperty(inputs, holds), { seed, numRuns }),
  };
  try {
    await FUZZERS[name](tools);
  } finally {
    await Promise.all(games.map((game) => game.destroy()));
  }
  return outcomes;
}

// Checkpoints, saves and resuming, through the facade. The native tests have the formats and the migrations.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { loadGame, root } from '../support/built.js';
import { failureOf, MODES, record, until, useGames } from './support/games.js';
import { scriptStarter } from './support/scripts.js';

const startGame = useGames();
const DEMOS = { arena: 240, cavern: 90, flock: 6, hello: 40, orrery: 40, swarm: 12, tumble: 90 };

async function hashAfter(game, steps) {
  await game.step(steps);
  return game.inspect.hash();
}

/** Gets a demo past its title, and gives it some input. */
async function play(game) {
  await game.commands.choose?.({ item: 0 });
  await game.commands.setPopulation?.({ count: 2000 });
  for (const { name, kind } of game.input.actions().slice(0, 1))
    game.input.press(name, kind === 'stick' ? { x: 1 } : undefined);
}

test('every demo is listed here', () => {
  const isGame = (name) =>
    readdirSync(join(root, 'demos', name)).some((file) => file.endsWith('.c') || file === 'game.ts');
  expect(readdirSync(join(root, 'demos')).filter((name) => isGame(name))).toEqual(Object.keys(DEMOS));
});

test('a load that has replaced the world resolves, whatever the game then raises', async () => {
  const { game } = await scriptStarter(startGame)({ options: "onLoad() { throw new Error('late'); }" });
  const save = await game.save();
  await game.step(3);
  const errors = record(game, 'error');
  await game.load(save);
  expect([game.tick, errors.map(({ message }) => message)]).toEqual([0, [expect.stringContaining('late')]]);
});

// The demos take the two modes in turn.
test.each(Object.entries(DEMOS).map((demo, index) => [...demo, index % 2 ? MODES : MODES.toReversed()]))(
  '%s passes the check of restores, and is the same game without it in the other mode',
  async (name, steps, [mode, other]) => {
    const games = [await startGame(name, { mode, checkRestore: 3 }), await startGame(name, { mode: other })];
    for (const game of games) await play(game);
    expect(await hashAfter(games[0], steps)).toBe(await hashAfter(games[1], steps));
  },
);

describe.each(MODES)('%s', (mode) => {
  test('the check of restores finds a C global', async () => {
    const game = await startGame('keeper', { mode, checkRestore: 8 });
    await game.step(20);
    await game.commands.cheat();
    const error = await failureOf(() => game.step(2));
    expect([error.code, error.message]).toEqual([
      'DIVERGED',
      expect.stringContaining('The state Purse differs at tick 21'),
    ]);
  });

  test('a checkpoint is restored any number of times, and the page reads that tick', async () => {
    const game = await startGame('arena', { mode });
    await game.commands.choose({ item: 0 });
    await game.step(200);
    const [mark, tally] = [await game.checkpoint(), game.channels.tally.value];
    const future = await hashAfter(game, 200);
    for (let round = 0; round < 2; round++) {
      await game.restore(mark);
      expect([mark.tick, game.tick, game.channels.tally.value]).toEqual([200, 200, tally]);
      expect(await hashAfter(game, 200)).toBe(future);
    }
    mark.release();
    mark.release();
    expect((await failureOf(() => game.restore(mark))).code).toBe('NO_CHECKPOINT');
    expect((await failureOf(() => game.restore(200))).code).toBe('BAD_ARGUMENT');
    const other = await startGame('hello', { mode });
    expect((await failureOf(async () => game.restore(await other.checkpoint()))).code).toBe('NO_CHECKPOINT');
  });

  test('the game resumes from the tick that is shown, and its recording has only what led to the present', async () => {
    const game = await startGame('tally', { mode, record: { checkEvery: 1 } });
    const { history } = game.inspect;
    await history.keep(16 << 20);
    const hashes = [];
    for (let tick = 1; tick <= 50; tick++) {
      if (tick % 7 === 0) game.input.tap('push');
      hashes[tick] = await hashAfter(game, 1);
    }
    await history.show(37);
    await history.resume();
    expect([game.tick, game.paused, history.shown, history.ticks().at(-1)]).toEqual([37, true, null, 37]);
    expect(game.inspect.count('Bead')).toBe(5);
    await game.commands.write({ text: 'another way' });
    const end = await hashAfter(game, 5);
    expect(end).not.toBe(hashes[42]);

    const replay = await startGame('tally', { mode, replay: await game.recording.save() });
    await replay.step(42);
    expect([replay.tick, replay.replay.divergedAt, replay.inspect.count('Bead')]).toEqual([42, null, 5]);

    await game.resume();
    await history.show(40);
    await history.resume();
    expect(game.paused).toBe(false);
  });
});

test.each(['arena', 'cavern', 'flock', 'hello', 'orrery', 'swarm'])(
  'a save of %s has the same future in a new game',
  async (name) => {
    const game = await startGame(name);
    await game.commands.choose?.({ item: 0 });
    await game.step(DEMOS[name]);
    const [save, hash] = [await game.save(), await game.inspect.hash()];
    const loaded = await startGame(name, { load: new Blob([save]), mode: 'inline', seed: 9 });
    expect([loaded.tick, await loaded.inspect.hash()]).toEqual([game.tick, hash]);
    expect(await hashAfter(loaded, DEMOS[name])).toBe(await hashAfter(game, DEMOS[name]));
  },
);

test('a save that is wrong is refused with a code, and the game goes on', async () => {
  const game = await startGame('hello');
  const errors = record(game, 'error');
  const [save, hash] = [await game.save(), await hashAfter(game, 5)];
  const foreign = await (await startGame('tally')).save();
  const huge = Object.defineProperty(new Blob([]), 'size', { value: 2 ** 30 });
  const sources = [save.subarray(0, 100), new Uint8Array(0), 'no/such/file', foreign, huge, 7];
  const failures = await Promise.all(sources.map((source) => failureOf(() => game.load(source))));
  expect(failures.map(({ code }) => code)).toEqual([
    'BAD_SAVE',
    'BAD_SAVE',
    'BAD_SAVE',
    'WRONG_GAME',
    'LIMIT',
    'BAD_ARGUMENT',
  ]);
  expect([await game.inspect.hash(), errors]).toEqual([hash, []]);
  expect((await failureOf(() => startGame('hello', { load: foreign }))).code).toBe('WRONG_GAME');
});

test('a recording that starts from a save needs no other file', async () => {
  const first = await startGame('hello');
  await first.step(100);
  const game = await startGame('hello', { load: await first.save(), record: true });
  game.input.press('steer', { x: 1 });
  const hash = await hashAfter(game, 70);
  const replay = await startGame('hello', { replay: await game.recording.save(), paused: false });
  await until(() => replay.replay.state !== 'playing');
  expect([replay.replay.divergedAt, replay.tick, await replay.inspect.hash()]).toEqual([null, 170, hash]);
});

test('a save of format 1 opens whole', async () => {
  const game = await startGame('tally', { load: readFileSync(new URL('fixtures/tally-v1.save', import.meta.url)) });
  expect([game.tick, game.inspect.count('Bead'), await game.commands.peek()]).toEqual([30, 3, 436]);
  expect([...game.inspect.column('Bead.place').values].every((place) => place > 0)).toBe(true);
});

test('commands keep their order while the code for saves is fetched, and go on if it is missing', async () => {
  const game = await startGame('tally');
  const [{ tick }] = await Promise.all([game.checkpoint(), game.step(5)]);
  expect([tick, game.tick]).toEqual([0, 5]);

  const manifest = await loadGame('tally');
  const worker = { ...manifest.deferred.worker, url: 'no/such.wasm' };
  const lacking = await startGame({ ...manifest, deferred: { worker } });
  const [failure] = await Promise.all([failureOf(lacking.save), lacking.step(5)]);
  expect([failure.code, lacking.tick]).toEqual(['LOAD_FAILED', 5]);
});

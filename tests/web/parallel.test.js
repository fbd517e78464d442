import threads from 'node:worker_threads';
import { describe, expect, jest, test } from '@jest/globals';
import { failureOf, MODES, record, until, useGames } from './support/games.js';

const play = useGames();

/** Lists the workers that start from now on. `instead(index)` may give a script to run in place of one, or throw. */
function watchWorkers(instead) {
  const { Worker } = threads;
  const workers = [];
  jest.spyOn(threads, 'Worker').mockImplementation(function (url, options) {
    const script = instead?.(workers.length);
    workers.push(script ? new Worker(script, { eval: true }) : new Worker(url, options));
    return workers.at(-1);
  });
  return workers;
}

const ended = (workers) => workers.every(({ threadId }) => threadId === -1);

/** One step takes `meeting` threads at once, and the memory grows under the helpers before the last ones. */
async function hashAfterRun(game, meeting = 0) {
  await game.commands.plan({ meeting, deed: 'none' });
  await game.step();
  await game.commands.addTiles({ count: 200_000 });
  await game.step();
  await game.commands.plan({ meeting: 0, deed: 'none' });
  await game.step(3);
  return game.inspect.hash();
}

test('the hash is the same inline and on any number of threads, which all take part and end with the game', async () => {
  const expected = await hashAfterRun(await play('threads', { mode: 'inline', threads: 4 }));
  const workers = watchWorkers();
  for (const count of [1, 2, 8]) {
    const game = await play('threads', { threads: count });
    expect(await hashAfterRun(game, count)).toBe(expected);
    expect(workers).toHaveLength(count);
    await game.destroy();
    expect(ended(workers.splice(0))).toBe(true);
  }
  expect([...console.error.mock.calls, ...console.warn.mock.calls]).toEqual([]);
});

test('a game with no parallel system starts no helper', async () => {
  const workers = watchWorkers();
  await (await play('tally', { threads: 4 })).step();
  expect(workers).toHaveLength(1);
});

test.each([
  ['is refused', () => JSON.parse('no threads'), 1],
  ['fails to load', () => 'throw new Error("no script")', 1],
  ['never comes', () => 'setInterval(() => {}, 1000)', 0],
])('the game does without a helper that %s', async (_, instead, warnings) => {
  const expected = await hashAfterRun(await play('threads', { mode: 'inline' }));
  watchWorkers((index) => index > 0 && instead());
  const game = await play('threads', { threads: 3 });
  expect(await hashAfterRun(game)).toBe(expected);
  await until(() => console.warn.mock.calls.length >= warnings);
  expect(game.mode).toBe('worker');
  expect(console.warn.mock.calls).toEqual(Array(warnings).fill([expect.stringContaining('fewer threads')]));
});

test.each([
  ['trap', 'TRAP', 'unreachable'],
  ['assertion', 'ASSERTION_FAILED', 'deed != Deed_assertion'],
  ['recursion', 'TRAP', 'out of bounds'],
  ['allocate', 'IN_PARALLEL', 'malloc()'],
])("%s in a helper is the game's crash, and ends every thread", async (deed, code, cause) => {
  const workers = watchWorkers();
  const game = await play('threads', { threads: 2 });
  await game.commands.plan({ meeting: 2, deed });
  const error = await failureOf(() => game.step());
  expect(error).toMatchObject({ code, system: 'mix', tick: 1, fatal: true, message: expect.stringContaining(cause) });
  await until(() => ended(workers));
});

test("a body that runs into another thread's stack is a crash", async () => {
  const game = await play('threads', { threads: 1 });
  await game.commands.plan({ meeting: 0, deed: 'depth' });
  await expect(game.step()).rejects.toMatchObject({ code: 'TRAP', message: expect.stringContaining('its stack') });
});

describe.each(MODES)('%s', (mode) => {
  test('a spawn is refused, and the game goes on', async () => {
    const game = await play('threads', { mode, threads: 2 });
    const [errors, count] = [record(game, 'error'), game.inspect.count()];
    await game.commands.plan({ meeting: mode === 'worker' ? 2 : 0, deed: 'spawn' });
    await game.step();
    expect(errors).toMatchObject([{ code: 'IN_PARALLEL', system: 'mix', tick: 1, fatal: false }]);
    expect(game.inspect.count()).toBe(count);
  });

  test.each(['allocate', 'print'])('to %s with the C library is a crash, on one thread too', async (deed) => {
    const game = await play('threads', { mode, threads: 1 });
    await game.commands.plan({ meeting: 0, deed });
    await expect(game.step()).rejects.toMatchObject({ code: 'IN_PARALLEL', system: 'mix', fatal: true });
  });
});

test.each([0, 9, 1.5, '2', null])('threads: %j is refused', async (count) => {
  await expect(play('threads', { threads: count })).rejects.toMatchObject({
    code: 'BAD_ARGUMENT',
    message: expect.stringContaining('options.threads'),
  });
});

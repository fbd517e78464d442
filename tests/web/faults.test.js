import { describe, expect, test } from '@jest/globals';
import { failureOf, MODES, record, until, useGames } from './support/games.js';

const play = useGames();

/** The faults game, past the error that it starts with. */
async function playFaults(options) {
  const game = await play('faults', options);
  await game.commands.count();
  return { game, errors: record(game, 'error') };
}

describe.each(MODES)('%s', (mode) => {
  test.each([
    ['trap', 'TRAP', /unreachable/],
    ['assertion', 'ASSERTION_FAILED', /assert\(plan->fault != Fault_assertion\) failed .* game\.c:\d+/],
    ['abort', 'TRAP', /abort\(\)/],
    ['overflow', 'TRAP', /out of bounds/],
    ['clock', 'TRAP', /clock_time_get/],
  ])('%s raises one error that names the system and tick, and rejects every command', async (fault, code, cause) => {
    const { game, errors } = await playFaults({ mode });
    await game.commands.schedule({ fault, tick: 5 });
    const results = await Promise.allSettled([game.step(10), game.commands.count()]);
    expect(errors).toHaveLength(1);
    const [error] = errors;
    expect(error).toMatchObject({
      code,
      system: 'saboteur',
      tick: 5,
      fatal: true,
      message: expect.stringMatching(cause),
    });
    expect(error.message).toContain('in saboteur at tick 5');
    expect(results.map(({ reason }) => reason)).toEqual([error, error]);
    await expect(game.resume()).rejects.toBe(error);
    expect([game.inspect.count(), game.inspect.count('Grain.born == 0')]).toEqual([100, 100]);
    await game.destroy();
    expect(console.error.mock.calls.filter(([logged]) => logged.fatal)).toEqual([[error]]);
  });

  test('a crash in a command names the command', async () => {
    const { game } = await playFaults({ mode });
    await expect(game.commands.crash()).rejects.toMatchObject({ code: 'TRAP', system: 'crash', tick: 0 });
  });

  test('misuse is an error that the game survives', async () => {
    const { game, errors } = await playFaults({ mode });
    await game.commands.schedule({ fault: 'misuse', tick: 2 });
    await game.step(4);
    expect(errors).toMatchObject([{ code: 'STALE_ENTITY', system: 'saboteur', tick: 2, fatal: false }]);
    expect(game.tick).toBe(4);
  });

  test('an error that nobody handles fails step(), once its steps have run', async () => {
    const game = await play('faults', { mode });
    await expect(game.step()).rejects.toMatchObject({ message: expect.stringContaining('complaint') });
    await game.step();
    // The same mistake, each time within a second of the last.
    for (const tick of [3, 6]) {
      await game.commands.schedule({ fault: 'misuse', tick });
      await expect(game.step(3)).rejects.toMatchObject({ code: 'STALE_ENTITY', system: 'saboteur', tick });
    }
    expect(game.tick).toBe(8);

    // A command's rejection and a listener each handle one.
    expect((await failureOf(() => game.commands.addGrains({ count: 10_000_000 }))).code).toBe('OUT_OF_MEMORY');
    await game.step();
    const stopListening = game.on('error', () => {});
    await game.commands.schedule({ fault: 'misuse', tick: 10 });
    await game.step();
    stopListening();
    await game.commands.schedule({ fault: 'misuse', tick: 11 });
    await expect(game.step()).rejects.toMatchObject({ tick: 11 });
  });

  test('an error from before start() resolved reaches a listener that is added right after', async () => {
    const errors = record(await play('faults', { mode }), 'error');
    await until(() => errors.length > 0);
    expect(errors).toMatchObject([{ code: 'BAD_ARGUMENT', message: expect.stringContaining('complaint') }]);
  });

  test('a spawn that does not fit in memory is refused, and the game goes on', async () => {
    const { game } = await playFaults({ mode });
    let added = 0;
    const error = await failureOf(async () => {
      for (;;) added += await game.commands.addGrains({ count: 20_000 });
    });
    expect(error).toMatchObject({ code: 'OUT_OF_MEMORY', fatal: false });
    expect(added).toBeGreaterThanOrEqual(200_000);
    for (let i = 0; i < 6; i++) await game.step();
    expect(game.inspect.count()).toBe(100 + added);
  });

  test('running out of memory in a step halts the game with one error', async () => {
    const { game, errors } = await playFaults({ mode });
    // Each lot takes the pages that the one before has given up for shared ones.
    for (let i = 0; i < 20; i++) await game.commands.addGrains({ count: 20_000 });
    const error = await failureOf(async () => {
      await game.commands.hoard();
      // The first step is the first to need a second page for each chunk.
      await game.step();
    });
    expect(error).toMatchObject({ code: 'OUT_OF_MEMORY', fatal: true });
    expect(errors.filter(({ fatal }) => fatal)).toEqual([error]);
    expect(game.inspect.count()).toBe(400_100);
  });

  test('retained snapshots give up their entities, oldest first, before the game halts', async () => {
    const { game } = await playFaults({ mode });
    await game.commands.addGrains({ count: 400_000 });
    const retained = [];
    // Each keeps 1.6 MB of ages.
    for (let i = 0; i < 60; i++) retained.push(await game.step().then(() => game.inspect.retain()));
    expect(() => retained[0].column('Grain.age')).toThrow(expect.objectContaining({ code: 'OUT_OF_MEMORY' }));
    expect(retained[0].channel('tally')).toBe(1);
    expect(new Set(retained[55].column('Grain.age').values)).toEqual(new Set([56]));
    expect(new Set(game.inspect.column('Grain.age').values)).toEqual(new Set([60]));
  });

  test('what C prints reaches the log line by line, with no character cut in two', async () => {
    const { game } = await playFaults({ mode });
    const lines = record(game, 'log');
    await game.commands.print({ text: 'one %s\ntwo' });
    expect(lines.splice(0)).toEqual(['one %s', 'two'].map((text) => ({ text, system: 'print', tick: 0 })));
    const long = '🜁é'.repeat(500);
    await game.commands.print({ text: long });
    expect(lines.map(({ text }) => text).join('')).toBe(long);
  });
});

test('a worker that is stuck in a loop raises stall, and can be destroyed', async () => {
  const { game } = await playFaults({ mode: 'worker', stallMs: 100 });
  const [stalls, lines] = [record(game, 'stall'), record(game, 'log')];
  await game.commands.schedule({ fault: 'hang', tick: 3 });
  const stepping = failureOf(() => game.step(5));
  await until(() => lines.length > 0 && stalls.at(-1)?.system === 'saboteur' && stalls.at(-1).tick === 3);
  expect(stalls.at(-1)).toMatchObject({ code: 'STALLED', fatal: false });
  expect(lines[0].text).toBe('about to hang');
  await game.destroy();
  expect((await stepping).code).toBe('DESTROYED');
});

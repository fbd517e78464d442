// Recording a run, and playing it back.
import { describe, expect, test } from '@jest/globals';
import { StoaError } from 'stoa-engine';
import { playTurn } from './support/arena-player.js';
import { failureOf, MODES, record, until, useGames } from './support/games.js';
import { altered } from './support/recordings.js';

const open = useGames();

/** Ends a run, and gives what a replay must reach. */
async function finish(game) {
  await game.pause();
  const [file, hash] = await Promise.all([game.recording.save(), game.inspect.hash()]);
  return { file, hash, tick: game.tick };
}

async function runFor(game, ticks) {
  const goal = game.tick + ticks;
  await game.resume();
  await until(() => game.tick >= goal || game.paused);
}

async function replayed(name, file, options) {
  const game = await open(name, { replay: file, ...options });
  await game.step(game.replay.lastTick + 1);
  await game.replay.finished;
  return game;
}

test('a minute of arena reaches the same hash in a worker and inline', async () => {
  const game = await open('arena', { mode: 'worker', seed: 7, record: true });
  const playUntil = async (tick) => {
    while (game.tick < tick) await playTurn(game);
  };
  await playUntil(1200);
  await game.setTimeScale(4);
  for (const key of ['KeyW', 'KeyD', 'KeyS']) {
    game.input.release('move');
    game.input.setControl(key, 1);
    await runFor(game, 40);
    game.input.setControl(key, 0);
    await game.pause();
  }
  await game.inspect.set(game.inspect.find('player'), 'Transform.x', 321);
  await game.inspect.spawn({ prefab: 'Brute' });
  await playUntil(3600);
  const { file, hash, tick } = await finish(game);
  expect(game.channels.tally.value.seconds).toBeGreaterThan(30);
  expect(file.length).toBeLessThan(10_000);

  for (const mode of MODES) {
    const again = await replayed('arena', file, { mode });
    expect([again.tick, await again.inspect.hash()]).toEqual([tick, hash]);
    expect(again.channels.tally.value).toEqual(game.channels.tally.value);
  }
}, 120_000);

describe.each(MODES)('%s', (mode) => {
  test('every act keeps its place, whatever the pace of the recording and of the replay', async () => {
    const game = await open('tally', { mode, seed: 2n ** 63n, record: { checkEvery: 1 } });
    await game.setTimeScale(8);
    for (let round = 0; round < 6; round++) {
      game.input.setControl('Space', 1);
      await runFor(game, 5);
      // The pause lands in a step whose input has been resolved.
      game.input.setControl('Space', 0);
      await Promise.all([game.commands.write({ text: 'é' }), game.pause(), game.commands.write({ text: 'b' })]);
      game.input.tap('push');
      await game.step(2);
      await game.inspect.set(game.inspect.query('Bead')[0], 'Bead.speed', round);
      await game.inspect.enableSystem('slide', round !== 2);
    }
    await game.inspect.pauseWhen('Bead.place > 1');
    await game.step(9);
    await game.setTimeScale(0);
    await game.resume();
    await game.commands.write({ text: 'still' });
    await game.pause();
    await game.step(3);
    const file = await game.recording.save();

    const again = await open('tally', { replay: file, paused: false, mode: MODES.find((other) => other !== mode) });
    await again.setTimeScale(16);
    again.input.tap('push');
    await again.replay.finished;
    expect(again.replay).toMatchObject({ state: 'ended', lastTick: game.tick, divergedAt: null });
    expect([again.tick, again.paused, again.inspect.count('Bead')]).toEqual([game.tick, true, 12]);
    expect(await again.commands.peek()).toBe(await game.commands.peek());
  });

  test('a replay can be inspected but not changed, and goes live after its end', async () => {
    const game = await open('tally', { mode, record: true });
    await game.commands.write({ text: 'a' });
    game.input.setControl('Space', 1);
    await game.step(50);
    const again = await open('tally', { mode, replay: new Blob([await game.recording.save()]) });
    expect([again.tick, again.replay.state, again.recording, game.replay]).toEqual([0, 'playing', null, null]);
    await again.inspect.pauseWhen('Bead');
    await again.step(20);
    expect(again.tick).toBe(1);
    const [bead] = again.inspect.query('Bead');
    const hash = await again.inspect.hash();
    for (const change of [() => again.commands.write({ text: 'x' }), () => again.inspect.destroy(bead)]) {
      expect(await failureOf(change)).toMatchObject({ code: 'REPLAYING', message: expect.stringMatching(/replayed/) });
    }
    expect(await again.inspect.hash()).toBe(hash);
    await again.step(1000);
    expect([again.tick, again.replay.state, again.channels.tally.value.held]).toEqual([50, 'ended', 50]);

    // The key that the recording left held is let go.
    await again.step(5);
    expect([again.tick, again.replay.state, again.channels.tally.value.held]).toEqual([55, 'live', 50]);
    again.input.tap('push');
    await again.inspect.destroy(bead);
    await again.step();
    expect(again.inspect.count('Bead')).toBe(1);
  });

  test('a shipped scene file and one that is loaded later come from the recording', async () => {
    const game = await open('depot', { mode, record: true });
    await game.step(5);
    const entities = Array.from({ length: 20_000 }, (_, x) => ({ prefab: 'Pebble', components: { Spot: { x } } }));
    await game.scenes.load({ version: 1, scenes: { Beach: { entities } } });
    await game.step(5);
    const { file, hash } = await finish(game);
    const again = await replayed('depot', file, { mode });
    expect(await again.inspect.hash()).toBe(hash);
    expect(await again.scenes.loaded()).toEqual(await game.scenes.loaded());
    expect(await failureOf(() => again.scenes.unload(2))).toMatchObject({ code: 'REPLAYING' });
    await Promise.all([game.step(3), again.step(3)]);
    expect(await again.inspect.hash()).toBe(await game.inspect.hash());
    expect(console.error).not.toHaveBeenCalled();
  });

  test('a crash can be saved, and happens again at its tick', async () => {
    const game = await open('faults', { mode, record: true });
    await game.commands.schedule({ fault: 'trap', tick: 77 });
    await failureOf(() => game.step(100));
    const again = await open('faults', { mode, replay: await game.recording.save() });
    await failureOf(() => again.step(100));
    expect(await failureOf(() => again.replay.finished)).toMatchObject({ code: 'TRAP', tick: 77, system: 'saboteur' });
    await game.destroy();
    expect(await failureOf(() => game.recording.save())).toMatchObject({ code: 'DESTROYED' });
  });
});

test('a stuck game can be saved', async () => {
  const game = await open('faults', { mode: 'worker', record: true, stallMs: 100 });
  await game.commands.schedule({ fault: 'hang', tick: 5 });
  game.step(9).catch(() => {});
  const again = await open('faults', { mode: 'inline', replay: await game.recording.save() });
  expect(again.replay.lastTick).toBe(5);
});

test('assets come in at the recorded ticks, and one that is on its way at the end still arrives', async () => {
  const game = await open('media', { mode: 'inline', record: true });
  await game.step(3);
  const early = await game.recording.save();
  await runFor(game, 20);
  const { file, hash } = await finish(game);
  expect(await (await replayed('media', file)).inspect.hash()).toBe(hash);

  const again = await replayed('media', early);
  await again.step(2);
  expect(again.inspect.count('Prop')).toBe(1);

  // Given time to load, the asset's answer goes to the world together with the step that waits for it.
  const loaded = await replayed('media', early, { mode: 'inline' });
  await new Promise((resolve) => setTimeout(resolve, 200));
  await loaded.step(2);
  expect(loaded.inspect.count('Prop')).toBe(1);

  const bare = altered(file, (parts) => (parts.acts = Buffer.of(4, 5)));
  expect(await failureOf(() => open('media', { replay: bare }))).toMatchObject({ code: 'WRONG_GAME' });
});

test.each([
  [true, 120],
  [{ checkEvery: 1 }, 71],
])('with record: %j, a change after tick 70 is found at tick %i', async (option, tick) => {
  const game = await open('tally', { mode: 'inline', record: option });
  await game.step(70);
  await game.commands.write({ text: 'abc' });
  await game.step(100);
  const file = altered(await game.recording.save(), ({ acts }) => acts.write('x', acts.indexOf('abc')));
  const again = await open('tally', { replay: file });
  const errors = record(again, 'error');
  await again.step(1000);
  const error = await failureOf(() => again.replay.finished);
  expect(error).toBeInstanceOf(StoaError);
  expect(error).toMatchObject({ code: 'DIVERGED', tick, message: expect.stringContaining(`tick ${tick}`) });
  expect([again.tick, again.paused, again.replay.divergedAt]).toEqual([tick, true, tick]);
  await again.step(1000);
  await until(() => errors.length > 0);
  expect([again.tick, again.replay.state, errors]).toEqual([170, 'ended', [error]]);
});

test('a full recording stops, says so, and still replays', async () => {
  const game = await open('tally', { mode: 'inline', record: true });
  const errors = record(game, 'error');
  expect(game.recording.limit).toBe(6 * 2 ** 20);
  for (let tick = 0; tick < 110; tick++)
    await Promise.all([game.commands.write({ text: 'x'.repeat(60_000) }), game.step()]);
  await until(() => errors.length > 0);
  expect(errors).toMatchObject([{ code: 'LIMIT', tick: 104, fatal: false }]);
  expect([game.tick, game.recording.stoppedAt]).toEqual([110, 104]);
  expect(game.recording.bytes).toBeLessThanOrEqual(game.recording.limit);
  expect((await replayed('tally', await game.recording.save())).tick).toBe(104);
});

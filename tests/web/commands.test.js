import { describe, expect, test } from '@jest/globals';
import { StoaError } from 'stoa-engine';
import { failureOf, MODES, record, until, useGames } from './support/games.js';

const play = useGames();

const DEFAULTS = {
  flag: true,
  nibble: -1,
  byte: 1,
  score: 2,
  huge: 3n,
  debt: -4n,
  single: Infinity,
  precise: 0.25,
  tint: 0x11223344,
  target: null,
  label: 'none',
  mood: 'flee',
  weapon: 'sword',
  limit: null,
  stops: [7, 8, 9],
  home: { x: 5, y: 6 },
  charge: 10,
};

describe.each(MODES)('%s', (mode) => {
  test('every kind goes to a command and comes back, and fields that are left out take their defaults', async () => {
    const game = await play('kinds', { mode });
    expect(game.mode).toBe(mode);
    const value = {
      flag: false,
      nibble: -8,
      byte: 255,
      score: -(2 ** 31),
      huge: 2n ** 64n - 1n,
      debt: -(2n ** 63n),
      single: 1.5,
      precise: 0.1,
      tint: 0xffffffff,
      target: game.inspect.find('ship'),
      label: '\ufeff<b>ünï 🜁</b>',
      mood: 'chase',
      weapon: 'bow',
      limit: 0,
      stops: [-1, 0, 32767],
      home: { x: 1, y: -1 },
      charge: 100,
    };
    expect(await game.commands.echo({ value })).toEqual(value);
    expect(await game.commands.echo({ value: {} })).toEqual(DEFAULTS);
    expect(await game.commands.echo({ value: { huge: 5, home: { x: 1 } } })).toEqual({
      ...DEFAULTS,
      huge: 5n,
      home: { x: 1, y: 2 },
    });
    expect([...(await game.commands.echoBytes({ data: Uint8Array.of(0, 1, 255) }))]).toEqual([0, 1, 255]);
    expect(game.tick).toBe(0);
  });

  test('a bad argument rejects with a code and the name of the field, and changes nothing', async () => {
    const game = await play('kinds', { mode });
    const dead = game.inspect.find('sample');
    await game.commands.destroy({ target: dead });
    const before = await game.inspect.hash();
    const bad = {
      BAD_ARGUMENT: {
        flag: [1, 'true', null],
        nibble: [8, -9],
        byte: [256, -1, 1.5, '1', 1n, NaN],
        score: [2 ** 31],
        huge: [-1n, 2n ** 64n, 2 ** 53],
        debt: [2n ** 63n],
        single: [NaN, Infinity, 1e39, '1'],
        precise: [-Infinity],
        tint: ['#fff', 2 ** 32],
        target: [-1, 0.5, 'ship'],
        label: [5, null, 'a\0b', '\ud800'],
        mood: [0],
        limit: [NaN],
        stops: [[1, 2], 'abc', [1, 2, 40_000]],
        home: [{}, [1, 2], null],
        charge: [101],
      },
      UNKNOWN_NAME: { mood: ['angry'], weapon: ['axe'], colour: [1], home: [{ x: 1, z: 1 }] },
      LIMIT: { label: ['é'.repeat(40_000)] },
      STALE_ENTITY: { target: [dead, 987_654] },
    };
    for (const [code, fields] of Object.entries(bad)) {
      for (const [field, values] of Object.entries(fields)) {
        for (const value of values) {
          const error = await failureOf(() => game.commands.echo({ value: { [field]: value } }));
          expect(error).toBeInstanceOf(StoaError);
          expect([field, value, error.code, error.message]).toEqual([
            field,
            value,
            code,
            expect.stringContaining(field),
          ]);
        }
      }
    }
    await expect(game.commands.echo()).rejects.toThrow('echo.value is missing, and has no default. Pass a value of');
    await expect(game.commands.echo(5)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    await expect(game.commands.echoBytes({ data: [1] })).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    await expect(game.commands.echoBytes({ data: new Uint8Array(2 ** 24) })).rejects.toMatchObject({ code: 'LIMIT' });
    await expect(game.step(-1)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    await expect(game.setTimeScale(17)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    await expect(game.commands.shout({ words: '' })).rejects.toMatchObject({ code: 'REFUSED' });
    expect(await game.inspect.hash()).toBe(before);

    await game.commands.echo({ value: {} });
    expect(await game.inspect.hash()).not.toBe(before);
  });

  test.each([true, false])(
    'a flood far larger than the rings runs in order, exactly once (paused: %s)',
    async (paused) => {
      const game = await play('faults', { mode, paused });
      const length = 30_000;
      const replies = Array.from({ length }, (_, i) =>
        game.commands.count({ padding: 'x'.repeat(i % 1000 ? i % 97 : 50_000) }),
      );
      expect((await Promise.all(replies)).findIndex((reply, i) => reply !== i)).toBe(-1);
      expect(game.channels.tally.value).toBe(length);
    },
  );

  test('past the bound on the backlog a command is refused, and those before it still run', async () => {
    const game = await play('faults', { mode });
    const padding = 'x'.repeat(60_000);
    // These take a byte each. Their answers fill the outbox and the rest fill the ring, so a worker can't keep up.
    const jam = Array.from({ length: 25_000 }, () => game.pause());
    const results = await Promise.allSettled(Array.from({ length: 700 }, () => game.commands.count({ padding })));
    await Promise.all(jam);
    const accepted = results.findIndex(({ status }) => status === 'rejected');
    expect(accepted).toBeGreaterThanOrEqual(Math.floor((2 ** 25 - jam.length) / 60_010));
    expect(results.slice(accepted).map(({ reason }) => reason.code)).toEqual(Array(700 - accepted).fill('QUEUE_FULL'));
    expect(await game.commands.count()).toBe(accepted);
  });

  test.each([true, false])("a read right after the await sees the command's effect (paused: %s)", async (paused) => {
    const game = await play('faults', { mode, paused });
    for (let i = 1; i <= 40; i++) {
      await game.commands.count();
      expect(game.channels.tally.value).toBe(i);
    }
  });

  test('pause, step, resume and the time scale', async () => {
    const game = await play('kinds', { mode });
    expect([game.tick, game.paused, game.timeScale]).toEqual([0, true, 1]);
    await game.step();
    await game.step(1000);
    expect(game.tick).toBe(1001);
    await game.setTimeScale(4);
    await game.resume();
    expect([game.paused, game.timeScale]).toEqual([false, 4]);
    await until(() => game.tick > 1020 && game.stats.steps > 0);
    expect(game.stats).toMatchObject({ frameMs: 0, drawCalls: 0, totalDroppedSteps: expect.any(Number) });
    expect(game.stats.memoryBytes).toBeGreaterThan(game.stats.pageBytes);
    // The next step is then days away, and commands must not wait for it.
    await game.setTimeScale(1e-9);
    await game.pause();
    const { tick } = game;
    await game.step(3);
    expect([game.tick, game.paused]).toEqual([tick + 3, true]);
  });

  test('a channel is a store whose value keeps its identity until it changes', async () => {
    const game = await play('kinds', { mode });
    const { subscribe, get } = game.channels.hud;
    const seen = [];
    const stop = subscribe((value) => seen.push(value));
    expect(seen).toHaveLength(1);
    await game.commands.setHud({ x: 1, title: 'one' });
    await game.step(5);
    await game.commands.setHud({ x: 1, title: 'one' });
    await game.commands.setHud({ x: 1, title: 'two' });
    expect(seen.map(({ title }) => title)).toEqual(['', 'one', 'two']);
    expect(seen[2]).toEqual({ cursor: { x: 1, y: 0 }, title: 'two', mood: 'idle' });
    expect(seen[2].cursor).toBe(seen[1].cursor);
    expect(get()).toBe(seen[2]);
    stop();
    await game.commands.setHud({ x: 2 });
    expect(seen).toHaveLength(3);
  });

  test('events reach the page from the start hook to the stop hook, whatever another listener throws', async () => {
    const game = await play('kinds', { mode });
    game.on('Shout', () => {
      throw new Error('A careless listener.');
    });
    const shouts = record(game, 'Shout');
    const ship = game.inspect.find('ship');
    expect(() => game.on('Private', () => {})).toThrow(expect.objectContaining({ code: 'UNKNOWN_NAME' }));
    await game.commands.shout({ words: 'ahoy ⚓' });
    await game.step(5);
    await game.destroy();
    expect(shouts).toEqual([
      { words: 'started', by: null, volume: 0n },
      { words: 'ahoy ⚓', by: null, volume: 2n ** 64n - 1n },
      { words: 'lift-off', by: ship, volume: 0n },
      { words: 'stopped', by: null, volume: 0n },
    ]);
  });

  test('commands, channels and table rows that are declared later appear', async () => {
    const game = await play('kinds', { mode });
    expect(game.commands.greet).toBeUndefined();
    await game.commands.expand();
    expect(await game.commands.greet()).toBe('hello');
    expect(game.channels.latecomer.value).toBe(7);
    expect((await game.commands.echo({ value: { weapon: 'axe' } })).weapon).toBe('axe');
    expect(game.inspect.table('Weapon').axe).toEqual({ damage: 5, sound: 'thud' });
  });
});

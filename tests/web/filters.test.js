// Filters, searches and sorts. Each filter is also given to the simulation, as a breakpoint.
import { describe, expect, test } from '@jest/globals';
import { failureOf, MODES, until, useGames } from './support/games.js';

const open = useGames();

/** `kinds`, with 30 more samples, of which the first three differ in every way. */
async function samples() {
  const game = await open('kinds', { mode: 'inline' });
  const { inspect } = game;
  await game.commands.addSamples({ count: 30 });
  const [a, b, c] = inspect.query('Numbers.count < 3');
  const edits = [
    [a, 'Numbers.single', 0.1],
    [b, 'Numbers.single', -3],
    [a, 'Numbers.huge', 2n ** 64n - 2n],
    [b, 'Numbers.debt', 5n],
    [a, 'Numbers.precise', -1e300],
    [a, 'Rich.label', 'a "b" | c'],
    [b, 'Rich.label', 'item 10'],
    [c, 'Rich.label', 'item 9'],
    [a, 'Rich.limit', 2],
    [b, 'Rich.limit', -2],
    [b, 'Rich.stops', [0, 7, 0]],
    [c, 'Rich.home', { x: -4 }],
    [c, 'Rich.weapon', 'sword'],
    [c, 'Numbers.tint', 0x112233ff],
  ];
  await Promise.all(edits.map((edit) => inspect.set(...edit)));
  return game;
}

const FILTERS = {
  Turret: (c) => c.Turret,
  'Health !Turret  !Hidden': (c) => c.Ship,
  'Ship|Hidden': (c) => c.Ship || c.Hidden,
  'Ship | Numbers.count=4 !Hidden': (c) => c.Ship || c.Numbers?.count === 4,
  'Numbers.count >= 28 Bits.flag | Bits.nibble == 4': (c) => c.Numbers?.count === 28,
  'Numbers.count>3.5 Numbers.count<=0x6': (c) => c.Numbers?.count > 3 && c.Numbers.count < 7,
  'Bits.flag': (c) => c.Bits?.flag,
  '!Bits.flag Bits.nibble < -6': (c) => c.Bits?.flag === false && c.Bits.nibble < -6,
  'Bits.mood > idle': (c) => c.Bits && c.Bits.mood !== 'idle',
  'Numbers.single == 0.1': (c) => c.Numbers?.single === Math.fround(0.1),
  'Numbers.precise < -1e299': (c) => c.Numbers?.precise < 0,
  'Numbers.huge < 18446744073709551615': (c) => c.Numbers?.huge === 2n ** 64n - 2n,
  'Numbers.debt > -1': (c) => c.Numbers?.debt === 5n,
  'Numbers.tint == #112233': (c) => c.Numbers?.tint === 0x112233ff,
  'Rich.label == "a \\"b\\" | c"': (c) => c.Rich?.label === 'a "b" | c',
  "Rich.label != héllo Rich.label != 'item 9'": (c) => c.Rich && !['héllo', 'item 9'].includes(c.Rich.label),
  'Rich.label == “item 9” | Rich.label==‘item 10’': (c) => c.Rich?.label.startsWith('item'),
  'Rich.weapon == sword': (c) => c.Rich?.weapon === 'sword',
  'Rich.limit <= 0': (c) => c.Rich?.limit === -2,
  'Rich.limit != null': (c) => typeof c.Rich?.limit === 'number',
  'Rich.limit != 2 Numbers.count < 3': (c) => c.Numbers?.count < 3 && c.Rich.limit !== 2,
  'Rich.gaps[1] == 4 Rich.gaps[0] == null': (c) => c.Rich?.gaps[1] === 4,
  'Rich.stops[1] > 0': (c) => c.Rich?.stops[1] > 0,
  'Rich.home.x < 0': (c) => c.Rich?.home.x < 0,
  'Rich.target != null': (c) => c.Rich?.target,
  'Rich.target == #1': (c) => c.Rich?.target === 1,
  'Rich.route != null': (c) => c.Rich?.route,
};

test('the page and the simulation agree with a plain reading of each filter', async () => {
  const { inspect } = await samples();
  for (const [filter, plainly] of Object.entries(FILTERS)) {
    const expected = inspect.query().filter((id) => plainly(inspect.entity(id).components));
    expect([filter, expected.length > 0, inspect.query(filter)]).toEqual([filter, true, expected]);
    expect(inspect.query().filter((id) => inspect.matches(id, filter))).toEqual(expected);
    expect(inspect.count({ filter, offset: 1 })).toBe(expected.length - 1);
    await inspect.pauseWhen(filter);
    expect([filter, inspect.breakpoint()]).toEqual([filter, { armed: false, entity: expected[0], tick: 0 }]);
  }
  for (const filter of ['Ship Hidden', 'Numbers.single == NaN', 'Rich.limit > 2', 'Health.hp != 100 | Bat']) {
    await inspect.pauseWhen(filter);
    expect([inspect.count(filter), inspect.breakpoint()]).toEqual([0, { armed: true, entity: null, tick: null }]);
  }
});

test.each(MODES)('the longest filter, and one of a retained snapshot in a memory that has grown (%s)', async (mode) => {
  const game = await open('kinds', { mode });
  const { inspect } = game;
  await game.commands.addSamples({ count: 3 });
  const [id] = inspect.query('Numbers.count == 1');
  const label = '€'.repeat(4096 - 'Rich.label=='.length);
  await inspect.set(id, 'Rich.label', label);
  const before = inspect.retain();
  await inspect.set(id, 'Rich.label', 'short');
  await game.commands.addSamples({ count: 100_000 });
  expect([before.query(`Rich.label==${label}`), inspect.query(`Rich.label==${label}`)]).toEqual([[id], []]);
  const counts = [...inspect.column('Numbers.count').values];
  expect(inspect.count('Numbers.count >= 4000')).toBe(counts.filter((count) => count >= 4000).length);
  before.release();
});

test('a wrong filter is refused with its place and its cause', async () => {
  const { inspect } = await open('kinds', { mode: 'inline' });
  const refusals = [
    ['Shp', 'UNKNOWN_NAME', /"Shp".*Ship/],
    ['Health.hpp > 1', 'UNKNOWN_NAME', /"Health.hpp".*Health\.hp/],
    ['Rich.home.z > 1', 'UNKNOWN_NAME', /Point has no member named "z"/],
    ['Bits.mood == angry', 'UNKNOWN_NAME', /Mood.*"angry"/],
    ['Health.hp', 'BAD_FILTER', /after Health.hp at its end/],
    ['Health.hp <', 'BAD_FILTER', /a value at its end/],
    ['Ship < 3', 'BAD_FILTER', /character 6, not "<"/],
    ['Ship && Health.hp < 3', 'BAD_FILTER', /a space in place of "&&"/],
    ['Ship OR Bat', 'BAD_FILTER', /\| in place of "OR"/],
    ['not Ship', 'BAD_FILTER', /! in place of "not"/],
    ['| Ship', 'BAD_FILTER', /character 1/],
    ['Ship |', 'BAD_FILTER', /its end/],
    ['!Health.hp < 3', 'BAD_FILTER', /can't follow/],
    ['Health.hp < lots', 'BAD_FILTER', /"lots". It takes a number/],
    ['Health.hp == null', 'BAD_FILTER', /It takes a number/],
    ['Numbers.huge == -1', 'BAD_FILTER', /fits u64/],
    ['Rich.label == "open', 'BAD_FILTER', /text in quotes/],
    ['Rich.label == “open', 'BAD_FILTER', /text in quotes/],
    ['Rich.label == "\\ud800"', 'BAD_FILTER', /text in quotes/],
    ['Rich.label < a', 'BAD_FILTER', /use == or !=/],
    ['Rich.home == 1', 'BAD_FILTER', /name a member/],
    ['Rich.stops[3] == 1', 'BAD_FILTER', /from 0 to 2/],
    ['Rich.stops.-1 == 1', 'BAD_FILTER', /from 0 to 2/],
    ['Ship '.repeat(17), 'LIMIT', /16 terms/],
    ['x'.repeat(4097), 'LIMIT', /4096 characters/],
  ];
  for (const [filter, code, message] of refusals) {
    for (const use of [() => inspect.query(filter), () => inspect.pauseWhen(filter)]) {
      expect(await failureOf(use)).toMatchObject({ code, message: expect.stringMatching(message) });
    }
  }
  expect(await failureOf(() => inspect.pauseWhen(' '))).toMatchObject({ code: 'BAD_FILTER' });
  expect(inspect.breakpoint().armed).toBe(false);
});

test('a search takes a number, or part of a name or a prefab', async () => {
  const { inspect } = await open('kinds', { mode: 'inline' });
  const [ship, barrel] = [inspect.find('ship'), inspect.find('ship/port/barrel')];
  expect(inspect.query({ search: ' ARRE' })).toEqual([barrel]);
  expect(inspect.query({ search: `#${barrel}` })).toEqual([barrel]);
  expect(inspect.query({ search: 'turr' })).toEqual(inspect.query('Turret'));
  expect(inspect.query({ parent: ship })).toEqual(inspect.entity(ship).children);
  expect(inspect.query({ parent: ship, search: 'port' })).toEqual([inspect.find('ship/port')]);
  expect(inspect.query({ parent: ship, offset: 1, limit: 5 })).toEqual(inspect.entity(ship).children.slice(1));
  expect([inspect.query({ parent: 999 }), inspect.matches(barrel, { parent: ship })]).toEqual([[], false]);
});

test('a sort is stable, exact, and puts what has no value last', async () => {
  const game = await samples();
  const { inspect } = game;
  await game.commands.addSamples({ count: 9000 });
  const moods = ['idle', 'chase', 'flee'];
  const keys = {
    id: (id) => id,
    name: (id) => inspect.summary(id).name,
    prefab: (id) => inspect.summary(id).prefab,
    'Bits.mood': (id) => inspect.value(id, 'Bits.mood') && moods.indexOf(inspect.value(id, 'Bits.mood')),
    'Rich.home': (id) => inspect.value(id, 'Rich.home')?.x,
    'Rich.stops[1]': (id) => inspect.value(id, 'Rich.stops')?.[1],
  };
  const columns = ['count', 'single', 'precise', 'huge', 'debt'].map((name) => `Numbers.${name}`);
  for (const path of [...columns, 'Bits.nibble', 'Rich.limit', 'Rich.target'])
    keys[path] = (id) => inspect.value(id, path);
  for (const [sort, keyOf] of Object.entries(keys)) {
    const rows = inspect.query().map((id) => ({ id, key: keyOf(id) ?? null }));
    for (const sign of [1, -1]) {
      const valued = rows.filter(({ key }) => key !== null).sort((a, b) => sign * ((a.key > b.key) - (a.key < b.key)));
      const expected = [...valued, ...rows.filter(({ key }) => key === null)].map(({ id }) => id);
      expect(`${sort} ${inspect.query({ sort, descending: sign < 0 })}`).toBe(`${sort} ${expected}`);
    }
  }
  const last = { sort: 'Rich.label', descending: true, limit: 2 };
  expect(inspect.column('Rich.label', last).values).toEqual(['item 10', 'item 9']);
  expect(await failureOf(() => inspect.query({ sort: 'size' }))).toMatchObject({ code: 'UNKNOWN_NAME' });
});

describe.each(MODES)('pauseWhen, in %s mode', (mode) => {
  test('stops on the exact tick, running fast or stepping, and only once', async () => {
    const game = await open('kinds', { mode });
    const { inspect } = game;
    await game.commands.loadCave({ bats: 1 });
    const [bat] = inspect.query('Bat');
    await inspect.pauseWhen('Bat.age == 37');
    await game.setTimeScale(16);
    await game.resume();
    await until(() => !inspect.breakpoint().armed);
    expect([game.paused, game.tick, inspect.breakpoint()]).toEqual([true, 37, { armed: false, entity: bat, tick: 37 }]);

    await inspect.pauseWhen('Bat.age >= 50');
    await game.step(100);
    expect(game.tick).toBe(50);
    await game.step(5);
    expect(game.tick).toBe(55);

    await inspect.pauseWhen('Bat.age >= 60');
    await inspect.pauseWhen(null);
    await game.step(10);
    expect([game.tick, inspect.breakpoint()]).toEqual([65, { armed: false, entity: null, tick: null }]);
  });
});

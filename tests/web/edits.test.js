// Changing entities through game.inspect, and what it says of one entity.
import { describe, expect, test } from '@jest/globals';
import { failureOf, MODES, record, useGames } from './support/games.js';

const open = useGames();

describe.each(MODES)('in %s mode', (mode) => {
  test('entities are spawned, reshaped, moved, renamed and destroyed while paused', async () => {
    const game = await open('kinds', { mode });
    const { inspect } = game;
    const ship = inspect.find('ship');
    const scout = await inspect.spawn({ prefab: 'Ship', components: ['Hidden'], name: 'scout', parent: ship });
    expect(inspect.summary(scout)).toEqual({
      id: scout,
      name: 'scout',
      prefab: 'Ship',
      scene: 1,
      parent: ship,
      hasChildren: false,
    });
    expect(inspect.matches(scout, 'Hidden Shield')).toBe(true);

    const bare = await inspect.spawn();
    await inspect.add(bare, 'Health');
    expect(inspect.value(bare, 'Health.hp')).toBe(100);
    await inspect.remove(bare, 'Health');
    expect(inspect.value(bare, 'Health.hp')).toBeUndefined();

    await inspect.setParent(bare, scout);
    await inspect.rename(bare, 'flag');
    expect([inspect.path(bare), inspect.summary(scout).hasChildren]).toEqual(['ship/scout/flag', true]);
    await inspect.setParent(scout, null);
    await inspect.rename(scout, null);
    expect(inspect.path(bare)).toBe(`#${scout}/flag`);
    await inspect.destroy(scout);
    expect([inspect.summary(bare), inspect.systems(bare), game.tick]).toEqual([null, [], 0]);

    const scene = await game.commands.loadCave({ bats: 0 });
    expect(inspect.summary(await inspect.spawn({ prefab: 'Bat', scene })).scene).toBe(scene);
  });

  test('a refused edit says why, changes nothing, and is no error of the game', async () => {
    const game = await open('kinds', { mode });
    const { inspect } = game;
    const errors = record(game, 'error');
    const scene = await game.commands.loadCave({ bats: 1 });
    const [ship, port, bat] = [inspect.find('ship'), inspect.find('ship/port'), ...inspect.query('Bat')];
    const before = await inspect.hash();
    const refusals = [
      ['SEALED_PREFAB', () => inspect.add(port, 'Hidden')],
      ['SEALED_PREFAB', () => inspect.remove(port, 'Health')],
      ['SEALED_PREFAB', () => inspect.spawn({ prefab: 'Turret', components: ['Hidden'] })],
      ['BAD_ARGUMENT', () => inspect.add(ship, 'Turret')],
      ['BAD_ARGUMENT', () => inspect.spawn({ prefab: 'Health' })],
      ['BAD_ARGUMENT', () => inspect.spawn({ components: 'Health' })],
      ['BAD_ARGUMENT', () => inspect.rename(ship, 'a/b')],
      ['BAD_ARGUMENT', () => inspect.destroy('ship')],
      ['LIMIT', () => inspect.spawn({ components: Array(49).fill('Health') })],
      ['UNKNOWN_NAME', () => inspect.add(ship, 'Wings')],
      ['HIERARCHY_CYCLE', () => inspect.setParent(ship, port)],
      ['SCENE_MISMATCH', () => inspect.setParent(bat, ship)],
      ['STALE_SCENE', () => inspect.spawn({ scene: scene + 1 })],
      ['STALE_ENTITY', () => inspect.destroy(999)],
      ['STALE_ENTITY', () => inspect.destroy(null)],
      ['STALE_ENTITY', () => inspect.setParent(port, 999)],
    ];
    for (const [code, edit] of refusals) expect([`${edit}`, (await failureOf(edit)).code]).toEqual([`${edit}`, code]);
    expect([await inspect.hash(), errors]).toEqual([before, []]);
  });
});

test("an entity's systems are those that walk it", async () => {
  const game = await open('orrery', { mode: 'inline' });
  const { inspect } = game;
  await game.step();
  const takers = inspect.query().flatMap((id) => inspect.systems(id));
  const walkers = inspect.systems().filter(({ name }) => {
    const { query } = inspect.description.systems.find((system) => system.name === name);
    return query && !query.where && query.eachInstance === null;
  });
  expect(walkers.filter(({ rows }) => rows > 0).length).toBeGreaterThan(2);
  for (const { name, scene, rows } of walkers) {
    expect([name, takers.filter((each) => each.name === name && each.scene === scene).length]).toEqual([name, rows]);
  }
});

test('archetypes give their bytes, and the pages that the last step copied', async () => {
  const game = await open('kinds', { mode: 'inline' });
  const { inspect } = game;
  await game.commands.loadCave({ bats: 3 * 4096 });
  await inspect.hash();
  // All are of one age, so the chunks before the last share a page.
  expect(inspect.archetypes('Bat')[0].columns).toEqual([{ path: 'Bat.age', bytes: 2 * 4096 * 4 }]);
  await game.step(3);
  await inspect.hash();
  expect(inspect.archetypes('Bat')).toMatchObject([
    { chunks: 3, pagesCopied: 3, columns: [{ path: 'Bat.age', bytes: 3 * 4096 * 4 }] },
  ]);
  // A pause arrives as a step opens, and that step does not run.
  await game.resume();
  await game.pause();
  expect(inspect.archetypes('Bat')[0].pagesCopied).toBe(3);
  const [sample] = inspect.archetypes('Bits.flag');
  expect(sample.pagesCopied).toBe(0);
  expect(sample.columns).toContainEqual({ path: 'Bits.flag', bytes: 8 });
});

// What a TypeScript game can do with entities, columns and systems.
import { describe, expect, test } from '@jest/globals';
import { failureOf, MODES, record, useGames } from './support/games.js';
import { scriptStarter } from './support/scripts.js';

const startScript = scriptStarter(useGames());

const KINDS = {
  declarations: `
    const Mood = enumeration('Mood', ['idle', 'chase', 'flee']);
    const Stats = struct('Stats', { armour: u8(2), speed: f64, title: string('none') });
    const Weapon = table('Weapon', { damage: i32(1) }, { fist: {}, sword: { damage: 3 } });
    const All = component('All', {
      flag: bool(true), tiny: i2(-2), nibble: u4, byte: u8, short: i16(-3), whole: u32, wide: i64(-5n), single: f32(0.5),
      friend: entity, tint: color('#f80'), name: string('Grom'), mood: Mood('chase'), percent: range('Percent', u8, 1, 100),
      stats: Stats, path: array(f32, 3)([1, 2, 3]), limit: nullable(f32), weapon: Weapon, items: json('Items', ['rope']),
    });
    const change = system('change', All, {
      flag: update(All.flag), tiny: update(All.tiny), nibble: update(All.nibble), wide: update(All.wide),
      friend: update(All.friend), mood: update(All.mood), path: update(All.path), limit: update(All.limit),
      weapon: update(All.weapon), short: update(All.short), name: read(All.name), items: read(All.items),
    }, (it) => {
      for (let i = 0; i < it.count; i++) {
        it.flag[i] ^= 1; it.tiny[i] += 1; it.nibble[i] = i % 16; it.wide[i] *= 1n << 40n; it.friend[i] = it.entity(0).id;
        it.mood[i] = Mood.codes.flee; it.path[i][1] += 10; it.limit[i] = i; it.weapon[i] = Weapon.codes.sword;
        it.short[i] = it.name[i].length + it.items[i].length;
      }
    });
    const shown = (e) => ({ ...e.get(All), wide: String(e.get(All.wide)) });`,
  options: 'systems: [change]',
  calls: {
    spawn: 'return shown(world.entity(world.spawnMany(70, All)[0]))',
    last: 'return shown(world.all(All).at(-1))',
    write: `const all = world.first(All).get(All);
      all.stats.armour += 1; all.stats.title = 'Sir'; all.path[2] = 9; all.items = [...all.items, 'lamp'];
      all.tint = rgba(1, 0, 0, 0.5); all.name += '!'; all.limit = 4; all.friend = world.first(All); all.weapon = 'sword';
      return [shown(world.first(All)), Weapon.rows[all.weapon].damage, all.friend === world.first(All)]`,
    refusals: `const all = world.first(All).get(All);
      const wrong = { byte: 256, whole: 1.5, single: NaN, flag: 1, mood: 'sad', percent: 0, tint: 'red', friend: 1,
        name: 4, path: [1], stats: { armor: 1 }, items: [new Map()] };
      return Object.entries(wrong).map(([key, value]) => { try { all[key] = value; } catch (error) { return error.message; } })`,
  },
};
const DEFAULTS = {
  ...{ flag: true, tiny: -2, nibble: 0, byte: 0, short: -3, whole: 0, wide: '-5', single: 0.5, friend: null },
  ...{ tint: 0xff8800ff, name: 'Grom', mood: 'chase', percent: 1, stats: { armour: 2, speed: 0, title: 'none' } },
  ...{ path: [1, 2, 3], limit: null, weapon: 'fist', items: ['rope'] },
};

describe.each(MODES)('%s', (mode) => {
  test('a column of each kind has its default, and a system changes it', async () => {
    const { game, call } = await startScript(KINDS, { mode });
    expect(await call.spawn()).toEqual(DEFAULTS);
    await game.step(1);
    const [first] = game.inspect.column('All.flag').entities;
    expect(await call.last()).toEqual({
      ...DEFAULTS,
      ...{ flag: false, tiny: -1, nibble: 69 % 16, wide: String(-5n << 40n), friend: first, mood: 'flee' },
      ...{ path: [1, 12, 3], limit: 69, weapon: 'sword', short: 5 },
    });
    expect(game.inspect.column('All.mood').values[69]).toBe('flee');
  });
});

test('an entity object writes each kind, and parts of structs and arrays', async () => {
  const { game, call } = await startScript(KINDS);
  await call.spawn();
  const [first] = game.inspect.column('All.flag').entities;
  const changed = { stats: { armour: 3, speed: 0, title: 'Sir' }, path: [1, 2, 9], items: ['rope', 'lamp'] };
  const more = { tint: 0xff000080, name: 'Grom!', limit: 4, friend: first, weapon: 'sword' };
  expect(await call.write()).toEqual([{ ...DEFAULTS, ...changed, ...more }, 3, true]);
});

test('a value that does not fit is refused by name, and changes nothing', async () => {
  const { game, call } = await startScript(KINDS);
  await call.spawn();
  const hash = await game.inspect.hash();
  expect(await call.refusals()).toEqual([
    'All.byte must be a whole number from 0 to 255, not 256',
    'All.whole must be a whole number from 0 to 4294967295, not 1.5',
    'All.single must be a number, not NaN',
    'All.flag must be true or false, not 1',
    'All.mood can\'t be "sad" (there are idle, chase, flee)',
    'All.percent must be a whole number from 1 to 100, not 0',
    'All.tint must be a colour such as "#ff8800", or one from rgba(), not "red"',
    'All.friend must be an entity or null, not 1',
    'All.name must be a string with no zero character, not 4',
    'All.path must be an array of 3, not an array of 1',
    'Stats has no member "armor" (there are armour, speed, title)',
    'In a json() value, 0 must be plain data, not an instance of Map',
  ]);
  expect(await game.inspect.hash()).toBe(hash);
});

const SHAPES = {
  declarations: `
    const Log = state('Log', { text: string, sum: f64, grid: array(array(u8, 2), 2) });
    const note = (word) => (_, e) => (Log.text += \`\${word}:\${e.name} \`);
    const Health = component('Health', { hp: i32(10) }, { onMount: note('mount'), onUnmount: note('unmount') });
    const Armour = instance('Armour', Health);
    const Hidden = component('Hidden');
    const Turret = prefab('Turret', { columns: { length: f32(2) } });
    const Orc = prefab('Orc', { has: [Health({ hp: 50 })], children: [[Turret({ length: 3 }), { name: 'gun' }]] });
    const Statue = prefab('Statue', { sealed: true });
    const Seen = query({ all: [Health], none: [Hidden] });
    const Weak = query({ all: [Health], where: (e) => e.get(Health.hp) < 20 });
    const heal = system('heal', Weak, { hp: update(Health.hp), armour: optional(read(Armour.hp)) }, ({ hp, armour }) => {
      hp.forEach((_, i) => (hp[i] += armour ? armour[i] : 1));
    });
    const first = task('first', () => (Log.text = 'first '), { before: [heal], disabled: true });
    const total = pass('total', query({ eachInstance: Health }), { hp: read(Health.hp) }, ({ hp }, sum) => {
      for (const each of hp) sum.value += each;
    });`,
  options: 'systems: [heal, first]',
  calls: {
    spawn: `const orc = world.spawn(Orc, Hidden, { name: 'Grom' });
      world.spawnMany(3, Health, [Health.hp, [5, 30, 6]], { name: 'imp', parent: orc });
      orc.children[3].add(Armour({ hp: 4 }));
      orc.get(Health).hp -= 1; orc.get(Health).hp -= 1;
      return [Log.text, orc.get(Health.hp), orc.find('gun').get(Turret).length, orc.children.map((e) => e.name),
        world.find('Grom/gun').parent === orc, orc.has(Hidden), orc.remove(Hidden).has(Hidden), orc.tryGet(Armour)]`,
    read: `const sum = { value: 0 }; total.run(sum);
      return [world.all(Health).map((e) => e.get(Health.hp)).sort(), sum.value, world.count(Seen), world.count(Weak)]`,
    destroy: `Log.text = ''; const orc = world.find('Grom'); orc.destroy();
      return [orc.alive, orc.get(Health.hp), world.entity(orc.id), world.find('gun')]`,
    enable: 'world.enable(first)',
    log: 'Log.grid[1][0] += 7; return Log',
    sealed: 'world.spawn(Statue).add(Hidden)',
    missing: 'return world.spawn().get(Health).hp',
  },
};

test('prefabs, hooks, instances, hierarchy, queries, optional terms and passes', async () => {
  const { game, call } = await startScript(SHAPES);
  const mounts = 'mount:Grom mount:imp mount:imp mount:imp mount:imp ';
  expect(await call.spawn()).toEqual([mounts, 48, 3, ['gun', 'imp', 'imp', 'imp'], true, true, false, null]);
  await game.step(1);
  expect(await call.read()).toEqual([[10, 30, 48, 6], 98, 4, 2]);
  expect(await call.destroy()).toEqual([false, 48, null, null]);
  expect((await call.log()).text).toMatch(/^unmount:Grom (unmount:imp ){4}$/);
  await call.enable();
  await game.step(1);
  expect(await call.log()).toMatchObject({
    text: 'first ',
    grid: [
      [0, 0],
      [14, 0],
    ],
  });
});

test("the kernel's errors have the game's line, and a cure in its language", async () => {
  const { game, call } = await startScript(SHAPES);
  record(game, 'error');
  const [sealed, missing] = [await failureOf(call.sealed), await failureOf(call.missing)];
  expect([sealed.code, missing.code]).toEqual(['SEALED_PREFAB', 'MISSING_COMPONENT']);
  expect(sealed.message).toMatch(
    /, at game\/game.ts:31 \(in sealed, at tick 0\)\. Declare the prefab without `sealed`/,
  );
  expect(missing.message).toMatch(/, at game\/game.ts:32 .* entity.has\(\)/);
});

// Export, write, read and load must give back what was there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import fc from 'fast-check';
import { gameFolder, root } from '../support/built.js';
import { failureOf, useGames } from './support/games.js';
import { fileOf, VERSION_1 } from './support/scene-files.js';
import { importSource } from './support/source.js';

const { readSceneFile } = await importSource('runtime/scenes/read.ts');
const { writeSceneFile } = await importSource('runtime/scenes/write.ts');
const startGame = useGames();

function schemaOf(name) {
  const schema = JSON.parse(readFileSync(join(gameFolder(name), 'scene.schema.json'), 'utf8'));
  const validate = new Ajv({ keywords: ['allowComments', 'allowTrailingCommas'] }).compile(schema);
  return (file) => (validate(file) ? [] : validate.errors);
}

/** All that a load's entities hold, with each entity's number replaced by its place in the trees. */
function contentsOf({ inspect }, scene, order) {
  const family = (id) => [id, ...inspect.entity(id).children.flatMap(family)];
  const roots = inspect.query({ scene, roots: true, sort: 'id' });
  const ids = roots.sort((a, b) => order.indexOf(a) - order.indexOf(b)).flatMap(family);
  return ids.map((id) => {
    const { name, prefab, parent, components } = inspect.entity(id);
    delete components.WorldTransform;
    if (components.Rich) components.Rich.target = ids.indexOf(components.Rich.target);
    if (components.Rope) components.Rope.to = ids.indexOf(components.Rope.to);
    if (components.Flag) components.Flag.owner = ids.indexOf(components.Flag.owner);
    const behaviours = inspect.behaviours(id).map(({ name, options }) => {
      return { name, ...options, post: ids.indexOf(options?.post) };
    });
    return { name, prefab, parent: ids.indexOf(parent), components, behaviours };
  });
}

/** Returns the text that it went through. */
async function expectRoundTrip(game, scene, order = []) {
  const before = contentsOf(game, scene, order);
  const text = writeSceneFile(await game.scenes.export(scene), game.inspect.description);
  const { id, entities } = await game.scenes.load(new TextEncoder().encode(text));
  expect(contentsOf(game, id, entities)).toEqual(before);
  expect(writeSceneFile(await game.scenes.export(id), game.inspect.description)).toBe(text);
  await game.scenes.unload(id);
  return text;
}

const words = fc.string({ unit: 'binary', maxLength: 8 }).filter((text) => !text.includes('\0'));

/** Values of a kind, as game.inspect takes them. */
function valuesOf(description, name) {
  const { form, size, bits, min, max, names, element, length, fields } = description.kinds[name];
  const span = 1n << BigInt(bits ?? size * 8);
  const integers = (low, high) => fc.bigInt(low, high).map(size === 8 ? BigInt : Number);
  const finite = { noNaN: true, noDefaultInfinity: true };
  const makers = {
    bool: () => fc.boolean(),
    int: () => integers(-span / 2n, span / 2n - 1n),
    uint: () => (min < max ? fc.integer({ min, max }) : integers(0n, span - 1n)),
    color: () => integers(0n, span - 1n),
    float: () => (size === 4 ? fc.float(finite) : fc.double(finite)),
    string: () => words,
    enum: () => fc.constantFrom(...names),
    table: () => fc.constantFrom(...names),
    nullable: () => fc.option(valuesOf(description, element)),
    array: () => fc.array(valuesOf(description, element), { minLength: length, maxLength: length }),
    struct: () => fc.record(Object.fromEntries(fields.map((field) => [field.name, valuesOf(description, field.kind)]))),
  };
  return makers[form]();
}

test('random scenes, of every kind that can be stored, come back equal', async () => {
  const game = await startGame('kinds', { mode: 'inline' });
  const { inspect } = game;
  const { description } = inspect;
  const errorsIn = schemaOf('kinds');
  const cellsOf = (...names) => {
    const columns = description.columns
      .map(({ name, component, kind }) => [`${description.components[component].name}.${name}`, kind])
      .filter(([path, kind]) => names.includes(path.split('.')[0]) && !['entity', 'Route'].includes(kind));
    const arbitraries = columns.map(([path, kind]) => [path, valuesOf(description, kind)]);
    return fc.record(Object.fromEntries(arbitraries), { requiredKeys: [] });
  };
  const shapes = [
    [{ prefab: 'Sample' }, cellsOf('Bits', 'Numbers', 'Rich')],
    [{ prefab: 'Ship', components: ['Rich', 'Hidden'] }, cellsOf('Health', 'Shield', 'Rich')],
    [{ components: ['Bits', 'Rich'] }, cellsOf('Bits', 'Rich')],
  ];
  const entity = fc.record({
    shape: fc.oneof(...shapes.map(([shape, cells]) => fc.tuple(fc.constant(shape), cells))),
    name: fc.oneof(fc.constantFrom('', 'a', 'a', 'a-2', '..', '#a', '__proto__'), words),
    parent: fc.option(fc.nat(), { freq: 3 }),
    target: fc.option(fc.nat()),
  });
  const property = fc.asyncProperty(fc.array(entity, { minLength: 1, maxLength: 10 }), async (entities) => {
    const { id: scene } = await game.scenes.load(fileOf([]));
    const ids = [];
    for (const { shape, name, parent } of entities) {
      const above = parent === null ? null : (ids[parent % ids.length] ?? null);
      ids.push(await inspect.spawn({ ...shape[0], name: name.replaceAll('/', ''), parent: above, scene }));
    }
    const edits = entities.flatMap(({ shape, target }, index) => {
      const cells = { ...shape[1], 'Rich.target': target === null ? null : ids[target % ids.length] };
      return Object.entries(cells).map(([path, value]) => inspect.set(ids[index], path, value));
    });
    await Promise.all(edits);
    const text = await expectRoundTrip(game, scene);
    expect(errorsIn(JSON.parse(text))).toEqual([]);
    expect(writeSceneFile(readSceneFile(text, description), description, text)).toBe(text);
    await game.scenes.unload(scene);
  });
  await fc.assert(property, { seed: 8, numRuns: 60 });
});

test('a file of version 1 loads', async () => {
  const game = await startGame('kinds');
  const { id, entities } = await game.scenes.load(VERSION_1);
  const [sample, ship, turret] = entities.map((entity) => game.inspect.entity(entity));
  expect(sample.components).toMatchObject({
    Bits: { flag: true, nibble: -8, mood: 'flee', four: 9 },
    Numbers: { huge: 2n ** 64n - 2n, single: Math.fround(0.1), precise: -Infinity, tint: 0xffb45480 },
    Rich: { target: turret.id, weapon: 'sword', limit: 2.5, gaps: [null, 1], home: { x: 1, y: 2 } },
  });
  expect(ship).toMatchObject({
    name: 'корабль',
    children: [turret.id],
    components: { Health: { hp: 70 }, Hidden: {} },
  });
  expect(turret.components).toMatchObject({ Rich: { target: ship.id }, Numbers: { charge: 99 } });
  await expectRoundTrip(game, id, entities);
});

test('an export outlives a change of columns', async () => {
  const old = await startGame('kinds');
  const { id } = await old.scenes.load(fileOf([{ prefab: 'Ship', components: { Health: { hp: 3 } } }]));
  const game = await startGame('stored');
  const { entities } = await game.scenes.load(await old.scenes.export(id));
  expect(game.inspect.entity(entities[0]).components.Health).toEqual({ scars: 2, hp: 3 });
});

test("the manual's example loads, fits the schema, and exports only what differs", async () => {
  const [, example] = /```jsonc\n(.*?)```/s.exec(readFileSync(join(root, 'docs/scene-files.md'), 'utf8'));
  const game = await startGame('stored');
  expect(schemaOf('stored')(readSceneFile(example, game.inspect.description))).toEqual([]);
  const { id, entities } = await game.scenes.load(example);
  await game.inspect.set(entities[0], 'Rope.tension', 5);
  await game.step();
  const { assets, scenes } = await game.scenes.export(id);
  expect(assets).toEqual({ tiles: { type: 'image', file: 'tiles.png', columns: 4 } });
  expect(scenes.Yard).toEqual({
    time: 1 / 60,
    systems: { wind: { strength: 3 } },
    entities: [
      {
        name: 'crate',
        prefab: 'Box',
        components: { Rope: { to: '#Box' }, Sprite: { texture: 'tiles', tint: '#ffb454' }, Transform: { x: 3 } },
        children: [{ name: 'lid', prefab: 'Box', components: { Transform: { y: 16, rotation: 0.5 } } }],
      },
      { id: 'Box', prefab: 'Box', behaviours: { Patrol: { speed: 2 } } },
    ],
  });
  const load = (components) => failureOf(() => game.scenes.load(fileOf([{ components }])));
  expect((await load({ Rope: { tension: 1 } })).message).toContain('derives this column');
  expect((await load({ WorldTransform: { x: 1 } })).message).toContain('derives this column');
  expect((await load({ Sprite: { texture: 'tlies' } })).message).toContain('the nearest is "tiles"');
});

test('children of prefabs and hooks are not doubled, and keep even a default', async () => {
  const game = await startGame('stored');
  const { inspect } = game;
  const { id, entities } = await game.scenes.load(
    fileOf([
      { prefab: 'Tank', behaviours: { Patrol: { post: './gun' } } },
      { prefab: 'Train', components: { Train: { wagons: 3 } }, children: [{ prefab: 'Gun' }] },
      { components: { Heavy: {} } },
    ]),
  );
  const [tank, train] = entities;
  for (const each of [train, inspect.entity(tank).children[0], inspect.entity(train).children[1]]) {
    await inspect.set(each, 'Armour.plates', 1);
  }
  const plated = (plates) => ({ Armour: { plates } });
  expect(JSON.parse(await expectRoundTrip(game, id, entities)).scenes.S.entities).toEqual([
    {
      prefab: 'Tank',
      behaviours: { Patrol: { post: '#gun' } },
      children: [{ name: 'gun', id: 'gun', prefab: 'Gun', spawned: true, components: plated(1) }],
    },
    {
      prefab: 'Train',
      components: { ...plated(1), Train: { wagons: 3 } },
      children: [
        ...[10, 1, 12].map((plates) => ({ prefab: 'Gun', spawned: true, components: plated(plates) })),
        { prefab: 'Gun' },
      ],
    },
    { components: { Heavy: {} } },
  ]);
});

/** Loads a scene's export in a game that has just started. */
async function reloaded({ scenes }, id) {
  const file = await scenes.export(id);
  expect(schemaOf('stored')(file)).toEqual([]);
  const game = await startGame('stored', { mode: 'inline' });
  return { game, ...(await game.scenes.load(JSON.stringify(file))) };
}

test('roots that hooks spawn are not doubled, and keep their values and references', async () => {
  let game = await startGame('stored', { mode: 'inline' });
  const roots = [{ prefab: 'Knight' }, { prefab: 'Knight' }, { prefab: 'Ship', behaviours: { Parade: {} } }];
  let { id } = await game.scenes.load({ version: 1, scenes: { S: { systems: { festival: {} }, entities: roots } } });
  const armoured = game.inspect.query({ all: ['Armour'], sort: 'id' });
  expect(armoured).toHaveLength(6);
  for (const [plates, each] of armoured.entries()) await game.inspect.set(each, 'Armour.plates', plates);
  const links = ({ inspect }) => {
    const plates = (each) => inspect.value(each, 'Armour.plates') ?? inspect.summary(each)?.prefab;
    const from = (prefab, column) =>
      inspect.query(prefab).map((each) => `${plates(each)} ${plates(inspect.value(each, column))}`);
    return [inspect.count(), ...from('Knight', 'Rope.to').sort(), ...from('Flag', 'Flag.owner').sort()];
  };
  const before = links(game);
  for (let trip = 0; trip < 3; trip++) {
    ({ game, id } = await reloaded(game, id));
    expect(links(game)).toEqual(before);
  }

  // What has outlived its maker, or has moved, is still there once.
  const { inspect } = game;
  const [first, second] = inspect.query({ all: ['Knight'], sort: 'id' });
  await inspect.destroy(first);
  await inspect.setParent(inspect.value(second, 'Rope.to'), second);
  const moved = links(game);
  ({ game, id } = await reloaded(game, id));
  expect(links(game)).toEqual(moved);
  expect(game.inspect.count({ all: ['Squire'], children: true })).toBe(1);
  expect(links((await reloaded(game, id)).game)).toEqual(moved);
});

test('a child that its hook would no longer make is kept', async () => {
  const old = await startGame('stored', { mode: 'inline' });
  const { id, entities } = await old.scenes.load(fileOf([{ prefab: 'Train', components: { Train: { wagons: 3 } } }]));
  await old.inspect.set(entities[0], 'Train.wagons', 1);
  const { game, entities: again } = await reloaded(old, id);
  expect([...game.inspect.column('Armour.plates', { parent: again[0] }).values]).toEqual([10, 11, 12]);

  const refusal = async (file) => (await failureOf(() => game.scenes.load(file))).message;
  expect(await refusal(fileOf([{ spawned: 1 }]))).toContain('true or false');
  expect(await refusal(fileOf([{ template: 'T', spawned: true }], { templates: { T: {} } }))).toContain('has both');
  expect(await refusal(fileOf([], { templates: { T: { spawned: true } } }))).toContain('only an entity of a scene');
});

test('an animation goes on from where it was, in a game that has never played it', async () => {
  const old = await startGame('stored', { mode: 'inline' });
  const { id, entities } = await old.scenes.load(fileOf([{ prefab: 'Box' }]));
  await old.step(100);
  await old.commands.animate({ target: entities[0] });
  await old.step(35);
  const { game, entities: again } = await reloaded(old, id);
  await game.step(20);
  expect(game.inspect.value(again[0], 'Sprite.frame')).toBe(5);

  // And in one whose own time is later, and in the replay of that.
  const later = await startGame('stored', { mode: 'inline', record: true });
  await later.step(1000);
  const [box] = (await later.scenes.load(await old.scenes.export(id))).entities;
  await later.step(20);
  const replay = await startGame('stored', { mode: 'inline', replay: await later.recording.save() });
  await replay.step(1020);
  expect([later, replay].map(({ inspect }) => inspect.value(box, 'Sprite.frame'))).toEqual([5, 5]);
  for (const time of [-1, '1', 1e9]) {
    expect((await failureOf(() => game.scenes.load({ version: 1, scenes: { S: { time } } }))).path).toBe(
      'scenes.S.time',
    );
  }
});

test('references that leave the scene or are dead become null, and objects are left out', async () => {
  const game = await startGame('kinds');
  const { inspect } = game;
  const { id, entities } = await game.scenes.load(fileOf([{ prefab: 'Sample' }, { prefab: 'Sample' }, {}]));
  await inspect.set(entities[0], 'Rich.target', inspect.find('ship'));
  await inspect.set(entities[1], 'Rich.target', entities[2]);
  await inspect.destroy(entities[2]);
  const loose = { prefab: 'Sample', components: { Rich: { target: null } } };
  expect((await game.scenes.export(id)).scenes.S.entities).toEqual([loose, loose]);

  const world = await game.scenes.export(inspect.summary(inspect.find('ship')).scene);
  const sample = world.scenes.World.entities.find(({ name }) => name === 'sample');
  expect(sample.components).toEqual({ Rich: { target: '#ship', gaps: [null, 4] } });
  expect((await failureOf(() => game.scenes.export(999))).code).toBe('STALE_SCENE');
});

test("what a scene's mount hook spawned is not doubled, and is kept under another name", async () => {
  const { scenes, inspect } = await startGame('kinds');
  const bats = (scene) => inspect.count({ scene, all: ['Bat'] });
  const cave = await scenes.load({ version: 1, scenes: { Cave: { entities: [{ prefab: 'Bat', name: 'filed' }] } } });
  const count = bats(cave.id);
  expect(count).toBe(3);
  const spawned = inspect.query({ scene: cave.id, all: ['Bat'] }).find((id) => id !== cave.entities[0]);
  await inspect.setParent(cave.entities[0], spawned);

  const file = await scenes.export(cave.id);
  expect(file.scenes.Cave.entities.map(({ name }) => name)).toEqual(['filed']);
  expect(bats((await scenes.load(file)).id)).toBe(count);
  const grotto = await scenes.load(await scenes.export(cave.id, { name: 'Grotto' }));
  expect([grotto.name, bats(grotto.id)]).toEqual(['Grotto', count]);
  expect((await failureOf(() => scenes.export(cave.id, { name: 7 }))).code).toBe('BAD_ARGUMENT');
});

// The editor's model, against a real game.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { failureOf, until, useGames } from './support/games.js';
import { importSource } from './support/source.js';

const { createEditor } = await importSource('devtools/editor/model/editor.ts');
const { noteSaved } = await importSource('devtools/editor/model/shipped.ts');
const startGame = useGames();

async function openYard() {
  const game = await startGame('yard', { mode: 'inline' });
  const editor = createEditor(game);
  const [shipped] = await game.scenes.files();
  const open = (more) => editor.open({ ...shipped, name: 'yard.scene.json', ...more });
  await open();
  const { inspect } = game;
  const key = (path) => editor.keyOf(inspect.find(path));
  const node = (path) => editor.places.value.get(key(path)).node;
  const value = (path, column) => inspect.value(inspect.find(path), column);
  return { game, inspect, editor, open, key, node, value, target: (path) => inspect.path(value(path, 'Tether.to')) };
}

const plain = (value) => JSON.parse(JSON.stringify(value));
const isEntity = (name) => ['to', 'spares', 'about', 'vane'].includes(name);

/** All that a load holds, with each entity as its number in a walk of the tree. */
function dump({ inspect }, scene) {
  const walk = (id) => [id, ...inspect.entity(id).children.flatMap(walk)];
  const ids = inspect.query({ scene, roots: true, sort: 'name' }).flatMap(walk);
  const entities = ids.map((id) => {
    const { name, prefab, parent, components } = inspect.entity(id);
    const behaviours = inspect.behaviours(id).map(({ name, options }) => ({ name, options }));
    return { name, prefab, parent: inspect.summary(parent)?.name, ...components, WorldTransform: null, behaviours };
  });
  const states = inspect.states().flatMap((state) => (state.scene === scene ? [[state.ownerName, state.value]] : []));
  const title = (id) => id && [inspect.summary(id).name, inspect.value(id, 'Transform.x')].join();
  const spell = (name, value) => (isEntity(name) ? [value].flat().map(title) : value);
  return [...entities, ...states].map((each) => JSON.stringify(each, spell)).sort();
}

function poseOf({ inspect, editor }, key) {
  const { x, y, rotation, scale_x } = inspect.entity(editor.entityOf(key)).components.WorldTransform;
  return [x, y, Math.sin(rotation), scale_x];
}

/** For each node with a Tether, what it is tied to: a node, and the way down from that to an entity that the game made. */
function ties({ inspect, editor }) {
  const locate = (id) => {
    const key = id && editor.keyOf(id);
    if (!id || (editor.entityOf(key) === id && editor.places.value.get(key).node.existing === undefined)) return [key];
    const { parent, name, prefab } = inspect.summary(id);
    return [...locate(parent), name ?? prefab];
  };
  const values = [...editor.places.value.keys()].map((key) => [key, inspect.value(editor.entityOf(key), 'Tether.to')]);
  return new Map(values.flatMap(([key, to]) => (to === undefined ? [] : [[key, locate(to)]])));
}

test('random edits keep references and poses, and undo and redo pass through the same documents and worlds', async () => {
  const yard = await openYard();
  const { game, inspect, editor } = yard;
  const witness = await startGame('yard', { mode: 'inline' });
  let [{ id: witnessed }] = await witness.scenes.loaded();
  const view = () => ({ file: editor.document.value, world: dump(game, editor.load.value) });
  const pick = (list, number) => list[number % list.length];
  const has = (key, component) => inspect.matches(editor.entityOf(key), component);
  const isInside = (key, other) =>
    key !== null && (key === other || isInside(editor.places.value.get(key).parent, other));
  const anyEntity = (n) => pick(inspect.query({ scene: editor.load.value }), n);
  const made = [{ prefab: 'Lamp' }, { prefab: 'Cart' }, { prefab: 'Crate' }, { template: 'Post' }, {}];
  const operations = {
    place: (a, b, n) => editor.place({ ...pick(made, n), at: { x: n, y: -n }, parent: n % 2 ? a : null }),
    set: (a, b, n) => editor.set([a, b].map((key) => ({ key, path: 'Transform.rotation', value: n / 50 }))),
    mirror: (a) => editor.set([{ key: a, path: 'Transform.scale_x', value: -2 }]),
    reset: (a, b) => editor.reset([a, b], 'Transform.x'),
    tie: (a, b, n) => has(a, 'Tether') && editor.set([{ key: a, path: 'Tether.to', value: anyEntity(n) }]),
    component: (a) =>
      has(a, 'Crate') && (has(a, 'Tether') ? editor.removeComponent : editor.addComponent)([a], 'Tether'),
    rename: (a, b, n) => editor.rename(a, pick(['lid', 'cart', null, 'bulb', '#x', '..', '__proto__', '箱'], n)),
    duplicate: (a, b) => editor.duplicate([a, b]),
    delete: (a) => editor.delete([a]),
    behaviour: (a, b, n) =>
      n % 3 ? editor.setOption([a], 'Spin', 'about', [anyEntity(n)]) : editor.removeBehaviour([a], 'Spin'),
    system: (a, b, n) => (n % 3 ? editor.setSystemOption('wind', 'vane', anyEntity(n)) : editor.removeSystem('wind')),
    async move(a, b, n) {
      if (isInside(b, a)) return;
      const before = poseOf(yard, a);
      await (n % 2 ? editor.move([a], b) : editor.move([a], editor.places.value.get(b).parent, b));
      expect(poseOf(yard, a)).toEqual(before.map((part) => expect.closeTo(part, 1)));
    },
  };
  const edit = fc.tuple(fc.constantFrom(...Object.keys(operations), 'move', 'tie'), fc.nat(99), fc.nat(99), fc.nat(99));

  const property = fc.asyncProperty(fc.array(edit, { minLength: 12, maxLength: 12 }), async (edits) => {
    await yard.open();
    const steps = [view()];
    for (const [name, a, b, n] of edits) {
      const keys = [...editor.places.value.values()]
        .filter(({ node }) => node.existing === undefined)
        .map(({ key }) => key);
      if (keys.length === 0) break;
      editor.select([pick(keys, a)]);
      const [tied, selected] = [ties(yard), editor.selection.value];
      await operations[name](pick(keys, a), pick(keys, b), n);
      for (const [key, to] of ['tie', 'component'].includes(name) ? [] : ties(yard)) {
        const was = tied.get(key);
        if (was) expect(to).toEqual(editor.places.value.has(was[0]) ? was : [null]);
      }
      if (editor.document.value !== steps.at(-1).file)
        steps.push({ ...view(), selected, left: editor.selection.value });
    }
    witnessed = (await witness.scenes.load(JSON.stringify(editor.document.value), { replace: witnessed })).id;
    expect(dump(witness, witnessed)).toEqual(steps.at(-1).world);

    for (let at = steps.length - 1; at > 0; at--) {
      await editor.undo();
      expect(editor.document.value).toBe(steps[at - 1].file);
      expect([view().world, editor.selection.value]).toEqual([steps[at - 1].world, steps[at].selected]);
    }
    expect([editor.undoLabel.value, editor.unsaved.value]).toEqual([null, false]);
    await Promise.all(steps.slice(1).map(editor.redo));
    expect(view()).toEqual({ file: steps.at(-1).file, world: steps.at(-1).world });
    expect(editor.selection.value).toEqual(steps.at(-1).left ?? editor.selection.value);
    expect(await game.scenes.loaded()).toHaveLength(1);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 20), seed: 1 });
});

test('references keep their spelling while it holds, follow a copy, and are cleared with their target', async () => {
  const { inspect, editor, key, node, value, target } = await openYard();
  const cart = node('cart');
  await editor.rename(key('stack'), 'pile');
  expect(node('pile/lamp').components.Tether).toEqual({ to: 'pile/lid', spares: ['../lid', '#cart'] });
  expect(node('cart')).toBe(cart);

  await editor.duplicate([key('pile'), key('pile/lid')]);
  expect(editor.selection.value).toEqual([key('pile 2')]);
  expect([target('pile/lamp'), target('pile 2/lamp')]).toEqual(['pile/lid', 'pile 2/lid']);
  expect(value('pile 2/lamp', 'Tether.spares').map(inspect.path)).toEqual(['pile 2/lid', 'cart']);

  const wheel = () => inspect.query({ parent: inspect.find('cart'), all: ['Wheel'] })[1];
  expect([editor.keyOf(wheel()), key('post/bulb')]).toEqual([key('cart'), key('post')]);
  await editor.set([{ key: key('pile/lamp'), path: 'Tether.to', value: wheel() }]);
  expect(value('pile/lamp', 'Tether.to')).toBe(wheel());

  await editor.delete([key('cart')]);
  expect(node('pile/lamp').components.Tether).toEqual({ to: null, spares: ['../lid', null] });
  expect(node('post').components.Tether).toEqual({ to: null });
});

test('a refused edit is rolled back, with those that were built on it', async () => {
  const { game, editor, key, value } = await openYard();
  await editor.rename(key('post'), 'pole');
  const [before, world] = [editor.document.value, dump(game, editor.load.value)];
  const outcomes = await Promise.allSettled([
    editor.addComponent([key('cart')], 'Tether'),
    editor.delete([key('pole')]),
  ]);
  expect(outcomes.map(({ reason }) => reason?.message)).toEqual(Array(2).fill(expect.stringContaining('sealed')));
  expect(editor.document.value).toBe(before);
  expect([editor.undoLabel.value, editor.redoLabel.value]).toEqual(['Rename', null]);
  expect(dump(game, editor.load.value)).toEqual(world);
  expect((await failureOf(() => editor.move([key('stack')], key('stack/lid')))).message).toMatch(/inside itself/);

  // A bad step that was never loaded by itself can't block undo.
  await Promise.all([editor.addComponent([key('cart')], 'Tether'), editor.delete([key('cart')])]);
  expect((await failureOf(editor.undo)).message).toMatch(/sealed/);
  await editor.undo();
  expect([editor.document.value === before, value('cart', 'Cart.wheels')]).toEqual([true, 2]);
});

test('quick edits share loads, and a drag shows at once and is one step', async () => {
  const { inspect, editor, key, node, value } = await openYard();
  const cart = key('cart');
  const to = (value, path = 'Transform.x') => [{ key: cart, path, value }];
  const reloads = editor.reloads.value;
  await Promise.all([1, 2, 3, 4].map((count) => editor.set(to(count, 'Cart.wheels'), 'Count', 'held key')));
  expect([editor.reloads.value - reloads, inspect.count('Wheel')]).toEqual([1, 4]);
  await editor.undo();
  expect([editor.undoLabel.value, inspect.count('Wheel')]).toEqual([null, 2]);

  for (const [end, x] of [
    ['cancel', 60],
    ['commit', 90],
  ]) {
    const drag = editor.drag('Move');
    for (const each of [70, 80, 90]) drag.set(to(each));
    await editor.settled();
    expect([value('cart', 'WorldTransform.x'), editor.unsaved.value]).toEqual([90, false]);
    expect((await failureOf(editor.undo)).message).toMatch(/drag/);
    await drag[end]();
    expect([value('cart', 'Transform.x'), node('cart').components.Transform.x]).toEqual([x, x]);
  }
  editor.markSaved(editor.document.value, '{}');
  await editor.undo();
  expect([value('cart', 'Transform.x'), editor.undoLabel.value, editor.unsaved.value]).toEqual([60, null, true]);

  await Promise.all([editor.reset([cart], 'Transform.x'), editor.reset([cart], 'Transform.y')]);
  expect(plain(node('cart'))).toEqual({ name: 'cart', id: 'cart', prefab: 'Cart' });
});

test('stop returns to what was edited, however time came to pass', async () => {
  const { game, inspect, editor, key } = await openYard();
  await editor.setSystemOption('wind', 'strength', 600);
  editor.select([key('post')]);
  const [world, count] = [dump(game, editor.load.value), inspect.count()];
  const [{ file }] = await game.scenes.files();
  const ways = [
    () => editor.play().then(() => until(() => game.tick > 2)),
    () => game.step(3),
    async () => {
      await game.scenes.unload(editor.load.value);
      await game.scenes.load(file);
      await game.scenes.load(file, { scene: 'Shed' });
    },
  ];
  for (const pass of ways) {
    await pass();
    expect(inspect.count()).toBeGreaterThan(count);
    expect((await failureOf(() => editor.delete([]))).message).toMatch(/Stop the game/);
    await editor.stop();
    expect([game.paused, editor.playing.value, inspect.count()]).toEqual([true, false, count]);
    expect(dump(game, editor.load.value)).toEqual(world);
    expect(editor.selection.value).toEqual([key('post')]);
  }
});

test('scenes are switched and added, undo goes back to the scene of its edit, and a bad file changes nothing', async () => {
  const { inspect, editor, open, key } = await openYard();
  await editor.delete([key('cart')]);
  const draft = plain(editor.document.value);
  await editor.showScene('Shed');
  expect([inspect.count(), inspect.path(editor.entityOf(key('box')))]).toEqual([1, 'box']);
  await editor.addScene('Loft');
  expect([inspect.count(), editor.scene.value]).toEqual([0, 'Loft']);
  expect((await failureOf(() => editor.addScene('Shed'))).message).toMatch(/already/);
  await Promise.all([editor.undo(), editor.undo()]);
  expect([editor.scene.value, inspect.count('Cart')]).toEqual(['Yard', 1]);

  await failureOf(() => open({ name: 'bad', file: { version: 1, scenes: { A: { entities: [{ prefab: 'Crat' }] } } } }));
  expect([editor.source.value.name, editor.unsaved.value, editor.redoLabel.value]).toEqual([
    'yard.scene.json',
    false,
    'Delete',
  ]);
  await open({ draft });
  expect([inspect.count('Cart'), editor.unsaved.value]).toEqual([0, true]);
  await editor.undo();
  expect([inspect.count('Cart'), editor.unsaved.value]).toEqual([1, false]);
  await open({ path: null, file: { version: 1 } });
  expect([inspect.count(), editor.scene.value, editor.unsaved.value]).toEqual([0, 'Main', false]);
});

test("a scene can't take a name that another of the game's files has, and can be renamed", async () => {
  const { game, editor } = await openYard();
  const [{ file }] = await game.scenes.files();
  const openNew = () => editor.open({ path: null, name: 'untitled.scene.json', text: null, file: { version: 1 } });
  await editor.renameScene('Court');
  expect(editor.document.value).toMatchObject({ firstScene: 'Court', scenes: { Court: {} } });
  expect((await game.scenes.loaded()).map(({ name }) => name)).toEqual(['Court']);
  await editor.undo();
  expect(plain(editor.document.value)).toEqual(file);

  await openNew();
  noteSaved(game, { path: 'cave.scene.json', text: '', file: editor.document.value });
  await openNew();
  expect(editor.scene.value).toBe('Main2');
  expect((await failureOf(() => editor.addScene('Main'))).message).toContain('cave.scene.json already has');
  expect((await failureOf(() => editor.renameScene(file.firstScene))).message).toContain('yard.scene.json already has');
  await failureOf(() => editor.renameScene(''));
  expect(Object.keys(editor.document.value.scenes)).toEqual(['Main2']);
});

const NESTED = `{ "version": 1, "scenes": { "Pen": { "entities": [
  { "components": { "Transform": { "x": 300, "y": 32 } }, "children": [
    // The lamb's own.
    { "name": "lamb", "components": { "Transform": { "x": 5 } } }
  ] },
  { "name": "turned", "components": { "Transform": { "rotation": 1.5707964 } } }
] }, "Barn": {} }, "firstScene": "Pen" }`;

async function openPen() {
  const { readSceneFile } = await importSource('runtime/scenes/read.ts');
  const { writeSceneFile } = await importSource('runtime/scenes/write.ts');
  const { editor, inspect, open } = await openYard();
  await open({ path: null, name: 'pen.scene.json', text: NESTED, file: readSceneFile(NESTED, inspect.description) });
  const written = () => writeSceneFile(editor.document.value, inspect.description, NESTED, editor.originOf);
  return { editor, inspect, written, keys: [...editor.places.value.keys()] };
}

test('a comment stays with its entity and not with a copy, and a quarter turn leaves round numbers', async () => {
  const { editor, written, keys } = await openPen();
  const [group, lamb, turned] = keys;
  await editor.duplicate([group]);
  await editor.move([lamb], turned);
  expect(written()).toMatch(/"turned"[^]*The lamb's own/);
  expect(editor.places.value.get(lamb).node.components.Transform).toMatchObject({ x: 32, y: -305 });
});

test('a node becomes a template in its place, and scenes are deleted and chosen to be first', async () => {
  const { editor, inspect, keys, written } = await openPen();
  await editor.makeTemplate(keys[0], 'Flock');
  expect(written().match(/"templates"|The lamb's own|"lamb"|"scenes"/g)).toEqual([
    '"templates"',
    "The lamb's own",
    '"lamb"',
    '"scenes"',
  ]);
  const { templates, scenes } = plain(editor.document.value);
  expect(templates.Flock).toMatchObject({ components: { Transform: {} }, children: [{ name: 'lamb' }] });
  expect(scenes.Pen.entities[0]).toEqual({ template: 'Flock', components: { Transform: { x: 300, y: 32 } } });
  expect(inspect.value(inspect.named('lamb')[0], 'WorldTransform.x')).toBe(305);
  await expect(editor.makeTemplate(keys[2], 'Flock')).rejects.toThrow('already has a template');

  await editor.deleteScene();
  expect([editor.scene.value, editor.document.value.firstScene, inspect.named('lamb')]).toEqual([
    'Barn',
    undefined,
    [],
  ]);
  await expect(editor.deleteScene()).rejects.toThrow('only scene');
  await editor.setFirstScene(true);
  expect(editor.document.value.firstScene).toBe('Barn');
});

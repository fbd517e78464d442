// Relations as the page meets them: in filters, reads, edits, scene files, the editor and recordings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { gameFolder } from '../support/built.js';
import { failureOf, useGames } from './support/games.js';
import { altered } from './support/recordings.js';
import { importSource } from './support/source.js';

const { createEditor } = await importSource('devtools/editor/model/editor.ts');
const { writeSceneFile } = await importSource('runtime/scenes/write.ts');
const open = useGames();
const schema = JSON.parse(readFileSync(join(gameFolder('yard'), 'scene.schema.json'), 'utf8'));
const fitsSchema = new Ajv({ keywords: ['allowComments', 'allowTrailingCommas'], strictTypes: true }).compile(schema);

const crate = (name, relations, more) => ({ name, prefab: 'Crate', relations, ...more });
const fileOf = (entities, templates = {}) => ({
  version: 1,
  templates,
  scenes: { Dock: { systems: { drag: {}, dim: {} }, entities } },
});

const DOCK = fileOf(
  [
    crate('a', { Lights: [{ target: 'c', glow: 3, via: 'b' }, { target: '#b' }], Touches: [{ target: 'b' }] }),
    crate('b', { Tows: [{ target: 'van/light', strain: 7 }] }, { id: 'b' }),
    crate('c', { Lights: [{ target: 'b' }] }),
    { name: 'van', prefab: 'Cart' },
    { name: 'pole', template: 'Pole' },
    { name: 'stump', template: 'Pole', relations: { Lights: [] } },
  ],
  { Pole: crate('pole', { Lights: [{ target: '#top' }] }, { children: [crate('top', {}, { id: 'top' })] }) },
);

async function openDock(options) {
  const game = await open('yard', { mode: 'inline', ...options });
  const { id: scene } = await game.scenes.load(DOCK, { replace: (await game.scenes.loaded())[0].id });
  return { game, scene, inspect: game.inspect, id: (path) => game.inspect.find(path) };
}

/** Each pair of a load, as text. */
function pairsIn({ inspect }, scene) {
  return inspect
    .query({ scene })
    .flatMap((id) =>
      inspect.pairs(id).flatMap(({ id: pair, relation, source, target }) => {
        const { glow, via, strain } = inspect.entity(pair).components[relation];
        const parts = [inspect.path(source), relation, inspect.path(target), glow ?? strain, inspect.path(via ?? null)];
        return source === id ? parts.join(' ').trim() : [];
      }),
    )
    .sort();
}

const PAIRS = [
  'a Lights b 1',
  'a Lights c 3 b',
  'a Touches b',
  'b Tows van/light 7',
  'c Lights b 1',
  'pole Lights pole/top 1',
];

test('a scene file makes pairs, whose hooks see its values, and an export makes the same again', async () => {
  const { game, scene, inspect, id } = await openDock();
  expect(pairsIn(game, scene)).toEqual(PAIRS);
  expect([...inspect.column('Tows.first_strain').values]).toEqual([7]);
  expect(inspect.pairs(id('a')).map(({ target }) => target)).toEqual(['c', 'b', 'b'].map(id));

  await inspect.relate(id('c'), 'Touches', await inspect.spawn());
  const file = await game.scenes.export(scene);
  expect([fitsSchema(DOCK), fitsSchema(file)]).toEqual([true, true]);
  const text = writeSceneFile(file, inspect.description);
  expect(text).toContain('"Lights": [{ "target": "#c", "glow": 3, "via": "#b" }, { "target": "#b" }]');
  expect(pairsIn(game, (await game.scenes.load(text, { replace: scene })).id)).toEqual(PAIRS);
  expect(inspect.count('Touches.source != null')).toBe(1);
});

test.each([
  [crate('a', { Light: [] }), /no relation "Light" \(the nearest is "Lights"/],
  [crate('a', { Lights: { target: '.' } }), /relations.Lights: .*an array/],
  [crate('a', { Lights: [{ glow: 1 }] }), /Lights\[0\]: a pair needs a "target"/],
  [crate('a', { Lights: [{ target: '.', source: '.' }] }), /Lights has no column "source"/],
  [crate('a', { Tows: [{ target: '.' }, { target: '.' }] }), /Tows is exclusive/],
  [{ prefab: 'Lights' }, /goes under "relations"/],
  [{ components: { Lights: {} } }, /goes under "relations"/],
])('a file and its schema refuse %j', async (node, message) => {
  const game = await open('yard', { mode: 'inline' });
  const error = await failureOf(() => game.scenes.load(fileOf([node])));
  expect([error.code, error.message, fitsSchema(fileOf([node]))]).toEqual([
    'BAD_SCENE_FILE',
    expect.stringMatching(message),
    false,
  ]);
});

test('a pair that the world refuses undoes the load', async () => {
  const { game, inspect } = await openDock();
  const before = [inspect.count(), game.stats.entities];
  const wrong = crate('a', { Lights: [{ target: '.' }], Touches: [{ target: '.' }] });
  expect((await failureOf(() => game.scenes.load(fileOf([wrong])))).message).toContain('symmetric');
  expect([inspect.count(), game.stats.entities]).toEqual(before);
});

test('filters select by a pair, by any target and by none, on the page and in the simulation', async () => {
  const { inspect, id } = await openDock();
  const [a, b] = [id('a'), id('b')];
  const title = (each) => inspect.path(inspect.value(each, 'Lights.target') ?? each);
  for (const [filter, expected] of [
    ['Lights', 'a c pole'],
    [`Lights(#${b})`, 'a c'],
    [`Lights !Lights(${b})`, 'pole'],
    ['Crate !Lights !Touches', 'pole/top stump stump/top'],
    [`Touches(#${a}) | Cart`, 'b van'],
    [`Lights(#${a})`, ''],
    ['!Sprite', ''],
    ['Lights Lights.glow > 2', 'c'],
    [`Lights.source == #${a}`, 'b c'],
  ]) {
    const found = inspect.query(filter);
    expect([filter, found.map(title).sort().join(' ')]).toEqual([filter, expected]);
    expect(found.every((each) => inspect.matches(each, filter))).toBe(true);
    await inspect.pauseWhen(filter);
    expect([filter, inspect.breakpoint().entity]).toEqual([filter, found[0] ?? null]);
  }
  expect(inspect.query({ all: ['Touches'], none: ['Lights'] })).toEqual([b]);
  expect(inspect.count({ any: ['Tows', 'Cart'] })).toBe(2);
  for (const filter of ['Crate(#1)', 'Lights(a)', 'Lights(#1', 'Lights(0)']) {
    expect((await failureOf(() => inspect.query(filter))).code).toBe('BAD_FILTER');
  }
});

test('edits make and end pairs, and a retained snapshot keeps its own', async () => {
  const { inspect, id } = await openDock({ mode: 'worker' });
  const [a, b, c] = ['a', 'b', 'c'].map(id);
  const walks = (each) => inspect.systems(each).flatMap(({ name }) => (['drag', 'dim'].includes(name) ? name : []));
  expect([a, b, inspect.pairs(a)[0].id].map(walks)).toEqual([[], ['drag'], ['dim']]);
  const before = inspect.retain();
  const pair = await inspect.relate(b, 'Tows', c);
  expect(inspect.pairs(c).at(-1)).toEqual({ id: pair, relation: 'Tows', source: b, target: c });
  await inspect.remove(a, 'Lights');
  await inspect.destroy(b);
  expect([a, b, c].flatMap((each) => inspect.pairs(each))).toEqual([]);
  expect([inspect.count('Tows'), before.query('Tows'), before.pairs(b).length]).toEqual([0, [b], 4]);
  before.release();

  const other = await inspect.relate(a, 'Tows', c);
  const refused = [
    () => inspect.relate(a, 'Tows', b),
    () => inspect.relate(a, 'Tows', null),
    () => inspect.relate(a, 'Crate', c),
    () => inspect.set(other, 'Tows.target', a),
  ];
  const codes = await Promise.all(refused.map(async (edit) => (await failureOf(edit)).code));
  expect(codes).toEqual(['STALE_ENTITY', 'STALE_ENTITY', 'BAD_ARGUMENT', 'BAD_ARGUMENT']);
});

test('the editor keeps pairs on their targets, and drops those whose target has gone', async () => {
  const game = await open('yard', { mode: 'inline' });
  const editor = createEditor(game);
  await editor.open({ name: 'dock.scene.json', path: null, text: '', file: DOCK });
  const key = (path) => editor.keyOf(game.inspect.find(path));
  await editor.rename(key('c'), 'd');
  await editor.delete([key('b')]);
  const scene = game.inspect.summary(game.inspect.find('a')).scene;
  expect(pairsIn(game, scene)).toEqual(['a Lights d 3', 'pole Lights pole/top 1']);
});

test('a recording has the pairs of a file and of an edit, by name', async () => {
  const { game, inspect, id } = await openDock({ record: true });
  await inspect.relate(id('a'), 'Tows', id('c'));
  await game.step(2);
  const bytes = await game.recording.save();
  const again = await open('yard', { mode: 'inline', replay: bytes });
  await again.step(10);
  await again.replay.finished;
  expect(await again.inspect.hash()).toBe(await inspect.hash());
  const replay = altered(
    bytes,
    ({ header }) => (header.components.find(({ name }) => name === 'Touches').name = 'Old'),
  );
  expect((await failureOf(() => open('yard', { mode: 'inline', replay }))).message).toContain('component "Old"');
});

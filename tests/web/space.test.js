// 3D games with no canvas: what they know of models, and what they do with clips and sound.
import { readFileSync, existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Euler, Quaternion, Vector3 } from 'three';
import { root } from '../support/built.js';
import { failureOf, record, useGames } from './support/games.js';
import { bar, glb, gltf } from './support/models.js';
import { buildScript, scriptStarter } from './support/scripts.js';

const startGame = useGames();
const startScript = scriptStarter(startGame);
const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 3)]));

const whole = await glb(bar());
const { json, bin } = await gltf(bar());
const naming = (uri, more = {}) => JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }], ...more });
function changed(change) {
  const copy = JSON.parse(naming('the bar%.bin'));
  change(copy);
  return JSON.stringify(copy);
}
const SOUND = {
  'whole.glb': whole,
  'draco.glb': await glb(bar(), 'draco'),
  'meshopt.glb': await glb(bar(), 'meshopt'),
  'embedded.gltf': naming(`data:application/octet-stream;base64,${bin.toString('base64')}`),
  'deep/escaped.gltf': `\uFEFF${naming('../the%20bar%25.bin')}`,
  'typed.gltf': naming('.\\the bar%.bin'),
};
const BROKEN = {
  'empty.glb': ['', 'no glTF file'],
  'page.glb': ['<!doctype html>', 'no glTF file'],
  'cut.glb': [whole.subarray(0, whole.length - 40), 'cut short'],
  'cut.gltf': [naming('the bar%.bin').slice(0, 99), 'JSON'],
  'short.gltf': [naming('short.bin'), 'short.bin is cut short'],
  'lost.gltf': [naming('The Bar%.bin'), 'though the bar%.bin is'],
  'remote.gltf': [naming('https://example.com/bar.bin'), 'not in assets/'],
  'old.gltf': [naming('the bar%.bin', { asset: { version: '1.0' } }), 'versions >=2.0'],
  'undated.gltf': [naming('the bar%.bin', { asset: {} }), 'no asset.version'],
  'circle.gltf': [naming('the bar%.bin', { nodes: [{ children: [1] }, { children: [0] }, {}, {}] }), 'inside itself'],
  'stray.gltf': [
    changed(({ nodes }) => (nodes[0].mesh = 7)),
    'nodes.0.mesh is wrong (there is no such item in "meshes")',
  ],
  'bare.gltf': [changed(({ meshes }) => delete meshes[0].primitives), 'meshes.0.primitives is wrong'],
  'nameless.gltf': [naming(undefined), 'buffer 0 names no file'],
  'long.gltf': [changed(({ accessors }) => (accessors[0].count *= 99)), 'accessor 0 does not fit'],
  // The loader would interpolate this one for ever.
  'turn.gltf': [
    changed(({ accessors, animations }) => (accessors[animations[1].samplers[0].output].type = 'SCALAR')),
    'one rotation for each time',
  ],
  'novel.gltf': [naming('the bar%.bin', { extensionsRequired: ['EXT_novel'] }), 'EXT_novel'],
};

function startWith(models) {
  const files = Object.entries({ ...models, 'the bar%.bin': bin, 'short.bin': bin.subarray(9) });
  const list = Object.keys(models).map((file, index) => `model('model${index}', '${file}')`);
  return startScript({
    files: Object.fromEntries(files.map(([name, content]) => [`assets/${name}`, content])),
    declarations: `const models = [${list.join()}];`,
    calls: { read: 'return models.map(({ status, bounds, clips }) => ({ status, bounds, clips }))' },
    options: 'uses: [layer3d]',
  });
}

test('a headless game knows the bounds and clips of a model, however that is saved', async () => {
  const { call } = await startWith(SOUND);
  const bounds = { min: near({ x: -0.25, y: 1, z: -0.25 }), max: near({ x: 0.25, y: 3, z: 0.25 }) };
  const expected = { status: 'ready', bounds, clips: { slide: 1, bend: 1, swell: 2 } };
  expect(await call.read()).toEqual(Object.keys(SOUND).map(() => expected));
});

test('a broken model is an error that names the cause, and has the bounds of the placeholder', async () => {
  const { call } = await startWith(
    Object.fromEntries(Object.entries(BROKEN).map(([file, [content]]) => [file, content])),
  );
  for (const read of await call.read()) expect(read).toMatchObject({ status: 'failed', bounds: { max: { y: 0.5 } } });
  const errors = console.error.mock.calls.flat().filter(({ code }) => code === 'ASSET_FAILED');
  for (const [file, [, cause]] of Object.entries(BROKEN)) {
    expect(errors.find(({ message }) => message.includes(`/${file}`))?.message).toContain(cause);
  }
});

const actor = {
  files: { 'assets/bar.glb': whole, 'assets/hum.wav': readFileSync(`${root}/demos/cavern/assets/jump.wav`) },
  declarations: `
    const bar = model('bar', 'bar.glb'), hum = sound('hum', 'hum.wav');
    const Ends = state('Ends', { count: i32 });
    on(ModelClipFinished, () => void Ends.count++);
    const Actor = prefab('Actor', { has: [Model({ asset: bar }), ModelAnimator({ clip: 'bend', fade: 0.5 })] });`,
  calls: {
    ends: 'return Ends.count',
    maths: `const [a, b] = [quat.euler(1, 0.5, -2), quat.look({ x: 1, y: 2, z: -3 })];
      const child = world.spawn(Transform3D({ x: 1, scale_y: -2, ...a }));
      const there = toWorld3D(child, { x: 1, y: 1, z: 1 });
      return { between: quat.slerp(a, b, 0.3), ahead: quat.rotate(b, { x: 0, y: 0, z: 1 }), there, back: toLocal3D(child, there) }`,
    pick: `const from = (y) => pickModel({ origin: { x: 0, y, z: 5 }, direction: { x: 0, y: 0, z: -2 } }, { with: Actor });
      return [from(2)?.distance, from(0.5)]`,
  },
  options: 'uses: [layer3d], onStart: (world) => void world.spawn(Actor)',
};

async function startActor(options) {
  const { game, call } = await startScript(actor, options);
  const [id] = game.inspect.query('Actor');
  const read = () => game.inspect.entity(id).components.ModelAnimator;
  return { game, call, read, set: (column, value) => game.inspect.set(id, `ModelAnimator.${column}`, value) };
}

test('a clip cross-fades, turns back in mid-fade, ends once, and passes the check of restores', async () => {
  const { game, call, read, set } = await startActor({ checkRestore: 3 });
  await game.step(30);
  expect(read()).toMatchObject({ playing: 'bend', ...near({ time: 0.5, weight: 1 }) });
  await set('clip', 'swell');
  await game.step(6);
  expect(read()).toMatchObject({
    playing: 'swell',
    fading: 'bend',
    ...near({ time: 0.1, fading_time: 0.6, weight: 0.2 }),
  });
  await set('clip', 'bend');
  expect(read()).toMatchObject({
    playing: 'bend',
    fading: 'swell',
    ...near({ time: 0.6, fading_time: 0.1, weight: 0.8 }),
  });
  await set('loop', false);
  await game.step(60);
  expect([await call.ends(), read().finished]).toEqual([1, true]);
  await set('time', 0);
  await game.step(70);
  expect(await call.ends()).toBe(2);

  const errors = record(game, 'error');
  await set('clip', 'Bend').catch((error) => errors.push(error));
  expect(errors[0].message).toContain('the clips of bar are "slide", "bend", "swell"');
});

test('a save and a recording keep a fade, and what the game knew of the model', async () => {
  const { game, set } = await startActor({ record: true });
  await set('clip', 'slide');
  await set('loop', false);
  await game.step(10);
  const { game: loaded } = await startActor({ load: await game.save() });
  for (const each of [game, loaded]) await each.step(70);
  const { game: replayed } = await startActor({ replay: await game.recording.save() });
  await replayed.step(80);
  const hash = await game.inspect.hash();
  expect([await loaded.inspect.hash(), await replayed.inspect.hash()]).toEqual([hash, hash]);
});

test("TypeScript's rotations agree with three.js's, and a ray meets a model at its bounds", async () => {
  const { game, call } = await startActor();
  await game.step();
  const { between, ahead, there, back } = await call.maths();
  const [a, way] = [new Quaternion().setFromEuler(new Euler(0.5, 1, -2, 'YXZ')), new Vector3(1, 2, -3).normalize()];
  const b = new Quaternion().setFromEuler(new Euler(-Math.asin(way.y), Math.atan2(1, -3), 0, 'YXZ'));
  expect(new Quaternion(between.qx, between.qy, between.qz, between.qw).angleTo(a.clone().slerp(b, 0.3))).toBeCloseTo(
    0,
    4,
  );
  expect(ahead).toEqual(near(way));
  expect(there).toEqual(near(new Vector3(1, -2, 1).applyQuaternion(a).add({ x: 1, y: 0, z: 0 })));
  expect(back).toEqual(near({ x: 1, y: 1, z: 1 }));
  expect(await call.pick()).toEqual([4.75, null]);
});

test('a sound is heard from its side, and more faintly from afar', async () => {
  const { game } = await startActor();
  const [eye, source] = [
    await game.inspect.spawn({ components: ['Camera3D'] }),
    await game.inspect.spawn({ components: ['Sound3D'] }),
  ];
  await game.inspect.set(source, 'Sound3D.sound', 'hum');
  const heardAt = async (x) => {
    await game.inspect.set(source, 'Transform3D.x', x);
    await game.step();
    const { heard_volume, heard_pan, voice } = game.inspect.entity(source).components.Sound3D;
    return [voice, heard_volume, heard_pan];
  };
  expect([await heardAt(2.5), await heardAt(-20)]).toEqual([
    [1, 1, 0.5],
    [1, 0.25, -1],
  ]);
  await game.inspect.set(eye, 'Transform3D.qy', 1e9);
  expect(await heardAt(-10)).toEqual([1, 0.5, 1]);
});

test('only a 3D game has three.js, and one that lacks a bundle does not build', async () => {
  const hasThree = async (text) => existsSync(new URL('three.js', await buildScript(text)));
  expect(await hasThree('export default game({ uses: [layer3d] });')).toBe(true);
  expect(await hasThree('export default game({ uses: [layer2d] });')).toBe(false);
  const lacking = buildScript("prefab('Eye', { has: [OrbitControls] }); export default game({ uses: [layer3d] });");
  expect((await failureOf(() => lacking)).message).toContain('OrbitControls does nothing');
});

test('the birds of flock keep near their neighbours and fly as they do, and flee the hawk', async () => {
  const game = await startGame('flock');
  await game.commands.setBirds({ count: 12_000 });
  await game.step(40);
  const read = (...paths) => {
    const [x, y, z] = paths.map((path) => game.inspect.column(path, 'Bird').values);
    return Array.from(x, (_, i) => new Vector3(x[i], y[i], z[i]));
  };
  const places = () => read('Transform3D.x', 'Transform3D.y', 'Transform3D.z');
  await game.step(200);
  const [at, ways] = [places(), read('Bird.vx', 'Bird.vy', 'Bird.vz').map((way) => way.normalize())];
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const sample = at.slice(0, 200).map((own, i) => {
    const other = at.reduce(
      (best, each, j) => (j !== i && each.distanceTo(own) < at[best].distanceTo(own) ? j : best),
      i + 1,
    );
    return { gap: at[other].distanceTo(own), agreement: ways[i].dot(ways[other]) };
  });
  expect(mean(sample.map(({ gap }) => gap))).toBeGreaterThan(1.5);
  expect(mean(sample.map(({ gap }) => gap))).toBeLessThan(3);
  expect(mean(sample.map(({ agreement }) => agreement))).toBeGreaterThan(0.98);

  const hawk = game.inspect.find('hawk');
  const hawkAt = () => new Vector3().copy(game.inspect.entity(hawk).components.Transform3D);
  const crowd = () => places().filter((place) => place.distanceTo(hawkAt()) < 10).length;
  const thickest = at
    .slice(0, 50)
    .map((own) => [at.filter((each) => each.distanceTo(own) < 10).length, own])
    .sort((a, b) => b[0] - a[0])[0][1];
  await game.inspect.enableSystem('hunt', false);
  for (const axis of 'xyz') await game.inspect.set(hawk, `Transform3D.${axis}`, thickest[axis]);
  const before = crowd();
  await game.step(45);
  expect([before > 40, crowd() < before / 5]).toEqual([true, true]);
});

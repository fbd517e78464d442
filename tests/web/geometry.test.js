import { expect, test } from '@jest/globals';
import { until, useGames } from './support/games.js';
import { scriptStarter } from './support/scripts.js';
import { importSource } from './support/source.js';

const play = useGames();
const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

/** A game whose canvas is 400 by 200, so that the world's origin is at (200, 100). */
async function stage(name, mode = 'inline') {
  const game = await play(name, { mode });
  game.input.setCanvasSize(400, 200);
  // The game `pictures` has no files for its images.
  expect(await game.step().catch(({ code }) => code)).toBe(name === 'pictures' ? 'ASSET_FAILED' : undefined);
  const { inspect } = game;
  const add = async (command, args) => {
    const before = inspect.query();
    await game.commands[command](args);
    return inspect.query().find((id) => !before.includes(id));
  };
  /** Left, top, right and bottom of an entity's first outline. */
  const bounds = (id) => {
    const { corners } = inspect.outline(id)[0];
    return [Math.min, Math.max].flatMap((end) =>
      ['x', 'y'].map((axis) => Math.round(end(...corners.map((corner) => corner[axis])))),
    );
  };
  return { game, inspect, add, bounds };
}

test('a pick follows shapes and the order of drawing, and small things are easy to hit', async () => {
  const { inspect, add } = await stage('pictures');
  const high = await add('addSprite', { width: 40, z: 1, shape: 'circle' });
  const first = await add('addSprite', { width: 40 });
  const second = await add('addSprite', { width: 40 });
  const speck = await add('addSprite', { x: 100, y: 50, width: 1 });
  const stick = await add('addSprite', { x: -100, width: 100, height: 20, rotation: Math.PI / 2, shape: 'line' });
  await add('addSprite', { width: 400, tint: 0xffffff00 });

  expect(inspect.pick(200, 100)).toEqual([high, second, first]);
  expect(inspect.pick(218, 118)).toEqual([second, first]);
  expect(inspect.pick(221, 100)).toEqual([]);
  expect([inspect.pick(303, 47), inspect.pick(305, 50), inspect.pick(303, 47, 0)]).toEqual([[speck], [], []]);
  expect([inspect.pick(109, 61), inspect.pick(109, 51), inspect.pick(140, 100)]).toEqual([[stick], [], []]);

  const ring = await add('addSprite', { x: 100, y: -50, width: 60, shape: 'circle', stroke: 1 });
  expect([inspect.pick(325, 150), inspect.pick(310, 150)]).toEqual([[ring], []]);

  for (const id of [first, speck]) await inspect.set(id, 'Sprite.blend', 'add');
  await inspect.set(high, 'Sprite.visible', false);
  expect(inspect.pick(200, 100)).toEqual([first, second]);
  expect(inspect.outline(high)).toHaveLength(1);
  await inspect.set(first, 'Transform.scale_x', 10);
  await inspect.set(first, 'Transform.scale_y', 10);
  expect(inspect.pick(300, 50)).toEqual([speck, first]);
  expect(() => inspect.pick(NaN, 0)).toThrow('x must be a finite number');
  expect(() => inspect.worldToCanvas(0, 0, 1)).toThrow('view must be one of inspect.views()');
});

test('an outline follows pivots, flips, sources and slices, in the snapshot that it is asked of', async () => {
  const { inspect, add, bounds } = await stage('pictures', 'worker');
  const turned = await add('addSprite', {
    x: 10,
    width: 40,
    height: 20,
    pivot_x: 0,
    pivot_y: 0,
    rotation: Math.PI / 2,
  });
  expect(inspect.outline(turned)).toMatchObject([
    {
      component: 'Sprite',
      origin: near(210, 100),
      corners: [near(210, 100), near(210, 60), near(190, 60), near(190, 100)],
    },
  ]);
  const source = { x: 0, y: 0, width: 20, height: 10 };
  const slice = { left: 0, top: 2, right: 0, bottom: 0 };
  for (const [args, expected] of [
    [{}, [184, 84, 216, 116]],
    [{ width: 40, pivot_x: 0, flip_x: true }, [160, 80, 200, 120]],
    // Its file is missing, so it has the placeholder's size.
    [{ image: 'tiles' }, [168, 68, 232, 132]],
    [{ image: 'tiles', source, height: 20 }, [180, 90, 220, 110]],
    [{ image: 'tiles', source, slice, height: 20 }, [190, 90, 210, 110]],
  ]) {
    expect(bounds(await add('addSprite', args))).toEqual(expected);
  }

  expect(inspect.pick(192, 62)).toEqual([turned]);
  const before = inspect.retain();
  await inspect.set(turned, 'Transform.x', 150);
  expect([inspect.pick(340, 70), before.pick(340, 70)]).toEqual([[turned], []]);
  expect(before.outline(turned)[0].origin).toEqual(near(210, 100));
  before.release();
  await inspect.destroy(turned);
  expect([inspect.outline(turned), inspect.outline(null)]).toEqual([[], []]);
});

test('each view has its own mapping and layers, and hides those under it unless it is an overlay', async () => {
  const { inspect, add } = await stage('pictures');
  const ground = await add('addSprite', { width: 1000 });
  const marker = await add('addSprite', { x: 60, width: 10, layer: 1, z: -1 });
  const main = await add('addCamera', { viewport: { left: 0, bottom: 0, width: 1, height: 1 } });
  const viewport = { left: 0.5, bottom: 0.5, width: 0.5, height: 0.5 };
  const inset = await add('addCamera', { viewport, x: 50, zoom: 2, rotation: Math.PI / 2, order: 1, layers: 2 });

  const views = inspect.views();
  expect(views).toMatchObject([
    { camera: main },
    { camera: inset, left: 200, top: 0, width: 200, height: 100, scale: 2 },
  ]);
  expect([inspect.worldToCanvas(60, 0), inspect.worldToCanvas(60, 0, views[1])]).toEqual([
    near(260, 100),
    near(300, 70),
  ]);
  expect([inspect.canvasToWorld(300, 70), inspect.canvasToWorld(300, 70, views[0])]).toEqual([
    near(60, 0),
    near(100, 30),
  ]);
  expect([ground, marker].map((id) => inspect.outline(id).map(({ view }) => view.camera))).toEqual([
    [main],
    [main, inset],
  ]);
  expect(inspect.pick(300, 70)).toEqual([marker]);
  await inspect.set(inset, 'Camera.overlay', true);
  expect(inspect.pick(300, 70)).toEqual([marker, ground]);
  // A camera is a bare Transform.
  expect(inspect.pick(198, 102)).toEqual([ground, main]);
  expect(inspect.outline(main)[0]).toMatchObject({ component: 'Transform', corners: Array(4).fill(near(200, 100)) });
});

test('a sprite with no size has that of its frame, in a grid or an atlas', async () => {
  const { game, inspect, bounds } = await stage('media');
  await game.step(3);
  await until(() => inspect.count({ all: ['Prop'] }) > 0 || void game.step());
  for (const id of inspect.query({ all: ['Sprite'] })) {
    await inspect.set(id, 'Sprite.width', -1);
    expect(bounds(id)).toEqual([192, 92, 208, 108]);
  }
  expect(inspect.pick(200, 100).map((id) => inspect.entity(id).prefab)).toEqual(['Prop', 'Hero']);
});

test('text takes up its lines, and an instance of Sprite has an outline of its own', async () => {
  const { inspect, add, bounds } = await stage('labels');
  const label = await add('addText', { text: 'abcd\nef', size: 20, pivotX: 0, pivotY: 1 });
  expect(bounds(label)).toEqual([200, 100, 244, 150]);
  expect([inspect.pick(240, 140), inspect.pick(190, 140)]).toEqual([[label], []]);

  const orrery = (await stage('orrery')).inspect;
  const [glowing] = orrery.query({ all: ['Sprite', 'Aura'] });
  expect(orrery.outline(glowing).map(({ component }) => component)).toEqual(expect.arrayContaining(['Sprite', 'Aura']));
  const shapes = Object.fromEntries(orrery.outline(glowing).map(({ component, shape }) => [component, shape]));
  expect(shapes).toMatchObject({ Sprite: null, Aura: 'glow' });
});

test("the world's camera picks, and shows colliders, in the scenes that have no camera and in no other", async () => {
  const { game, call } = await scriptStarter(play)({
    declarations: `
      const open = scene('open', { onMount: () => void world.spawn(Sprite, Collider) });
      const filmed = scene('filmed', {
        onMount() {
          world.spawn(Sprite, Collider);
          world.spawn(Camera({ active: false }));
        },
      });`,
    calls: { load: 'open.load(); filmed.load();' },
    options: 'uses: [layer2d, physics], onStart: () => void world.spawn(Camera)',
  });
  game.input.setCanvasSize(400, 200);
  await call.load();
  await game.step();
  const [shown, hidden] = ['open', 'filmed'].map((scene) => game.inspect.query({ all: ['Sprite'], scene })[0]);
  expect(game.inspect.pick(210, 110)).toEqual([shown]);
  expect([game.inspect.outline(shown).length, game.inspect.outline(hidden).length]).toEqual([1, 0]);
  const { collidersIn } = await importSource('devtools/inspector/overlay/physics-shapes.ts');
  expect(collidersIn(game.inspect, game.inspect.views()[0]).map(({ entity }) => entity)).toEqual([shown]);
});

test('a game that draws nothing has no geometry', async () => {
  const { inspect } = await play('kinds', { mode: 'inline' });
  expect([inspect.views(), inspect.pick(0, 0), inspect.outline(inspect.find('ship'))]).toEqual([[], [], []]);
  expect([inspect.canvasToWorld(0, 0), inspect.worldToCanvas(0, 0)]).toEqual([null, null]);
});

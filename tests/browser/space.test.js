// The pictures of 3D games.
import { expect, test } from '@jest/globals';
import { bar, card, glb } from '../web/support/models.js';
import { useBrowser } from './support/browser.js';
import { BLUE, GREEN, QUARTERS, quarters, RED, WHITE } from './support/easel.js';
import { loseAndRestoreContext } from './support/pixels.js';
import { openStudio, rig, SIDE } from './support/studio.js';

const browser = useBrowser({ reuse: true });
const BACKGROUND = [0x20, 0x30, 0x40];
const ORIGIN = { x: 0, y: 0, z: 0 };
const url = (name) => `/game/assets/${name}.glb`;
const assets = {
  'quarters.png': quarters(64),
  'bar.glb': await glb(bar()),
  'glass.glb': await glb(bar({ skinned: false, colour: [0, 1, 0, 0.5] })),
  'card.glb': await glb(card()),
  'draco.glb': await glb(bar(), 'draco'),
  'meshopt.glb': await glb(bar(), 'meshopt'),
};
const open = (options) => openStudio(browser, assets, options);
const isDrawn = (pixel) => String(pixel) !== String(BACKGROUND);
const brightness = (pixel) => pixel[0] + pixel[1] + pixel[2];

test('shapes, skins, morphs, mirrors, shears and glass look as in plain three.js, also after a lost context', async () => {
  const { page, compare, look } = await open();
  const scenes = [
    [
      {
        shape: 'sphere',
        tint: '#d09030',
        metalness: 0.6,
        roughness: 0.4,
        pose: { x: -1.5, y: 3, scale_x: 2, scale_y: 2, scale_z: 2 },
      },
      {
        shape: 'box',
        tint: '#3070ff',
        pose: { y: 0.5, qy: 0.3, scale_x: -3 },
        children: [{ shape: 'box', tint: '#20c040', pose: { x: -0.4, y: 1.5, qz: 0.4, scale_x: 0.5 } }],
      },
    ],
    [
      { url: url('bar'), clip: 'bend', time: 0.5, pose: { x: -1 } },
      { url: url('bar'), clip: 'bend', time: 1.75, pose: { x: 0.5, scale_x: -1 } },
      { url: url('bar'), clip: 'swell', time: 1.9, pose: { x: 2, y: -1, qy: 0.3 } },
      ...[1, -1, 0.5].map((z) => ({ url: url('glass'), pose: { x: z / 4, y: -1.5, z, scale_x: 3 } })),
    ],
  ];
  let ours;
  for (const things of scenes) {
    const pictures = await compare({ eye: { x: 1, y: 3, z: 7 }, target: { x: 0, y: 1.5, z: 0 }, things });
    [ours] = pictures;
    expect(ours.count(isDrawn)).toBeGreaterThan(4000);
    expect(ours.differences(pictures[1], 3)).toBeLessThan(40);
  }
  await loseAndRestoreContext(page);
  expect((await look()).differences(ours)).toBe(0);
  expect(page.errors).toEqual([]);
});

test('compressed models, the default view, textures, the sky, fog, shadows from out of view, and a HUD', async () => {
  const { page, show, look } = await open();
  const plain = await show({ url: url('bar') });
  expect(plain.count(([red, green]) => red > 150 && green < 90)).toBeGreaterThan(1000);
  expect([0, SIDE - 1].flatMap((y) => Array.from({ length: SIDE }, (_, x) => plain.at(x, y))).some(isDrawn)).toBe(
    false,
  );
  for (const name of ['draco', 'meshopt'])
    expect((await show({ url: url(name) })).differences(plain, 8)).toBeLessThan(60);

  const flat = (more) => ({ parts: { Camera3D: { projection: 'orthographic', height: 2, ...more } }, pose: { z: 5 } });
  const dark = { parts: { Light3D: { visible: false } } };
  const textured = await show(
    flat(),
    dark,
    { texture: 'quarters', emission: 1 },
    { parts: { Sprite: { width: 20, tint: '#fff' } } },
  );
  expect(
    [
      [60, 60],
      [140, 60],
      [60, 140],
      [140, 140],
    ].map(([x, y]) => textured.at(x, y)),
  ).toEqual(QUARTERS);
  expect([textured.at(100, 100), textured.at(10, 10)]).toEqual([WHITE, BACKGROUND]);
  expect(
    (await show(flat(), { url: url('card') }, { parts: { Sprite: { width: 20 } } })).differences(textured, 60),
  ).toBeLessThan(1500);
  const lettered = await show(
    flat(),
    dark,
    { texture: 'quarters', emission: 1 },
    { parts: { Text: { text: 'H', size: 80 } } },
  );
  expect(lettered.count((pixel) => String(pixel) === String(WHITE))).toBeGreaterThan(400);

  const halves = [0, 1].map((index) =>
    flat({ viewport: { left: index / 2, bottom: 0, width: 0.5, height: 0.5 }, background: index ? '#00f' : '#0f0' }),
  );
  const split = await show(...halves, dark, { tint: '#f00', emission: 1 });
  expect(
    [
      [5, 150],
      [50, 150],
      [195, 150],
      [150, 150],
      [100, 50],
    ].map(([x, y]) => split.at(x, y)),
  ).toEqual([GREEN, RED, BLUE, RED, BACKGROUND]);

  const sky = { sky: '#00f', horizon: '#fff', ground: '#0f0', fog_start: 4, fog_end: 5, fog_tint: '#f00' };
  const outdoors = await show(
    { parts: { Camera3D: { fov: 2 } } },
    dark,
    { parts: { Environment3D: sky } },
    { pose: { z: -8 } },
    { shape: 'sphere', metalness: 1, roughness: 0, pose: { x: 1.5, z: -2 } },
  );
  const leaning = ([red, green, blue]) => (blue > green + 60 ? 'blue' : green > blue + 60 ? 'green' : red);
  expect(
    [
      [100, 5],
      [100, 195],
      [152, 88],
      [152, 112],
    ].map(([x, y]) => leaning(outdoors.at(x, y))),
  ).toEqual(['blue', 'green', 'blue', 'green']);
  expect(outdoors.at(100, 100)).toEqual(RED);
  await loseAndRestoreContext(page);
  expect((await look()).differences(outdoors)).toBe(0);

  for (const type of ['directional', 'spot', 'point']) {
    const intensity = type === 'directional' ? 3 : 1200;
    const yard = await show(
      { parts: { Camera3D: {} }, pose: { y: 5, z: 0.01 }, at: ORIGIN },
      { parts: { Light3D: { type, intensity, shadows: true, shadow_pixels: 1024 } }, pose: { y: 20 }, at: ORIGIN },
      { shape: 'plane', pose: { scale_x: 9, scale_z: 9 } },
      { pose: { y: 8 } },
    );
    expect([type, brightness(yard.at(100, 100)), brightness(yard.at(20, 20)) > 600]).toEqual([type, 0, true]);
  }
  expect(page.errors).toEqual([]);
});

test('a broken model is a placeholder', async () => {
  const { page, show } = await openStudio(browser, { 'quarters.png': quarters(2), 'bad.glb': 'glTF' });
  const [red, green, blue] = (await show({ url: url('bad') })).at(100, 100);
  expect([red > 200, green < 100, blue > 200]).toEqual([true, true, true]);
  expect(page.errors).toEqual([expect.stringMatching(/bad\.glb.*cut short/)]);
});

test("a page's own three.js is the only copy, its objects are drawn, and a destroyed game keeps nothing on the GPU", async () => {
  const { page, show, look } = await open({ ownCopy: true });
  await page.evaluate(async () => {
    await window.game.destroy();
    window.held = new Set();
    const { prototype } = WebGL2RenderingContext;
    for (const sort of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray']) {
      const [create, remove] = [prototype[`create${sort}`], prototype[`delete${sort}`]];
      prototype[`create${sort}`] = function () {
        const made = create.call(this);
        window.held.add(made);
        return made;
      };
      prototype[`delete${sort}`] = function (made) {
        window.held.delete(made);
        remove.call(this, made);
      };
    }
    await window.begin();
  });
  const things = [
    ...rig({ x: 0, y: 0, z: 5 }),
    { tint: '#00f', pose: { x: -1 } },
    { url: url('bar'), clip: 'bend' },
    { texture: 'quarters', pose: { y: -2 } },
    { parts: { Environment3D: { visible: false } } },
    { parts: { Light3D: { shadows: true, shadow_pixels: 128 } } },
  ];
  const before = await show(...things);
  const isOwn = await page.evaluate(async () => {
    const THREE = await import('three');
    window.guest = new THREE.Mesh(new THREE.BoxGeometry(3, 0.2, 0.2), new THREE.MeshBasicMaterial({ color: 0x00ff00 }));
    window.game.three.scene.add(window.guest);
    return (
      window.game.three.scene instanceof THREE.Scene &&
      !performance.getEntriesByType('resource').some(({ name }) => name.endsWith('/game/three.js'))
    );
  });
  const joined = await look();
  expect([isOwn, joined.at(140, 100), joined.at(57, 100)]).toEqual([true, GREEN, before.at(57, 100)]);
  await page.evaluate(() => void window.guest.removeFromParent().geometry.dispose());
  expect((await look()).differences(before)).toBe(0);

  const held = () => page.evaluate(() => window.held.size);
  const first = await held();
  for (let round = 0; round < 3; round++) {
    await show();
    await show(...things);
  }
  expect(await held()).toBeLessThanOrEqual(first);
  const isLost = await page.evaluate(async () => {
    const gl = window.game.three.renderer.getContext();
    await window.game.destroy();
    return gl.isContextLost();
  });
  // three.js keeps a few blank textures and framebuffers of its own, which go with the context.
  expect([isLost, first > 40, (await held()) < 12]).toEqual([true, true, true]);
  expect(page.errors).toEqual([]);
});

test('poses are drawn between steps, and a locked mouse turns the camera', async () => {
  const { page, show, look } = await open();
  const pole = (x, angle) => ({
    pose: { x, qz: Math.sin(angle / 2), qw: Math.cos(angle / 2), scale_x: 0.3, scale_y: 3 },
  });
  const halfway = await show(...rig({ x: 0, y: 0, z: 5 }), pole(0, 0.6));
  await show(...rig({ x: 0, y: 0, z: 5 }), pole(-1, 0));
  // The layer is driven as the frame loop does, at a moment of this test's choosing.
  await page.evaluate(
    async ({ pose }) => {
      const { inspect } = window.game;
      for (const [name, value] of Object.entries(pose))
        await inspect.set(inspect.query('Model')[0], `Transform3D.${name}`, value);
      await window.game.step();
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      window.layer.draw({ width: 200, height: 200 }, 0.5);
    },
    pole(1, 1.2),
  );
  expect((await look()).differences(halfway, 70)).toBeLessThan(80);

  await show({ parts: { FlyControls: { sensitivity: 0.01 } } });
  await page.evaluate(() => window.game.commands.lock({ wanted: true }).then(() => window.game.resume()));
  await page.waitForFunction(() => window.game.tick > 8);
  // The browser may report a motion of its own as it takes the mouse.
  await page.evaluate(() => addEventListener('mousemove', (event) => event.isTrusted && event.stopPropagation(), true));
  await page.mouse.click(100, 100);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() => document.pointerLockElement.dispatchEvent(new MouseEvent('mousemove', { movementX: 100 })));
  await page.waitForFunction(() => {
    const { inspect } = window.game;
    return Math.abs(inspect.value(inspect.query('FlyControls')[0], 'Transform3D.qy') + Math.sin(0.5)) < 1e-3;
  });
  await page.evaluate(() => window.game.commands.lock({ wanted: false }));
  await page.waitForFunction(() => !document.pointerLockElement);
  expect(page.errors).toEqual([]);
});

// The panel and the editor, in a 3D game.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { bar, glb } from '../web/support/models.js';
import { buildScript } from '../web/support/scripts.js';
import { useBrowser } from './support/browser.js';
import { drawn } from './support/pixels.js';

const browser = useBrowser();
const SIDE = 300;
const entities = [
  { name: 'eye', components: { Camera3D: { antialias: false }, Transform3D: { y: 1, z: 8 } } },
  { name: 'crate', prefab: 'Crate', components: { Transform3D: { y: 1 } } },
  { name: 'post', components: { Model: { asset: 'post' }, Transform3D: { x: -2, y: -1 } } },
  { name: 'frame', components: { Transform3D: { x: 3, y: 3, qy: 1, qw: 1, scale_x: 2, scale_y: 2, scale_z: 2 } } },
];
const level = {
  version: 1,
  firstScene: 'Yard',
  assets: { post: { type: 'model', file: 'bar.glb' } },
  scenes: { Yard: { entities } },
};

test('the panel picks, outlines and looks around, and the editor moves, turns, scales, places and reparents', async () => {
  const text = `prefab('Crate', { has: [Model({ tint: '#c84' })] });
    export default game({ uses: [layer3d], assets: [sceneFile('yard', 'yard.scene.json')] });`;
  const files = { 'assets/yard.scene.json': JSON.stringify(level), 'assets/bar.glb': await glb(bar()) };
  const mounts = { '/game/': dirname(fileURLToPath(await buildScript(text, { files }))) };
  const page = await browser.open({ mounts, viewport: { width: 1000, height: 760 } });
  await page.evaluate(async (side) => {
    const canvas = document.querySelector('canvas');
    canvas.style.cssText = `position: absolute; left: 0; top: 0; width: ${side}px; height: ${side}px`;
    window.game = await (await import('/stoa.js')).start('/game/game.js', { canvas, paused: true });
    await window.game.inspect.open();
  }, SIDE);
  await drawn(page);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const pick = (x, y) =>
    page.evaluate(([x, y]) => window.game.inspect.pick(x, y).map(window.game.inspect.path), [x, y]);
  const poseOf = (path) =>
    page.evaluate((path) => window.game.inspect.entity(window.game.inspect.find(path))?.components.Transform3D, path);
  const originOf = (path) =>
    page.evaluate((path) => window.game.inspect.outline(window.game.inspect.find(path))[0].origin, path);
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await drawn(page);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
  };
  const until = (path, column, test) =>
    page.waitForFunction(
      `((value) => ${test})(game.inspect.value(game.inspect.find('${path}'), 'Transform3D.${column}'))`,
    );

  expect([await pick(150, 150), await pick(70, 130), await pick(105, 130)]).toEqual([['crate'], ['post'], []]);
  await page.keyboard.down('Alt');
  await page.mouse.click(150, 150);
  await page.keyboard.up('Alt');
  await page.locator('.overlay-selected .overlay-label', { hasText: 'crate' }).waitFor();
  const outline = await page.locator('.overlay-selected polygon').first().boundingBox();
  expect(Math.abs(outline.width - SIDE / 2 / Math.tan(0.43633) / 7.5)).toBeLessThan(5);

  const [hash, post] = [await page.evaluate(() => window.game.inspect.hash()), await originOf('post')];
  const postAt = (test) =>
    page.waitForFunction(`((x) => ${test})(game.inspect.outline(game.inspect.find('post'))[0].origin.x)`);
  await button('Free camera').click();
  await page.getByRole('application', { name: 'Free camera' }).waitFor();
  await drag([100, 250], [150, 250]);
  await postAt(`x > ${post.x + 20}`);
  expect((await originOf('crate')).x).toBeCloseTo(150, 0);
  await button('Free camera').click();
  await postAt(`x === ${post.x}`);
  expect(await page.evaluate(() => window.game.inspect.hash())).toBe(hash);

  await page.getByRole('tab', { name: 'Edit' }).click();
  await page.getByRole('application', { name: 'Scene canvas' }).waitFor();
  await page.mouse.click(160, 160);
  await page.getByRole('treeitem', { name: /^crate/, selected: true }).waitFor();
  await drawn(page);
  await drag([180, 150], [240, 150]);
  await until('crate', 'x', 'value === 1.5');
  await button('Undo: Move').click();
  await until('crate', 'x', 'value === 0');
  await button('Scale (R)').click();
  await drag([150, 120], [150, 90]);
  await until('crate', 'scale_y', 'value === 2');
  await button('Undo: Scale').waitFor();
  await button('Turn (E)').click();
  await drag([150 + 25, 150 - 25], [150 + 5, 150 - 45]);
  await until('crate', 'qz', 'value > 0.1');
  await button('Undo: Rotate').waitFor();
  expect(await poseOf('crate')).toMatchObject({ x: 0, y: 1, qx: 0, qy: 0, scale_x: 1, scale_y: 2 });

  await page.getByRole('group', { name: 'Palette' }).getByRole('button', { name: 'Crate' }).click();
  await page.mouse.click(150, 230);
  await button('Undo: Place Crate').waitFor();
  await page.waitForFunction(() => window.game.inspect.column('Transform3D.z', 'Crate').values.includes(4));

  await page.getByRole('treeitem', { name: /^post/ }).dragTo(page.getByRole('treeitem', { name: /^frame/ }));
  await until('frame/post', 'z', 'value === -2.5');
  expect(await poseOf('frame/post')).toMatchObject({ x: 0, y: -2, scale_x: 0.5, qy: expect.closeTo(-Math.SQRT1_2, 5) });
  expect(page.errors).toEqual([]);
});

// Plays hello and orrery in the built site, with real input.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { root } from '../support/built.js';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';

const browser = useBrowser();

async function openDemo(name) {
  const page = await browser.open({ path: `/site/?demo=${name}`, viewport: { width: 720, height: 560 } });
  await page.waitForFunction(() => window.game);
  await page.evaluate(() => window.game.pause());
  return page;
}

async function step(page, count) {
  await page.evaluate((count) => window.game.step(count), count);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

const componentsAt = (page, path) =>
  page.evaluate((path) => window.game.inspect.entity(window.game.inspect.find(path)).components, path);

test('hello is under 60 lines, and is the code of the first-game page', () => {
  const source = readFileSync(join(root, 'demos/hello/hello.c'), 'utf8');
  const blocks = [...readFileSync(join(root, 'docs/first-game.md'), 'utf8').matchAll(/^```c\n(.*?)^```/gms)];
  expect(source.split('\n').length).toBeLessThan(60);
  expect(blocks.map((block) => block[1]).join('\n')).toBe(source);
});

test('the keys fly the rocket, which turns to face its way', async () => {
  const page = await openDemo('hello');
  const isNose = ([red, green, blue]) => red > 200 && green < 110 && blue < 140;
  await step(page, 2);
  const before = await screenshot(page.locator('canvas'));
  expect(before.count(isNose)).toBeGreaterThan(100);

  await page.keyboard.down('ArrowUp');
  await step(page, 40);
  const { Transform, Sprite } = await componentsAt(page, 'player');
  expect(Transform.y).toBeGreaterThan(150);
  expect(Transform.rotation).toBeCloseTo(Math.PI / 2, 1);
  expect(Sprite.frame).not.toBe(0);
  expect((await screenshot(page.locator('canvas'))).differences(before)).toBeGreaterThan(1000);
  expect(page.errors).toEqual([]);
});

test('the orrery follows what is picked, pans with a drag and zooms with the wheel', async () => {
  const page = await openDemo('orrery');
  await step(page, 2);
  const box = await page.locator('canvas').boundingBox();
  const { zoom } = (await componentsAt(page, 'Eye')).Camera;
  const { x, y } = (await componentsAt(page, 'Centre/Aurel/Tawny')).WorldTransform;
  await page.mouse.click(box.x + box.width / 2 + x * zoom, box.y + box.height / 2 - y * zoom);
  await step(page, 90);
  expect(await page.locator('output').textContent()).toBe('Tawny');
  const followed = await componentsAt(page, 'Eye');
  const tawny = (await componentsAt(page, 'Centre/Aurel/Tawny')).WorldTransform;
  expect(Math.hypot(followed.Transform.x - tawny.x, followed.Transform.y - tawny.y)).toBeLessThan(10);
  expect(followed.Camera.zoom).toBeGreaterThan(2 * zoom);
  expect((await componentsAt(page, 'Centre/Aurel/Tawny/Rime/Sleet/Speck')).Text.text).toBe('Speck');

  await page.mouse.move(box.x + 300, box.y + 60);
  await page.mouse.down();
  await step(page, 1);
  await page.mouse.move(box.x + 200, box.y + 60);
  await step(page, 1);
  await page.mouse.up();
  await step(page, 1);
  const panned = await componentsAt(page, 'Eye');
  expect(panned.Camera.target).toBeNull();
  expect((panned.Transform.x - followed.Transform.x) * panned.Camera.zoom).toBeCloseTo(100, -1);

  await page.mouse.wheel(0, 500);
  await page.evaluate(() => window.game.resume());
  await page.waitForFunction(
    (zoom) => window.game.inspect.entity(window.game.inspect.find('Eye')).components.Camera.zoom < zoom,
    panned.Camera.zoom * 0.9,
  );
  expect(page.errors).toEqual([]);
});

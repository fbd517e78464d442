// Plays tumble with real input, and draws its colliders from the panel.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';

const browser = useBrowser();

test.each([
  [667, 375],
  [375, 667],
])('in the gallery at %i by %i, the controls are below the road, and the footer fits', async (width, height) => {
  const viewport = { width, height };
  const page = await browser.open({ path: '/site/?demo=tumble&paused', viewport, hasTouch: true, isMobile: true });
  const mute = await page.getByRole('button', { name: 'Mute' }).boundingBox();
  expect(mute.x + mute.width).toBeLessThan(width - 8);
  const road = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await window.game.step(120);
    return window.game.inspect.worldToCanvas(0, 0).y;
  });
  const canvas = await page.locator('canvas').boundingBox();
  for (const control of ['.stick', '.button:last-child']) {
    expect((await page.locator(`stoa-controls ${control}`).boundingBox()).y).toBeGreaterThan(canvas.y + road + 20);
  }
});

test('a crate is thrown, the car drives, and the panel draws colliders while paused', async () => {
  const page = await browser.open({ viewport: { width: 800, height: 560 } });
  await page.evaluate(async () => {
    const { start } = await import('/stoa.js');
    window.game = await start('/games/tumble/game.js', { canvas: document.querySelector('canvas'), paused: true });
  });
  const step = async (count) => {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
    await page.evaluate((count) => window.game.step(count), count);
  };
  const locate = (path) =>
    page.evaluate((path) => {
      const { inspect } = window.game;
      const { x, y } = inspect.entity(inspect.find(path)).components.WorldTransform;
      return { x, y, shown: inspect.worldToCanvas(x, y) };
    }, path);
  await step(90);

  const box = await page.locator('canvas').boundingBox();
  const { shown } = await locate('Payload');
  await page.mouse.move(box.x + shown.x, box.y + shown.y);
  await page.mouse.down();
  for (let i = 1; i <= 5; i++) {
    await step(2);
    await page.mouse.move(box.x + shown.x + 5 * i, box.y + shown.y - 8 * i);
  }
  await step(1);
  await page.mouse.up();
  await step(1);
  const released = await locate('Payload');
  await step(12);
  expect((await locate('Payload')).y).toBeGreaterThan(released.y + 30);

  await page.keyboard.down('ArrowRight');
  await step(60);
  await page.keyboard.up('ArrowRight');
  expect((await locate('Car/Chassis')).x).toBeGreaterThan(100);

  await page.evaluate(() => window.game.inspect.open());
  const [toggle, drawing] = [page.getByLabel('Show colliders'), page.locator('.overlay-colliders canvas')];
  expect(await drawing.count()).toBe(0);
  await toggle.click();
  const element = await drawing.elementHandle();
  const waitForGoalIn = (channel) =>
    page.waitForFunction(
      ([canvas, channel]) => {
        const { inspect } = window.game;
        const { x, y } = inspect.worldToCanvas(400, 300);
        const [red, green] = canvas.getContext('2d').getImageData(x, y, 1, 1).data;
        return red > 40 && (green > 0.8 * red ? 'yellow' : 'red') === channel;
      },
      [element, channel],
    );
  await waitForGoalIn('yellow');
  await page.evaluate(() => window.game.inspect.set(window.game.inspect.find('Goal'), 'Collider.enabled', false));
  await waitForGoalIn('red');
  await toggle.click();
  await drawing.waitFor({ state: 'detached' });
  expect(page.errors).toEqual([]);
});

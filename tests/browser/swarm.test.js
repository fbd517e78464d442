// Plays the swarm in the built site, with real input.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';

const browser = useBrowser();

async function openSwarm({ isolated = true } = {}) {
  const page = await browser.open({ path: '/site/?demo=swarm', isolated, viewport: { width: 640, height: 460 } });
  await page.waitForFunction(() => window.game);
  return page;
}

async function step(page, count) {
  await page.evaluate((count) => window.game.step(count), count);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

function attractor(page) {
  return page.evaluate(() => {
    const [halo] = window.game.inspect.query({ all: ['Halo'], limit: 1 });
    return window.game.inspect.entity(halo).components.Transform;
  });
}

function meanSpeed(page) {
  return page.evaluate(() => {
    const [xs, ys] = ['Drift.x', 'Drift.y'].map((name) => window.game.inspect.column(name).values);
    return xs.reduce((sum, x, row) => sum + Math.hypot(x, ys[row]), 0) / xs.length;
  });
}

test.each([
  ['worker', true],
  ['inline', false],
])('the swarm is drawn and moves in %s mode', async (mode, isolated) => {
  const page = await openSwarm({ isolated });
  // A screenshot of a running swarm waits behind many frames of software WebGL.
  const pictureAfter = async (ticks) => {
    await page.evaluate(async (ticks) => {
      const last = window.game.tick + ticks;
      await window.game.resume();
      while (window.game.tick <= last) await new Promise((resolve) => setTimeout(resolve, 10));
      await window.game.pause();
    }, ticks);
    return screenshot(page.locator('canvas'));
  };
  const before = await pictureAfter(40);
  expect((await pictureAfter(20)).differences(before)).toBeGreaterThan(5000);

  await page.evaluate(() => window.game.resume());
  await page.waitForFunction(() => document.querySelector('#step-time').textContent.endsWith('ms'));
  expect(await page.locator('#draw-time').textContent()).toMatch(/^\d+\.\d+ ms$/);
  expect(await page.locator('#frame-rate').textContent()).toMatch(/^\d+ fps$/);
  expect(await page.locator('#mode').textContent()).toBe(mode);
  expect(page.errors).toEqual([]);
});

test('Space scatters the swarm, and the arrows and the pointer move its attractor', async () => {
  const page = await openSwarm();
  await page.evaluate(() => window.game.pause());
  await step(page, 30);

  const calm = await meanSpeed(page);
  await page.keyboard.press('Space');
  await step(page, 3);
  expect(await page.evaluate(() => window.game.channels.bursts.value)).toBe(1);
  expect(await meanSpeed(page)).toBeGreaterThan(2 * calm);

  await page.keyboard.down('ArrowRight');
  await page.keyboard.down('ArrowUp');
  await step(page, 30);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.up('ArrowUp');
  const steered = await attractor(page);
  expect(steered.x).toBeGreaterThan(100);
  expect(steered.y).toBeCloseTo(steered.x);

  const box = await page.locator('canvas').boundingBox();
  const [x, y] = [150, 220];
  await page.mouse.move(box.x + x, box.y + y);
  await step(page, 60);
  const led = await attractor(page);
  expect(led.x).toBeLessThan(0);
  expect(led.y).toBeLessThan(0);
  const [red, green, blue] = (await screenshot(page.locator('canvas'))).at(x, y);
  expect(red + green + blue).toBeGreaterThan(600);
});

/* global game */
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';
import { drawn, screenshot } from './support/pixels.js';

const browser = useBrowser({ reuse: true });

test('dragging the timeline shows the past on the canvas and in the tables, and marks what changed', async () => {
  const page = await openPanel(browser, 'labels', { viewport: { width: 1500, height: 800 } });
  const canvas = page.locator('canvas').first();
  const picture = async () => {
    await drawn(page);
    return screenshot(canvas, { style: 'stoa-inspector { visibility: hidden }' });
  };
  const step = (count) =>
    page.evaluate(async (count) => {
      while (count--) await game.step();
    }, count);
  await page.evaluate(() => game.commands.addCounters({ count: 3 }));
  await page.evaluate(() => game.commands.addPacer());
  await page.evaluate(() => game.commands.addPanel({ x: 0, z: 0 }));
  await step(4);
  const atFour = await picture();
  await step(2);
  await page.evaluate(() => game.commands.clear());
  await page.evaluate(() => game.commands.addCounters({ count: 1 }));
  await step(4);
  const present = await picture();
  expect(present.differences(atFour)).toBeGreaterThan(20);

  await page.getByRole('tab', { name: 'Entities' }).click();
  await page.getByRole('button', { name: 'Table', exact: true }).click();
  await page.getByText('11 ticks kept').waitFor();
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  const { x, y, width, height } = await timeline.boundingBox();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.4, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await page.getByText('The past · tick 4').waitFor();
  expect((await picture()).differences(atFour)).toBe(0);

  const row = page.getByRole('row').filter({ hasText: 'Pacer' });
  await row.getByRole('rowheader').click();
  const marked = page.locator('.selection [data-changed]').first();
  await marked.waitFor();
  expect(await marked.getAttribute('title')).toBe('Was -100 at tick 3');
  expect(await row.locator('[data-changed]').first().textContent()).toBe('100');
  expect(await page.getByRole('row').filter({ hasText: 'Panel' }).locator('[data-changed]').count()).toBe(0);
  expect(await page.locator('.selection-column :is(input, textarea, select)').count()).toBe(0);
  expect(await page.getByRole('button', { name: 'Destroy' }).isDisabled()).toBe(true);
  await page.locator('.overlay-selected polygon').first().waitFor();

  await timeline.press('ArrowLeft');
  await row.locator('[data-changed]').first().filter({ hasText: '-100' }).waitFor();
  await timeline.press('End');
  await page.getByText('11 ticks kept').waitFor();
  expect((await picture()).differences(present)).toBe(0);

  await timeline.press('Home');
  await page.getByText('The past · tick 0').waitFor();
  const after = await page.evaluate(async () => {
    const { history } = game.inspect;
    const held = game.stats.pages;
    game.inspect.close();
    for (let i = 0; i < 3; i++) await game.inspect.hash();
    return [history.shown, history.ticks(), history.bytes, game.stats.pages < held];
  });
  expect(after).toEqual([null, [], 0, true]);
});

test('"Go on from here" makes the tick that is shown the present, which can then be changed', async () => {
  const page = await openPanel(browser, 'labels', { viewport: { width: 1500, height: 800 } });
  await page.evaluate(async () => {
    await game.commands.addPacer();
    for (let tick = 0; tick < 10; tick++) await game.step();
    await game.commands.clear();
    await game.inspect.history.show(4);
  });
  await page.getByText('The past · tick 4').waitFor();
  await page.getByRole('button', { name: 'Go on from here' }).click();
  await page.getByText('5 ticks kept').waitFor();
  const after = await page.evaluate(async () => {
    const [pacer] = game.inspect.query({ all: ['Pacer'] });
    await game.inspect.set(pacer, 'Transform.y', 7);
    await game.step();
    return [game.tick, game.inspect.value(pacer, 'Transform.y')];
  });
  expect(after).toEqual([5, 7]);
});

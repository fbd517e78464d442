// The Systems, Storage and Commands tabs, and the plots, used as a person uses them.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';

const browser = useBrowser({ reuse: true });

const showTab = (page, name) => page.getByRole('tab', { name }).click();
const shows = (locator, text) => locator.filter({ hasText: text }).waitFor();
const step = (page) => page.evaluate(() => window.game.step());

test('a command is sent by its form, and a pinned channel is plotted', async () => {
  const page = await openPanel(browser, 'kinds');
  await showTab(page, 'Commands');
  const form = (name) => page.getByRole('form', { name, exact: true });
  const send = (name) => form(name).getByRole('button', { name: 'Send' }).click();
  const channels = page.getByRole('list', { name: 'Channels' });

  await form('setHud').getByLabel('title', { exact: true }).fill('<b>bold</b>');
  await form('setHud').getByLabel('x', { exact: true }).fill('wide');
  await send('setHud');
  await shows(form('setHud').getByRole('status'), 'Not sent: correct x');
  expect(await page.evaluate(() => window.game.channels.hud.value.title)).toBe('');
  await form('setHud').getByLabel('x', { exact: true }).fill('12.5');
  await page.keyboard.press('Enter');
  await shows(channels, /12\.5.*"<b>bold<\/b>"/);
  await form('setHud').getByRole('button', { name: 'Reset title' }).click();
  await send('setHud');
  await shows(channels, 'title""');

  // No caller may send infinity, so this works only if the untouched default is left out.
  expect(await form('echo').getByLabel('value.single').inputValue()).toBe('Infinity');
  await form('echo').getByLabel('value.huge', { exact: true }).fill('18446744073709551615');
  await send('echo');
  await shows(form('echo').getByRole('status'), /18446744073709551615.*Infinity/);
  await shows(page.getByRole('list', { name: 'States' }), 'points1');
  await send('shout');
  await shows(form('shout').getByRole('status'), /REFUSED.*There is nothing to shout/);
  await send('expand');
  await send('greet');
  await shows(form('greet').getByRole('status'), '"hello"');

  await page.getByRole('button', { name: 'Pin ticks' }).click();
  await showTab(page, 'Storage');
  const plot = page.getByRole('figure', { name: 'ticks' });
  for (const tick of [1, 2, 3]) {
    await step(page);
    await shows(plot.locator('figcaption'), `ticks${tick}`);
  }
  await plot.getByRole('slider').press('ArrowLeft');
  await shows(plot, /ticks2.*tick 2/);
  await plot.getByRole('slider').hover({ position: { x: 5, y: 20 } });
  await shows(plot, /ticks0.*tick 0/);
  await page.getByRole('button', { name: 'Unpin ticks' }).click();
  await page.getByRole('region', { name: 'Pinned values' }).waitFor({ state: 'detached' });
});

test('a system is switched off, and storage shows what a step copies', async () => {
  const page = await openPanel(browser, 'kinds');
  const ages = () => page.evaluate(() => [...new Set(window.game.inspect.column('Bat.age').values)]);
  await page.evaluate(() => window.game.commands.loadCave({ bats: 5000 }));
  await showTab(page, 'Systems');
  const system = page.getByRole('row', { name: /grow_older/ });
  await shows(system, 'writes Bat.age');
  await step(page);
  await shows(system, /\d ms5,000/);
  await system.getByRole('switch').click();
  await system.getByRole('switch', { checked: false }).waitFor();
  await step(page);
  expect(await ages()).toEqual([1]);
  await system.getByRole('switch').press('Space');
  await system.getByRole('switch', { checked: true }).waitFor();

  await showTab(page, 'Storage');
  await step(page);
  expect(await ages()).toEqual([2]);
  const bats = page.getByRole('table', { name: 'Archetypes' }).getByRole('row', { name: /^Bat / });
  await shows(bats, /KiB2$/);
  expect(await bats.getByRole('cell').allTextContents()).toEqual(['5,000', '2', '61%', '32.0 KiB', '2']);
  await bats.getByRole('button', { name: 'Bat', exact: true }).click();
  await shows(page.getByRole('row', { name: /Bat\.age/ }), '32.0 KiB');
  const profiled = await page.evaluate(() => window.game.inspect.systems().filter(({ ms }) => ms > 0));
  expect(profiled).toEqual([]);

  await page.evaluate(() => window.game.inspect.spawn({ prefab: 'Ship', components: ['Hidden'] }));
  const graph = page.getByRole('group', { name: 'Archetype graph' });
  await graph.getByRole('button', { name: 'Ship +Hidden, 1 row' }).waitFor();
  expect(await graph.locator('.graph-label').first().textContent()).toBe('+Hidden');
  await graph.getByRole('button', { name: 'Ship, 1 row' }).click();
  expect(await page.getByLabel('Filter or search entities').inputValue()).toBe('Ship !Hidden');
  await showTab(page, 'Systems');
  await system.getByRole('button', { name: '5,000' }).click();
  expect(await page.getByLabel('Filter or search entities').inputValue()).toBe('Bat');
});

test('a selected entity has a histogram and a pin, and the pin says when it is destroyed', async () => {
  const page = await openPanel(browser, 'kinds');
  await page.evaluate(async () => {
    await window.game.commands.loadCave({ bats: 3 });
    await window.game.step(2);
    await window.game.commands.loadCave({ bats: 1 });
    await window.game.inspect.rename(window.game.inspect.query('Bat.age == 0')[0], 'pup');
  });
  await showTab(page, 'Entities');
  await page.getByLabel('Filter or search entities').fill('pup');
  await page.getByRole('treeitem', { name: /pup/ }).click();
  await page.getByLabel('Bat.age', { exact: true }).hover();
  await page.getByRole('button', { name: 'Pin Bat.age', exact: true }).click();
  await page.getByRole('button', { name: 'Show a histogram of Bat.age' }).click();
  const histogram = page.getByRole('figure', { name: 'Histogram of Bat.age' });
  await step(page);
  await shows(histogram, /4 rows.*min 1.*mean 2\.5.*max 3/);
  const bins = await histogram.getByRole('listitem').evaluateAll((items) => items.map((item) => item.ariaLabel));
  expect(bins).toEqual(['1: 1 row', '2: 0 rows', '3: 3 rows']);

  await showTab(page, 'Commands');
  const pins = page.getByRole('region', { name: 'Pinned values' });
  await shows(pins, 'Bat.age1');
  const destroy = page.getByRole('form', { name: 'destroy' });
  await destroy.getByRole('button', { name: 'Use selection' }).click();
  await destroy.getByRole('button', { name: 'Send' }).click();
  await shows(pins, 'Bat.age1destroyed');
  expect(await page.evaluate(() => window.game.inspect.count('Bat'))).toBe(3);
});

import { expect, test } from '@jest/globals';
import { readFile } from 'node:fs/promises';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';

const browser = useBrowser({ reuse: true });

async function openEntities(options) {
  const page = await openPanel(browser, 'kinds', options);
  await page.getByRole('tab', { name: 'Entities' }).click();
  const list = page.locator('.entities');
  return {
    page,
    list,
    box: list.getByRole('combobox'),
    press: (name) => list.getByRole('button', { name, exact: true }).click(),
    item: (text) => list.getByRole('treeitem').filter({ hasText: text }),
    selected: (text) => list.locator('.entities-row[aria-selected=true]', { hasText: text }).waitFor(),
    shows: (text) => list.getByText(text).first().waitFor(),
  };
}

async function expectAtBottom(row, list) {
  const [inner, outer] = [await row.boundingBox(), await list.boundingBox()];
  expect(Math.abs(inner.y + inner.height - outer.y - outer.height)).toBeLessThan(1);
}

test('the tree is walked by keyboard, reparents by drag, and shows where a breakpoint hit', async () => {
  const { page, list, box, press, item, selected, shows } = await openEntities();
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await item('ship').click();
  await keys('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown');
  await selected('barrel');
  const cursor = await list.getByRole('tree').getAttribute('aria-activedescendant');
  expect(await page.locator(`#${cursor}`).getAttribute('aria-level')).toBe('4');
  await keys('ArrowLeft', 'ArrowLeft');
  await selected('port');
  await item('barrel').waitFor({ state: 'detached' });

  await item('sample').dragTo(item('port'));
  await item('sample').and(page.locator('[aria-level="4"]')).waitFor();
  await item('ship').dragTo(item('port'));
  await page.locator('.frame-problem', { hasText: /\w/ }).waitFor();
  await item('sample').dragTo(item('World'));
  await page.waitForFunction(() => window.game.inspect.find('sample') && window.game.inspect.find('ship/port/barrel'));

  await page.evaluate(() => window.game.commands.loadCave({ bats: 1 }));
  await box.fill('Bat.age >= 20');
  await shows('No entity matches.');
  await press('Pause when this matches');
  await shows('Will pause when Bat.age >= 20 matches.');
  await box.press('Escape');
  await page.getByRole('tab', { name: 'Console' }).click();
  await page.evaluate(() => window.game.resume());
  await shows(/^Paused at tick 20: Bat #\d+ matched Bat.age >= 20/);
  await selected('Bat');
  expect(await page.evaluate(() => [window.game.paused, window.game.tick])).toEqual([true, 20]);
  expect(page.errors).toEqual([]);
});

test('the table filters, sorts and copies, and keeps names as text', async () => {
  const { page, list, box, press, shows } = await openEntities({ permissions: ['clipboard-read', 'clipboard-write'] });
  const NAME = '=1+"<img src=x>"';
  await page.evaluate(async (name) => {
    const { inspect } = window.game;
    await inspect.set(inspect.find('ship/port'), 'Health.hp', -5);
    await inspect.set(inspect.find('ship/port/barrel'), 'Health.hp', 7);
    await inspect.rename(inspect.find('ship/port/barrel'), name);
  }, NAME);
  await press('Table');
  await box.pressSequentially('tur');
  await box.press('ArrowDown');
  await box.press('Enter');
  await shows('3 of 6 entities');
  await box.pressSequentially(' Helth');
  await list.locator('.error', { hasText: 'Helth' }).waitFor();
  expect(await list.getByRole('rowheader').count()).toBe(3);
  await box.fill('Turret Health.hp < 20');
  await shows('2 of 6 entities');

  await press('Sort by Health.hp');
  await press('Sort by Health.hp');
  await list.locator('[aria-sort=descending]').waitFor();
  expect(await list.locator('.entities-title').allTextContents()).toEqual([NAME, 'port']);
  await press('Histogram of Health.hp');
  await page.getByRole('figure').getByText('2 rows').waitFor();

  await press('Copy CSV');
  await shows('Copied 2 entities');
  expect((await page.evaluate(() => navigator.clipboard.readText())).replace(/^\d+/gm, 'ID').split(/\r?\n/)).toEqual([
    'id,name,prefab,Health.hp',
    `ID,"'=1+""<img src=x>""","Turret",7`,
    'ID,"port","Turret",-5',
    '',
  ]);
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  const [download] = await Promise.all([page.waitForEvent('download'), press('Copy JSON')]);
  expect(JSON.parse(await readFile(await download.path(), 'utf8')).map(({ name }) => name)).toEqual([NAME, 'port']);

  await box.fill('<IMG');
  await shows('1 of 6 entities');
  await press('Tree');
  await list.getByRole('treeitem').getByText(NAME).waitFor();
  expect(await page.locator('img').count()).toBe(0);
  expect(page.errors).toEqual([]);
});

test('500,000 entities scroll to their end on a few rows, which stay live and in place', async () => {
  const { page, list, box, press, selected, shows } = await openEntities();
  const last = await page.evaluate(async () => {
    await window.game.commands.loadCave({ bats: 500_000 });
    return window.game.inspect.query({ all: ['Bat'], offset: 499_999 })[0];
  });
  await shows('500,006 entities');
  await list.getByRole('tree').press('End');
  await selected(`#${last}`);
  await expectAtBottom(list.getByRole('treeitem').last(), list.getByRole('tree'));
  expect(await list.locator('*').count()).toBeLessThan(200);

  await press('Table');
  await selected(String(last));
  const grid = list.getByRole('grid');
  const row = (index) => grid.locator(`[aria-rowindex="${index + 3}"]`);
  await grid.hover();
  await page.mouse.wheel(0, -1e8);
  await row(0).waitFor();
  await page.mouse.wheel(0, 1e8);
  await row(500_005).waitFor();
  await expectAtBottom(row(500_005), grid);
  expect(await list.locator('*').count()).toBeLessThan(400);
  await page.evaluate(() => window.game.step(3));
  await row(500_005).getByText('3', { exact: true }).waitFor();

  // Samples are stored before bats, so these push every bat down.
  await grid.press('PageUp');
  await grid.press('PageUp');
  const place = () => grid.locator('[aria-selected=true]').boundingBox();
  const before = await place();
  await page.evaluate(() => window.game.commands.addSamples({ count: 40 }));
  await shows('500,046 entities');
  expect(await place()).toEqual(before);

  await box.fill('Bat');
  await shows('500,000 of');
  await press('Copy CSV');
  await page.getByText('A copy holds at most 1,000,000 values').waitFor();
  await box.fill('');
  await selected('Bat');
  expect(page.errors).toEqual([]);
});

test.each([
  [375, 667],
  [480, 320],
])('at %i by %i, a row, the footer, an error and the timeline show clear of each other', async (width, height) => {
  const { page, list, box } = await openEntities({ viewport: { width, height } });
  /** Whether the points just inside its left and right edges are its own. */
  const isClear = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const at = (x) => element.getRootNode().elementFromPoint(x, (top + bottom) / 2);
    return [left + 4, right - 4].every((x) => element.contains(at(x)));
  };
  expect(await list.getByRole('treeitem').first().evaluate(isClear)).toBe(true);
  expect(await list.getByText('Copy CSV').evaluate(isClear)).toBe(true);
  expect(
    await page
      .locator('.rewind')
      .evaluate((bar) => [...bar.children].some((part) => part.scrollWidth > part.clientWidth + 2)),
  ).toBe(false);
  await box.fill('Ship Numbers.cuont > 3');
  expect(await list.locator('.error').evaluate(isClear)).toBe(true);
  if (height > width) expect(await list.getByText('Copy CSV').evaluate(isClear)).toBe(true);
});

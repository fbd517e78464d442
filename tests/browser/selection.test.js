import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';

const browser = useBrowser({ reuse: true });

const paneOf = (page) => page.getByRole('region', { name: 'Selection' });
const fieldOf = (page, name) => paneOf(page).getByLabel(name, { exact: true });
const press = (page, name) => paneOf(page).getByRole('button', { name, exact: true }).click();
const selectedId = async (page) => Number((await page.locator('.selection-title .mono').textContent()).slice(1));

async function type(page, name, text) {
  await fieldOf(page, name).fill(text);
  await page.keyboard.press('Enter');
}

/** Waits until a cell, as JSON, is this. */
function untilValue(page, id, path, value) {
  const json = (_, part) => (typeof part === 'bigint' ? `${part}` : part);
  return page.waitForFunction(
    ([id, path, wanted]) =>
      JSON.stringify(window.game.inspect.value(id, path), (_, part) =>
        typeof part === 'bigint' ? `${part}` : part,
      ) === wanted,
    [id, path, JSON.stringify(value, json)],
  );
}

async function untilShown(page, name, isRight) {
  while (!isRight(await fieldOf(page, name).inputValue()))
    await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Waits until the selection's ring or dot is at this entity's place in the window. */
function untilMarked(page, id) {
  return page.waitForFunction((id) => {
    const { left, top, width, height } = document.querySelector('canvas').getBoundingClientRect();
    const [{ origin, view }] = window.game.inspect.outline(id);
    const mark = document.querySelector('stoa-inspector').shadowRoot.querySelector('.overlay-selected circle');
    if (!mark || view.width !== width || view.height !== height) return false;
    const box = mark.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - left - origin.x, box.y + box.height / 2 - top - origin.y) < 1;
  }, id);
}

test('a pick and its mark follow a canvas that CSS turns', async () => {
  const page = await openPanel(browser, 'pictures', { viewport: { width: 700, height: 520 } });
  const [x, y] = await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    canvas.style.rotate = '90deg';
    await window.game.commands.addSprite({ x: 60, width: 20 });
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [left + width / 2, top + height / 2 + 60];
  });
  await page.keyboard.down('Alt');
  await page.mouse.click(x, y);
  const mark = await page.locator('.overlay-selected circle').first().boundingBox();
  expect(Math.hypot(mark.x + mark.width / 2 - x, mark.y + mark.height / 2 - y)).toBeLessThan(1);
  await page.keyboard.up('Alt');
});

test('a mote is picked in the game, outlined, explained and edited', async () => {
  const page = await openPanel(browser, 'swarm', { viewport: { width: 700, height: 520 } });
  const { id, x, y } = await page.evaluate(async () => {
    const { game } = window;
    await game.commands.setPopulation({ count: 40 });
    await game.step(30);
    const canvas = document.querySelector('canvas');
    const { left, top, height } = canvas.getBoundingClientRect();
    window.presses = 0;
    canvas.addEventListener('mousedown', () => window.presses++);
    // A place that is found without the geometry under test: the swarm's stage is 800 high.
    return game.inspect
      .query('Mote')
      .map((id) => ({
        id,
        x: left + canvas.clientWidth / 2 + (game.inspect.value(id, 'Transform.x') * height) / 800,
        y: top + height / 2 - (game.inspect.value(id, 'Transform.y') * height) / 800,
      }))
      .find(({ y }) => y > top + 40 && y < top + height - 40);
  });

  const toggle = page.getByRole('button', { name: 'Select in the game' });
  await toggle.click();
  await page.mouse.move(x, y);
  await page.locator('.overlay-hovered', { hasText: `Mote #${id}` }).waitFor();
  await page.mouse.click(x, y);
  await page.locator('.overlay-selected', { hasText: `Mote #${id}` }).waitFor();
  expect(await selectedId(page)).toBe(id);
  expect(await toggle.getAttribute('aria-pressed')).toBe('false');

  await type(page, 'Transform.x', '-120.5');
  await untilValue(page, id, 'WorldTransform.x', -120.5);
  await untilMarked(page, id);
  await page.setViewportSize({ width: 640, height: 600 });
  await page.evaluate(() => {
    document.body.style.cssText += 'margin-top: 60px; height: 2000px';
    scrollTo(0, 45);
  });
  await untilMarked(page, id);

  await press(page, 'About Sprite.tint');
  expect(await page.locator('.selection-more').textContent()).toContain('Written byshine');
  const systems = await paneOf(page).getByRole('list', { name: 'Matching systems' }).textContent();
  expect(systems).toContain('shine');
  expect(systems).not.toContain('follow_attractor');
  await press(page, 'Pin Mote.age');
  await paneOf(page).getByRole('button', { name: 'Pin Mote.age', pressed: true }).waitFor();
  await press(page, 'Show a histogram of Mote.hue');
  await paneOf(page).getByRole('figure', { name: 'Histogram of Mote.hue' }).waitFor();

  // Alt+click needs no toggle, and a second one in the same place goes to what is beneath.
  const centre = await page.evaluate(() => {
    const { x, y, width, height } = document.querySelector('canvas').getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
  await page.keyboard.down('Alt');
  const picked = [id];
  while (picked.length < 3) {
    await page.mouse.click(...centre);
    await page.locator('.selection-title', { hasNotText: `#${picked.at(-1)}` }).waitFor();
    picked.push(await selectedId(page));
  }
  await page.keyboard.up('Alt');
  expect(new Set(picked).size).toBe(3);
  expect(await page.evaluate(() => window.presses)).toBe(0);
  await page.mouse.click(...centre);
  expect(await page.evaluate(() => window.presses)).toBe(1);
  expect(page.errors).toEqual([]);
});

test('entities are spawned, edited paused and running, reshaped and destroyed', async () => {
  const page = await openPanel(browser, 'kinds');
  const pane = paneOf(page);
  const spawn = async (prefab, button = 'Spawn') => {
    await fieldOf(page, 'Prefab to spawn').selectOption(prefab);
    await press(page, button);
    await pane.getByPlaceholder(`Unnamed ${prefab || 'entity'}`).waitFor();
    return selectedId(page);
  };
  await page.getByRole('tab', { name: 'Entities' }).click();
  const sample = await spawn('Sample');
  const ship = await page.evaluate(() => window.game.inspect.find('ship'));

  await fieldOf(page, 'Bits.flag').click();
  await fieldOf(page, 'Rich.weapon').selectOption('sword');
  await type(page, 'Numbers.huge', '9007199254740993');
  await fieldOf(page, 'Pick Numbers.tint').fill('#102030');
  await type(page, 'Rich.target', 'ship');
  await type(page, 'Rich.label', '<b>bold</b>');
  await type(page, 'Rich.home.x', '7');
  await type(page, 'Rich.home.y', '8');
  await fieldOf(page, 'Give Rich.gaps[1] a value').click();
  await fieldOf(page, 'Rich.gaps[1]').press('Shift+ArrowUp');
  for (let times = 0; times < 3; times++) await page.keyboard.press('ArrowUp');
  for (const [path, value] of Object.entries({
    'Bits.flag': true,
    'Rich.weapon': 'sword',
    'Numbers.huge': 9007199254740993n,
    'Numbers.tint': 0x102030ff,
    'Rich.target': ship,
    'Rich.label': '<b>bold</b>',
    'Rich.home': { x: 7, y: 8 },
    'Rich.gaps': [null, 13],
  })) {
    await untilValue(page, sample, path, value);
  }

  await type(page, 'Numbers.charge', '101');
  expect(await pane.getByRole('alert').textContent()).toBe('Expected a whole number from 0 to 100');
  await page.keyboard.press('Escape');
  await untilShown(page, 'Numbers.charge', (text) => text === '50');
  expect(await pane.getByRole('alert').count()).toBe(0);
  await pane.getByText('Sample is not declared with .open = true').waitFor();

  await pane.getByRole('button', { name: `ship #${ship}` }).click();
  expect(await pane.getByRole('list', { name: 'Behaviours' }).textContent()).toBe('Patrolspeed1.5steps0');
  expect(await pane.getByRole('list', { name: 'Coroutines' }).textContent()).toBe('countdownleft3');

  const bare = await spawn('', 'Spawn child');
  await type(page, 'Name', 'flag');
  await pane.getByText('ship/flag').waitFor();
  await fieldOf(page, 'Component to add').selectOption('Health');
  await press(page, 'Add component');
  await untilShown(page, 'Health.hp', (text) => text === '100');
  await press(page, 'Remove Health');
  await fieldOf(page, 'Health.hp').waitFor({ state: 'detached' });
  await type(page, 'Parent', 'ship/flag');
  await pane.getByRole('alert').waitFor();
  await type(page, 'Parent', 'null');
  await page.waitForFunction((id) => window.game.inspect.path(id) === 'flag', bare);

  const bat = await spawn('Bat');
  await page.getByRole('button', { name: 'Resume' }).click();
  await untilShown(page, 'Bat.age', (text) => text !== '0');
  await fieldOf(page, 'Bat.age').focus();
  await page.keyboard.type('5000');
  const typedAt = await page.evaluate(() => window.game.tick);
  await page.waitForFunction((tick) => window.game.tick > tick + 20, typedAt);
  await page.keyboard.type('00');
  expect(await fieldOf(page, 'Bat.age').inputValue()).toBe('500000');
  await page.keyboard.press('Enter');
  await untilShown(page, 'Bat.age', (text) => Number(text) > 500_000);

  await press(page, 'Destroy');
  await pane.getByText('This entity was destroyed').waitFor();
  expect(await page.evaluate((id) => window.game.inspect.entity(id), bat)).toBeNull();
  expect(Number(await pane.locator('.value-uint').textContent())).toBeGreaterThan(500_000);
  expect(page.errors).toEqual([]);
});

test("an entity's pairs are shown both ways, and can be followed, made and ended", async () => {
  const page = await openPanel(browser, 'yard');
  const [stack, cart] = await page.evaluate(async () => {
    const { inspect } = window.game;
    const [stack, cart] = ['stack', 'cart'].map((path) => inspect.find(path));
    await inspect.relate(stack, 'Tows', cart);
    for (let i = 0; i < 10; i++)
      await inspect.relate(await inspect.spawn({ prefab: 'Lamp', parent: cart }), 'Lights', cart);
    return [stack, cart];
  });
  await page.getByRole('tab', { name: 'Entities' }).click();
  await page.getByRole('treeitem').filter({ hasText: 'stack' }).click();
  const list = (name) => paneOf(page).getByRole('list', { name });
  await list('Tows to')
    .getByRole('button', { name: `cart #${cart}` })
    .click();
  await list('Tows from')
    .getByRole('button', { name: `stack #${stack}` })
    .waitFor();
  expect(await selectedId(page)).toBe(cart);
  await press(page, 'and 2 more');
  await page.getByText(/^10 of /).waitFor();

  await fieldOf(page, 'Relation to add').selectOption('Touches');
  await type(page, 'Target to add', 'stack');
  await list('Touches with').waitFor();
  await list('Touches with').getByRole('button', { name: 'Unrelate' }).click();
  await list('Touches with').waitFor({ state: 'detached' });

  await list('Tows from').getByRole('button', { name: 'pair' }).click();
  await type(page, 'Tows.strain', '9');
  await untilValue(page, await selectedId(page), 'Tows.strain', 9);
  expect(await fieldOf(page, 'Tows.target').count()).toBe(0);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { demos } from '../../web/tools/cli/layout.js';
import { root } from '../support/built.js';
import { useBrowser } from './support/browser.js';

const browser = useBrowser();

const started = (page, name) => page.waitForFunction((name) => window.game?.name === name, name);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const query = (page) => new URL(page.url()).search;
const sourceOf = (path) => readFileSync(join(root, 'demos', path), 'utf8');
const listing = (page, file) => page.getByRole('region', { name: file }).locator('#code').textContent();
const sideways = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test('the front page starts nothing, and links and history leave one game at most', async () => {
  const asked = [];
  const page = await browser.open({
    path: '/site/',
    viewport: { width: 860, height: 480 },
    intercept: (path) => void asked.push(path),
  });
  const workers = () => page.workers().length;
  const until = async (holds) => {
    while (!holds()) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toContain('Stoa is a game engine');
  const cards = await page.locator('.card').evaluateAll((cards) =>
    Promise.all(
      cards.map(async (card) => {
        const picture = Object.assign(card.querySelector('img'), { loading: 'eager' });
        await picture.decode();
        return `${card.querySelector('a').search} ${picture.naturalWidth}`;
      }),
    ),
  );
  expect(cards.sort()).toEqual(demos().map((name) => `?demo=${name} 1024`));
  expect(asked.filter((path) => path.includes('/games/'))).toEqual([]);
  expect(asked.filter((path) => path.endsWith('.js'))).toHaveLength(1);

  await link(page, 'Hello').click();
  await started(page, 'hello');
  expect([query(page), await page.title(), workers()]).toEqual(['?demo=hello', 'Hello · Stoa', 1]);
  const first = await page.evaluateHandle(() => window.game);
  await page.goBack();
  await until(() => workers() === 0);
  expect(await first.evaluate((game) => game.step(1).catch(({ code }) => code))).toBe('DESTROYED');
  expect(await page.evaluate(() => [window.game, document.activeElement.id])).toEqual([undefined, 'card-hello']);

  // Each of these games is left while it loads.
  await page.goForward();
  for (const name of ['swarm', 'orrery', 'swarm', 'hello']) {
    await page.locator(`#tabs [href="?demo=${name}"]`).dispatchEvent('click');
  }
  await started(page, 'hello');
  await until(() => workers() === 1);
  expect([await page.locator('canvas').count(), await page.getByRole('slider').count()]).toEqual([1, 0]);

  // Playwright turns the back-forward cache off. These are the events that it would send.
  const send = (type) =>
    page.evaluate((type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true })), type);
  await send('pagehide');
  await until(() => workers() === 0);
  await send('pageshow');
  await started(page, 'hello');
  expect([await page.locator('canvas').count(), workers()]).toEqual([1, 1]);
  expect(page.errors).toEqual([]);
});

test('a link opens a source file beside a game, which outlasts the source and makes room for the inspector', async () => {
  const path = '/site/?demo=orrery&paused=&source=telescope.c';
  const page = await browser.open({ path, viewport: { width: 920, height: 640 } });
  await started(page, 'orrery');
  const game = await page.evaluateHandle(() => window.game);
  expect(await listing(page, 'telescope.c')).toBe(sourceOf('orrery/telescope.c'));
  expect(await page.locator('#code .hljs-keyword').allTextContents()).toContain('return');
  const files = readdirSync(join(root, 'demos/orrery')).map((file) =>
    file === 'assets' ? 'assets/heavens.scene.json' : file,
  );
  expect((await page.locator('#files a').allTextContents()).sort()).toEqual(files);

  await link(page, 'assets/heavens.scene.json').click();
  expect(await listing(page, 'assets/heavens.scene.json')).toBe(sourceOf('orrery/assets/heavens.scene.json'));
  await page.goBack();
  await link(page, 'orrery.h').click();
  const gameHasKeys = () => page.locator('canvas').evaluate((canvas) => canvas.matches(':focus'));
  expect(await gameHasKeys()).toBe(true);
  expect(await listing(page, 'orrery.h')).toBe(sourceOf('orrery/orrery.h'));
  await page.goBack();
  expect(await listing(page, 'telescope.c')).toBe(sourceOf('orrery/telescope.c'));
  await button(page, 'Source').click();
  expect([query(page), await page.locator('#source').isVisible()]).toEqual(['?demo=orrery&paused=', false]);
  expect(await game.evaluate((game) => game === window.game)).toBe(true);

  for (let click = 0; click < 2; click++) {
    await button(page, 'Source').click();
    expect(await gameHasKeys()).toBe(true);
  }
  await button(page, 'Gamepad').click();
  expect(await page.locator('#hints').textContent()).toContain('Triggers zoom');
  await button(page, 'Embed').click();
  expect(await page.locator('#snippet').textContent()).toMatch(
    /site\/stoa\.js.*\n<stoa-game src=".*games\/orrery\/game\.js"/,
  );
  await page.keyboard.press('Escape');
  expect(await gameHasKeys()).toBe(true);

  const area = async () => {
    const { width, height } = await page.locator('stoa-game').boundingBox();
    return width * height;
  };
  const whole = await area();
  await button(page, 'Inspect').click();
  await page.locator('stoa-inspector').getByRole('tab').first().waitFor();
  expect(await page.locator('#inspect').getAttribute('aria-pressed')).toBe('true');
  expect(await area()).toBeLessThan(0.8 * whole);
  await page.locator('#inspect').click();
  expect([await page.locator('stoa-inspector').count(), await area()]).toEqual([0, whole]);

  await button(page, 'Fullscreen').click();
  await page.waitForFunction(() => document.fullscreenElement?.localName === 'stoa-game');
  expect(page.errors).toEqual([]);
});

test('on a phone, every screen fits either way up, and a thumb plays the swarm', async () => {
  const viewport = { width: 340, height: 620 };
  const page = await browser.open({ path: '/site/?demo=swarm&paused', viewport, hasTouch: true, isMobile: true });
  await started(page, 'swarm');
  expect(await page.locator('#hints').textContent()).toContain('Drag');
  await button(page, 'Scatter').tap();
  await page.getByRole('slider', { name: 'Population' }).press('Home');
  await page.evaluate(() => window.game.step(120));
  await page.waitForFunction(() => document.querySelector('output').value === '1,000');
  expect(await page.evaluate(() => window.game.channels.bursts.value)).toBe(1);

  for (const size of [{ width: viewport.height, height: viewport.width }, viewport]) {
    await page.setViewportSize(size);
    const { width, height } = await page.locator('stoa-game').boundingBox();
    expect(width * height).toBeGreaterThan(0.7 * size.width * size.height);
    const scrolled = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    expect(scrolled).toEqual([size.width, size.height]);
  }
  await button(page, 'Source').tap();
  expect(await listing(page, 'game.c')).toBe(sourceOf('swarm/game.c'));
  expect(await sideways(page)).toBe(0);
  await link(page, 'Stoa: all demos').tap();
  await link(page, 'Orrery').waitFor();
  expect([await sideways(page), await page.evaluate(() => innerWidth)]).toEqual([0, viewport.width]);
  expect(page.errors).toEqual([]);
});

test('an unknown demo or file is named as text, and a game that fails to load can be tried again', async () => {
  let isDown = true;
  const intercept = (path, response) => isDown && path.endsWith('.wasm') && Boolean(response.writeHead(503).end());
  const page = await browser.open({ path: '/site/?demo=<b>nope</b>', intercept });
  expect(await page.getByRole('alert').textContent()).toContain('<b>nope</b>');
  expect(await link(page, 'Swarm').getAttribute('href')).toBe('?demo=swarm');

  await page.goto(new URL('?demo=hello&paused&source=<i>.c', page.url()).href);
  await page.getByText('Hello has no file named “<i>.c”').waitFor();
  await button(page, 'Source').click();
  expect(await page.getByRole('alert').filter({ hasText: 'could not start' }).textContent()).toContain('LOAD_FAILED');
  expect(await button(page, 'Inspect').isDisabled()).toBe(true);
  isDown = false;
  await button(page, 'Try again').click();
  await started(page, 'hello');
  expect(await button(page, 'Inspect').isDisabled()).toBe(false);
});

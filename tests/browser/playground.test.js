import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { root, siteFolder } from '../support/built.js';
import { useScratch } from '../support/scratch.js';
import { useBrowser } from './support/browser.js';
import { install, run, writeFiles } from './support/project.js';

const [browser, scratch] = [useBrowser(), useScratch()];

/** A game that draws nothing. `step` is its line 5, `top` its line 3, and `start` is in its line 7. */
const counter = ({ top = '', step = '', start = '' } = {}) =>
  `import { component, f32, game, image, state, task, u32, world } from 'stoa-engine/game';
const Count = state('Count', { steps: u32 });
${top}
const count = task('count', () => { Count.steps++;
${step}
});
export default game({ systems: [count], onStart() { ${start} } });`;
const saying = (word) => `if (world.every(0.1)) console.log('${word}', Count.steps, world.tick);`;
const linkTo = (code) => `?playground#code=${deflateSync(code).toString('base64url')}`;

/** On a host that sends no headers, under a path of its own. It lacks the type checker, which takes seconds to start. */
const open = (query, options) =>
  browser.open({
    path: `/my%20site/v2/${query}`,
    mounts: { '/my site/v2/': siteFolder },
    isolated: false,
    intercept: (path, response) => path.endsWith('/typescript.js') && response.writeHead(404).end(),
    viewport: { width: 800, height: 420 },
    ...options,
  });
const go = (page, query) => page.goto(new URL(query, page.url()).href);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const status = (page, text) => page.locator('#play-status', { hasText: text }).waitFor();
const editor = (page) => page.getByRole('textbox', { name: 'Code' });
const shows = (page, text) => page.locator('.cm-line', { hasText: text }).first().waitFor();
const options = (page, label) => page.locator(`optgroup[label="${label}"] option`).allTextContents();

/** The numbers in the next line that the game logs with this word. */
async function heard(page, word) {
  const message = await page.waitForEvent('console', (line) => line.text().includes(`${word} `));
  return message.text().split(`${word} `)[1].split(' ').map(Number);
}

async function write(page, code) {
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

/** Waits for an error with these words, and gives its line in the list and those that the editor marks. */
async function faultOf(page, words) {
  const listed = await page.locator('#play-problems li', { hasText: words }).getByRole('button').textContent();
  const lines = await page.locator('.cm-line').evaluateAll((all) => all.map((line) => line.matches('.faulty')));
  return [listed, ...lines.flatMap((faulty, index) => (faulty ? index + 1 : []))];
}

test('edits apply with the world kept, and errors show on their line', async () => {
  const page = await open(linkTo(counter({ step: saying('first') })));
  await heard(page, 'first');
  await write(page, counter({ step: `Count.steps += 1000; ${saying('second')}` }));
  const [steps, tick] = await heard(page, 'second');
  // The steps that the first code counted are still there.
  expect(steps % 1001).toBeGreaterThanOrEqual(6);
  expect(steps).toBeLessThan(1001 * tick);
  expect(await editor(page).evaluate((node) => document.activeElement === node)).toBe(true);

  await write(page, counter({ step: saying('third'), start: 'Count.steps = 5e6' }));
  await status(page, 'restart to see');
  await button(page, 'Restart').click();
  await status(page, 'Running');
  const [restarted, ticks] = await heard(page, 'third');
  expect(restarted - ticks).toBe(5e6);

  for (const [parts, words, line] of [
    [{ step: 'const = 4' }, 'Unexpected token', 5],
    [{ top: "component('Bad', { x: f32 }, { hass: [] })" }, 'no option "hass"', 3],
    [{ top: "component('not a name', { x: f32 })" }, 'not a name', 3],
    [{ top: "import { Sprite } from 'stoa-engine/game'; Sprite" }, 'which is in stoa-engine/game/2d', 3],
    [{ top: "image('hero', 'hero.png')" }, 'rocket.png', 3],
  ]) {
    await write(page, counter(parts));
    expect(await faultOf(page, words)).toEqual([`Line ${line}`, line]);
  }
  // None of those has disturbed the game.
  await heard(page, 'third');
  for (const [parts, words, line] of [
    [{ start: 'Date.now()' }, 'world.time', 7],
    [{ step: "throw new Error('<img src=x>')" }, '<img src=x>', 5],
    [{ step: 'const deeper = (): number => 1 + deeper(); deeper()' }, 'call stack', 5],
  ]) {
    await write(page, counter(parts));
    expect(await faultOf(page, words)).toEqual([`Line ${line}`, line]);
  }
  await write(page, counter());
  await status(page, 'could not be kept');
  expect(await page.locator('#play-problems li, .faulty').count()).toBe(0);
});

test('an endless loop is stopped, and is not run again unasked', async () => {
  const endless = counter({
    top: 'const sum = () => { for (let i = 0; i < 9; i++); };',
    step: 'for (;;) try { sum() } catch {}',
  });
  const page = await open(linkTo(counter({ step: saying('before') })));
  const [before] = await heard(page, 'before');
  await write(page, endless);
  expect(await faultOf(page, 'without returning')).toEqual(['Line 5', 5]);
  await write(page, counter({ step: saying('after') }));
  expect((await heard(page, 'after'))[0]).toBeGreaterThan(before);
  await status(page, 'world kept');

  await button(page, 'Stop').click();
  expect(page.frames()).toHaveLength(1);
  await write(page, endless);
  await page.reload();
  await status(page, 'hung last time');
  expect(page.frames()).toHaveLength(1);
});

test('work survives reloads, links and other tabs, and downloads as a project that runs', async () => {
  const mine = counter({ top: "image('rocket', 'rocket.png'); // naïve 🚀" });
  const page = await open('?playground#code=eJzLSM3', { permissions: ['clipboard-read', 'clipboard-write'] });
  expect(await page.getByRole('alert').textContent()).toContain('damaged');
  const files = readdirSync(join(root, 'demos/gallery/playground/examples')).filter((file) => file.endsWith('.ts'));
  expect((await options(page, 'Examples')).map((title) => `${title.toLowerCase()}.ts`).sort()).toEqual(files);
  await button(page, 'Stop').click();
  await write(page, mine);
  await button(page, 'Share').click();
  await page.getByText('Copied a link').waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await go(page, '?playground');
  await shows(page, 'naïve 🚀');

  await page.goto(link);
  await shows(page, 'naïve 🚀');
  await write(page, `${mine} // from the link`);
  await page.getByRole('combobox').selectOption('my-sprites');
  await page.waitForURL(/=my-sprites$/);
  await page.getByText('from the link').waitFor({ state: 'detached' });
  // As another tab would.
  await page.evaluate((code) => localStorage.setItem('stoa-playground:my-sprites', code), counter());
  await write(page, `${mine} // mine`);
  expect(await options(page, 'Your work')).toEqual(['My link', 'My sprites', 'My sprites 2']);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const folder = scratch();
  writeFiles(folder, unzipSync(readFileSync(await download.path()), { filter: ({ name }) => !name.endsWith('/') }));
  await page.close();
  const project = join(folder, 'my-sprites-2');
  expect(readFileSync(join(project, 'game/game.ts'), 'utf8')).toBe(`${mine} // mine`);
  await install(project);
  expect((await run(project, 'npm', 'test')).stdout).toMatch(/pass 1\n/);
});

test("a link's code reaches neither the gallery's storage, nor its page, nor its server", async () => {
  const top = `const real = new Function('return this')();
    const tries = [() => real.parent.document.title, () => real.parent.localStorage, () => real.indexedDB.open('x'),
      () => real.document.cookie, () => (real.top.location = 'about:blank')];
    const refused = tries.filter((attempt) => { try { attempt() } catch { return true } }).length;
    const stored = Number(real.localStorage.getItem('secret'));
    real.fetch(real.document.baseURI.replace(/[?].*/, 'leak'), { mode: 'no-cors' }).catch(() => {});`;
  const asked = [];
  const page = await open('', { intercept: (path) => void asked.push(path) });
  await page.evaluate(() => localStorage.setItem('secret', '7'));
  await go(page, linkTo(counter({ top, step: "console.log('refused', refused, stored)" })));
  expect(await heard(page, 'refused')).toEqual([5, 0]);
  expect(asked.filter((path) => path.includes('leak'))).toEqual([]);

  await write(page, counter({ top: "new Function('location = `about:blank`')()" }));
  await status(page, 'another page');
  expect(page.frames()).toHaveLength(1);
});

test('it opens from the gallery, fits a phone, knows the types and works by keyboard', async () => {
  const page = await open('', { viewport: { width: 360, height: 640 }, intercept: undefined });
  const sideways = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(await sideways()).toBe(0);
  await page.getByRole('link', { name: 'Playground', exact: true }).press('Enter');
  await status(page, 'Running');
  expect(await sideways()).toBe(0);

  await write(page, `${counter({ step: "if (world.tick < 0) Count.steps = 'many';" })}\n`);
  expect(await faultOf(page, "'string' is not assignable")).toEqual(['Line 5']);
  const complete = async (typed, name) => {
    await page.keyboard.type(typed);
    await page.getByRole('option', { name, selected: true }).waitFor();
    // The list takes no key in its first moments.
    await page.waitForTimeout(100);
    await page.keyboard.press('Enter');
  };
  await complete('Pickab', /^Pickable/);
  await complete('.mar', /^margin/);
  await shows(page, "import { Pickable } from 'stoa-engine/game/2d';");
  await shows(page, 'Pickable.margin');
  await page.keyboard.press('ControlOrMeta+Enter');
  // The game that this replaces would take the keys meanwhile, and its panel would go with it.
  await status(page, 'Running');
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  const frame = page.frameLocator('iframe');
  await frame.locator('canvas:focus').waitFor();

  await page.keyboard.press('`');
  await page.getByRole('button', { name: 'Inspect', pressed: true }).waitFor();
  await frame.getByRole('tab', { name: 'Systems' }).press('Enter');
  await editor(page).press('Enter');
  await status(page, 'world kept');
  await frame.getByRole('tab', { name: 'Systems', selected: true }).waitFor();
  for (const key of ['Escape', 'Tab']) await page.keyboard.press(key);
  expect(await editor(page).evaluate((node) => document.activeElement === node)).toBe(false);

  await page.goBack();
  await page.locator('#playground-link:focus').waitFor();
  expect([page.frames().length, page.errors]).toEqual([1, []]);
});

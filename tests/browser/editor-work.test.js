/* global game */
// The editor loses no work: what is typed, drafts, and the drafts of other tabs and games.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { gameFolder } from '../support/built.js';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';

const browser = useBrowser({ reuse: true });
const viewport = { width: 1000, height: 700 };

/** Starts the yard afresh, as a new visit would, and opens its level. */
async function visit(page, folder = '/games/yard') {
  await page.reload();
  await page.evaluate(async (folder) => {
    const { start } = await import('/stoa.js');
    window.game = await start(`${folder}/game.js`, { paused: true });
    await game.inspect.open();
  }, folder);
  await page.getByRole('tab', { name: 'Edit' }).click();
  const field = (name) => page.getByLabel(name, { exact: true });
  const strength = field('wind.strength');
  await strength.waitFor();
  return {
    field,
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    says: (text) => page.getByText(text).waitFor(),
    shows: (wanted) => strength.evaluate(untilValue, wanted),
    /** Resolves once it is in a stored draft. */
    async set(value) {
      await strength.fill(value);
      await strength.press('Enter');
      await page.evaluate(untilStored, `"strength":${value}`);
    },
  };
}

async function untilValue(field, wanted) {
  while (field.getRootNode().querySelector('[aria-label="wind.strength"]')?.value !== wanted) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

async function untilStored(text) {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('stoa-inspector'));
  const all = () => result(database.transaction('drafts').objectStore('drafts').getAll());
  while (!(await all()).some(({ json }) => json.includes(text)));
}

test('Save takes what is typed and not yet entered, or says that it was refused', async () => {
  const page = await browser.open({ viewport });
  const { field, says } = await visit(page);
  const save = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
    return JSON.parse(readFileSync(await download.path(), 'utf8')).scenes.Yard;
  };
  await field('wind.strength').fill('-77');
  expect((await save()).systems.wind.strength).toBe(-77);
  await field('wind.strength').fill('gale');
  await page.keyboard.press('Control+s');
  await says('Not saved.');
  await page.keyboard.press('Escape');

  await page.getByRole('treeitem', { name: /^stack/ }).click();
  await field('Name').fill('pile');
  expect((await save()).entities[0].name).toBe('pile');
  await page.getByRole('tree').press('F2');
  await field('New name').fill('heap');
  expect((await save()).entities[0].name).toBe('heap');
  expect(page.errors).toEqual([]);
});

test('each tab and each game has its own drafts, and Discard drops only the draft, and can be undone', async () => {
  const first = await browser.open({ viewport, mounts: { '/other/yard/': gameFolder('yard') } });
  const second = await first.context().newPage();
  await second.goto(first.url());
  await (await visit(first)).set('1');
  let tab = await visit(second);
  await tab.shows('30');
  await tab.set('2');
  await (await visit(second, '/other/yard')).shows('30');

  tab = await visit(first);
  await tab.shows('1');
  await tab.press('Discard');
  await tab.shows('30');
  await tab.press('Redo: Restore unsaved work');
  await tab.shows('1');
  await tab.set('3');
  await first.getByRole('button', { name: 'Discard' }).waitFor({ state: 'detached' });

  // The second tab has left its work behind.
  await tab.press('Switch to it');
  await tab.shows('2');
  await tab.press('Switch to it');
  await tab.shows('3');
  expect(first.errors).toEqual([]);
});

test('a draft that the first release stored opens whole', async () => {
  const page = await browser.open({ viewport });
  await visit(page);
  await page.evaluate(async () => {
    const [{ path, text }] = await game.scenes.files();
    const json = text.replace('"strength": 30', '"strength": 4');
    const opening = indexedDB.open('stoa-inspector');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const change = opening.result.transaction('drafts', 'readwrite');
    const draft = { path, name: path, text, scene: 'Yard', json };
    change.objectStore('drafts').put(draft, JSON.stringify(['yard', path, null]));
    await new Promise((resolve) => (change.oncomplete = resolve));
  });
  const { shows, says } = await visit(page);
  await says('Restored unsaved work.');
  await shows('4');
});

test('the keys save and stop from anywhere, and the files that the game lacks or refuses are shown', async () => {
  const file = (name) => `${JSON.stringify(name)}: { url: new URL('./assets/${name}', import.meta.url), size: 9 },`;
  const texts = {
    '/games/yard/game.js': readFileSync(`${gameFolder('yard')}/game.js`, 'utf8').replace(
      'assets: {',
      `$& ${file('new.scene.json')} ${file('bad.scene.json')}`,
    ),
    '/games/yard/assets/new.scene.json': '{ "version": 1, "scenes": { "New": {} } }',
    '/games/yard/assets/bad.scene.json': '{ "version": 1, "scenes": { "Bad": { "entities": [{ "prefab": "Bxo" }] } } }',
  };
  const intercept = (path, response) =>
    texts[path] && response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(texts[path]);
  const page = await browser.open({ viewport, intercept });
  await page.evaluate(async () => {
    const { start } = await import('/stoa.js');
    window.game = await start('/games/yard/game.js', { paused: true, canvas: document.querySelector('canvas') });
    await game.inspect.open();
  });
  await page.getByRole('tab', { name: 'Edit' }).click();
  await page.getByText(/bad.scene.json can't be loaded.*"Bxo"/).waitFor();
  await page.waitForFunction(() => game.input.onScreen === 'never');
  await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.waitForFunction(() => document.activeElement.matches('canvas') && game.input.onScreen === 'auto');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  await page.getByLabel('File', { exact: true }).selectOption('new.scene.json');
  await page.getByText('once it names it: sceneFile("new", "new.scene.json")').waitFor();
});

test('edits that begin from the file, after an outdated draft was discarded, are saved with no conflict', async () => {
  const read = (file) => readFileSync(`${gameFolder('yard')}/${file}`, 'utf8');
  const manifest = read('game.js').replace('assets: {', "saveUrl: new URL('./.save', import.meta.url), $&");
  let text = read('assets/yard.scene.json');
  let finishSave;
  const slowDisk = new Promise((resolve) => (finishSave = resolve));
  function intercept(path, response) {
    const body = { '/games/yard/game.js': manifest, '/games/yard/assets/yard.scene.json': text }[path];
    if (body) return response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(body);
    if (!path.endsWith('.save')) return false;
    const isCurrent =
      response.req.method === 'POST' || response.req.url.includes(createHash('sha256').update(text).digest('hex'));
    return slowDisk.then(() => response.writeHead(isCurrent ? 200 : 409).end());
  }
  const page = await browser.open({ viewport, intercept });
  await (await visit(page)).set('41');
  text += '// Changed on disk.\n';
  const { says, press, set } = await visit(page);
  await says('has changed since');
  await press('Discard');
  await set('42');
  await press('Save');
  await says('Saving…');
  finishSave();
  await says('Saved assets/yard.scene.json');
});

test('a game of Tiled levels is told where they are edited', async () => {
  const page = await openPanel(browser, 'quarry');
  await page.getByRole('tab', { name: 'Edit' }).click();
  expect(await page.locator('.editor-welcome').innerText()).toContain('Edit cave.tmx in Tiled or LDtk.');
});

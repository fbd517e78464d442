// The pool of a parallel system, in a page. tests/web/parallel.test.js has the rest.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';
import { serve } from './support/server.js';
import { hashOfThreadsIn } from './support/threads.js';

const browser = useBrowser({ reuse: true });
const GAME = '/games/threads/game.js';
const policy = (more = '') => ({
  'Content-Security-Policy': `default-src 'self' ${more}; script-src 'self' 'wasm-unsafe-eval' ${more}`,
});

const hashAfterRun = (page, url, options, meeting) =>
  hashOfThreadsIn(page, url, { ...options, meeting, tiles: 200_000 });

async function workersEnd(page) {
  await Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.once('close', resolve))));
}

const openStrictly = (headers) =>
  browser.open({
    path: '/tests/browser/support/strict.html',
    headers,
    // The page's icon is of a game that these tests don't build.
    intercept: (path, response) => path.endsWith('.png') && response.end(),
  });

test('three threads give the inline hash under the strict policy, and end with the game', async () => {
  const page = await openStrictly(policy());
  const expected = await hashAfterRun(page, GAME, { mode: 'inline' }, 0);
  expect(await hashAfterRun(page, GAME, { mode: 'worker', threads: 3 }, 3)).toBe(expected);
  await workersEnd(page);
  expect(page.errors).toEqual([]);
});

test('so do those of a game from a second origin', async () => {
  const cdn = await serve({ isolated: false, headers: { 'Access-Control-Allow-Origin': '*' } });
  try {
    const headers = policy(cdn.url);
    headers['Content-Security-Policy'] += '; worker-src blob:';
    const page = await openStrictly(headers);
    const expected = await hashAfterRun(page, GAME, { mode: 'inline' }, 0);
    expect(await hashAfterRun(page, cdn.url + GAME, { mode: 'worker', threads: 3 }, 3)).toBe(expected);
    expect(page.errors).toEqual([]);
  } finally {
    await cdn.close();
  }
});

test("a trap in a helper is the game's crash, and ends every worker", async () => {
  const page = await browser.open();
  const error = await page.evaluate(async (url) => {
    const { start } = await import('/stoa.js');
    const game = await start(url, { paused: true, threads: 2 });
    await game.commands.plan({ meeting: 2, deed: 'trap' });
    return game.step().catch(({ code, system, fatal }) => ({ code, system, fatal }));
  }, GAME);
  expect(error).toEqual({ code: 'TRAP', system: 'mix', fatal: true });
  await workersEnd(page);
});

test('the inspector marks a parallel system', async () => {
  const page = await openPanel(browser, 'threads');
  await page.getByRole('tab', { name: 'Systems' }).click();
  const marked = page.getByRole('rowheader').filter({ hasText: 'parallel' });
  await marked.first().waitFor();
  expect(await marked.allTextContents()).toEqual(['mix parallel']);
});

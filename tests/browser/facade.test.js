import { describe, expect, test } from '@jest/globals';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { start } from 'stoa-engine';
import { loadGame, nativeProgram } from '../support/built.js';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';
import { serve } from './support/server.js';

const browser = useBrowser({ reuse: true });
const MODES = ['worker', 'inline'];

/** Starts a game as `window.game`, and gives its mode. If it fails, this gives the error's code and message. */
function play(page, url, { onCanvas = false, ...options } = {}) {
  return page.evaluate(
    async ([url, onCanvas, options]) => {
      const { start } = await import('/stoa.js');
      try {
        window.game = await start(url, { ...options, ...(onCanvas && { canvas: document.querySelector('canvas') }) });
        return window.game.mode;
      } catch ({ code, message }) {
        return { code, message };
      }
    },
    [url, onCanvas, options],
  );
}

test.each([
  ['swarm', 'Mote', false],
  ['faults', 'Grain', true],
])('%s keeps ticking while the page is blocked, and a held snapshot is unchanged', async (name, prefab, busy) => {
  const page = await browser.open();
  await play(page, `/games/${name}/game.js`, { paused: true });
  const result = await page.evaluate(
    async ([prefab, busy]) => {
      const { game } = window;
      let lines = 0;
      game.on('log', () => lines++);
      const read = (reader) => {
        const [born, age] = ['born', 'age'].map((column) => reader.column(`${prefab}.${column}`));
        const torn = born.values.filter((tick, row) => tick + age.values[row] !== reader.tick).length;
        let memory;
        reader.forEachChunk([`${prefab}.age`], ({ columns }) => (memory = columns[0].buffer.byteLength));
        return { tick: reader.tick, torn, memory, rows: [born.entities, born.values, age.values].join(';') };
      };
      if (busy) await game.commands.setBusy({ busy });
      await game.resume();
      const held = game.inspect.retain();
      const before = read(game.inspect);

      const began = performance.now();
      while (performance.now() - began < 1000);
      const pinned = read(game.inspect);
      // Microtasks let the pin go, but no task runs: the page stays blocked for as long as a slow machine needs.
      while (game.tick < before.tick + 120) await null;
      const linesWhileBlocked = lines;
      const [after, retained] = [read(game.inspect), read(held)];
      held.release();
      await game.pause();
      return {
        unchanged: [pinned, retained].map(({ tick, rows }) => tick === before.tick && rows === before.rows),
        changed: after.rows !== before.rows,
        torn: before.torn + after.torn,
        grew: after.memory > before.memory,
        logged: lines > linesWhileBlocked,
      };
    },
    [prefab, busy],
  );
  expect(result).toMatchObject({
    unchanged: [true, true],
    changed: true,
    torn: 0,
    ...(busy && { grew: true, logged: true }),
  });
});

test("the swarm's hash after 600 steps is the same in a worker, inline, in Node and natively", async () => {
  const seed = 20_240_229;
  const runNatively = async (seed) =>
    (await promisify(execFile)(nativeProgram('run_swarm'), [`${seed}`, '600'])).stdout.trim();
  const hashes = { native: await runNatively(seed) };
  const page = await browser.open();
  for (const mode of MODES) {
    expect(await play(page, '/games/swarm/game.js', { mode, seed, paused: true })).toBe(mode);
    hashes[mode] = await page.evaluate(() => window.game.step(600).then(window.game.inspect.hash));
    const game = await start(await loadGame('swarm'), { mode, seed, paused: true });
    // Batching must not matter either.
    for (const count of [1, 299, 300]) await game.step(count);
    hashes[`${mode} in Node`] = await game.inspect.hash();
    await game.destroy();
  }
  expect(hashes).toEqual(Object.fromEntries(Object.keys(hashes).map((key) => [key, hashes.native])));
  expect(await runNatively(seed + 1)).not.toBe(hashes.native);
});

describe.each(MODES)('%s', (mode) => {
  test('a flood of commands runs in order, and then a trap shows on the canvas', async () => {
    const page = await browser.open();
    await play(page, '/games/faults/game.js', { mode, onCanvas: true });
    const misplaced = await page.evaluate(async () => {
      const replies = Array.from({ length: 20_000 }, () => window.game.commands.count({ padding: 'x'.repeat(50) }));
      return (await Promise.all(replies)).findIndex((reply, i) => reply !== i);
    });
    expect(misplaced).toBe(-1);

    const before = await screenshot(page.locator('canvas'));
    const failure = await page.evaluate(() =>
      window.game.commands.crash().catch(({ code, system }) => ({ code, system })),
    );
    expect(failure).toEqual({ code: 'TRAP', system: 'crash' });
    const after = await screenshot(page.locator('canvas'));
    const isText = (pixel) => Math.min(...pixel) > 150;
    expect(after.differences(before)).toBeGreaterThan(200);
    expect(after.count(isText)).toBeGreaterThan(100);
    expect(page.errors.filter((text) => text.includes('crashed'))).toHaveLength(1);
    await page.evaluate(() => window.game.destroy());
  });

  test('a game starts from another origin, and under a strict policy', async () => {
    const cdn = await serve({ headers: { 'Access-Control-Allow-Origin': '*' } });
    try {
      expect(await play(await browser.open(), `${cdn.url}/games/kinds/game.js`, { mode, onCanvas: true })).toBe(mode);
    } finally {
      await cdn.close();
    }
    const page = await browser.open({
      headers: {
        'Content-Security-Policy':
          "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:",
      },
    });
    expect(await play(page, '/games/kinds/game.js', { mode, onCanvas: true })).toBe(mode);
    expect(page.errors).toEqual([]);
  });
});

test('a page that is not isolated runs the game inline, and refuses to be forced', async () => {
  const page = await browser.open({ isolated: false });
  expect(await play(page, '/games/kinds/game.js')).toBe('inline');
  expect(await play(page, '/games/kinds/game.js', { mode: 'worker' })).toEqual({
    code: 'NOT_ISOLATED',
    message: expect.stringMatching(/Cross-Origin-Opener-Policy.*Cross-Origin-Embedder-Policy/),
  });
});

test('a canvas that cannot have WebGL2 is a coded error, and leaves no worker', async () => {
  const page = await browser.open();
  await page.evaluate(() => void document.querySelector('canvas').getContext('2d'));
  const closed = page.waitForEvent('worker').then((worker) => new Promise((resolve) => worker.once('close', resolve)));
  expect(await play(page, '/games/kinds/game.js', { onCanvas: true })).toEqual({
    code: 'DISPLAY_FAILED',
    message: expect.stringContaining('WebGL2'),
  });
  await closed;
});

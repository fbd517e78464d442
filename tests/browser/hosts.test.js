// Games on servers that their authors don't control, and on devices that lack something.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from '@jest/globals';
import { gamesFolder } from '../../web/tools/cli/layout.js';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';
import { serve } from './support/server.js';

const browser = useBrowser({ reuse: true });
const MODES = ['worker', 'inline'];
const HELLO = '/games/hello/game.js';
const FOLDER = join(gamesFolder, 'hello');
const CORS = { 'Access-Control-Allow-Origin': '*' };
const BOTH_HEADERS = /Cross-Origin-Opener-Policy: same-origin.*Cross-Origin-Embedder-Policy: require-corp/;

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function secondOrigin(options) {
  servers.push(await serve({ isolated: false, ...options }));
  return servers.at(-1).url;
}

/** `page.notes` collects what is written with console.info() and console.warn(), but for the GL driver's remarks. */
async function open(options) {
  const page = await browser.open({ viewport: { width: 200, height: 140 }, ...options });
  page.notes = [];
  page.on('console', (message) => {
    if (['info', 'warning'].includes(message.type()) && !/GL Driver/.test(message.text()))
      page.notes.push(message.text());
  });
  return page;
}

/** Starts a game and steps it once. Gives its mode, or the error's code and message. */
function play(frame, url, options) {
  return frame.evaluate(
    async ([url, options]) => {
      const { start } = await import('/stoa.js');
      await window.game?.destroy();
      try {
        window.game = await start(url, { canvas: document.querySelector('canvas'), paused: true, ...options });
        await window.game.step();
        return window.game.mode;
      } catch ({ code, message }) {
        return { code, message };
      }
    },
    [url, options],
  );
}

function failure(code, ...parts) {
  const literal = (part) => part.replace(/[^\w ]/g, '\\$&');
  return { code, message: expect.stringMatching(new RegExp(parts.map(literal).join('.*'))) };
}

/** A server that gives one of hello's files to `respond(response, content)`. Both can be changed between starts. */
function faultyServer() {
  const server = {
    starts: 0,
    mounts: {},
    /** Gives a URL of the game that the browser has not yet seen, since it remembers imports that failed. */
    spoil(file, respond) {
      const folder = `/${++server.starts}/`;
      Object.assign(server, { path: folder + file, file, respond });
      return `${folder}game.js`;
    },
    intercept(path, response) {
      if (path !== server.path) return false;
      server.respond(response, readFileSync(join(FOLDER, server.file)));
      return true;
    },
  };
  for (let start = 1; start <= 8; start++) server.mounts[`/${start}/`] = FOLDER;
  return server;
}

const reply = (status, type, body) => (response, content) =>
  response
    .writeHead(status, { 'Content-Type': type, 'Cross-Origin-Embedder-Policy': 'require-corp' })
    .end(body ?? content);
const missing = reply(404, 'text/plain', 'Not found');
const fallbackPage = reply(200, 'text/html', '<!doctype html><title>App</title>');
const wrongType = reply(200, 'text/plain');

test.each([
  ['a page', false],
  ['an iframe with the headers, in a page', true],
])('%s without isolation headers runs the game inline, and says once how to get the worker', async (_, framed) => {
  const page = await open({ isolated: false });
  let frame = page;
  if (framed) {
    const url = await secondOrigin({ isolated: true });
    await page.setContent(`<iframe src="${url}/" style="width: 160px; height: 100px"></iframe>`);
    frame = page.frames()[1];
  }
  expect(await play(frame, '/absent/game.js', { mode: 'worker' })).toEqual({
    code: 'NOT_ISOLATED',
    message: expect.stringMatching(BOTH_HEADERS),
  });
  expect(await play(frame, HELLO)).toBe('inline');
  expect(page.notes).toEqual([expect.stringMatching(BOTH_HEADERS)]);
  expect(page.errors).toEqual([]);
});

test('an isolated page with no SharedArrayBuffer, as in WebKitGTK, runs the game inline', async () => {
  const page = await open();
  await page.evaluate(() => delete window.SharedArrayBuffer);
  expect(await play(page, HELLO)).toBe('inline');
  expect(page.notes).toEqual([expect.stringMatching(/thread. This browser has no SharedArrayBuffer.$/)]);
});

describe.each(MODES)('%s', (mode) => {
  async function expectRocket(page) {
    const picture = await screenshot(page.locator('canvas'));
    expect(Math.max(...picture.at(picture.width / 2, picture.height / 2))).toBeGreaterThan(100);
    expect([...page.errors, ...page.notes]).toEqual([]);
  }

  test('a game runs from any subfolder, under a strict policy, with no violation', async () => {
    const page = await open({
      path: '/my%20site/v1.2/',
      headers: { 'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" },
      mounts: {
        '/my site/v1.2/index.html': join(import.meta.dirname, 'support/strict.html'),
        '/my site/jeu é/': FOLDER,
      },
    });
    await page.evaluate(() => {
      window.violations = [];
      document.addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective));
    });
    expect(await play(page, '../jeu é/game.js', { mode })).toBe(mode);
    await expectRocket(page);

    // The policy is in force, and this is the first breach of it.
    await page.evaluate(() => document.body.setAttribute('style', 'color: red'));
    while (!(await page.evaluate(() => window.violations.length)));
    expect(await page.evaluate(() => window.violations)).toEqual(['style-src-attr']);
  });

  test('a game and its assets come from a second origin', async () => {
    const asked = [];
    const cdn = await secondOrigin({ headers: CORS, intercept: (path) => void asked.push(path) });
    const page = await open();
    expect(await play(page, cdn + HELLO, { mode })).toBe(mode);
    await expectRocket(page);
    expect(asked).toContain('/games/hello/assets/rocket.png');
  });
});

test.each([
  ['game.js', 'text/html'],
  ['sim.inline.wasm', 'not WebAssembly'],
  ['display.js', 'text/html'],
  ['display.wasm', 'not WebAssembly'],
])('a bad %s is an error with its URL and the cause', async (file, notItself) => {
  const server = faultyServer();
  const page = await open({ isolated: false, mounts: server.mounts, intercept: server.intercept });
  const cutShort = (response, content) => response.end(content.subarray(0, 5000));
  for (const [respond, cause] of [
    [missing, 'HTTP 404'],
    [fallbackPage, notItself],
    file.endsWith('.js') ? [wrongType, 'text/plain'] : [cutShort, 'cut short'],
  ]) {
    const outcome = await play(page, server.spoil(file, respond));
    expect(outcome).toEqual(failure('LOAD_FAILED', new URL(server.path, page.url()).href, cause));
  }
});

test('a game starts if it can: with wasm of the wrong type, or without its worker', async () => {
  const server = faultyServer();
  const page = await open({ mounts: server.mounts, intercept: server.intercept });
  for (const file of ['sim.worker.wasm', 'display.wasm']) {
    expect(await play(page, server.spoil(file, wrongType))).toBe('worker');
  }
  expect([...page.errors, ...page.notes]).toEqual([]);
  for (const [file, respond] of [
    ['worker.js', fallbackPage],
    ['sim.worker.wasm', missing],
  ]) {
    expect(await play(page, server.spoil(file, respond))).toBe('inline');
    expect(page.notes.splice(0)).toEqual([expect.stringContaining(server.path)]);
  }
  expect(await play(page, server.spoil('worker.js', missing), { mode: 'worker' })).toEqual(
    failure('LOAD_FAILED', server.path, 'missing'),
  );
});

test('a second origin without CORS is an error that names the header', async () => {
  const url = (await secondOrigin()) + HELLO;
  expect(await play(await open(), url)).toEqual(failure('LOAD_FAILED', url, 'Access-Control-Allow-Origin'));
});

test('a module that is missing leaves no worker, though that began to load beside it', async () => {
  const server = faultyServer();
  const page = await open({ mounts: server.mounts, intercept: server.intercept });
  const opened = page.waitForEvent('worker');
  const closed = opened.then((worker) => new Promise((resolve) => worker.once('close', resolve)));
  const url = server.spoil('sim.worker.wasm', (response) => opened.then(() => response.writeHead(404).end()));
  expect(await play(page, url, { mode: 'worker' })).toEqual(failure('LOAD_FAILED', server.path, '404'));
  await closed;
});

test('a file that never finishes is given up', async () => {
  const server = faultyServer();
  const page = await open({ mounts: server.mounts, intercept: server.intercept });
  // Long timers are held, so that the test can let the time pass for one of them.
  await page.evaluate(() => {
    const { setTimeout, clearTimeout } = window;
    window.held = new Map();
    window.setTimeout = (callback, ms, ...args) => {
      if (!(ms >= 30_000)) return setTimeout(callback, ms, ...args);
      const id = setTimeout(() => {});
      window.held.set(id, () => callback(...args));
      return id;
    };
    window.clearTimeout = (id) => window.held.delete(id) || clearTimeout(id);
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (boot) {
      window.boots = (window.boots ?? 0) + 1;
      postMessage.call(this, boot);
    };
  });
  for (const file of ['game.js', 'sim.worker.wasm', 'worker.js', 'display.js', 'display.wasm']) {
    let url;
    const asked = new Promise((resolve) => {
      url = server.spoil(file, (response, content) => {
        const type = file.endsWith('.js') ? 'text/javascript' : 'application/wasm';
        response.writeHead(200, { 'Content-Type': type, 'Cross-Origin-Embedder-Policy': 'require-corp' });
        response.write(content.subarray(0, 10), () => resolve(response));
      });
    });
    const outcome = play(page, url, { mode: 'worker' });
    const response = await asked;
    // The worker is waited for only once the module, which loads beside it, is in.
    if (file === 'worker.js') await page.waitForFunction(() => window.boots);
    await page.waitForFunction(() => window.held.size === 1 && ([...window.held.values()][0](), true));
    expect(await outcome).toEqual(failure('LOAD_FAILED', server.path, 'sent nothing for 30 seconds'));
    response.destroy();
  }
});

test('a start hook that never returns is an error, and its worker is ended', async () => {
  const page = await open();
  await page.clock.install();
  const closed = page.waitForEvent('worker').then((worker) => new Promise((resolve) => worker.once('close', resolve)));
  const stuck = page.waitForEvent('console', (message) => message.text().includes('about to hang'));
  const outcome = play(page, '/games/stuck/game.js', { stallMs: 100 });
  await stuck;
  await page.clock.runFor(15_000);
  expect(await outcome).toEqual(failure('STALLED', 'did not start'));
  await closed;
  await page.close();
});

test('a device that lacks WebGL2, SIMD or memory gets an error that says so', async () => {
  const page = await open();
  await page.evaluate(() => {
    const { Memory } = WebAssembly;
    window.mostPages = 4096;
    WebAssembly.Memory = function (limits) {
      if (limits.maximum > window.mostPages) throw new RangeError('could not allocate memory');
      return new Memory(limits);
    };
  });
  expect(await play(page, HELLO)).toBe('worker');

  await page.evaluate(() => void (HTMLCanvasElement.prototype.getContext = () => null));
  expect(await play(page, HELLO)).toEqual(failure('DISPLAY_FAILED', 'WebGL2'));

  await page.evaluate(() => (window.mostPages = 0));
  expect(await play(page, HELLO)).toEqual(failure('MEMORY_REFUSED', '256 MiB', 'could not allocate memory'));

  const V128 = 0x7b;
  await page.evaluate((V128) => void (WebAssembly.validate = (bytes) => !bytes.includes(V128)), V128);
  expect(await play(page, HELLO)).toEqual(failure('UNSUPPORTED', 'SIMD'));
});

test('a policy that forbids wasm is an error that names the cure', async () => {
  const page = await open({ headers: { 'Content-Security-Policy': "script-src 'self'" } });
  expect(await play(page, HELLO)).toEqual(failure('UNSUPPORTED', 'wasm-unsafe-eval'));
});

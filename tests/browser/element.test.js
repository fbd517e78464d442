import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/built.js';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';
import { serve } from './support/server.js';

const browser = useBrowser({ reuse: true });
const HELLO = '/games/hello/game.js';
const FAULTS = '/games/faults/game.js';
const CONTROLS = '/games/controls/game.js';
const mounts = { '/index.html': join(root, 'tests/browser/support/element.html') };

const isAccent = ([red, green, blue]) => red === 0xff && green === 0xb8 && blue === 0x6b;
const modeOf = (page) => page.evaluate(async () => (await window.element.ready).mode);
const stateOf = (page) => page.evaluate(() => window.element.state);
const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Adds HTML to the page and runs its script. The element is `window.element`, and its events go to `window.heard`. */
function paste(page, html) {
  return page.evaluate(async (html) => {
    document.body.append(document.createRange().createContextualFragment(html));
    window.element = document.querySelector('stoa-game');
    window.heard = [];
    for (const name of ['progress', 'ready', 'error', 'event', 'end']) {
      document.addEventListener(`stoa-${name}`, ({ detail }) => window.heard.push({ name, detail }));
    }
    await customElements.whenDefined('stoa-game');
  }, html);
}

async function open(attributes, options, prepare) {
  const page = await browser.open({ mounts, viewport: { width: 336, height: 260 }, ...options });
  page.fetched = [];
  page.on('request', (request) => request.url().endsWith('game.js') && page.fetched.push(request.url()));
  await prepare?.(page);
  await paste(page, `<script type="module" src="/stoa.js"></script><stoa-game ${attributes}></stoa-game>`);
  return page;
}

test("the manual's two lines run in a worker with its headers, and within its policy", async () => {
  const manual = readFileSync(join(root, 'docs/embedding.md'), 'utf8');
  const lines = manual.matchAll(/^ *(Cross-Origin-[\w-]+|Content-Security-Policy): (.*)$/gm);
  const headers = Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  expect(Object.keys(headers)).toHaveLength(3);
  const page = await browser.open({ mounts, isolated: false, headers, viewport: { width: 336, height: 260 } });
  await page.evaluate(() => {
    window.violations = [];
    document.addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective));
  });
  await paste(page, /```html\n(.*?)```/s.exec(manual)[1]);
  expect(await modeOf(page)).toBe('worker');
  await frames(page);

  const element = page.locator('stoa-game');
  expect(await page.locator('canvas').boundingBox()).toMatchObject({ width: 320, height: 180 });
  const unfocused = await screenshot(element);
  expect(unfocused.count(([red]) => red > 150)).toBeGreaterThan(50);
  expect(isAccent(unfocused.at(1, 90))).toBe(false);
  await page.keyboard.press('Tab');
  expect(isAccent((await screenshot(element)).at(1, 90))).toBe(true);

  await page.evaluate(() => {
    Object.assign(window.element.style, { width: '200px', height: '150px' });
    window.element.label = '<b>Rocket</b>';
  });
  const game = page.getByRole('application', { name: '<b>Rocket</b>' });
  expect(await game.boundingBox()).toMatchObject({ width: 200, height: 150 });
  await page.getByRole('button', { name: 'Fullscreen' }).click();
  await page.getByRole('button', { name: 'Exit fullscreen' }).waitFor();
  expect((await game.boundingBox()).width).toBe(await page.evaluate(() => innerWidth));
  expect(await game.evaluate((canvas) => canvas.matches(':focus'))).toBe(true);
  await page.getByRole('button', { name: 'Exit fullscreen' }).click();
  await page.waitForFunction(() => !document.fullscreenElement);

  const result = await page.evaluate(async () => {
    const defined = customElements.get('stoa-game');
    await import('/stoa.js?again');
    return {
      kept: customElements.get('stoa-game') === defined && window.element.matches(':state(running)'),
      violations: window.violations,
      events: [...new Set(window.heard.map(({ name }) => name))],
      announced: window.heard.find(({ name }) => name === 'ready').detail === window.element.game,
    };
  });
  expect(result).toEqual({ kept: true, violations: [], events: ['progress', 'ready'], announced: true });
  expect(page.errors).toEqual([]);
});

test('attributes steer the game, a move spares it, and src swaps it', async () => {
  const page = await open(`src="${HELLO}" mode="inline" seed="18446744073709551615" paused`);
  const result = await page.evaluate(async () => {
    const { element } = window;
    const { start } = await import('/stoa.js');
    const first = await element.ready;
    const stars = (game) => game.inspect.column('Transform.x').values.join();
    const twin = await start(element.src, { seed: 2n ** 64n - 1n, paused: true });
    const began = { mode: first.mode, tick: first.tick, seeded: stars(first) === stars(twin) };
    await twin.destroy();

    document.body.appendChild(document.createElement('div')).append(element);
    element.paused = false;
    while (first.tick === 0) await new Promise(requestAnimationFrame);
    element.paused = true;
    while (!first.paused) await new Promise(requestAnimationFrame);
    return { ...began, spared: element.game === first };
  });
  expect(result).toEqual({ mode: 'inline', tick: 0, seeded: true, spared: true });

  const swapped = await page.evaluate(async (src) => {
    const { element } = window;
    const first = element.game;
    element.focus();
    Object.assign(element, { src: '/never/game.js', mode: null });
    element.src = src;
    const { name, mode } = await element.ready;
    return { name, mode, old: await first.step().catch(({ code }) => code) };
  }, CONTROLS);
  expect(swapped).toEqual({ name: 'controls', mode: 'worker', old: 'DESTROYED' });
  expect(await page.locator('canvas').count()).toBe(1);

  // The focus has passed to the new game.
  await page.keyboard.press('Space');
  await page.evaluate(() => window.element.game.step(2));
  await page.waitForFunction(() => window.heard.some(({ detail }) => detail.name === 'Jumped'));
  expect(await page.evaluate(() => window.heard.filter(({ name }) => name === 'end').length)).toBe(1);
  expect(page.errors).toEqual([]);
});

test('removal frees the game, also during its start, and the element can come back', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const hold = (page) => page.route('**/display.wasm', (route) => released.then(() => route.continue()));
  let started;
  const page = await open(`src="${HELLO}"`, {}, (page) => ((started = page.waitForEvent('worker')), hold(page)));
  const closing = (worker) => new Promise((resolve) => worker.once('close', resolve));
  const firstClosed = closing(await started);
  await page.getByRole('progressbar', { name: 'Loading the game' }).waitFor();
  const code = await page.evaluate(() => {
    window.element.remove();
    return window.element.ready.catch(({ code }) => code);
  });
  expect(code).toBe('DESTROYED');
  await firstClosed;
  release();

  await page.evaluate(() => document.body.append(window.element));
  expect(await modeOf(page)).toBe('worker');
  expect(page.workers()).toHaveLength(1);
  const secondClosed = closing(page.workers()[0]);
  const left = await page.evaluate(async () => {
    const { element } = window;
    const gl = element.shadowRoot.querySelector('canvas').getContext('webgl2');
    element.remove();
    await new Promise((resolve) => element.addEventListener('stoa-end', resolve));
    return { game: element.game, state: element.state, contextLost: gl.isContextLost() };
  });
  expect(left).toEqual({ game: null, state: 'empty', contextLost: true });
  await secondClosed;
  expect(page.errors).toEqual([]);
});

test('wait="visible" downloads nothing until it is scrolled to', async () => {
  const page = await open(`src="${HELLO}" wait="visible" paused style="margin-top: 300vh"`);
  await frames(page);
  expect([await stateOf(page), page.fetched]).toEqual(['waiting', []]);
  await page.evaluate(() => window.element.scrollIntoView());
  expect(await modeOf(page)).toBe('worker');
  expect(await page.evaluate(() => document.activeElement.localName)).toBe('body');
});

test.each([
  ['wait="click"', 'no-preference'],
  ['wait="visible"', 'reduce'],
  ['', 'reduce'],
])('with [%s] and a motion preference of %s, it waits for its button', async (attribute, reducedMotion) => {
  const page = await open(`src="${HELLO}" label="Hello" paused ${attribute}`, { reducedMotion });
  await frames(page);
  expect([await stateOf(page), page.fetched]).toEqual(['waiting', []]);
  await page.getByRole('button', { name: 'Play Hello' }).click();
  expect(await modeOf(page)).toBe('worker');
  expect(await page.locator('canvas').evaluate((canvas) => canvas.matches(':focus'))).toBe(true);
});

test('every failure shows as text, and its button tries again', async () => {
  const uncaught = [];
  const page = await open(`src="${FAULTS}"`, {}, (page) => {
    page.on('pageerror', (error) => uncaught.push(error));
    return page.route('**/game.js', (route) => route.fulfill({ status: 503 }), { times: 1 });
  });
  const shown = async (code) => {
    const alert = page.getByRole('alert').filter({ hasText: code });
    await alert.waitFor();
    return alert.innerText();
  };
  expect(await shown('LOAD_FAILED')).not.toContain(FAULTS);
  expect(await shown('LOAD_FAILED')).toContain('Check your connection');
  await page.getByText('Details').click();
  expect(await shown('LOAD_FAILED')).toContain(FAULTS);
  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await modeOf(page)).toBe('worker');

  await page.evaluate(() => window.element.game.commands.crash().catch(() => {}));
  expect(await shown('TRAP')).toContain('The game has stopped');
  await page.getByRole('button', { name: 'Restart' }).click();
  expect(await page.evaluate(async () => (await window.element.ready).commands.count())).toBe(0);

  const stall = await page.evaluate(async () => {
    const { game } = window.element;
    await game.pause();
    await game.commands.schedule({ fault: 'hang', tick: game.tick + 2 });
    game.resume().catch(() => {});
    const { detail } = await new Promise((resolve) => document.addEventListener('stoa-stall', resolve));
    return [detail.code, window.element.state];
  });
  expect(stall).toEqual(['STALLED', 'running']);

  for (const name of ['mode', 'seed', 'wait']) {
    await page.evaluate((name) => {
      Object.assign(window.element, { mode: null, seed: null }).setAttribute(name, '<i>');
    }, name);
    expect(await shown('BAD_ARGUMENT')).toMatch(new RegExp(`The ${name} attribute must be .*, not "<i>"`));
  }
  const codes = await page.evaluate(() => window.heard.flatMap(({ detail }) => detail.code ?? []));
  // This game raises an error that is not fatal each time that it starts.
  const complaint = 'BAD_ARGUMENT';
  expect(codes).toEqual(['LOAD_FAILED', complaint, 'TRAP', complaint, 'BAD_ARGUMENT', 'BAD_ARGUMENT', 'BAD_ARGUMENT']);
  expect(uncaught).toEqual([]);
  expect(await page.evaluate(() => window.element.ready.catch(({ code }) => code))).toBe('BAD_ARGUMENT');
});

test('properties that are set before the definition count, and a silent server is given up on', async () => {
  const page = await browser.open({ mounts });
  await page.clock.install();
  await page.route('**/game.js', () => {});
  await page.evaluate(async (src) => {
    window.element = Object.assign(document.createElement('stoa-game'), { src });
    document.body.append(window.element);
    await import('/stoa.js');
  }, HELLO);
  await page.getByRole('progressbar').waitFor();
  await page.clock.fastForward(45_000);
  await page.getByText('Details').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/hello\/game\.js did not load \(.* seconds\)/);
  expect(await page.getByRole('progressbar').count()).toBe(0);
  await page.close();
});

test("the gallery's snippet, copied to a page on another origin, runs the demo", async () => {
  const gallery = await serve({ headers: { 'Access-Control-Allow-Origin': '*' } });
  try {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const page = await browser.open({ url: `${gallery.url}/site/?demo=hello`, permissions });
    await page.getByRole('button', { name: 'Embed' }).click();
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByText('Copied.').waitFor();
    const snippet = await page.evaluate(() => navigator.clipboard.readText());
    expect(snippet).toBe(await page.locator('#snippet').textContent());
    await page.close();

    const blog = await browser.open({ mounts, isolated: false });
    await paste(blog, snippet);
    expect(await modeOf(blog)).toBe('inline');
    await blog.waitForFunction(() => window.element.game.name === 'hello' && window.element.game.tick > 0);
    expect(await blog.getByRole('application', { name: 'Hello' }).count()).toBe(1);
    expect(blog.errors).toEqual([]);
  } finally {
    await gallery.close();
  }
});

test('a wrong value for any property or call is refused, and the game goes on', async () => {
  const support = Object.fromEntries(
    ['calls.js', 'slots.js'].map((name) => [`/${name}`, join(root, 'tests/web/support', name)]),
  );
  const page = await open(`src="${HELLO}" paused`, { mounts: { ...mounts, ...support } });
  const outcome = await page.evaluate(async () => {
    const [{ ELEMENT_CALLS }, { faultsOf }, { StoaError }] = await Promise.all(
      ['/calls.js', '/slots.js', '/stoa.js'].map((url) => import(url)),
    );
    const { element } = window;
    const game = await element.ready;
    const state = async () => [element.game === game, element.outerHTML, await game.inspect.hash()];
    const before = await state();
    const faults = [];
    for (const [key, parameters] of Object.entries(ELEMENT_CALLS)) {
      const member = key.split('.')[1];
      const call = (value) =>
        typeof element[member] === 'function' ? element[member](value) : (element[member] = value);
      faults.push(...(await faultsOf(call, parameters, StoaError)));
    }
    const after = await state();

    // An attribute can't throw, so a wrong one fails the start that it asks for.
    const codes = new Set();
    for (const name of ['mode', 'seed', 'wait']) {
      for (const value of ['', 'NaN', 'Infinity', '-1', '0.5', '1e3', String(2n ** 64n), '__proto__']) {
        element.setAttribute(name, value);
        await element.restart().catch((error) => codes.add(error.message.includes(name) && error.code));
        codes.add(element.state);
      }
      element.removeAttribute(name);
    }
    return { faults, before, after, codes: [...codes] };
  });
  expect(outcome.faults).toEqual([]);
  expect(outcome.after).toEqual(outcome.before);
  expect(outcome.codes).toEqual(['BAD_ARGUMENT', 'failed']);
});

// What a game may do to a page that is not its own.
import { describe, expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';

const browser = useBrowser();
const MODES = ['worker', 'inline'];

/** A tall page with two canvases and a text field. `play(canvas, options)` starts hello on one. */
async function open(options) {
  const page = await browser.open({ viewport: { width: 240, height: 160 }, ...options });
  await page.evaluate(async () => {
    const [{ start }, { default: hello }] = await Promise.all([import('/stoa.js'), import('/games/hello/game.js')]);
    document.body.innerHTML = `<canvas id="left" style="width: 80px; height: 60px"></canvas>
      <canvas id="right" style="width: 120px; height: 40px"></canvas><input><div style="height: 2000px"></div>`;
    Object.assign(window, {
      start,
      play: (canvas, options) => start(hello, { canvas, ...options }),
      frame: () => new Promise(requestAnimationFrame),
      until: async (holds) => {
        while (!holds()) await window.frame();
      },
      shipX: ({ inspect }) => inspect.entity(inspect.find('player')).components.Transform.x,
      game: null,
      games: null,
    });
  });
  return page;
}

/** Counts things that a page can't count for itself. */
async function inspector(page) {
  const session = await page.context().newCDPSession(page);
  const objectGroup = 'census';
  const find = async (expression) =>
    (await session.send('Runtime.evaluate', { expression, objectGroup })).result.objectId;
  const release = () => session.send('Runtime.releaseObjectGroup', { objectGroup });
  return {
    session,
    async listeners() {
      const types = [];
      for (const target of ['window', 'document', 'document.body', 'left']) {
        const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId: await find(target) });
        types.push(...listeners.map(({ type }) => `${target} ${type}`));
      }
      await release();
      return types;
    },
  };
}

test('the page keeps its title, globals, scrolling, shortcuts and text fields', async () => {
  const page = await open();
  const { listeners } = await inspector(page);
  const look = () =>
    page.evaluate(() => ({
      title: document.title,
      globals: Reflect.ownKeys(window).map(String),
      elements: document.querySelectorAll('*').length,
      sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
      styles: [document.documentElement.style.cssText, document.body.style.cssText],
      focus: document.activeElement.tagName,
    }));
  await page.focus('input');
  const [before, listenersBefore] = [await look(), await listeners()];
  await page.evaluate(async () => void (window.game = await window.play(window.left)));
  expect(await look()).toEqual(before);
  const added = (await listeners()).filter((each) => !listenersBefore.includes(each) && !each.startsWith('left'));
  expect(added).toEqual(['document visibilitychange']);

  await page.keyboard.type('wasd d');
  expect(await page.inputValue('input')).toBe('wasd d');
  expect(await page.evaluate(() => window.game.step(5).then(() => window.shipX(window.game)))).toBe(0);

  await page.evaluate(() => {
    window.keys = {};
    window.addEventListener('keydown', (event) => (window.keys[event.code] = event.defaultPrevented));
    window.left.focus();
  });
  for (const key of ['KeyD', 'KeyQ', 'Control+KeyA']) await page.keyboard.press(key);
  expect(await page.evaluate(() => window.keys)).toEqual({ KeyD: true, KeyQ: false, ControlLeft: false, KeyA: false });

  await page.mouse.move(30, 30);
  await page.mouse.wheel(0, 20);
  await page.waitForFunction(() => scrollY > 0);
  expect(page.errors).toEqual([]);
});

test('games share a page, each with its own input and size, and follow the pixel ratio', async () => {
  const page = await open();
  await page.evaluate(async () => {
    const { play, left, right } = window;
    window.games = await Promise.all([play(left, { mode: 'worker' }), play(right, { mode: 'inline' })]);
  });
  const sizesBecome = (sizes) =>
    page.waitForFunction(
      (sizes) => [window.left, window.right].map((c) => `${c.width}x${c.height}`).join() === sizes,
      sizes,
    );
  await sizesBecome('80x60,120x40');
  const { session } = await inspector(page);
  for (const ratio of [2, 1.5]) {
    await session.send('Emulation.setDeviceMetricsOverride', {
      width: 240 + ratio * 2,
      height: 160,
      deviceScaleFactor: ratio,
      mobile: false,
    });
    await sizesBecome(`${80 * ratio}x${60 * ratio},${120 * ratio}x${40 * ratio}`);
  }

  await page.click('#left');
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => window.shipX(window.games[0]) > 0);
  expect(await page.evaluate(() => window.shipX(window.games[1]))).toBe(0);

  await page.evaluate(() => window.games[0].destroy());
  await page.click('#right');
  await page.keyboard.down('ArrowLeft');
  await page.waitForFunction(() => window.shipX(window.games[1]) < 0);
  expect(await page.evaluate(() => window.right.getContext('webgl2').isContextLost())).toBe(false);
  expect(page.errors).toEqual([]);
});

describe.each(MODES)('%s', (mode) => {
  test('a game that is out of sight stands still, answers, keeps its own pause and does not catch up', async () => {
    const page = await open();
    const seen = await page.evaluate(async (mode) => {
      const { play, until, left, right } = window;
      const game = await play(left, { mode });
      const clock = await play(right, { mode, pauseWhenHidden: false });
      /** The steps that the game takes while the other takes 15. */
      const steps = async () => {
        await game.inspect.hash();
        const [from, end] = [game.tick, clock.tick + 15];
        await until(() => clock.tick >= end);
        return game.tick - from;
      };
      const scroll = (y) => {
        scrollTo(0, y);
        return until(() => game.suspended === y > 0);
      };
      // A headless browser never hides a tab.
      const hideTab = (value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      const seen = {};

      await scroll(1000);
      seen.offScreen = [await steps(), game.paused, game.timeScale];
      let from = game.tick;
      await game.step(3);
      seen.stepped = game.tick - from;
      await scroll(0);
      seen.stillPaused = [await steps(), game.paused];

      hideTab(true);
      await game.resume();
      seen.hiddenTab = [await steps(), game.paused, game.suspended];
      from = game.tick;
      const dropped = game.stats.totalDroppedSteps;
      const woken = performance.now();
      hideTab(false);
      await until(() => game.tick > from);
      await game.pause();
      const bought = game.tick - from + game.stats.totalDroppedSteps - dropped;
      seen.stepsAheadOfTime = Math.max(0, bought - 1 - Math.ceil(((performance.now() - woken) * 60) / 1000));
      return seen;
    }, mode);
    expect(seen).toEqual({
      offScreen: [0, false, 1],
      stepped: 3,
      stillPaused: [0, true],
      hiddenTab: [0, false, true],
      stepsAheadOfTime: 0,
    });
    expect(page.errors).toEqual([]);
  });

  test('a start can be abandoned at any stage, and the next takes the same canvas at once', async () => {
    const page = await open();
    const seen = await page.evaluate(async (mode) => {
      const { play, left } = window;
      const codes = [];
      const once = (owner, name) =>
        new Promise((resolve) => {
          const original = owner[name];
          owner[name] = function (...args) {
            owner[name] = original;
            resolve();
            return original.apply(this, args);
          };
        });
      for (const stage of [
        () => undefined,
        () => once(window, 'fetch'),
        () => once(window, 'createImageBitmap'),
        () => once(HTMLCanvasElement.prototype, 'getContext'),
      ]) {
        const controller = new AbortController();
        const reached = stage();
        codes.push(play(left, { mode, signal: controller.signal }).catch(({ code }) => code));
        if (reached) await reached;
        controller.abort();
      }
      const first = await play(left, { mode, paused: true });
      const destroyed = [first.destroy(), first.destroy()];
      const game = await play(left, { mode, paused: true });
      await Promise.all(destroyed);

      await game.step();
      await window.frame();
      const gl = left.getContext('webgl2');
      window.game = game;
      return { codes: await Promise.all(codes), width: left.width, glError: gl.getError() };
    }, mode);
    expect(seen).toEqual({ codes: Array(4).fill('ABORTED'), width: 80, glError: 0 });
    const picture = await screenshot(page.locator('#left'));
    expect(Math.max(...picture.at(40, 30))).toBeGreaterThan(100);
    await page.evaluate(() => window.game.destroy());
    expect(await page.evaluate(() => window.left.getAttributeNames())).toEqual(['id', 'style']);
    expect(page.errors).toEqual([]);
  });
});

test('after 30 cycles no worker, listener, audio context, GL context or wasm memory is left', async () => {
  const page = await open();
  const { listeners } = await inspector(page);
  await page.mouse.click(200, 150);
  const before = await listeners();
  await page.evaluate(() => {
    Object.assign(window, { games: [], canvases: [], audio: [], memories: [] });
    // The simulation's memory is imported, and the display's exported.
    const { Memory, instantiate } = WebAssembly;
    const watch = (value) => value instanceof Memory && window.memories.push(new WeakRef(value));
    WebAssembly.Memory = function (limits) {
      const memory = new Memory(limits);
      watch(memory);
      return memory;
    };
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      Object.values(instance.exports).forEach(watch);
      return instance;
    };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio.push(this);
      }
    };
    window.begin = async (cycle) => {
      // Some canvases are used again, and there are more of the others than a browser allows contexts.
      const canvas = cycle % 3 ? document.body.insertBefore(window.left.cloneNode(), window.left) : window.left;
      window.canvases.push(canvas);
      const mode = cycle % 2 ? 'inline' : 'worker';
      window.games.push(await window.start('/games/media/game.js', { canvas, mode, paused: true }));
      // Its fourth step asks for a sound.
      await window.games.at(-1).step(5);
    };
    window.end = async () => {
      await window.games.at(-1).destroy();
      if (window.canvases.at(-1) !== window.left) window.canvases.at(-1).remove();
    };
  });
  const livingMemories = async () => {
    await page.requestGC();
    return page.evaluate(() => new Set(window.memories.flatMap((memory) => memory.deref() ?? [])).size);
  };
  await page.evaluate(() => window.begin(0));
  expect(await livingMemories()).toBe(2);
  expect(page.workers()).toHaveLength(1);

  const left = await page.evaluate(async () => {
    for (let cycle = 1; cycle < 30; cycle++) await window.end().then(() => window.begin(cycle));
    await window.end();
    return {
      audio: window.audio.map((context) => context.state),
      contexts: window.canvases.filter((canvas) => !canvas.getContext('webgl2').isContextLost()).length,
      properties: Object.keys(window.left),
    };
  });
  expect(left).toEqual({ audio: Array(30).fill('closed'), contexts: 0, properties: [] });
  await Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.once('close', resolve))));
  expect(await listeners()).toEqual(before);
  // The page still holds every game and every canvas.
  let living = await livingMemories();
  for (let tries = 0; living > 0 && tries < 10; tries++) living = await livingMemories();
  expect(living).toBe(0);
  expect(page.errors).toEqual([]);
}, 300_000);

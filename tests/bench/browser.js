import assert from 'node:assert/strict';
import { PEER_FILES } from '../../web/tools/cli/layout.js';
import { launchChromium } from '../browser/support/chromium.js';
import { serve } from '../browser/support/server.js';
import { figuresOf } from './figures.js';

/** Where the pages find their peers. */
export const PEERS = Object.fromEntries(Object.entries(PEER_FILES).map(([name, path]) => [`/peers/${name}`, path]));

const VIEWPORT = { width: 1440, height: 900 };
const WARM_FRAMES = 60;
const SAMPLE_FRAMES = 180;
const ROUNDS = 7;
const PAGES = {
  rounds: 7,
  firstWarmFrames: 60,
  warmFrames: 3,
  sampleFrames: 40,
};

function awaitFrames(page, count) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

async function startGame(name) {
  const canvas = document.querySelector('canvas');
  // Small, since WebGL is drawn in software, and fixed, so that every contender draws the same.
  Object.assign(canvas.style, { width: '240px', height: '160px' });
  const { start } = await import('/stoa.js');
  window.game = await start(`/games/${name}/game.js`, { canvas });
}

/**
 * Calls `work(open)` with a browser, and gives what that returns. `open(viewport)` gives
 * a blank page, whose `cpuMs(action)` is the CPU time that its main thread spends during the action: script, style,
 * layout, paint and garbage collection, but no waiting.
 */
async function inBrowser({ launch = launchChromium }, work) {
  const [server, browser] = await Promise.all([serve({ mounts: PEERS }), launch()]);
  const errors = [];
  async function open(viewport) {
    const page = await browser.newPage({ viewport });
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(server.url);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const threadMs = async () => {
      const { metrics } = await devTools.send('Performance.getMetrics');
      return metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
    };
    page.cpuMs = async (action) => {
      const began = await threadMs();
      await action();
      return (await threadMs()) - began;
    };
    return page;
  }
  try {
    const result = await work(open);
    assert.deepEqual(errors, []);
    return result;
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

/**
 * Like measure(), for the median CPU milliseconds in a frame of a page that runs this game as `window.game`. A
 * contender is a function that puts the page in its state, and returns a `check(frames)` to follow each sample.
 */
export const measureFrames = (game) => (contenders) =>
  inBrowser({}, async (open) => {
    const page = await open(VIEWPORT);
    await page.evaluate(startGame, game);
    const times = {};
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, enter] of Object.entries(contenders)) {
        const check = await enter(page);
        await awaitFrames(page, WARM_FRAMES);
        (times[name] ??= []).push((await page.cpuMs(() => awaitFrames(page, SAMPLE_FRAMES))) / SAMPLE_FRAMES);
        await check(WARM_FRAMES + SAMPLE_FRAMES);
      }
    }
    return Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, figuresOf(samples)]));
  });

// The page works and is composited as with a real GPU, but the GPU's process drops the draw calls. Drawing in software
// would take a second a frame, on the cores and through the caches of the thread that is being timed.
const launchWithoutDrawing = () => launchChromium(['--disable-gl-drawing-for-tests'], { softwarePages: false });

/** That flag lets instanced calls through, so each is made for one instance. */
function dropInstances() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElementsInstanced } = prototype;
  prototype.drawElementsInstanced = function (mode, count, type, offset) {
    drawElementsInstanced.call(this, mode, count, type, offset, 1);
  };
}

/** Gives `show` and `run` of this export of a file in pages/, which are as in pages/frames.js. */
async function openContender(page, file, name) {
  const handle = await page.evaluateHandle(
    async ([file, name]) => (await import(`/tests/bench/pages/${file}`))[name](),
    [file, name],
  );
  const call = (method) => (count) => handle.evaluate((it, [method, count]) => it[method](count), [method, count]);
  // The first frame makes the buffers.
  await call('show')(0);
  return { show: call('show'), run: call('run') };
}

/**
 * The same with a page for each contender, and for more than software WebGL can draw in time. A contender is an export
 * of `file`, and has `checkUploads(bytes)` for each frame's, if it likes, and `checkPicture(page, show)`. The pictures
 * are checked in a second browser, which draws. A slow one may give its `frames`. Stoa's figure is the page's time and
 * the worker's together, and `its_page` is the first alone. A frame's own time is that of its scripts, and the sample's mean for the rest.
 */
export const measurePages =
  ({ file, viewport }) =>
  async (contenders) => {
    const figures = await inBrowser({ launch: launchWithoutDrawing }, async (open) => {
      const runs = [];
      for (const [name, contender] of Object.entries(contenders)) {
        const page = await open(viewport);
        await page.evaluate(dropInstances);
        runs.push({
          name,
          page,
          samples: [],
          steps: [],
          pages: [],
          ...contender,
          ...(await openContender(page, file, name)),
        });
      }
      for (let round = 0; round < PAGES.rounds; round++) {
        for (const { page, run, checkUploads, frames = PAGES.sampleFrames, samples, steps, pages } of runs) {
          await run(Math.min(round ? PAGES.warmFrames : PAGES.firstWarmFrames, 2 * frames));
          let shown;
          const pageMs = (await page.cpuMs(async () => (shown = await run(frames)))) / frames;
          checkUploads?.(shown.map(({ bytes }) => bytes));
          const mean = (part) => shown.reduce((sum, frame) => sum + frame[part], 0) / frames;
          pages.push(pageMs);
          samples.push(pageMs + mean('workerMs'));
          steps.push(...shown.map(({ scriptMs, workerMs }) => pageMs - mean('scriptMs') + scriptMs + workerMs));
        }
      }
      const all = runs.map(({ name, samples, steps }) => [name, figuresOf(samples, steps)]);
      return Object.fromEntries([...all, ['its_page', figuresOf(runs[0].pages)]]);
    });
    await inBrowser({}, async (open) => {
      for (const [name, { checkPicture }] of Object.entries(contenders)) {
        const page = await open(viewport);
        await checkPicture(page, (await openContender(page, file, name)).show);
        await page.close();
      }
    });
    return figures;
  };

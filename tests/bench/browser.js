import assert from 'node:assert/strict';
import { launchChromium } from '../browser/support/chromium.js';
import { serve } from '../browser/support/server.js';

const VIEWPORT = { width: 1440, height: 900 };
const WARM_FRAMES = 60;
const SAMPLE_FRAMES = 180;
const ROUNDS = 7;
const PAGES = {
  viewport: { width: 256, height: 256 },
  rounds: 7,
  firstWarmFrames: 60,
  warmFrames: 3,
  sampleFrames: 20,
};

function awaitFrames(page, count) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

const median = (samples) => samples.sort((a, b) => a - b)[samples.length >> 1];

async function startGame(name) {
  const canvas = document.querySelector('canvas');
  // Small, since WebGL is drawn in software, and fixed, so that every contender draws the same.
  Object.assign(canvas.style, { width: '240px', height: '160px' });
  const { start } = await import('/stoa.js');
  window.game = await start(`/games/${name}/game.js`, { canvas });
}

/**
 * Calls `work(open)` with a browser, and gives the median of each list of times that it returns. `open(viewport)` gives
 * a blank page, whose `cpuMs(action)` is the CPU time that its main thread spends during the action: script, style,
 * layout, paint and garbage collection, but no waiting.
 */
async function inBrowser({ mounts, launch = launchChromium }, work) {
  const [server, browser] = await Promise.all([serve({ mounts }), launch()]);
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
    const times = await work(open);
    assert.deepEqual(errors, []);
    return Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, median(samples)]));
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
    return times;
  });

// The page works and is composited as with a real GPU, but the GPU's process drops the draw calls. Drawing in software
// would take a second a frame, on the cores and through the caches of the thread that is being timed.
const launchWithoutDrawing = () => launchChromium(['--disable-gl-drawing-for-tests'], { softwarePages: false });

/**
 * The same with a page for each contender, and for more than software WebGL can draw in time. A contender is a function
 * of its page, and returns `run(frames)`, which checks each frame's work, and `checkPicture()`. The pictures are checked
 * in a second browser, which draws. `mounts` are as for serve().
 */
export const measurePages = (mounts) => async (setUps) => {
  const medians = await inBrowser({ mounts, launch: launchWithoutDrawing }, async (open) => {
    const runs = [];
    for (const [name, setUp] of Object.entries(setUps)) {
      const page = await open(PAGES.viewport);
      runs.push({ name, page, run: (await setUp(page)).run });
    }
    const times = {};
    for (let round = 0; round < PAGES.rounds; round++) {
      for (const { name, page, run } of runs) {
        await run(round ? PAGES.warmFrames : PAGES.firstWarmFrames);
        (times[name] ??= []).push((await page.cpuMs(() => run(PAGES.sampleFrames))) / PAGES.sampleFrames);
      }
    }
    return times;
  });
  await inBrowser({ mounts }, async (open) => {
    for (const setUp of Object.values(setUps)) {
      const page = await open(PAGES.viewport);
      await (await setUp(page)).checkPicture();
      await page.close();
    }
    return {};
  });
  return medians;
};

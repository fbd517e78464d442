import assert from 'node:assert/strict';
import { launchChromium } from '../browser/support/chromium.js';
import { serve } from '../browser/support/server.js';

const VIEWPORT = { width: 1440, height: 900 };
const WARM_FRAMES = 60;
const SAMPLE_FRAMES = 180;
const ROUNDS = 7;

function awaitFrames(page, count) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

/** The CPU time of the page's main thread: script, style, layout, paint and garbage collection, but no waiting. */
async function threadMs(devTools) {
  const { metrics } = await devTools.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
}

async function startGame(name) {
  const canvas = document.querySelector('canvas');
  // Small, since WebGL is drawn in software, and fixed, so that every contender draws the same.
  Object.assign(canvas.style, { width: '240px', height: '160px' });
  const { start } = await import('/stoa.js');
  window.game = await start(`/games/${name}/game.js`, { canvas });
}

/**
 * Like measure(), for the median CPU milliseconds in a frame of a page that runs this game as `window.game`. A
 * contender is a function that puts the page in its state, and returns a `check(frames)` to follow each sample.
 */
export const measureFrames = (game) => async (contenders) => {
  const [server, browser] = await Promise.all([serve(), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(server.url);
    await page.evaluate(startGame, game);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });

    const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, enter] of Object.entries(contenders)) {
        const check = await enter(page);
        await awaitFrames(page, WARM_FRAMES);
        const began = await threadMs(devTools);
        await awaitFrames(page, SAMPLE_FRAMES);
        times[name].push(((await threadMs(devTools)) - began) / SAMPLE_FRAMES);
        await check(WARM_FRAMES + SAMPLE_FRAMES);
      }
    }
    assert.deepEqual(errors, []);
    const median = (samples) => samples.sort((a, b) => a - b)[ROUNDS >> 1];
    return Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, median(samples)]));
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
};

import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';

const browser = useBrowser();

test('frames take the place of wake-ups, but not for a reply, nor once they stop', async () => {
  const page = await browser.open();
  const result = await page.evaluate(async () => {
    let wakes = 0;
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener('message', () => wakes++);
      }
    };
    // These frames are quick on any machine, and can be stopped.
    let drawing = true;
    window.requestAnimationFrame = (callback) => setTimeout(() => drawing && callback(performance.now()), 4);
    window.cancelAnimationFrame = clearTimeout;

    const { start } = await import('/stoa.js');
    const game = await start('/games/kinds/game.js', { canvas: document.querySelector('canvas'), mode: 'worker' });
    const wakesDuring = async (action) => {
      const before = wakes;
      await action();
      return wakes - before;
    };
    const hearChanges = (left) =>
      new Promise((resolve) => {
        const stop = game.channels.ticks.subscribe(() => {
          if (left-- > 0) return;
          stop();
          resolve();
        });
      });
    const reply = async () => {
      await game.setTimeScale(1);
      // A frame may find the reply before its wake-up arrives.
      await hearChanges(3);
    };

    // A busy machine can hold frames up, so this gets several tries.
    let whileDrawing = Infinity;
    for (let tries = 0; tries < 30 && whileDrawing; tries++) whileDrawing = await wakesDuring(() => hearChanges(8));
    const forReply = await wakesDuring(reply);
    drawing = false;
    return { whileDrawing, forReply, afterwards: await wakesDuring(() => hearChanges(8)) };
  });
  expect(result.whileDrawing).toBe(0);
  expect(result.forReply).toBeGreaterThan(0);
  expect(result.afterwards).toBeGreaterThanOrEqual(7);
  expect(page.errors).toEqual([]);
});

// What the open panel costs the page. tests/bench/games/crowd is the world.
import assert from 'node:assert/strict';
import { measureFrames } from '../browser.js';

/** The table is meant to change ten times a second, which is every sixth frame. */
const MOST_FRAMES_PER_UPDATE = 8;

async function closed(page) {
  const tick = await page.evaluate(async () => {
    await window.game.inspect.close();
    return window.game.tick;
  });
  return async () => {
    assert.equal(await page.getByRole('grid').count(), 0);
    assert.ok((await page.evaluate(() => window.game.tick)) > tick);
  };
}

async function stoa(page) {
  await page.evaluate(() => window.game.inspect.open());
  await page.getByRole('tab', { name: 'Entities' }).click();
  await page.getByRole('button', { name: 'Table' }).click();
  await page.getByText('100,050 entities', { exact: true }).waitFor();
  // The walkers come first or last, and the middle is theirs either way.
  await page.getByRole('grid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight / 2));
  await page.locator('[role=row]:first-child:not([aria-rowindex="3"])', { hasText: /^Walker #/ }).waitFor();
  const age = await page.getByRole('columnheader', { name: 'Walker.age' }).getAttribute('aria-colindex');
  const cell = page.locator(`[role=gridcell][aria-colindex="${age}"]`).last();
  const watch = await cell.evaluateHandle((element) => {
    const watch = { updates: 0 };
    new MutationObserver(() => watch.updates++).observe(element, { subtree: true, characterData: true });
    return watch;
  });
  return async (frames) => {
    const updates = await watch.evaluate(({ updates }) => updates);
    assert.ok(updates >= frames / MOST_FRAMES_PER_UPDATE, `The table changed ${updates} times in ${frames} frames`);
    // A walker is as old as the game.
    await page.evaluate(() => window.game.pause());
    const tick = await page.evaluate(() => window.game.tick);
    await cell.getByText(String(tick), { exact: true }).waitFor();
    await page.evaluate(() => window.game.resume());
  };
}

export const inspector_100k = {
  measure: measureFrames('crowd'),
  contenders: { stoa, closed },
  targets: { closed: { addsMs: 2 } },
};

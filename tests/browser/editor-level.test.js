// A level is built with the pointer, kept over a reload, saved through `npm start`, and played.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';
import { BUILD_PATIENCE_MS, useCopy } from './support/repository.js';

const GAME = 'tests/browser/support/meadow';
/** The canvas is at the page's top left. */
const NOWHERE = { x: 540, y: 20 };

const startCopy = useCopy('meadow');
const browser = useBrowser();

function editing(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const at = (x, y) => page.evaluate(([x, y]) => window.game.inspect.worldToCanvas(x, y), [x, y]);
  const press = async (from, to, options) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down(options);
    await page.mouse.move(to.x, to.y, { steps: 2 });
  };
  return {
    button,
    at,
    press,
    drag: (from, to, options) => press(from, to, options).then(() => page.mouse.up(options)),
    click: ({ x, y }) => page.mouse.click(x, y),
    holding: (key, act) =>
      page.keyboard
        .down(key)
        .then(act)
        .then(() => page.keyboard.up(key)),
    async middle(locator) {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    },
    async open() {
      await page.getByRole('tab', { name: 'Edit' }).click();
      await page.getByRole('application', { name: 'Scene canvas' }).waitFor();
    },
    /** Waits until the matches of a filter have these world poses, from left to right, and the handles are on them. */
    async shows(filter, poses) {
      const read = (filter) => {
        const { inspect } = window.game;
        const parts = (id) =>
          ['x', 'y', 'rotation', 'scale_x'].map((part) => inspect.value(id, `WorldTransform.${part}`));
        const all = inspect.query({ filter, sort: 'WorldTransform.x' }).map(parts);
        return all.map((pose) => pose.map((value) => Math.round(value * 100) / 100 + 0));
      };
      const wanted = poses.map(([x, y, rotation = 0, scale = 1]) => [x, y, rotation, scale]);
      const same = `JSON.stringify((${read})(${JSON.stringify(filter)})) === '${JSON.stringify(wanted)}'`;
      await page.waitForFunction(same, null, { timeout: 20_000 }).catch(() => {});
      expect(await page.evaluate(read, filter)).toEqual(wanted);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    },
  };
}

test(
  'a level is built on the canvas, survives a reload as a draft, is saved in place, and plays',
  async () => {
    const { folder, url } = await startCopy({ 'demos/meadow': GAME, 'index.html': `${GAME}/index.html` });
    const path = join(folder, 'demos/meadow/assets/level.scene.json');
    const original = readFileSync(path, 'utf8');
    const page = await browser.open({
      url,
      viewport: { width: 1000, height: 720 },
      hasTouch: true,
    });
    const { button, at, press, drag, click, holding, middle, open, shows } = editing(page);
    const grip = (name) => middle(page.locator(`[data-grip=${name}]`).first());
    const view = () => page.evaluate(() => window.game.inspect.views()[0]);
    await open();

    // The palette's three ways. All land on the grid, whose step is 16 at this zoom.
    await drag(await middle(button('Ball')), await at(-62, 99));
    await shows('Ball', [[-64, 96]]);
    expect(await button('Splinter').count()).toBe(0);
    await button('Ball').click();
    await click(await at(66, 94));
    await shows('Ball', [
      [-64, 96],
      [64, 96],
    ]);
    await page.getByLabel('Search the palette').fill('led');
    expect(await button('Ball').count()).toBe(0);
    await page.keyboard.press('Enter');
    const LEDGE = 'Block Transform.x < 30';
    await shows(LEDGE, [[0, 0]]);

    // One node: scale, turn, a cancelled move, and a nudge.
    await drag(await grip('scale'), await at(-70, -38));
    await shows(LEDGE, [[0, 0, 0, 2]]);
    await drag(await grip('rotate'), await at(-80, 3));
    await shows(LEDGE, [[0, 0, 1.57, 2]]);
    await press(await at(0, 0), await at(96, 0));
    await shows('Block Transform.x > 90', [[96, 0, 1.57, 2]]);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await page.keyboard.press('ArrowRight');
    await shows(LEDGE, [[16, 0, 1.57, 2]]);

    // Many: a marquee, a turn about their middle, and a move that is not snapped.
    await drag({ x: 150, y: 50 }, { x: 420, y: 166 });
    await shows('Ball', [
      [-64, 96],
      [64, 96],
    ]);
    await drag(await grip('rotate'), await at(0, 30));
    await shows('Ball', [
      [-61.82, 112.56, 2.88],
      [61.82, 79.44, 2.88],
    ]);
    await page.keyboard.press('Control+z');
    await shows('Ball', [
      [-64, 96],
      [64, 96],
    ]);
    await holding('Shift', async () => click(await at(-64, 96)));
    await holding('Control', async () => drag(await at(64, 96), await at(101, 103)));
    const BALLS = [
      [-64, 96],
      [101, 103],
    ];
    await shows('Ball', BALLS);

    // A finger moves a child of a turned and scaled parent, and two fingers zoom.
    const devtools = await page.context().newCDPSession(page);
    const touch = async (from, to) => {
      for (const [type, points] of [
        ['touchStart', from],
        ['touchMove', to],
        ['touchEnd', []],
      ]) {
        await devtools.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: points.map((point, id) => ({ ...point, id })),
        });
      }
    };
    await touch([await at(-160 + 80 * Math.cos(1), -96 + 80 * Math.sin(1))], [await at(128, -96)]);
    const HAND = ['Block WorldTransform.x > 100', [[128, -96, 1, 2]]];
    await shows(...HAND);

    // Looking about changes neither the world nor its camera.
    const hash = await page.evaluate(() => window.game.inspect.hash());
    await touch(
      [
        { x: 60, y: 40 },
        { x: 120, y: 40 },
      ],
      [
        { x: 30, y: 40 },
        { x: 150, y: 40 },
      ],
    );
    await page.waitForFunction(() => Math.abs(window.game.inspect.views()[0].scale - 2) < 0.01);
    await page.keyboard.press('f');
    await page.waitForFunction(() => Math.abs(window.game.inspect.views()[0].x - 128) < 0.01);
    await drag(NOWHERE, { x: 400, y: 60 }, { button: 'middle' });
    await page.waitForFunction(() => window.game.inspect.views()[0].x > 140);
    await page.keyboard.press('0');
    await page.waitForFunction(() => window.game.inspect.views()[0].scale === 1);
    expect([await view(), await page.evaluate(() => window.game.inspect.hash())]).toMatchObject([{ x: 0, y: 0 }, hash]);

    // The game heard none of it.
    await page.evaluate(() => window.game.step(2));
    expect(await page.evaluate(() => window.game.inspect.states().find(({ kind }) => kind === 'Pokes').value)).toEqual({
      count: 0,
    });

    await page.reload();
    await open();
    await page.getByText('Restored unsaved work.').waitFor();
    await shows('Ball', BALLS);
    expect(readFileSync(path, 'utf8')).toBe(original);

    // A change on disk reaches the open editor, and is not overwritten unasked.
    writeFileSync(path, original.replace('-160', '-150'));
    await page.waitForFunction(async () => JSON.stringify(await window.game.scenes.files()).includes('-150'));
    await open();
    await page.getByText('level.scene.json has changed since').waitFor();
    await page.evaluate(() => (window.stayed = true));
    await button('Save').click();
    await page.getByText('changed on disk').waitFor();
    expect(readFileSync(path, 'utf8')).toContain('-150');
    await button('Overwrite').click();
    await page.getByText('Saved assets/level.scene.json').waitFor();
    const saved = readFileSync(path, 'utf8');
    expect(saved).toMatch(/\/\/ Handles must work[^]*-160[^]*"template": "Ledge"/);

    // A later draft can be discarded.
    await click(await at(-64, 96));
    await page.keyboard.press('Delete');
    await shows('Ball', BALLS.slice(1));
    expect(await page.evaluate(() => window.stayed)).toBe(true);
    await page.reload();
    await page.waitForFunction(() => window.game);
    await open();
    await shows('Ball', BALLS.slice(1));
    await button('Discard').click();
    await shows('Ball', BALLS);

    await page.reload();
    await open();
    await shows(...HAND);
    await shows(LEDGE, [[16, 0, 1.57, 2]]);
    expect(await page.getByText('unsaved work').count()).toBe(0);
    await button('Play').click();
    await page.waitForFunction(() => window.game.tick > 2);
    await click(NOWHERE);
    await page.waitForFunction(() => window.game.inspect.states().some(({ value }) => value?.count === 1));
    const ticks = await page.evaluate(() => window.game.pause().then(() => window.game.tick));
    await shows(
      'Ball',
      BALLS.map(([x, y]) => [x + ticks, y]),
    );
    expect([readFileSync(path, 'utf8'), page.errors]).toEqual([saved, [expect.stringContaining('409 (Conflict)')]]);
  },
  BUILD_PATIENCE_MS,
);

test('without a dev server Save downloads, and without storage the editor says so and goes on', async () => {
  const page = await openPanel(browser, 'yard');
  const { button, open } = editing(page);
  await page.evaluate(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Storage is blocked.', 'SecurityError');
    };
  });
  await open();
  await button('Empty entity').press('Enter');
  await page.getByText('The browser keeps no draft').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  const rootsOf = (file) => file.scenes[file.firstScene].entities.length;
  const [{ file }] = await page.evaluate(() => window.game.scenes.files());
  expect(download.suggestedFilename()).toBe('yard.scene.json');
  expect(rootsOf(JSON.parse(readFileSync(await download.path(), 'utf8')))).toBe(rootsOf(file) + 1);

  // The page still has it.
  await page.evaluate(() => (window.game.inspect.close(), window.game.inspect.open()));
  await page.getByText('The browser keeps no draft').waitFor();
  await page.getByRole('button', { name: 'Undo: Restore unsaved work' }).waitFor();
  expect(page.errors).toEqual([]);
});

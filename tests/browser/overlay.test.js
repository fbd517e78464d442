/* global begin, canvas, context, game */
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';

const browser = useBrowser({ reuse: true });

test('an overlay follows its canvas, ends with its game, and fails a start by name', async () => {
  const page = await browser.open();
  await page.evaluate(async () => {
    const [{ start }, { default: hello }] = await Promise.all([import('/stoa.js'), import('/games/hello/game.js')]);
    window.canvas = document.querySelector('canvas');
    canvas.style.cssText = 'margin: 20px 30px; border: 5px solid; width: 200px; height: 100px';
    window.begin = (loadOverlay, options) => start({ ...hello, loadOverlay }, { canvas, paused: true, ...options });
    window.game = await begin(async () => ({
      default(context) {
        window.context = context;
        context.root.appendChild(document.createElement('hr')).style.cssText =
          'all: unset; float: left; padding: 25cqh 25cqw';
      },
    }));
  });
  const { x, y } = await page.locator('canvas').boundingBox();
  const mark = () => page.locator('stoa-overlay hr').boundingBox();
  expect(await mark()).toEqual({ x: x + 5, y: y + 5, width: 100, height: 50 });
  expect(await page.evaluate(([x, y]) => document.elementFromPoint(x + 20, y + 20).localName, [x, y])).toBe('canvas');

  await page.evaluate(() => {
    Object.assign(canvas.style, { width: '300px', marginLeft: '40px' });
    return new Promise(requestAnimationFrame);
  });
  expect(await mark()).toEqual({ x: x + 15, y: y + 5, width: 150, height: 50 });

  const outcomes = await page.evaluate(async () => {
    const life = [context.game === game, context.signal.aborted];
    await game.destroy();
    life.push(context.signal.aborted);
    const attempt = (...args) =>
      begin(...args).then(
        (started) => started.destroy().then(() => 'started'),
        (error) => `${error.code} ${error.message}`,
      );
    const absent = () => Promise.reject(new Error('gone'));
    return [
      life,
      await attempt(async () => ({ default: ({ game }) => game.on('Unheard', () => {}) })),
      await attempt(async () => ({})),
      await attempt(absent),
      await attempt(absent, { overlay: 'no' }),
      await attempt(absent, { overlay: false }),
      document.querySelectorAll('stoa-overlay').length,
    ];
  });
  expect(outcomes).toEqual([
    [true, false, true],
    expect.stringMatching(/^OVERLAY_FAILED .*hello.*Unheard/),
    expect.stringMatching(/^OVERLAY_FAILED .*default export/),
    expect.stringMatching(/^LOAD_FAILED .*overlay\.js.*gone/),
    expect.stringMatching(/^BAD_ARGUMENT .*options\.overlay/),
    'started',
    0,
  ]);
  expect(page.errors).toEqual([]);
});

test("the keys go back to the game after an overlay's controls, unless a field needs them", async () => {
  const page = await browser.open();
  await page.evaluate(async () => {
    const [{ start }, { default: hello }] = await Promise.all([import('/stoa.js'), import('/games/hello/game.js')]);
    window.canvas = document.querySelector('canvas');
    const overlay = ({ root }) => {
      root.innerHTML = `<p style="pointer-events: auto"><b>Paused</b> <button>Mute</button> <button>Resume</button>
        <label>Name <input></label> <input type="range"> <label><input type="checkbox"> Easy</label></p>`;
      root.querySelectorAll('button')[1].onclick = ({ target }) => (target.hidden = true);
    };
    await start({ ...hello, loadOverlay: async () => ({ default: overlay }) }, { canvas, paused: true });
  });
  const gameHasKeys = () => page.evaluate(() => document.activeElement === canvas);
  const [mute, resume] = await page.getByRole('button').all();
  for (const control of [mute, page.getByRole('slider'), page.getByText('Easy'), page.getByText('Paused')]) {
    await page.getByText('Name').click();
    expect(await gameHasKeys()).toBe(false);
    await control.click();
    expect(await gameHasKeys()).toBe(true);
  }
  expect(await page.getByRole('checkbox').isChecked()).toBe(true);

  await mute.press('Enter');
  expect(await gameHasKeys()).toBe(false);
  await resume.press('Enter');
  await page.waitForFunction(() => document.activeElement === canvas);
});

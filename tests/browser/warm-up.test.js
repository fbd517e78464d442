// What becomes of the canvas while a game downloads.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { drawn, screenshot } from './support/pixels.js';

const browser = useBrowser();

/** Begins to start hello, whose simulation is not sent until `answer()` is called, with a status to fail with or none. */
async function startHeld() {
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const page = await browser.open({
    isolated: false,
    intercept(path, response) {
      if (!path.endsWith('sim.inline.wasm')) return;
      const [writeHead, end] = [response.writeHead.bind(response), response.end.bind(response)];
      response.writeHead = (status, headers) => answered.then((failure) => writeHead(failure ?? status, headers));
      response.end = (body) => answered.then(() => end(body));
    },
  });
  await page.evaluate(async () => {
    const { prototype } = WebGL2RenderingContext;
    window.links = 0;
    prototype.linkProgram = new Proxy(prototype.linkProgram, {
      apply: (...call) => (window.links++, Reflect.apply(...call)),
    });
    const { start } = await import('/stoa.js');
    window.canvas = document.querySelector('canvas');
    window.starting = start('/games/hello/game.js', { canvas: window.canvas }).then(
      (game) => void (window.game = game),
      (error) => error.code,
    );
  });
  await page.waitForFunction(() => window.links === 2);
  return { page, answer };
}

async function expectRocket(page) {
  await drawn(page);
  const isNose = ([red, green, blue]) => red > 200 && green < 110 && blue < 140;
  expect((await screenshot(page.locator('canvas'))).count(isNose)).toBeGreaterThan(50);
  expect(page.errors).toEqual([]);
}

const toggleContext = (page, method, type) =>
  page.evaluate(
    async ([method, type]) => {
      window.loser ??= window.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      window.loser[method]();
      await new Promise((resolve) => window.canvas.addEventListener(type, () => setTimeout(resolve)));
    },
    [method, type],
  );

test("the first frame's programs are linked before the simulation has come, and not again", async () => {
  const { page, answer } = await startHeld();
  answer();
  expect(await page.evaluate(() => window.starting)).toBeUndefined();
  await expectRocket(page);
  expect(await page.evaluate(() => window.links)).toBe(2);
});

test('a download that fails gives the canvas back', async () => {
  const { page, answer } = await startHeld();
  answer(404);
  expect(await page.evaluate(() => window.starting)).toBe('LOAD_FAILED');
  await page.waitForFunction(() => window.canvas.getContext('webgl2').isContextLost());
  expect(await page.evaluate(() => window.canvas.getAttributeNames())).toEqual(['style']);
  expect(await page.evaluate(() => window.canvas.style.contain)).toBe('');
});

test('a start waits for a context that was lost meanwhile, and links its programs again', async () => {
  const { page, answer } = await startHeld();
  await toggleContext(page, 'loseContext', 'webglcontextlost');
  // The display asks for the context once more.
  await page.evaluate(() => {
    const getContext = window.canvas.getContext.bind(window.canvas);
    window.canvas.getContext = (...args) => ((window.asked = true), getContext(...args));
  });
  answer();
  await page.waitForFunction(() => window.asked);
  await toggleContext(page, 'restoreContext', 'webglcontextrestored');
  expect(await page.evaluate(() => window.starting)).toBeUndefined();
  await expectRocket(page);
});

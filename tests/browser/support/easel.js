// Draws scenes with the renderer's features, on a canvas of 200 by 200 whose centre is the origin.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { buildScript } from '../../web/support/scripts.js';
import { drawn, screenshot } from './pixels.js';

export const BLACK = [0, 0, 0];
export const WHITE = [255, 255, 255];
export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const YELLOW = [255, 255, 0];
export const QUARTERS = [RED, GREEN, BLUE, YELLOW];

export function png(width, height, colourAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    image.data.set([...colourAt(i % width, Math.floor(i / width)), 255].slice(0, 4), i * 4);
  }
  return PNG.sync.write(image);
}

/** Red, green, blue and yellow, by rows. */
export const quarters = (side) =>
  png(side, side, (x, y) => QUARTERS[Number(x >= side / 2) + 2 * Number(y >= side / 2)]);

/** The pixels of a rectangle that differ from `expected(x, y)`, which is given their centres and may pass one over. */
export function wrongPixels(at, expected, { tolerance = 1, area = [-100, -100, 200, 200] } = {}) {
  const [left, bottom, width, height] = area;
  const wrong = [];
  for (let y = bottom; y < bottom + height; y++) {
    for (let x = left; x < left + width; x++) {
      const [wanted, seen] = [expected(x + 0.5, y + 0.5), at(x, y)];
      if (wanted?.some((part, i) => Math.abs(part - seen[i]) > tolerance))
        wrong.push(`${x},${y} is ${seen}, not ${wanted}`);
    }
  }
  return wrong.length > 4 ? [...wrong.slice(0, 4), `${wrong.length} in all`] : wrong;
}

/**
 * A game with these `declarations` and assets. Gives `open()`, whose `show(scene)` empties the world and runs `scene`,
 * which is one of `scenes`: each the body of a function of `spawn`, `at(x, y)` and `args`. `run(scene)` leaves the world
 * as it is. Both then step once, and give the picture.
 */
export function easel(browser, { declarations = '', scenes, assets = {}, options = '' }) {
  const bodies = Object.entries(scenes).map(([name, body]) => `${name}(args) { ${body} },`);
  const text = `${declarations}
const spawn = (...parts) => world.spawn(...parts), at = (x, y, more) => Transform({ x, y, ...more });
const scenes = scratch({ ${bodies.join('\n')} });
const placed = query({ all: [Transform] });
const run = command('run', { name: string, args: string, empty: bool }, (_, given) => {
  if (given.empty) for (const each of world.all(placed)) each.destroy();
  scenes[given.name](JSON.parse(given.args));
});
export default game({ uses: [layer2d], commands: [run], ${options} });`;
  const files = Object.fromEntries(Object.entries(assets).map(([name, content]) => [`assets/${name}`, content]));

  return async ({ deviceScaleFactor = 1, ...more } = {}) => {
    const mounts = { '/game/': dirname(fileURLToPath(await buildScript(text, { files }))) };
    const page = await browser.open({ mounts, viewport: { width: 200, height: 200 }, deviceScaleFactor, ...more });
    page.on('console', (message) => /WebGL:|GL_INVALID/.test(message.text()) && page.errors.push(message.text()));
    await page.evaluate(async () => {
      const canvas = document.querySelector('canvas');
      canvas.style.cssText = 'position: absolute; left: 0; top: 0; width: 200px; height: 200px; outline: none';
      const { default: built } = await import('/game/game.js');
      const hot = (handle) => (window.handle = handle);
      window.game = await (await import('/stoa.js')).start({ ...built, hot }, { canvas, paused: true });
    });
    async function look() {
      await drawn(page);
      const { width, height, at } = await screenshot(page);
      return (x, y) => at(width / 2 + x, height / 2 - 1 - y);
    }
    async function step(count) {
      await page.evaluate((count) => window.game.step(count).catch(() => {}), count);
      return look();
    }
    async function run(name, args = {}, empty = false) {
      await page.evaluate((given) => window.game.commands.run(given).catch(() => {}), {
        name,
        args: JSON.stringify(args),
        empty,
      });
      return step(1);
    }
    return { page, look, step, run, show: (name, args) => run(name, args, true) };
  };
}

/* global game */
import assert from 'node:assert/strict';
import { screenshot } from '../browser/support/pixels.js';

const PATIENCE_MS = 25_000;

/** Runs in the page. The first element that shows and has this text, also inside shadow roots. */
function findDeep(selector, text) {
  for (const roots = [document]; roots.length > 0;) {
    for (const element of roots.pop().querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (element.matches(selector) && element.textContent.includes(text) && element.checkVisibility()) return element;
    }
  }
  return null;
}

/** One tab, on the built gallery. */
export class Visit {
  constructor(page, url, mode, picturePrefix) {
    Object.assign(this, { page, url, mode, picturePrefix });
  }

  /** Opens a demo, paused. `options` is more of the query. */
  async open(demo, options = '') {
    await this.page.goto(`${this.url}/site/?demo=${demo}&seed=7&paused${options}`);
    await this.until(() => !!window.game);
    assert.equal(await this.page.evaluate(() => game.mode), this.mode);
  }

  until(holds, ...args) {
    return this.page.waitForFunction(holds, { polling: 50, timeout: PATIENCE_MS }, ...args).catch((cause) => {
      throw new Error(`This never held: ${holds.name || holds} ${JSON.stringify(args)}`, { cause });
    });
  }

  find(selector, text = '') {
    return this.until(findDeep, selector, text);
  }

  async click(selector, text) {
    await (await this.find(selector, text)).click();
  }

  /** Replaces the text of the field that has this label, and presses Enter. */
  async enter(label, text) {
    const field = await this.find(`[aria-label="${label}"]`);
    await field.click();
    await field.evaluate((input) => input.select());
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  async frames() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async step(count) {
    await this.frames();
    await this.page.evaluate((count) => game.step(count), count);
  }

  async hold(key, steps) {
    await this.page.keyboard.down(key);
    await this.step(steps);
    await this.page.keyboard.up(key);
  }

  /** A column of the entity at a path, or of the first match of `{ filter }`. */
  read(which, column) {
    return this.page.evaluate(
      (which, column) =>
        game.inspect.value(which.filter ? game.inspect.query(which)[0] : game.inspect.find(which), column),
      which,
      column,
    );
  }

  async focusGame() {
    await (await this.find('canvas')).evaluate((canvas) => canvas.focus());
  }

  async canvasBox() {
    return (await this.find('canvas')).boundingBox();
  }

  /** Where on the page the entity at this path is drawn. */
  async placeOf(path) {
    const world = [await this.read(path, 'WorldTransform.x'), await this.read(path, 'WorldTransform.y')];
    const { x, y } = await this.page.evaluate((x, y) => game.inspect.worldToCanvas(x, y), ...world);
    const box = await this.canvasBox();
    return { x: Math.round(box.x + x), y: Math.round(box.y + y) };
  }

  /** The canvas's pixels, without the HTML over it. */
  async picture() {
    const canvas = await this.find('canvas');
    const showAlone = (canvas, alone) => {
      document.documentElement.style.visibility = alone ? 'hidden' : '';
      canvas.style.visibility = alone ? 'visible' : '';
    };
    await canvas.evaluate(showAlone, true);
    await this.frames();
    const clip = await canvas.boundingBox();
    const pixels = await screenshot({ screenshot: async () => Buffer.from(await this.page.screenshot({ clip })) });
    await canvas.evaluate(showAlone, false);
    return pixels;
  }

  /** Saves the whole page, for a person to look at. */
  async photograph(name) {
    await this.frames();
    await this.page.screenshot({ path: `${this.picturePrefix}-${name}.png` });
  }
}

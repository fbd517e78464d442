// From navigation to the first frame that shows the rocket. Vite builds each page of ../startup, as it would a user's.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { launchChromium } from '../../browser/support/chromium.js';
import { serve } from '../../browser/support/server.js';
import { buildFolder, root } from '../../support/built.js';
import { figuresOf } from '../figures.js';

const BYTES_PER_MS = 10e6 / 8 / 1000;
const ROUND_TRIP_MS = 20;
const PACKET_BYTES = 8192;

/** Sends all answers gzipped, through one line that they take turns on. Chromium's own throttle misses workers. */
function throttle() {
  const packed = new Map();
  let freeAt = 0;
  async function send(response, body) {
    await sleep(ROUND_TRIP_MS);
    for (let at = 0; at < body.length; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      // A late timer does not slow the line.
      freeAt = Math.max(freeAt, performance.now() - (at ? 2 : 0)) + packet.length / BYTES_PER_MS;
      await sleep(Math.max(freeAt - performance.now(), 0));
      response.write(packet);
    }
  }
  return (path, response) => {
    const end = response.end.bind(response);
    response.setHeader('Content-Encoding', 'gzip');
    response.end = (body) => {
      if (!packed.has(path)) packed.set(path, gzipSync(body));
      void send(response, packed.get(path)).then(() => end());
    };
  };
}

/** Looks for the rocket's red nose after each frame's callback. Reading pixels waits for the drawing. */
function watchFrames() {
  const { getContext } = HTMLCanvasElement.prototype;
  const request = window.requestAnimationFrame.bind(window);
  const pixels = new Uint8Array(100 * 4);
  let gl;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    const context = getContext.apply(this, args);
    if (this.isConnected) gl = context;
    return context;
  };
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      callback(now);
      if (!gl || window.firstFrame) return;
      gl.readPixels(350, 280, 100, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      if (pixels.some((red, at) => at % 4 === 0 && red > 200 && pixels[at + 1] < 110))
        window.firstFrame = performance.now();
    });
}

async function measure(contenders, { quick }) {
  const [sources, outDir] = [join(root, 'tests/bench/startup'), join(buildFolder, 'startup')];
  for (const name of contenders) {
    const rolldownOptions = { input: join(sources, `${name}.html`) };
    const options = { outDir: join(outDir, name), emptyOutDir: true, rolldownOptions };
    await build({ root: sources, base: './', configFile: false, logLevel: 'error', build: options });
  }
  const server = await serve({ mounts: { '/startup/': outDir }, intercept: throttle() });
  const times = Object.fromEntries(contenders.map((name) => [name, []]));
  try {
    // The first round only lets the server compress.
    for (let round = 0; round <= (quick ? 5 : 11); round++) {
      for (const name of contenders) {
        // A new browser has no compiled shaders either.
        const browser = await launchChromium();
        const page = await browser.newPage({ viewport: { width: 820, height: 580 } });
        page.on('pageerror', assert.ifError);
        await page.addInitScript(watchFrames);
        await page.goto(`${server.url}/startup/${name}/${name}.html`, { waitUntil: 'commit' });
        const shown = await page.waitForFunction(() => window.firstFrame, null, { polling: 250 });
        if (round) times[name].push(await shown.jsonValue());
        await browser.close();
      }
    }
  } finally {
    await server.close();
  }
  return Object.fromEntries(contenders.map((name) => [name, figuresOf(times[name])]));
}

export const startup = { measure, contenders: ['stoa', 'pixi'], targets: { pixi: { faster: 1 } } };

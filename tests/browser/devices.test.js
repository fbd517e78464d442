/* global game */
// A game as a speaker, a gamepad and a host with HTTPS meet it.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createSecureServer } from 'node:http2';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { generate } from 'selfsigned';
import { siteFolder } from '../../web/tools/cli/layout.js';
import { buildScript } from '../web/support/scripts.js';
import { useBrowser } from './support/browser.js';

const browser = useBrowser();
const RATE = 48_000;

/** Half a second of 440 Hz, at half the full scale. */
function wav() {
  const samples = Int16Array.from({ length: RATE / 2 }, (_, at) => 16384 * Math.sin((2 * Math.PI * 440 * at) / RATE));
  const header = Buffer.from('RIFF....WAVEfmt ....................data....', 'latin1');
  const words = { 4: 36 + samples.byteLength, 16: 16, 20: 0x10001, 24: RATE, 28: 2 * RATE, 32: 0x100002 };
  for (const [at, word] of Object.entries({ ...words, 40: samples.byteLength })) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

const GAME = `const tone = sound('tone', 'tone.wav');
const beep = action('beep', { controls: ['PadSouth'] });
const Beeps = state('Beeps', { count: u32 });
const listen = task('listen', () => {
  if (!beep.pressed) return;
  Beeps.count += 1;
  tone.play({ volume: 0.5, pitch: 2, pan: -1 });
});
export default game({ uses: [layer2d], systems: [listen] });`;

test('a gamepad that is plugged in later plays a sound, which reaches the output at its pitch, volume and side', async () => {
  const folder = dirname(fileURLToPath(await buildScript(GAME, { files: { 'assets/tone.wav': wav() } })));
  const page = await browser.open({ mounts: { '/game/': folder } });
  await page.evaluate(async (rate) => {
    const output = (window.output = new OfflineAudioContext(2, rate, rate));
    Object.defineProperty(output, 'state', { value: 'running' });
    output.resume = output.suspend = output.close = async () => {};
    window.AudioContext = function () {
      return output;
    };
    window.pads = [];
    navigator.getGamepads = () => window.pads;
    const { start } = await import('/stoa.js');
    window.game = await start('/game/game.js', { canvas: document.querySelector('canvas'), mode: 'inline' });
  }, RATE);
  await page.locator('canvas').click();
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === 0, value: Number(at === 0) }));
    const gamepad = { index: 0, id: 'A pad', connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
    window.pads = [gamepad];
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }));
  });
  await page.waitForFunction(() => game.inspect.states().find(({ kind }) => kind === 'Beeps').value.count === 1);

  const [left, right] = await page.evaluate(async () => {
    const rendered = await window.output.startRendering();
    return [0, 1].map((side) => [...rendered.getChannelData(side)]);
  });
  const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const cycles = left.filter((sample, at) => sample > 0.01 && left[at - 1] <= 0.01).length;
  // Twice as fast, it has all of its 220 cycles in a quarter of a second.
  expect(Math.abs(cycles - 220)).toBeLessThan(5);
  expect(peak(left.slice(0.3 * RATE))).toBe(0);
  expect(peak(left)).toBeGreaterThan(0.2);
  expect(peak(left)).toBeLessThan(0.55);
  expect(peak(right)).toBeLessThan(0.001);
  expect(page.errors).toEqual([]);
});

test("a demo's zip from the site runs in a worker over HTTPS and HTTP/2", async () => {
  const files = unzipSync(new Uint8Array(await readFile(join(siteFolder, 'zips/hello.zip'))));
  const types = { html: 'text/html', js: 'text/javascript', wasm: 'application/wasm', png: 'image/png' };
  const { private: key, cert } = await generate([{ name: 'commonName', value: '127.0.0.1' }], { keyType: 'ec' });
  const server = createSecureServer({ key, cert }, ({ url }, response) => {
    const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
    response.writeHead(200, { ...headers, 'Content-Type': types[url.split('.').at(-1)] ?? 'text/plain' });
    response.end(Buffer.from(files[url.slice(1)] ?? ''));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `https://127.0.0.1:${server.address().port}/index.html`;
  const page = await browser.open({ url, ignoreHTTPSErrors: true });
  await page.waitForFunction(() => document.querySelector('stoa-game').game?.tick > 0);
  expect(await page.evaluate(() => document.querySelector('stoa-game').game.mode)).toBe('worker');
  expect(await page.getByText('open this page from a web server').isVisible()).toBe(false);
  expect(page.errors).toEqual([]);
  server.close();
});

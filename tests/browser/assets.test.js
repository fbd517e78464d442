import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { screenshot } from './support/pixels.js';

const browser = useBrowser();
const FONT = createRequire(import.meta.url).resolve('@fontsource/dm-mono/files/dm-mono-latin-400-normal.woff2');
const eventually = async (read, holds) => {
  const deadline = Date.now() + 30_000;
  let value = await read();
  while (!holds(value) && Date.now() < deadline) value = await read();
  return value;
};

/** Taps whatever reaches the speakers. */
function tapSpeakers() {
  window.contexts = [];
  window.sources = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    window.sources++;
    start.call(this);
  };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.contexts.push(this);
      const tap = new GainNode(this, { channelCount: 2, channelCountMode: 'explicit' });
      const splitter = tap.connect(new ChannelSplitterNode(this, { numberOfOutputs: 2 }));
      tap.connect(this.destination);
      Object.defineProperty(this, 'destination', { value: tap });
      const ears = [0, 1].map((side) => splitter.connect(new AnalyserNode(this, { fftSize: 4096 }), side));
      // The tone's amplitude is a half, so a level of 10 is the whole of it on one side.
      window.hear = () => {
        const waves = ears.map((ear) => {
          const wave = new Float32Array(ear.fftSize);
          ear.getFloatTimeDomainData(wave);
          return wave;
        });
        const [left, right] = waves.map((wave) => Math.round(Math.hypot(...wave) * Math.sqrt(2 / wave.length) * 20));
        const wave = waves[right > left ? 1 : 0];
        const rises = wave.filter((sample, index) => sample > 0 && wave[index - 1] <= 0).length;
        return [left, right, left + right ? Math.round((rises * this.sampleRate) / wave.length / 100) * 100 : 0];
      };
    }
  };
}

/** Starts the game. `run` evaluates without the user activation that page.evaluate() grants. */
async function open(options) {
  const page = await browser.open({ viewport: { width: 160, height: 120 }, mounts: { '/font.woff2': FONT } });
  const session = await page.context().newCDPSession(page);
  const run = async (expression) => {
    const reply = await session.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
    return reply.result.value;
  };
  await run(`(${tapSpeakers})()`);
  await run(`(async () => {
    const [{ start }, { default: media }] = await Promise.all([import('/stoa.js'), import('/games/media/game.js')]);
    media.assets['title.woff2'] = { url: '/font.woff2', size: 1 };
    window.game = await start(media, { canvas: document.querySelector('canvas'), ...${JSON.stringify(options)} });
    window.errors = [];
    game.on('error', (error) => errors.push(error.code + ' ' + error.message));
  })()`);
  const expectSoon = async (read, wanted) => {
    const reader = typeof read === 'string' ? () => run(read) : read;
    expect(await eventually(reader, (value) => String(value) === String(wanted))).toEqual(wanted);
  };
  return { page, run, expectSoon };
}

test('images, atlases and fonts come and go with their scenes, and a missing image shows', async () => {
  const { page, run, expectSoon } = await open({ paused: true });
  const centre = async () => (await screenshot(page)).at(80, 60);
  await expectSoon(centre, [0, 255, 0]);
  await page.mouse.click(5, 5);
  expect(await run('contexts.length')).toBe(0);
  await run('game.step(5)');
  await expectSoon(centre, [255, 255, 0]);

  const ruin = await run('game.commands.loadRuin()');
  await run('game.step()');
  expect(await run('errors')).toEqual([expect.stringMatching(/^ASSET_FAILED .*http:.*\/media\/assets\/Hero.png/)]);
  const showsPlaceholder = async () => (await screenshot(page)).count(([r, g, b]) => r > 150 && g < 90 && b > 150) > 9;
  await expectSoon(showsPlaceholder, true);
  expect(await run('[...document.fonts].map((face) => face.status)')).toEqual(['loaded']);
  await run(`game.commands.unload({ scene: ${ruin} }).then(() => game.step())`);
  await expectSoon('document.fonts.size', 0);
  await run('game.commands.loadRuin().then(() => game.step())');
  expect(await run('document.fonts.size')).toBe(1);
  await run('game.destroy()');
  expect(await run('document.fonts.size')).toBe(0);
});

test('a sound or font that does not decode is reported, and the game goes on', async () => {
  const { page, run } = await open({ paused: true, mode: 'inline' });
  await page.route(/\.(wav|woff2)$/, (route) => route.fulfill({ body: 'nonsense' }));
  await run('game.commands.loadRuin().then(() => game.step(5))');
  const errors = (await run('errors')).join('\n');
  expect(errors).toMatch(/ASSET_FAILED The sound tone .*tone.wav/);
  expect(errors).toMatch(/ASSET_FAILED The font title .*font.woff2/);
});

test('sound waits for a gesture, follows its orders, pauses with the game and ends with it', async () => {
  const { page, run, expectSoon } = await open({ paused: true });
  await run('game.step(5).then(() => game.resume())');
  const voice = await run("game.commands.play({ pan: -1, group: 'music' })");
  await run('game.commands.play({ loop: false })');
  expect(await run('contexts.length')).toBe(0);

  await page.mouse.click(5, 5);
  await expectSoon('window.hear?.()', [10, 0, 500]);
  expect(await run('sources')).toBe(1);
  await run(`game.commands.adjust({ voice: ${voice}, volume: 0.8, pitch: 2, pan: 1 })`);
  await expectSoon('hear()', [0, 8, 1000]);
  await run('game.commands.mix({ music: 0.5 })');
  await expectSoon('hear()', [0, 4, 1000]);
  await run("game.sound.setVolume('master', 0.5)");
  await expectSoon('hear()', [0, 2, 1000]);
  await expect(run("game.sound.setVolume('musik', 1)")).rejects.toThrow('no sound group named "musik"');

  await run('game.pause()');
  await expectSoon('contexts[0].state', 'suspended');
  await run('game.resume()');
  await expectSoon('contexts[0].state', 'running');

  await run('game.commands.mix({ voices: 1 }).then(() => game.commands.play())');
  expect(await run('sources')).toBe(1);
  await run(`game.commands.stop({ voice: ${voice} })`);
  await expectSoon('hear()', [0, 0, 0]);
  await expectSoon('game.commands.play({ loop: false, pan: -1 }).then(() => hear()[0] > 2)', true);
  await expectSoon('hear()', [0, 0, 0]);

  await run('game.destroy()');
  await page.mouse.click(5, 5);
  expect(await run('contexts.map((context) => context.state)')).toEqual(['closed']);
  expect(page.errors).toEqual([]);
});

// Which voice gives way at the limit, against a stand-in for Web Audio in which no sound ever ends.
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { importSource } from './support/source.js';

const { Mixer } = await importSource('runtime/audio/mixer.ts');
const param = () => ({ cancelScheduledValues() {}, setValueAtTime() {}, linearRampToValueAtTime() {} });
let playing;

class Node {
  gain = param();
  pan = param();
  playbackRate = param();
  constructor(context, options) {
    Object.assign(this, { context, buffer: options?.buffer });
  }
  connect = (next) => next;
  start = () => playing.add(this);
  // A stop at a later time waits for the context's clock.
  stop = (time) => (time === undefined || this.context.state === 'running') && playing.delete(this);
  disconnect() {}
}

const GLOBALS = {
  AudioBufferSourceNode: Node,
  GainNode: Node,
  StereoPannerNode: Node,
  AudioContext: class {
    state = 'running';
    resume = async () => {};
    suspend = async () => (this.state = 'suspended');
    close = async () => {};
  },
  document: new EventTarget(),
  navigator: { userActivation: { hasBeenActive: true }, audioSession: {} },
};

beforeEach(() => {
  playing = new Set();
  GLOBALS.navigator.audioSession.type = 'auto';
  for (const [name, value] of Object.entries(GLOBALS)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
});
afterEach(() => Object.keys(GLOBALS).forEach((name) => delete globalThis[name]));

/** Each voice has a buffer of its own, which is its name. */
function open() {
  const mixer = new Mixer();
  mixer.enable();
  let voice = 0;
  const play = (name, group = 'effects', loop = false) => {
    mixer.setBuffer(++voice, name);
    mixer.obey({ verb: 'play', asset: voice, voice, group, loop, value: 1, pitch: 1, pan: 0, seconds: 0 }, 0);
  };
  return { mixer, play, limit: (value) => mixer.obey({ verb: 'limit', value }, 0) };
}

const heard = () => [...playing].map(({ buffer }) => buffer);

test('after a restore, the music of that world plays, unbroken if it was playing, and effects play out', async () => {
  const { mixer, play } = open();
  play('theme', 'music', true);
  play('rain', 'ambience', true);
  play('bang');
  const [theme] = playing;
  mixer.setBuffer(9, 'wind');
  const resume = { verb: 'resume', loop: true, value: 1, pitch: 1, pan: 0, seconds: 2 };
  mixer.obey({ ...resume, asset: 1, voice: 3, group: 'music' }, 0);
  mixer.obey({ ...resume, asset: 9, voice: 1, group: 'ambience' }, 0);
  mixer.obey({ verb: 'follow', value: 32 }, 0);
  expect([heard(), playing.has(theme)]).toEqual([['theme', 'bang', 'wind'], true]);
  mixer.obey({ verb: 'stop', voice: 3, seconds: 0 }, 0);
  expect(heard()).toEqual(['bang', 'wind']);
  await mixer.close();
});

test('a loop that ends while the game is paused goes at once', async () => {
  const { mixer, play } = open();
  play('motor', 'effects', true);
  mixer.setPaused(true);
  mixer.obey({ verb: 'stop', voice: 1, seconds: 2 }, 0);
  expect(heard()).toEqual([]);
  await mixer.close();
});

test('a flood of effects ends only the oldest effects', async () => {
  const { mixer, play } = open();
  for (const group of ['music', 'speech', 'ambience']) play(group, group);
  for (let shot = 0; shot < 40; shot++) play(shot);
  expect(heard()).toEqual(['music', 'speech', 'ambience', ...Array.from({ length: 29 }, (_, index) => 11 + index)]);
  await mixer.close();
});

test('a greater group takes the place of a lesser, and of a loop only at the last', async () => {
  const { mixer, play, limit } = open();
  limit(2);
  play('engine', 'effects', true);
  play('hello', 'speech');
  play('shot');
  expect(heard()).toEqual(['engine', 'hello']);
  play('goodbye', 'speech');
  play('rain', 'ambience', true);
  expect(heard()).toEqual(['goodbye', 'rain']);
  play('theme', 'music');
  expect(heard()).toEqual(['rain', 'theme']);
  limit(3);
  play('shot');
  limit(2);
  expect(heard()).toEqual(['rain', 'theme']);
  await mixer.close();
});

test("an iPhone's audio session is for playback from the first sound to the last game's end", async () => {
  const { audioSession } = GLOBALS.navigator;
  const [first, second] = [open(), open()];
  const types = [audioSession.type];
  for (const act of [
    () => first.play('a'),
    () => second.play('b'),
    () => first.mixer.close(),
    () => second.mixer.close(),
  ]) {
    await act();
    types.push(audioSession.type);
  }
  expect(types).toEqual(['auto', 'playback', 'playback', 'playback', 'auto']);

  audioSession.type = 'ambient';
  const polite = open();
  polite.play('c');
  expect(audioSession.type).toBe('ambient');
  await polite.mixer.close();
  expect(audioSession.type).toBe('ambient');
});

// The file of a recording: version 1 as it was first written, and all that is refused.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { root } from '../support/built.js';
import { failureOf, useGames } from './support/games.js';
import { altered, wrap } from './support/recordings.js';

const open = useGames();
const path = join(root, 'tests/web/fixtures/tally-v1.replay');
const fixture = readFileSync(path);
const refusal = (replay, name = 'tally') => failureOf(() => open(name, { replay, mode: 'inline' }));
const withHeader = (change) => altered(fixture, ({ header }) => change(header));
const withActs = (...bytes) => altered(fixture, (parts) => (parts.acts = Buffer.of(...bytes)));

test('version 1 plays, from a path, a URL or bytes', async () => {
  jest.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response(fixture));
  for (const replay of [path, new URL('mock://files/a.replay'), new Uint8Array(fixture).buffer]) {
    const game = await open('tally', { replay, mode: 'inline' });
    await game.step(1000);
    await game.replay.finished;
    expect([game.tick, game.inspect.count('Bead'), game.channels.tally.value.held]).toEqual([130, 6, 31]);
  }
});

test.each([
  ['an empty file', new Uint8Array(0), 'BAD_RECORDING', /not a recording/],
  ['a web page', Buffer.from('<!doctype html><title>Not found</title>'), 'BAD_RECORDING', /not a recording/],
  ['a missing file', `${path}.gone`, 'BAD_RECORDING', /did not load/],
  ['a newer version', wrap(Buffer.from('?'), { version: 2 }), 'BAD_RECORDING', /version 2.*up to 1/],
  ['bytes after the end', Buffer.concat([fixture, Buffer.from('\n')]), 'BAD_RECORDING', /damaged/],
  ['a large file', new Uint8Array(34 * 2 ** 20), 'LIMIT', /33 MiB/],
  ['a large body', wrap(Buffer.from('?'), { size: 2 ** 31 }), 'LIMIT', /33 MiB/],
  ['a body larger than stated', wrap(Buffer.alloc(40 * 2 ** 20), { size: 100 }), 'BAD_RECORDING', /damaged/],
  ['a seed that is too large', withHeader((header) => (header.seed = '9'.repeat(20))), 'BAD_RECORDING', /damaged/],
  ['a command that is not listed', withHeader((header) => header.commands.pop()), 'BAD_RECORDING', /damaged/],
  [
    'a kind that holds itself',
    withHeader(({ kinds }) => (kinds.SpareMark.element = 'SpareMark')),
    'BAD_RECORDING',
    /damaged/,
  ],
  ['fields that overlap', withHeader(({ kinds }) => (kinds.Mark.fields[1].offset = 0)), 'BAD_RECORDING', /damaged/],
  ['an unknown act', withActs(4, 99), 'BAD_RECORDING', /damaged/],
  ['a message past the end', withActs(1, 0, 0, 0, 0, 255, 255, 255, 255), 'BAD_RECORDING', /damaged/],
  ["another game's", withHeader((header) => (header.game = 'arena')), 'WRONG_GAME', /"arena", and this is "tally"/],
  ['another pace', withHeader((header) => (header.stepsPerSecond = 30)), 'WRONG_GAME', /30 steps a second/],
  ['a number', 7, 'BAD_ARGUMENT', /options.replay/],
])('%s is refused', async (_, replay, code, message) => {
  expect(await refusal(replay)).toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a file that is cut anywhere, or has a byte changed, is refused', async () => {
  for (let length = 1; length < fixture.length; length += 7) {
    expect((await refusal(fixture.subarray(0, length))).message).toMatch(/cut short/);
  }
  // Past gzip's own header, part of which means nothing.
  for (let at = 30; at < fixture.length; at += 7) {
    expect((await refusal(fixture.map((byte, index) => (index === at ? ~byte : byte)))).code).toBe('BAD_RECORDING');
  }
});

test('a download that never ends is given up at the limit', async () => {
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(2 ** 20)) });
  jest.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response(endless));
  expect((await refusal('mock://files/a.replay')).code).toBe('LIMIT');
});

test.each([
  [{ record: 'yes' }, 'BAD_ARGUMENT'],
  [{ record: { checkEvery: 0 } }, 'BAD_ARGUMENT'],
  [{ record: { every: 5 } }, 'UNKNOWN_NAME'],
  [{ record: true, replay: path }, 'BAD_ARGUMENT'],
])('bad options are refused (%#)', async (options, code) => {
  expect((await failureOf(() => open('tally', options))).code).toBe(code);
});

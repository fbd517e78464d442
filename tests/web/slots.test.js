// Slots and settings in a folder, from the page and from C.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { StoaError } from 'stoa-engine';
import { failureOf, MODES, record, until, useGames } from './support/games.js';

const startGame = useGames();
let storage;
beforeEach(() => {
  storage = mkdtempSync(join(tmpdir(), 'stoa-slots-'));
});
afterEach(() => rmSync(storage, { recursive: true }));

const names = async (game) => (await game.slots.list()).map(({ name }) => name);

/** Has the C code ask, and gives the SlotDone that answers. */
async function ask(game, action, name) {
  const heard = record(game, 'SlotDone');
  await game.commands.use({ action, name });
  await until(() => heard.length > 0);
  return heard[0];
}

test('slots and settings outlast a game, and another game has its own', async () => {
  const game = await startGame('tally', { storage });
  await game.step(10);
  const odd = ['../up', 'A', 'a', 'con', 'ü/🙂 %41'];
  // These are not awaited, and the game ends only once they are done.
  const writes = [
    ...odd.map((name) => game.slots.write(name, new TextEncoder().encode(name))),
    game.settings.set('__proto__', '\ufeffé'),
  ];
  await game.slots.save('one');
  await game.destroy();
  await Promise.all(writes);
  expect(readdirSync(storage)).toEqual(['tally']);

  const next = await startGame('tally', { storage });
  expect(await names(next)).toEqual([...odd, 'one'].sort());
  for (const name of odd) expect(new TextDecoder().decode(await next.slots.read(name))).toBe(name);
  expect(Object.entries(await next.settings.all())).toEqual([['__proto__', '\ufeffé']]);
  await next.slots.load('one');
  expect(next.tick).toBe(10);
  await next.slots.delete('one');
  expect([await next.slots.read('one'), await next.settings.get('other')]).toEqual([null, null]);
  expect(await names(await startGame('hello', { storage }))).toEqual([]);
});

test('what goes wrong has a code, and leaves the slot as it was', async () => {
  const game = await startGame('tally', { storage });
  await game.slots.write('junk', new Uint8Array(30));
  for (let index = 0; index < 7; index++) await game.settings.set(String(index), 'x'.repeat(4096));
  const calls = {
    NO_SLOT: () => game.slots.load('none'),
    BAD_SAVE: () => game.slots.load('junk'),
    BAD_ARGUMENT: () => game.slots.save('x'.repeat(65)),
    LIMIT: () => game.settings.set('more', 'x'.repeat(4096)),
  };
  for (const [code, call] of Object.entries(calls)) {
    const error = await failureOf(call);
    expect([error.code, error instanceof StoaError]).toEqual([code, true]);
  }
  expect((await failureOf(() => game.slots.write('junk', 'no/such/file'))).code).toBe('BAD_SAVE');
  expect(await game.slots.list()).toEqual([{ name: 'junk', size: 30, savedAt: expect.any(Number) }]);
});

test.each(MODES)('C writes, lists, reads and deletes them, %s', async (mode) => {
  const game = await startGame('keeper', { mode, storage });
  await game.step(5);
  const { coins } = game.channels.purse.value;
  expect(await ask(game, 'save', 'b')).toEqual({ action: 'save', name: 'b', code: '', message: '' });
  const mark = await game.checkpoint();
  await game.slots.save('a');
  await game.commands.use({ action: 'set', name: 'motto', value: 'onward' });
  await game.restore(mark);
  expect([await game.commands.slotName({ index: 0 }), await game.commands.setting({ name: 'motto' })]).toEqual([
    'a',
    'onward',
  ]);
  await game.destroy();

  const next = await startGame('keeper', { mode, storage });
  expect(next.channels.purse.value.motto).toBe('onward');
  await ask(next, 'load', 'b');
  expect([next.tick, next.channels.purse.value.coins]).toEqual([5, coins]);
  await ask(next, 'delete', 'a');
  expect([await next.commands.slotName({ index: 0 }), await next.commands.slotName({ index: 1 })]).toEqual(['b', '']);
  expect((await ask(next, 'load', 'a')).code).toBe('NO_SLOT');
  expect(next.channels.purse.value.last_failure).toBe('NO_SLOT');
});

test('a game starts without storage, and hears of that when it saves', async () => {
  writeFileSync(join(storage, 'keeper'), 'a file in the way');
  const game = await startGame('keeper', { storage });
  const errors = record(game, 'error');
  expect((await ask(game, 'save', 'one')).code).toBe('STORAGE_FAILED');
  expect(errors.map(({ code }) => code)).toEqual(['STORAGE_FAILED']);
});

test("a replay has the slots that its player had, and leaves the viewer's alone", async () => {
  const game = await startGame('keeper', { storage, record: { checkEvery: 1 } });
  await game.step(3);
  const mark = await game.checkpoint();
  await ask(game, 'save', 'bonus');
  await game.restore(mark);
  await game.step(3);
  await ask(game, 'save', 'second');
  await game.step(3);
  await ask(game, 'load', 'second');
  await game.step(5);
  const [recording, hash] = [await game.recording.save(), await game.inspect.hash()];

  const replay = await startGame('keeper', { storage: join(storage, 'viewer'), replay: recording, paused: false });
  await until(() => replay.replay.state !== 'playing');
  expect([replay.replay.divergedAt, await replay.inspect.hash(), await names(replay)]).toEqual([null, hash, []]);
});

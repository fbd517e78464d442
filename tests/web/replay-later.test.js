// A recording outlives the build that made it. The game `later` is `tally` with more of everything, in front.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { loadGame, root } from '../support/built.js';
import { failureOf, useGames } from './support/games.js';
import { altered } from './support/recordings.js';
import { playTally } from './support/tally-run.js';

const open = useGames();
const fixture = readFileSync(join(root, 'tests/web/fixtures/tally-v1.replay'));
const openLater = async (options) => open({ ...(await loadGame('later')), name: 'tally' }, options);

async function toTheEnd(game) {
  await game.step(1000);
  await game.replay.finished;
  return game;
}

test.each(['inline', 'worker'])('version 1 passes every check in a later build (%s)', async (mode) => {
  const game = await toTheEnd(await openLater({ replay: fixture, mode }));
  const { inspect } = game;
  expect([game.tick, game.channels.tally.value.held]).toEqual([130, 31]);
  expect(inspect.entity(inspect.find('odd one')).components).toEqual({
    Weight: { grams: 2 },
    Bead: { hole: 3, place: 540, speed: 9 },
    Painted: {
      wear: 0.5,
      picture: 'tiles',
      mark: { depth: 4, glaze: 'matte', text: '' },
      spare: { depth: 4, glaze: 'glossy', text: 'chipped' },
    },
    Polished: { glaze: 'glossy' },
  });
  expect(console.error).not.toHaveBeenCalled();
});

test('what is new enters the hash once it leaves its default', async () => {
  const game = await openLater({ mode: 'inline' });
  const { inspect } = game;
  await playTally(game);
  await inspect.enableSystem('count_late_runs', false);
  const hash = await inspect.hash();
  const bead = inspect.find('odd one');
  for (const [change, undo] of [
    [() => inspect.set(bead, 'Weight.grams', 0), () => inspect.set(bead, 'Weight.grams', 2)],
    [() => inspect.set(bead, 'Painted.mark', { depth: 0 }), () => inspect.set(bead, 'Painted.mark', {})],
    [
      () => inspect.set(bead, 'Painted.spare', null),
      () => inspect.set(bead, 'Painted.spare', { glaze: 'glossy', text: 'chipped' }),
    ],
    [() => inspect.enableSystem('fray', true), () => inspect.enableSystem('fray', false)],
  ]) {
    await change();
    expect(await inspect.hash()).not.toBe(hash);
    await undo();
    expect(await inspect.hash()).toBe(hash);
  }
});

const rename = (items, name) => (items.find((item) => item.name === name).name += 'Old');
const argumentsOf = (header, name) => header.kinds[header.commands.find((each) => each.name === name).kind];

test('a built-in command may gain an argument that has a default', async () => {
  const replay = altered(fixture, ({ header }) => {
    const kind = argumentsOf(header, 'stoaAssetIn');
    kind.fields = kind.fields.filter(({ name }) => name !== 'failed');
  });
  expect((await toTheEnd(await open('tally', { replay, mode: 'inline' }))).tick).toBe(130);
});

test('what the game has lost does not matter, unless the recording uses it', async () => {
  const replay = altered(fixture, ({ header }) => rename(header.commands, 'peek'));
  expect((await toTheEnd(await open('tally', { replay, mode: 'inline' }))).tick).toBe(130);
});

test.each([
  [/command "writeOld", which this game lacks/, (header) => rename(header.commands, 'write')],
  [/component "CrackedOld"/, (header) => rename(header.components, 'Cracked')],
  [/Bead field "speedOld"/, (header) => rename(header.columns, 'Bead.speed')],
  [/action "pushOld"/, (header) => rename(header.actions, 'push')],
  [/behaviour "SpinningOld"/, (header) => rename(header.behaviours, 'Spinning')],
  [/system "draughtOld"/, (header) => rename(header.systems, 'draught')],
  [/asset "tiles"/, (header) => (header.kinds.asset.earlyRows = 2)],
  [/Glaze "shiny"/, (header) => (header.kinds.Glaze.names[1] = 'shiny')],
  [/"speed" is not the u32/, (header) => (header.columns.find(({ name }) => name === 'Bead.speed').kind = 'f32')],
  [/write.*"textOld"/, (header) => rename(argumentsOf(header, 'write').fields, 'text')],
  [/write.text is missing, and has no default/, (header) => argumentsOf(header, 'write').fields.pop()],
])('a recording is refused by name: %s', async (message, change) => {
  const replay = altered(fixture, ({ header }) => change(header));
  expect(await failureOf(() => openLater({ replay, mode: 'inline' }))).toMatchObject({
    code: 'WRONG_GAME',
    message: expect.stringMatching(message),
  });
});

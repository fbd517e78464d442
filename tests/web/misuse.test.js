// Every public call, option and property is given every sort of wrong value, and is called after destroy().
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { start, StoaError } from 'stoa-engine';
import { buildFolder, loadGame, root } from '../support/built.js';
import { callsWith, ELEMENT_CALLS, OPTIONS } from './support/calls.js';
import { failureOf, MODES, record, useGames } from './support/games.js';
import { faultsOf, integer, meaningful, object, optional } from './support/slots.js';

const play = useGames();
const storage = join(buildFolder, 'misuse-storage');
const ALL = callsWith({});
/** Cleaning up, and reading what a page last showed, are safe at any time. */
const OUTLIVE = [
  'Game.on',
  'Game.destroy',
  'Checkpoint.release',
  'Channel.get',
  'Channel.subscribe',
  'RetainedSnapshot.release',
  'PanelControls.close',
  'PanelControls.logs',
];

/** Starts the games that the calls are made on. `make(key)` gives the function that makes one. */
async function stage(mode) {
  const [game, steered] = await Promise.all([
    play('kinds', { mode, record: true }),
    play('controls', { mode, storage }),
  ]);
  const { inspect } = game;
  const [ship, dead] = [inspect.find('ship'), await inspect.spawn()];
  const [cave, unloaded] = [await game.commands.loadCave(), await game.commands.loadCave()];
  await Promise.all([inspect.destroy(dead), inspect.add(ship, 'Hidden'), game.scenes.unload(unloaded)]);
  const inChunk = (row) => inspect.forEachChunk([], (chunk) => chunk.entity(row), { all: ['Ship'] });
  const [checkpoint, save] = [await game.checkpoint(), await steered.save()];
  const owners = {
    Checkpoint: checkpoint,
    Slots: steered.slots,
    Settings: steered.settings,
    Game: game,
    Channel: game.channels.hud,
    Sound: game.sound,
    SnapshotReader: inspect,
    ChunkView: { entity: inChunk },
    RetainedSnapshot: inspect.retain(),
    Geometry: inspect,
    Inspect: inspect,
    SnapshotHistory: inspect.history,
    PanelControls: inspect,
    Input: steered.input,
    Scenes: game.scenes,
    Recording: game.recording,
  };
  const make = (key) => {
    const [owner, member] = key.split('.');
    if (key === 'Input.onScreen') return (value) => (steered.input.onScreen = value);
    if (key === 'Game.save' || key === 'Game.load') return steered[member];
    if (key === 'Inspect.look') return steered.inspect.look;
    return (...args) => owners[owner][member](...args);
  };
  const { calls } = callsWith({ ship, port: inspect.find('ship/port'), dead, cave, unloaded, checkpoint, save });
  const makeWell = (key) => make(key)(...Object.values(calls[key]).map(({ good }) => good));
  return { games: [game, steered], calls, make, makeWell, dead };
}

async function stateAfterAStep({ games }) {
  await Promise.all(games.map((game) => game.step()));
  const hashes = await Promise.all(games.map((game) => game.inspect.hash()));
  return { hashes, bindings: games[1].input.save(), volume: games[0].sound.getVolume('music') };
}

test('the table has every call, parameter and option of the recorded surface', () => {
  const lines = readFileSync(join(root, 'tests/surface/js.txt'), 'utf8').matchAll(/^(\w+)\.(\w+): (.*)$/gm);
  const [calls, options] = [{}, {}];
  for (const [, owner, member, shape] of lines) {
    if (owner.endsWith('Options') || owner === 'Query') (options[owner] ??= []).push(member);
    else if (['GameTypes', 'UntypedGame', 'BuiltInEvents', 'StoaGameEvents'].includes(owner)) continue;
    else if (/^(readonly \w+: \(|\w+[(<])/.test(shape)) calls[`${owner}.${member}`] = parametersOf(shape);
    else if (!shape.startsWith('readonly ')) calls[`${owner}.${member}`] = [member];
  }
  const keysOf = (table) => Object.entries(table).map(([key, row]) => [key, Object.keys(row)]);
  expect(Object.fromEntries(keysOf({ ...ALL.calls, ...ELEMENT_CALLS }))).toEqual(calls);
  expect(Object.fromEntries(keysOf(ALL.options).map(([key, fields]) => [key, fields.sort()]))).toEqual(options);
});

/** The names in a signature's first list of parameters. */
function parametersOf(signature) {
  let flat = signature.replaceAll('=>', '');
  for (let before; before !== flat;) [before, flat] = [flat, flat.replace(/<[^<>]*>|\{[^{}]*\}/g, '')];
  const list = flat.replace(/(?<=\w\??: )\([^()]*\)(?=[^()]*\))/g, '').match(/\(([^()]*)\)/)[1];
  return [...list.matchAll(/(\w+)\??: /g)].map((match) => match[1]);
}

test('every wrong argument is refused by name, and changes nothing', async () => {
  const [abused, spared] = await Promise.all([stage('inline'), stage('inline')]);
  const errors = abused.games.map((game) => record(game, 'error'));
  const faults = [];
  const { commands } = abused.games[0];
  for (const [key, call, parameters] of [
    ...Object.entries(abused.calls).map(([key, parameters]) => [key, abused.make(key), parameters]),
    [
      'a command',
      commands.addSamples,
      { addSamples: object({ count: integer(1, 0, 2 ** 32 - 1) }, { needs: ['count'] }) },
    ],
    ['a command with no arguments', commands.expand, { expand: optional(object({})) }],
  ]) {
    faults.push(...(await faultsOf(call, parameters, StoaError)).map((fault) => `${key}: ${fault}`));
  }
  expect(faults).toEqual([]);
  expect(await stateAfterAStep(abused)).toEqual(await stateAfterAStep(spared));
  expect(errors.flat()).toEqual([]);
});

test("the table's good arguments are accepted", async () => {
  const { calls, makeWell } = await stage('inline');
  const last = ['Scenes.unload', 'Inspect.destroy', 'Game.destroy'];
  for (const key of [...Object.keys(calls).filter((each) => !last.includes(each)), ...last]) {
    if (key === 'PanelControls.open') await expect(makeWell(key)).rejects.toMatchObject({ code: 'INSPECTOR_FAILED' });
    else await makeWell(key);
  }
});

test('start() refuses a wrong game and each wrong option', async () => {
  const source = meaningful(await loadGame('kinds'), 'LOAD_FAILED');
  const call = async (...args) => (await start(...args)).destroy();
  expect(await faultsOf(call, { source, options: optional(object(OPTIONS.StartOptions)) }, StoaError)).toEqual([]);
  await expect(start({ ...source.good, format: source.good.format + 1 })).rejects.toThrow('a newer Stoa built it');
  await expect(start({ ...source.good, format: 1 })).rejects.toThrow('an older Stoa built it');
});

test('reads find nothing for a stale entity, and a chunk is of no use once its visit is over', async () => {
  const { games, dead } = await stage('inline');
  const { inspect } = games[0];
  for (const id of [dead, Number.MAX_SAFE_INTEGER]) {
    expect([inspect.entity(id), inspect.summary(id), inspect.path(id)]).toEqual([null, null, null]);
    expect([inspect.value(id, 'Health.hp'), inspect.matches(id, '')]).toEqual([undefined, false]);
    const lists = ['systems', 'behaviours', 'coroutines', 'outline'].map((read) => inspect[read](id));
    expect([...lists, inspect.query({ parent: id })].flat()).toEqual([]);
  }
  let kept;
  inspect.forEachChunk(['Health.hp'], (chunk) => (kept = chunk));
  expect(await failureOf(() => kept.entity(0))).toMatchObject({ code: 'SNAPSHOT_RELEASED' });
});

describe.each(MODES)('%s', (mode) => {
  test('after destroy(), every call but those that clean up gives DESTROYED', async () => {
    const { games, calls, makeWell } = await stage(mode);
    await Promise.all(games.map((game) => game.destroy()));
    const outcomes = {};
    for (const key of Object.keys(calls)) {
      const outcome = (async () => makeWell(key))().then(
        () => 'harmless',
        (error) => error instanceof StoaError && error.code,
      );
      outcomes[key] = await outcome;
    }
    const expected = Object.keys(calls).map((key) => [key, OUTLIVE.includes(key) ? 'harmless' : 'DESTROYED']);
    expect(outcomes).toEqual(Object.fromEntries(expected));
    await expect(games[0].commands.expand()).rejects.toMatchObject({ code: 'DESTROYED' });
  });
});

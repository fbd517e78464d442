// Arena, played headless.
import { expect, test } from '@jest/globals';
import { playTurn } from './support/arena-player.js';
import { MODES, record, useGames } from './support/games.js';

const open = useGames();
const MINUTE = 60 * 60;

/** A run that has just begun, and whose first enemies are still seconds away. */
async function beginRun() {
  const game = await open('arena', { mode: 'inline' });
  await game.commands.choose({ item: 0 });
  await game.step(1);
  return game;
}

async function place({ inspect }, prefab, x, y, values) {
  const id = await inspect.spawn({ prefab });
  for (const [path, value] of Object.entries({ 'Transform.x': x, 'Transform.y': y, ...values })) {
    await inspect.set(id, path, value);
  }
  return id;
}

async function press(game, control) {
  game.input.setControl(control, 1);
  await game.step(1);
  game.input.setControl(control, 0);
  await game.step(1);
}

test('a scripted player fights, levels, dies and restarts for 20 minutes in flat memory', async () => {
  const game = await open('arena', { mode: 'inline', seed: 1 });
  const { tally, mode } = game.channels;
  const [errors, waves, deaths] = ['error', 'WaveBegan', 'GameOver'].map((name) => record(game, name));
  const memory = [];
  const atRestart = [];
  const seen = new Set();
  const sought = ['Drifter', 'Darter', 'Charger', 'Spitter', 'Splitter', 'Brute', 'Boss', 'Bolt', 'Bomb', 'Strip'];
  for (let turn = 0; game.tick < 20 * MINUTE; turn++) {
    // It stops dodging after the first boss, which keeps the crowds small and the test quick.
    await playTurn(game, { still: tally.value.seconds >= 130 });
    if (turn % 5 === 0) for (const name of sought) if (!seen.has(name) && game.inspect.count(name)) seen.add(name);
    if (mode.value === 'over') memory[deaths.length - 1] = game.stats.memoryBytes;
    else atRestart[deaths.length] ??= game.inspect.count({});
  }

  expect(errors).toEqual([]);
  expect([...seen].sort()).toEqual(sought.sort());
  expect(waves.slice(0, 6).map(({ wave, boss }) => (boss ? 'boss' : wave))).toEqual([1, 2, 3, 4, 'boss', 6]);
  expect(deaths.length).toBeGreaterThanOrEqual(5);
  for (const { level } of deaths) expect(level).toBeGreaterThan(5);
  expect(waves.filter(({ wave }) => wave === 1).length).toBeGreaterThanOrEqual(deaths.length);
  expect(game.inspect.scenes().filter(({ name }) => name === 'Field')).toHaveLength(1);
  expect(Math.max(...atRestart)).toBeLessThan(40); // the player, the camera and the first ring
  // Runs differ in their crowds, and the pools keep the most that any has needed.
  expect(memory.at(-1)).toBeLessThan(1.2 * memory[1]);
}, 180_000);

test('a player who stands still soon dies', async () => {
  const game = await open('arena', { mode: 'inline', seed: 1 });
  const deaths = record(game, 'GameOver');
  while (deaths.length === 0 && game.tick < 2 * MINUTE) await playTurn(game, { still: true });
  expect(deaths).toHaveLength(1);
  expect(game.inspect.count('Pilot | Turret')).toBe(0);
});

test('all the pellets of a blast count, when they land in one step', async () => {
  const game = await beginRun();
  const brute = await place(game, 'Brute', 30, 0, { 'Health.hp': 1000, 'Enemy.bite': 0 });
  await game.step(1);
  expect(game.inspect.count('Bullet')).toBe(5);
  expect(game.inspect.value(brute, 'Health.hp')).toBe(1000);
  await game.step(1);
  expect(game.inspect.count('Bullet')).toBe(0);
  expect(game.inspect.value(brute, 'Health.hp')).toBe(950);
});

test('an enemy dies once, and the pellets that it did not need fly on', async () => {
  const game = await beginRun();
  await place(game, 'Brute', 30, 0, { 'Health.hp': 20 });
  await game.step(2);
  expect(game.channels.tally.value.kills).toBe(1);
  expect(game.inspect.count('Bullet')).toBe(3);
});

test('a missile outlives its target, and hits another', async () => {
  const game = await beginRun();
  const { inspect } = game;
  const errors = record(game, 'error');
  await inspect.enableSystem('fire_shotgun', false);
  const [first, second] = [await place(game, 'Brute', 300, 0), await place(game, 'Brute', 0, 250)];
  const missile = await place(game, 'Missile', 0, 0);
  await inspect.relate(missile, 'Chases', first);
  await game.step(5);
  expect(inspect.pairs(missile)).toMatchObject([{ target: first }]);
  await inspect.destroy(first);
  await game.step(1);
  expect(inspect.pairs(missile)).toMatchObject([{ target: second }]);
  await game.step(60);
  expect(inspect.entity(missile)).toBeNull();
  expect(inspect.value(second, 'Health.hp')).toBe(82);
  expect(errors).toEqual([]);
});

test('a gamepad works the menus, and the run stands still under them', async () => {
  const game = await open('arena', { mode: 'inline' });
  const { mode, cursor, cards, ranks, tally } = game.channels;
  const places = () => game.inspect.column('Transform.x', 'Enemy').values;
  await press(game, 'PadSouth');
  expect(mode.value).toBe('playing');

  await place(game, 'Gem', 0, 0, { 'Pickup.xp': game.channels.vitals.value.next_xp });
  await game.step(1);
  await press(game, 'PadSouth'); // too soon to have read them
  expect(mode.value).toBe('choosing');
  const before = places();
  await game.step(300);
  expect(places()).toEqual(before);
  await press(game, 'LeftStickRight');
  expect(cursor.value).toBe(1);
  const held = ranks.value.reduce((sum, rank) => sum + rank);
  expect(new Set(cards.value.map(({ upgrade }) => upgrade)).size).toBe(3);
  await press(game, 'PadSouth');
  expect(ranks.value.reduce((sum, rank) => sum + rank)).toBe(held + 1);
  await game.step(70);
  expect(tally.value.seconds).toBe(1);

  await press(game, 'PadStart');
  expect(mode.value).toBe('paused');
  await press(game, 'PadDown');
  await press(game, 'PadSouth');
  expect([mode.value, tally.value.seconds, game.channels.vitals.value.level]).toEqual(['playing', 0, 1]);
});

test('no control of the dash takes a card', async () => {
  const game = await beginRun();
  await place(game, 'Gem', 0, 0, { 'Pickup.xp': game.channels.vitals.value.next_xp });
  await game.step(60);
  const { controls } = game.input.actions().find(({ name }) => name === 'dash').bindings;
  expect(controls).toContain('Space');
  for (const control of controls) await press(game, control);
  expect(game.channels.mode.value).toBe('choosing');
});

test('a minute of play has one hash in a worker and inline, and another with another seed', async () => {
  async function hashOf(mode, seed) {
    const game = await open('arena', { mode, seed });
    while (game.tick < MINUTE) await playTurn(game);
    expect(game.channels.vitals.value.level).toBeGreaterThan(3);
    return game.inspect.hash();
  }
  const [worker, inline] = await Promise.all(MODES.map((mode) => hashOf(mode, 7)));
  expect(worker).toBe(inline);
  expect(await hashOf('inline', 8)).not.toBe(inline);
}, 60_000);

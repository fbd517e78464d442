import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gamesFolder } from '../../web/tools/cli/layout.js';
import { MODES, record, useGames } from './support/games.js';

const play = useGames();

test('a pile comes out the same in a worker and inline, however the steps are batched', async () => {
  const hashes = [];
  for (const [index, mode] of MODES.entries()) {
    const game = await play('pile', { mode, seed: 1 });
    const errors = record(game, 'error');
    await game.commands.pour({ count: 64 });
    for (const count of index === 0 ? [300] : [1, 149, 150]) await game.step(count);
    const heights = [...game.inspect.column('Transform.y').values];
    // They were poured from 90 to 370, over a floor at -100.
    expect(Math.min(...heights)).toBeGreaterThan(-100);
    expect(heights.filter((y) => y < 90).length).toBeGreaterThan(48);
    expect(errors).toEqual([]);
    hashes.push(await game.inspect.hash());
  }
  expect(hashes[0]).toBe(hashes[1]);
});

test('a heap too big for the memory cap is refused in part, and the game goes on', async () => {
  const game = await play('pile', { mode: 'inline' });
  const errors = record(game, 'error');
  await game.commands.pour({ count: 30_000 });
  await game.step(2);
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['OUT_OF_MEMORY']));
  expect(game.tick).toBe(2);
});

test('Box2D is refused, and does not trap, where the memory that was counted for it is gone', async () => {
  const game = await play('pile', { mode: 'inline' });
  const errors = record(game, 'error');
  await game.commands.pour({ count: 64 });
  await game.step(2);
  await game.commands.hoard();
  await game.commands.pour({ count: 800 });
  await game.step(5);
  expect(new Set(errors.map(({ code, fatal }) => `${code} ${fatal}`))).toEqual(new Set(['OUT_OF_MEMORY false']));
  expect(game.tick).toBe(7);
});

test('only a game that uses physics carries Box2D, and its licence', () => {
  // A release build has no function names, but Box2D's joints have text to print themselves with.
  const carried = (name) => [
    readFileSync(join(gamesFolder, name, 'sim.inline.wasm')).includes('b2WheelJointDef'),
    readFileSync(join(gamesFolder, name, 'LICENSES.txt')).includes('Erin Catto'),
  ];
  expect(carried('pile')).toEqual([true, true]);
  expect(carried('kinds')).toEqual([false, false]);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { ts, typeErrors } from '../support/typescript.js';
import { distFolder, root } from '../support/built.js';
import { MODES, record, useGames } from './support/games.js';

const startGame = useGames();
const runOf = ({ inspect }) => inspect.states().find(({ kind }) => kind === 'Run').value;
const heroOf = ({ inspect }) => inspect.entity(inspect.find('hero')).components;

async function hold(game, keys, steps) {
  for (const key of keys) game.input.setControl(key, 1);
  await game.step(steps);
  for (const key of keys) game.input.setControl(key, 0);
}

/** Leaves the title, and puts her somewhere in the first level. */
async function playFrom(x, y) {
  const game = await startGame('cavern', { mode: 'inline' });
  await hold(game, ['Space'], 1);
  await game.inspect.set(game.inspect.find('hero'), 'Transform.x', x);
  await game.inspect.set(game.inspect.find('hero'), 'Transform.y', y);
  await game.step(2);
  return game;
}

test.each(MODES)('a recorded run comes through all three levels, in %s mode', async (mode) => {
  const game = await startGame('cavern', {
    mode,
    replay: readFileSync(new URL('fixtures/cavern.replay', import.meta.url)),
  });
  const errors = record(game, 'error');
  await game.step(game.replay.lastTick);
  expect([game.replay.divergedAt, errors]).toEqual([null, []]);
  expect(runOf(game)).toMatchObject({ mode: 'won', level: 2, falls: 0 });
});

test.each([
  [4, true],
  [8, false],
])('a jump %i steps after a ledge counts: %s', async (steps, counts) => {
  const game = await playFrom(280, 80);
  while (heroOf(game).Mover.grounded) await hold(game, ['ArrowRight'], 1);
  await game.step(steps);
  await hold(game, ['Space'], 1);
  expect(heroOf(game).Mover.velocity_y > 0).toBe(counts);
});

test.each([
  [30, true],
  [100, false],
])('a jump from %i units above the floor waits for it: %s', async (height, waits) => {
  const game = await playFrom(60, 48 + height);
  await game.step(8);
  await hold(game, ['Space'], 22);
  expect(heroOf(game).Transform.y > 70).toBe(waits);
});

test('spikes send her back to her lantern, and a pause stops all', async () => {
  const game = await playFrom(34 * 16 + 8, 48);
  await hold(game, ['ArrowRight'], 45);
  await game.step(50);
  expect([runOf(game).falls, heroOf(game).Transform.x]).toEqual([1, 34 * 16 + 8]);
  await hold(game, ['Escape'], 1);
  await hold(game, ['ArrowLeft'], 30);
  expect([runOf(game).mode, heroOf(game).Transform.x]).toEqual(['paused', 34 * 16 + 8]);
});

test('its source type-checks against the package', () => {
  const api = (path) => [join(distFolder, 'types/api/game', path)];
  const paths = {
    'stoa-engine/game': api('index.d.ts'),
    'stoa-engine/game/*': [...api('*.d.ts'), ...api('*/index.d.ts')],
  };
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    paths,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  expect(typeErrors([join(root, 'demos/cavern/game.ts')], options)).toEqual([]);
});

// One seeded round of each fuzzer, with the games `kinds`, `depot`, `tally`, `cavern`, `tumble` and `flock`.
// `npm run fuzz` runs more.
import { expect, test } from '@jest/globals';
import * as library from 'stoa-engine';
import { FUZZERS, runRound } from '../fuzz/fuzzers.js';
import { useGames } from './support/games.js';

useGames();

const SCENE_CODES = ['BAD_SCENE_FILE'];
const CODES = {
  filters: ['BAD_FILTER', 'UNKNOWN_NAME'],
  'scene files of every kind': SCENE_CODES,
  'scene files with hooks': SCENE_CODES,
  recordings: ['BAD_RECORDING', 'DIVERGED'],
};

test.each(Object.keys(CODES))('%s give a result, or an error with a code for that input', async (name) => {
  const { done, ...refusals } = await runRound(library, name, 1);
  // Otherwise the inputs have stopped reaching the code behind the checks, or the checks themselves.
  expect(done).toBeGreaterThan(5);
  expect(Object.keys(refusals).sort()).toEqual(CODES[name]);
});

// Which other codes come depends on where each byte of a save lies.
test.each(Object.keys(FUZZERS).filter((name) => !CODES[name]))('%s load whole, or are refused', async (name) => {
  const { done, BAD_SAVE } = await runRound(library, name, 1);
  expect(Math.min(done, BAD_SAVE)).toBeGreaterThan(0);
});

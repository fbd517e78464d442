// One seeded round of each fuzzer, with the games `kinds`, `depot` and `tally`. `npm run fuzz` runs more.
import { expect, test } from '@jest/globals';
import * as library from 'stoa-engine';
import { FUZZERS, runRound } from '../fuzz/fuzzers.js';
import { useGames } from './support/games.js';

useGames();

test.each(Object.keys(FUZZERS))('%s give a result or a coded error', async (name) => {
  const { done, ...refusals } = await runRound(library, name, 1);
  // Otherwise the inputs have stopped reaching the code behind the checks, or the checks themselves.
  expect(done).toBeGreaterThan(5);
  expect(Object.keys(refusals).length).toBeGreaterThan(0);
});

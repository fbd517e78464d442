import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import TestSequencer from '@jest/test-sequencer';

const BUILDERS = ['package.test.js', 'dev-server.test.js'];

function rank(path) {
  if (path.includes('/tests/browser/')) return BUILDERS.includes(basename(path)) ? 1 : 2;
  return /support\/typescript\.js|reference\/js\//.test(readFileSync(path, 'utf8')) ? 3 : 0;
}

/**
 * A worker's heap grows with each file, and every few games that start in Node set off a full collection. So those tests
 * go first, and the ones that load the TypeScript compiler last. Of the browser's, those that build projects go
 * first: started any later, they would finish alone.
 */
export default class Sequencer extends TestSequencer {
  sort(tests) {
    const ranks = new Map(tests.map(({ path }) => [path, rank(path)]));
    return super.sort(tests).toSorted((a, b) => ranks.get(a.path) - ranks.get(b.path));
  }
}

import { basename } from 'node:path';
import TestSequencer from '@jest/test-sequencer';

const LONGEST = ['package.test.js', 'dev-server.test.js'];

/** In a fresh clone, Jest goes by size. These short files build projects, and if started late would finish alone. */
export default class Sequencer extends TestSequencer {
  sort(tests) {
    const isLong = ({ path }) => LONGEST.includes(basename(path));
    return super.sort(tests).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

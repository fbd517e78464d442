import { basename } from 'node:path';
import TestSequencer from '@jest/test-sequencer';

const LONGEST = ['package.test.js', 'dev-server.test.js'];

/**
 * In a fresh clone, Jest goes by size. These short files build projects, and if started late would finish alone. The
 * other browser tests come next, so that Chromium has closed by the time that a worker must end.
 */
export default class Sequencer extends TestSequencer {
  sort(tests) {
    const rank = ({ path }) => LONGEST.includes(basename(path)) + path.includes('/tests/browser/');
    return super.sort(tests).toSorted((a, b) => rank(b) - rank(a));
  }
}

import { basename } from 'node:path';
import TestSequencer from '@jest/test-sequencer';

const BUILDERS = ['package.test.js', 'dev-server.test.js'];

/**
 * Tests that mostly wait for a page go first, since the native tests and the linters can use that time. Those that
 * build projects come next: started any later, they would finish alone. Node's tests are last, so that Chromium has
 * closed by the time that a worker must end.
 */
export default class Sequencer extends TestSequencer {
  sort(tests) {
    const rank = ({ path }) => (path.includes('/tests/browser/') ? Number(BUILDERS.includes(basename(path))) : 2);
    return super.sort(tests).toSorted((a, b) => rank(a) - rank(b));
  }
}

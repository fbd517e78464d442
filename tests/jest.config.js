import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildFolder, distFolder, root } from '../web/tools/cli/layout.js';

// Jest resolves the package's own name through its exports, which know nothing of a private build folder.
const privateBuild = {
  '^stoa-engine$': join(distFolder, 'stoa.js'),
  '^stoa-engine/demos/(.+)$': join(distFolder, 'demos/$1/game.js'),
};

const project = (name) => ({
  displayName: name,
  rootDir: root,
  roots: [`<rootDir>/tests/${name}`],
  testMatch: ['**/*.test.js'],
  testEnvironment: '<rootDir>/tests/support/environment.js',
  transform: { '\\.(ts|def)$': '<rootDir>/tests/support/transformer.js' },
  extensionsToTreatAsEsm: ['.ts'],
  cacheDirectory: join(buildFolder, 'jest'),
  moduleNameMapper: { '^(.+)\\?raw$': '$1', ...(process.env.STOA_BUILD_DIR && privateBuild) },
});

export default {
  rootDir: root,
  projects: [project('web'), project('browser'), project('release')],
  testSequencer: join(root, 'tests/support/sequencer.js'),
  // A page draws for as long as its test lasts, so more would only add work. The other stages use the time that is left.
  maxWorkers: Math.max(2, Math.min(availableParallelism(), 4)),
  // Only a hang should reach this, however busy the machine is.
  testTimeout: 120_000,
  // A worker has its browser to close.
  workerGracefulExitTimeout: 10_000,
};

// The entry of every npm script. It runs before anything is installed, so this folder is plain JavaScript that imports
// only Node's own modules until the packages are there.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { thisMachine } from './machine.js';
import { providePackages } from './packages.js';
import { checkSystem, runProgram } from './program.js';
import { createRunner } from './runner.js';

/** @typedef {{ default: (machine: import('./machine.js').Machine, args: string[]) => Promise<void> }} Command */

const root = fileURLToPath(new URL('../../..', import.meta.url));

/**
 * To install from git, pnpm runs `prepack` and npm only `prepare`. But npm also runs `prepare` in this repository, after
 * a plain install and after `prepack`.
 */
function isOwnProject() {
  const { npm_config_local_prefix: project } = process.env;
  return project !== undefined && realpathSync(project) === realpathSync(root);
}

async function main() {
  const [script = '', ...args] = process.argv.slice(2);
  if (script === 'prepare' && isOwnProject()) return;
  const name = script === 'prepare' ? 'prepack' : script;
  // npm packs the dist/ of this folder.
  if (name === 'prepack') delete process.env.STOA_BUILD_DIR;
  checkSystem();
  const machine = thisMachine();
  await providePackages(machine, root);
  /** @type {Command} */
  const command = await (await createRunner(root)).import(join(root, `web/tools/cli/commands/${name}.ts`));
  await command.default(machine, args);
}

runProgram(main);

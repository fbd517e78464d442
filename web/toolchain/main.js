// The entry of every npm script. It runs before anything is installed, so this folder is plain JavaScript that imports
// only Node's own modules until the packages are there.
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { codeOf, messageOf, ToolError } from './failure.js';
import { isAtLeast, thisMachine } from './machine.js';
import { providePackages } from './packages.js';

/** @typedef {{ default: (machine: import('./machine.js').Machine, args: string[]) => Promise<void> }} Command */

const OLDEST_NODE = '20.19';
const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Node 20 cannot run TypeScript, so Vite compiles the command as it is imported.
 * @param {string} name
 * @returns {Promise<Command>}
 */
async function importCommand(name) {
  const { createRunnableDevEnvironment, resolveConfig } = await import('vite');
  const mode = process.env.NODE_ENV;
  /** @type {import('vite').EnvironmentOptions} */
  const cli = { consumer: 'server', dev: { moduleRunnerTransform: true }, resolve: { external: true } };
  const config = await resolveConfig({ root, configFile: false, envDir: false, environments: { cli } }, 'serve');
  // Resolving a config sets this, which would turn later builds into development builds.
  if (mode === undefined) delete process.env.NODE_ENV;
  const environment = createRunnableDevEnvironment('cli', config, { hot: false, runnerOptions: { hmr: false } });
  await environment.init();
  return environment.runner.import(join(root, 'web', 'cli', 'commands', `${name}.ts`));
}

async function main() {
  if (!isAtLeast(process.version, OLDEST_NODE)) {
    throw new ToolError(
      'TOOL_MISSING',
      `This is Node ${process.version}. Install ${OLDEST_NODE} or later from nodejs.org.`,
    );
  }
  if (process.platform === 'win32') {
    throw new ToolError('TOOL_MISSING', 'Building needs Linux or macOS. On Windows, run this inside WSL.');
  }
  const [name = '', ...args] = process.argv.slice(2);
  const machine = thisMachine();
  await providePackages(machine, root);
  await (await importCommand(name)).default(machine, args);
}

// Exiting, unlike dying of the signal, stops the programs that are still running.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

main().catch((/** @type {unknown} */ thrown) => {
  console.error(typeof codeOf(thrown) === 'string' ? `stoa: ${messageOf(thrown)}` : thrown);
  process.exit(1);
});

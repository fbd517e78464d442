// Builds the gallery, and runs its demos and the panel in a browser that `npm test` does not use.
import { join } from 'node:path';
import { ToolError } from '../toolchain/failure.js';
import { findProgram, type Machine } from '../toolchain/machine.js';
import { run } from '../toolchain/run.js';
import { demos, root } from './layout.js';
import { buildLibrary } from './library';
import { buildRepositoryGames, wasmTree } from './repository';
import { buildSite } from './site';

/** On Linux they have WebGL2 only with a screen. One of its own also keeps the user's pointer out. */
function withScreen(machine: Machine, args: string[]): [string, string[]] {
  const xvfb = findProgram(machine, 'xvfb-run');
  if (xvfb) return [xvfb, ['--auto-servernum', '--server-args=-screen 0 1400x1200x24', process.execPath, ...args]];
  const { DISPLAY, WAYLAND_DISPLAY } = machine.env;
  if (DISPLAY || WAYLAND_DISPLAY || !machine.platform.startsWith('linux')) return [process.execPath, args];
  throw new ToolError(
    'TOOL_MISSING',
    'The browser needs a screen for WebGL2. Install xvfb-run (on Debian, `sudo apt-get install xvfb xauth`), or set DISPLAY.',
  );
}

export async function checkBrowser(machine: Machine, browser: string, path: string, names: string[]): Promise<void> {
  const parts = [...demos(), 'panel', 'editor', 'threads'];
  const unknown = names.find((name) => !parts.includes(name));
  if (unknown !== undefined) {
    throw new ToolError('BAD_ARGUMENT', `Nothing is named ${unknown}. Name any of: ${parts.join(', ')}.`);
  }
  const runner = [join(root, 'tests/other-browsers/run.js'), browser, path, ...(names.length > 0 ? names : parts)];
  const [program, args] = withScreen(machine, runner);
  await Promise.all([buildRepositoryGames(await wasmTree(machine), [...demos(), 'threads']), buildLibrary()]);
  await buildSite();
  await run(machine, program, args, { cwd: root, inherit: true });
}

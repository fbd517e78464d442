import { join } from 'node:path';
import { ToolError } from '../../toolchain/failure.js';
import { findProgram, isProgram, type Machine } from '../../toolchain/machine.js';
import { run } from '../../toolchain/run.js';
import { demos, root } from '../layout.js';
import { buildLibrary } from '../library';
import { buildRepositoryGames, wasmTree } from '../repository';
import { buildSite } from '../site';

const ON_MACOS = '/Applications/Firefox.app/Contents/MacOS/firefox';

function findFirefox(machine: Machine): string {
  const chosen = machine.env.STOA_FIREFOX;
  const found = chosen || (findProgram(machine, 'firefox', 'firefox-esr') ?? ON_MACOS);
  if (isProgram(found)) return found;
  throw new ToolError(
    'TOOL_MISSING',
    chosen
      ? `STOA_FIREFOX is ${chosen}, which is no program. Correct or unset it.`
      : 'Firefox is not on the PATH. Install it (on Debian, `sudo apt-get install firefox-esr`), or set STOA_FIREFOX to its path.',
  );
}

/** Headless Firefox has no WebGL2 on Linux, so it needs a screen. One of its own also keeps the user's pointer out. */
function withScreen(machine: Machine, args: string[]): [string, string[]] {
  const xvfb = findProgram(machine, 'xvfb-run');
  if (xvfb) return [xvfb, ['--auto-servernum', '--server-args=-screen 0 1400x1200x24', process.execPath, ...args]];
  const { DISPLAY, WAYLAND_DISPLAY } = machine.env;
  if (DISPLAY || WAYLAND_DISPLAY || !machine.platform.startsWith('linux')) return [process.execPath, args];
  throw new ToolError(
    'TOOL_MISSING',
    'Firefox needs a screen for WebGL2. Install xvfb-run (on Debian, `sudo apt-get install xvfb xauth`), or set DISPLAY.',
  );
}

/** `npm run firefox [-- NAME…]` builds the gallery, and runs its demos and the panel in Firefox. */
export default async function firefox(machine: Machine, names: string[]): Promise<void> {
  const parts = [...demos(), 'panel', 'editor', 'threads'];
  const unknown = names.find((name) => !parts.includes(name));
  if (unknown !== undefined) {
    throw new ToolError('BAD_ARGUMENT', `Nothing is named ${unknown}. Name any of: ${parts.join(', ')}.`);
  }
  const runner = [join(root, 'tests/firefox/run.js'), findFirefox(machine), ...(names.length > 0 ? names : parts)];
  const [program, args] = withScreen(machine, runner);
  await Promise.all([buildRepositoryGames(await wasmTree(machine), [...demos(), 'threads']), buildLibrary()]);
  await buildSite();
  await run(machine, program, args, { cwd: root, inherit: true });
}

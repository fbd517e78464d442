import { ToolError } from '../../toolchain/failure.js';
import { findProgram, isProgram, type Machine } from '../../toolchain/machine.js';
import { checkBrowser } from '../other-browsers';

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

/** `npm run firefox [-- NAME…]` */
export default async function firefox(machine: Machine, names: string[]): Promise<void> {
  await checkBrowser(machine, 'firefox', findFirefox(machine), names);
}

import { ToolError } from '../../toolchain/failure.js';
import { findProgram, type Machine } from '../../toolchain/machine.js';
import { checkBrowser } from '../other-browsers';

/** `npm run webkit [-- NAME…]` */
export default async function webkit(machine: Machine, names: string[]): Promise<void> {
  const driver = findProgram(machine, 'WebKitWebDriver');
  if (!driver) {
    throw new ToolError(
      'TOOL_MISSING',
      'WebKitWebDriver is not on the PATH. Install it (on Debian, `sudo apt-get install webkit2gtk-driver`).',
    );
  }
  await checkBrowser(machine, 'webkit', driver, names);
}

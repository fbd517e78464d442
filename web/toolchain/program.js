import { constants } from 'node:os';
import { codeOf, messageOf, ToolError } from './failure.js';
import { isAtLeast } from './machine.js';

const OLDEST_NODE = '20.19';

/** Refuses a system that cannot build games. */
export function checkSystem() {
  if (!isAtLeast(process.version, OLDEST_NODE)) {
    throw new ToolError(
      'TOOL_MISSING',
      `This is Node ${process.version}. Install ${OLDEST_NODE} or later from nodejs.org.`,
    );
  }
  if (process.platform === 'win32') {
    throw new ToolError('TOOL_MISSING', 'Building needs Linux or macOS. On Windows, run this inside WSL.');
  }
}

/**
 * Runs a command line program. A coded failure is printed with no stack.
 * @param {() => Promise<void>} main
 */
export function runProgram(main) {
  // Exiting, unlike dying of the signal, stops the programs that are still running.
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }

  main().catch((/** @type {unknown} */ thrown) => {
    const code = codeOf(thrown);
    console.error(typeof code === 'string' ? `stoa: ${messageOf(thrown)}\n(${code})` : thrown);
    process.exit(1);
  });
}

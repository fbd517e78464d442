import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ToolError } from '../../toolchain/failure.js';
import type { Machine } from '../../toolchain/machine.js';
import { run } from '../../toolchain/run.js';
import { demos, root } from '../layout.js';
import { buildLibrary } from '../library';
import { buildRepositoryGames, wasmTree } from '../repository';

/** `npm run soak [-- --minutes N] [--mode inline]` builds the soak's game and the demos, and runs them in Chromium. */
export default async function soak(machine: Machine, args: string[]): Promise<void> {
  const { minutes, mode } = parseArgs({
    args,
    options: { minutes: { type: 'string', default: '10' }, mode: { type: 'string', default: 'worker' } },
  }).values;
  if (!(Number(minutes) > 0 && Number.isFinite(Number(minutes)))) {
    throw new ToolError('BAD_ARGUMENT', `--minutes takes a number above zero, not ${minutes}.`);
  }
  if (mode !== 'worker' && mode !== 'inline') {
    throw new ToolError('BAD_ARGUMENT', `--mode takes worker or inline, not ${mode}.`);
  }
  await Promise.all([buildRepositoryGames(await wasmTree(machine), ['soak', ...demos()]), buildLibrary()]);
  await run(machine, process.execPath, [join(root, 'tests/soak/run.js'), minutes, mode], { cwd: root, inherit: true });
}

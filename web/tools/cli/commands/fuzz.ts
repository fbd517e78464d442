import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, ToolError } from '../../toolchain/failure.js';
import type { Machine } from '../../toolchain/machine.js';
import { run } from '../../toolchain/run.js';
import { buildTargets } from '../cmake';
import { nativeFolder, root } from '../layout.js';
import { buildLibrary } from '../library';
import { buildRepositoryGames, nativeTree, wasmTree } from '../repository';

const USAGE = 'Use npm run fuzz -- [--seconds N] [--seed S], with whole numbers below 2^30.';

function readOptions(args: string[]): { seconds: number; seed: number } {
  try {
    const { values } = parseArgs({ args, options: { seconds: { type: 'string' }, seed: { type: 'string' } } });
    const { seconds = '60', seed = String(Math.floor(Math.random() * 1e9)) } = values;
    const wrong = [seconds, seed].find((word) => !/^\d+$/.test(word) || Number(word) >= 2 ** 30);
    if (wrong !== undefined) throw new RangeError(`"${wrong}" is not such a number.`);
    return { seconds: Number(seconds), seed: Number(seed) };
  } catch (thrown) {
    throw new ToolError('BAD_ARGUMENT', `${USAGE} ${messageOf(thrown)}`);
  }
}

/** `npm run fuzz` gives half of its time to the kernel under the sanitizers, and half to the page's readers. */
export default async function fuzz(machine: Machine, args: string[]): Promise<void> {
  const { seconds, seed } = readOptions(args);
  await buildTargets(await nativeTree(machine), ['fuzz_test']);
  await Promise.all([
    buildRepositoryGames(await wasmTree(machine), ['kinds', 'depot', 'tally', 'cavern', 'tumble', 'flock']),
    buildLibrary(),
  ]);
  machine.report(`Fuzzing for ${seconds} s, from the seed ${seed}`);
  const words = [String(seed), String(Math.ceil(seconds / 2))];
  await run(machine, join(nativeFolder, 'bin/fuzz_test'), words, { cwd: root, inherit: true });
  await run(machine, process.execPath, [join(root, 'tests/fuzz/run.js'), ...words], { cwd: root, inherit: true });
}

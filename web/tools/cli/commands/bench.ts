import { join } from 'node:path';
import type { Machine } from '../../toolchain/machine.js';
import { run } from '../../toolchain/run.js';
import { benchGames, root } from '../layout.js';
import { buildLibrary } from '../library';
import { buildRepositoryGames, wasmTree } from '../repository';

/** `npm run bench` builds the benchmarks' games, and hands its arguments to their runner. */
export default async function bench(machine: Machine, args: string[]): Promise<void> {
  // The `startup` case loads the demo.
  const games = [...benchGames(), 'hello'];
  await Promise.all([buildRepositoryGames(await wasmTree(machine), games), buildLibrary()]);
  await run(machine, process.execPath, [join(root, 'tests/bench/run.js'), ...args], { cwd: root, inherit: true });
}

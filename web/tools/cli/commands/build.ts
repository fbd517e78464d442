import { parseArgs } from 'node:util';
import type { Machine } from '../../toolchain/machine.js';
import { siteFolder } from '../layout.js';
import { buildPackage } from '../package';
import { addPlayground } from '../playground';
import { wasmTree } from '../repository';
import { addBenchmark, buildSite } from '../site';

/** `npm run build` writes the package and the gallery to dist/. */
export default async function build(machine: Machine, args: string[]): Promise<void> {
  parseArgs({ args });
  await buildPackage(machine);
  await buildSite();
  await addPlayground(machine);
  await addBenchmark(await wasmTree(machine));
  machine.report(`The gallery is in ${siteFolder}`);
}

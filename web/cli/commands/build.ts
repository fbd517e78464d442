import { parseArgs } from 'node:util';
import type { Machine } from '../../toolchain/machine.js';
import { demos, siteFolder } from '../layout.js';
import { buildLibrary, buildLibraryTypes } from '../library';
import { buildRepositoryGames, buildSite, wasmTree } from '../repository';

/** `npm run build` writes the package and the gallery to dist/. */
export default async function build(machine: Machine, args: string[]): Promise<void> {
  parseArgs({ args });
  await Promise.all([buildRepositoryGames(await wasmTree(machine), demos()), buildLibrary().then(buildLibraryTypes)]);
  await buildSite();
  machine.report(`The gallery is in ${siteFolder}`);
}

import { ToolError } from '../../toolchain/failure.js';
import type { Machine } from '../../toolchain/machine.js';
import { buildTargets } from '../cmake';
import { benchGames, buildFolder, demos, testGames } from '../layout.js';
import { buildLibrary, buildLibraryTypes } from '../library';
import { buildPackage } from '../package';
import { addPlayground } from '../playground';
import { buildRepositoryGames, nativeTree, wasmTree } from '../repository';
import { buildSite } from '../site';

const PARTS = ['art', 'display', 'library', 'reference', 'site', 'thumbnails'];
const NATIVE_PROGRAM = /^run_|_test$/;

/** `npm run make -- NAME…` builds only what is named. */
export default async function make(machine: Machine, names: string[]): Promise<void> {
  const allGames = [...demos(), ...testGames(), ...benchGames()];
  const unknown = names.find((name) => ![...PARTS, ...allGames].includes(name) && !NATIVE_PROGRAM.test(name));
  if (names.length === 0 || unknown !== undefined) {
    const choices = [...PARTS, ...allGames, 'NAME_test', 'run_DEMO'].join(', ');
    throw new ToolError('BAD_ARGUMENT', `${unknown ? `Nothing is named ${unknown}. ` : ''}Name any of: ${choices}.`);
  }
  const site = names.includes('site') || names.includes('thumbnails');
  const games = allGames.filter((name) => names.includes(name) || (site && demos().includes(name)));
  const programs = names.filter((name) => !allGames.includes(name) && NATIVE_PROGRAM.test(name));

  // Art, thumbnails and the reference need packages that nothing else here does, so they are loaded on demand.
  if (names.includes('art')) await (await import('../../art/index')).makeArt(machine);
  if (programs.length > 0) await buildTargets(await nativeTree(machine), programs);
  if (names.includes('display')) await buildTargets(await wasmTree(machine), ['stoa_display']);
  if (games.length > 0) await buildRepositoryGames(await wasmTree(machine), games);
  if (site || names.includes('library')) await Promise.all([buildLibrary(), buildLibraryTypes()]);
  if (site) await buildSite();
  if (names.includes('reference')) await (await import('../../reference/index')).makeReference(machine);
  if (names.includes('thumbnails')) await (await import('../../art/thumbnails')).makeThumbnails(machine, names);
  // Building the site has emptied its folder.
  if (site) await buildPackage(machine).then(() => addPlayground(machine));
  machine.report(`Built ${names.join(', ')} in ${buildFolder}`);
}

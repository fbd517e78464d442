import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import type { Machine } from '../toolchain/machine.js';
import { BUNDLED } from './bundle';
import { demos, distFolder, root } from './layout.js';
import { buildLibrary, buildLibraryTypes } from './library';
import { buildEngines, buildRepositoryGames, wasmTree } from './repository';
import { unlessUnchanged } from './stamps';

async function bundleTools(outDir: string): Promise<void> {
  const input = { stoa: join(root, 'web/tools/cli/stoa/main.ts'), vite: join(root, 'web/tools/vite/index.ts') };
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      emptyOutDir: true,
      // engine.ts finds the package from its own place, so chunks stay beside the entries.
      rolldownOptions: { input, output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' } },
    },
  });
  await chmod(join(outDir, 'stoa.js'), 0o755);
}

/** Writes dist/tools/: the `stoa` command and the Vite plugin, as JavaScript that Node runs as it is. */
export function buildTools(): Promise<void> {
  const folder = join(distFolder, 'tools');
  return unlessUnchanged('tools', { inputs: BUNDLED, outputs: [folder] }, () => bundleTools(folder));
}

/** Writes all that the npm package takes from dist/. */
export async function buildPackage(machine: Machine): Promise<void> {
  const tree = await wasmTree(machine);
  await Promise.all([buildRepositoryGames(tree, demos()), buildLibrary().then(buildLibraryTypes).then(buildTools)]);
  await buildEngines(tree);
}

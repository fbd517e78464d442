// The files that only a 3D game has.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Description } from '../../protocol/description';
import { ToolError } from '../toolchain/failure.js';
import { bundle, BUNDLED, bundleOverThree } from './bundle';
import { replaceFile } from './files';
import { distFolder, root } from './layout.js';
import { LICENCES, notice } from './licences';
import { unlessUnchanged } from './stamps';

const FILES_3D = ['3d.js', '3d-controls.js', 'three.js', LICENCES] as const;
export type Files3D = Record<(typeof FILES_3D)[number], string | Uint8Array>;

/** The lines of game.js that load them. A page may put its own `loadThree` in the place of this one. */
export const LINES_3D = `  loadThree: () => import('./three.js'),
  async load3d(controls) {
    const [part, three] = await Promise.all([controls ? import('./3d-controls.js') : import('./3d.js'), this.loadThree()]);
    return part.default(three);
  },
`;

async function bundle3d(): Promise<Files3D> {
  const [layer, controls, three, apache] = await Promise.all([
    bundleOverThree(join(root, 'web/runtime/3d/index.ts')),
    bundleOverThree(join(root, 'web/runtime/3d/controls.ts')),
    bundle(join(root, 'node_modules/three/build/three.module.js')),
    // three.js has only a link to this text.
    readFile(join(root, 'node_modules/typescript/LICENSE.txt'), 'utf8'),
  ]);
  const decoders = notice('Draco and Basis Universal, if assets/three/ has their decoders', apache);
  return { '3d.js': layer, '3d-controls.js': controls, 'three.js': three, [LICENCES]: decoders };
}

export async function read3d(folder: string): Promise<Files3D> {
  const files = FILES_3D.map(async (file) => [file, await readFile(join(folder, file))] as const);
  return Object.fromEntries(await Promise.all(files)) as unknown as Files3D;
}

/** Writes dist/3d/ from this repository's sources, and gives its files. The package has them ready. */
export async function build3d(): Promise<Files3D> {
  const folder = join(distFolder, '3d');
  await unlessUnchanged('3d', { inputs: BUNDLED, outputs: [folder] }, async () => {
    for (const [file, content] of Object.entries(await bundle3d())) await replaceFile(join(folder, file), content);
  });
  return read3d(folder);
}

/** Each component, with the system and the bundle that make it work. */
const NEEDS = [
  ['Transform3D', 'stoa_place_3d', 'stoa_3d, or layer3d'],
  ['OrbitControls', 'stoa_orbit', 'stoa_orbit_controls, or orbitControls'],
  ['FlyControls', 'stoa_fly', 'stoa_fly_controls, or flyControls'],
] as const;

/** Refuses a game that has the layer's components without their bundle. */
export function is3d({ columns, components, systems, kinds }: Description): boolean {
  const isEngines = columns.some(({ name }) => name === 'previous_zz');
  for (const [component, system, bundle] of isEngines ? NEEDS : []) {
    if (!components.some(({ name }) => name === component) || systems.some(({ name }) => name === system)) continue;
    throw new ToolError(
      'BUILD_FAILED',
      `${component} does nothing, since the game lacks the bundle ${bundle} in TypeScript.`,
    );
  }
  return 'stoa_draw_list_3d' in kinds;
}

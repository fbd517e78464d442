// Finds the games that use physics, so that only they link Box2D, and only their builds fetch it.
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { provideBox2d } from '../toolchain/debian.js';
import type { Machine } from '../toolchain/machine.js';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]stoa\/physics\.h[">]|['"]stoa-engine\/game\/physics['"]/m;

async function usesPhysics(folder: string): Promise<boolean> {
  const files = (await readdir(folder, { recursive: true }).catch(() => [])).filter((file) => /\.(c|h|ts)$/.test(file));
  // An editor may be replacing a file.
  const sources = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8').catch(() => '')));
  return sources.some((source) => INCLUDE.test(source));
}

/** The settings of native/modules/physics/physics.cmake, for these folders of C sources as they now are. */
export async function physicsSettings(machine: Machine, folders: string[]): Promise<Record<string, string>> {
  const uses = await Promise.all(folders.map(usesPhysics));
  const names = folders.filter((_, index) => uses[index]).map((folder) => basename(folder));
  if (names.length === 0) return {};
  return { STOA_PHYSICS_GAMES: names.join(';'), STOA_BOX2D_DIR: await provideBox2d(machine) };
}

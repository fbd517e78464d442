// Finds the games that use physics, so that only they fetch and link Box2D, and those whose TypeScript uses 3D.
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { provideBox2d } from '../toolchain/debian.js';
import type { Machine } from '../toolchain/machine.js';

const SCRIPTS_3D = /['"]stoa-engine\/game\/3d['"]/;
const PHYSICS = /^[ \t]*#[ \t]*include[ \t]*["<]stoa\/physics\.h[">]|['"]stoa-engine\/game\/physics['"]/m;

async function uses(folder: string, pattern: RegExp): Promise<boolean> {
  const files = (await readdir(folder, { recursive: true }).catch(() => [])).filter((file) => /\.(c|h|ts)$/.test(file));
  // An editor may be replacing a file.
  const sources = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8').catch(() => '')));
  return sources.some((source) => pattern.test(source));
}

/** The settings of CMake, for these folders of C sources as they now are. */
export async function moduleSettings(machine: Machine, folders: string[]): Promise<Record<string, string>> {
  const using = async (pattern: RegExp) => {
    const found = await Promise.all(folders.map((folder) => uses(folder, pattern)));
    return folders.flatMap((folder, index) => (found[index] ? basename(folder) : [])).join(';');
  };
  const physics = await using(PHYSICS);
  return {
    STOA_3D_GAMES: await using(SCRIPTS_3D),
    ...(physics && { STOA_PHYSICS_GAMES: physics, STOA_BOX2D_DIR: await provideBox2d(machine) }),
  };
}

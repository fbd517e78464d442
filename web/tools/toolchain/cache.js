import { existsSync } from 'node:fs';
import { rm, writeFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { withLock } from './lock.js';

/** @typedef {import('./machine.js').Machine} Machine */

const READY = '.stoa-ready';

/**
 * The cache's folder of this name, which `fill` makes the first time. Conda writes its prefix into what it installs, so
 * a folder cannot be filled elsewhere and renamed. It is marked when complete, and an unmarked one is begun again.
 * @param {Machine} machine
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} fill
 */
export async function cached(machine, name, fill) {
  const folder = join(machine.cache, name);
  if (existsSync(join(folder, READY))) return folder;
  await withLock(machine, folder, async () => {
    if (existsSync(join(folder, READY))) return;
    await rm(folder, { recursive: true, force: true });
    await fill(folder);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, READY), '');
  });
  return folder;
}

// The sources of SDL2 and Box2D, from Debian's archive.
import { cached } from './cache.js';
import { unpack } from './download.js';
import { BOX2D, SDL2 } from './pins.js';
import { run } from './run.js';

/** @typedef {import('./machine.js').Machine} Machine */

/**
 * The mirror that this system already uses, since a closed network may allow no other.
 * @param {Machine} machine
 */
async function debianMirror(machine) {
  if (machine.env.STOA_DEBIAN_URL) return machine.env.STOA_DEBIAN_URL.replace(/\/$/, '');
  const args = ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian'];
  const mirrors = await run(machine, 'apt-get', args).catch(() => '');
  return /^(https?:\S+?)\/?$/m.exec(mirrors)?.[1] ?? 'https://deb.debian.org/debian';
}

/**
 * Resolves with the folder of a library's source.
 * @param {Machine} machine
 * @param {{ name: string, path: string, sha256: string }} source
 */
function provideSource(machine, { name, path, sha256 }) {
  return cached(machine, name, async (folder) => {
    await unpack(machine, { url: `${await debianMirror(machine)}/${path}`, sha256 }, folder, ['--strip-components=1']);
  });
}

/** @param {Machine} machine */
export const provideSdl2 = (machine) => provideSource(machine, SDL2);

/** @param {Machine} machine */
export const provideBox2d = (machine) => provideSource(machine, BOX2D);

// Where this repository keeps its games and its build output. The tests import it too, so it is plain JavaScript.
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(new URL('../../..', import.meta.url)));

const privateFolder = process.env.STOA_BUILD_DIR && resolve(root, process.env.STOA_BUILD_DIR);

export const buildFolder = privateFolder || join(root, 'build');
export const distFolder = join(privateFolder || root, 'dist');
export const gamesFolder = join(buildFolder, 'games');
export const nativeFolder = join(buildFolder, 'native');
export const playgroundFolder = join(root, 'demos/gallery/playground');
export const siteFolder = join(distFolder, 'site');

/** @param {string} parent */
function gamesIn(parent) {
  if (!existsSync(join(root, parent))) return [];
  return readdirSync(join(root, parent), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .filter((name) => readdirSync(join(root, parent, name)).some((file) => file.endsWith('.c') || file === 'game.ts'));
}

export const demos = () => gamesIn('demos');
export const testGames = () => gamesIn('tests/games');
/** The facade as one file, and the bundles that it fetches on demand. */
export const LIBRARY_FILES = ['stoa.js', 'inspector.js', 'scenes.js', 'replay.js', 'storage.js'];

/** The other engines that the benchmarks' pages load, by their names there. */
export const PEER_FILES = {
  'phaser.js': join(root, 'node_modules/phaser/dist/phaser.esm.min.js'),
  'pixi.js': join(root, 'node_modules/pixi.js/dist/pixi.min.mjs'),
  'three.module.js': join(root, 'node_modules/three/build/three.module.js'),
  'three.core.js': join(root, 'node_modules/three/build/three.core.js'),
};
export const benchGames = () => gamesIn('tests/bench/games');

export const gameFolders = () =>
  ['demos', 'tests/games', 'tests/bench/games', 'tests/soak/games'].flatMap((parent) =>
    gamesIn(parent).map((name) => join(root, parent, name)),
  );

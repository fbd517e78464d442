// Has a 3D game use the three.js of the app that it is in.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import type { Plugin } from 'vite';
import { LEAST_THREE_REVISION } from '../../protocol/manifest';

interface Package {
  readonly version?: string;
  readonly dependencies?: object;
  readonly devDependencies?: object;
}

const read = (path: string) => JSON.parse(readFileSync(path, 'utf8').trim()) as Package;

/** Whether the app depends on a three.js that a game can use. */
export function hasOwnThree(root: string): boolean {
  try {
    const { dependencies, devDependencies } = read(join(root, 'package.json'));
    const { version = '' } = read(
      join(createRequire(join(root, 'package.json')).resolve('three'), '../../package.json'),
    );
    return 'three' in { ...dependencies, ...devDependencies } && Number(version.split('.')[1]) >= LEAST_THREE_REVISION;
  } catch {
    return false;
  }
}

export function shareThree(): Plugin {
  let root = '';
  return {
    name: 'stoa:three',
    enforce: 'pre',
    configResolved: (config) => void (root = config.root),
    resolveId(id, importer = '') {
      const isGames = id === './three.js' && /^game\.js(\?|$)/.test(basename(importer));
      return isGames && hasOwnThree(root) ? this.resolve('three', join(root, 'index.html')) : undefined;
    },
  };
}

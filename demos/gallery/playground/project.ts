// The code as a project, like the one that `stoa new --ts` makes.
import { strToU8, zipSync, type Zippable } from 'fflate';
import { version } from '../../../package.json';
import page from '../../../web/tools/starters/common/index.html?raw';
import readme from '../../../web/tools/starters/ts/README.md?raw';
import tsconfig from '../../../web/tools/starters/ts/tsconfig.json?raw';
import { fetchFile, loadKit } from './kit';
import test from './project-test.txt?raw';

const ENGINE = `engine/stoa-engine-${version}.tgz`;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** A zip of one folder. It has the engine that the code ran on. */
export async function zipProject(name: string, code: string): Promise<Uint8Array<ArrayBuffer>> {
  const [{ assets }, engine] = await Promise.all([loadKit(), fetchFile('playground/engine.tgz')]);
  const manifest = {
    // It is part of the game's id, and games on one site share its storage.
    name: `${name}-${Math.random().toString(16).slice(2, 10)}`,
    private: true,
    type: 'module',
    scripts: {
      start: 'stoa dev',
      dev: 'stoa dev',
      build: 'stoa build',
      test: 'stoa build && node --test game.test.js',
    },
    dependencies: { 'stoa-engine': `file:${ENGINE}` },
  };
  const texts = {
    '.gitignore': '/node_modules/\n/build/\n/dist/\n/.stoa-storage/\n',
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'README.md': readme,
    'index.html': page.replace('Steer with the arrow keys. ', ''),
    'tsconfig.json': tsconfig,
    'game.test.js': test,
    'game/game.ts': code,
  };
  const files: Zippable = { [ENGINE]: [await bytesOf(engine), { level: 0 }] };
  for (const [path, text] of Object.entries(texts)) files[path] = strToU8(text);
  for (const [file, blob] of Object.entries(assets)) files[`game/assets/${file}`] = await bytesOf(blob);
  return zipSync({ [name]: files });
}

// The guide, as a reader follows it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importSource } from '../web/support/source.js';
import { root } from './built.js';

const { blocksOf, guideProgram } = await importSource('../demos/gallery/manual/programs.ts');
const paths = readdirSync(join(root, 'docs/guide'))
  .map((name) => `docs/guide/${name}`)
  .sort();
const read = (path) => readFileSync(join(root, path), 'utf8');

export const blocksIn = (path, language) => blocksOf(read(path), language);

/** The game's source by the end of a page. */
export const guideUpTo = (last, language) => guideProgram(paths.filter((path) => path <= last).map(read), language);
export const finishedGame = (language) => guideUpTo(paths.at(-1), language);

// `npm run make -- reference` writes the manual's reference pages and the recorded surfaces again, from the sources.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '../cli/files';
import { root } from '../cli/layout.js';
import { provideEmscripten } from '../toolchain/emscripten.js';
import type { Machine } from '../toolchain/machine.js';
import { scriptAbi } from './c/abi';
import { cConstants, CONSTANTS } from './c/constants';
import { cReference } from './c/index';
import { writeJsReference } from './js/index';
import { breaksOf } from './surface';

/** Gives the text of some files, by their paths in the repository. */
type Writer = (machine: Machine) => Promise<Record<string, string>>;

const writeC: Writer = async (machine) => {
  const compiler = { emcc: join(await provideEmscripten(machine), 'emcc'), env: machine.env };
  // The JS reference reads the constants.
  await replaceFile(join(root, CONSTANTS), await cConstants(compiler, root));
  for (const [path, text] of Object.entries(await scriptAbi(compiler, root))) await replaceFile(join(root, path), text);
  return cReference(compiler, root);
};

const WRITERS: Writer[] = [writeC, writeJsReference];

export async function makeReference(machine: Machine): Promise<void> {
  const written = [];
  for (const write of WRITERS) written.push(await write(machine));
  for (const [path, text] of written.flatMap((files) => Object.entries(files))) {
    const file = join(root, path);
    if (path.startsWith('tests/surface/') && existsSync(file)) {
      for (const line of breaksOf(await readFile(file, 'utf8'), text)) machine.report(`This is a break: ${line}`);
    }
    await replaceFile(file, text);
  }
}

// The notices of the code that a built game holds, read from the sources that it was compiled from.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { provideSdl2 } from '../toolchain/debian.js';
import type { WasmTree } from './cmake';
import { root } from './layout.js';

export const LICENCES = 'LICENSES.txt';

/** One part of a game's licence file. */
export function notice(title: string, text: string): string {
  return `${title}\n${'='.repeat(title.length)}\n\n${text.trim()}\n\n\n`;
}

/** What every game holds. */
export async function commonNotices(tree: WasmTree): Promise<string> {
  const { emscripten } = tree.tools;
  const parts = [
    ['Stoa', join(root, 'LICENSE'), 'MIT'],
    ['SDL2', join(await provideSdl2(tree.machine), 'LICENSE.txt'), 'zlib'],
    ['Emscripten', join(emscripten, 'LICENSE'), 'MIT'],
    ['musl', join(emscripten, 'system/lib/libc/musl/COPYRIGHT'), 'MIT'],
  ] as const;
  const notices = parts.map(async ([title, path, licence]) => {
    // Some systems' packages keep these files elsewhere.
    const text = await readFile(path, 'utf8').catch(() => {
      tree.machine.report(`${path} is missing. Add its text to ${LICENCES} before you ship a game.`);
      return `Under the ${licence} licence.`;
    });
    return notice(title, text);
  });
  return (await Promise.all(notices)).join('');
}

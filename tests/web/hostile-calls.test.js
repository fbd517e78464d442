// A new C function must be added to the test that feeds it hostile arguments.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { root } from '../support/built.js';

/** The code of the files in a folder and below it, less their comments. */
function codeIn(folder, wanted) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter(wanted);
  return files.map((file) => readFileSync(join(root, folder, file), 'utf8').replace(/\/\/.*/g, '')).join('\n');
}

test('every public C function is given hostile arguments', () => {
  const headers = codeIn('native/include/stoa', (file) => file.endsWith('.h') && !file.startsWith('internal'));
  // A name that ends with an underscore is for the macros.
  const declared = [...headers.matchAll(/^(?!typedef)\w[\w *]*[ *](stoa_\w*[^\W_])\(/gm)].map((match) => match[1]);
  expect(declared).toEqual(expect.arrayContaining(['stoa_destroy', 'stoa_format', 'stoa_cast_ray', 'stoa_step']));
  const calls = codeIn('tests/native/physics/hostile', (file) => file.endsWith('_calls.c'));
  expect(declared.filter((name) => !new RegExp(`\\b${name}\\(`).test(calls))).toEqual([]);
});

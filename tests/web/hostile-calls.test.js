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

/** The text between the parentheses of each `name(…)` in some code. */
function argumentsOf(name, code) {
  return [...code.matchAll(new RegExp(`\\b${name}\\(`, 'g'))].map(({ index, 0: opening }) => {
    const first = index + opening.length;
    let end = first;
    for (let depth = 1; depth > 0; end++) depth += { '(': 1, ')': -1 }[code[end]] ?? 0;
    return code.slice(first, end - 1);
  });
}

test('every public C function is given hostile arguments', () => {
  const headers = codeIn('native/include/stoa', (file) => file.endsWith('.h') && !/^(internal|protocol)/.test(file));
  // A name that ends with an underscore is for the macros.
  const declared = [...headers.matchAll(/^(?!typedef)\w[\w *]*[ *](stoa_\w*[^\W_])\(([^)]*)/gm)];
  const names = declared.map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['stoa_destroy', 'stoa_format', 'stoa_cast_ray', 'stoa_step']));

  const sources = codeIn('tests/native/physics/hostile', (file) => file === 'hostile.h');
  const makers = [...sources.matchAll(/^\w[\w *]*[ *](\w+)\(.*\);$/gm)].map(([, name]) => name);
  const hostile = new RegExp(`\\b(${[...makers, 'format', 'pose', 'bad_bundle'].join('|')})\\(`);
  const calls = codeIn('tests/native/physics/hostile', (file) => file.endsWith('_calls.c'));
  const spared = declared.filter(([, name, parameters]) => {
    // The world and a flag have no hostile values.
    const takesMore = parameters.split(',').some((one) => !/stoa_world \*|\bbool |^void$/.test(one));
    return !argumentsOf(name, calls).some((given) => !takesMore || hostile.test(given));
  });
  expect(spared.map(([, name]) => name)).toEqual([]);
});

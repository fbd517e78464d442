// docs/errors.md must list exactly the codes and limits that the headers and the tools declare.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { root } from '../support/built.js';

const include = join(root, 'native/include/stoa');
const read = (...parts) => readFileSync(join(...parts), 'utf8');
const captures = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();

/** The names in code style that begin the table rows under one of the page's headings. */
function listedUnder(heading) {
  const sections = read(root, 'docs/errors.md').split(/^## /m);
  return captures(sections.find((section) => section.startsWith(`${heading}\n`)) ?? '', /^\| `(\w+)` +\|/gm);
}

test('the table of codes matches errors.def', () => {
  const codes = captures(read(include, 'errors.def'), /^STOA_ERROR\((\w+),/gm);
  expect(codes).toContain('LIMIT');
  expect(listedUnder('Codes')).toEqual(codes);
});

test("the table of the tools' codes matches the recorded surface", () => {
  const codes = captures(read(root, 'tests/surface/js.txt'), /^tool code (\w+):/gm);
  expect(codes).toContain('BUILD_FAILED');
  expect(listedUnder('Codes of the tools')).toEqual(codes);
});

test('the table of limits matches the headers', () => {
  const headers = readdirSync(include, { recursive: true })
    .filter((name) => name.endsWith('.h'))
    .map((name) => read(include, name));
  const limits = captures(headers.join('\n'), /\b(STOA_MAX_\w+)/g);
  expect(limits).toContain('STOA_MAX_ENTITIES');
  expect(listedUnder('Limits')).toEqual(limits);
});

// The package must keep the promises that tests/surface/js.txt records, and its reference must be up to date.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import * as library from 'stoa-engine';
import { distFolder, root } from '../support/built.js';
import { faultsOf, object, or, text } from './support/slots.js';
import { importSource } from './support/source.js';

const { readApi } = await importSource('tools/reference/js/api.ts');
const { pageOf } = await importSource('tools/reference/js/page.ts');
const { surfaceOf } = await importSource('tools/reference/js/surface.ts');
const { complaintOf } = await importSource('tools/reference/surface.ts');
const { readCommandLine } = await importSource('tools/cli/stoa/usage.ts');

const types = join(distFolder, 'types');
const read = (path) => readFileSync(join(root, path), 'utf8');
const recorded = read('tests/surface/js.txt');
const api = readApi(root, types);

/** The API as it would be if these replacements were made in every file. */
function apiAfter(...changes) {
  const change = (text) => changes.reduce((before, [from, to]) => before.replace(from, to), text);
  return readApi(root, types, (path) => (existsSync(path) ? change(readFileSync(path, 'utf8')) : undefined));
}

test('the package keeps its recorded surface', () => {
  expect(complaintOf(recorded, surfaceOf(api))).toBe('');
});

test('the bundle exports the values that its types declare, and no others', () => {
  const values = api.facade.filter(({ head }) => /^(class|function|const) /.test(head));
  expect(Object.keys(library).sort()).toEqual(values.map(({ name }) => name).sort());
});

test('docs/reference-js.md is what `npm run make -- reference` writes', () => {
  expect(read('docs/reference-js.md')).toBe(pageOf(api));
});

test('each sort of break is caught and named', () => {
  const broken = apiAfter(
    ['step(count?: number)', 'step(count: number)'],
    ['readonly stallMs?: number;', ''],
    ['KeyQ: number;', ''],
    ["'stoa-ready':", "'stoa-started':"],
    ['STOA_ERROR(ABORTED,', 'STOA_ERROR(CANCELLED,'],
    ['"./vite"', '"./plugin"'],
  );
  broken.commands = broken.commands.map(([name, usage]) => [name, { ...usage, flags: {} }]);
  broken.attributes = broken.attributes.filter(({ name }) => name !== 'seed');
  const complaint = complaintOf(recorded, surfaceOf(broken));
  expect(complaint).toContain('Game.step was `step(count?: number): Promise<void>`, and is now `step(count: number)');
  for (const name of [
    'StartOptions.stallMs',
    "ControlName 'KeyQ'",
    'StoaGameEvents.stoa-ready',
    'code ABORTED',
    'import stoa-engine/vite',
    'stoa dev --port',
    'attribute seed',
  ]) {
    expect(complaint).toContain(`${name} is gone.`);
  }
});

test('a new member is no break, and once the manual shows it, must be recorded and have a comment', () => {
  const gain = (name) => apiAfter(['resume(): Promise<void>;', `$&\n    ${name}(): void;`]);
  expect(complaintOf(recorded, surfaceOf(gain('unheardOf')))).toBe('');
  const grown = gain('spawn');
  expect(complaintOf(recorded, surfaceOf(grown))).toMatch(/^Nothing is broken.*Game\.spawn/);
  expect(() => pageOf(grown)).toThrow('Give a doc comment to Game.spawn');
});

test.each(
  [
    ['serve'],
    ['constructor'],
    ['new'],
    ['new', ''],
    ['new', 'a', 'b'],
    ['dev', '--prot', '1'],
    ['dev', '--port'],
    ['build', 'x'],
  ].map((words) => [words]),
)('the command line %j is refused with its usage', (words) => {
  expect(() => readCommandLine(words)).toThrow(
    expect.objectContaining({ code: 'BAD_ARGUMENT', message: expect.stringContaining('Usage:') }),
  );
});

test('the Vite plugin refuses each wrong option', async () => {
  const { checkOptions } = await importSource('tools/vite/options.ts');
  const { StoaError } = await importSource('protocol/errors.ts');
  const fields = { game: text('game') };
  expect(recorded.match(/(?<=^vite StoaOptions\.)\w+/gm)).toEqual(Object.keys(fields));
  expect(await faultsOf(checkOptions, { options: or(object(fields), undefined) }, StoaError)).toEqual([]);
});

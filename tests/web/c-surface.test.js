// The C API keeps the promises recorded in tests/surface/c.txt, and docs/reference-c.md says what the headers say.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { root } from '../support/built.js';
import { importSource } from './support/source.js';

const { cReference } = await importSource('tools/reference/c/index.ts');
const { scriptAbi } = await importSource('tools/reference/c/abi.ts');
const { cConstants, CONSTANTS } = await importSource('tools/reference/c/constants.ts');
const { breaksOf, complaintOf, shownNames } = await importSource('tools/reference/surface.ts');

const SURFACE = 'tests/surface/c.txt';
const PAGE = 'docs/reference-c.md';
const compiler = { emcc: process.env.STOA_EMCC, env: process.env };
const committed = (path) => readFileSync(join(root, path), 'utf8');
const { [SURFACE]: surface, [PAGE]: page } = await cReference(compiler, root);

const copy = mkdtempSync(join(tmpdir(), 'stoa-surface-'));
afterAll(() => rmSync(copy, { recursive: true }));

/** The surface of a copy of the engine, after edits that are each [file, text, replacement]. */
async function surfaceAfter(edits) {
  for (const path of ['native/include', 'emscripten.cmake'])
    cpSync(join(root, path), join(copy, path), { recursive: true });
  for (const [file, text, replacement] of edits) {
    const path = join(copy, file.endsWith('.cmake') ? '' : 'native/include/stoa', file);
    const before = readFileSync(path, 'utf8');
    expect(before).toContain(text);
    writeFileSync(path, before.replace(text, replacement));
  }
  return (await cReference(compiler, copy, shownNames(root)))[SURFACE];
}

test('the headers keep the recorded promises', () => {
  expect(complaintOf(committed(SURFACE), surface)).toBe('');
});

test('the page is up to date; `npm run make -- reference` writes it', () => {
  expect(committed(PAGE)).toBe(page);
});

test("TypeScript's constants are those of the headers; `npm run make -- reference` writes them", async () => {
  expect(committed(CONSTANTS)).toBe(await cConstants(compiler, root));
  for (const [path, text] of Object.entries(await scriptAbi(compiler, root))) expect(committed(path)).toBe(text);
});

test('every public function and macro has a comment, and so an entry in the page', () => {
  const names = [...surface.matchAll(/^(?:\S+ )?(\w+)(?:\(\)|(?=: macro)):/gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['stoa_alive', 'STOA_SYSTEM', 'STOA_PI', 'stoa_add_game']));
  expect(names.filter((name) => !page.includes(`\n### ${name}\n`))).toEqual([]);
});

test('each sort of break is named, and additions and private changes are none', async () => {
  const changed = await surfaceAfter([
    ['random.h', 'uint32_t stoa_random_bits(stoa_world *world);', 'uint64_t stoa_random_wide(stoa_world *world);'],
    ['random.h', 'float low, float high', 'float high, float low'],
    ['input.h', 'float x, y;', 'float y, x, z;'],
    ['queries.h', 'STOA_LATE = 2', 'STOA_LATE = 8'],
    ['queries.h', 'uint64_t stamp_;', 'double moment_;'],
    ['scenes.h', '#define stoa_load(world, scene)', '#define stoa_load(world, scene, state)'],
    ['errors.def', 'STOA_ERROR(REFUSED,', 'STOA_ERROR(NEW, "")\nSTOA_ERROR(DENIED,'],
    [
      '2d/grid.h',
      '(f32, radius), (u32, layers, 1), .has = STOA_LIST(Transform)',
      '(u8, more), (f64, radius), (u32, layers, 3)',
    ],
    ['2d/grid.h', 'f32, 1e-3, 1e9', 'f32, 1, 1e9'],
    ['2d/picking.h', '(bool, inside)', '(bool, inside, true), (u8, button)'],
    ['2d/text.h', 'sans, serif, mono', 'sans, serif, script, mono'],
    ['emscripten.cmake', ';MEMORY_MIB;ASSETS;', ';MEMORY;ASSETS;'],
  ]);
  expect(breaksOf(surface, changed)).toEqual([
    'stoa.h stoa_vec2.x was `member 1, float`, and is now `member 2, float`.',
    'stoa.h stoa_vec2.y was `member 2, float`, and is now `member 1, float`.',
    'stoa.h STOA_LATE was `2`, and is now `8`.',
    'stoa.h STOA_ERROR_REFUSED is gone.',
    'stoa.h stoa_random_bits() is gone.',
    expect.stringMatching(/^stoa.h stoa_random_between\(\) was .*low, float high.* now .*high, float low/),
    'stoa.h stoa_load() was `macro (world, scene)`, and is now `macro (world, scene, state)`.',
    '2d.h Spatial has Transform is gone.',
    '2d.h Spatial.radius was `f32`, and is now `f64`.',
    '2d.h Spatial.layers was `u32 = 1`, and is now `u32 = 3`.',
    '2d.h GridCellSize was `kind from 0.001 to 1000000000`, and is now `kind from 1 to 1000000000`.',
    '2d.h PointerRelease.inside was `member 4, bool`, and is now `member 4, bool = 1`.',
    '2d.h Typeface_mono was `2`, and is now `3`.',
    'stoa_add_game(MEMORY_MIB) is gone.',
  ]);
  expect(complaintOf(surface, changed)).toMatch(/^This breaks the public API.*stoa_random_bits\(\) is gone/s);
});

test('a name that the manual does not show is neither promised nor in the page', () => {
  expect(committed('native/include/stoa/host.h')).toContain('stoa_world_create(');
  expect(surface).not.toContain('stoa_world_create');
  expect(page).not.toContain('### stoa_world_create');
});

test('an addition asks only to be recorded', () => {
  const older = surface.replace(/^stoa.h stoa_alive\(\).*\n/m, '');
  expect(complaintOf(older, surface)).toBe(
    'Nothing is broken. Run `npm run make -- reference` to record stoa.h stoa_alive().',
  );
});

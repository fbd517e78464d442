// What a build tells a game's author.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { root } from '../support/built.js';
import { useScratch } from '../support/scratch.js';
import { descriptionOf, fileOf } from './support/scene-files.js';
import { importSource } from './support/source.js';

const { diagnostics } = await importSource('tools/cli/diagnostics.ts');
const { checkAssets } = await importSource('tools/cli/asset-check.ts');
const scratch = useScratch();

/** As a build does, this gives the compiler's words twice: a game is compiled for each mode. */
function wordsFor(source) {
  const input = `#include "stoa/stoa.h"\nSTOA_COMPONENT(Ball, (f32, x), (bool, flying));\n${source}`;
  const args = ['-std=c17', '-Wall', '-Wextra', '-Wno-version-check', '-Inative/include', '-fsyntax-only', '-xc', '-'];
  const { stderr } = spawnSync(process.env.STOA_EMCC, args, { cwd: root, input, encoding: 'utf8', env: process.env });
  return diagnostics(stderr + stderr);
}

test("a beginner's errors each get a cure, once, and none of the macros' insides", () => {
  const words = wordsFor(`
    STOA_STRUCT(Match, (float, score));
    STOA_STRUCT(Point, (f32, x), (f32, y));
    STOA_EVENT(Hit, (Point, at));
    STOA_SYSTEM(push, Ball, (read, Ball, x)) { x[0] = 1; }
    STOA_SYSTEM(serve, Ball, (update, Ball, flying)) { flying[0] = true; }
    STOA_TASK(hit) { stoa_emit(world, Hit, .at = {1, 2}); }
    STOA_GAME(.states = STOA_LIST(Point));
    STOA_SYSTEM(shove, Ball, (write, Ball, x)) {}`);
  const cures = ['float is not a kind', 'must ask for update', 'stoa_bits_set', 'type and parentheses', 'STOA_KINDS,'];
  for (const cure of [...cures, 'write is not an access', 'read-only variable']) {
    expect([cure, words.split(cure).length - 1]).toEqual([cure, 1]);
  }
  expect(words).not.toMatch(/expanded from|scratch space|generated\./);
});

test.each([
  ['STOA_SYSTEM(fall, Ball, update, Ball, x) {}', 'parentheses of its own: (update,'],
  ['STOA_ROW_SYSTEM(fall, Ball, (read, Ball, x), update, Ball, flying) {}', 'parentheses of its own'],
  ['STOA_IMAGE(tiles, "t.png");\nSTOA_PREFAB(Wall, .values = STOA_VALUES((Sprite.texture, tiles)));', 'STOA_USE('],
  ['STOA_SYSTEM(fall, Ball, (read, Ball, flying)) { if (!flying[0]) return; }', 'stoa_bits_get'],
  ['STOA_TASK(wait) { (void)it->dt; }', 'is a struct'],
  ['STOA_EVENT(Hit);\nSTOA_LISTENER(hurt, Hit) { (void)it.self; }', 'is a pointer: it->'],
])('%s gets a cure', (source, cure) => {
  expect(wordsFor(`#include "stoa/2d.h"\n${source}`).match(/^hint: .*/gm)).toContainEqual(
    expect.stringContaining(cure),
  );
});

test('a system that nothing lists, and a rewrite that fills nothing, get a cure', () => {
  const words = wordsFor('STOA_SYSTEM(slide, Ball, (rewrite, Ball, x)) {}');
  expect(words).toContain('hint: Nothing lists slide');
  expect(words).toContain('hint: A rewrite fills next_x[i]');
  expect(words.split('\n')).toHaveLength(8);
});

test('a row system that writes what it only reads gets a cure', () => {
  const words = wordsFor('STOA_ROW_SYSTEM(pull, Ball, (read, Ball, x)) { row->x = 1; } STOA_UNLISTED(pull);');
  expect(words).toContain('hint: If this is a column, the system must ask for update.');
});

test("an error in the engine keeps its notes, and the linker's words pass through", () => {
  const output = [
    "native/core/a.c:1:1: error: expected ';'",
    "native/include/b.h:2:2: note: expanded from macro 'B'",
    'wasm-ld: error: game.c.o: undefined symbol: jump',
  ].join('\n');
  expect(diagnostics(`[1/2] Building\n${output}`)).toBe(output);
});

test('a release is refused for each file that it names and lacks, and for a wrong scene file', async () => {
  const folder = scratch();
  const assets = [
    { name: 'blip', type: 'sound', file: 'blip.wav' },
    { name: 'level', type: 'scene', file: 'level.scene.json' },
  ];
  const description = { ...(await descriptionOf('kinds')), assets };
  const check = (files) => {
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, 'assets', file), text);
    return checkAssets({ folder, description }).then(
      () => 'fine',
      ({ code, message }) => `${code} ${message}`,
    );
  };
  mkdirSync(join(folder, 'assets'));
  expect(await check({ 'level.scene.json': '{ "version": 1 "scenes": {} }' })).toMatch(
    /^BUILD_FAILED The asset blip names "blip.wav".*\nassets\/level.scene.json, line 1, column 16/,
  );
  const level = JSON.stringify(fileOf([], { assets: { tiles: { type: 'image', file: 'tiles.png' } } }));
  expect(await check({ 'blip.wav': '', 'level.scene.json': level })).toContain('tiles names "tiles.png"');
  expect(await check({ 'tiles.png': '' })).toBe('fine');

  assets.push({ name: 'cave', type: 'scene', file: 'cave.scene.json' });
  const beside = (file) => check({ 'cave.scene.json': JSON.stringify({ version: 1, ...file }) });
  expect(await beside({ scenes: { S: {} } })).toMatch(
    /cave.scene.json and .*level.scene.json both have a scene named "S"/,
  );
  expect(await beside({ assets: { tiles: { type: 'sound', file: 'blip.wav' } } })).toContain('asset named "tiles"');
  expect(await beside({ scenes: { Cave: {} } })).toBe('fine');
});

// What a sheet says beyond its rectangles: pivots, durations, tags and animations.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { loadGame } from '../support/built.js';
import { useScratch } from '../support/scratch.js';
import { record, useGames } from './support/games.js';

const play = useGames();
const scratch = useScratch();
const IMAGE = PNG.sync.write(new PNG({ width: 64, height: 64 }));

/** Four frames of 16 by 8, named a to d. At 60 steps a second, these durations are 3, 6, 3 and 9 steps. */
const framesWith = (more = (index) => ({ duration: [50, 100, 50, 150][index] })) =>
  Object.fromEntries([...'abcd'].map((name, i) => [name, { frame: { x: 16 * i, y: 0, w: 16, h: 8 }, ...more(i) }]));
const tagged = (tag) => ({ frames: framesWith(), meta: { frameTags: [{ name: 'walk', from: 0, to: 2, ...tag }] } });

async function gameWith(sheet) {
  const folder = scratch();
  const files = { 'packed.json': JSON.stringify(sheet), 'packed.png': IMAGE, 'tiles.png': IMAGE, 'marks.png': IMAGE };
  const assets = {};
  for (const [name, body] of Object.entries(files)) {
    writeFileSync(join(folder, name), body);
    assets[name] = { url: pathToFileURL(join(folder, name)).href, size: body.length };
  }
  return { default: { ...(await loadGame('pictures')), assets }, toString: () => '-' };
}

async function open(sheet, options) {
  const game = await play(await gameWith(sheet), { mode: 'inline', ...options });
  const errors = record(game, 'error');
  game.input.setCanvasSize(400, 200);
  await game.commands.addSprite({ image: 'packed' });
  await game.commands.loadSheet();
  await game.step();
  return { game, errors, sprite: game.inspect.query()[0] };
}

/** Of the game's one sprite. */
const valueOf = (game, column) => game.inspect.column(column).values[0];

/** The frame at the start of each 50 ms, with a full stop once the clip has finished. */
async function shown(sheet, clip, count, speed = 1) {
  const { game, sprite, errors } = await open(sheet);
  await game.commands.play({ sprite, clip, speed });
  let frames = '';
  for (let i = 0; i < count; i++) {
    await game.step(i === 0 ? 1 : 3);
    frames += valueOf(game, 'Animator.finished') ? '.' : valueOf(game, 'Sprite.frame');
  }
  expect(errors).toEqual([]);
  return `${frames} ${valueOf(game, 'Sprite.frame')}`;
}

test.each([
  [{}, 'walk', '011201120 0'],
  [{ direction: 'reverse', from: 1, to: 3 }, 'walk', '333211333 3'],
  [{ direction: 'pingpong' }, 'walk', '011211011 1'],
  [{ direction: 'pingpong_reverse' }, 'walk', '211011211 1'],
  [{ direction: 'pingpong', to: 0 }, 'walk', '000000000 0'],
  [{}, 'walk_once', '0112..... 2'],
  [{ repeat: '2' }, 'walk_once', '01120112. 2'],
  [{ direction: 'pingpong' }, 'walk_once', '0112110.. 0'],
  [{ direction: 'pingpong', repeat: '1' }, 'walk_once', '0112..... 2'],
  [{ to: 3 }, 'walk_evenly', '023120 0'],
  [{ from: 1 }, 'walk_some', '110110110 0'],
  [{}, 'whole', '011233301 1'],
])('the tag %j plays as %s', async (tag, clip, frames) => {
  expect(await shown(tagged(tag), clip, frames.indexOf(' '))).toBe(frames);
});

test('a clip runs backwards from its end, and an animation lists frames by name', async () => {
  expect(await shown(tagged({}), 'walk_once', 5, -1)).toBe('2110. 0');
  const animated = { frames: framesWith(() => ({})), animations: { walk: ['d', 'a', 'd', 'b'] } };
  expect(await shown(animated, 'walk', 9)).toBe('330033113 3');
});

test('a clip that the sheet lacks, or whose atlas is not in, is an error that names it', async () => {
  for (const [tag, clip] of [
    [{ name: 'Walk' }, 'walk'],
    [{ to: 4 }, 'walk'],
    [{}, 'walk_some'],
  ]) {
    const { game, sprite } = await open(tagged(tag));
    const message = expect.stringMatching(new RegExp(`${clip}, since packed.json has no tag or animation "walk"`));
    await expect(game.commands.play({ sprite, clip })).rejects.toMatchObject({ code: 'UNKNOWN_NAME', message });
  }
  const game = await play(await gameWith(tagged({})), { mode: 'inline' });
  await game.commands.addSprite({});
  const playing = game.commands.play({ sprite: game.inspect.query()[0], clip: 'walk' });
  await expect(playing).rejects.toMatchObject({ code: 'UNDECLARED', message: expect.stringContaining('atlas packed') });
});

test.each([
  [tagged({ direction: 'sideways' }), 'tag "walk" needs a direction'],
  [tagged({ repeat: 'often' }), 'tag "walk" needs a repeat'],
  [{ frames: framesWith(() => ({ duration: -1 })) }, 'frame "a" needs a duration'],
  [{ frames: framesWith(() => ({ pivot: { x: 'left' } })) }, 'frame "a" needs a number for pivot.x'],
  [{ frames: framesWith(() => ({ rotated: true, frame: { x: 0, y: 56, w: 16, h: 8 } })) }, 'lies outside'],
])('a bad sheet is reported, and its clips finish at once: %#', async (sheet, cause) => {
  const { game, errors, sprite } = await open(sheet);
  expect(errors[0]).toMatchObject({ code: 'ASSET_FAILED', message: expect.stringContaining(cause) });
  await game.commands.play({ sprite, clip: 'walk_once' });
  await game.step();
  expect(valueOf(game, 'Animator.finished')).toBe(1);
});

test("a frame's pivot, anchor or slice places a sprite whose own pivot is left at the centre", async () => {
  const slice = (x) => ({ keys: [{ frame: 0, bounds: { x, y: 2, w: 8, h: 6 }, pivot: { x: 1, y: 6 } }] });
  const sliced = (...slices) => ({ frames: framesWith(), meta: { slices: [{ keys: [{ frame: 0 }] }, ...slices] } });
  for (const [sheet, corner] of [
    [{ frames: framesWith(() => ({ pivot: { x: 0.25, y: 1 } })) }, { x: 196, y: 100 }],
    [{ frames: framesWith(() => ({ anchor: { x: -4, y: 0 } })) }, { x: 264, y: 108 }],
    [sliced(slice(3)), { x: 196, y: 100 }],
    [sliced(slice(3), slice(5)), { x: 192, y: 104 }],
  ]) {
    const { game, sprite } = await open(sheet);
    await game.inspect.set(sprite, 'Sprite.width', 16);
    await game.inspect.set(sprite, 'Sprite.height', 8);
    expect(game.inspect.outline(sprite)[0].corners[0]).toEqual(corner);
    expect(game.inspect.pick(corner.x + 15, corner.y - 7, 0)).toEqual([sprite]);
    await game.inspect.set(sprite, 'Sprite.pivot_x', 0);
    expect(game.inspect.outline(sprite)[0].corners[0]).toEqual({ x: 200, y: 104 });
  }
});

test("a replay shows a clip as it was recorded, whatever the sheet's times are now", async () => {
  const { game, sprite } = await open(tagged({ direction: 'reverse' }), { record: true });
  await game.commands.play({ sprite, clip: 'walk' });
  await game.step(2);
  const [replay, hash] = [await game.recording.save(), await game.inspect.hash()];
  const again = await play(await gameWith(tagged({})), { mode: 'inline', replay });
  await again.step(again.replay.lastTick + 1);
  await again.replay.finished;
  expect([valueOf(again, 'Sprite.frame'), await again.inspect.hash()]).toEqual([2, hash]);
});

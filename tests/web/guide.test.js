// The games of the guide and the recipes run.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { distFolder, root } from '../support/built.js';
import { blocksIn, finishedGame } from '../support/guide.js';
import { useScratch } from '../support/scratch.js';
import { useGames } from './support/games.js';
import { properties, tileLayer, tileset, tilesImage, tmx } from './support/maps.js';
import { buildScript } from './support/scripts.js';

const startGame = useGames();
const scratch = useScratch();
const assets = {
  'assets/rocket.png': readFileSync(join(root, 'demos/hello/assets/rocket.png')),
  'assets/chime.wav': readFileSync(join(root, 'demos/tumble/assets/chime.wav')),
};
const build = (program, files) => buildScript('', { files: { ...assets, ...files, 'game.ts': program } });

async function startRecipe(name, files) {
  const game = await startGame(await build(blocksIn(`docs/recipes/${name}.md`, 'ts')[0], files), {
    mode: 'inline',
    storage: scratch(),
  });
  async function tap(action) {
    game.input.press(action);
    await game.step(1);
    game.input.release(action);
    await game.step(1);
  }
  await game.step(2);
  return { game, inspect: game.inspect, tap };
}

test("the guide's game passes the guide's test", async () => {
  const file = join(scratch(), 'game.test.mjs');
  const text = blocksIn('docs/guide/7-testing.md', 'mjs')[0]
    .replace("'stoa-engine'", JSON.stringify(pathToFileURL(join(distFolder, 'stoa.js'))))
    .replace(/'.*game\.js'/, JSON.stringify(await build(finishedGame('ts'))));
  writeFileSync(file, text);
  expect((await promisify(execFile)(process.execPath, [file])).stdout).toMatch(/pass 1\n/);
});

test('the pause menu stops the level, and starts it again', async () => {
  const { game, inspect, tap } = await startRecipe('pause-menu');
  const angle = () => inspect.value(inspect.query('Box')[0], 'Transform.rotation');
  await game.step(30);
  await tap('pause');
  const still = angle();
  await game.step(10);
  expect([angle(), inspect.count('Menu')]).toEqual([still, 1]);
  await tap('restart');
  expect([angle() < still, inspect.count('Menu')]).toEqual([true, 0]);
});

test('the hero of the Tiled recipe lands on the solid layer, and jumps', async () => {
  const floor = tileLayer('ground', '0,0,0,0, 0,0,0,0, 1,1,1,1', properties({ solid: true }));
  const hero = '<objectgroup><object name="hero" class="Hero" x="16" y="0"><point/></object></objectgroup>';
  const files = {
    'assets/tiles.png': tilesImage(),
    'assets/cave.tmx': tmx(`${tileset()}${floor}${hero}`),
  };
  const { game, inspect, tap } = await startRecipe('tiled-level', files);
  const grounded = () => inspect.value(inspect.find('hero'), 'Mover.grounded');
  await game.step(60);
  expect(grounded()).toBe(true);
  await tap('jump');
  expect(grounded()).toBe(false);
});

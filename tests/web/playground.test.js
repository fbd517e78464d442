// The playground's examples, compiled as the playground does it, and played.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { ts, typeErrors } from '../support/typescript.js';
import { compile } from '../../demos/gallery/playground/frame/compile.ts';
import { distFolder, loadGame, root } from '../support/built.js';
import { useScratch } from '../support/scratch.js';
import { record, useGames } from './support/games.js';

const FOLDER = join(root, 'demos/gallery/playground/examples');
const FILES = readdirSync(FOLDER).filter((file) => file.endsWith('.ts'));
const ASSETS = ['hello', 'tumble'].flatMap((demo) => {
  const folder = join(root, 'demos', demo, 'assets');
  const listing = (path) => ({ url: pathToFileURL(path), size: statSync(path).size });
  return readdirSync(folder).map((file) => [file, listing(join(folder, file))]);
});

const [startGame, scratch] = [useGames(), useScratch()];

async function play(code, stoaTick = () => {}) {
  const shell = await loadGame('playground');
  const path = join(scratch(), 'script.mjs');
  writeFileSync(path, compile(code, shell.script.href));
  Object.assign(globalThis, { stoaTick });
  const manifest = { ...shell, script: pathToFileURL(path), assets: Object.fromEntries(ASSETS) };
  const game = await startGame(manifest, { mode: 'inline' });
  game.input.setCanvasSize(800, 500);
  return game;
}

const valuesOf = ({ inspect }, query, path) => inspect.query(query).map((id) => inspect.value(id, path));
const named = ({ inspect }, name, path) => inspect.value(inspect.find(name), path);

async function click(game, x, y) {
  game.input.movePointer(x, y);
  for (const value of [1, 0]) {
    game.input.setControl('PointerPrimary', value);
    await game.step();
  }
}

/** What each example says that it does. */
const CLAIMS = {
  async sprites(game) {
    await game.step(5);
    expect(new Set(valuesOf(game, 'Sprite', 'Sprite.tint')).size).toBeGreaterThan(200);
  },
  async input(game) {
    game.input.press('steer', { x: 1 });
    game.input.press('boost');
    await game.step(30);
    expect(valuesOf(game, 'Ship', 'Transform.x')).toEqual([expect.closeTo(260, 1)]);
  },
  async systems(game) {
    const before = valuesOf(game, 'Orbit', 'Orbit.angle');
    await game.step(2);
    expect(valuesOf(game, 'Orbit', 'Orbit.angle').filter((angle, row) => angle > before[row])).toHaveLength(6000);
  },
  async behaviours(game) {
    game.input.movePointer(0, 0.5);
    await game.step(100);
    expect(Math.max(...valuesOf(game, 'Sprite', 'Transform.x'))).toBeLessThan(-300);
  },
  async prefabs(game) {
    await click(game, 0.5, 0.5);
    expect([game.inspect.count('Lantern'), game.inspect.count('Sprite')]).toEqual([31, 31 * 6]);
  },
  async events(game) {
    await game.step(130);
    expect(game.inspect.count('Mote')).toBeLessThan(170);
  },
  async sequences(game) {
    await game.step(45);
    expect(game.inspect.count('Spark')).toBeLessThan(60);
    await game.step(10);
    expect(game.inspect.count('Spark')).toBeGreaterThan(120);
  },
  async animation(game) {
    await game.step(33);
    expect(Math.max(...valuesOf(game, 'Animator', 'Transform.y'))).toBeCloseTo(220, 0);
  },
  async text(game) {
    await game.step(34);
    expect(valuesOf(game, 'Letter', 'Text.text').join('')).toBe('PLAYGROUND');
    expect(named(game, 'story', 'Text.text')).toBe('The sprites');
  },
  async cameras(game) {
    game.input.setControl('WheelUp', 1);
    await game.step(30);
    expect(named(game, 'camera', 'Transform.x')).toBeGreaterThan(30);
    expect(named(game, 'camera', 'Camera.zoom')).toBeCloseTo(1.15);
  },
  async lights(game) {
    await click(game, 0.75, 0.5);
    expect(valuesOf(game, 'Light', 'Transform.x')).toEqual([200, 200]);
  },
  async particles(game) {
    await click(game, 0.5, 0.5);
    expect(game.inspect.count('Emitter')).toBe(3);
    await game.step(120);
    expect(game.inspect.count('Emitter')).toBe(2);
  },
  async picking(game) {
    await game.step(3);
    const before = valuesOf(game, 'Lamp', 'Lamp.lit');
    await click(game, 0.5, 0.53);
    expect(valuesOf(game, 'Lamp', 'Lamp.lit').filter((lit, row) => lit !== before[row])).toHaveLength(5);
  },
  async physics(game) {
    await game.step(60);
    const standing = Math.max(...valuesOf(game, 'Brick', 'Transform.x'));
    expect(standing).toBeCloseTo(274, -1);
    await game.step(140);
    expect(Math.max(...valuesOf(game, 'Brick', 'Transform.x'))).toBeGreaterThan(standing + 50);
  },
  async models(game) {
    await game.step(300);
    const highest = () => Math.max(...valuesOf(game, 'Toy', 'Transform3D.y'));
    expect(highest()).toBeCloseTo(0.5, 1);
    await click(game, 0.5, 0.43);
    await game.step(20);
    expect(highest()).toBeGreaterThan(2);
  },
  async checkpoints(game) {
    // With no flap, it falls out of the picture in a second and a half.
    await game.step(100);
    expect(game.tick).toBeLessThan(20);
    expect(named(game, 'ship', 'Transform.y')).toBeGreaterThan(0);
  },
};

test.each(FILES)('%s does what it says, with no error, and its world can be saved', async (file) => {
  const game = await play(readFileSync(join(FOLDER, file), 'utf8'));
  const errors = record(game, 'error');
  await CLAIMS[file.replace('.ts', '')](game);
  await game.load(await game.save());
  await game.step(2);
  expect([...errors, ...game.inspect.logs()]).toEqual([]);
});

test("the examples type-check against the built package, with a new project's settings", () => {
  const { config } = ts.readConfigFile(join(root, 'web/tools/starters/ts/tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
  const types = join(distFolder, 'types/api/game');
  options.paths = { 'stoa-engine/game': [types], 'stoa-engine/game/*': [`${types}/*`] };
  const paths = FILES.map((file) => join(FOLDER, file));
  expect(typeErrors(paths, options)).toEqual([]);
});

test('every kind of loop and function calls the guard with its line, and still means the same', async () => {
  const sites = new Set();
  const code = `import { command, game, string } from 'stoa-engine/game';
    const wrap = (n: number) => ({ n });
    function count(found: unknown[] = []) {
      outer: for (let i = 0; i < 2; i++) for (const j of [1, 2]) if (j > 1) continue outer; else found.push(i)
      for (const key in wrap(2)) found.push(key);
      do found.push(2 ** 3); while (found.length < 5)
      while (found.pop() === 8);
      return [0].map((a) => (b: number) => a + b).map((add) => add(7) + found.join())[0];
    }
    export default game({ commands: [command('count', {}, () => count(), { result: string })] }) // the end`;
  const game = await play(code, (site) => sites.add(site));
  expect(await game.commands.count()).toBe('70,1');
  expect([...sites].sort((a, b) => a - b)).toEqual([-10, -8, -3, -2, 4, 5, 6, 7]);
});

test.each(['let x: = 1;', 'foo(1,, 2);', "const text = 'open;", 'let twice, twice;', 'await 1;', 'x +* 2;'])(
  'the mistake in `%s` has its line, also deep in arrow functions',
  (mistake) => {
    const code = `task('a', (world: World): void => {\n  [1].map((n) => {\n    n++;\n    ${mistake}\n  });\n});`;
    expect(() => compile(code, '')).toThrow(expect.objectContaining({ loc: expect.objectContaining({ line: 4 }) }));
  },
);

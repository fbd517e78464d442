// The ways in which ordinary JavaScript could break a world, and what becomes of each.
import { describe, expect, test } from '@jest/globals';
import { failureOf, MODES, record, useGames } from './support/games.js';
import { buildScript, scriptStarter } from './support/scripts.js';

const startGame = useGames();
const startScript = scriptStarter(startGame);

const ARRAYS = {
  declarations: `
    const Cell = component('Cell', { value: f32 });
    const Bulk = prefab('Bulk', { columns: { load: array(f64, 128) } });
    const Plan = state('Plan', { grow: bool });
    const kept = scratch({});
    const count = system('count', Cell, { value: update(Cell.value) }, (chunk) => {
      kept.chunk = chunk;
      if (Plan.grow) world.spawnMany(40000, Bulk);
      Plan.grow = false;
      for (let i = 0; i < chunk.count; i++) chunk.value[i] += 1;
    });
    const meddle = task('meddle', () => kept.chunk.value.fill(-1));`,
  options: 'systems: [count, meddle], onStart: () => world.spawnMany(5000, Cell)',
  calls: { grow: 'Plan.grow = true', meddle: 'kept.chunk.value.fill(-1)', entity: 'kept.chunk.entity(0)' },
};

const CHANCE = {
  declarations: `
    const Dot = component('Dot', { x: f64, label: string });
    const drift = task('drift', () => {
      const x = Math.sin(Math.random() * 9) ** 3 + Math.pow(1.1, world.time) + world.shuffle([1, 2, 3])[0];
      world.spawn(Dot({ x, label: (x * 1e4).toLocaleString() }));
    });`,
  options: 'systems: [drift]',
  calls: { power: 'let x = 3; x **= 2; return [x, (-2) /* ** */ ** 3 ** 1, String(2n ** 70n), 10 ** -2]' },
};

describe.each(MODES)('%s', (mode) => {
  test('an array that is kept writes nowhere, and one in use outlasts a growth of memory', async () => {
    const { game, call } = await startScript(ARRAYS, { mode });
    await game.step(1);
    const before = game.inspect.retain();
    await call.meddle();
    await call.grow();
    await game.step(2);
    expect(game.inspect.count('Bulk')).toBe(40000);
    expect(new Set(game.inspect.column('Cell.value').values)).toEqual(new Set([3]));
    expect(new Set(before.column('Cell.value').values)).toEqual(new Set([1]));
    record(game, 'error');
    expect((await failureOf(call.entity)).message).toMatch(/^A row must be asked for in its system's body/);
  });

  test('an exception gives the system, tick, file and line, and the game goes on', async () => {
    const { game } = await startScript(
      {
        files: {
          'rules/harm.ts': 'interface Orc { hp: number }\n\nexport function harm(orc: Orc) {\n  orc.hp -= 1;\n}\n',
        },
        declarations: `import { harm } from './rules/harm';
          const Cell = component('Cell', { value: f32 });
          const fight = system('fight', Cell, { value: update(Cell.value) }, ({ value }) => {
            value[0] += 1;
            if (world.tick === 3) harm(undefined);
            value[1] += 1;
          });`,
        options: 'systems: [fight], onStart: () => world.spawnMany(2, Cell)',
      },
      { mode },
    );
    const errors = record(game, 'error');
    await game.step(5);
    expect(errors).toEqual([expect.objectContaining({ code: 'SCRIPT_ERROR', system: 'fight', tick: 3, fatal: false })]);
    expect(errors[0].message).toMatch(/^TypeError: .*, at game\/rules\/harm.ts:4 \(in fight, at tick 3\)/);
    expect([...game.inspect.column('Cell.value').values]).toEqual([5, 4]);
  });
});

test('Math has one result in both modes, in a replay and after a restore, and another with another seed', async () => {
  const hashOf = async (options) => {
    const { game } = await startScript(CHANCE, options);
    await game.step(40);
    return { game, hash: await game.inspect.hash() };
  };
  const { game, hash } = await hashOf({ record: true });
  const others = [{ mode: 'worker' }, { checkRestore: 4 }, { replay: await game.recording.save() }, { seed: 1 }];
  const same = [];
  for (const options of others) same.push((await hashOf(options)).hash === hash);
  expect(same).toEqual([true, true, true, false]);
  expect(game.inspect.column('Dot.label').values[0]).toMatch(/^\d\d?,\d{3}\.\d+$/);
  expect(await (await startScript(CHANCE)).call.power()).toEqual([9, -8, String(2n ** 70n), 0.01]);
});

test('clocks and timers are refused, with the alternative', async () => {
  const calls = {
    now: 'Date.now()',
    date: 'new Date()',
    clock: 'performance.now()',
    timer: 'setTimeout(() => {}, 1)',
    global: 'globalThis.Date.now()',
  };
  const { game, call } = await startScript({
    calls: { ...calls, fixed: 'return [new Date(0).getTime(), typeof document]' },
  });
  record(game, 'error');
  for (const name of Object.keys(calls)) {
    const { code, message } = await failureOf(call[name]);
    expect([code, message]).toEqual(['NONDETERMINISTIC', expect.stringMatching(/so use .*world\..*game\.ts:\d/)]);
  }
  expect(await call.fixed()).toEqual([0, 'undefined']);
});

test('state outside the world is found and named, and constants are not', async () => {
  const { game, call } = await startScript({
    declarations: `let score = 0;
      const config = { orcs: { speeds: [1, 2] }, get time() { return world.time; } };
      const seen = new Set();
      function counter() { let count = 0; return () => count++; }
      const next = counter();
      const grid = new Uint8Array(9000);
      const buffer = scratch(new Float32Array(4)), Score = state('Score', { points: u32, last: array(u32, 2) }), { last } = Score;
      const tidy = task('tidy', () => (buffer[0] = last[0] = Score.points++ | 0, buffer[1] = 0 + config.time));`,
    options: 'systems: [tidy]',
    calls: {
      score: 'score++',
      config: 'config.orcs.speeds[1]++',
      seen: 'seen.add(1)',
      next: 'next()',
      grid: 'grid[8999] = 1',
    },
  });
  const errors = record(game, 'error');
  await game.step(200);
  expect(errors).toEqual([]);
  for (const change of Object.values(call)) {
    await change();
    await game.step(200);
  }
  expect(errors.map(({ code, message }) => `${code} ${message.split(', holds')[0]}`)).toEqual([
    'HIDDEN_STATE score, at game/game.ts:1',
    'HIDDEN_STATE config.orcs.speeds, at game/game.ts:2',
    'HIDDEN_STATE seen, at game/game.ts:3',
    'HIDDEN_STATE count, at game/game.ts:4',
    'HIDDEN_STATE grid, at game/game.ts:6',
  ]);
});

test('a generator that a module keeps is named', async () => {
  const { game } = await startScript({ declarations: 'function* waves() { yield 1; }\nconst script = waves();' });
  expect((await failureOf(() => game.step(1))).message).toMatch(
    /^the generator script, at game\/game.ts:2, holds state/,
  );
});

test('a recursion with no end stops the game at its line, and the world can still be read', async () => {
  const { game } = await startScript({
    declarations: `const Orc = prefab('Orc');\nconst down = (n) => down(n + 1) + 1;\nconst dive = task('dive', () => down(0));`,
    options: 'systems: [dive], onStart: () => world.spawn(Orc)',
  });
  const errors = record(game, 'error');
  await failureOf(() => game.step(1));
  expect(errors).toEqual([expect.objectContaining({ code: 'TRAP', fatal: true, system: 'dive' })]);
  expect(errors[0].message).toContain('game/game.ts:2');
  expect(game.inspect.count('Orc')).toBe(1);
});

test.each([
  ['const a = ;', /game.ts:1:\d+/],
  ['\nconst wait = async () => {};', /game.ts:2: A game's code can't wait for a promise/],
  ['[1].sort(() => Math.random() - 0.5);', /game.ts:1: Sorting at random.*world.shuffle/],
  ["\ntask('t', function* () {});", /t has an async function or a generator.*sequence\(\), at game\/game.ts:2/],
  ['\n\nworld.spawn();', /no world yet .* onStart, at game\/game.ts:3/],
  ['Math.random();', /can't use Math.random\(\) while its modules load/],
  ["prefab('Orc', { onmount() {} });", /Orc has no option "onmount" \(there are .*onMount/],
  ["component('Transform', { x: f32 });", /has another Transform, which is \{ x: f32, y: f32/],
  ["prefab('Orc', { has: [Sprite({ colour: 1 })] });", /Sprite has no column "colour"/],
  ["prefab('Orc', { has: [Sprite] });", /lacks `uses: \[layer2d\]`/],
])('%j does not build', async (text, message) => {
  const error = await failureOf(() => buildScript(`${text}\nexport default game({});`));
  expect([error.code, error.message]).toEqual(['BUILD_FAILED', expect.stringMatching(message)]);
});

test("a property of one's own on an entity, and other slips, are refused by name", async () => {
  const { game, call } = await startScript({
    declarations: `
      const Purse = state('Purse', { gold: u32 });
      const waves = sequence('waves', {}, (steps) => steps.do(() => (Purse.gold -= 1)).wait());`,
    options: 'uses: [layer2d]',
    calls: {
      own: 'world.spawn().hp = 7',
      id: 'world.entity(world.spawn())',
      waves: 'waves.start()',
      random: 'return Array.from({ length: 200 }, () => Math.floor(world.random(3)))',
      upTo: 'return Array.from({ length: 200 }, () => Math.floor(world.random(undefined, 3)))',
    },
  });
  record(game, 'error');
  expect((await failureOf(call.own)).message).toMatch(/^An entity has no property hp, so keep that in a component/);
  expect((await failureOf(call.id)).message).toMatch(/^An id must be a number/);
  expect((await failureOf(call.waves)).message).toMatch(/Purse.gold .* That ended the sequence waves/);
  for (const draw of [call.random, call.upTo]) expect(new Set(await draw())).toEqual(new Set([0, 1, 2]));
});

test.each(['Array', 'Float32Array', 'Float64Array'])('NaN in a batch of values in %s changes nothing', async (kind) => {
  const values = `[Cell.value, ${kind}.of(3, NaN)]`;
  const { game, call } = await startScript({
    declarations: "const Cell = component('Cell', { value: f32 });",
    options: `onStart: () => world.spawnMany(2, Cell, [Cell.value, ${kind}.of(1, 2)])`,
    calls: { spawn: `world.spawnMany(2, Cell, ${values})`, set: `setMany(world.all(Cell), ${values})` },
  });
  record(game, 'error');
  for (const batch of [call.spawn, call.set])
    expect((await failureOf(batch)).message).toMatch(/^Cell.value must be a number, .*NaN/);
  await game.step(1);
  expect([...game.inspect.column('Cell.value').values]).toEqual([1, 2]);
});

test('a child that serves as a point of the world is where it is in the world', async () => {
  const { game, call } = await startScript({
    options: `uses: [layer2d], onStart() {
      const tower = world.spawn(Transform({ x: 500 }));
      world.spawn(Transform({ x: 10 }), { name: 'gun', parent: tower });
      world.spawn(Spatial, Transform({ x: 510, y: 20 }), { name: 'foe' });
    }`,
    calls: {
      aim: `const [gun, foe] = [world.find('gun'), world.find('foe')];
        lookAt(foe, gun);
        return [nearest(gun, 50) === foe, inCircle(gun, 50).length, foe.rotation, gun.x]`,
    },
  });
  await game.step(1);
  expect(await call.aim()).toEqual([true, 1, expect.closeTo(-Math.PI / 2), 10]);
});

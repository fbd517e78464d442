// Behaviours, events, sequences, scenes, input and the engine's modules, from TypeScript.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildFolder, root } from '../support/built.js';
import { failureOf, record, until, useGames } from './support/games.js';
import { scriptStarter } from './support/scripts.js';

const startScript = scriptStarter(useGames());
const LOG = `const Log = state('Log', { text: string }); const say = (word) => void (Log.text += word + ' ');`;
const TAKE = 'const { text } = Log; Log.text = ""; return text.trim()';

const SCRIPTS = {
  declarations: `${LOG}
    const Hit = event('Hit', { amount: i32(1), by: entity }, { toPage: true });
    const Shield = behaviour('Shield', {
      options: { strength: i32(2) }, state: { taken: i32, steps: u32 },
      onMount: ({ options }) => say('up' + options.strength),
      onStep: ({ state }) => state.steps++,
      onUnmount: ({ state }) => say('down' + state.taken),
    });
    const Knight = prefab('Knight', { has: [Shield({ strength: 5 })] });
    on(Shield, Hit, ({ amount }, { options, state, stop }) => { state.taken += amount; if (amount < options.strength) stop(); });
    on(Knight, Hit, ({ amount, by }, { entity, target }) => say(\`ouch\${amount}\${by === entity && target === entity}\`));
    on(Hit, ({ amount }) => say('heard' + amount));
    const beep = sequence('beep', { word: string('beep') }, (steps) => steps.do(({ my }) => say(my.word)).wait());
    const volley = sequence('volley', { shots: u32(3), fired: u32 }, (steps) => steps
      .repeat(({ my }) => my.shots, (steps) => steps.do(({ my }) => say(\`\${++my.fired}@\${world.tick}\`)).wait(0.05))
      .until(() => world.tick >= 20)
      .if(({ owner }) => owner === null, (steps) => steps.run(beep), (steps) => steps.run(beep, ({ my }) => ({ word: 'of' + my.shots })))
      .do(() => say('end')));
    const spin = sequence('spin', {}, (steps) => steps.repeat(Infinity, (steps) => steps.do(() => {})));`,
  calls: {
    take: TAKE,
    fight: `const knight = world.spawn(Knight, { name: 'knight' });
      return [Hit.send(knight, { by: knight }), Hit.send(knight, { amount: 7, by: knight }), Hit.emit({ amount: 9 }, Knight)]`,
    disarm: `const knight = world.find('knight'); const { steps } = knight.get(Shield).state;
      return [steps, knight.has(Shield), knight.remove(Shield).has(Shield), knight.add(Shield).get(Shield).options.strength]`,
    start: 'return volley.isRunning(volley.start(world.spawn(), { shots: 2 }))',
    stop: 'const run = volley.start(); volley.stop(run); return volley.isRunning(run)',
    spin: 'spin.start()',
  },
};

test('behaviours have options, state, hooks and listeners, and events reach the page', async () => {
  const { game, call } = await startScript(SCRIPTS);
  const hits = record(game, 'Hit');
  expect(await call.fight()).toEqual([false, true, true]);
  expect(await call.take()).toBe('up5 ouch7true heard7 ouch9false');
  expect(hits.map(({ amount }) => amount)).toEqual([7, 9]);
  await game.step(4);
  expect(await call.disarm()).toEqual([4, true, false, 2]);
  expect(await call.take()).toBe('down17 up2');
});

test('a sequence keeps its place across a checkpoint, and in a save', async () => {
  const { game, call } = await startScript(SCRIPTS, { checkRestore: 4 });
  expect(await call.start()).toBe(true);
  await game.step(1);
  const [mark, save] = [await game.checkpoint(), await game.save()];
  const loaded = await startScript(SCRIPTS, { load: save, mode: 'worker' });
  for (const run of [{ game, call }, { game, call }, loaded]) {
    await run.game.step(30);
    expect(await run.call.take()).toBe('1@0 2@3 of2 end');
    await game.restore(mark);
  }
  expect(await call.stop()).toBe(false);
  record(game, 'error');
  expect((await failureOf(call.spin)).message).toMatch(/^spin has a loop that never waits/);
});

const LEVEL = JSON.stringify({
  version: 1,
  templates: { Crate: { components: { Sprite: { width: 9 } } } },
  scenes: { Yard: { entities: [{ template: 'Crate', name: 'crate' }] } },
});
const STAGE = {
  files: {
    'assets/level.scene.json': LEVEL,
    'assets/rocket.png': readFileSync(join(root, 'demos/hello/assets/rocket.png')),
  },
  declarations: `${LOG}
    sceneFile('level', 'level.scene.json');
    const rocket = image('rocket', 'rocket.png', { columns: 3, frames: ['idle', 'burn'] });
    const Jumped = event('Jumped');
    const jump = action('jump', { controls: ['Space'], onPress: Jumped });
    const steer = action('steer', steering);
    on(Jumped, () => say(\`jump\${jump.pressed}\${steer.value.x}\`));
    const Room = state('Room', { depth: u32, steps: u32 });
    const age = task('age', () => Room.steps++);
    const Cave = scene('Cave', { state: Room, systems: [age],
      onMount: (_, load) => world.spawn({ name: 'bat' + load.state(Room).depth }), onUnmount: () => say('bye') });
    const Ship = prefab('Ship', { has: [Sprite({ texture: rocket }), Spatial({ radius: 5 }), Pickable] });
    const rise = timeline('rise', { tracks: [track(Transform.y, [0, 0], [0.1, 60]), track(Sprite.tint, [0, '#000'], [0.1, '#fff'])] });
    const burn = clip('burn', { first: 1, count: 2, fps: 30 });
    on(Ship, TimelineFinished, ({ timeline }) => say(timeline));
    on(SlotDone, ({ action, name, code }) => say(action + name + code));
    const score = channel('score', struct('Pair', { a: u8, b: string }));`,
  options: `uses: [layer2d, picking, slots], onStart() { Stage.design_width = Stage.design_height = 400; }`,
  calls: {
    take: TAKE,
    load: `Cave.load({ depth: 1 }); Cave.load({ depth: 2 }).paused = true; loadScene('Yard'); score.show({ b: 'two' });
      return spawnTemplate('Crate', Transform({ x: 3 })).get(Sprite).width`,
    scenes: `const [one, two] = world.scenes; const found = [world.scenes.map((s) => s.name), one.state(Room).steps,
      two.state(Room).steps, world.find('bat2').scene === two, world.find('bat2', one), world.find('crate').get(Sprite).width];
      one.unload(); return [...found, one.loaded]`,
    fly: `const ship = world.spawn(Ship, Transform({ x: 100 }), { name: 'ship' }); rise.play(ship);
      burn.play(world.spawn(Ship, Transform({ x: 104, y: 60 }), { name: 'other' }));
      return [ship.get(Sprite).texture, rocket.frameCount, rocket.findFrame('burn'), rocket.frameSize(0).x * 3 === rocket.size.x]`,
    look: `const [ship, other] = [world.find('ship'), world.find('other')]; const pairs = [];
      eachOverlap({}, {}, (a, b) => pairs.push([a.name, b.name].sort()));
      return [ship.y, ship.get(Sprite).tint, other.get(Sprite).frame, distance(ship, other), toWorld(ship, { x: 1, y: 1 }),
        inCircle({ x: 92, y: 60 }, 4).map((e) => e.name), nearest(ship, 50, { except: ship }) === other, pairs,
        pickAll(worldToCanvas(ship)).length, canvasToWorld({ x: 1, y: 0.5 }), ease('inQuad', 0.5)]`,
    store: `setSetting('volume', '3'); saveSlot('one')`,
    stored: `return [getSetting('volume'), getSetting('none'), slotNames()]`,
  },
};

test('scenes, scene files, channels and input', async () => {
  const { game, call } = await startScript(STAGE);
  expect(await call.load()).toBe(9);
  game.input.tap('jump');
  game.input.press('steer', { x: -1 });
  await game.step(3);
  expect(game.channels.score.value).toEqual({ a: 0, b: 'two' });
  expect(await call.scenes()).toEqual([['Cave', 'Cave', 'Yard'], 3, 0, true, null, 9, false]);
  expect(await call.take()).toBe('jumptrue-1 bye');
});

test('images, timelines, transforms, the grid, cameras and picking', async () => {
  const { game, call } = await startScript(STAGE);
  expect(await call.fly()).toEqual(['rocket', 3, 1, true]);
  await game.step(10);
  expect(await call.take()).toBe('burn rise');
  const found = [['ship'], true, [['other', 'ship']], 2, { x: 200, y: 0 }, 0.25];
  expect(await call.look()).toEqual([60, 0xffffffff, 2, 4, { x: 101, y: 61 }, ...found]);
});

test('slots and settings', async () => {
  const { game, call } = await startScript(STAGE, { storage: join(buildFolder, 'scripts', 'storage') });
  const done = record(game, 'SlotDone');
  await call.store();
  await until(() => done.length > 0);
  expect([await call.stored(), await call.take()]).toEqual([['3', null, ['one']], 'saveone']);
});

test('physics: bodies, contacts, impulses and rays', async () => {
  const { game, call } = await startScript({
    declarations: `${LOG}
      const Ball = prefab('Ball', { has: [RigidBody, Collider({ shape: 'circle', radius: 10 })] });
      on(Ball, ContactEnter, ({ other }) => say(other.name));`,
    options: `uses: [physics], onStart() {
      world.spawn(Collider({ shape: 'polygon', points: points({ x: -99, y: 0 }, { x: 0, y: -50 }, { x: 99, y: 0 }) }), { name: 'floor' });
      world.spawn(Ball, Transform({ y: 40 }), { name: 'ball' }); }`,
    calls: {
      take: TAKE,
      look: `const ball = world.find('ball'); const hit = castRay({ x: 0, y: 99 }, { x: 0, y: -99 }, { except: ball });
        applyImpulse(ball, { x: 0, y: 300 * bodyMass(ball) });
        return [Math.round(ball.y), hit.body.name, hit.normal, overlapPoint(ball)[0] === ball, countPhysics().bodies]`,
    },
  });
  await game.step(60);
  expect(await call.take()).toBe('floor');
  expect(await call.look()).toEqual([expect.closeTo(10.5, -0.1), 'floor', { x: 0, y: expect.closeTo(1) }, true, 2]);
  await game.step(1);
  expect(game.inspect.column('RigidBody.velocity_y').values[0]).toBeCloseTo(300 - 500 / 60, 2);
});

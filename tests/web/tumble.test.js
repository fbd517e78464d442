import { describe, expect, test } from '@jest/globals';
import { MODES, record, useGames } from './support/games.js';
import { importSource } from './support/source.js';

const startGame = useGames();

/** Tumble, with helpers that take an entity's path or number. */
async function open(options) {
  const game = await startGame('tumble', { seed: 1, ...options });
  const { inspect, input } = game;
  const errors = record(game, 'error');
  const idOf = (entity) => (typeof entity === 'string' ? inspect.find(entity) : entity);
  const poseOf = (entity) => inspect.entity(idOf(entity)).components.WorldTransform;
  const put = (entity, x, y) =>
    Promise.all([inspect.set(idOf(entity), 'Transform.x', x), inspect.set(idOf(entity), 'Transform.y', y)]);
  const pointAt = (x, y) => {
    const [{ width, height }] = inspect.views();
    const point = inspect.worldToCanvas(x, y);
    input.movePointer(point.x / width, 1 - point.y / height);
  };
  const stepUntil = async (condition, most) => {
    for (let steps = 0; !condition(); steps += 5) {
      if (steps >= most) throw new Error(`Not within ${most} steps: ${condition}`);
      await game.step(5);
    }
  };
  await game.step(1);
  return { game, inspect, input, errors, poseOf, put, pointAt, stepUntil };
}

test('left alone, the stacks and the ragdoll stand and sleep, while the updraught holds its balls up', async () => {
  const { game, inspect, errors, poseOf } = await open();
  const standing = ['Crate', 'Pillar', 'Lintel', 'Domino', 'Brick', 'Shelf ball'].flatMap((name) =>
    inspect.named(name),
  );
  standing.push(inspect.find('Ragdoll/Head'));
  expect(standing).toHaveLength(69);
  const before = standing.map(poseOf);
  await game.step(600);
  const moved = standing.map(poseOf).map(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y));
  expect(Math.max(...moved)).toBeLessThan(8);
  expect(standing.filter((id) => inspect.value(id, 'RigidBody.awake'))).toEqual([]);
  expect(inspect.named('Ball').filter((id) => poseOf(id).y > 80)).toHaveLength(3);
  expect(game.channels.goals.value).toBe(0);
  expect(errors).toEqual([]);
});

test('the car crosses the bridge, which sags under it, and comes back when it falls off the world', async () => {
  const { game, inspect, input, errors, poseOf, put, stepUntil } = await open();
  await game.step(60);
  const lowest = () => Math.min(...inspect.named('Plank').map((id) => poseOf(id).y));
  const unladen = lowest();
  input.setControl('ArrowRight', 1);
  await stepUntil(() => poseOf('Car/Chassis').x > 1050, 600);
  expect(lowest()).toBeLessThan(unladen - 3);
  expect(poseOf('Car/Chassis').y).toBeGreaterThan(lowest());
  await stepUntil(() => poseOf('Car/Chassis').x > 2900, 900);
  expect(Math.abs(poseOf('Eye').x - poseOf('Car/Chassis').x)).toBeLessThan(400);
  await stepUntil(() => poseOf('Car/Chassis').y > 170, 200);
  input.setControl('ArrowRight', 0);

  for (const part of inspect.query({ parent: inspect.find('Car') })) await put(part, 8000, -880);
  await game.step(180);
  expect(Math.abs(poseOf('Car/Chassis').x + 60)).toBeLessThan(60);
  expect(poseOf('Car/Chassis').y).toBeGreaterThan(30);
  expect(errors).toEqual([]);
});

test('a crate that is dragged and let go flies on', async () => {
  const { game, inspect, input, poseOf, pointAt } = await open();
  const crate = inspect.named('Crate').sort((a, b) => poseOf(b).y - poseOf(a).y)[0];
  const { x, y } = poseOf(crate);
  pointAt(x, y);
  input.setControl('PointerPrimary', 1);
  for (let i = 0; i <= 10; i++) {
    await game.step(1);
    pointAt(x - 14 * i, y + 5 * i);
  }
  expect(inspect.value(inspect.find('Hand'), 'Joint.body')).toBe(crate);
  input.setControl('PointerPrimary', 0);
  await game.step(1);
  expect(inspect.find('Hand')).toBeNull();
  const released = poseOf(crate).x;
  await game.step(20);
  expect(released - poseOf(crate).x).toBeGreaterThan(180);
});

test('the dominoes push their ball through the goal, which counts it and lights up', async () => {
  const { game, inspect, stepUntil } = await open();
  await inspect.set(inspect.named('Domino')[0], 'RigidBody.spin', -5);
  await stepUntil(() => game.channels.goals.value > 0, 900);
  const { Goal, Text, Figure } = inspect.entity(inspect.find('Goal')).components;
  expect([Goal.count, Text.text]).toEqual([1, '1']);
  expect(Figure.flash).toBeGreaterThan(1);
  expect(inspect.count('Spark')).toBeGreaterThanOrEqual(50);
});

test('the lift reaches the summit, the ferry carries its cargo and the paddle wheel turns', async () => {
  const { game, inspect, poseOf } = await open();
  await game.step(330);
  expect(poseOf('Lift').y).toBeCloseTo(310, -1);
  expect(poseOf('Cargo').x).toBeCloseTo(1250, -1);
  expect(inspect.value(inspect.find('Paddle wheel'), 'RigidBody.spin')).toBeGreaterThan(1);
});

test('dropped things are limited and go when they fall, and a reset leaves no body behind', async () => {
  const { game, inspect, errors, put } = await open();
  const census = () => [game.channels.bodies.value, inspect.count('RigidBody'), inspect.count('Joint')];
  const before = census();
  await game.commands.drop({ toy: 'ball' });
  await put('Dropped', 0, -1000);
  await game.step(2);
  expect(census()).toEqual(before);

  for (let i = 0; i < 60; i++) await game.commands.drop({ toy: i % 3 ? 'any' : 'ragdoll' });
  await game.step(30);
  expect(inspect.count('Loose.dropped')).toBeGreaterThan(140);
  expect(inspect.count('Loose.dropped')).toBeLessThan(160);
  await game.commands.reset();
  await game.step(1);
  expect(census()).toEqual(before);
  expect(errors).toEqual([]);
});

test('the same play gives the same hash in a worker and inline', async () => {
  const hashes = [];
  for (const mode of MODES) {
    const { game, inspect, input } = await open({ mode });
    input.setControl('ArrowRight', 1);
    input.setControl('KeyE', 1);
    await game.step(240);
    expect(inspect.count('Loose.dropped')).toBeGreaterThan(30);
    hashes.push(await inspect.hash());
  }
  expect(hashes[0]).toEqual(hashes[1]);
});

describe("the inspector's colliders", () => {
  const load = () => importSource('devtools/inspector/overlay/physics-shapes.ts');
  const rounded = ({ points }) => points.map(({ x, y }) => [Math.round(x), Math.round(y)]);

  test('are those in view, in their states, with their joints', async () => {
    const { collidersIn, jointsIn, hasPhysics } = await load();
    const { game, inspect } = await open();
    await game.step(150);
    await inspect.set(inspect.find('Crown'), 'RigidBody.enabled', false);
    const view = { ...inspect.views()[0], width: 2000 };
    const found = (shapes, path) => shapes.find(({ entity }) => entity === inspect.find(path));
    const colliders = collidersIn(inspect, view);
    const paths = ['Square', 'Ferry', 'Ball', 'Domino', 'Goal', 'Crown', 'Lift'];
    expect(paths.map((path) => found(colliders, path)?.state)).toEqual([
      ...['static', 'kinematic', 'dynamic', 'asleep', 'trigger', 'disabled'],
      undefined,
    ]);
    expect(found(colliders, 'Car/Chassis/Cabin').state).toBe(found(colliders, 'Car/Chassis').state);
    expect(found(colliders, 'Square').closed).toBe(false);
    expect(rounded(found(colliders, 'Square')).flat()).toEqual([-1100, -2400, -1100, 0, 800, 0, 800, -2400]);
    const rope = found(jointsIn(inspect, view), 'Wrecking ball/Weight');
    expect(rounded(rope).flat()).toEqual([-500, 160, -500, 160, -500, 560, -500, 560]);
    expect([hasPhysics(inspect), hasPhysics((await startGame('swarm')).inspect)]).toEqual([true, false]);
  });

  test("follow a paused edit of a sprite's size, a scale and an offset", async () => {
    const { collidersIn } = await load();
    const { inspect } = await open();
    const shelf = inspect.find('Shelf');
    const edits = { 'Sprite.width': 100, 'Transform.scale_x': 2, 'Collider.offset_x': 5 };
    for (const [path, value] of Object.entries(edits)) await inspect.set(shelf, path, value);
    const capsule = collidersIn(inspect, inspect.views()[0]).find(({ entity }) => entity === shelf);
    expect([capsule.radius, ...rounded(capsule).flat()]).toEqual([7, 20 - 93, 380, 20 + 93, 380]);
  });
});

test('bricks do not stop the lift', async () => {
  const { game, inspect, poseOf, put } = await open();
  const bricks = inspect.named('Brick').slice(0, 4);
  await game.step(330);
  for (const [index, brick] of bricks.entries()) {
    await inspect.setParent(brick, null);
    await inspect.set(brick, 'RigidBody.type', 'static');
    await put(brick, 4880, 100 + 33 * index);
  }
  await game.step(300);
  expect(poseOf('Lift').y).toBeLessThan(10);
});

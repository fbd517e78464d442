// The contenders in TypeScript of move_1m and spawn_ts. `benchmarkSum` lets a case check the world.
import { component, f32, game, pass, prefab, read, system, task, update, world } from 'stoa-engine/game';
import type { Column, GameOptions, Selection } from 'stoa-engine/game';
import { layer2d, Sprite, Transform } from 'stoa-engine/game/2d';

declare const benchmarkCase: 'move' | 'spawn' | undefined;

function offerSum(of: Selection, x: Column<number, Float32Array>, y: Column<number, Float32Array>) {
  const addUp = pass('addUp', of, { x: read(x), y: read(y) }, ({ x, y, count }, total: { sum: number }) => {
    for (let i = 0; i < count; i++) total.sum += x[i] + y[i];
  });
  const benchmarkSum = () => {
    const total = { sum: 0, count: world.count(of) };
    addUp.run(total);
    return total;
  };
  Object.assign(globalThis, { benchmarkSum });
}

function moving(): GameOptions {
  const Position = component('Position', { x: f32, y: f32 });
  const Velocity = component('Velocity', { x: f32, y: f32 });
  const Mover = prefab('Mover', { has: [Position, Velocity] });
  const terms = { x: update(Position.x), y: update(Position.y), vx: read(Velocity.x), vy: read(Velocity.y) };
  const move = system('move', Mover, terms, ({ x, y, vx, vy, count, dt }) => {
    for (let i = 0; i < count; i++) {
      x[i] += vx[i] * dt;
      y[i] += vy[i] * dt;
    }
  });
  offerSum(Mover, Position.x, Position.y);
  const onStart = () => {
    for (let i = 0; i < 1_000_000; i++) world.spawn(Mover, Velocity({ x: i % 7, y: i % 5 }));
  };
  return { systems: [move], stepsPerSecond: 64, onStart };
}

function spawning(): GameOptions {
  const Bullet = prefab('Bullet', { has: [Sprite] });
  const clear = system('clear', Bullet, {}, ({ entity, count }) => {
    for (let i = 0; i < count; i++) entity(i).destroy();
  });
  const fire = task('fire', () => {
    if (world.tick % 2) return;
    for (let i = 0; i < 10_000; i++) world.spawn(Bullet, Transform({ x: i % 100, y: i % 7 }), Sprite({ width: 4 }));
  });
  offerSum(Bullet, Transform.x, Transform.y);
  return { uses: [layer2d], systems: [clear, fire] };
}

export default game(typeof benchmarkCase === 'string' && benchmarkCase === 'spawn' ? spawning() : moving());

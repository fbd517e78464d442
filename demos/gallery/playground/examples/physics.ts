// A RigidBody falls, and a Collider gives it a shape.
// Click to throw a ball at the pyramid. Try a GRAVITY of -100.
import { action, game, on, prefab } from 'stoa-engine/game';
import { rgba, task, world, type Point } from 'stoa-engine/game';
import { canvasToWorld, sound, Sprite, Stage, Transform } from 'stoa-engine/game/2d';
import { Collider, ContactEnter, physics } from 'stoa-engine/game/physics';
import { Physics, RigidBody } from 'stoa-engine/game/physics';

const GRAVITY = -700;

const aim = action('aim', { pointer: true, controls: ['PointerPrimary'] });
const knock = sound('knock', 'knock.wav');

const Brick = prefab('Brick', {
  has: [RigidBody, Collider({ width: 34, height: 34 }), Sprite({ width: 32 })],
});
const Ball = prefab('Ball', {
  has: [
    RigidBody,
    Collider({ shape: 'circle', radius: 20, density: 6, bounce: 0.4 }),
    Sprite({ shape: 'circle', width: 40, tint: '#fff1d6' }),
  ],
  children: [[Sprite({ shape: 'glow', blend: 'add', width: 150, tint: '#5ad1ff90' })]],
});

on(
  Ball,
  ContactEnter,
  ({ speed }) => speed > 100 && knock.play({ volume: Math.min(1, speed / 900) }),
);

function throwAt({ x, y }: Point) {
  world.spawn(
    Ball,
    Transform({ x: -380, y: 0 }),
    RigidBody({ velocity_x: 1.6 * (x + 380), velocity_y: 1.6 * y + 220 }),
  );
}

const play = task('play', () => {
  Physics.gravity_y = GRAVITY;
  if (aim.pressed) throwAt(canvasToWorld(aim.value));
  if (world.tick === 90) throwAt({ x: 100, y: 40 });
  for (const body of world.all(RigidBody)) if (body.y < -800) body.destroy();
});

export default game({
  uses: [physics],
  systems: [play],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 500,
      background: '#0b0d21',
    });
    // With no RigidBody, a collider stays where it is.
    const size = { width: 720, height: 20 };
    world.spawn(
      Collider(size),
      Sprite({ ...size, tint: '#3a4070' }),
      Transform({ y: -200 }),
    );

    for (let row = 0; row < 9; row++) {
      for (let i = row; i < 9; i++) {
        const place = Transform({ x: 38 * (i - row / 2) - 30, y: 34.5 * row - 172 });
        world.spawn(
          Brick,
          place,
          Sprite({ tint: rgba(0.55 + row / 14, 0.4 + row / 22, 1 - row / 11) }),
        );
      }
    }
  },
});

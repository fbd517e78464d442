// Collect the gems. Each one wakes another mine. Edit any of this while it runs: the world is kept.
import { action, behaviour, channel, clamp, component, f32, game, lerp, prefab } from 'stoa-engine/game';
import { state, steering, system, u32, update, world } from 'stoa-engine/game';
import type { Point } from 'stoa-engine/game';
import { Camera, distance, layer2d, shake, Sprite, Stage, Text, Transform } from 'stoa-engine/game/2d';

const EDGE = { x: 380, y: 250 };

const steer = action('steer', { ...steering, onScreen: 'Steer' });

// What the game remembers goes in a state or a column, so that it can be rewound, saved and reloaded.
const Score = state('Score', { gems: u32, best: u32 });
const score = channel('score', u32);
const Velocity = component('Velocity', { x: f32, y: f32 });

// A behaviour is logic for one entity.
const Pilot = behaviour('Pilot', {
  options: { speed: f32(420) },
  onStep({ entity: ship, options, dt }) {
    const [velocity, { x, y }] = [ship.get(Velocity), steer.value];
    velocity.x = lerp(velocity.x, x * options.speed, 5 * dt);
    velocity.y = lerp(velocity.y, y * options.speed, 5 * dt);
    if (steer.held) burst(ship, '#5fb4ff', 1);

    for (const gem of world.all(Gem)) {
      gem.rotation += 2 * dt;
      if (distance(ship, gem) > 36) continue;
      burst(gem, '#7dffc8', 24);
      gem.destroy();
      world.spawn(Gem, Transform({ x: world.random(-EDGE.x, EDGE.x), y: world.random(-EDGE.y, EDGE.y) }));
      // It starts at the far side.
      const place = Transform({ x: ship.x > 0 ? -EDGE.x : EDGE.x, y: world.random(-EDGE.y, EDGE.y) });
      world.spawn(Mine, place, Velocity(heading(world.random(80, 170))));
      setScore(Score.gems + 1);
    }

    const mines = world.all(Mine);
    if (!mines.some((mine) => distance(ship, mine) < 28)) return;
    for (const mine of mines) {
      burst(mine, '#ff5d73', 40);
      mine.destroy();
    }
    shake(world.find('camera')!, 14, 0.4);
    setScore(0);
  },
});

const Ship = prefab('Ship', { has: [Sprite({ shape: 'circle', width: 30, z: 1 }), Velocity, Pilot] });
const Gem = prefab('Gem', { has: [Sprite({ width: 22, tint: '#7dffc8' })] });
const Mine = prefab('Mine', { has: [Sprite({ shape: 'circle', width: 26, stroke: 6, tint: '#ff5d73' }), Velocity] });
const Spark = prefab('Spark', { has: [Sprite({ shape: 'glow', blend: 'add', width: 36 }), Velocity] });
const Star = prefab('Star', { has: [Sprite({ shape: 'glow', z: -1 })] });

function heading(speed: number): Point {
  const angle = world.random(0, 2 * Math.PI);
  return { x: speed * Math.cos(angle), y: speed * Math.sin(angle) };
}

function burst({ x, y }: Point, tint: `#${string}`, sparks: number) {
  for (let i = 0; i < sparks; i++) {
    world.spawn(Spark, Transform({ x, y }), Sprite({ tint }), Velocity(heading(world.random(2, 8) * (sparks + 10))));
  }
}

function setScore(gems: number) {
  Score.gems = gems;
  Score.best = Math.max(Score.best, gems);
  score.show(gems);
  world.find('score')!.get(Text).text = `Gems ${gems}    Best ${Score.best}`;
}

// A system is logic for a crowd. It gets an array for each column that it names.
const move = system(
  'move',
  Velocity,
  { x: update(Transform.x), y: update(Transform.y), vx: update(Velocity.x), vy: update(Velocity.y) },
  ({ x, y, vx, vy, count, dt }) => {
    for (let i = 0; i < count; i++) {
      x[i] = clamp(x[i] + vx[i] * dt, -EDGE.x, EDGE.x);
      y[i] = clamp(y[i] + vy[i] * dt, -EDGE.y, EDGE.y);
      if (Math.abs(x[i]) === EDGE.x) vx[i] *= -1;
      if (Math.abs(y[i]) === EDGE.y) vy[i] *= -1;
    }
  },
);

const fade = system('fade', Spark, { width: update(Sprite.width) }, ({ width, count, dt, entity }) => {
  for (let i = 0; i < count; i++) {
    width[i] = Math.max(0, width[i] - 60 * dt);
    if (width[i] === 0) entity(i).destroy();
  }
});

export default game({
  uses: [layer2d],
  systems: [move, fade],
  onStart() {
    Object.assign(Stage, { design_width: 800, design_height: 560, background: '#0b0d21' });
    world.spawn(Camera, { name: 'camera' });
    world.spawn(Text({ size: 24, weight: 700, z: 2 }), Transform({ y: 250 }), { name: 'score' });
    world.spawn(Ship, { name: 'player' });
    world.spawn(Gem, Transform({ x: 200 }));
    for (let i = 0; i < 400; i++) {
      const place = Transform({ x: world.random(-900, 900), y: world.random(-900, 900) });
      world.spawn(Star, place, Sprite({ width: world.random(3, 12) }));
    }
    setScore(0);
  },
});

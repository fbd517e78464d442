// A prefab is what an entity is spawned from: components, defaults and children.
// Click to release more lanterns.
import { action, f32, game, prefab, task, world } from 'stoa-engine/game';
import { canvasToWorld, layer2d, Sprite, Stage, Transform } from 'stoa-engine/game/2d';

const release = action('release', { pointer: true, controls: ['PointerPrimary'] });

const Lantern = prefab('Lantern', {
  columns: { lift: f32(40) },
  has: [Sprite({ shape: 'circle', width: 44, height: 52, tint: '#ffb454' })],
  children: [
    [Sprite({ shape: 'glow', blend: 'add', width: 190, tint: '#ff7a3060', z: -1 })],
    [Sprite({ shape: 'glow', width: 44, tint: '#fffbe8', z: 1 }), Transform({ y: -6 })],
    [Sprite({ width: 20, height: 6, tint: '#7a2f2a', z: 1 }), Transform({ y: 25 })],
    [Sprite({ width: 16, height: 5, tint: '#7a2f2a', z: 1 }), Transform({ y: -25 })],
    [Sprite({ width: 2, height: 22, tint: '#ff5d73' }), Transform({ y: -38 })],
  ],
});

// A spawn may give any column another value.
function light(x: number, y: number, size = world.random(0.3, 1)) {
  const tint = world.pick(['#ffb454', '#ff8a5c', '#ff7ba1'] as const);
  world.spawn(
    Lantern({ lift: 60 * size }),
    Sprite({ tint }),
    Transform({ x, y, scale_x: size, scale_y: size }),
  );
}

const drift = task('drift', () => {
  const { x, y } = canvasToWorld(release.value);
  if (release.pressed) light(x, y, 1.3);
  if (world.every(0.7)) light(world.random(-400, 400), -420);

  for (const lantern of world.all(Lantern)) {
    lantern.y += lantern.get(Lantern).lift * world.dt;
    lantern.rotation = 0.15 * Math.sin(lantern.y / 30);
    lantern.x -= 60 * lantern.rotation * world.dt;
    // Its children go with it.
    if (lantern.y > 460) lantern.destroy();
  }
});

export default game({
  uses: [layer2d],
  systems: [drift],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 500,
      background: '#120c2b',
    });
    for (let i = 0; i < 30; i++) light(world.random(-400, 400), world.random(-420, 300));
  },
});

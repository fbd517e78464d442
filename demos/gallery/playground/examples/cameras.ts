// A camera follows the ship, and a second one draws a map in the corner.
// Click the game. Left and right steer, the wheel zooms, and Space shakes.
import { action, clamp, game, image } from 'stoa-engine/game';
import { steering, task, world, zooming } from 'stoa-engine/game';
import { Camera, layer2d, shake, Sprite, Stage, Transform } from 'stoa-engine/game/2d';

const steer = action('steer', { ...steering, onScreen: 'Steer' });
const zoom = action('zoom', zooming);
const rumble = action('rumble', { controls: ['Space', 'PadSouth'], onScreen: 'Shake' });
const rocket = image('rocket', 'rocket.png', { columns: 3 });

const fly = task('fly', () => {
  const ship = world.find('ship');
  const camera = world.find('camera');
  if (!ship || !camera) return;
  ship.rotation += (steer.held ? -3 * steer.value.x : 0.35) * world.dt;
  ship.x += 240 * Math.cos(ship.rotation) * world.dt;
  ship.y += 240 * Math.sin(ship.rotation) * world.dt;

  camera.get(Camera).zoom = clamp(camera.get(Camera).zoom * 1.15 ** zoom.value.y, 0.3, 3);
  if (rumble.pressed) shake(camera, 20, 0.5);
});

const anywhere = () =>
  Transform({ x: world.random(-1600, 1600), y: world.random(-1600, 1600) });

export default game({
  uses: [layer2d],
  systems: [fly],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 500,
      background: '#070818',
    });
    const look = Sprite({ texture: rocket, frame: 1, width: 80, z: 2 });
    const ship = world.spawn(look, Transform({ y: -680 }), { name: 'ship' });

    // Bit n of `layers` shows layer n. The stars are on 1, and the ship's marker is on 2.
    world.spawn(Camera({ target: ship, lag: 0.3, layers: 0b011 }), { name: 'camera' });
    const viewport = { left: 0.72, bottom: 0.65, width: 0.26, height: 0.32 };
    world.spawn(
      Camera({ viewport, zoom: 0.22, order: 1, layers: 0b101, background: '#1b1f45' }),
    );
    world.spawn(Sprite({ shape: 'circle', width: 300, stroke: 50, layer: 2, z: 3 }), {
      parent: ship,
    });

    for (let i = 0; i < 2500; i++) {
      world.spawn(
        Sprite({ shape: 'glow', width: world.random(4, 14), layer: 1, z: -2 }),
        anywhere(),
      );
    }
    for (let i = 0; i < 80; i++) {
      const tint = world.pick(['#ffb454', '#5ad1ff', '#b59bff', '#ff7ba1'] as const);
      const width = world.random(30, 120);
      const planet = world.spawn(Sprite({ shape: 'circle', width, tint }), anywhere());
      world.spawn(Sprite({ shape: 'glow', width: 2.6 * width, tint, layer: 1, z: -1 }), {
        parent: planet,
      });
    }
  },
});

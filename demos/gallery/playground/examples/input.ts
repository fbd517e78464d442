// An action names what the player can do, on a keyboard, a gamepad or a touch screen.
// Click the game. Steer with the arrow keys, and boost with Space.
import { action, clamp, game, image, prefab } from 'stoa-engine/game';
import { steering, task, world, wrapAngle } from 'stoa-engine/game';
import { layer2d, Sprite, Stage, Text, Transform } from 'stoa-engine/game/2d';

const steer = action('steer', { ...steering, onScreen: 'Steer' });
const boost = action('boost', { controls: ['Space', 'PadSouth'], onScreen: 'Boost' });

const rocket = image('rocket', 'rocket.png', { columns: 3 });
const Ship = prefab('Ship', { has: [Sprite({ texture: rocket, width: 90, z: 1 })] });
const Puff = prefab('Puff', {
  has: [Sprite({ shape: 'glow', blend: 'add', width: 56 })],
});

const fly = task('fly', () => {
  const ship = world.first(Ship);
  if (!ship) return;
  const { x, y } = steer.value;
  // With no key down, it circles.
  const turn = steer.held ? 8 * wrapAngle(Math.atan2(y, x) - ship.rotation) : 1.4;
  const reach = (boost.held ? 520 : 200) * world.dt;
  ship.rotation += turn * world.dt;
  ship.x = clamp(ship.x + reach * Math.cos(ship.rotation), -380, 380);
  ship.y = clamp(ship.y + reach * Math.sin(ship.rotation), -230, 230);
  ship.get(Sprite).frame = boost.held ? 2 : 1;
  world.spawn(
    Puff,
    Transform({ x: ship.x, y: ship.y }),
    Sprite({ tint: boost.held ? '#5ad1ff' : '#ff8a3c90' }),
  );
});

const fade = task('fade', () => {
  for (const puff of world.all(Puff)) {
    puff.get(Sprite).width *= 0.98;
    if (puff.get(Sprite).width < 4) puff.destroy();
  }
});

export default game({
  uses: [layer2d],
  systems: [fly, fade],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 500,
      background: '#0b0d21',
    });
    world.spawn(Text({ text: 'Arrows steer\nSpace boosts', size: 24, tint: '#9da1c4' }));
    world.spawn(Ship, Transform({ y: -143 }));
  },
});

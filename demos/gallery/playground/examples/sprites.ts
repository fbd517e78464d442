// A sprite is a shape or a picture at an entity.
// Edits apply as you type: try a TURN of 2.39, or the shape 'box'.
import { game, image, rgba, task, world } from 'stoa-engine/game';
import { layer2d, Sprite, Stage, Transform } from 'stoa-engine/game/2d';

const TURN = 2.39996;
const rocket = image('rocket', 'rocket.png', { columns: 3 });

// A task runs once in each step.
const bloom = task('bloom', () => {
  world.find('flower')?.children.forEach((seed, i) => {
    const reach = 11 * Math.sqrt(i + 1);
    const wave = 0.5 + 0.5 * Math.sin(reach / 30 - 2 * world.time);
    seed.x = reach * Math.cos(i * TURN);
    seed.y = reach * Math.sin(i * TURN);

    const sprite = seed.get(Sprite);
    sprite.shape = 'circle';
    sprite.width = 5 + 11 * wave;
    sprite.tint = rgba(1 - i / 700, 0.75 - i / 700, 0.25 + i / 300);
  });
});

const spin = task('spin', () => {
  const flower = world.find('flower');
  const orbit = world.find('orbit');
  if (flower) flower.rotation -= 0.1 * world.dt;
  if (orbit) orbit.rotation += 0.7 * world.dt;
});

export default game({
  uses: [layer2d],
  systems: [bloom, spin],
  onStart() {
    Object.assign(Stage, {
      design_width: 560,
      design_height: 540,
      background: '#0b0d21',
    });
    world.spawn(Sprite({ shape: 'glow', width: 700, tint: '#ff7ba140', z: -1 }));

    // A child moves and turns with its parent.
    const flower = world.spawn(Transform, { name: 'flower' });
    for (let i = 0; i < 300; i++) world.spawn(Sprite, { parent: flower });

    const orbit = world.spawn(
      Sprite({ shape: 'circle', width: 460, stroke: 1, tint: '#8f9bff60' }),
      { name: 'orbit' },
    );
    world.spawn(
      Sprite({ texture: rocket, frame: 1, width: 70, z: 1 }),
      Transform({ y: -230 }),
      { parent: orbit },
    );
  },
});

// A fountain of 20,000 particles, and a comet with a trail. Click for a firework.
// No particle is an entity, and yet they pause and rewind with the game.
import { action, game, task, world } from 'stoa-engine/game';
import { canvasToWorld, layer2d, Stage, Transform } from 'stoa-engine/game/2d';
import { Emitter, Trail } from 'stoa-engine/game/render';

const aim = action('aim', { pointer: true, controls: ['PointerPrimary'] });
const embers = {
  blend: 'add',
  colors: ['#fff', '#fc4', '#f42', '#f420'],
  gravity_y: -90,
} as const;

const play = task('play', () => {
  const comet = world.find('comet');
  if (comet)
    Object.assign(comet, {
      x: 300 * Math.sin(world.time),
      y: 60 + 130 * Math.sin(2 * world.time),
    });
  if (!aim.pressed) return;
  world.spawn(
    Transform(canvasToWorld(aim.value)),
    Emitter({
      ...embers,
      burst: 400,
      once: true,
      life: 1.6,
      speed: 420,
      drag: 2.5,
      size: 3,
      stretch: 0.04,
    }),
  );
});

export default game({
  uses: [layer2d],
  systems: [play],
  onStart() {
    Object.assign(Stage, { design_width: 800, design_height: 500 });
    world.spawn(
      Transform({ y: -250, rotation: Math.PI / 2 }),
      Emitter({
        rate: 8000,
        life: 2.5,
        speed: 480,
        spread: 0.5,
        gravity_y: -380,
        size: 2,
        tint: '#4af8',
        blend: 'add',
      }),
    );
    world.spawn(
      Trail({ seconds: 0.6, width: 12, tint: '#fd8', blend: 'add' }),
      Emitter({ ...embers, rate: 120, speed: 40, size: 5 }),
      { name: 'comet' },
    );
  },
});

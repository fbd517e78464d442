// An event tells entities that something happened, and each decides what to do.
// Click to set off a chain reaction. Try a REACH of 40.
import { action, event, f32, game, on, prefab, task, world } from 'stoa-engine/game';
import { canvasToWorld, layer2d, sound } from 'stoa-engine/game/2d';
import { Sprite, Stage, Transform } from 'stoa-engine/game/2d';

const REACH = 62;

const fire = action('fire', { pointer: true, controls: ['PointerPrimary'] });
const pop = sound('pop', 'pop.wav');
const Mote = prefab('Mote', { has: [Sprite({ shape: 'circle', width: 11 })] });
const Ring = prefab('Ring', {
  has: [Sprite({ shape: 'circle', width: 10, stroke: 5, blend: 'add' })],
});

const Blast = event('Blast', { x: f32, y: f32 });

// Each mote listens.
on(Mote, Blast, ({ x, y }, { entity: mote }) => {
  if (Math.hypot(mote.x - x, mote.y - y) > REACH) return;
  world.spawn(
    Ring,
    Transform({ x: mote.x, y: mote.y }),
    Sprite({ tint: mote.get(Sprite).tint }),
  );
  mote.destroy();
});

// So does the game.
on(Blast, ({ x }) => pop.play({ volume: 0.15, pitch: 1 + x / 800 }));

function addMote() {
  const tint = world.pick(['#5ad1ff', '#b59bff', '#ff7ba1', '#6fe3b0'] as const);
  world.spawn(
    Mote,
    Sprite({ tint }),
    Transform({ x: world.random(-380, 380), y: world.random(-230, 230) }),
  );
}

const react = task('react', () => {
  if (fire.pressed) Blast.emit(canvasToWorld(fire.value));
  if (world.tick % 400 === 30) Blast.emit({ x: 0, y: 0 });
  if (world.count(Mote) < 200 && world.count(Ring) === 0) addMote();

  for (const ring of world.all(Ring)) {
    const sprite = ring.get(Sprite);
    sprite.width += 5;
    sprite.stroke *= 0.94;
    if (sprite.width < 2 * REACH) continue;
    Blast.emit({ x: ring.x, y: ring.y });
    ring.destroy();
  }
});

export default game({
  uses: [layer2d],
  systems: [react],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 500,
      background: '#0b0d21',
    });
    for (let i = 0; i < 200; i++) addMote();
  },
});

// A checkpoint is an exact copy of the world, and a restore puts all of it back.
// Click or press Space to flap. A crash takes you back to the last gate.
import { action, f32, game, image, prefab, state, task, u32 } from 'stoa-engine/game';
import { restoreCheckpoint, takeCheckpoint, world } from 'stoa-engine/game';
import { Camera, layer2d, shake, sound } from 'stoa-engine/game/2d';
import { Sprite, Stage, Text, Transform } from 'stoa-engine/game/2d';

const LAST_GATE = 1;
const OPENING = 190;

const flap = action('flap', { controls: ['Space', 'PointerPrimary', 'PadSouth'] });
const rocket = image('rocket', 'rocket.png', { columns: 3 });
const chime = sound('chime', 'chime.wav');

// What the game remembers goes in a state. No checkpoint would hold a variable.
const Flight = state('Flight', { climb: f32, gates: u32 });

const post = (pivot_y: number) =>
  Sprite({ shape: 'line', width: 46, height: 900, pivot_y, tint: '#6fe3b0' });
const Gate = prefab('Gate', {
  has: [Sprite({ shape: 'glow', width: 90, height: 1.5 * OPENING, tint: '#ffb45480' })],
  children: [
    [post(0), Transform({ y: OPENING / 2 })],
    [post(1), Transform({ y: -OPENING / 2 })],
  ],
});

const fly = task('fly', () => {
  const ship = world.find('ship');
  if (!ship) return;
  Flight.climb = flap.pressed ? 300 : Flight.climb - 700 * world.dt;
  ship.y += Flight.climb * world.dt;
  ship.rotation = Flight.climb / 900;
  if (ship.y < -300) restoreCheckpoint(LAST_GATE);
  if (world.every(1.8))
    world.spawn(Gate, Transform({ x: 800, y: world.random(-90, 90) }));

  for (const gate of world.all(Gate)) {
    gate.x -= 3;
    if (Math.abs(gate.x - ship.x) < 40 && Math.abs(gate.y - ship.y) > OPENING / 2 - 12)
      restoreCheckpoint(LAST_GATE);
    if (gate.x < -800) gate.destroy();
    if (gate.x > ship.x - 60 || !gate.get(Sprite).visible) continue;
    gate.get(Sprite).visible = false;
    world.find('score')?.set(Text.text, `Gates ${String(++Flight.gates)}`);
    chime.play({ volume: 0.3 });
    Flight.climb = 300;
    takeCheckpoint(LAST_GATE);
  }
});

// This also runs after an edit, which loads a save. A save has no checkpoints.
function takeOff() {
  for (const gate of world.all(Gate)) if (gate.x < 0) gate.destroy();
  world.find('ship')?.set(Transform.y, 0);
  Flight.climb = 300;
  takeCheckpoint(LAST_GATE);
}

export default game({
  uses: [layer2d],
  systems: [fly],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 500,
      background: '#10163a',
    });
    world.spawn(Camera, { name: 'camera' });
    world.spawn(
      Sprite({ texture: rocket, frame: 1, width: 76, z: 1 }),
      Transform({ x: -200 }),
      { name: 'ship' },
    );
    const score = Text({
      text: 'Click to flap',
      size: 34,
      weight: 800,
      outline: 0.1,
      z: 2,
    });
    world.spawn(score, Transform({ y: 200 }), { name: 'score' });
    for (const x of [152, 476, 800])
      world.spawn(Gate, Transform({ x, y: world.random(-60, 60) }));
    takeOff();
  },
  onLoad: takeOff,
  onRestore() {
    const camera = world.find('camera');
    if (camera) shake(camera, 8, 0.25);
  },
});

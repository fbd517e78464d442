// A Pickable entity hears the pointer. A click flips a lamp and those beside it.
// Can you put them all out?
import { bool, game, on, prefab, task, world, type Point } from 'stoa-engine/game';
import { layer2d, Pickable, picking } from 'stoa-engine/game/2d';
import { PointerEnter, PointerExit, PointerPress } from 'stoa-engine/game/2d';
import { sound, Sprite, Stage, Text, Transform } from 'stoa-engine/game/2d';

const GAP = 76;

const knock = sound('knock', 'knock.wav');
const Lamp = prefab('Lamp', {
  columns: { lit: bool },
  has: [Sprite({ shape: 'circle', width: 58 }), Pickable({ margin: 6 })],
  children: [
    [
      Sprite({ shape: 'glow', blend: 'add', width: 190, tint: '#ff8a3c70', z: -1 }),
      { name: 'halo' },
    ],
  ],
});

function flip({ x, y }: Point) {
  for (const lamp of world.all(Lamp)) {
    if (Math.hypot(lamp.x - x, lamp.y - y) <= GAP)
      lamp.get(Lamp).lit = !lamp.get(Lamp).lit;
  }
}

on(Lamp, PointerEnter, (_, { entity }) => entity.set(Sprite.width, 68));
on(Lamp, PointerExit, (_, { entity }) => entity.set(Sprite.width, 58));
on(Lamp, PointerPress, (_, { entity }) => {
  flip(entity);
  knock.play({ pitch: world.random(1, 1.4) });
});

const shine = task('shine', () => {
  const lamps = world.all(Lamp);
  // Any puzzle that is made by flips can be undone by them.
  if (world.tick === 2) for (const lamp of world.shuffle(lamps).slice(0, 4)) flip(lamp);
  for (const lamp of lamps) {
    const { lit } = lamp.get(Lamp);
    lamp.set(Sprite.tint, lit ? '#ffd58a' : '#23274d');
    lamp.find('halo')?.set(Sprite.visible, lit);
  }
  const left = lamps.filter((lamp) => lamp.get(Lamp).lit).length;
  world
    .find('score')
    ?.set(Text.text, left > 0 ? `${String(left)} to put out` : 'Good night!');
});

export default game({
  uses: [layer2d, picking],
  systems: [shine],
  onStart() {
    Object.assign(Stage, {
      design_width: 460,
      design_height: 500,
      background: '#0b0d21',
    });
    world.spawn(Text({ size: 24, tint: '#9da1c4' }), Transform({ y: -220 }), {
      name: 'score',
    });
    for (let x = -2; x <= 2; x++) {
      for (let y = -2; y <= 2; y++)
        world.spawn(Lamp, Transform({ x: GAP * x, y: GAP * y + 15 }));
    }
  },
});

// The rest of what the levels place. An object's class in Tiled names its prefab, and its properties set these columns.
import { bool, entity, f32, lerp, on, prefab, saveSlot, string, task, world } from 'stoa-engine/game';
import { Sprite } from 'stoa-engine/game/2d';
import { Emitter, Light } from 'stoa-engine/game/render';
import { Mover, MoverEnter, MoverExit, Solid } from 'stoa-engine/game/tiles';
import { clips, doorPicture, FRAMES, liftPicture, sounds, sprites } from './assets';
import { Hero } from './hero';
import { burst, GLOWING, Left, Run, SLOT, THING } from './run';

const trigger = (width: number, height: number) => Solid({ width, height, trigger: true, layers: THING });

const Gem = prefab('Gem', {
  has: [
    Sprite({ texture: sprites, z: GLOWING + 1 }),
    trigger(12, 12),
    Light({ radius: 34, tint: '#5fe0ff', shadows: false }),
  ],
  onMount: (_, gem) => clips.glint.play(gem, { skip: world.random(0, 1) }),
});

on(Gem, MoverEnter, (_, { entity: gem }) => {
  Run.gems += 1;
  burst(gem, '#9ff0ff', 14, 80);
  sounds.gem.play();
  gem.destroy();
});

/** She comes back to the last one that she passed, and Continue starts there. */
const Lantern = prefab('Lantern', {
  columns: { lit: bool },
  has: [
    Sprite({ texture: sprites, frame: FRAMES.lantern }),
    trigger(16, 64),
    Light({ radius: 120, tint: '#ff9a40', intensity: 0.3 }),
    Emitter({
      life: 1.2,
      speed: 16,
      angle: Math.PI / 2,
      spread: 1,
      size: 1,
      shape: 'box',
      tint: '#ffc060',
      z: GLOWING + 1,
    }),
  ],
});

on(Lantern, MoverEnter, ({ mover: hero }, { entity: lantern }) => {
  hero?.set(Hero.home_x, lantern.x).set(Hero.home_y, lantern.y - 8);
  if (lantern.get(Lantern.lit)) return;
  lantern.set(Lantern.lit, true).set(Light.intensity, 1.2).set(Emitter.rate, 6);
  clips.burn.play(lantern);
  burst(lantern, '#ffc060', 24, 70);
  sounds.light.play();
  saveSlot(SLOT);
});

const Sign = prefab('Sign', {
  columns: { says: string },
  has: [Sprite({ texture: sprites, frame: FRAMES.sign, z: -0.5 }), trigger(64, 48)],
});

on(Sign, MoverEnter, (_, { entity: sign }) => (Run.hint = sign.get(Sign.says)));
on(Sign, MoverExit, () => (Run.hint = ''));

const Door = prefab('Door', {
  has: [
    Sprite({ texture: doorPicture, z: -0.5 }),
    trigger(6, 24),
    Light({ radius: 90, tint: '#a8ffd0', shadows: false }),
  ],
});

on(Door, MoverEnter, () => Left.emit());

prefab('Crate', {
  has: [
    Sprite({ texture: sprites, frame: FRAMES.crate }),
    Mover({ gravity: 900, senses: 0 }),
    Solid({ pushable: true }),
  ],
});

/** It goes to and fro between two points of the level. */
const Lift = prefab('Lift', {
  columns: { from: entity, to: entity, seconds: f32(5) },
  has: [
    Sprite({ texture: liftPicture }),
    Solid({ width: 48, height: 8, one_way: true }),
    Light({ radius: 50, tint: '#ffb454', intensity: 0.6, shadows: false }),
  ],
});

export const runLifts = task(
  'runLifts',
  () => {
    for (const lift of world.all(Lift)) {
      const { from, to, seconds } = lift.get(Lift);
      const share = 0.5 - Math.cos((2 * Math.PI * lift.scene.time) / seconds) / 2;
      if (from && to) Object.assign(lift, { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) });
    }
  },
  { before: ['stoa_move'] },
);

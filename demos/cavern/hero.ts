// How she runs, jumps and climbs.
import { bool, clamp, enumeration, f32, prefab, task, world, type Entity, type Values } from 'stoa-engine/game';
import { shake, Sprite, teleport, Transform } from 'stoa-engine/game/2d';
import { Flash, Light } from 'stoa-engine/game/render';
import { castBox, Mover } from 'stoa-engine/game/tiles';
import { clips, sounds, sprites } from './assets';
import { burst, HAZARD, jump, LADDER, move, ROCK, Run } from './run';

const [RUN_SPEED, CLIMB_SPEED, JUMP_SPEED] = [105, 70, 290];
const [GROUND_GRIP, AIR_GRIP] = [1100, 750];
/** She falls faster than she rises, and a jump that is let go of ends sooner. */
const [RISING, FALLING, CUT_SHORT] = [900, 1300, 2300];
/** A jump still counts this long after a ledge, and this long before a landing. */
const [COYOTE_SECONDS, BUFFER_SECONDS] = [0.1, 0.12];
const GONE_SECONDS = 0.7;

const Pose = enumeration('Pose', ['none', 'idle', 'run', 'rise', 'fall', 'cling', 'climb']);
const columns = {
  pose: Pose,
  climbing: bool,
  coyote: f32,
  buffered: f32,
  gone: f32,
  fell: f32,
  home_x: f32,
  home_y: f32,
};
type Self = Values<typeof columns>;

export const Hero = prefab('Hero', {
  columns,
  has: [
    Sprite({ texture: sprites, pivot_y: 0, z: 0.5 }),
    Mover({ width: 8, height: 14, offset_y: 7, step_height: 3, max_fall_speed: 330, push_speed: 45 }),
    Flash({ seconds: 0.4 }),
  ],
  onMount(_, hero) {
    hero.set(Hero.home_x, hero.x).set(Hero.home_y, hero.y);
    world.spawn(Light({ radius: 150, tint: '#ffd9a0', intensity: 1.05, softness: 4 }), Transform({ y: 11 }), {
      parent: hero,
    });
  },
});

export function hurt(hero: Entity): void {
  if (hero.get(Hero.gone) > 0) return;
  hero.set(Hero.gone, GONE_SECONDS).set(Hero.climbing, false).set(Sprite.visible, false);
  Object.assign(hero.get(Mover), { velocity_x: 0, velocity_y: 0, gravity: 0, senses: 0 });
  burst({ x: hero.x, y: hero.y + 7 }, '#ffb454', 40, 150);
  shake(world.find('eye', hero.scene)!, 4, 0.3);
  sounds.hurt.play();
  Run.falls += 1;
}

export function bounce(hero: Entity): void {
  hero.set(Mover.velocity_y, JUMP_SPEED);
}

function comeBack(hero: Entity, self: Self): void {
  self.gone = Math.max(0, self.gone - world.dt);
  if (self.gone > 0) return;
  teleport(hero, { x: self.home_x, y: self.home_y });
  hero.set(Sprite.visible, true).set(Flash.amount, 1).set(Mover.senses, 0xffff).set(Mover.sensed, 0);
}

/** The middle of a ladder that she can take, going this way. */
function ladderFor(hero: Entity, way: number): number | null {
  const at = { x: hero.x, y: hero.y + (way < 0 ? -2 : 2) };
  const hit = castBox(at, at, { x: 6, y: 4 }, { triggers: true, layers: LADDER, scene: hero.scene });
  return hit && Math.floor(hero.x / 16) * 16 + 8;
}

function steer(hero: Entity, self: Self, x: number, y: number): void {
  const mover = hero.get(Mover);
  const { dt } = world;
  const ladder = y || self.climbing ? ladderFor(hero, y) : null;
  if (ladder === null || (self.climbing && x && !y)) self.climbing = false;
  else if (y && Math.abs(ladder - hero.x) < 7 && mover.velocity_y < JUMP_SPEED / 2) self.climbing = true;
  self.coyote = mover.grounded || self.climbing ? COYOTE_SECONDS : self.coyote - dt;

  const onLedge =
    y < 0 &&
    mover.grounded &&
    !castBox(
      { x: hero.x, y: hero.y - 2 },
      { x: hero.x, y: hero.y - 2 },
      { x: 8, y: 2 },
      { layers: ROCK, scene: hero.scene },
    );
  const drops = onLedge && self.buffered > 0;
  mover.drop = drops || self.climbing;
  if (self.buffered > 0 && self.coyote > 0) {
    Object.assign(self, { buffered: 0, coyote: 0, climbing: false });
    mover.velocity_y = drops ? -60 : JUMP_SPEED;
    if (!drops) sounds.jump.play({ pitch: world.random(0.95, 1.05) });
  }
  if (self.climbing && ladder !== null) {
    Object.assign(mover, { gravity: 0, velocity_x: (ladder - hero.x) * 20, velocity_y: y * CLIMB_SPEED });
    return;
  }
  const grip = (mover.grounded ? GROUND_GRIP : AIR_GRIP) * dt;
  mover.velocity_x += clamp(x * RUN_SPEED - mover.velocity_x, -grip, grip);
  mover.gravity = mover.velocity_y <= 0 ? FALLING : jump.held ? RISING : CUT_SHORT;
}

function show(hero: Entity, self: Self, x: number, y: number): void {
  const { grounded, velocity_y } = hero.get(Mover);
  const aloft = velocity_y > 0 ? 'rise' : 'fall';
  const pose = self.climbing ? (y ? 'climb' : 'cling') : !grounded ? aloft : x ? 'run' : 'idle';
  if (pose !== self.pose) clips[(self.pose = pose)].play(hero);
  if (x) hero.set(Sprite.flip_x, x < 0);
  if (grounded && self.fell > 200) {
    burst(hero, '#8f86b8', 8, 50);
    sounds.land.play();
  }
  self.fell = grounded ? 0 : -velocity_y;
}

export const control = task(
  'control',
  () => {
    const hero = world.first(Hero);
    if (!hero || hero.scene.paused) return;
    const self = hero.get(Hero);
    if (self.gone > 0) return comeBack(hero, self);
    if (hero.get(Mover.sensed) & HAZARD || hero.get(Mover.crushed)) return hurt(hero);
    const playing = Run.mode === 'playing';
    const way = (tilt: number, least: number) => (playing && Math.abs(tilt) > least ? Math.sign(tilt) : 0);
    const [x, y] = [way(move.value.x, 0.3), way(move.value.y, 0.6)];
    self.buffered = playing && jump.pressed ? BUFFER_SECONDS : Math.max(0, self.buffered - world.dt);
    steer(hero, self, x, y);
    show(hero, self, x, y);
  },
  { before: ['stoa_move'] },
);

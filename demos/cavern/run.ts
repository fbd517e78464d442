// What the rest of the game shares.
import {
  action,
  enumeration,
  event,
  f32,
  prefab,
  state,
  steering,
  string,
  u32,
  u8,
  world,
  type Point,
} from 'stoa-engine/game';
import { Transform } from 'stoa-engine/game/2d';
import { Emitter } from 'stoa-engine/game/render';

export const move = action('move', { ...steering, onScreen: 'Move' });
export const jump = action('jump', { controls: ['Space', 'KeyZ', 'Enter', 'PadSouth'], onScreen: 'Jump' });
export const pause = action('pause', { controls: ['Escape', 'KeyP', 'PadStart'], onScreen: 'Pause' });

/** Layers of solids and triggers. The tileset's properties use the first three. */
export const [ROCK, LADDER, HAZARD, THING] = [1, 2, 4, 8];
/** What is drawn above this is not lit, and so glows. */
export const GLOWING = 5;
export const SLOT = 'cavern';

const Mode = enumeration('Mode', ['title', 'playing', 'paused', 'won']);
export const Run = state('Run', {
  mode: Mode,
  level: u8,
  gems: u32,
  /** Those that she had at the start of this level. */
  kept: u32,
  falls: u32,
  seconds: f32,
  hint: string,
});

export const Left = event('Left', {});

const Burst = prefab('Burst', {
  has: [Emitter({ once: true, life: 0.5, size: 2, shape: 'box', drag: 3, gravity_y: -120, z: GLOWING + 1 })],
});

export function burst({ x, y }: Point, tint: `#${string}`, count: number, speed: number): void {
  world.spawn(Burst, Transform({ x, y }), Emitter({ tint, burst: count, speed }), { scene: world.find('eye')?.scene });
}

// Sound that comes from a place.
import { voiceDesc, type PlayOptions, type Sound } from '../2d/sound';
import { engineComponent } from '../components';
import type * as Engine from '../native/engine';
import { c, scoped } from '../native/memory';
import './transforms';
import { vector, type Vec3 } from './vectors';

/** Loops a sound from wherever its entity is. Beyond `radius`, each doubling of the distance halves its volume. */
export const Sound3D = /* @__PURE__ */ engineComponent<Engine.Sound3D>('Sound3D');

/** Plays a sound as the first camera hears a point of the world now, and returns the voice. `radius` is by default 5. */
export function playAt(sound: Sound, place: Vec3, options: PlayOptions & { readonly radius?: number } = {}): number {
  const { radius = 5, ...rest } = options;
  return scoped((world) => c.stoa_play_sound_at(world, sound.id, vector(place), radius, voiceDesc(rest))) >>> 0;
}

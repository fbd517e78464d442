// Which entity is under the pointer. The events go to the topmost, and then to each beneath it until one is stopped.
import { engineBundle } from '../bundles';
import { engineComponent } from '../components';
import { entityAt, type Entity } from '../entity';
import { engineEvent } from '../events';
import { STOA_MAX_PICKS, stoa_pick_hit } from '../native/abi';
import type * as Engine from '../native/engine';
import { allocate, c, scoped } from '../native/memory';
import { worldPoint } from './world-point';
import type { Point } from '../values';

/** For the `uses` of a game that picks, beside layer2d. */
export const picking = /* @__PURE__ */ engineBundle('picking', () => c.stoa_declared_stoa_picking.value);

/** Lets an entity be picked wherever its Sprite is shown, and within `margin` of it. */
export const Pickable = /* @__PURE__ */ engineComponent<Engine.Pickable>('Pickable', picking);

/** The pointer has come onto the entity. */
export const PointerEnter = /* @__PURE__ */ engineEvent<Engine.PointerEnter>('PointerEnter', picking);
/** In every step from the enter until the exit. */
export const PointerHover = /* @__PURE__ */ engineEvent<Engine.PointerHover>('PointerHover', picking);
/** Once for every enter. */
export const PointerExit = /* @__PURE__ */ engineEvent<Engine.PointerExit>('PointerExit', picking);
/** The left button or the first finger went down on the entity. */
export const PointerPress = /* @__PURE__ */ engineEvent<Engine.PointerPress>('PointerPress', picking);
/** It came up, wherever the pointer is. `inside` makes it a click. */
export const PointerRelease = /* @__PURE__ */ engineEvent<Engine.PointerRelease>('PointerRelease', picking);

/** The enabled Pickable entities at a point of the canvas, topmost first. */
export function pickAll(place: Point): Entity[] {
  return scoped((world) => {
    const { size, members } = stoa_pick_hit;
    const hits = allocate(size * STOA_MAX_PICKS);
    const length = c.stoa_pick_all(world, worldPoint(place), hits);
    return Array.from({ length }, (_, index) => entityAt(hits + index * size + members.entity[0]));
  });
}

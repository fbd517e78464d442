// Ways for a player to move a camera, and the mouse's own motion.
import { engineBundle } from '../bundles';
import { engineComponent } from '../components';
import type * as Engine from '../native/engine';
import { c, running } from '../native/memory';
import { pointFrom } from '../native/points';
import { engineState } from '../states';
import type { Point } from '../values';
import { layer3d } from './transforms';

/** For the `uses` of a game that has OrbitControls. */
export const orbitControls = /* @__PURE__ */ engineBundle(
  'orbitControls',
  () => c.stoa_declared_stoa_orbit_controls.value,
);
/** A camera that circles a point. A drag turns it, the wheel or a pinch zooms, and the right button moves the point. */
export const OrbitControls = /* @__PURE__ */ engineComponent<Engine.OrbitControls>('OrbitControls', orbitControls);

/** For the `uses` of a game that has FlyControls. */
export const flyControls = /* @__PURE__ */ engineBundle('flyControls', () => c.stoa_declared_stoa_fly_controls.value);
/** A camera that flies where it looks. WASD move it, Q and E lower and raise it, and a drag or a locked mouse turns it. */
export const FlyControls = /* @__PURE__ */ engineComponent<Engine.FlyControls>('FlyControls', flyControls);

/** While `wanted` is set, a click on the canvas hides the mouse and keeps it there. Escape frees it. */
export const PointerLock = /* @__PURE__ */ engineState<Engine.PointerLock>('PointerLock', layer3d);

/** How far the mouse moved since the last step, in CSS pixels to the right and up. Null unless it is locked. */
export function pointerMotion(): Point | null {
  return c.stoa_pointer_locked(running()) ? pointFrom((result, world) => c.stoa_pointer_motion(result, world)) : null;
}

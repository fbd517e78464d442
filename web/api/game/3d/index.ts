// The entry of stoa-engine/game/3d. Axes and units are glTF's: y is up, a unit is a metre, and angles are in radians.
import '../2d/index';

export { Camera3D, Environment3D, Light3D, project, rayAt, type Ray } from './cameras';
export { FlyControls, flyControls, OrbitControls, orbitControls, PointerLock, pointerMotion } from './controls';
export { model, Model, ModelAnimator, ModelClipFinished, ModelLod, pickModel } from './models';
export type { ModelAsset, ModelFilter, ModelHit } from './models';
export { playAt, Sound3D } from './sound';
export { layer3d, lookAt3D, teleport3D, toLocal3D, toWorld3D } from './transforms';
export { Transform3D, WorldTransform3D } from './transforms';
export { quat, vec3, type Quat, type Vec3 } from './vectors';

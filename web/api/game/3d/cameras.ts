// What the canvas shows of space, and in what light.
import { engineComponent } from '../components';
import { handleOf, type Entity } from '../entity';
import { stoa_ray } from '../native/abi';
import type * as Engine from '../native/engine';
import { c, scoped } from '../native/memory';
import { point } from '../native/points';
import { returned } from '../native/structs';
import type { Point } from '../values';
import './transforms';
import { vector, vectorFrom, type Vec3 } from './vectors';

/** Looks against its entity's z axis. With no active camera, the view frames all that there is. */
export const Camera3D = /* @__PURE__ */ engineComponent<Engine.Camera3D>('Camera3D');
/** Shines against its entity's z axis. With none, the view has a neutral light. */
export const Light3D = /* @__PURE__ */ engineComponent<Engine.Light3D>('Light3D');
/** A sky, which lights the scene, with fog and tone mapping. */
export const Environment3D = /* @__PURE__ */ engineComponent<Engine.Environment3D>('Environment3D');

/** A half-line. */
export interface Ray {
  /** Where it begins. */
  readonly origin: Vec3;
  /** Of any length. */
  readonly direction: Vec3;
}

/** The ray from the topmost view through a point of the canvas, such as a pointer's value. */
export function rayAt(place: Point): Ray {
  return scoped((world) => returned(stoa_ray, (result) => c.stoa_ray_at(result, world, point(place))));
}

/** The point of the canvas at which a camera, or else the first view, has a world point. `z` is how far ahead it is. */
export function project(place: Vec3, camera?: Entity): Vec3 {
  return vectorFrom((result, world) => c.stoa_project(result, world, camera ? handleOf(camera) : 0n, vector(place)));
}

// Where entities are in space.
import { engineBundle } from '../bundles';
import { engineComponent } from '../components';
import { handleOf, type Entity } from '../entity';
import { stoa_matrix } from '../native/abi';
import type * as Engine from '../native/engine';
import { c, scoped } from '../native/memory';
import { returned } from '../native/structs';
import { vec3, vector, type Vec3 } from './vectors';

/** For the `uses` of a 3D game. It brings layer2d, whose sprites and text are drawn over the picture. */
export const layer3d = engineBundle('layer3d', () => c.stoa_declared_stoa_3d.value);

/** An entity's place, rotation and scale, relative to its nearest ancestor that has a Transform3D. */
export const Transform3D = /* @__PURE__ */ engineComponent<Engine.Transform3D>('Transform3D');
/** Its matrix in the world after the last step. It comes with Transform3D, and only the engine writes it. */
export const WorldTransform3D = /* @__PURE__ */ engineComponent<Engine.WorldTransform3D>('WorldTransform3D');

const matrixOf = (entity: Entity) =>
  scoped((world) => returned(stoa_matrix, (result) => c.stoa_world_matrix(result, world, handleOf(entity))));

/** Where a point of the entity's own space, by default its origin, is in the world, by the values at the last settle. */
export function toWorld3D(entity: Entity, local: Vec3 = { x: 0, y: 0, z: 0 }): Vec3 {
  const { origin, x, y, z } = matrixOf(entity);
  return vec3.add(vec3.add(vec3.add(origin, x, local.x), y, local.y), z, local.z);
}

/** Where a point of the world is in the entity's own space. If that is flat, it is at zero. */
export function toLocal3D(entity: Entity, place: Vec3): Vec3 {
  const { origin, x, y, z } = matrixOf(entity);
  const [apart, volume] = [vec3.sub(place, origin), vec3.dot(x, vec3.cross(y, z))];
  const along = (a: Vec3, b: Vec3) => (volume ? vec3.dot(apart, vec3.cross(a, b)) / volume : 0);
  return { x: along(y, z), y: along(z, x), z: along(x, y) };
}

/** Turns an entity to face a point of the world. A model faces along its z axis, and a camera or a light against it. */
export function lookAt3D(entity: Entity, place: Vec3): void {
  scoped((world) => c.stoa_look_at_3d(world, handleOf(entity), vector(place)));
}

/** Puts an entity at a point of the world. It is drawn there at once, with no frames between. */
export function teleport3D(entity: Entity, place: Vec3): void {
  scoped((world) => c.stoa_teleport_3d(world, handleOf(entity), vector(place)));
}

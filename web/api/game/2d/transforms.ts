// Where entities are.
import { readCell, writeCell } from '../cells';
import { engineComponent } from '../components';
import { INFO } from '../declarations';
import { Entity, handleOf } from '../entity';
import { stoa_pose } from '../native/abi';
import type * as Engine from '../native/engine';
import { c, running, scoped } from '../native/memory';
import { point, pointFrom } from '../native/points';
import { returned } from '../native/structs';
import type { Point } from '../values';
import { worldPoint } from './world-point';

/** An entity's place, turn and scale, relative to its nearest ancestor that has a Transform. */
export const Transform = engineComponent<Engine.Transform>('Transform');
/** Where an entity was in the world after the last step. It comes with Transform, and only the engine writes it. */
export const WorldTransform = /* @__PURE__ */ engineComponent<Engine.WorldTransform>('WorldTransform');

declare module '../entity' {
  interface Entity {
    /** Short for `get(Transform).x`. Where a point of the world is wanted, an entity serves as its own place there. */
    x: number;
    /** Short for `get(Transform).y`. */
    y: number;
    /** Short for `get(Transform).rotation`. */
    rotation: number;
  }
}

for (const name of ['x', 'y', 'rotation'] as const) {
  const column = Transform[name][INFO];
  Object.defineProperty(Entity.prototype, name, {
    get(this: Entity) {
      return readCell(this, column);
    },
    set(this: Entity, value: unknown) {
      writeCell(this, column, value);
    },
  });
}

/** A place, turn and scale. */
export interface Pose extends Point {
  /** In radians. */
  readonly rotation: number;
  /** Along its own x axis. */
  readonly scale_x: number;
  /** Along its own y axis. */
  readonly scale_y: number;
}

/** An entity's pose in the world. Like the functions below, it goes by the values at the last settle. */
export function worldPose(entity: Entity): Pose {
  return scoped((world) => returned(stoa_pose, (result) => c.stoa_world_pose(result, world, handleOf(entity))));
}

/** Where a point of the entity's own space is in the world. */
export function toWorld(entity: Entity, local: Point): Point {
  return pointFrom((result, world) => c.stoa_to_world(result, world, handleOf(entity), point(local)));
}

/** Where a point of the world is in the entity's own space. */
export function toLocal(entity: Entity, place: Point): Point {
  return pointFrom((result, world) => c.stoa_to_local(result, world, handleOf(entity), worldPoint(place)));
}

/** How far apart two entities are in the world. */
export function distance(a: Entity, b: Entity): number {
  return c.stoa_distance(running(), handleOf(a), handleOf(b));
}

/** Turns an entity so that its x axis points at a point of the world. */
export function lookAt(entity: Entity, place: Point): void {
  scoped((world) => c.stoa_look_at(world, handleOf(entity), worldPoint(place)));
}

/** Puts an entity at a point of the world. It is drawn there at once, with no frames between. */
export function teleport(entity: Entity, place: Point): void {
  scoped((world) => c.stoa_teleport(world, handleOf(entity), worldPoint(place)));
}

// The entry of stoa-engine/game/physics. Only a game that imports it downloads Box2D. docs/physics.md has the columns.
import './2d/index';
import { engineBundle } from './bundles';
import { engineComponent } from './components';
import { entityAt, entityWithId, handleOf, type Entity } from './entity';
import { engineEvent } from './events';
import { stoa_physics_counts, stoa_physics_filter, stoa_ray_hit } from './native/abi';
import type * as Engine from './native/engine';
import { checkOptions } from './native/errors';
import { c, running, scoped } from './native/memory';
import { point } from './native/points';
import { worldPoint } from './2d/world-point';
import { newStruct, returned, searched } from './native/structs';
import type { SceneLoad } from './scene-load';
import { engineState } from './states';
import type { Point } from './values';

/** For the `uses` of a game that has bodies. It brings layer2d. */
export const physics = engineBundle('physics', () => c.stoa_declared_stoa_physics.value);

/** Gravity, in units per second squared, and the solver's settings. */
export const Physics = /* @__PURE__ */ engineState<Engine.Physics>('Physics');
/** Makes an entity a body. A write to its Transform puts it there, with its velocity unchanged. */
export const RigidBody = /* @__PURE__ */ engineComponent<Engine.RigidBody>('RigidBody');
/** A shape on the nearest RigidBody at or above its entity. With none, it is static. */
export const Collider = /* @__PURE__ */ engineComponent<Engine.Collider>('Collider');
/** Joins `body` to `other`. */
export const Joint = /* @__PURE__ */ engineComponent<Engine.Joint>('Joint');

/** Two solid colliders began to touch. Each side's event is sent to its collider's entity. */
export const ContactEnter = /* @__PURE__ */ engineEvent<Engine.ContactEnter>('ContactEnter');
/** In each later step, while they touch. */
export const ContactStay = /* @__PURE__ */ engineEvent<Engine.ContactEnter>('ContactStay');
/** They have parted. */
export const ContactExit = /* @__PURE__ */ engineEvent<Engine.ContactEnter>('ContactExit');
/** A trigger and another collider began to overlap. */
export const TriggerEnter = /* @__PURE__ */ engineEvent<Engine.ContactEnter>('TriggerEnter');
/** In each later step, while they overlap. */
export const TriggerStay = /* @__PURE__ */ engineEvent<Engine.ContactEnter>('TriggerStay');
/** They no longer overlap. */
export const TriggerExit = /* @__PURE__ */ engineEvent<Engine.ContactEnter>('TriggerExit');

/** Points as text, for `Collider.points`. */
export function points(...corners: Point[]): string {
  return corners.map(({ x, y }) => `${x},${y}`).join(' ');
}

/** Pushes a body for one step, at a point of the world or else at its centre of mass. */
export function applyForce(body: Entity, force: Point, at?: Point): void {
  scoped((world) => {
    if (at) c.stoa_apply_force_at(world, handleOf(body), point(force), worldPoint(at));
    else c.stoa_apply_force(world, handleOf(body), point(force));
  });
}

/** Changes a body's velocity by `impulse` over its mass, at a point of the world or else at its centre of mass. */
export function applyImpulse(body: Entity, impulse: Point, at?: Point): void {
  scoped((world) => {
    if (at) c.stoa_apply_impulse_at(world, handleOf(body), point(impulse), worldPoint(at));
    else c.stoa_apply_impulse(world, handleOf(body), point(impulse));
  });
}

/** Turns a body for one step. */
export function applyTorque(body: Entity, torque: number): void {
  c.stoa_apply_torque(running(), handleOf(body), torque);
}

/** Changes a body's spin by `impulse` over its moment of inertia. */
export function applySpinImpulse(body: Entity, impulse: number): void {
  c.stoa_apply_spin_impulse(running(), handleOf(body), impulse);
}

/** A dynamic body's mass. Like the functions below, it sees what the last physics step left. */
export function bodyMass(body: Entity): number {
  return c.stoa_body_mass(running(), handleOf(body));
}

/** Which colliders a query may find. */
export interface PhysicsFilter {
  /** Those in any of these layers. By default, all. */
  readonly layers?: number;
  /** Triggers too. */
  readonly triggers?: boolean;
  /** Those in this scene. */
  readonly scene?: SceneLoad;
  /** Not those of this body or entity. */
  readonly except?: Entity | null;
}

/** What a ray met. */
export interface RayHit {
  /** The entity of the body. */
  readonly body: Entity;
  /** That of the collider, which may be a child. */
  readonly collider: Entity;
  /** In the world. */
  readonly point: Point;
  /** Of the surface there. */
  readonly normal: Point;
  /** Of the way from start to end. */
  readonly fraction: number;
}

function filterOf(filter: PhysicsFilter): number {
  checkOptions('A filter', filter, 'layers triggers scene except');
  return newStruct(stoa_physics_filter, { ...filter, scene: filter.scene?.id, except: filter.except?.id });
}

/** The first collider on the way between two points, or null. One that the ray starts inside is passed over. */
export function castRay(from: Point, to: Point, filter: PhysicsFilter = {}): RayHit | null {
  const hit = scoped((world) =>
    returned(stoa_ray_hit, (result) =>
      c.stoa_cast_ray(result, world, worldPoint(from), worldPoint(to), filterOf(filter)),
    ),
  );
  return hit.body ? { ...hit, body: entityWithId(hit.body), collider: entityWithId(hit.collider) } : null;
}

const bodies = (search: (world: number, found: number, most: number) => number) =>
  scoped((world) => searched(8, entityAt, (found, most) => search(world, found, most)));

/** The bodies with a collider that touches a circle. */
export function overlapCircle(centre: Point, radius: number, filter: PhysicsFilter = {}): Entity[] {
  return bodies((world, ...room) =>
    c.stoa_overlap_circle(world, worldPoint(centre), radius, filterOf(filter), ...room),
  );
}

/** The same, for the upright box between two corners. */
export function overlapBox(low: Point, high: Point, filter: PhysicsFilter = {}): Entity[] {
  return bodies((world, ...room) =>
    c.stoa_overlap_box(world, worldPoint(low), worldPoint(high), filterOf(filter), ...room),
  );
}

/** The same, for a point. */
export function overlapPoint(place: Point, filter: PhysicsFilter = {}): Entity[] {
  return bodies((world, ...room) => c.stoa_overlap_point(world, worldPoint(place), filterOf(filter), ...room));
}

/** What the solver holds, in all scenes. */
export function countPhysics(): Readonly<Record<'bodies' | 'awake' | 'shapes' | 'joints' | 'touching', number>> {
  return scoped((world) => returned(stoa_physics_counts, (result) => c.stoa_count_physics(result, world)));
}

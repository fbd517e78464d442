// Finding what is near, with no physics. Queries see each Spatial entity as a circle, where the last step left it.
import { engineComponent } from '../components';
import { entityAt, entityOrNull, type Entity } from '../entity';
import { STOA_CALL_OVERLAP, stoa_grid_filter, stoa_grid_hit } from '../native/abi';
import { callbacks } from '../native/callbacks';
import type * as Engine from '../native/engine';
import { checkOptions } from '../native/errors';
import { allocate, c, scoped } from '../native/memory';
import { worldPoint } from './world-point';
import { newStruct, readMember, searched } from '../native/structs';
import type { SceneLoad } from '../scene-load';
import { engineState } from '../states';
import type { Point } from '../values';

/** Puts an entity in the grid. `layers` is a set of bits of the game's choosing. */
export const Spatial = /* @__PURE__ */ engineComponent<Engine.Spatial>('Spatial');

/** Queries are quickest when a cell is about as wide as the usual query or entity. */
export const Grid = /* @__PURE__ */ engineState<Engine.Grid>('Grid');

/** Which entities a query may find. */
export interface GridFilter {
  /** Those in any of these layers. By default, or given zero, all. */
  readonly layers?: number;
  /** Those in this scene. */
  readonly scene?: SceneLoad;
  /** Not this one. */
  readonly except?: Entity | null;
}

function filterOf(filter: GridFilter): number {
  checkOptions('A filter', filter, 'layers scene except');
  return newStruct(stoa_grid_filter, { layers: filter.layers, scene: filter.scene?.id, except: filter.except?.id });
}

const entityOfHit = (hit: number) => entityAt(hit + stoa_grid_hit.members.entity[0]);

/** The entities that touch a circle. */
export function inCircle(centre: Point, radius: number, filter: GridFilter = {}): Entity[] {
  return scoped((world) =>
    searched(stoa_grid_hit.size, entityOfHit, (hits, most) =>
      c.stoa_grid_circle(world, worldPoint(centre), radius, filterOf(filter), hits, most),
    ),
  );
}

/** The entities that touch the upright box between two corners. */
export function inBox(low: Point, high: Point, filter: GridFilter = {}): Entity[] {
  return scoped((world) =>
    searched(stoa_grid_hit.size, entityOfHit, (hits, most) =>
      c.stoa_grid_box(world, worldPoint(low), worldPoint(high), filterOf(filter), hits, most),
    ),
  );
}

/** The entity whose centre is nearest to a point, and no further than `reach`. */
export function nearest(place: Point, reach = Infinity, filter: GridFilter = {}): Entity | null {
  return scoped((world) => {
    const hit = allocate(stoa_grid_hit.size);
    c.stoa_grid_nearest(hit, world, worldPoint(place), reach, filterOf(filter));
    return entityOrNull(readMember(stoa_grid_hit, hit, 'entity'));
  });
}

/** Calls `visit` for each two entities that touch, and pass the two filters. One that it destroys is in no more pairs. */
export function eachOverlap(first: GridFilter, second: GridFilter, visit: (a: Entity, b: Entity) => unknown): void {
  scoped((world) => {
    const [outer, a, b] = [callbacks[STOA_CALL_OVERLAP], filterOf(first), filterOf(second)];
    callbacks[STOA_CALL_OVERLAP] = (one, other) => visit(entityOfHit(one), entityOfHit(other));
    c.stoa_script_pairs(world, a, b);
    if (outer) callbacks[STOA_CALL_OVERLAP] = outer;
  });
}

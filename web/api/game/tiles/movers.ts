// What is solid with no physics, and what moves among it.
import { impliedBundle } from '../bundles';
import { engineComponent } from '../components';
import { entityOrNull, type Entity } from '../entity';
import { engineEvent } from '../events';
import { stoa_solid_filter, stoa_solid_hit } from '../native/abi';
import type * as Engine from '../native/engine';
import { checkOptions } from '../native/errors';
import { c, scoped } from '../native/memory';
import { point } from '../native/points';
import { worldPoint } from '../2d/world-point';
import { newStruct, returned } from '../native/structs';
import type { SceneLoad } from '../scene-load';
import type { Point } from '../values';
import { tiles } from './layers';

const movers = /* @__PURE__ */ impliedBundle('movers', () => c.stoa_declared_stoa_movers.value);

/** Gives a shape to the tiles from `first` to `last`, in the layers that a Tileset in its place would serve. */
export const SolidTiles = /* @__PURE__ */ engineComponent<Engine.SolidTiles>('SolidTiles', tiles);
/** A box or an outline that stops movers, or is a trigger for them. When it moves, it carries and pushes them. */
export const Solid = /* @__PURE__ */ engineComponent<Engine.Solid>('Solid', tiles);
/** An upright box that moves by its velocity, and slides along what is solid. Steer it `before: ['stoa_move']`. */
export const Mover = /* @__PURE__ */ engineComponent<Engine.Mover>('Mover', movers);
/** A mover has met a trigger. It is sent to the trigger's entity. */
export const MoverEnter = /* @__PURE__ */ engineEvent<Engine.MoverEnter>('MoverEnter', movers);
/** It has left that trigger. */
export const MoverExit = /* @__PURE__ */ engineEvent<Engine.MoverEnter>('MoverExit', movers);

/** Which solids a cast may meet. */
export interface SolidFilter {
  /** Those in any of these layers. By default, all. */
  readonly layers?: number;
  /** Triggers, in place of those that stop things. */
  readonly triggers?: boolean;
  /** Those in this scene. */
  readonly scene?: SceneLoad;
  /** Not this one. */
  readonly except?: Entity | null;
  /** Only this tile layer or Solid. */
  readonly only?: Entity | null;
}

/** What a cast met. */
export interface SolidHit {
  /** A tile layer, a Solid or a Collider. */
  readonly entity: Entity;
  /** Where the box stopped. */
  readonly centre: Point;
  /** Zero if it began inside. */
  readonly normal: Point;
  /** Of the way from start to end. */
  readonly fraction: number;
}

/** The first solid in the way of a box between two centres. With no size it is a ray, so null means a line of sight. */
export function castBox(
  from: Point,
  to: Point,
  size: Point = { x: 0, y: 0 },
  filter: SolidFilter = {},
): SolidHit | null {
  checkOptions('A filter', filter, 'layers triggers scene except only');
  const hit = scoped((world) => {
    const given = newStruct(stoa_solid_filter, {
      ...filter,
      scene: filter.scene?.id,
      except: filter.except?.id,
      only: filter.only?.id,
    });
    return returned(stoa_solid_hit, (result) =>
      c.stoa_cast_box(result, world, worldPoint(from), worldPoint(to), point(size), given),
    );
  });
  const entity = entityOrNull(hit.entity);
  return entity && { ...hit, entity };
}

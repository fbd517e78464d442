// What is drawn in space, and what a ray meets.
import { declareAsset, type Asset } from '../assets';
import { engineComponent } from '../components';
import { infoOf } from '../declarations';
import { entityOrNull, type Entity } from '../entity';
import { engineEvent } from '../events';
import { stoa_bounds, stoa_model_filter, stoa_model_hit, stoa_ray } from '../native/abi';
import type * as Engine from '../native/engine';
import { checkOptions } from '../native/errors';
import { c, running, scoped, textAt } from '../native/memory';
import { newStruct, returned } from '../native/structs';
import type { SceneLoad } from '../scene-load';
import type { AnyComponent } from '../values';
import type { Ray } from './cameras';
import { layer3d } from './transforms';
import { checked, type Vec3 } from './vectors';

/** A glTF file. */
export interface ModelAsset extends Asset {
  /** The box around it at rest. Until it is in, that is a box of 1. */
  readonly bounds: { readonly min: Vec3; readonly max: Vec3 };
  /** The seconds of each clip, by name. */
  readonly clips: Readonly<Record<string, number>>;
}

function clipsOf(id: number): ModelAsset['clips'] {
  const [world, clips] = [running(), new Map<string, number>()];
  for (let index = 0, name; (name = c.stoa_model_clip_name(world, id, index) >>> 0); index++) {
    clips.set(textAt(name), c.stoa_model_clip_seconds(world, id, name));
  }
  return Object.fromEntries(clips);
}

/** Declares a `.gltf` or `.glb` file: `model('fox', 'fox.glb')`. */
export function model(name: string, file: string): ModelAsset {
  const asset = declareAsset('model', name, file);
  return Object.defineProperties(asset, {
    bounds: {
      get: () => scoped((world) => returned(stoa_bounds, (result) => c.stoa_model_bounds(result, world, asset.id))),
    },
    clips: { get: () => clipsOf(asset.id) },
  }) as ModelAsset;
}

/** Draws a glTF `asset` or, with none, a `shape`. */
export const Model = /* @__PURE__ */ engineComponent<Engine.Model>('Model');
/** Simpler assets that stand in for a Model's from some distance on. */
export const ModelLod = /* @__PURE__ */ engineComponent<Engine.ModelLod>('ModelLod');
/** Plays the clips of a Model's asset. Set `clip` to a name, and it cross-fades there in `fade` seconds. */
export const ModelAnimator = /* @__PURE__ */ engineComponent<Engine.ModelAnimator>('ModelAnimator');
/** A clip that does not loop has come to its end. It is sent to the entity. */
export const ModelClipFinished = /* @__PURE__ */ engineEvent<Engine.ModelClipFinished>('ModelClipFinished', layer3d);

/** Which models a ray may meet. */
export interface ModelFilter {
  /** Those that it meets within this distance. */
  readonly maxDistance?: number;
  /** Those of this component or prefab. */
  readonly with?: AnyComponent;
  /** Those in this scene. */
  readonly scene?: SceneLoad;
  /** Not this one. */
  readonly except?: Entity | null;
}

/** Where a ray met a model. */
export interface ModelHit {
  /** The one that has the Model. */
  readonly entity: Entity;
  /** From the ray's origin. */
  readonly distance: number;
  /** In the world. */
  readonly point: Vec3;
  /** Of the surface there. */
  readonly normal: Vec3;
}

/** The first visible Model that a ray enters. A shape is met exactly, and a glTF asset at its bounds. */
export function pickModel({ origin, direction }: Ray, filter: ModelFilter = {}): ModelHit | null {
  checkOptions('A filter', filter, 'maxDistance with scene except');
  const hit = scoped((world) => {
    const ray = newStruct(stoa_ray, { origin: checked(origin), direction: checked(direction) });
    const given = newStruct(stoa_model_filter, {
      max_distance: filter.maxDistance,
      with: filter.with && infoOf(filter.with, 'component', 'prefab').address,
      scene: filter.scene?.id,
      except: filter.except?.id,
    });
    return returned(stoa_model_hit, (result) => c.stoa_pick_model(result, world, ray, given));
  });
  const entity = entityOrNull(hit.entity);
  return entity && { ...hit, entity };
}

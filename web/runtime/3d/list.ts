// Reads the tables of native/include/stoa/protocol/draw_list_3d.h.
import { decode } from '../../protocol/codec/decode';
import { STOA_DRAW_LIST_3D_NAME } from '../../protocol/constants';
import type { Snapshot } from '../../protocol/snapshot/snapshot';

type Numbers<Names extends string> = Readonly<Record<Names, number>>;
type Flags<Names extends string> = Readonly<Record<Names, boolean>>;

export type Pose = Numbers<'x' | 'y' | 'z' | 'qx' | 'qy' | 'qz' | 'qw'>;
export interface Placed {
  readonly pose: Pose;
  readonly previous: Pose;
}

export interface Moment {
  readonly clip: string;
  readonly loop: boolean;
  readonly time: number;
}
export type ModelPose = Numbers<'weight' | 'elapsed' | 'faded'> & Readonly<Record<'playing' | 'fading', Moment>>;

export type Batch = Numbers<'first' | 'seen' | 'count' | 'asset' | 'texture' | 'coarseness'> &
  Flags<'mirrored' | 'tint_blends' | 'cast_shadow' | 'receive_shadow' | 'posed'> & {
    readonly shape: 'box' | 'sphere' | 'cylinder' | 'cone' | 'capsule' | 'plane';
    readonly pose: ModelPose;
  };

export type Light = Placed &
  Numbers<'tint' | 'intensity' | 'range' | 'cone' | 'cone_softness' | 'shadow_pixels' | 'reach'> & {
    readonly type: 'directional' | 'point' | 'spot' | 'ambient';
  };

export type Environment = Numbers<'sky' | 'horizon' | 'ground' | 'panorama' | 'intensity' | 'exposure'> &
  Numbers<'fog_start' | 'fog_end' | 'fog_tint'> &
  Flags<'visible'> & { readonly tone_mapping: 'none' | 'neutral' | 'filmic' | 'agx' };

export type View = Placed &
  Numbers<'scene' | 'fov' | 'height' | 'near' | 'far' | 'background' | 'light_count' | 'batch_count'> &
  Flags<'orthographic' | 'antialias'> & {
    readonly camera: number | null;
    readonly viewport: Numbers<'left' | 'bottom' | 'width' | 'height'>;
    readonly environment: Environment;
    readonly lights: readonly Light[];
    readonly batches: readonly Batch[];
  };

export interface List extends Numbers<'instance_count' | 'view_count' | 'background'>, Flags<'lock_pointer'> {
  /** The address of the first instance. */
  readonly instances: number;
  readonly views: readonly View[];
}

export const INSTANCE_BYTES = 64;

/** Null if the game had no memory for it. */
export function readList(snapshot: Snapshot): List | null {
  const span = snapshot.buffer(STOA_DRAW_LIST_3D_NAME);
  if (!span?.size) return null;
  let at = span.address;
  const take = <Item>(name: string, length: number) => {
    const kind = snapshot.schema.kind(name);
    return Array.from({ length }, () => decode(kind, snapshot.heap, (at += kind.size) - kind.size) as Item);
  };
  const [list] = take<List>('stoa_draw_list_3d', 1) as [List];
  const instances = span.address + INSTANCE_BYTES;
  at = instances + list.instance_count * INSTANCE_BYTES;
  const views = take<View>('stoa_view_3d', list.view_count)
    .map((view) => ({ ...view, lights: take<Light>('stoa_light_3d', view.light_count) }))
    .map((view) => ({ ...view, batches: take<Batch>('stoa_batch_3d', view.batch_count) }));
  return { ...list, instances, views };
}

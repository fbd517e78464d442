import type { Outline } from './geometry-types';

/** A frame's full size and pivot, as stoa_asset_frame() gives them to the simulation. */
export type FrameBox = Readonly<Record<'width' | 'height' | 'pivot_x' | 'pivot_y', number>>;

/** Where models are drawn. It takes a Snapshot, which has these metrics. */
export interface SpaceGeometry {
  pick(snapshot: object, x: number, y: number, tolerance: number): number[];
  outline(snapshot: object, place: object): Outline[];
}

/** By asset id. */
export interface AssetMetrics {
  /** An index past the last frame wraps around, so a grid has just one. */
  readonly frames: Map<number, readonly FrameBox[]>;
  /** The family of each font. */
  readonly fonts: Map<number, string>;
  /** In a 3D game that has a canvas. */
  space?: SpaceGeometry;
}

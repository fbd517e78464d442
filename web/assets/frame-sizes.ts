// How large an image's frames are, as stoa_asset_frame() gives them to the simulation.
import type { AssetDescription } from '../sim/description';
import type { Size } from './image-size';
import type { Frame } from './sheet';

/** STOA_PLACEHOLDER_PIXELS, in stoa/assets.h. */
const PLACEHOLDER = 64;

/** By asset id. An index past the last frame wraps around, so a grid has just one. */
export type FrameSizes = Map<number, readonly Size[]>;

/** `loaded` is undefined if the file failed. */
export function frameSizesOf(asset: AssetDescription, loaded: Size | undefined, frames: readonly Frame[]): Size[] {
  if (frames.length > 0) return frames.map((frame) => ({ width: frame.full_width, height: frame.full_height }));
  const { columns, rows, margin, spacing } = asset;
  const image = asset.width ? asset : loaded;
  const cell = (side: number | undefined, cells: number) =>
    side === undefined ? PLACEHOLDER : (side - 2 * margin + spacing) / (cells || 1) - spacing;
  return [{ width: cell(image?.width, columns), height: cell(image?.height, rows) }];
}

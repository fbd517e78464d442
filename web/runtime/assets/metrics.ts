// What the page knows of the assets that are in, to tell how much room a sprite or a text takes.
import type { FrameBox } from '../../protocol/asset-metrics';
import type { AssetDescription } from '../../protocol/description';
import { STOA_PLACEHOLDER_PIXELS } from '../../protocol/constants';
import type { Size } from './image-size';
import type { Frame } from './sheet-frames';

/** `loaded` is undefined if the file failed. */
export function frameBoxesOf(asset: AssetDescription, loaded: Size | undefined, frames: readonly Frame[]): FrameBox[] {
  if (frames.length > 0)
    return frames.map((frame) => ({ ...frame, width: frame.full_width, height: frame.full_height }));
  const { columns, rows, margin, spacing } = asset;
  const image = asset.width ? asset : loaded;
  const cell = (side: number | undefined, cells: number) =>
    side === undefined ? STOA_PLACEHOLDER_PIXELS : (side - 2 * margin + spacing) / (cells || 1) - spacing;
  return [{ width: cell(image?.width, columns), height: cell(image?.height, rows), pivot_x: 0.5, pivot_y: 0.5 }];
}

// The images, atlases, fonts and sounds in a game's assets/ folder.
import { stoa_asset_type } from '../../protocol/constants';
import { declare, INFO, type Declaration } from './declarations';
import { stoa_asset, stoa_frame } from './native/abi';
import { checkOptions } from './native/errors';
import { c, running, scoped, text, texts } from './native/memory';
import { pointFrom } from './native/points';
import { newStruct, returned } from './native/structs';
import type { Point } from './values';

/** An asset. One that only scenes list is held while one of them is loaded, and any other for the whole game. */
export interface Asset extends Declaration<'asset'> {
  /** What a column of the kind `asset` reads as. */
  readonly name: string;
  /** Its number, as a system's array has it. */
  readonly id: number;
  /** How far it has come. Logic that reads this depends on the network's timing. */
  readonly status: 'absent' | 'loading' | 'ready' | 'failed';
}

/** An image or an atlas. */
export interface Picture extends Asset {
  /** In pixels, or zero until that is known. */
  readonly size: Point;
  /** How many frames it has. */
  readonly frameCount: number;
  /** The index of the frame with this name, or -1. */
  findFrame(name: string): number;
  /** A frame's size in pixels, with any border that a packer trimmed. */
  frameSize(index: number): Point;
}

/** How an image is cut into frames, which are numbered along its rows from the top left. */
export interface ImageOptions {
  /** The frames across. */
  readonly columns?: number;
  /** The frames down. */
  readonly rows?: number;
  /** The pixels around the grid. */
  readonly margin?: number;
  /** The pixels between its frames. */
  readonly spacing?: number;
  /** Names for its first frames. */
  readonly frames?: readonly string[];
  /** Its width in pixels, if logic needs it before the file is in. */
  readonly width?: number;
  /** Likewise. */
  readonly height?: number;
}

export function declareAsset(
  type: keyof typeof stoa_asset_type,
  name: string,
  file: string,
  members: Partial<stoa_asset> = {},
): Asset {
  const info = declare('asset', name, (title) =>
    newStruct(stoa_asset, {
      ...members,
      name: title,
      type: stoa_asset_type[type],
      file: text(file, `The file of ${name}`),
    }),
  );
  return {
    [INFO]: info,
    name,
    get id() {
      return c.stoa_asset_id_of(running(), info.address);
    },
    get status() {
      return (
        (['absent', 'loading', 'ready', 'failed'] as const)[c.stoa_asset_status_of(running(), this.id)] ?? 'absent'
      );
    },
  };
}

export function pictureOf(asset: Asset): Picture {
  const more: Omit<Picture, keyof Asset> = {
    get size() {
      return pointFrom((result, world) => c.stoa_asset_size(result, world, asset.id));
    },
    get frameCount() {
      return c.stoa_asset_frame_count(running(), asset.id);
    },
    findFrame: (frame) => scoped((world) => c.stoa_asset_find_frame(world, asset.id, text(frame))),
    frameSize(index) {
      const frame = scoped((world) =>
        returned(stoa_frame, (result) => c.stoa_asset_frame(result, world, asset.id, index)),
      );
      return { x: frame.full_width, y: frame.full_height };
    },
  };
  return Object.defineProperties(asset, Object.getOwnPropertyDescriptors(more)) as Picture;
}

function picture(type: 'image' | 'atlas', name: string, file: string, options: ImageOptions): Picture {
  return pictureOf(declareAsset(type, name, file, { ...options, frames: texts(options.frames) }));
}

/** Declares an image: `image('hero', 'hero.png', { columns: 4 })`. */
export function image(name: string, file: string, options: ImageOptions = {}): Picture {
  checkOptions(name, options, 'columns rows margin spacing frames width height');
  return picture('image', name, file, options);
}

/** Declares a JSON sheet, as TexturePacker and Aseprite write. `frames` picks those to use, and numbers them. */
export function atlas(name: string, file: string, options: Pick<ImageOptions, 'frames'> = {}): Picture {
  checkOptions(name, options, 'frames');
  return picture('atlas', name, file, options);
}

/** Declares a font: `font('title', 'title.woff2')`. */
export function font(name: string, file: string): Asset {
  return declareAsset('font', name, file);
}

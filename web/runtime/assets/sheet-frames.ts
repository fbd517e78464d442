// The frames of a sheet.
import { STOA_MAX_FRAMES } from '../../protocol/constants';
import type { Size } from './image-size';
import { items, members, nameOf, type Json } from './sheet-json';

/** The arguments of stoaAssetFrame. */
export interface Frame extends Size {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly left: number;
  readonly top: number;
  readonly full_width: number;
  readonly full_height: number;
  readonly pivot_x: number;
  readonly pivot_y: number;
  readonly rotated: boolean;
}

/** A frame, and for how many milliseconds the sheet says to show it. */
export interface TimedFrame {
  readonly frame: Frame;
  readonly duration: number | undefined;
}

const MAX_PIXELS = 2 ** 24;
/** Aseprite's own limit. */
const MAX_DURATION = 65_535;

/** Aseprite has pivots only on slices. If several have one, they mark other things than the sprite's own origin. */
function pivotKeys(slices: unknown): Json[] {
  const [only = [], second] = items(slices)
    .map((slice) => items(slice.$keys))
    .filter((keys) => keys.some((key) => key.$pivot));
  return second ? [] : only;
}

/** `key` is that of the slice that gives the frame's pivot. */
function readFrame(name: string, entry: Json, key: Json | undefined): TimedFrame {
  const number = (of: Json, part: string, member: string, fallback?: number, low = 0) => {
    const value = members(of[`$${part}`])[`$${member}`] ?? fallback;
    if (typeof value === 'number' && value >= low && value < MAX_PIXELS) return value;
    throw new Error(`the frame "${name}" needs a number for ${part}.${member}`);
  };
  const packed = (side: string) => number(entry, 'frame', side);
  // Aseprite counts its inner padding in the frame, but not in spriteSourceSize.
  const excess = (side: string) => packed(side) - number(entry, 'spriteSourceSize', side, packed(side));
  const padding = excess('w') === excess('h') ? Math.max(excess('w') / 2, 0) : 0;
  const [width, height] = [packed('w') - 2 * padding, packed('h') - 2 * padding];
  const full = { x: number(entry, 'sourceSize', 'w', width), y: number(entry, 'sourceSize', 'h', height) };
  const pivot = (axis: 'x' | 'y') =>
    key?.$pivot && full[axis] > 0
      ? (number(key, 'bounds', axis, 0, -MAX_PIXELS) + number(key, 'pivot', axis, 0, -MAX_PIXELS)) / full[axis]
      : number(entry, entry.$anchor ? 'anchor' : 'pivot', axis, 0.5, -MAX_PIXELS);
  const duration = entry.$duration ?? undefined;
  if (duration !== undefined && !(typeof duration === 'number' && duration >= 0 && duration <= MAX_DURATION)) {
    throw new Error(`the frame "${name}" needs a duration of up to ${String(MAX_DURATION)} milliseconds`);
  }
  const rotated = entry.$rotated || false;
  if (typeof rotated !== 'boolean') throw new Error(`the frame "${name}" needs true or false for rotated`);
  const frame = {
    name,
    x: packed('x') + padding,
    y: packed('y') + padding,
    width,
    height,
    left: number(entry, 'spriteSourceSize', 'x', 0, -MAX_PIXELS),
    top: number(entry, 'spriteSourceSize', 'y', 0, -MAX_PIXELS),
    full_width: full.x,
    full_height: full.y,
    pivot_x: pivot('x'),
    pivot_y: 1 - pivot('y'),
    rotated,
  };
  return { frame, duration };
}

/** From a sheet's `frames`, which is an object or an array, and its `meta.slices`. Throws the reason if it can't. */
export function readFrames(frames: unknown, slices: unknown): TimedFrame[] {
  const entries = Object.entries(members(frames));
  if (entries.length === 0) throw new Error('it has no "frames"');
  if (entries.length > STOA_MAX_FRAMES) throw new Error(`it has more than ${String(STOA_MAX_FRAMES)} frames`);
  const keys = new Map(pivotKeys(slices).map((key) => [key.$frame, key]));
  let key: Json | undefined;
  return entries.map(([label, entry], index) => {
    // A slice's key holds until its next.
    key = keys.get(index) ?? key;
    const name = nameOf('a frame', Array.isArray(frames) ? members(entry).$filename : label.slice(1));
    return readFrame(name, members(entry), key);
  });
}

/** Throws if a frame lies outside the image, as it does when only one of the two files was exported again. */
export function checkFrames(frames: readonly Frame[], image: Size): void {
  for (const { name, x, y, width, height, rotated } of frames) {
    if (x + (rotated ? height : width) <= image.width && y + (rotated ? width : height) <= image.height) continue;
    throw new Error(`the frame "${name}" lies outside its ${String(image.width)} by ${String(image.height)} pixels`);
  }
}

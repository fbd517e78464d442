// Reads the JSON sheets that TexturePacker and Aseprite write, with `frames` as an object or as an array.
import type { Size } from './image-size';

/** The arguments of stoaAssetFrame. */
export interface Frame extends Size {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly left: number;
  readonly top: number;
  readonly full_width: number;
  readonly full_height: number;
}

export interface Sheet {
  /** Its path under assets/. */
  readonly image: string;
  readonly frames: readonly Frame[];
}

type Json = Partial<Record<string, unknown>>;

/** STOA_MAX_FRAMES. */
const MAX_FRAMES = 16_384;
const MAX_NAME_LENGTH = 1024;

const members = (value: unknown): Json => (typeof value === 'object' && value !== null ? value : {});

function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? 'utf-16le' : first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error('its text is neither UTF-8 nor UTF-16');
  }
}

/** Every key gets a prefix, or an object would put frames named "10" and "2" in another order than the file's. */
function parseInOrder(text: string): unknown {
  try {
    JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not JSON: ${(cause as Error).message}`, { cause });
  }
  const prefix = (token: string, colon?: string) => (colon ? `"$${token.slice(1)}` : token);
  return JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"(\s*:)?/g, prefix));
}

function readFrame(name: unknown, entry: Json): Frame {
  if (typeof name !== 'string' || name.length > MAX_NAME_LENGTH || name.includes('\0')) {
    throw new Error(`a frame's name is missing, or is not a text of up to ${String(MAX_NAME_LENGTH)} characters`);
  }
  if (entry.$rotated) throw new Error(`the frame "${name}" is rotated; pack the sheet with rotation turned off`);
  const number = (part: string, key: string, fallback?: number) => {
    const value = members(entry[`$${part}`])[`$${key}`] ?? fallback;
    if (typeof value === 'number' && value >= 0 && value < 2 ** 24) return value;
    throw new Error(`the frame "${name}" needs a number of pixels for ${part}.${key}`);
  };
  const [width, height] = [number('frame', 'w'), number('frame', 'h')];
  return {
    name: name.normalize(),
    x: number('frame', 'x'),
    y: number('frame', 'y'),
    width,
    height,
    left: number('spriteSourceSize', 'x', 0),
    top: number('spriteSourceSize', 'y', 0),
    full_width: number('sourceSize', 'w', width),
    full_height: number('sourceSize', 'h', height),
  };
}

/** Aseprite may write the absolute path of the artist's file. Its image is then taken to lie beside the sheet. */
function imagePath(file: string, image: unknown): string {
  if (typeof image !== 'string' || !image) return file.replace(/(\.\w+)?$/, '.png');
  const parts = image.split(/[\\/]/);
  const path = file.split('/').slice(0, -1);
  for (const part of /^([\\/]|\w+:)/.test(image) ? parts.slice(-1) : parts) {
    if (part === '..' && path.pop() === undefined) throw new Error(`its image ${image} lies outside assets/`);
    if (part !== '.' && part !== '..') path.push(part);
  }
  return path.join('/');
}

/** Reads the sheet at `file`, keeping the frames in `wanted`, in that order, or else all. Throws the reason if it can't. */
export function readSheet(bytes: Uint8Array, file: string, wanted: readonly string[]): Sheet {
  const root = members(parseInOrder(decodeText(bytes)));
  const textures: unknown[] = Array.isArray(root.$textures) ? root.$textures : [root];
  if (textures.length > 1) throw new Error('it has several images; pack it as one sheet for each');
  const texture = members(textures[0]);
  const entries = Object.entries(members(texture.$frames));
  if (entries.length === 0) throw new Error('it has no "frames"');
  if (entries.length > MAX_FRAMES) throw new Error(`it has more than ${String(MAX_FRAMES)} frames`);
  const listed = Array.isArray(texture.$frames);
  const all = entries.map(([key, entry]) =>
    readFrame(listed ? members(entry).$filename : key.slice(1), members(entry)),
  );
  const byName = new Map(all.map((frame) => [frame.name, frame]));
  const frames = wanted.map((name) => {
    const frame = byName.get(name.normalize());
    if (frame) return frame;
    throw new Error(`it has no frame "${name}"; its first are ${[...byName.keys()].slice(0, 8).join(', ')}`);
  });
  return { image: imagePath(file, texture.$image ?? members(root.$meta).$image), frames: frames.length ? frames : all };
}

/** Throws if a frame lies outside the image, as it does when only one of the two files was exported again. */
export function checkFrames(frames: readonly Frame[], { width, height }: Size): void {
  const stray = frames.find((frame) => frame.x + frame.width > width || frame.y + frame.height > height);
  if (stray) throw new Error(`the frame "${stray.name}" lies outside its ${String(width)} by ${String(height)} pixels`);
}

// Keeps one of a draw list's buffers on the GPU, and uploads only what that copy lacks.
//
// Uploads go to a GL buffer, and the GPU copies the rows that changed to a texture of four words to a texel, which
// shaders read. Instanced attributes would need no texture, but software WebGL draws each instance separately.
import {
  SEGMENT_COUNT,
  SEGMENT_FIRST,
  SEGMENT_STAMP,
  SEGMENT_WORDS,
  STOA_BATCH_TEXTURES,
  STOA_DRAW_BUFFERS,
} from '../../protocol/constants';

/** The widest that every device allows. view.glsl knows it too. */
const ROW_TEXELS = 2048;
const ROW_BYTES = ROW_TEXELS * 16;

const rowsFor = (bytes: number) => Math.ceil(bytes / ROW_BYTES);

export const MALFORMED = 'The draw_list buffer is malformed. Lay it out as stoa/protocol/draw_list.h says.';

/** A range of bytes that is at `from` in one GL buffer, and belongs at `to` in the front one. */
interface Range {
  readonly from: number;
  readonly to: number;
  size: number;
}

/** Adds a range, or makes the last one longer. */
function extend(ranges: Range[], from: number, to: number, size: number): void {
  const last = ranges.at(-1);
  if (last && last.to + last.size === to && last.from + last.size === from) last.size += size;
  else if (size > 0) ranges.push({ from, to, size });
}

export class Stream {
  readonly #gl: WebGL2RenderingContext;
  readonly #unit: number;
  readonly texture: WebGLTexture;
  /** The back one takes over when segments move, since GL can't copy a range onto part of itself. */
  readonly #buffers: [front: { name: WebGLBuffer; size: number }, back: { name: WebGLBuffer; size: number }];
  readonly #staging: WebGLBuffer;
  #rows = 0;
  /** Where the front buffer has each segment, by its stamp. */
  #held = new Map<number, number>();

  constructor(gl: WebGL2RenderingContext, unit: number) {
    this.#gl = gl;
    this.#unit = unit;
    this.texture = gl.createTexture();
    this.#staging = gl.createBuffer();
    this.#buffers = [
      { name: gl.createBuffer(), size: 0 },
      { name: gl.createBuffer(), size: 0 },
    ];
    this.bind();
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.#size(1, 1);
  }

  bind(): void {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + this.#unit);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.texture);
  }

  /** Makes the texture hold the `size` bytes at `address` of `memory`, which are items of `stride` bytes. */
  load(memory: Uint8Array, address: number, size: number, stride: number, segments: Uint32Array): void {
    const [kept, lacking]: [Range[], Range[]] = [[], []];
    const held = new Map<number, number>();
    let [done, end] = [0, 0];
    for (let at = 0; at < segments.length; at += SEGMENT_WORDS) {
      const word = (index: number) => segments[at + index] as number;
      const [first, stamp] = [word(SEGMENT_FIRST) * stride, word(SEGMENT_STAMP + 1) * 2 ** 32 + word(SEGMENT_STAMP)];
      if (first < end || (end = first + word(SEGMENT_COUNT) * stride) > size) throw new Error(MALFORMED);
      held.set(stamp, first);
      const from = this.#held.get(stamp);
      if (from === undefined) continue;
      extend(lacking, done, done, first - done);
      extend(kept, from, first, (done = end) - first);
    }
    extend(lacking, done, done, size - done);
    this.#held = held;

    const gl = this.#gl;
    const swapping = size > this.#buffers[0].size || kept.some(({ from, to }) => from !== to);
    if (!swapping && lacking.length === 0) return;
    if (swapping) this.#buffers.reverse();
    const [front, back] = this.#buffers;
    gl.bindBuffer(gl.ARRAY_BUFFER, front.name);
    if (size > front.size)
      gl.bufferData(gl.ARRAY_BUFFER, (front.size = rowsFor(size * 1.25) * ROW_BYTES), gl.DYNAMIC_DRAW);
    this.#upload(memory, address, lacking);
    if (swapping) this.#copy(back.name, kept);

    this.bind();
    const grows = rowsFor(size) > this.#rows;
    if (grows) this.#size(ROW_TEXELS, (this.#rows = front.size / ROW_BYTES));
    const [first, last] = [lacking[0], lacking.at(-1)];
    const whole = grows || swapping || !first || !last;
    const top = whole ? 0 : Math.floor(first.to / ROW_BYTES);
    const rows = rowsFor(whole ? size : last.to + last.size) - top;
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, front.name);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, ROW_TEXELS, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, top * ROW_BYTES);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  }

  destroy(): void {
    this.#gl.deleteTexture(this.texture);
    for (const { name } of [...this.#buffers, { name: this.#staging }]) this.#gl.deleteBuffer(name);
  }

  #size(width: number, height: number): void {
    const gl = this.#gl;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, width, height, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, null);
  }

  #copy(source: WebGLBuffer, ranges: readonly Range[]): void {
    const gl = this.#gl;
    gl.bindBuffer(gl.COPY_READ_BUFFER, source);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[0].name);
    for (const { from, to, size } of ranges) gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.ARRAY_BUFFER, from, to, size);
  }

  // On Metal, each write to a buffer that the GPU has yet to finish with copies all the rest of it. So several ranges
  // are gathered in fresh storage, which it has not begun with, and copied from there.
  #upload(memory: Uint8Array, address: number, ranges: readonly Range[]): void {
    const gl = this.#gl;
    let total = 0;
    const staged = ranges.length > 1 && ranges.map(({ to, size }) => ({ from: (total += size) - size, to, size }));
    if (staged) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#staging);
      gl.bufferData(gl.ARRAY_BUFFER, total, gl.STREAM_DRAW);
    }
    for (const { from, to, size } of staged || ranges)
      gl.bufferSubData(gl.ARRAY_BUFFER, from, memory, address + to, size);
    if (staged) this.#copy(this.#staging, staged);
  }
}

/** One for each of the list's buffers, bound to the units after a batch's textures. */
export const openStreams = (gl: WebGL2RenderingContext) =>
  Array.from({ length: STOA_DRAW_BUFFERS }, (_, at) => new Stream(gl, STOA_BATCH_TEXTURES + at));

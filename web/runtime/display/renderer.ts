// Draws the passes of a draw list, which native/include/stoa/protocol/draw_list.h defines.
import * as list from '../../protocol/constants';
import type { Lease } from './lease';
import type { DisplayModule } from './module';
import type { Programs } from './program';
import type { CanvasSize } from './size';
import { MALFORMED, openStreams, type Stream } from './stream';
import type { Textures } from './textures';
import type { Backdrop, DrawListSpan, Pass, RenderExtension } from './types';

const LENS_FLOATS = 8;

export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #module: DisplayModule;
  readonly #textures: Textures;
  readonly #extension: RenderExtension | undefined;
  readonly #streams: Stream[];
  readonly #programs: Programs;
  /** Copies of the list's tables. */
  #passes = new Uint32Array();
  #batches = new Uint32Array();
  #background = 0;
  /** The pass being drawn. */
  readonly #pass: Pass = {
    word: (member) => this.#passes[this.#passAt + member] as number,
    float: (member) => this.#floats[this.#passAt + member] as number,
    view: new Float32Array(16),
    left: 0,
    bottom: 0,
    width: 0,
    height: 0,
    ratio: 1,
  };
  #floats = new Float32Array();
  #passAt = 0;

  constructor({ gl, programs }: Lease, module: DisplayModule, textures: Textures, extension?: RenderExtension) {
    this.#gl = gl;
    this.#module = module;
    this.#textures = textures;
    this.#extension = extension;
    this.#programs = programs;
    this.#streams = openStreams(gl);
    // Most games begin with this one, and a device that can't compile it is found out at the start.
    programs.get(list.STOA_BATCH_DETAILED, true);
  }

  /** Takes in a list. `memory` is not read after it returns. */
  load(memory: Uint8Array, span: DrawListSpan | null, labels: DrawListSpan | null): void {
    this.#passes = new Uint32Array();
    if (!span?.size) return;
    const words = (offset: number, count: number) => {
      if (offset + count * 4 > span.size) throw new Error(MALFORMED);
      return new Uint32Array(memory.buffer, span.address + offset, count);
    };
    const header = words(0, list.LIST_WORDS);
    const word = (index: number) => header[index] as number;
    const addresses = this.#streams.map((stream, index) => {
      const member = (at: number) => word(list.LIST_BUFFERS + index * list.BUFFER_WORDS + at);
      const stride = member(list.BUFFER_STRIDE);
      const { byteOffset, byteLength } = words(member(list.BUFFER_OFFSET), (member(list.BUFFER_COUNT) * stride) / 4);
      const segments = words(
        member(list.BUFFER_SEGMENT_OFFSET),
        member(list.BUFFER_SEGMENT_COUNT) * list.SEGMENT_WORDS,
      );
      stream.load(memory, byteOffset, byteLength, stride, segments);
      return (item: number) => byteOffset + item * stride;
    }) as [instance: (item: number) => number, detail: (item: number) => number, data: (item: number) => number];
    const batches = words(word(list.LIST_BATCH_OFFSET), word(list.LIST_BATCH_COUNT) * list.BATCH_WORDS).slice();

    const placed: number[] = [];
    for (let at = 0; at < batches.length; at += list.BATCH_WORDS) {
      const member = (index: number) => batches[at + index] as number;
      if (member(list.BATCH_SHADER)) {
        this.#extension?.prepare(member(list.BATCH_SHADER), memory, addresses[2](member(list.BATCH_SHADER_NAME)));
      }
      if (member(list.BATCH_KIND) !== list.STOA_BATCH_TEXT) continue;
      const [instance, detail] = [member(list.BATCH_FIRST_INSTANCE), member(list.BATCH_FIRST_DETAIL)];
      batches[at + list.BATCH_FIRST_INSTANCE] = placed.length / 2;
      for (let i = 0; i < member(list.BATCH_INSTANCE_COUNT); i++) {
        placed.push(addresses[0](instance + i), addresses[1](detail + i));
      }
    }
    if (!this.#module._stoa_display_load_labels(labels?.address ?? 0, labels?.size ?? 0, placed.length / 2)) {
      throw new Error('There is no memory for so much text.');
    }
    for (let at = 0; at < placed.length; at += 2) {
      this.#module._stoa_display_place_label(at / 2, placed[at] as number, placed[at + 1] as number);
    }
    this.#batches = batches;
    this.#background = word(list.LIST_BACKGROUND);
    this.#passes = words(word(list.LIST_PASS_OFFSET), word(list.LIST_PASS_COUNT) * list.PASS_WORDS).slice();
    this.#floats = new Float32Array(this.#passes.buffer);
  }

  /** Draws the list, `alpha` of the way from its previous poses to its current ones. Returns the draw calls. */
  draw(size: CanvasSize, alpha: number, backdrop?: Backdrop): number {
    const gl = this.#gl;
    let calls = backdrop?.draw(size, alpha) ?? 0;
    this.#module._stoa_display_begin_frame();
    if (calls) this.#textures.idleUnits = 0;
    else this.#clear(this.#background);
    for (const stream of this.#streams) stream.bind();
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    for (this.#passAt = 0; this.#passAt < this.#passes.length; this.#passAt += list.PASS_WORDS) {
      calls += this.#drawPass(size, alpha);
    }
    gl.disable(gl.SCISSOR_TEST);
    this.#extension?.endFrame();
    return calls;
  }

  destroy(): void {
    for (const stream of this.#streams) stream.destroy();
  }

  #clear(colour: number): void {
    this.#gl.clearColor((colour >>> 24) / 255, ((colour >> 16) & 255) / 255, ((colour >> 8) & 255) / 255, 1);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
  }

  #drawPass({ width, height, cssWidth }: CanvasSize, alpha: number): number {
    const [gl, pass] = [this.#gl, this.#pass];
    const { word, float, view } = pass;
    const across = word(list.PASS_PIXELS_ACROSS);
    pass.left = Math.round(float(list.PASS_LEFT) * width);
    pass.bottom = Math.round(float(list.PASS_BOTTOM) * height);
    pass.width = across || Math.round((float(list.PASS_LEFT) + float(list.PASS_WIDTH)) * width) - pass.left;
    pass.height =
      word(list.PASS_PIXELS_UP) ||
      Math.round((float(list.PASS_BOTTOM) + float(list.PASS_HEIGHT)) * height) - pass.bottom;
    const ratio = (pass.ratio = across || !cssWidth ? 1 : width / cssWidth);
    if (!(pass.width > 0 && pass.height > 0)) return 0;

    const from = (member: number) => float(list.PASS_PREVIOUS_CAMERA + member);
    const change = (member: number) => float(list.PASS_CAMERA + member) - from(member);
    const now = (member: number) => from(member) + change(member) * alpha;
    const turns = Math.round(change(list.CAMERA_ROTATION) / (2 * Math.PI));
    const angle = now(list.CAMERA_ROTATION) - turns * 2 * Math.PI * alpha;
    const whole = word(list.PASS_FLAGS) & list.STOA_PASS_PIXEL_PERFECT;
    const design = [float(list.PASS_DESIGN_WIDTH), float(list.PASS_DESIGN_HEIGHT)] as const;
    const fit =
      this.#module._stoa_display_fit(...design, pass.width / ratio, pass.height / ratio, whole * ratio) * ratio;
    const scale = now(list.CAMERA_ZOOM) * fit;
    view.set([now(list.CAMERA_X), now(list.CAMERA_Y), Math.cos(angle) * scale, -Math.sin(angle) * scale]);
    view.set([2 / pass.width, 2 / pass.height, alpha, whole], 4);
    const moves = [list.CAMERA_X, list.CAMERA_Y, list.CAMERA_ROTATION, list.CAMERA_ZOOM].some(change);

    gl.viewport(pass.left, pass.bottom, pass.width, pass.height);
    gl.scissor(pass.left, pass.bottom, pass.width, pass.height);
    this.#extension?.beginPass(pass, fit);
    if (word(list.PASS_BACKGROUND) & 255) this.#clear(word(list.PASS_BACKGROUND));
    let calls = 0;
    for (let i = 0; i < word(list.PASS_BATCH_COUNT); i++) {
      calls += this.#drawBatch((word(list.PASS_FIRST_BATCH) + i) * list.BATCH_WORDS, moves);
    }
    this.#extension?.endPass(pass);
    return calls;
  }

  #drawBatch(at: number, cameraMoves: boolean): number {
    const [gl, batches, { view }] = [this.#gl, this.#batches, this.#pass];
    const member = (index: number) => batches[at + index] as number;
    const [kind, blend, count] = [member(list.BATCH_KIND), member(list.BATCH_BLEND), member(list.BATCH_INSTANCE_COUNT)];
    gl.blendFunc(
      blend === list.STOA_BLEND_MULTIPLY ? gl.DST_COLOR : gl.ONE,
      blend === list.STOA_BLEND_SCREEN ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA,
    );
    const slots = at + list.BATCH_TEXTURES;
    const oneTexture =
      (kind === list.STOA_BATCH_DETAILED || kind === list.STOA_BATCH_DATA) &&
      !batches.subarray(slots + 1, slots + 8).some(Boolean);
    const program =
      this.#extension?.programFor(member(list.BATCH_SHADER), kind, blend, oneTexture) ??
      this.#programs.get(kind, oneTexture);
    gl.useProgram(program.name);
    gl.uniform4fv(program.view, view);
    gl.uniform4uiv(program.first, batches, at + list.BATCH_FIRST_INSTANCE, 4);
    if (kind !== list.STOA_BATCH_PLAIN) gl.uniform1ui(program.states, this.#textures.bind(batches, slots));
    if (kind !== list.STOA_BATCH_TEXT) {
      gl.drawArrays(gl.TRIANGLES, 0, 6 * count);
      return 1;
    }
    const lens = this.#module._stoa_display_lens() / 4;
    this.#module.HEAPF32.set(view.subarray(0, LENS_FLOATS), lens);
    return this.#module._stoa_display_draw_labels(member(list.BATCH_FIRST_INSTANCE), count, Number(cameraMoves));
  }
}

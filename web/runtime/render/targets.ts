// The textures that passes draw to. Their first row is the bottom one, unlike an image's.
import {
  PASS_FLAGS,
  PASS_HALVINGS,
  PASS_TARGET,
  STOA_BATCH_TEXTURES,
  STOA_DRAW_BUFFERS,
  STOA_FIRST_TEMPORARY,
  STOA_PASS_DEEP,
  STOA_PASS_KEEP,
} from '../../protocol/constants';
import type { Textures } from '../display/textures';
import type { Pass } from '../display/types';

/** No shader reads it. */
const SPARE_UNIT = STOA_BATCH_TEXTURES + STOA_DRAW_BUFFERS;

type Area = Pick<Pass, 'left' | 'bottom' | 'width' | 'height'>;

interface Target extends Area {
  readonly format: number;
  readonly framebuffer: WebGLFramebuffer;
  used: boolean;
}

/** A camera draws beside its asset, which is then copied. So it may see sprites that show that asset. */
const besides = (target: number) => (target < STOA_FIRST_TEMPORARY ? -target : target);

export class Targets {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures: Textures;
  readonly #targets = new Map<number, Target>();

  constructor(gl: WebGL2RenderingContext, textures: Textures) {
    this.#gl = gl;
    this.#textures = textures;
  }

  /** Makes a pass's target the one that is drawn to, and returns the part of it that the pass fills. */
  open(pass: Pass): Area {
    const gl = this.#gl;
    const { word } = pass;
    const id = besides(word(PASS_TARGET));
    if (!id) return pass;
    const [width = 1, height = 1] = [pass.width, pass.height].map((side) => Math.ceil(side / 2 ** word(PASS_HALVINGS)));
    const format = word(PASS_FLAGS) & STOA_PASS_DEEP ? gl.RGB10_A2 : gl.RGBA8;
    let target = this.#targets.get(id);
    if (target?.width !== width || target.height !== height || target.format !== format) {
      this.#free(id);
      const texture = gl.createTexture();
      this.#bindSpare(texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
      this.#textures.entries.set(id, { image: 'missing', texture });
      target = { left: 0, bottom: 0, width, height, format, framebuffer: this.#drawTo(texture), used: true };
      this.#targets.set(id, target);
    }
    target.used = true;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.clearColor(0, 0, 0, 0);
    if (!(word(PASS_FLAGS) & STOA_PASS_KEEP)) gl.clear(gl.COLOR_BUFFER_BIT);
    return target;
  }

  close({ word, width, height }: Pass): void {
    const gl = this.#gl;
    const id = word(PASS_TARGET);
    const asset = id < STOA_FIRST_TEMPORARY && this.#textures.entries.get(id)?.texture;
    if (asset) {
      const framebuffer = this.#drawTo(asset);
      gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.deleteFramebuffer(framebuffer);
      this.#bindSpare(asset);
      gl.generateMipmap(gl.TEXTURE_2D);
    }
    if (id) gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /** Frees those that no pass has used since the last call. */
  freeUnused(): void {
    for (const [id, target] of this.#targets) {
      if (!target.used) this.#free(id);
      target.used = false;
    }
  }

  #bindSpare(texture: WebGLTexture): void {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + SPARE_UNIT);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
  }

  #drawTo(texture: WebGLTexture): WebGLFramebuffer {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return framebuffer;
  }

  #free(id: number): void {
    const target = this.#targets.get(id);
    if (!target) return;
    this.#gl.deleteFramebuffer(target.framebuffer);
    this.#textures.set(id, null);
    this.#targets.delete(id);
  }
}

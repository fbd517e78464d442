// The assets' textures. Each keeps its bitmap, from which it is made again after a lost context.
import { STOA_BATCH_TEXTURES } from '../../protocol/constants';
import type { Size } from '../assets/image-size';

/** Mipmap levels. Sides are padded to halve evenly down to the last, so that images.glsl knows what each texel covers. */
const LEVELS = 7;
const BLOCK = 2 ** (LEVELS - 1);

const padded = (side: number) => Math.max(1, Math.ceil(side / BLOCK)) * BLOCK;

export type Image = ImageBitmap | Size | 'missing';

interface Entry {
  /** A size alone is that of a camera's target. */
  readonly image: Image;
  texture: WebGLTexture | null;
}

export class Textures {
  readonly #gl: WebGL2RenderingContext;
  /** By asset, or by the number of a temporary target. */
  readonly entries = new Map<number, Entry>();
  readonly #largestSide: number;
  #blank: WebGLTexture;
  /** A bit for each unit that was last bound for an empty slot. Nothing reads those, so they need no binding again. */
  idleUnits = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#largestSide = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? Infinity;
    this.#blank = this.#allocate(1, 1);
  }

  /** Returns false if the image is too large, and marks it as missing. */
  set(asset: number, image: Image | null): boolean {
    this.#gl.deleteTexture(this.entries.get(asset)?.texture ?? null);
    this.entries.delete(asset);
    if (image === null) return true;
    const fits = image === 'missing' || Math.max(image.width, image.height) <= this.#largestSide;
    const entry: Entry = { image: fits ? image : 'missing', texture: null };
    this.entries.set(asset, entry);
    this.#upload(entry);
    return fits;
  }

  /**
   * Binds a batch's textures, which are listed from `first` on, with a blank one for each that is not there. Returns
   * images.glsl's `stoa_states`.
   */
  bind(list: Uint32Array, first: number): number {
    const gl = this.#gl;
    let states = 0;
    for (let unit = 0, bit = 1; unit < STOA_BATCH_TEXTURES; unit++, bit *= 2) {
      const entry = this.entries.get(list[first + unit] as number);
      if (!entry?.texture) states |= entry ? bit << 16 : bit;
      if (!entry && this.idleUnits & bit) continue;
      this.idleUnits = entry ? this.idleUnits & ~bit : this.idleUnits | bit;
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, entry?.texture ?? this.#blank);
    }
    return states;
  }

  /** Makes every texture again, in a context that has been restored. */
  restore(): void {
    this.#blank = this.#allocate(1, 1);
    for (const entry of this.entries.values()) {
      entry.texture = null;
      this.#upload(entry);
    }
  }

  destroy(): void {
    for (const asset of this.entries.keys()) this.set(asset, null);
    this.#gl.deleteTexture(this.#blank);
  }

  #allocate(width: number, height: number): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    this.idleUnits = 0;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, LEVELS, gl.RGBA8, padded(width), padded(height));
    // The shader blends between levels itself.
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #upload(entry: Entry): void {
    const gl = this.#gl;
    if (entry.image === 'missing' || gl.isContextLost()) return;
    entry.texture = this.#allocate(entry.image.width, entry.image.height);
    if (!(entry.image instanceof ImageBitmap)) return;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, entry.image);
    gl.generateMipmap(gl.TEXTURE_2D);
  }
}

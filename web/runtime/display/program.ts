import { STOA_BATCH_TEXTURES, STOA_DRAW_BUFFERS } from '../../protocol/constants';
import images from './shaders/images.glsl?raw';
import quad from './shaders/quad.glsl?raw';
import spriteFragment from './shaders/sprite.frag?raw';
import spriteVertex from './shaders/sprite.vert?raw';
import textFragment from './shaders/text.frag?raw';
import textVertex from './shaders/text.vert?raw';
import view from './shaders/view.glsl?raw';

/** The engine's own shaders, and the parts of them that others build on. */
export const SOURCES = { images, quad, spriteVertex, spriteFragment, textVertex, textFragment };

/** A linked program, with the uniforms of view.glsl and images.glsl. */
export interface Program {
  readonly name: WebGLProgram;
  readonly view: WebGLUniformLocation | null;
  readonly first: WebGLUniformLocation | null;
  readonly states: WebGLUniformLocation | null;
}

const units = (first: number, length: number) => Array.from({ length }, (_, index) => first + index);

/** Each source is put after `header` and view.glsl. Throws what the compiler says. */
export function link(
  gl: WebGL2RenderingContext,
  header: string,
  ...sources: [vertex: string, fragment: string]
): Program {
  const name = gl.createProgram();
  const shaders = sources.map((source, stage) => {
    const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
    gl.shaderSource(shader, `#version 300 es\n${header}\n${view}${source}`);
    gl.compileShader(shader);
    gl.attachShader(name, shader);
    return shader;
  });
  gl.linkProgram(name);
  const linked = (gl.getProgramParameter(name, gl.LINK_STATUS) as boolean) || gl.isContextLost();
  const log = linked ? '' : shaders.map((each) => gl.getShaderInfoLog(each)).join('') || gl.getProgramInfoLog(name);
  for (const shader of shaders) gl.deleteShader(shader);
  if (!linked) {
    gl.deleteProgram(name);
    throw new Error(String(log));
  }
  const uniform = (of: string) => gl.getUniformLocation(name, `stoa_${of}`);
  gl.useProgram(name);
  gl.uniform1iv(uniform('textures'), units(0, STOA_BATCH_TEXTURES));
  gl.uniform1iv(uniform('buffers'), units(STOA_BATCH_TEXTURES, STOA_DRAW_BUFFERS));
  return { name, view: uniform('view'), first: uniform('first'), states: uniform('states') };
}

function linkKind(gl: WebGL2RenderingContext, kind: number, oneTexture: boolean): Program {
  if (kind > 1) return link(gl, '', textVertex, images + textFragment);
  const header = kind ? `#define DETAILED${oneTexture ? '\n#define ONE_TEXTURE' : ''}` : '';
  return link(gl, header, quad + spriteVertex, images + spriteFragment);
}

/** The engine's own programs in one context. Each is linked at its first use, and lasts until the context is lost. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  /** By stoa_batch_kind, and then the same for one texture. */
  #linked: Program[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Those for plain batches, and for one texture, do less for each pixel. */
  get(kind: number, oneTexture: boolean): Program {
    return (this.#linked[oneTexture ? kind + 4 : kind] ??= linkKind(this.#gl, kind, oneTexture));
  }

  forget(): void {
    this.#linked = [];
  }
}

// The engine's shaders, by the names that a draw list gives them.
import type { RenderHost } from '../display/types';

const FILES = import.meta.glob<string>('./shaders/**/*', { query: '?raw', import: 'default', eager: true });

export function librarySource(path: string): string {
  const source = FILES[`./shaders/${path}`];
  if (source === undefined) throw new Error(`The draw list names the shader ${path}, which this render.js lacks.`);
  return source;
}

const joined = (...paths: string[]) => paths.map(librarySource).join('');

/** The sources of a shader's two stages. `chain` is its materials, if it takes any. */
export function stagesOf(
  base: RenderHost['sources'],
  shader: string,
  chain: string,
): [vertex: string, fragment: string] {
  const vertex = joined('data.glsl', 'parameters.glsl') + (shader === 'text' ? '' : base.quad);
  const fragment = base.images + joined('data.glsl', 'screen.glsl');
  const shaded = (surface: string, own = '') =>
    fragment + own + joined('material.glsl', `surfaces/${surface}.glsl`) + chain + joined('shaded.frag');
  switch (shader) {
    case 'sprite':
      return [vertex + base.spriteVertex, shaded('sprite', base.spriteFragment)];
    case 'text':
      return [vertex + base.textVertex, shaded('text', base.textFragment)];
    case 'tiles':
    case 'particles':
      return [vertex + joined('figure.glsl', `${shader}.vert`), shaded('sprite', base.spriteFragment)];
    case 'mesh':
    case 'trail':
      return [vertex + joined('figure.glsl', `${shader}.vert`), shaded('mesh')];
    case 'screen':
      return [vertex + joined('screen.vert'), shaded('screen')];
    case 'lights':
      return [vertex + joined('light.glsl', 'lights.vert'), fragment + joined('light.glsl', 'lights.frag')];
    case 'shadows':
      return [vertex + joined('screen.vert'), fragment + joined('light.glsl', 'shadows.frag')];
    default:
      return [vertex + joined('screen.vert'), fragment + joined(`${shader}.frag`)];
  }
}

// The entry of stoa-engine/game/render. A game downloads none of this unless it uses some. It needs no `uses` for it.
import './2d/index';
import { declareAsset, pictureOf, type Picture } from './assets';
import { impliedBundle } from './bundles';
import { COMPONENT_OPTIONS, declareComponent, engineComponent, type ComponentOptions } from './components';
import { claim, INFO, infoOf } from './declarations';
import type * as Engine from './native/engine';
import { checkOptions } from './native/errors';
import { c, running } from './native/memory';
import type { SceneLoad } from './scene-load';
import type { Scene } from './scenes';
import { engineState } from './states';
import type { Component, Fields, NoFields } from './values';

const effects = /* @__PURE__ */ impliedBundle('effects', () => c.stoa_declared_stoa_effects.value);
const lights = /* @__PURE__ */ impliedBundle('lights', () => c.stoa_declared_stoa_lights.value);
const particles = /* @__PURE__ */ impliedBundle('particles', () => c.stoa_declared_stoa_particles.value);
const meshes = /* @__PURE__ */ impliedBundle('meshes', () => c.stoa_declared_stoa_meshes.value);

/** Hides, fades, tints or raises its entity and all below it, and gives them parallax and its materials. */
export const Group = /* @__PURE__ */ engineComponent<Engine.Group>('Group', effects);
/** Its entity and all below it are not seen, and only give their shape to a Mask. */
export const Stencil = /* @__PURE__ */ engineComponent<Engine.Stencil>('Stencil', effects);

/**
 * Declares a material: a component whose columns are the parameters of a GLSL file in assets/. On a camera it is an
 * effect. `material('Ripple', 'ripple.glsl', { depth: f32(4) })`
 */
export function material<Of extends Fields = NoFields>(
  name: string,
  file: string,
  columns?: Of,
  options: ComponentOptions<NoInfer<Of>> = {},
): Component<Of> {
  checkOptions(name, options, COMPONENT_OPTIONS);
  const shader = declareAsset('shader', name, file, { declares: effects[INFO].address });
  return declareComponent(name, columns ?? {}, { ...options, assets: [shader, ...(options.assets ?? [])] }, {});
}

/** Swaps each colour in the top row of the image `colors` for that of another row. */
export const Palette = /* @__PURE__ */ engineComponent<Engine.Palette>('Palette', effects);
/** Paints it over in one colour, and keeps its shape. */
export const Fill = /* @__PURE__ */ engineComponent<Engine.Fill>('Fill', effects);
/** A Fill that fades. Set `amount` to 1, and it goes to zero in `seconds`. */
export const Flash = /* @__PURE__ */ engineComponent<Engine.Flash>('Flash', effects);
/** A line around the opaque parts of a sprite. */
export const Outline = /* @__PURE__ */ engineComponent<Engine.Outline>('Outline', effects);
/** Eats it away as `progress` goes from 0 to 1. */
export const Dissolve = /* @__PURE__ */ engineComponent<Engine.Dissolve>('Dissolve', effects);
/** Shows it only where an entity that has a Stencil is. */
export const Mask = /* @__PURE__ */ engineComponent<Engine.Mask>('Mask', effects);
/** Tells lights which way each pixel of an image faces. */
export const NormalMap = /* @__PURE__ */ engineComponent<Engine.NormalMap>('NormalMap', effects);

/** Blurs a camera's picture. */
export const Blur = /* @__PURE__ */ engineComponent<Engine.Blur>('Blur', effects);
/** Makes the bright parts of a camera's picture glow. */
export const Bloom = /* @__PURE__ */ engineComponent<Engine.Bloom>('Bloom', effects);
/** Changes brightness, contrast, saturation and hue, and applies a lookup table. */
export const ColorGrade = /* @__PURE__ */ engineComponent<Engine.ColorGrade>('ColorGrade', effects);
/** Darkens the edges. */
export const Vignette = /* @__PURE__ */ engineComponent<Engine.Vignette>('Vignette', effects);
/** Shows it in squares. */
export const Pixelate = /* @__PURE__ */ engineComponent<Engine.Pixelate>('Pixelate', effects);
/** An old monitor. */
export const Crt = /* @__PURE__ */ engineComponent<Engine.Crt>('Crt', effects);

/** Declares a texture of this many pixels, for a `Camera.texture` to draw to and for sprites to show. */
export function renderTarget(name: string, width: number, height: number): Picture {
  return pictureOf(declareAsset('target', name, '', { width, height, declares: effects[INFO].address }));
}

/** Covers the whole canvas, by `cover` from 0 to 1. Its other members say how `changeScene()` looks. */
export const Transition = /* @__PURE__ */ engineState<Engine.Transition>('Transition', effects);

/** Covers the canvas, unloads `from` or else every scene, loads another, and uncovers the canvas once that has mounted. */
export function changeScene(to: Scene, from?: SceneLoad): void {
  claim(effects, 'bundle');
  c.stoa_change_scene_from(running(), from?.id ?? 0, infoOf(to, 'scene').address);
}

/** Has a camera show lights. It brings Camera. */
export const Lighting = /* @__PURE__ */ engineComponent<Engine.Lighting>('Lighting', lights);
/** A point light, or with a `cone`, a spot light. */
export const Light = /* @__PURE__ */ engineComponent<Engine.Light>('Light', lights);
/** Its entity and all below it cast shadows. */
export const Occluder = /* @__PURE__ */ engineComponent<Engine.Occluder>('Occluder', effects);

/** Emits particles, which are no entities. */
export const Emitter = /* @__PURE__ */ engineComponent<Engine.Emitter>('Emitter', particles);
/** A ribbon along the way that its entity has come. */
export const Trail = /* @__PURE__ */ engineComponent<Engine.Trail>('Trail', particles);

/** A line through `points`, such as "0,0 10,5 20,0". */
export const Polyline = /* @__PURE__ */ engineComponent<Engine.Polyline>('Polyline', meshes);
/** Fills the outline in `points`. */
export const Polygon = /* @__PURE__ */ engineComponent<Engine.Polygon>('Polygon', meshes);
/** Triangles, which may show a texture. */
export const Mesh = /* @__PURE__ */ engineComponent<Engine.Mesh>('Mesh', meshes);
/** A frame that repeats, by default with no end. */
export const TilingSprite = /* @__PURE__ */ engineComponent<Engine.TilingSprite>('TilingSprite', meshes);
/** Text whose letters are the frames of an image, or those of a BMFont. */
export const BitmapText = /* @__PURE__ */ engineComponent<Engine.BitmapText>('BitmapText', meshes);

// Has three.js's own materials draw a batch's instances, whose matrices the vertex shader reads and interpolates.
import { ExternalTexture, MeshDepthMaterial, MeshDistanceMaterial, type Material } from 'three';
import { Stream } from '../display/stream';
import { INSTANCE_BYTES, type List } from './list';
import type { Part } from './objects';
import instance from './shaders/instance.vert?raw';

/** Of `stoaFirst`. No geometry has it, and so it keeps the value that it is given, which three.js leaves alone. */
const FIRST_LOCATION = 15;
const NO_SEGMENTS = new Uint32Array();

/** These hide three.js's uniforms, and so the rest of its shaders need no change. */
const PLACING = `mat4 modelMatrix = stoaPlace() * modelMatrix;
mat4 modelViewMatrix = viewMatrix * modelMatrix;
mat3 normalMatrix = stoaNormals(mat3(modelViewMatrix));`;
const VARYINGS = 'flat in vec4 stoaTint; flat in vec3 stoaSurface;';

const after = (source: string, mark: string, more: string) => source.replace(mark, `${mark}\n${more}\n`);

type Dress = Pick<Part, 'material' | 'customDepthMaterial' | 'customDistanceMaterial'>;

export class Instancing {
  readonly #gl: WebGL2RenderingContext;
  readonly #uniforms = { stoaInstances: { value: new ExternalTexture() }, stoaBack: { value: 0 } };
  readonly #dresses = new Map<Material, [solid?: Dress, blended?: Dress]>();
  #stream!: Stream;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.restore();
  }

  restore(): void {
    this.#stream = new Stream(this.#gl, 0);
    this.#uniforms.stoaInstances.value = new ExternalTexture(this.#stream.texture);
  }

  load(memory: Uint8Array, { instances, instance_count }: List): void {
    this.#stream.load(memory, instances, instance_count * INSTANCE_BYTES, INSTANCE_BYTES, NO_SEGMENTS);
  }

  setAlpha(alpha: number): void {
    this.#uniforms.stoaBack.value = 1 - alpha;
  }

  /** The next draw call begins at this instance. */
  beginAt(first: number): void {
    this.#gl.vertexAttrib1f(FIRST_LOCATION, first);
  }

  /** Gives a part the materials that stand for its own. A shape takes its roughness and metalness from each instance. */
  dress(part: Part, blended: boolean, isShape: boolean): void {
    const dresses = this.#dresses.get(part.material) ?? [];
    this.#dresses.set(part.material, dresses);
    const dress = (dresses[Number(blended)] ??= {
      material: this.#patch(part.material.clone(), isShape),
      customDepthMaterial: this.#patch(new MeshDepthMaterial(), false),
      customDistanceMaterial: this.#patch(new MeshDistanceMaterial(), false),
    });
    if (blended) Object.assign(dress.material, { transparent: true, depthWrite: !isShape, alphaTest: 0 });
    Object.assign(part, dress);
  }

  /** Frees the materials that stand for this one. */
  forget(material: Material): void {
    for (const dress of this.#dresses.get(material) ?? [])
      for (const each of Object.values(dress ?? {})) (each as Material).dispose();
    this.#dresses.delete(material);
  }

  destroy(): void {
    for (const material of this.#dresses.keys()) this.forget(material);
    this.#stream.destroy();
  }

  #patch(material: Material, isShape: boolean): Material {
    material.customProgramCacheKey = () => `stoa ${String(isShape)}`;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader = instance + after(shader.vertexShader, 'void main() {', PLACING);
      let source = after(`${VARYINGS}\n${shader.fragmentShader}`, '<color_fragment>', 'diffuseColor *= stoaTint;');
      source = after(source, '<emissivemap_fragment>', 'totalEmissiveRadiance += diffuseColor.rgb * stoaSurface.z;');
      const surface = 'roughnessFactor = stoaSurface.x; metalnessFactor = stoaSurface.y;';
      shader.fragmentShader = isShape ? after(source, '<metalnessmap_fragment>', surface) : source;
    };
    return material;
  }
}

// A view's environment: the sky that it sees, the light that comes from that, its fog and its tone mapping.
import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  Color,
  Fog,
  NeutralToneMapping,
  NoToneMapping,
  PMREMGenerator,
  Scene,
  ShaderMaterial,
  Vector3,
  Quaternion,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import type { View } from './list';
import { colourOf, coveringMesh, dispose } from './objects';
import fragmentShader from './shaders/sky.frag?raw';
import vertexShader from './shaders/sky.vert?raw';

const TONE_MAPPINGS = {
  none: NoToneMapping,
  neutral: NeutralToneMapping,
  filmic: ACESFilmicToneMapping,
  agx: AgXToneMapping,
};
/** Along a side of the cube that lights the scene. */
const CUBE_PIXELS = { gradient: 64, panorama: 256 };

/** three.js makes no cube of under 256 pixels, and filtering one for a gradient takes several times the work. */
function generatorOfAnySize(renderer: WebGLRenderer): PMREMGenerator {
  const generator = new PMREMGenerator(renderer) as PMREMGenerator & { _setSize?: (size: number) => void };
  const setSize = generator._setSize?.bind(generator);
  generator._setSize = (size) => {
    setSize?.(size);
    Object.assign(generator, { _cubeSize: size });
  };
  return generator;
}

export class Sky {
  readonly #uniforms = {
    sky: { value: new Color() },
    horizon: { value: new Color() },
    ground: { value: new Color() },
    sun: { value: new Vector3() },
    sunlight: { value: new Color() },
    panorama: { value: null as Texture | null },
    pictured: { value: false },
  };
  readonly mesh = coveringMesh(
    new ShaderMaterial({ uniforms: this.#uniforms, vertexShader, fragmentShader, depthWrite: false }),
  );
  readonly #fog = new Fog(0);
  #generator: PMREMGenerator | undefined;
  #light: { readonly key: string; readonly target: WebGLRenderTarget } | undefined;

  constructor() {
    // After all that is solid, where it costs only the pixels that are left.
    this.mesh.renderOrder = Number.MAX_SAFE_INTEGER;
  }

  /** Comes before the view's target is set. */
  apply({ environment, lights }: View, panorama: Texture | undefined, scene: Scene, renderer: WebGLRenderer): void {
    const uniforms = this.#uniforms;
    for (const part of ['sky', 'horizon', 'ground'] as const) colourOf(environment[part], uniforms[part].value);
    uniforms.panorama.value = panorama ?? null;
    uniforms.pictured.value = panorama !== undefined;
    uniforms.sunlight.value.setScalar(0);
    const key = [environment.sky, environment.horizon, environment.ground, panorama?.id].join();
    if (environment.intensity > 0 && key !== this.#light?.key) {
      this.#light?.target.dispose();
      const [around, size] = [new Scene().add(this.mesh.clone()), CUBE_PIXELS[panorama ? 'panorama' : 'gradient']];
      around.traverse((object) => (object.visible = true));
      this.#generator ??= generatorOfAnySize(renderer);
      this.#light = { key, target: this.#generator.fromScene(around, 0, 0.1, 100, { size }) };
    }
    const sun = lights.find(({ type }) => type === 'directional');
    if (sun) {
      const { qx, qy, qz, qw } = sun.pose;
      uniforms.sun.value.set(0, 0, 1).applyQuaternion(new Quaternion(qx, qy, qz, qw));
      colourOf(sun.tint, uniforms.sunlight.value).multiplyScalar(Math.min(sun.intensity, Math.PI));
    }
    this.mesh.visible = environment.visible;
    scene.environment = environment.intensity > 0 ? (this.#light?.target.texture ?? null) : null;
    scene.environmentIntensity = environment.intensity;
    Object.assign(this.#fog, { near: environment.fog_start, far: environment.fog_end });
    colourOf(environment.fog_tint, this.#fog.color);
    scene.fog = environment.fog_end > 0 ? this.#fog : null;
    renderer.toneMapping = TONE_MAPPINGS[environment.tone_mapping];
    renderer.toneMappingExposure = environment.exposure;
  }

  /** After a lost context. */
  forgetLight(): void {
    this.#light = this.#generator = undefined;
  }

  free(): void {
    this.#light?.target.dispose();
    this.#generator?.dispose();
    dispose(this.mesh);
  }
}

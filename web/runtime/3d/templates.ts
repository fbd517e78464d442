// What each batch is a copy of: a model that is in, a shape, or the placeholder.
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  FrontSide,
  InstancedBufferGeometry,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SphereGeometry,
  SRGBColorSpace,
  Texture,
  type AnimationClip,
  type Object3D,
} from 'three';
import type { Content } from '../assets/loader';
import type { Batch } from './list';
import { dispose } from './objects';

export interface Template {
  readonly root: Object3D;
  readonly clips: readonly AnimationClip[];
  readonly isShape?: boolean;
}

/** Around a round shape, by its coarseness. */
const SEGMENTS = [48, 20, 10];
const MISSING = 0xff00ff;

const SHAPES: Record<Batch['shape'], (segments: number) => BufferGeometry> = {
  box: () => new BoxGeometry(),
  sphere: (segments) => new SphereGeometry(0.5, segments, segments / 2),
  cylinder: (segments) => new CylinderGeometry(0.5, 0.5, 1, segments),
  cone: (segments) => new ConeGeometry(0.5, 1, segments),
  capsule: (segments) => new CapsuleGeometry(0.25, 0.5, Math.ceil(segments / 4), segments),
  plane: () => new PlaneGeometry().rotateX(-Math.PI / 2),
};

export const instanced = (geometry: BufferGeometry): BufferGeometry =>
  BufferGeometry.prototype.copy.call(new InstancedBufferGeometry(), geometry) as BufferGeometry;

function shapeOf(geometry: BufferGeometry, material: MeshStandardMaterial): Template {
  return { root: new Mesh(instanced(geometry), material), clips: [], isShape: true };
}

export class Templates {
  readonly #contents = new Map<number, Content>();
  readonly #textures = new Map<number, Texture>();
  /** By asset, or by a shape's key. */
  readonly #made = new Map<number | string, Template & { readonly from: number }>();
  readonly #onFree: (template: Template) => void;

  constructor(onFree: (template: Template) => void) {
    this.#onFree = onFree;
  }

  /** An asset has come or gone. */
  set(asset: number, content: Content | null): void {
    if (content) this.#contents.set(asset, content);
    else this.#contents.delete(asset);
    this.#textures.get(asset)?.dispose();
    this.#textures.delete(asset);
    for (const [key, template] of this.#made) {
      if (template.from !== asset) continue;
      this.#onFree(template);
      dispose(template.root);
      this.#made.delete(key);
    }
  }

  /** Undefined while its model is not in. */
  of({ asset, texture, shape, coarseness }: Pick<Batch, 'asset' | 'texture' | 'shape' | 'coarseness'>) {
    const key = asset || `${shape} ${coarseness} ${texture}`;
    const content = this.#contents.get(asset);
    if (this.#made.has(key) || (asset && !content)) return this.#made.get(key);
    const model = content?.type === 'model' ? (content.value as Template | null) : null;
    const map = this.texture(texture) ?? null;
    const isMissing = asset || (!map && this.#contents.has(texture));
    const material = () =>
      new MeshStandardMaterial({
        ...(isMissing && { color: MISSING, emissive: MISSING, emissiveIntensity: 0.3 }),
        map,
        alphaTest: map ? 0.5 : 0,
        side: shape === 'plane' ? DoubleSide : FrontSide,
      });
    const made = model ?? shapeOf(SHAPES[asset ? 'box' : shape](SEGMENTS[coarseness] as number), material());
    this.#made.set(key, { ...made, from: asset || texture });
    return this.#made.get(key);
  }

  /** Undefined unless the asset is an image that is in. */
  texture(asset: number): Texture | undefined {
    const image = this.#contents.get(asset)?.value;
    if (image instanceof ImageBitmap && !this.#textures.has(asset)) {
      const texture = new Texture(image, Texture.DEFAULT_MAPPING, RepeatWrapping, RepeatWrapping);
      // A bitmap can't be flipped as it is uploaded.
      texture.repeat.y = -1;
      this.#textures.set(
        asset,
        Object.assign(texture, { colorSpace: SRGBColorSpace, anisotropy: 4, needsUpdate: true }),
      );
    }
    return this.#textures.get(asset);
  }

  destroy(): void {
    for (const asset of [0, ...this.#contents.keys(), ...[...this.#made.values()].map(({ from }) => from)]) {
      this.set(asset, null);
    }
  }
}

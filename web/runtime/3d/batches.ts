// A view's batches. Each is a copy of its template, which stands at the origin and is drawn once for each instance.
import { Group, InstancedBufferGeometry, Matrix4, Sphere, type SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { Poser } from './clips';
import type { Instancing } from './instancing';
import { INSTANCE_BYTES, type Batch } from './list';
import { partsOf, type Part } from './objects';
import type { Template, Templates } from './templates';

const [instanceMatrix, inverse] = [new Matrix4(), new Matrix4()];

class Copy extends Group {
  readonly #parts: (Part & { boundingSphere: Sphere })[];
  readonly #clips: Template['clips'];
  #poser: Poser | undefined;
  #batch!: Batch;

  constructor({ root, clips, isShape = false }: Template, blended: boolean, instancing: Instancing) {
    super();
    this.add(clone(root));
    this.#clips = clips;
    this.#parts = partsOf(this).map((part) => {
      const drawing = (length: 'seen' | 'count') => () => {
        instancing.beginAt(this.#batch.first);
        if (part.geometry instanceof InstancedBufferGeometry) part.geometry.instanceCount = this.#batch[length];
      };
      instancing.dress(part, blended, isShape);
      const hooks = { onBeforeRender: drawing('seen'), onBeforeShadow: drawing('count') };
      return Object.assign(part, hooks, { frustumCulled: false, boundingSphere: new Sphere() });
    });
  }

  /** `instances` is where they lie in `memory`. */
  show(batch: Batch, memory: Uint8Array, instances: number): void {
    this.#batch = batch;
    this.visible = true;
    this.scale.x = batch.mirrored ? -1 : 1;
    for (const part of this.#parts) {
      part.castShadow = batch.cast_shadow;
      part.receiveShadow = batch.receive_shadow;
      if (part.material.transparent) this.#placeForSorting(part, memory, instances + batch.first * INSTANCE_BYTES);
    }
  }

  pose(alpha: number): void {
    if (this.#batch.posed) this.#poser ??= new Poser(this, this.#clips);
    this.#poser?.pose(this.#batch.pose, alpha);
  }

  free(): void {
    this.removeFromParent();
    for (const part of this.#parts) (part as Partial<SkinnedMesh>).skeleton?.dispose();
  }

  /** three.js orders what is see-through by its ball's centre, so this puts that where the first instance is. */
  #placeForSorting(part: Part & { boundingSphere: Sphere }, memory: Uint8Array, address: number): void {
    const floats = new Float32Array(memory.buffer, address, 16);
    for (let at = 0; at < 16; at++) if (at % 4 < 3) instanceMatrix.elements[(at + 12) % 16] = floats[at] as number;
    if (!part.geometry.boundingSphere) part.geometry.computeBoundingSphere();
    part.updateWorldMatrix(true, false);
    const centre = part.boundingSphere.center.copy((part.geometry.boundingSphere as Sphere).center);
    inverse.copy(part.matrixWorld).invert();
    centre.applyMatrix4(part.matrixWorld).applyMatrix4(instanceMatrix).applyMatrix4(inverse);
  }
}

interface Pool {
  readonly copies: Copy[];
  used: number;
}

/** A pool keeps twice the copies that it uses, and this many more. */
const SPARE_COPIES = 4;

export class Batches extends Group {
  readonly #templates: Templates;
  readonly #instancing: Instancing;
  readonly #pools = new Map<Template, [solid: Pool, blended: Pool]>();

  constructor(templates: Templates, instancing: Instancing) {
    super();
    this.#templates = templates;
    this.#instancing = instancing;
  }

  load(batches: readonly Batch[], memory: Uint8Array, instances: number): void {
    for (const pools of this.#pools.values()) for (const pool of pools) pool.used = 0;
    for (const batch of batches) {
      const template = this.#templates.of(batch);
      if (!template) continue;
      const pools = this.#pools.get(template) ?? [
        { copies: [], used: 0 },
        { copies: [], used: 0 },
      ];
      this.#pools.set(template, pools);
      const pool = pools[batch.tint_blends ? 1 : 0];
      const copy = (pool.copies[pool.used++] ??= new Copy(template, batch.tint_blends, this.#instancing));
      if (!copy.parent) this.add(copy);
      copy.show(batch, memory, instances);
    }
    for (const { copies, used } of [...this.#pools.values()].flat()) {
      for (const copy of copies.splice(2 * used + SPARE_COPIES)) copy.free();
      for (const copy of copies.slice(used)) copy.visible = false;
    }
  }

  pose(alpha: number): void {
    for (const copy of this.children) if (copy.visible && copy instanceof Copy) copy.pose(alpha);
  }

  forget(template: Template): void {
    for (const { copies } of this.#pools.get(template) ?? []) for (const copy of copies) copy.free();
    this.#pools.delete(template);
  }
}

// Helpers for three.js's objects.
import { BufferGeometry, Color, Float32BufferAttribute, Mesh, type Material, type Object3D, type Texture } from 'three';

/** A mesh, or lines or points, as glTF has them: with one material. */
export type Part = Mesh<BufferGeometry, Material>;

export function partsOf(root: Object3D): Part[] {
  const parts: Part[] = [];
  root.traverse((object) => 'geometry' in object && parts.push(object as Part));
  return parts;
}

export const texturesOf = (material: Material) =>
  Object.values(material).filter((value): value is Texture => (value as Texture | null)?.isTexture === true);

/** From 0xRRGGBBAA, in sRGB. */
export const colourOf = (tint: number, into = new Color()) => into.setHex(tint >>> 8);

/** One triangle, whose positions cover clip space. */
export function coveringMesh<Of extends Material>(material: Of): Mesh<BufferGeometry, Of> {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  const mesh = new Mesh(new BufferGeometry().setAttribute('position', corners), material);
  mesh.frustumCulled = false;
  return mesh;
}

/** Frees what an object has on the GPU. It can still be drawn, which uploads it again. */
export function dispose(root: Object3D): void {
  for (const { geometry, material } of partsOf(root)) {
    for (const each of [geometry, material, ...texturesOf(material)]) each.dispose();
  }
}

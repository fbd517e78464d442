// Writes models of flat triangles, with a colour at each corner.
import { Document, NodeIO, type Accessor, type Node } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';
import { Color } from 'three';

export type Corner = readonly [x: number, y: number, z: number];

export class Surface {
  readonly places: number[] = [];
  readonly colours: number[] = [];
  readonly indices: number[] = [];

  /** Returns the corner's index. */
  corner(place: Corner, colour: Color | number): number {
    this.colours.push(...new Color(colour).toArray().map((part) => Math.round(part * 255)), 255);
    return this.places.push(...place) / 3 - 1;
  }

  /** A fan of triangles from the first corner. */
  polygon(colour: Color | number, ...corners: Corner[]): this {
    const [first = 0, ...rest] = corners.map((place) => this.corner(place, colour));
    for (let at = 1; at < rest.length; at++) this.indices.push(first, rest[at - 1] as number, rest[at] as number);
    return this;
  }
}

export class Glb {
  readonly document = new Document();
  readonly #buffer = this.document.createBuffer();
  readonly #scene = this.document.createScene();
  readonly #material = this.document.createMaterial().setMetallicFactor(0).setDoubleSided(true);

  accessor(type: 'SCALAR' | 'VEC3' | 'VEC4', array: Parameters<Accessor['setArray']>[0]): Accessor {
    return this.document.createAccessor().setBuffer(this.#buffer).setType(type).setArray(array);
  }

  /** Its places are kept as whole numbers of `unit`. */
  add({ places, colours, indices }: Surface, unit: number, parent?: Node): Node {
    const primitive = this.document
      .createPrimitive()
      .setAttribute(
        'POSITION',
        this.accessor(
          'VEC3',
          Int16Array.from(places, (part) => Math.round(part / unit)),
        ),
      )
      .setAttribute('COLOR_0', this.accessor('VEC4', Uint8Array.from(colours)).setNormalized(true))
      .setIndices(this.accessor('SCALAR', Uint16Array.from(indices)))
      .setMaterial(this.#material);
    const node = this.document
      .createNode()
      .setMesh(this.document.createMesh().addPrimitive(primitive))
      .setScale([unit, unit, unit]);
    (parent ?? this.#scene).addChild(node);
    return node;
  }

  joint(name: string, [x, y, z]: Corner, parent?: Node): Node {
    const node = this.document.createNode(name).setTranslation([x, y, z]);
    (parent ?? this.#scene).addChild(node);
    return node;
  }

  /** For land, which is seen only from above, and so casts its shadows from its far slopes. */
  oneSided(): this {
    this.#material.setDoubleSided(false);
    return this;
  }

  async write(): Promise<Uint8Array> {
    await MeshoptEncoder.ready;
    this.document.getRoot().getAsset().generator = 'Stoa';
    this.document.createExtension(KHRMeshQuantization).setRequired(true);
    this.document.createExtension(EXTMeshoptCompression).setRequired(true);
    const io = new NodeIO().registerExtensions([KHRMeshQuantization, EXTMeshoptCompression]);
    return io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder }).writeBinary(this.document);
  }
}

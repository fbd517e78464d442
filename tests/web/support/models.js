// Small glTF files, made for the tests.
import { readFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsUnlit,
  KHRTextureBasisu,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { BoxGeometry, PlaneGeometry } from 'three';

/**
 * A red bar, from y = 0 to 2 and 0.5 across, on a node that is raised by 1. Its upper half follows a bone. "bend" turns
 * that by a quarter about z in a second, "swell" doubles its width in two by a morph, and "slide" moves it by 3 along x
 * in one.
 */
export function bar({ skinned = true, colour = [1, 0, 0, 1] } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
  const geometry = new BoxGeometry(0.5, 2, 0.5, 1, 2).translate(0, 1, 0);
  const places = geometry.attributes.position.array;
  const eachVertex = (make) =>
    Array.from({ length: places.length / 3 }, (_, i) => make(...places.slice(3 * i, 3 * i + 3))).flat();
  const material = document.createMaterial().setBaseColorFactor(colour).setMetallicFactor(0);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', places))
    .setAttribute('NORMAL', accessor('VEC3', geometry.attributes.normal.array))
    .setIndices(accessor('SCALAR', geometry.index.array))
    .setMaterial(material.setAlphaMode(colour[3] < 1 ? 'BLEND' : 'OPAQUE'));
  const body = document.createNode('body').setMesh(document.createMesh().addPrimitive(primitive));
  const root = document.createNode('root').setTranslation([0, 1, 0]).addChild(body);
  document.createScene().addChild(root);
  const clip = (name, node, path, seconds, type, values) => {
    const sampler = document.createAnimationSampler().setInput(accessor('SCALAR', Float32Array.of(0, seconds)));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    document
      .createAnimation(name)
      .addSampler(sampler.setOutput(accessor(type, Float32Array.from(values))))
      .addChannel(channel);
  };
  clip('slide', root, 'translation', 1, 'VEC3', [0, 1, 0, 3, 1, 0]);
  if (!skinned) return document;

  const [foot, knee] = [document.createNode('foot'), document.createNode('knee').setTranslation([0, 1, 0])];
  root.addChild(foot.addChild(knee));
  const lowered = (by) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -by, 0, 1];
  const skin = document.createSkin().addJoint(foot).addJoint(knee);
  body.setSkin(skin.setInverseBindMatrices(accessor('MAT4', Float32Array.from([0, 1].flatMap(lowered)))));
  primitive
    .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(eachVertex((x, y) => [Number(y > 1), 0, 0, 0]))))
    .setAttribute('WEIGHTS_0', accessor('VEC4', Float32Array.from(eachVertex(() => [1, 0, 0, 0]))))
    .addTarget(
      document
        .createPrimitiveTarget()
        .setAttribute('POSITION', accessor('VEC3', Float32Array.from(eachVertex((x) => [x, 0, 0])))),
    );
  clip('bend', knee, 'rotation', 1, 'VEC4', [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  clip('swell', body, 'weights', 2, 'SCALAR', [0, 1]);
  return document;
}

/** An unlit square of 1 that faces along z, with a KTX2 image of four colours. */
export function card() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
  const { attributes, index } = new PlaneGeometry();
  document.createExtension(KHRTextureBasisu).setRequired(true);
  const image = readFileSync(new URL('../fixtures/quarters.ktx2', import.meta.url));
  const material = document
    .createMaterial()
    .setBaseColorTexture(document.createTexture().setMimeType('image/ktx2').setImage(new Uint8Array(image)))
    .setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
    .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1)))
    .setIndices(accessor('SCALAR', index.array))
    .setMaterial(material);
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return document;
}

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);

/** `compression` is 'draco' or 'meshopt', if any. */
export async function glb(document, compression) {
  if (compression === 'draco') {
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
  } else if (compression === 'meshopt') {
    await MeshoptEncoder.ready;
    io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
    document.createExtension(EXTMeshoptCompression).setRequired(true);
  }
  return Buffer.from(await io.writeBinary(document));
}

/** The JSON, and the bytes of its one buffer. */
export async function gltf(document) {
  const { json, resources } = await io.writeJSON(document);
  return { json, bin: Buffer.from(Object.values(resources)[0]) };
}

// Makes a template of a glTF file.
import { Group, LoadingManager, Matrix4, Mesh, type BufferGeometry, type InstancedMesh, type Object3D } from 'three';
import type { WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { DecodeModel } from '../assets/files';
import { DECODERS } from '../../protocol/manifest';
import { partsOf, texturesOf } from './objects';
import { instanced, type Template } from './templates';

/** Models load before the canvas has its context, so another one tells which compressed formats the device has. */
function withSupport(loader: KTX2Loader): KTX2Loader {
  const gl = document.createElement('canvas').getContext('webgl2');
  const get = (name: string): unknown => gl?.getExtension(name);
  loader.detectSupport({ extensions: { get, has: (name: string) => Boolean(get(name)) } } as unknown as WebGLRenderer);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return loader;
}

/** A mesh for each of its own instances, since a batch has the use of the GPU's. */
function spread(mesh: InstancedMesh): void {
  const group = new Group().copy(mesh, false);
  for (let index = 0; index < mesh.count; index++) {
    const copy = new Mesh(mesh.geometry, mesh.material);
    copy.applyMatrix4(mesh.getMatrixAt(index, new Matrix4()));
    group.add(copy);
  }
  for (const child of [...mesh.children]) group.add(child);
  mesh.parent?.add(group).remove(mesh);
}

function prepare(root: Object3D): void {
  root.traverse((object) => {
    // Every copy stands at the origin, where a light of its own would be in the wrong place.
    if ('isLight' in object) object.layers.disableAll();
  });
  for (const part of partsOf(root)) if ('isInstancedMesh' in part) spread(part as InstancedMesh);
  const geometries = new Map<BufferGeometry, BufferGeometry>();
  for (const part of partsOf(root)) {
    const geometry = geometries.get(part.geometry) ?? instanced(part.geometry);
    geometries.set(part.geometry, geometry);
    part.geometry = geometry;
  }
  root.updateMatrixWorld();
}

export const decodeModel: DecodeModel = async (bytes, needs, urlOf) => {
  const files = new Map(Object.entries(needs));
  const manager = new LoadingManager().setURLModifier((url) => {
    const file = files.get(url);
    return file === undefined ? url : urlOf(file).href;
  });
  // The loader goes on without an image that fails.
  const failures: string[] = [];
  manager.onError = (url) => failures.push(/^(blob|data):/.test(url) ? 'an image in it' : url);
  const draco = new DRACOLoader(manager).setDecoderPath(DECODERS);
  const basis = new KTX2Loader(manager).setTranscoderPath(DECODERS);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  if (files.has(`${DECODERS}basis_transcoder.js`)) loader.setKTX2Loader(withSupport(basis));
  try {
    const { scene, animations } = await loader.parseAsync(bytes.buffer, '');
    if (failures.length > 0) throw new Error(`${failures.join(' and ')} can't be read`);
    prepare(scene);
    const value: Template = { root: scene, clips: animations };
    const free = () => {
      for (const { image } of partsOf(scene).flatMap(({ material }) => texturesOf(material))) {
        if (image instanceof ImageBitmap) image.close();
      }
    };
    return { value, free };
  } finally {
    draco.dispose();
    if (loader.ktx2Loader) basis.dispose();
  }
};

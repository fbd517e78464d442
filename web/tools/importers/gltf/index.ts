// Measures a game's glTF files as it is built, with the loader that will draw them. So the simulation knows a model's
// bounds and clips with no page, and they are the same in every browser.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { MeshBasicMaterial } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { ModelListing } from '../../../protocol/manifest';
import { messageOf } from '../../toolchain/failure.js';
import { boundsOf } from './bounds';
import { checkDocument, checkExtensions, DECODER_FILES, DRACO, filesNeeded, shippedPath } from './check';
import type { Document } from './schema';

type Files = ReadonlyMap<string, Uint8Array>;

const bufferOf = (bytes: Uint8Array) => new Uint8Array(bytes).buffer;

/** Draco's decoder needs a browser's workers, so the corners that such a mesh states stand for its vertices. */
function leaveCompressed(parser: GLTFParser): void {
  const document = parser.json as Document;
  const positions = new Set<number | undefined>();
  document.extensionsUsed = document.extensionsUsed?.filter((name) => name !== DRACO);
  for (const { extensions = {}, attributes } of (document.meshes ?? []).flatMap(({ primitives }) => primitives)) {
    if (DRACO in extensions) positions.add(attributes.POSITION);
    Reflect.deleteProperty(extensions, DRACO);
  }
  const load = parser.loadAccessor.bind(parser);
  parser.loadAccessor = async (index) => {
    const attribute = await load(index).catch((thrown: unknown) => {
      throw thrown instanceof RangeError ? new Error(`its accessor ${index} does not fit its data`) : thrown;
    });
    const { min = [], max = [] } = document.accessors?.[index] ?? {};
    for (let at = 0; positions.has(index) && at < attribute.array.length; at++) {
      attribute.array[at] = ((Math.floor(at / 3) >> (at % 3)) & 1 ? max : min)[at % 3] ?? 0;
    }
    return attribute;
  };
}

async function measure(path: string, files: Files): Promise<ModelListing> {
  const bytes = files.get(path) as Uint8Array;
  if (!/^(glTF|\s*\{)/.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) throw new Error('it is no glTF file');
  const isBinary = bytes[0] === 'g'.charCodeAt(0);
  let [needs, blends, isOpened] = [{} as Record<string, string>, false, false];
  const plugin = (parser: GLTFParser) => {
    const document = parser.json as Document;
    isOpened = true;
    checkDocument(document);
    needs = filesNeeded(document, path, new Set(files.keys()));
    blends = document.materials?.some(({ alphaMode }) => alphaMode === 'BLEND') ?? false;
    leaveCompressed(parser);
    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri, byteLength = 0 } = document.buffers?.[index] ?? {};
      if (!uri && !isBinary) throw new Error(`its buffer ${index} names no file`);
      const file = uri === undefined ? undefined : files.get(needs[uri] ?? '');
      const buffer = file ? bufferOf(file) : await (uri ? (await fetch(uri)).arrayBuffer() : loadEmbedded(index));
      if (buffer.byteLength < byteLength) throw new Error(`${file ? String(uri) : 'its data'} is cut short`);
      return buffer;
    };
    parser.loadMaterial = () => Promise.resolve(new MeshBasicMaterial());
    return {
      name: 'stoa',
      beforeRoot: () => Promise.resolve(Object.keys(parser.plugins)).then((names) => checkExtensions(document, names)),
    };
  };
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(plugin);
  const header = new DataView(bufferOf(bytes.subarray(0, 12)));
  if (isBinary && (bytes.length < 12 || header.getUint32(8, true) > bytes.length)) {
    throw new Error('it is cut short');
  }
  const { scene, animations } = await loader.parseAsync(bufferOf(bytes), '').catch((thrown: unknown) => {
    // The loader reads that one member before any plugin can check it.
    throw thrown instanceof TypeError && !isOpened ? new Error('it has no asset.version') : thrown;
  });
  const clips = animations.map(({ name, duration }) => ['stoaModelClip', { name, seconds: duration }] as const);
  return { needs, commands: [['stoaModel', { ...boundsOf(scene, animations), blends }], ...clips] };
}

/** What game.js says of each of these files, and the decoders that they need, by their paths. */
export async function importModels(paths: readonly string[], files: Files) {
  const listings = new Map<string, ModelListing>();
  for (const path of paths) {
    const problem = (thrown: unknown) => ({ problem: messageOf(thrown).replace(/^THREE\.\w+: /, '') });
    listings.set(path, await measure(path, files).catch(problem));
  }
  const needed = new Set([...listings.values()].flatMap(({ needs = {} }) => Object.values(needs)));
  const decoders = new Map<string, Uint8Array>();
  for (const file of Object.values(DECODER_FILES).flatMap((each) => each ?? [])) {
    if (!needed.has(shippedPath(file))) continue;
    decoders.set(
      shippedPath(file),
      await readFile(createRequire(import.meta.url).resolve(`three/addons/libs/${file}`)),
    );
  }
  return { listings, decoders };
}

// Refuses the glTF files that three.js would draw wrongly or never finish with, and finds the files that one needs.
import { posix } from 'node:path';
import { DECODERS } from '../../../protocol/manifest';
import { parsed } from '../levels/fault';
import { schemaOf, type Document } from './schema';

export const DRACO = 'KHR_draco_mesh_compression';
/** The files of three.js that decode each extension. */
export const DECODER_FILES: Record<string, readonly string[] | undefined> = {
  [DRACO]: ['draco/gltf/draco_wasm_wrapper.js', 'draco/gltf/draco_decoder.wasm'],
  KHR_texture_basisu: ['basis/basis_transcoder.js', 'basis/basis_transcoder.wasm'],
};
/** Those that the loader reads with no plugin. */
const BUILT_IN = [DRACO, 'KHR_materials_unlit', 'KHR_texture_transform', 'KHR_mesh_quantization'];
const MOST_ITEMS = 50_000_000;
const KEYFRAME_TYPES: Record<string, string | undefined> = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3' };

/** `plugins` are the names of the extensions that the loader has plugins for. */
export function checkExtensions({ extensionsRequired = [] }: Document, plugins: string[]): void {
  const unknown = extensionsRequired.find((name) => !BUILT_IN.includes(name) && !plugins.includes(name));
  if (unknown) throw new Error(`it needs the extension ${unknown}, which three.js can't read`);
}

function checkClips({ animations = [], accessors = [] }: Document): void {
  for (const [index, { samplers, channels }] of animations.entries()) {
    for (const { sampler, target } of channels.filter(({ target }) => target.node !== undefined)) {
      const { input = -1, output = -1, interpolation } = samplers[sampler] ?? {};
      const [times, values] = [accessors[input], accessors[output]];
      if (!times || !values) throw new Error(`its animation ${index} has no sampler ${sampler}`);
      const each = values.count / times.count / (interpolation === 'CUBICSPLINE' ? 3 : 1);
      const type = KEYFRAME_TYPES[target.path];
      if (times.type !== 'SCALAR' || !(type ? values.type === type && each === 1 : Number.isInteger(each))) {
        throw new Error(`its animation ${index} does not have one ${target.path} for each time`);
      }
    }
  }
}

export function checkDocument(json: Record<string, unknown>): void {
  const document = parsed(schemaOf(json), json);
  const { accessors = [], nodes = [], scenes } = document;
  if (!scenes?.length) throw new Error('it has no scene');
  checkClips(document);
  if (accessors.some(({ count }) => count > MOST_ITEMS)) {
    throw new Error(`it has an accessor of more than ${MOST_ITEMS.toLocaleString('en')} items`);
  }
  const parents = new Map<number, number>();
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child)) throw new Error(`its node ${child} has two parents`);
      for (let above: number | undefined = index; above !== undefined; above = parents.get(above)) {
        if (above === child) throw new Error(`its node ${child} is inside itself`);
      }
      parents.set(child, index);
    }
  }
}

function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters write a name as it is.
    return uri;
  }
}

/** The shipped path of each file that the loader will ask for, by the name that it will ask by. */
export function filesNeeded(document: Document, path: string, shipped: ReadonlySet<string>): Record<string, string> {
  const uris = [...(document.buffers ?? []), ...(document.images ?? [])].flatMap(({ uri }) => uri ?? []);
  const own = uris
    .filter((uri) => !/^data:/i.test(uri))
    .map((uri) => {
      const file = posix.join(posix.dirname(path), decoded(uri).replaceAll('\\', '/')).normalize();
      if (shipped.has(file)) return [uri, file];
      const twin = [...shipped].find((name) => name.toLowerCase() === file.toLowerCase());
      throw new Error(`it names ${JSON.stringify(uri)}, which is not in assets/${twin ? `, though ${twin} is` : ''}`);
    });
  const decoders = (document.extensionsUsed ?? []).flatMap((name) => DECODER_FILES[name] ?? []).map(shippedPath);
  return Object.fromEntries([...own, ...decoders.map((file) => [file, file])]) as Record<string, string>;
}

/** Where a game ships one of DECODER_FILES. */
export const shippedPath = (decoder: string) => DECODERS + posix.basename(decoder);

// What three.js's loader takes on trust in a glTF's JSON, and what the tools read of it.
import { z } from 'zod';

const size = z.int().nonnegative();
const list = <Item extends z.ZodType>(item: Item) => z.array(item).optional();
const numbers = (length: number) => z.array(z.number()).length(length).optional();
const [name, word] = [z.string().nullish(), z.string().optional()];

const componentType = z.literal([5120, 5121, 5122, 5123, 5125, 5126]);

/** The schema of one file, whose indices must lie within its own lists. */
export function schemaOf(json: Record<string, unknown>) {
  const indexIn = (key: string) =>
    size.refine((at) => Array.isArray(json[key]) && at < json[key].length, `there is no such item in "${key}"`);
  const [accessor, bufferView, node] = [indexIn('accessors'), indexIn('bufferViews'), indexIn('nodes')];
  const attributes = z.record(z.string(), accessor);
  const span = { bufferView, byteOffset: size.optional() };
  const texture = z.object({ index: indexIn('textures') }).optional();
  return z.object({
    extensionsUsed: list(z.string()),
    extensionsRequired: list(z.string()),
    buffers: list(z.object({ uri: word, byteLength: size.optional() })),
    bufferViews: list(
      z.object({
        buffer: indexIn('buffers'),
        byteOffset: size.optional(),
        byteLength: size,
        byteStride: size.optional(),
      }),
    ),
    accessors: list(
      z.object({
        ...span,
        bufferView: bufferView.optional(),
        componentType,
        type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
        count: size,
        min: list(z.number().nullable()),
        max: list(z.number().nullable()),
        sparse: z
          .object({ count: size, indices: z.object({ ...span, componentType }), values: z.object(span) })
          .optional(),
      }),
    ),
    images: list(z.object({ uri: word, bufferView: bufferView.optional() })),
    textures: list(z.object({ source: indexIn('images').optional() })),
    materials: list(
      z.object({
        alphaMode: word,
        pbrMetallicRoughness: z.object({ baseColorTexture: texture, metallicRoughnessTexture: texture }).optional(),
        normalTexture: texture,
        occlusionTexture: texture,
        emissiveTexture: texture,
      }),
    ),
    meshes: list(
      z.object({
        name,
        primitives: z.array(
          z.object({
            attributes,
            targets: list(attributes),
            indices: accessor.optional(),
            material: indexIn('materials').optional(),
            extensions: z.record(z.string(), z.unknown()).optional(),
          }),
        ),
      }),
    ),
    skins: list(z.object({ joints: z.array(node), inverseBindMatrices: accessor.optional() })),
    nodes: list(
      z.object({
        name,
        children: list(node),
        mesh: indexIn('meshes').optional(),
        skin: indexIn('skins').optional(),
        camera: indexIn('cameras').optional(),
        matrix: numbers(16),
        translation: numbers(3),
        rotation: numbers(4),
        scale: numbers(3),
      }),
    ),
    scenes: list(z.object({ name, nodes: list(node) })),
    scene: indexIn('scenes').optional(),
    animations: list(
      z.object({
        name,
        samplers: z.array(z.object({ input: accessor, output: accessor, interpolation: word })),
        channels: z.array(z.object({ sampler: size, target: z.object({ node: node.optional(), path: z.string() }) })),
      }),
    ),
  });
}

export type Document = z.output<ReturnType<typeof schemaOf>>;

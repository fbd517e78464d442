// What is read of Tiled's formats, with their defaults. A layer's parts and each object are read when they are met, so
// that a fault says which it is in.
import { z } from 'zod';

const number = z.preprocess((value) => (typeof value === 'string' && value.trim() ? Number(value) : value), z.number());
const whole = number.pipe(z.int());
const count = whole.pipe(z.number().nonnegative());
const flag = z.preprocess(
  (value) => (typeof value === 'string' || typeof value === 'number' ? !/^(0|false)$/.test(String(value)) : value),
  z.boolean(),
);
const text = z.string().default('');
const colour = z
  .string()
  .regex(/^(#?([\da-f]{2})?[\da-f]{6})?$/i)
  .default('');
const image = z.string({ error: 'it must be a file of its own, and not embedded' }).default('');
const later = z.array(z.unknown()).default([]);
const point = z.object({ x: number, y: number });

const properties = z
  .array(z.object({ name: z.string(), type: z.string().default('string'), value: z.unknown() }))
  .default([]);
export type TiledProperties = z.output<typeof properties>;

export const Map = z.object({
  type: z.literal('map').optional(),
  class: text,
  orientation: z.enum(['orthogonal', 'isometric', 'staggered', 'hexagonal']),
  renderorder: z.enum(['right-down', 'right-up', 'left-down', 'left-up']).default('right-down'),
  width: count,
  height: count,
  tilewidth: whole.pipe(z.number().positive()),
  tileheight: whole.pipe(z.number().positive()),
  hexsidelength: whole.default(0),
  staggeraxis: z.enum(['x', 'y']).default('y'),
  staggerindex: z.enum(['odd', 'even']).default('odd'),
  parallaxoriginx: number.default(0),
  parallaxoriginy: number.default(0),
  backgroundcolor: colour,
  infinite: flag.default(false),
  tilesets: z.array(z.looseObject({ firstgid: count, source: z.string().optional() })).default([]),
  layers: later,
  properties,
});
export type Map = z.output<typeof Map>;

export const Tileset = z.object({
  type: z.literal('tileset').optional(),
  name: text,
  tilewidth: count,
  tileheight: count,
  margin: count.default(0),
  spacing: count.default(0),
  image,
  transparentcolor: colour,
  objectalignment: z.string().default('unspecified'),
  tilerendersize: z.enum(['tile', 'grid']).default('tile'),
  fillmode: z.enum(['stretch', 'preserve-aspect-fit']).default('stretch'),
  tileoffset: z.object({ x: number.default(0), y: number.default(0) }).default({ x: 0, y: 0 }),
  grid: z.object({ orientation: z.string().default('orthogonal'), width: number, height: number }).optional(),
  tiles: z
    .array(
      z.object({
        id: count,
        type: text,
        class: text,
        image,
        x: count.default(0),
        y: count.default(0),
        width: count.default(0),
        height: count.default(0),
        animation: z.array(z.object({ tileid: count, duration: count })).default([]),
        objectgroup: z.object({ objects: later }).optional(),
        properties,
      }),
    )
    .default([]),
});
export type Tileset = z.output<typeof Tileset>;

// Checking each of millions of numbers is left to the code that unpacks them.
const data = z.union([z.string(), z.custom<unknown[]>(Array.isArray)]);

export const Layer = z.object({
  type: z.enum(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: text,
  class: text,
  visible: flag.default(true),
  opacity: number.default(1),
  tintcolor: colour,
  mode: z.string().default('normal'),
  offsetx: number.default(0),
  offsety: number.default(0),
  parallaxx: number.default(1),
  parallaxy: number.default(1),
  properties,
  width: count.default(0),
  height: count.default(0),
  encoding: z.enum(['csv', 'base64']).default('csv'),
  compression: z.enum(['', 'zlib', 'gzip', 'zstd']).default(''),
  data: data.optional(),
  chunks: z.array(z.object({ x: whole, y: whole, width: count, height: count, data })).default([]),
  draworder: z.enum(['topdown', 'index']).default('topdown'),
  objects: later,
  image,
  transparentcolor: colour,
  repeatx: flag.default(false),
  repeaty: flag.default(false),
  layers: later,
});
export type Layer = z.output<typeof Layer>;

export const MapObject = z.object({
  id: count.default(0),
  name: text,
  type: text,
  class: text,
  x: number.default(0),
  y: number.default(0),
  width: number.default(0),
  height: number.default(0),
  rotation: number.default(0),
  opacity: number.default(1),
  visible: flag.default(true),
  gid: count.default(0),
  point: flag.default(false),
  ellipse: flag.default(false),
  capsule: flag.default(false),
  polygon: z.array(point).optional(),
  polyline: z.array(point).optional(),
  text: z
    .object({
      text,
      fontfamily: text,
      pixelsize: number.default(16),
      wrap: flag.default(false),
      color: colour,
      bold: flag.default(false),
      italic: flag.default(false),
      halign: z.enum(['left', 'center', 'right', 'justify']).default('left'),
      valign: z.enum(['top', 'center', 'bottom']).default('top'),
    })
    .optional(),
  properties,
});
export type MapObject = z.output<typeof MapObject>;

/** What an object has before its template is applied. */
export const Instance = z.looseObject({ template: z.string().optional(), properties });

export const Template = z.object({
  type: z.literal('template').optional(),
  tileset: z.object({ firstgid: count, source: z.string() }).optional(),
  object: z.looseObject({ properties }),
});

// What is read of LDtk's format.
import { z } from 'zod';

const pair = z.tuple([z.number(), z.number()]);
const size = z.int().nonnegative();
const colour = z.string().regex(/^#[\da-f]{6}$/i);
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

const fields = list(z.object({ __identifier: z.string(), __type: z.string(), __value: z.unknown() }));
export type Fields = z.output<typeof fields>;

const tile = z.object({ px: pair, t: size, f: size.default(0), a: z.number().default(1) });
export type PlacedTile = z.output<typeof tile>;

export const Entity = z.object({
  __identifier: z.string(),
  __pivot: pair,
  __tile: z.object({ tilesetUid: z.int(), x: size, y: size, w: size, h: size }).nullish(),
  defUid: z.int(),
  iid: z.string(),
  px: pair,
  width: z.number(),
  height: z.number(),
  fieldInstances: fields,
});
export type Entity = z.output<typeof Entity>;

export const Layer = z.object({
  __identifier: z.string(),
  __type: z.enum(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  __cWid: size,
  __cHei: size,
  __gridSize: z.int().positive(),
  __opacity: z.number(),
  __pxTotalOffsetX: z.number(),
  __pxTotalOffsetY: z.number(),
  __tilesetDefUid: z.int().nullish(),
  layerDefUid: z.int(),
  visible: z.boolean().default(true),
  intGridCsv: list(z.int().min(0).max(0xffff)),
  autoLayerTiles: list(tile),
  gridTiles: list(tile),
  entityInstances: list(Entity),
});
export type Layer = z.output<typeof Layer>;

export const Level = z.object({
  identifier: z.string(),
  iid: z.string(),
  worldX: z.number(),
  worldY: z.number(),
  pxWid: size,
  pxHei: size,
  __bgColor: colour,
  bgRelPath: z.string().nullish(),
  bgPos: z.string().nullish(),
  __bgPos: z
    .object({ topLeftPx: pair, scale: pair, cropRect: z.tuple([z.number(), z.number(), z.number(), z.number()]) })
    .nullish(),
  externalRelPath: z.string().nullish(),
  __neighbours: list(z.object({ levelIid: z.string(), dir: z.string() })),
  fieldInstances: fields,
  // Each is read when it is met, so that a fault says which it is in.
  layerInstances: z.array(z.looseObject({ __identifier: z.string() })).nullish(),
});
export type Level = z.output<typeof Level>;

const world = { worldLayout: z.string().nullish(), levels: list(Level) };
const named = z.object({ identifier: z.string().nullish() });

export const Project = z.object({
  ...world,
  worlds: list(z.object({ identifier: z.string(), ...world })),
  defs: z.object({
    layers: list(
      z.object({
        uid: z.int(),
        parallaxFactorX: z.number().default(0),
        parallaxFactorY: z.number().default(0),
        parallaxScaling: z.boolean().default(true),
        tilePivotX: z.number().default(0),
        tilePivotY: z.number().default(0),
        intGridValues: list(named.extend({ value: size, color: colour, groupUid: z.int().optional() })),
        intGridValuesGroups: list(named.extend({ uid: z.int() })),
      }),
    ),
    entities: list(
      z.object({ uid: z.int(), tileRenderMode: z.string().default('Stretch'), nineSliceBorders: list(size) }),
    ),
    tilesets: list(
      z.object({
        uid: z.int(),
        identifier: z.string(),
        relPath: z.string().nullish(),
        pxWid: size,
        pxHei: size,
        tileGridSize: z.int().positive(),
        spacing: size.default(0),
        padding: size.default(0),
        enumTags: list(z.object({ enumValueId: z.string(), tileIds: list(size) })),
        customData: list(z.object({ tileId: size, data: z.string() })),
      }),
    ),
  }),
});
export type Project = z.output<typeof Project>;
export type LayerDefinition = Project['defs']['layers'][number];
export type TilesetDefinition = Project['defs']['tilesets'][number];

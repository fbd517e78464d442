// One level of an LDtk project becomes entities: one for the level, one for each layer, and one for each entity.
import { unknown } from '../../../runtime/scenes/fault';
import { cellCounter } from '../levels/cells';
import { LevelFault, named, parsed, parseJson, within } from '../levels/fault';
import { AssetFolder } from '../levels/folder';
import { filterFor } from '../levels/textures';
import { isRecord, tidy, type Point } from '../levels/values';
import type { LevelWriter, Node, Properties } from '../levels/writer';
import { Layer, Level, Project, type Entity, type Fields } from './schema';
import { intGridOf, tilesOf } from './tiles';

const SIDES = new Map(
  Object.entries({
    n: 'north',
    e: 'east',
    s: 'south',
    w: 'west',
    ne: 'north_east',
    se: 'south_east',
    sw: 'south_west',
    nw: 'north_west',
    '>': 'above',
    '<': 'below',
  }),
);

interface Parts {
  readonly writer: LevelWriter;
  readonly file: string;
  readonly project: Project;
  readonly level: Level;
}

function definitionOf<Item extends { uid: number }>(what: string, all: readonly Item[], uid: number): Item {
  const found = all.find((each) => each.uid === uid);
  if (found) return found;
  throw new LevelFault(`the project has no ${what} with the uid ${uid}`);
}

/** A point becomes the middle of its cell. A reference to another level's entity becomes null. */
function propertiesOf(
  { file, level }: Parts,
  fields: Fields,
  placeOf: (column: number, row: number) => Point,
): Properties {
  const valueOf = (type: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => valueOf(type, item));
    if (type.includes('FilePath') && typeof value === 'string') return AssetFolder.join(file, value);
    if (!isRecord(value)) return value;
    if ('entityIid' in value) return value.levelIid === level.iid ? value.entityIid : null;
    return 'cx' in value ? placeOf(Number(value.cx), Number(value.cy)) : value;
  };
  return new Map(fields.map(({ __identifier, __type, __value }) => [__identifier, valueOf(__type, __value)]));
}

function spriteOf({ writer, file, project }: Parts, entity: Entity, z: number): Node['components'] {
  const { __tile: tile, __pivot: pivot, width, height } = entity;
  const set = tile && definitionOf('tileset', project.defs.tilesets, tile.tilesetUid);
  // LDtk's own icons are no file of the project.
  if (!set?.relPath || !tile) return {};
  const { tileRenderMode: mode, nineSliceBorders } = definitionOf('entity', project.defs.entities, entity.defUid);
  const [image, { x, y, w, h }] = [writer.folder.find('image', file, set.relPath), tile];
  const shown = { filter: filterFor(set.tileGridSize), z };
  if (mode === 'Repeat' && !writer.prefabFor(entity.__identifier)) {
    const scroll = { scroll_x: (w - width) / 2, scroll_y: (height - h) / 2 };
    return {
      TilingSprite: { texture: writer.textures.sheet(image, [tile], tile), width, height, ...scroll, ...shown },
    };
  }
  const fit =
    mode === 'FitInside' ? Math.min(width / w, height / h) : mode === 'Cover' ? Math.max(width / w, height / h) : 1;
  const fills = ['Stretch', 'NineSlice', 'Repeat'].includes(mode);
  const crop = (side: number, room: number) =>
    fills || mode === 'FullSizeUncropped' ? side : Math.min(side, Math.ceil(room / fit));
  const source = { x, y, width: crop(w, width), height: crop(h, height) };
  const size = fills ? { width, height } : { width: source.width * fit, height: source.height * fit };
  const pivots = {
    pivot_x: tidy(pivot[0] + ((0.5 - pivot[0]) * width) / size.width),
    pivot_y: tidy(1 - pivot[1] - ((0.5 - pivot[1]) * height) / size.height),
  };
  const [top = 0, right = 0, bottom = 0, left = 0] = mode === 'NineSlice' ? nineSliceBorders : [];
  return {
    Sprite: {
      texture: writer.textures.image(image),
      source,
      slice: { left, top, right, bottom },
      ...size,
      ...pivots,
      ...shown,
    },
  };
}

function layerNodes(parts: Parts, layer: Layer, z: number): Node[] {
  const { writer, file, project, level } = parts;
  const { __identifier: name, __gridSize: grid, __opacity: opacity, visible } = layer;
  const definition = definitionOf('layer', project.defs.layers, layer.layerDefUid);
  const parallax = { parallax_x: 1 - definition.parallaxFactorX, parallax_y: 1 - definition.parallaxFactorY };
  const plain = visible && opacity === 1 && parallax.parallax_x === 1 && parallax.parallax_y === 1;
  const group: Node['components'] = plain ? {} : { Group: { visible, opacity, ...parallax } };
  // Layers line up while the camera is at the level's middle.
  const scale = definition.parallaxScaling ? Math.max(0.01, parallax.parallax_x) : 1;
  const corner = {
    x: tidy(layer.__pxTotalOffsetX + (level.pxWid / 2) * (parallax.parallax_x - scale)),
    y: tidy((level.pxHei / 2) * (parallax.parallax_y + scale) - layer.__pxTotalOffsetY),
  };
  const placeOf = (x: number, y: number) => ({ x: tidy(corner.x + x * scale), y: tidy(corner.y - y * scale) });
  if (layer.__type === 'Entities') {
    const children = layer.entityInstances.map((entity, index, all) => {
      const { __identifier: type, __pivot: pivot, px, width, height } = entity;
      const where = `${named('entity', type)} at ${px.join(', ')}`;
      return within(where, () => {
        const prefab = writer.prefabFor(type);
        const Transform = { ...placeOf(px[0] + (0.5 - pivot[0]) * width, px[1] + (0.5 - pivot[1]) * height) };
        const properties = propertiesOf(parts, entity.fieldInstances, (column, row) =>
          placeOf((column + 0.5) * grid, (row + 0.5) * grid),
        );
        const shape = { form: 'box', width, height, points: [] } as const;
        const thing = {
          name: type,
          type,
          properties,
          shape,
          id: entity.iid,
          where: `${named('layer', name)}, ${where}`,
        };
        return writer.node(
          thing,
          {
            Transform,
            ...(writer.showsTile(prefab) && spriteOf(parts, entity, z - (all.length - index) / (2 * all.length))),
          },
          prefab,
        );
      });
    });
    return [{ name, components: group, children }];
  }
  const set =
    layer.__tilesetDefUid == null ? undefined : definitionOf('tileset', project.defs.tilesets, layer.__tilesetDefUid);
  const nodes = [
    ...(layer.__type === 'IntGrid' ? [intGridOf(writer, layer, definition, z)] : []),
    ...(set ? [tilesOf(writer, file, layer, definition, set, z)] : []),
  ];
  const Transform = { ...corner, scale_x: scale, scale_y: scale };
  return nodes.map((node, index) => ({
    ...node,
    name: index ? `${name} tiles` : name,
    components: { ...node.components, ...group, Transform },
  }));
}

function backgroundOf({ writer, file, level }: Parts, z: number): Node[] {
  const { pxWid: width, pxHei: height, __bgPos: placing, bgRelPath } = level;
  const middle = { x: width / 2, y: height / 2 };
  const nodes: Node[] = [
    { name: 'background', components: { Transform: middle, Sprite: { width, height, tint: level.__bgColor, z } } },
  ];
  if (!bgRelPath || !placing) return nodes;
  const image = writer.folder.find('image', file, bgRelPath);
  const shown = { texture: writer.textures.image(image), z: z + 0.5 };
  const [[left, top], [across, down], [x, y, w, h]] = [placing.topLeftPx, placing.scale, placing.cropRect];
  const source = { x: Math.round(x), y: Math.round(y), width: Math.round(w), height: Math.round(h) };
  const size = writer.folder.sizeOf(image);
  const components: Node['components'] =
    level.bgPos === 'Repeat'
      ? {
          Transform: middle,
          TilingSprite: {
            ...shown,
            width,
            height,
            scroll_x: (size.width - width) / 2,
            scroll_y: (height - size.height) / 2,
          },
        }
      : {
          Transform: { x: left, y: height - top },
          Sprite: { ...shown, source, width: w * across, height: h * down, pivot_x: 0, pivot_y: 1 },
        };
  return [...nodes, { name: 'background image', components }];
}

/** The levels of each world, with their places, which a linear layout leaves to the reader. */
function worldsOf(project: Project): Level[][] {
  return [project, ...project.worlds].map(({ worldLayout, levels }) => {
    const sum = (index: number, side: 'pxWid' | 'pxHei') =>
      levels.slice(0, index).reduce((total, level) => total + level[side], 0);
    if (worldLayout === 'LinearHorizontal')
      return levels.map((level, index) => ({ ...level, worldX: sum(index, 'pxWid'), worldY: 0 }));
    if (worldLayout === 'LinearVertical')
      return levels.map((level, index) => ({ ...level, worldX: 0, worldY: sum(index, 'pxHei') }));
    return levels;
  });
}

function neighboursOf({ writer, file, project, level }: Parts, all: readonly Level[]): Node[] {
  const index = all.findIndex(({ iid }) => iid === level.iid);
  const [before, after] =
    { LinearHorizontal: 'we', LinearVertical: 'ns' }[
      [project, ...project.worlds].find(({ levels }) => levels.some(({ iid }) => iid === level.iid))?.worldLayout ?? ''
    ] ?? '';
  const inLine = [
    { levelIid: all[index - 1]?.iid, dir: before },
    { levelIid: all[index + 1]?.iid, dir: after },
  ];
  const first = worldsOf(project).flat()[0]?.identifier;
  return (before ? inLine : level.__neighbours).flatMap(({ levelIid, dir = '' }) => {
    const other = all.find(({ iid }) => iid === levelIid);
    if (!other) return [];
    const scene = writer.description.scenes.find(
      (each) => each.map && AssetFolder.join('', each.map) === file && (each.level || first) === other.identifier,
    );
    const area = {
      left: other.worldX - level.worldX,
      bottom: level.worldY + level.pxHei - other.worldY - other.pxHei,
      width: other.pxWid,
      height: other.pxHei,
    };
    return {
      name: other.identifier,
      components: { LevelNeighbour: { side: SIDES.get(dir) ?? 'overlap', scene: scene?.name ?? '', area } },
    };
  });
}

export function importLdtk(writer: LevelWriter, file: string, name: string, wanted: string | undefined): Node[] {
  const { folder } = writer;
  const project = parsed(Project, parseJson(folder.text(file)));
  const worlds = worldsOf(project);
  for (const { externalRelPath } of worlds.flat())
    if (externalRelPath) folder.sources.add(AssetFolder.join(file, externalRelPath));
  const [listed, twin] = worlds
    .flat()
    .filter(({ identifier, iid }, index) => (wanted ? identifier === wanted || iid === wanted : index === 0));
  if (!listed)
    throw unknown(
      null,
      'it has no level',
      wanted ?? '',
      worlds.flat().map(({ identifier }) => identifier),
    );
  if (twin)
    throw new LevelFault(
      `two of its worlds have ${named('a level', listed.identifier)}. Name one by its iid, such as "${listed.iid}"`,
    );
  return within(named('level', listed.identifier), () => {
    const path = listed.externalRelPath && folder.find('level file', file, listed.externalRelPath);
    const { worldX, worldY } = listed;
    const level = path
      ? { ...within(path, () => parsed(Level, parseJson(folder.text(path)))), worldX, worldY }
      : listed;
    const [parts, count] = [{ writer, file, project, level }, cellCounter()];
    const layers = (level.layerInstances ?? []).reverse().map((source) =>
      within(named('layer', source.__identifier), () => {
        if (source.__type !== 'Entities') count(Number(source.__cWid), Number(source.__cHei));
        return parsed(Layer, source);
      }),
    );
    for (const { iid } of layers.flatMap((layer) => layer.entityInstances)) writer.ids.add(iid);
    const stage = layers.findIndex(({ entityInstances }) =>
      entityInstances.some(({ __identifier }) => writer.prefabFor(__identifier)),
    );
    const lowest = stage < 0 ? -layers.length : -stage;
    const Own = {
      width: level.pxWid,
      height: level.pxHei,
      background: level.__bgColor,
      world_x: worldX,
      world_y: 0 - worldY - level.pxHei,
    };
    const properties = propertiesOf(parts, level.fieldInstances, (x, y) => ({ x, y }));
    const own = writer.node(
      { name, type: level.identifier, properties, where: named('level', level.identifier) },
      { Level: Own },
    );
    const nodes = layers.flatMap((layer, index) =>
      within(named('layer', layer.__identifier), () => layerNodes(parts, layer, lowest + index)),
    );
    return [
      { ...own, children: neighboursOf(parts, worlds.find((levels) => levels.includes(listed)) ?? []) },
      ...backgroundOf(parts, lowest - 2),
      ...nodes,
      ...writer.takeRoots(nodes),
    ];
  });
}

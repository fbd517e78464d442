// Objects become entities.
import type { Component } from '../../../runtime/scenes/catalogue';
import { STOA_TILE_FLIP_DIAGONAL, STOA_TILE_FLIP_X, STOA_TILE_FLIP_Y } from '../../../protocol/constants';
import { Cells } from '../levels/cells';
import { named, parsed, within } from '../levels/fault';
import { filterFor } from '../levels/textures';
import { colourOf, faded, isRecord, tidy, type Point } from '../levels/values';
import type { LevelWriter, Node, Properties, Shape } from '../levels/writer';
import { flagsOf, GID_BITS } from './data';
import type { MapGeometry } from './geometry';
import { Instance, MapObject, Template } from './schema';
import { plus, shapeOf, turned } from './shapes';
import { propertiesOf, type Tile, type Tilesets } from './tilesets';
import { parseTiled } from './xml';

export interface MapParts {
  readonly writer: LevelWriter;
  readonly file: string;
  readonly tilesets: Tilesets;
  readonly geometry: MapGeometry;
}

/** With what it has from its template and its tile. */
export interface WholeObject extends Omit<MapObject, 'properties'> {
  readonly properties: Properties;
  readonly tile: Tile | undefined;
  readonly prefab: Component | undefined;
  readonly where: string;
}

/** What it has from its layer. */
export interface Placing {
  /** In the picture. */
  readonly offset: Point;
  readonly look: { readonly z: number; readonly blend: string };
  readonly properties: Properties;
  readonly where: string;
}

export function readObject({ writer, file, tilesets }: Omit<MapParts, 'geometry'>, source: unknown): WholeObject {
  const { id, name } = isRecord(source) ? source : {};
  const where = typeof name === 'string' && name ? named(`object ${String(id)}`, name) : `object ${String(id)}`;
  return within(where, () => {
    const own = parsed(Instance, source);
    const path = own.template === undefined ? undefined : writer.folder.find('template', file, own.template);
    const template =
      path === undefined
        ? undefined
        : within(named('template', path), () => parsed(Template, parseTiled(writer.folder.text(path))));
    const object = parsed(MapObject, { ...template?.object, ...own });
    const number = object.gid & GID_BITS;
    const from = own.gid === undefined ? template?.tileset : undefined;
    const set = from && tilesets.external(path ?? '', from.source);
    const tile = number ? tilesets.tile(set ? number - from.firstgid + set.first : number, set) : undefined;
    const type = object.type || object.class || tile?.data?.type || tile?.data?.class || '';
    const properties = new Map([
      ...(tile ? tilesets.properties(tile) : []),
      ...propertiesOf(path ?? '', template?.object.properties ?? []),
      ...propertiesOf(file, own.properties),
    ]);
    writer.ids.add(String(object.id));
    return { ...object, type, properties, tile, prefab: writer.prefabFor(type), where };
  });
}

function textOf({ text, width, height, visible }: WholeObject, { look }: Placing): Node['components'] {
  if (!text) return {};
  const align = text.halign === 'justify' ? 'left' : text.halign;
  const [x, y] = [{ left: 0, center: 0.5, right: 1 }[align], { bottom: 0, center: 0.5, top: 1 }[text.valign]];
  const typeface = /mono|courier|consol/i.test(text.fontfamily)
    ? 'mono'
    : /^serif|times|georgia/i.test(text.fontfamily)
      ? 'serif'
      : 'sans';
  const font = {
    size: text.pixelsize,
    weight: text.bold ? 700 : 400,
    italic: text.italic,
    typeface,
    line_height: 1.17,
  };
  const box = {
    align,
    pivot_x: x,
    pivot_y: y,
    offset_x: (x - 0.5) * width,
    offset_y: (y - 0.5) * height,
    wrap_width: text.wrap ? width : 0,
  };
  return { Text: { text: text.text, tint: colourOf(text.color || '000000'), visible, ...font, ...box, ...look } };
}

/** A tile's box, and what shows it. */
function tileOf({ tilesets, geometry, writer }: MapParts, object: WholeObject, tile: Tile, { look }: Placing) {
  const { set } = tile;
  const { texture, frame, ...own } = tilesets.picture(tile);
  const [width, height] = [object.width || own.width, object.height || own.height];
  const fitted = set.fillmode === 'stretch' ? undefined : Math.min(width / own.width, height / own.height);
  const scale = { x: fitted ?? width / own.width, y: fitted ?? height / own.height };
  const usual = geometry.map.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const alignment = set.objectalignment === 'unspecified' ? usual : set.objectalignment;
  const side = (low: string, high: string) => Number(alignment.includes(low)) - Number(alignment.includes(high));
  const centre = {
    x: (side('left', 'right') * width) / 2 + set.tileoffset.x * scale.x,
    y: (side('top', 'bottom') * height) / 2 + set.tileoffset.y * scale.y,
  };
  const flags = flagsOf(object.gid);
  const [flip_x, flip_y] = [(flags & STOA_TILE_FLIP_X) !== 0, (flags & STOA_TILE_FLIP_Y) !== 0];
  const shown = {
    filter: filterFor(Math.max(own.width, own.height)),
    tint: faded(object.opacity),
    visible: object.visible,
    ...look,
  };
  const size = { width: tidy(own.width * scale.x), height: tidy(own.height * scale.y) };
  const children: Node[] = [];
  const animated = (tile.data?.animation.length ?? 0) > 0;
  const layered = animated || (flags & STOA_TILE_FLIP_DIAGONAL) !== 0;
  const { prefab } = object;
  const isShown = writer.showsTile(prefab);
  if (isShown && layered) {
    // Only a layer plays a tileset's animations and swaps a tile's axes, so this is one of a single cell.
    const cells = new Cells();
    tilesets.show(tile.number);
    cells.put(0, 0, tile.number | flags);
    const { x, y } = set.tileoffset;
    const Transform = {
      x: -size.width / 2 - x * scale.x,
      y: size.height / 2 + y * scale.y,
      scale_x: scale.x,
      scale_y: scale.y,
    };
    const TileLayer = { tile_width: own.width, tile_height: own.height, ...shown };
    children.push({ name: 'tile', components: { Transform, TileLayer }, children: cells.nodes() });
  }
  for (const { solidity, ...shape } of prefab || layered ? [] : tilesets.shapes(tile)) {
    const [across, up] = [flip_x ? -scale.x : scale.x, flip_y ? -scale.y : scale.y];
    const points = shape.points.map(({ x, y }) => ({ x: (x - own.width / 2) * across, y: (y - own.height / 2) * up }));
    children.push({ components: {} });
    writer.makeSolid(children.at(-1) as Node, { ...shape, points }, solidity);
  }
  const Sprite = { texture, frame, ...size, flip_x, flip_y, ...shown, visible: object.visible && !layered };
  const shape: Shape = { form: 'box', width, height, points: [] };
  return { shape, centre, children, components: isShown ? { Sprite } : undefined };
}

export function objectNode(parts: MapParts, object: WholeObject, placing: Placing): Node {
  return within(object.where, () => {
    const { writer, geometry } = parts;
    const { shape, centre, children, components } = object.tile
      ? tileOf(parts, object, object.tile, placing)
      : { ...shapeOf(object, geometry.project), children: [], components: textOf(object, placing) };
    const place = geometry.toWorld(
      plus(plus(placing.offset, geometry.project(object)), turned(centre, object.rotation)),
    );
    const Transform = { ...place, rotation: (-object.rotation * Math.PI) / 180 + 0 };
    const { name, type, prefab } = object;
    // A layer can make all its plain objects solid.
    const properties = prefab ? object.properties : new Map([...placing.properties, ...object.properties]);
    const thing = {
      name,
      type,
      properties,
      shape,
      id: object.id ? String(object.id) : undefined,
      where: `${placing.where}, ${object.where}`,
    };
    const node = writer.node(thing, { Transform, ...components }, prefab);
    return Object.assign(node, { children });
  });
}

// A Tiled map becomes entities: one for the level, one for each layer, and one for each object.
import { Cells, cellCounter } from '../levels/cells';
import { named, parsed, within } from '../levels/fault';
import { filterFor } from '../levels/textures';
import { colourOf, fold, isRecord, type Point } from '../levels/values';
import { solidityOf, type LevelWriter, type Node, type Properties } from '../levels/writer';
import { flagsOf, GID_BITS, gidsOf } from './data';
import { MapGeometry, type CellArea } from './geometry';
import { objectNode, readObject, type MapParts, type WholeObject } from './objects';
import { Layer, Map as TiledMap } from './schema';
import { plus } from './shapes';
import { propertiesOf, Tilesets } from './tilesets';
import { parseTiled } from './xml';

interface WholeLayer extends Omit<Layer, 'layers' | 'objects' | 'properties'> {
  readonly layers: readonly WholeLayer[];
  readonly objects: readonly WholeObject[];
  readonly properties: Properties;
  readonly cells: Cells;
  readonly where: string;
}

/** What a layer has from its groups. */
interface Inherited {
  readonly offset: Point;
  readonly parallax: Point;
  readonly where: string;
}

const BLENDS = ['add', 'multiply', 'screen'];
const SOLIDITY = ['solid', 'collides', 'collision', 'oneway', 'trigger', 'layers'];

/** Every layer below these that is no group, in the order of drawing. */
const leavesOf = (layers: readonly WholeLayer[]): WholeLayer[] =>
  layers.flatMap((layer) => (layer.type === 'group' ? leavesOf(layer.layers) : layer));

function readLayers(
  parts: Omit<MapParts, 'geometry'>,
  sources: readonly unknown[],
  count: ReturnType<typeof cellCounter>,
): WholeLayer[] {
  return sources.map((source) => {
    const where = named('layer', String(isRecord(source) ? source.name : ''));
    return within(where, () => {
      const layer = parsed(Layer, source);
      const { width, height, data } = layer;
      const blank = data === undefined || (typeof data === 'string' ? !data.trim() : data.length === 0);
      const cells = new Cells();
      for (const chunk of blank ? layer.chunks : [{ x: 0, y: 0, width, height, data }]) {
        count(chunk.width, chunk.height);
        const gids = gidsOf(layer, chunk.data, chunk.width * chunk.height);
        for (let index = 0; index < gids.length; index++) {
          const gid = gids[index] as number;
          if (!(gid & GID_BITS)) continue;
          parts.tilesets.show(gid & GID_BITS);
          cells.put(
            chunk.x + (index % chunk.width),
            chunk.y + Math.floor(index / chunk.width),
            (gid & GID_BITS) | flagsOf(gid),
          );
        }
      }
      const [layers, objects] = [
        readLayers(parts, layer.layers, count),
        layer.objects.map((each) => readObject(parts, each)),
      ];
      return { ...layer, layers, objects, cells, where, properties: propertiesOf(parts.file, layer.properties) };
    });
  });
}

/** An infinite map is as large as the squares of 16 cells that have its tiles. */
function areaOf(map: TiledMap, layers: readonly WholeLayer[]): CellArea {
  const chunks = layers.flatMap(({ cells }) => cells.squares());
  if (!map.infinite || chunks.length === 0) return { column: 0, row: 0, columns: map.width, rows: map.height };
  const least = (of: (chunk: (typeof chunks)[number]) => number) =>
    chunks.reduce((low, chunk) => Math.min(low, of(chunk)), Infinity);
  const [column, row] = [least(({ x }) => x), least(({ y }) => y)];
  return {
    column,
    row,
    columns: -least(({ x, width }) => -x - width) - column,
    rows: -least(({ y, height }) => -y - height) - row,
  };
}

function groupOf({ visible, opacity, tintcolor, parallaxx, parallaxy }: WholeLayer): Node['components'] {
  // Tiled passes over one that has no hash.
  const tint = tintcolor.startsWith('#') ? colourOf(tintcolor) : '#ffffff';
  if (visible && opacity === 1 && /^#f+$/i.test(tint) && parallaxx === 1 && parallaxy === 1) return {};
  return { Group: { visible, opacity, tint, parallax_x: parallaxx, parallax_y: parallaxy } };
}

function imageOf(
  { writer, file, geometry }: MapParts,
  layer: WholeLayer,
  offset: Point,
  look: object,
): Node['components'] {
  if (!layer.image) return {};
  const image = writer.folder.find('image', file, layer.image);
  const { width, height } = writer.folder.sizeOf(image);
  const Transform = { ...geometry.toWorld(plus(plus(offset, geometry.corner), { x: width / 2, y: height / 2 })) };
  const texture = writer.textures.image(image, layer.transparentcolor.slice(-6));
  const shown = { texture, filter: filterFor(geometry.map.tilewidth), ...look };
  const repeats = { repeat_x: layer.repeatx, repeat_y: layer.repeaty };
  return layer.repeatx || layer.repeaty
    ? { Transform, TilingSprite: { ...shown, ...repeats } }
    : { Transform, Sprite: shown };
}

function layerNode(parts: MapParts, layer: WholeLayer, above: Inherited, zOf: (layer: WholeLayer) => number): Node {
  const { writer, geometry } = parts;
  const { map } = geometry;
  const own = {
    offset: plus(above.offset, { x: layer.offsetx, y: layer.offsety }),
    parallax: { x: above.parallax.x * layer.parallaxx, y: above.parallax.y * layer.parallaxy },
    where: above.where ? `${above.where}, ${layer.where}` : layer.where,
  };
  // A Group is in its place while the camera is at the world's origin, and Tiled's while it is at the map's own.
  const origin = geometry.toWorld(plus(geometry.corner, { x: map.parallaxoriginx, y: map.parallaxoriginy }));
  const offset = plus(own.offset, { x: (own.parallax.x - 1) * origin.x, y: (1 - own.parallax.y) * origin.y });
  const look = { z: zOf(layer), blend: BLENDS.includes(layer.mode) ? layer.mode : 'normal' };
  let components = groupOf(layer);
  const children = layer.layers.map((inner) => within(inner.where, () => layerNode(parts, inner, own, zOf)));
  if (layer.type === 'imagelayer') components = { ...components, ...imageOf(parts, layer, offset, look) };
  if (layer.type === 'tilelayer') {
    const TileLayer = { ...geometry.layout, filter: filterFor(map.tileheight), ...look };
    components = { ...components, Transform: { ...geometry.toWorld(offset) }, TileLayer };
    const SolidTiles = solidityOf(writer, layer.properties);
    children.push(...(SolidTiles ? [{ components: { SolidTiles } }] : []));
  }
  const properties = new Map([...layer.properties].filter(([name]) => SOLIDITY.includes(fold(name))));
  const drawn = [...layer.objects].sort((a, b) =>
    layer.draworder === 'topdown' ? geometry.project(a).y - geometry.project(b).y : 0,
  );
  const ranks = new Map(drawn.map((object, rank) => [object, rank]));
  const objects = layer.objects.map((object) => {
    const z = look.z - (drawn.length - (ranks.get(object) as number)) / (2 * drawn.length);
    return objectNode(parts, object, { offset, look: { ...look, z }, properties, where: own.where });
  });
  const node = writer.node(
    { name: layer.name, type: layer.class, properties: layer.properties, where: own.where },
    components,
  );
  return { ...node, children: [...children, ...layer.cells.nodes(), ...objects] };
}

export function importTiled(writer: LevelWriter, file: string, name: string): Node[] {
  const map = parsed(TiledMap, parseTiled(writer.folder.text(file)));
  const tilesets = new Tilesets(writer, file, map);
  const layers = readLayers({ writer, file, tilesets }, map.layers, cellCounter());
  const leaves = leavesOf(layers);
  const geometry = new MapGeometry(map, areaOf(map, leaves));
  const stage = leaves.findIndex(({ objects }) => objects.some(({ prefab }) => prefab));
  const zOf = (layer: WholeLayer) => leaves.indexOf(layer) - (stage < 0 ? leaves.length : stage);
  const top = { offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 }, where: '' };
  const nodes = layers.map((layer) =>
    within(layer.where, () => layerNode({ writer, file, tilesets, geometry }, layer, top, zOf)),
  );
  const Level = {
    width: geometry.width,
    height: geometry.height,
    background: colourOf(map.backgroundcolor || '00000000'),
  };
  const thing = { name, type: map.class, properties: propertiesOf(file, map.properties), where: 'the map' };
  return [writer.node(thing, { Level }), ...tilesets.nodes(), ...nodes, ...writer.takeRoots(nodes)];
}

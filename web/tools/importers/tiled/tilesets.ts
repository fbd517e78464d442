// A map's tilesets: what each tile looks like, and the entities that say so to the tile layers.
import { STOA_TILE_NUMBER } from '../../../protocol/constants';
import type { Stored } from '../../../runtime/scenes/document';
import { LevelFault, named, parsed, within } from '../levels/fault';
import { AssetFolder } from '../levels/folder';
import { pointsText, storedAs, type Point } from '../levels/values';
import { propertyOf, solidityOf, type LevelWriter, type Node, type Properties, type Shape } from '../levels/writer';
import { slanted } from './geometry';
import { MapObject, Tileset, type Map as TiledMap, type TiledProperties } from './schema';
import { cornersOf, plus, shapeOf, turned } from './shapes';
import { parseTiled } from './xml';

type TileData = Tileset['tiles'][number];

export interface LoadedTileset extends Tileset {
  readonly first: number;
  readonly file: string;
  /** One more than its highest id. */
  readonly count: number;
  readonly byId: ReadonlyMap<number, TileData>;
  /** Declares the asset of all its tiles, if it is cut from one image. */
  readonly texture?: () => string;
}

export interface Tile {
  readonly set: LoadedTileset;
  readonly number: number;
  readonly data: TileData | undefined;
}

export interface Picture {
  readonly texture: string;
  readonly frame: number;
  readonly width: number;
  readonly height: number;
}

/** A collision shape, from the tile's bottom left corner. */
export interface TileShape extends Shape {
  readonly solidity: Record<string, Stored>;
}

/** Those of one file. Later ones win. A path becomes one from assets/. */
export function propertiesOf(file: string, list: TiledProperties): Properties {
  const valueOf = ({ type, value }: Partial<TiledProperties[number]>): unknown => {
    if (type === 'list' && Array.isArray(value)) return value.map(valueOf);
    return type === 'file' && value && typeof value === 'string' ? AssetFolder.join(file, value) : value;
  };
  return new Map(list.map((property) => [property.name, valueOf(property)]));
}

export class Tilesets {
  readonly #writer: LevelWriter;
  readonly #cell: { width: number; height: number };
  readonly #sets: LoadedTileset[] = [];
  readonly #external = new Map<string, LoadedTileset>();
  /** The numbers that tile layers show. */
  readonly #shown = new Map<number, Tile>();

  constructor(writer: LevelWriter, file: string, { tilesets, tilewidth, tileheight }: TiledMap) {
    this.#writer = writer;
    this.#cell = { width: tilewidth, height: tileheight };
    for (const { firstgid, source, ...embedded } of [...tilesets].sort((a, b) => a.firstgid - b.firstgid)) {
      if (source === undefined)
        within(named('tileset', String(embedded.name)), () => this.#add(file, firstgid, embedded));
      else this.external(file, source, firstgid);
    }
  }

  /** A template may have one that the map lacks, which gets the next free numbers. */
  external(from: string, source: string, first?: number): LoadedTileset {
    const { folder } = this.#writer;
    const path = folder.find('tileset', from, source);
    const free = Math.max(1, ...this.#sets.map((set) => set.first + set.count));
    const known = first === undefined ? this.#external.get(path) : undefined;
    const set =
      known ?? within(named('tileset', path), () => this.#add(path, first ?? free, parseTiled(folder.text(path))));
    this.#external.set(path, set);
    return set;
  }

  tile(number: number, set = this.#sets.findLast(({ first }) => first <= number)): Tile {
    const data = set?.byId.get(number - set.first);
    if (set && (set.texture ? number - set.first < set.count : data?.image)) return { set, number, data };
    throw new LevelFault(
      `${set ? named('the tileset', set.name) : 'a map with no tileset'} has no tile ${number - (set?.first ?? 0)}`,
    );
  }

  /** Notes that a tile layer has this number. */
  show(number: number): void {
    if (this.#shown.has(number)) return;
    if (number > STOA_TILE_NUMBER)
      throw new LevelFault(`it has the tile ${number}, and a map's tilesets may have ${STOA_TILE_NUMBER} in all`);
    const tile = this.tile(number);
    this.#shown.set(number, tile);
    for (const { tileid } of tile.data?.animation ?? []) this.show(tile.set.first + tileid);
  }

  picture({ set, number, data }: Tile): Picture {
    if (set.texture)
      return { texture: set.texture(), frame: number - set.first, width: set.tilewidth, height: set.tileheight };
    const { folder, textures } = this.#writer;
    const { image: source, width, height } = data as TileData;
    const image = within(named('tileset', set.name), () => folder.find('image', set.file, source));
    const size = folder.sizeOf(image);
    const partOf = ({ x, y, width, height }: TileData) => ({ x, y, w: width || size.width, h: height || size.height });
    const alike = set.tiles.filter((each) => each.image === source);
    if (!width || (width === size.width && height === size.height))
      return { texture: textures.image(image), frame: 0, ...size };
    const texture = textures.sheet(image, alike.map(partOf), [set.file, set.name]);
    return { texture, frame: alike.indexOf(data as TileData), width, height };
  }

  properties({ set, data }: Pick<Tile, 'set' | 'data'>): Properties {
    return propertiesOf(set.file, data?.properties ?? []);
  }

  /** Those that its collision editor has. */
  shapes(tile: Tile): TileShape[] {
    const { grid } = tile.set;
    return (tile.data?.objectgroup?.objects ?? []).flatMap((source) => {
      const object = parsed(MapObject, source);
      const { width, height } = this.picture(tile);
      const isometric = grid?.orientation === 'isometric';
      const project = (point: Point) => (isometric ? slanted(point, grid.width, grid.height) : point);
      // The editor has the tile stand on one cell of the tileset's grid.
      const { x, y } = tile.set.tileoffset;
      const origin = isometric ? { x: grid.width / 2 - x, y: height - grid.height - y } : { x: 0, y: 0 };
      const { shape, centre } = shapeOf(object, project);
      const points = (shape.points.length > 0 ? shape.points : cornersOf(shape.width, shape.height))
        .map((point) =>
          plus(plus(origin, project(object)), turned(plus(centre, { x: point.x, y: -point.y }), object.rotation)),
        )
        .map((point) => ({ x: point.x, y: height - point.y }));
      const own = new Map([...this.properties(tile), ...propertiesOf(tile.set.file, object.properties)]);
      const solidity = solidityOf(this.#writer, own, true);
      return solidity && shape.form !== 'point'
        ? { form: shape.form === 'line' ? 'line' : 'polygon', width, height, points, solidity }
        : [];
    });
  }

  /** For every tile of each tileset that is one image, and for those of a collection that a layer shows. */
  nodes(): Node[] {
    return this.#sets.flatMap((set) =>
      within(named('tileset', set.name), () => {
        const shown = [...this.#shown.values()].filter((tile) => tile.set === set);
        if (shown.length === 0) return [];
        const last = Math.min(set.count, STOA_TILE_NUMBER + 1 - set.first);
        const all = set.tiles.filter(({ id }) => id < last).map((data) => ({ set, number: set.first + data.id, data }));
        const fit = set.tilerendersize === 'tile' ? 'none' : set.fillmode === 'stretch' ? 'stretch' : 'contain';
        const placing = { offset_x: set.tileoffset.x, offset_y: -set.tileoffset.y, fit };
        const pictures = set.texture
          ? [{ texture: set.texture(), first: set.first }]
          : shown.map((tile) => ({
              texture: this.picture(tile).texture,
              first: tile.number,
              frame: this.picture(tile).frame,
              count: 1,
            }));
        return [
          ...pictures.map((picture): Node => ({ components: { Tileset: { ...picture, ...placing } } })),
          ...(set.texture ? all : shown).flatMap((tile) =>
            within(`tile ${tile.number - set.first}`, () => this.#rulesOf(tile)),
          ),
        ];
      }),
    );
  }

  #rulesOf(tile: Tile): Node[] {
    const { set, number, data } = tile;
    const [properties, only] = [this.properties(tile), { first: number, last: number }];
    const rules: Node['components'][] = this.shapes(tile).map(({ form, width, height, points, solidity }) => {
      const cell = set.tilerendersize === 'grid' ? this.#cell : { width, height };
      const scaled = points.map(({ x, y }) => ({ x: (x * cell.width) / width, y: (y * cell.height) / height }));
      const offset = { offset_x: set.tileoffset.x, offset_y: -set.tileoffset.y };
      return {
        SolidTiles: { ...only, ...cell, ...offset, points: pointsText(scaled), line: form === 'line', ...solidity },
      };
    });
    const whole = rules.length === 0 && solidityOf(this.#writer, properties);
    if (whole) rules.push({ SolidTiles: { ...only, ...whole } });
    const cost = propertyOf(properties, 'cost');
    if (cost !== undefined)
      rules.push({ TileCost: { ...only, cost: within('property "cost"', () => storedAs(this.#writer, 'u8', cost)) } });
    const frames = data?.animation.map(({ tileid, duration }) => `${set.first + tileid},${duration}`).join(' ');
    if (frames) rules.push({ TileAnimation: { tile: number, frames } });
    const type = data?.type || data?.class || '';
    if (type || properties.size > 0) {
      rules.push({
        TileProperties: {
          tile: number,
          type,
          properties: properties.size > 0 ? JSON.stringify(Object.fromEntries(properties)) : '',
        },
      });
    }
    return rules.map((components) => ({ components }));
  }

  #add(file: string, first: number, source: unknown): LoadedTileset {
    const { folder, textures } = this.#writer;
    const set = parsed(Tileset, source);
    const { tilewidth: width, tileheight: height, margin, spacing } = set;
    const byId = new Map(set.tiles.map((tile) => [tile.id, tile]));
    let loaded: LoadedTileset = {
      ...set,
      first,
      file,
      byId,
      count: set.tiles.reduce((most, { id }) => Math.max(most, id + 1), 0),
    };
    if (set.image) {
      // Like Tiled, it goes by the image as it is now.
      const image = folder.find('image', file, set.image);
      const size = folder.sizeOf(image);
      const fitting = (span: number, side: number) =>
        side ? Math.max(0, Math.floor((span - margin + spacing) / (side + spacing))) : 0;
      const grid = {
        width,
        height,
        margin,
        spacing,
        columns: fitting(size.width, width),
        rows: fitting(size.height, height),
      };
      let name: string | undefined;
      const texture = () => (name ??= textures.grid(image, grid, set.transparentcolor.slice(-6)));
      loaded = { ...loaded, count: grid.columns * grid.rows, texture };
    }
    this.#sets.push(loaded);
    return loaded;
  }
}

// An LDtk layer's tiles and IntGrid values become tile layers.
import { STOA_TILE_FLIP_X, STOA_TILE_FLIP_Y } from '../../../protocol/constants';
import { Cells } from '../levels/cells';
import { LevelFault, named, within } from '../levels/fault';
import { filterFor } from '../levels/textures';
import { faded, fold } from '../levels/values';
import type { LevelWriter, Node } from '../levels/writer';
import type { Layer, LayerDefinition, PlacedTile, TilesetDefinition } from './schema';

/** LDtk says nothing of collision, so it goes by these words in the names of a value, its group and its layer. */
function solidityOf(names: readonly (string | null | undefined)[], value: number): Node['components'][string] | null {
  for (const name of names.map((each) => fold(each ?? ''))) {
    if (/ladder|trigger/.test(name)) return { trigger: true, layers: 1 << Math.min(value - 1, 15) };
    if (name.includes('oneway')) return { one_way: true };
    if (/solid|wall|colli/.test(name)) return {};
  }
  return null;
}

const layoutOf = ({ __gridSize: side, __cWid: columns, __cHei: rows }: Layer) => ({
  tile_width: side,
  tile_height: side,
  area: { columns, rows },
  filter: filterFor(side),
});

/** Its numbers are the values. It shows their colours only if the layer has no tileset. */
export function intGridOf(writer: LevelWriter, layer: Layer, definition: LayerDefinition, z: number): Node {
  const { __cWid: columns, __cHei: rows, intGridCsv } = layer;
  if (intGridCsv.length !== columns * rows)
    throw new LevelFault(`it has ${intGridCsv.length} cells, where its size makes ${columns * rows}`);
  const cells = new Cells();
  intGridCsv.forEach((value, index) => {
    if (value) cells.put(index % columns, Math.floor(index / columns), value);
  });
  const { intGridValues, intGridValuesGroups } = definition;
  const children = intGridValues.map(({ value, identifier, groupUid }): Node => {
    const group = intGridValuesGroups.find(({ uid }) => uid === groupUid);
    const solidity = solidityOf([identifier, group?.identifier, layer.__identifier], value);
    const TileProperties = { tile: value, type: identifier ?? '' };
    return {
      components: { TileProperties, ...(solidity && { SolidTiles: { first: value, last: value, ...solidity } }) },
    };
  });
  if (layer.__tilesetDefUid == null && intGridValues.length > 0) {
    const length = Math.max(...intGridValues.map(({ value }) => value));
    const colours = Array.from(
      { length },
      (_, index) => intGridValues.find(({ value }) => value === index + 1)?.color ?? null,
    );
    children.push({ components: { Tileset: { texture: writer.textures.swatches(colours), fit: 'stretch' } } });
  }
  return { components: { TileLayer: { ...layoutOf(layer), z } }, children: [...children, ...cells.nodes()] };
}

interface Sheet {
  readonly x: number;
  readonly y: number;
  readonly alpha: number;
  readonly cells: Cells;
}

/** Tiles may be stacked, translucent or off the grid. Each goes on the lowest sheet like it that is above all it covers. */
function stack(tiles: readonly PlacedTile[], grid: number, side: number): Sheet[] {
  const sheets: Sheet[] = [];
  const highest = new Map<string, number>();
  for (const { px, t, f, a: alpha } of tiles) {
    const [column, row] = px.map((at) => Math.floor(at / grid)) as [number, number];
    const [x, y] = [px[0] - column * grid, px[1] - row * grid];
    const [across, down] = [x, y].map((offset) => Math.ceil((offset + side) / grid)) as [number, number];
    const covered = Array.from(
      { length: across * down },
      (_, at) => `${column + (at % across)},${row + Math.floor(at / across)}`,
    );
    const above = Math.max(...covered.map((cell) => highest.get(cell) ?? -1));
    let index = sheets.findIndex((sheet, at) => at > above && sheet.x === x && sheet.y === y && sheet.alpha === alpha);
    if (index < 0) index = sheets.push({ x, y, alpha, cells: new Cells() }) - 1;
    for (const cell of covered) highest.set(cell, index);
    sheets[index]?.cells.put(column, row, (t + 1) | (f & 1 ? STOA_TILE_FLIP_X : 0) | (f & 2 ? STOA_TILE_FLIP_Y : 0));
  }
  return sheets;
}

const tilesAlong = ({ padding, tileGridSize, spacing }: TilesetDefinition, span: number) =>
  Math.ceil((span - 2 * padding) / (tileGridSize + spacing));

/** The asset of a tileset, and what it says of its tiles. */
function tilesetOf(writer: LevelWriter, file: string, set: TilesetDefinition): Node[] {
  const { tileGridSize: side, padding: margin, spacing } = set;
  const [columns, rows] = [tilesAlong(set, set.pxWid), tilesAlong(set, set.pxHei)];
  if (!set.relPath) return [];
  const image = writer.folder.find('image', file, set.relPath);
  const texture = writer.textures.grid(image, { width: side, height: side, columns, rows, margin, spacing });
  const tagged = set.enumTags.flatMap(({ enumValueId: type, tileIds }) =>
    tileIds.map((id) => {
      const solidity = solidityOf([type], 1);
      return {
        TileProperties: { tile: id + 1, type },
        ...(solidity && { SolidTiles: { first: id + 1, last: id + 1, ...solidity } }),
      };
    }),
  );
  const noted = set.customData.map(({ tileId, data }) => ({
    TileProperties: { tile: tileId + 1, properties: JSON.stringify({ data }) },
  }));
  return [{ Tileset: { texture } }, ...tagged, ...noted].map((components: Node['components']) => ({ components }));
}

/** A tile layer for the lowest tiles, whose children have the rest. Their z rises by less than a half. */
export function tilesOf(
  writer: LevelWriter,
  file: string,
  layer: Layer,
  definition: LayerDefinition,
  set: TilesetDefinition,
  z: number,
): Node {
  const [grid, side] = [layer.__gridSize, set.tileGridSize];
  if (side > 64 * grid) throw new LevelFault(`its tiles are more than 64 times as large as its cells`);
  const rules = within(named('tileset', set.identifier), () => tilesetOf(writer, file, set));
  const tiles = [...layer.autoLayerTiles, ...layer.gridTiles];
  const lost = tiles.find(({ t }) => t >= tilesAlong(set, set.pxWid) * tilesAlong(set, set.pxHei));
  if (lost) throw new LevelFault(`${named('the tileset', set.identifier)} has no tile ${lost.t}`);
  const shift = { x: (grid - side) * definition.tilePivotX, y: (grid - side) * (definition.tilePivotY - 1) };
  const sheets = stack(tiles, grid, side).map(({ x, y, alpha, cells }, index, all): Node => {
    const TileLayer = { ...layoutOf(layer), tint: faded(alpha), z: z + index / (2 * all.length) };
    return { components: { Transform: { x: x + shift.x, y: 0 - y - shift.y }, TileLayer }, children: cells.nodes() };
  });
  const [first] = sheets;
  const plain = first?.components.Transform?.x === 0 && first.components.Transform.y === 0;
  const lowest = plain ? first : { components: { TileLayer: { ...layoutOf(layer), z } } };
  return {
    components: { TileLayer: lowest.components.TileLayer },
    children: [...rules, ...(plain ? (first.children ?? []) : []), ...sheets.slice(Number(plain))],
  };
}

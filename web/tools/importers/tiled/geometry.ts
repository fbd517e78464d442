// Where a map's cells and objects are in Tiled's picture of it, whose y goes down, and where that is in the world.
import type { StoredFields } from '../../../runtime/scenes/document';
import { tidy, type Point } from '../levels/values';
import type { Map } from './schema';

export interface CellArea {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** An isometric map's objects lie along its axes, in units of a tile's height. */
export const slanted = ({ x, y }: Point, width: number, height: number): Point => ({
  x: (((x - y) / height) * width) / 2,
  y: (x + y) / 2,
});

export class MapGeometry {
  readonly width: number;
  readonly height: number;
  /** The columns of a TileLayer that say where its cells are. */
  readonly layout: StoredFields;
  readonly #left: number;
  readonly #top: number;

  /** The origin of a tile layer is that of the picture. */
  constructor(
    readonly map: Map,
    area: CellArea,
  ) {
    const { orientation, staggeraxis, staggerindex } = map;
    const { column, row, columns, rows } = area;
    const staggered = orientation === 'staggered' || orientation === 'hexagonal';
    // Tiled rounds the sizes of staggered cells down to even numbers.
    const [width, height] = [map.tilewidth, map.tileheight].map((side) =>
      staggered ? Math.max(side & ~1, 2) : side,
    ) as [number, number];
    const side = orientation === 'hexagonal' ? map.hexsidelength : 0;
    const span = staggeraxis === 'x' ? width : height;
    const pitch = Math.trunc((span - side) / 2) + side;
    const order = map.renderorder.replace('-', '_');
    this.layout = { tile_width: width, tile_height: height, orientation, render_order: order, area: { ...area } };
    if (staggered) {
      const stagger = { stagger_columns: staggeraxis === 'x', stagger_even: staggerindex === 'even' };
      this.layout = { ...this.layout, ...stagger, hex_side: 2 * pitch - span };
    }
    let box = [column * width, row * height, columns * width, rows * height];
    if (orientation === 'isometric') {
      box = [
        (column - row - rows) * width,
        (column + row) * height,
        (columns + rows) * width,
        (columns + rows) * height,
      ].map((each) => each / 2);
    } else if (staggered && staggeraxis === 'x') {
      box = [column * pitch, row * height, (columns + 1) * pitch - side, (rows + (columns > 1 ? 0.5 : 0)) * height];
    } else if (staggered) {
      box = [column * width, row * pitch, (columns + (rows > 1 ? 0.5 : 0)) * width, (rows + 1) * pitch - side];
    }
    [this.#left, this.#top, this.width, this.height] = box as [number, number, number, number];
  }

  /** The picture's top left corner for a map that is not infinite, which image layers and parallax count from. */
  get corner(): Point {
    const { orientation, height, tilewidth } = this.map;
    return { x: orientation === 'isometric' ? (-height * tilewidth) / 2 : 0, y: 0 };
  }

  /** Where an object's coordinates are in the picture. */
  readonly project = (point: Point): Point =>
    this.map.orientation === 'isometric' ? slanted(point, this.map.tilewidth, this.map.tileheight) : point;

  toWorld({ x, y }: Point): Point {
    return { x: tidy(x - this.#left), y: tidy(this.#top + this.height - y) };
  }
}

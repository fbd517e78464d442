// What the pages of still_1m and tiles_4k share with their checks.
export const [WIDTH, HEIGHT] = [1280, 720];
/** The camera's, in pixels a step, to the right. In tiles_4k it also goes down by half of that. */
export const SPEED = 8;

export const [SIDE, TILE, LAYERS, CHANGES] = [4096, 16, 3, 100];

/** As in tests/bench/games/quilt. */
export function scramble(x) {
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  return (x ^ (x >>> 15)) >>> 0;
}

/** From 1 to 4, or on the upper layers, mostly zero. */
export function firstTile(layer, column, row) {
  const bits = scramble((layer * SIDE + row) * SIDE + column);
  return layer > 0 && bits & 0x300 ? 0 : 1 + (bits & 3);
}

/** One of a step's changes, which are all in view. */
export function changeOf(tick, index) {
  const bits = scramble(tick * CHANGES + index);
  const [left, top] = [Math.floor((tick * SPEED) / TILE), Math.floor((tick * SPEED) / 2 / TILE)];
  return {
    layer: index % LAYERS,
    column: left + ((bits >>> 2) % 80),
    row: top + ((bits >>> 16) % 45),
    tile: 1 + (bits & 3),
  };
}

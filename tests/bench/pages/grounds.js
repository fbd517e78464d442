// The maps of movers_5k and path_512. A cell is 1 if it is solid.

function generator(seed) {
  return (below) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % below;
}

export const [COLUMNS, ROWS, TILE, WALKERS] = [256, 128, 16, 5000];

/** Storeys with holes and bumps, inside four walls, and where each walker starts. */
export function storeys() {
  const random = generator(1);
  const cells = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => {
      const rim = row % (ROWS - 1) === 0 || column % (COLUMNS - 1) === 0;
      return Number(rim || (row % 8 === 7 ? random(40) > 0 : row % 8 === 6 && random(12) === 0));
    }),
  );
  const starts = Array.from({ length: WALKERS }, () => [
    (1.5 + random(COLUMNS - 2)) * TILE,
    (8 * random(ROWS / 8) + 4.5) * TILE,
  ]);
  return { cells, starts };
}

export const SIDE = 512;

/** A maze of corridors one cell wide, with one wall in 50 knocked through, and 100 pairs of ends. */
export function maze() {
  const random = generator(2);
  const cells = Array.from({ length: SIDE }, () => new Array(SIDE).fill(1));
  const ways = [
    [2, 0],
    [-2, 0],
    [0, 2],
    [0, -2],
  ];
  const trail = [[1, 1]];
  while (trail.length > 0) {
    const [x, y] = trail.at(-1);
    cells[y][x] = 0;
    const open = ways.filter(
      ([across, down]) => Math.max(x + across, y + down) < SIDE - 1 && cells[y + down]?.[x + across] === 1,
    );
    if (open.length === 0) trail.pop();
    else {
      const [across, down] = open[random(open.length)];
      cells[y + down / 2][x + across / 2] = 0;
      trail.push([x + across, y + down]);
    }
  }
  for (let y = 1; y < SIDE - 2; y++)
    for (let x = 1 + (y % 2); x < SIDE - 2; x += 2) if (random(50) === 0) cells[y][x] = 0;
  return {
    cells,
    ends: Array.from({ length: 100 }, () => Array.from({ length: 4 }, () => 1 + 2 * random(SIDE / 2 - 1))),
  };
}

// The contenders of tiles_4k, each for a page of its own. tests/bench/games/quilt is Stoa's game.
import { placeCanvas, running, served, stepped } from './frames.js';
import { startPhaser } from './phaser.js';
import { changeOf, CHANGES, firstTile, HEIGHT, LAYERS, SIDE, SPEED, TILE, WIDTH } from './worlds.js';

export const stoa = () => running('quilt', placeCanvas(WIDTH, HEIGHT));

async function scrolling(changes) {
  const preload = (load) => load.image('tiles', served('games/quilt/assets/tiles.png'));
  const { Phaser, scene } = await startPhaser(WIDTH, HEIGHT, preload, { pixelArt: true });

  // An object for each of 50 million tiles would not fit in a page's heap, so cells share five. That only helps it.
  const layers = Array.from({ length: LAYERS }, (_, layer) => {
    const map = scene.make.tilemap({ width: SIDE, height: SIDE, tileWidth: TILE, tileHeight: TILE });
    const data = new Phaser.Tilemaps.LayerData({ width: SIDE, height: SIDE, tileWidth: TILE, tileHeight: TILE });
    const tiles = [null, ...[0, 1, 2, 3].map((index) => new Phaser.Tilemaps.Tile(data, index, 0, 0, TILE, TILE))];
    data.data = Array.from({ length: SIDE }, (_, row) =>
      Array.from({ length: SIDE }, (_, column) => tiles[firstTile(layer, column, row)]),
    );
    map.layers.push(data);
    return { tiles, rows: data.data, drawn: map.createLayer(0, map.addTilesetImage('tiles'), 0, 0, true) };
  });
  let tick = 0;
  return stepped(() => {
    scene.cameras.main.setScroll(++tick * SPEED, (tick * SPEED) / 2);
    for (let i = 0; i < changes; i++) {
      const { layer, column, row, tile } = changeOf(tick, i);
      layers[layer].rows[row][column] = layers[layer].tiles[tile];
    }
    if (changes) for (const { drawn } of layers) drawn.generateLayerDataTexture();
  });
}

export const phaser = () => scrolling(CHANGES);
/** It changes no tile. */
export const phaser_still = () => scrolling(0);

// The entry of stoa-engine/game/tiles. A game downloads none of this unless it uses some. It needs no `uses` for it.
import '../2d/index';

export {
  cellAt,
  cellCentre,
  fillTiles,
  setTile,
  setTiles,
  TILE,
  TileAnimation,
  tileAt,
  TileLayer,
  Tileset,
  type Cell,
} from './layers';
export { level, Level, LevelNeighbour, LevelObject, tileProperties, TileProperties, type LevelOptions } from './levels';
export { castBox, Mover, MoverEnter, MoverExit, Solid, SolidTiles, type SolidFilter, type SolidHit } from './movers';
export { findPath, followFlow, TileCost, type PathOptions } from './paths';

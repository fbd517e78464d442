// Levels that were drawn in Tiled or LDtk.
import { declareAsset } from '../assets';
import { impliedBundle } from '../bundles';
import { engineComponent } from '../components';
import { claim, INFO } from '../declarations';
import { entityOrNull, handleOf, type Entity } from '../entity';
import type * as Engine from '../native/engine';
import { checkOptions } from '../native/errors';
import { c, running, text } from '../native/memory';
import { declareScene, SCENE_OPTIONS, type Scene, type SceneOptions } from '../scenes';
import type { AnyState } from '../values';
import { tiles, whole } from './layers';

const levels = /* @__PURE__ */ impliedBundle('levels', () => c.stoa_declared_stoa_levels.value);

/** What a level has besides its map. */
export interface LevelOptions<Own extends AnyState> extends SceneOptions<Own> {
  /** Which level of an LDtk project it is. By default, the first. */
  readonly level?: string;
}

/** Declares a scene from a .tmx, .tmj or .ldtk file in assets/: `level('cave', 'cave.tmx')`. */
export function level<Own extends AnyState>(name: string, file: string, options: LevelOptions<Own> = {}): Scene<Own> {
  checkOptions(name, options, `${SCENE_OPTIONS} level`);
  const made = declareAsset('scene', `${name}_level`, `${name}.level.json`, { declares: levels[INFO].address });
  return declareScene(name, options, () => ({
    map: text(file, `The map of ${name}`),
    level: text(options.level),
    file_: claim(made, 'asset'),
  }));
}

/** On one entity of each level: its size, its background colour, and its place in an LDtk world. */
export const Level = /* @__PURE__ */ engineComponent<Engine.Level>('Level', levels);
/** On a child of that entity for each level that touches it in an LDtk world. */
export const LevelNeighbour = /* @__PURE__ */ engineComponent<Engine.LevelNeighbour>('LevelNeighbour', levels);
/** What the editor knows of an object, a layer or a level. `properties` is a JSON object, or empty. */
export const LevelObject = /* @__PURE__ */ engineComponent<Engine.LevelObject>('LevelObject', levels);
/** What the editor knows of a tile. */
export const TileProperties = /* @__PURE__ */ engineComponent<Engine.TileProperties>('TileProperties', tiles);

/** The entity that has the TileProperties of a tile of this layer, if there is one. */
export function tileProperties(layer: Entity, tile: number): Entity | null {
  return entityOrNull(Number(c.stoa_tile_properties(running(), handleOf(layer), whole('A tile', tile, 0))));
}

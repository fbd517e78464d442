// Levels that were drawn in Tiled or LDtk. The build turns each into a scene file, so a player downloads no importer.
#pragma once

#include "stoa/scene_files.h"
#include "stoa/tiles/layers.h"

/// All that a level may hold. STOA_LEVEL brings it.
STOA_EXTERN_BUNDLE(stoa_levels);

/// Declares a scene from a .tmx, .tmj or .ldtk file in assets/. A scene's options follow, such as `.level` for one of
/// an LDtk project's: `STOA_LEVEL(cave, "cave.tmx");`
#define STOA_LEVEL(scene, ...)                                                    \
    STOA_SCENE(scene,                                                             \
               .file_ = (&(const stoa_asset){.name = #scene "_level",             \
                                             .type = stoa_asset_type_scene,       \
                                             .file = #scene ".level.json",        \
                                             .declares = STOA_REF(stoa_levels)}), \
               .map = __VA_ARGS__)

/// On one entity of each level, which is named after the scene. The level's bottom left corner is the origin.
STOA_COMPONENT(Level, (f32, width), (f32, height), (color, background),
               // Where that corner is in an LDtk world, with y up.
               (f32, world_x), (f32, world_y));

/// Where another level lies.
STOA_ENUM(LevelSide, north, east, south, west, north_east, south_east, south_west, north_west, above, below, overlap);

/// On a child of the Level for each that touches it in an LDtk world. The child has that level's name.
STOA_COMPONENT(LevelNeighbour, (LevelSide, side),
               // The scene that the game declares for it, or "".
               (string, scene),
               // Its rectangle, from this level's origin.
               (Area, area));

/// What the editor knows of an object, a layer or a level. One whose class names a prefab has it only if that prefab
/// does.
STOA_COMPONENT(LevelObject,
               // Its class, or in LDtk its identifier.
               (string, type), (f32, width), (f32, height),
               // Of a polygon, a polyline or an ellipse, from the entity.
               (string, points),
               // As a JSON object, or "" if it has none.
               (string, properties));

/// What the editor knows of a tile: its class, an IntGrid value's name or an enum's tag, and its properties as JSON.
STOA_COMPONENT(TileProperties, (u16, tile), (string, type), (string, properties));

/// The first entity with the TileProperties of a tile that serves this layer, as a Tileset would. Zero if there is
/// none.
stoa_entity stoa_tile_properties(stoa_world *world, stoa_entity layer, uint32_t tile);

#include "costs.h"
#include "solids.h"

STOA_EXTERN_BUNDLE(stoa_tile_outlines);
STOA_EXTERN_BUNDLE(stoa_tile_painting);

STOA_BUNDLE(stoa_tiles, .bundles = STOA_LIST(stoa_effects, stoa_tile_storage, stoa_tile_painting, stoa_tile_outlines),
            .states = STOA_KINDS(stoa_solids, stoa_searches),
            .components = STOA_LIST(TileLayer, Tileset, TileAnimation, SolidTiles, TileCost, TileProperties, Solid));

STOA_BUNDLE(stoa_levels, .bundles = STOA_LIST(stoa_tiles, stoa_meshes, stoa_scene_files),
            .components = STOA_LIST(Level, LevelNeighbour, LevelObject));

void *stoa_tiles_state(stoa_world *world, const stoa_kind *kind, const char *action) {
    if (!stoa_require_serial(world, action)) return NULL;
    if (stoa_has_state(world, kind)) return stoa_state_in(world, kind, 0);
    stoa_raise(world, STOA_ERROR_UNDECLARED, "Can't %s, since the game's .bundles lack stoa_tiles", action);
    return NULL;
}

// What the parts of this module share.
#pragma once

#include "../render/figures.h"
#include "stoa/tiles.h"

enum {
    STOA_CHUNK_CELLS = STOA_TILE_CHUNK * STOA_TILE_CHUNK
};

/// The chunk that has a column or a row.
static inline int32_t stoa_chunk_along(int32_t cell) {
    return cell >> 4;
}
_Static_assert(STOA_TILE_CHUNK == 1 << 4, "stoa_chunk_along() shifts");

/// A cell's place among its chunk's tiles.
static inline uint32_t stoa_index_in_chunk(int32_t column, int32_t row) {
    return (uint32_t)row % STOA_TILE_CHUNK * STOA_TILE_CHUNK + (uint32_t)column % STOA_TILE_CHUNK;
}

// bundles.c

/// A state of stoa_tiles, for a call that changes it. Null, with an error that names `action`, if that is not allowed.
void *stoa_tiles_state(stoa_world *world, const stoa_kind *kind, const char *action);

// storage.c

/// One chunk's tiles, to read. It is good until the next write or settle.
typedef struct stoa_chunk_tiles {
    const uint32_t *edited;
    const char *text;
    uint32_t digits; ///< zero if it is empty
} stoa_chunk_tiles;

/// The chunk at this place of a layer. It reports nothing.
stoa_chunk_tiles stoa_tiles_of_chunk(stoa_world *world, stoa_entity layer, stoa_cell chunk);

/// That chunk's entity, or zero.
stoa_entity stoa_chunk_at(stoa_world *world, stoa_entity layer, stoa_cell chunk);

/// A number that changes whenever any tile may have, or any stoa_chunk_tiles has gone bad.
uint64_t stoa_tiles_revision(const stoa_world *world);

/// The tile at an index of a chunk.
uint32_t stoa_tile_in(const stoa_chunk_tiles *chunk, uint32_t index);

/// Whether an entity is a layer. If not, it reports that.
bool stoa_require_layer(stoa_world *world, stoa_entity layer);

STOA_EXTERN_BUNDLE(stoa_tile_storage);

// layout.c

/// Where a layer's cells are. With y down, the top left of the box around a cell is
/// origin + column * across + row * down, and `stagger` further if it is one of those that are moved.
typedef struct stoa_tile_layout {
    stoa_vec2 size, origin, across, down, stagger;
    bool columns, even; ///< which are moved
    float side;         ///< as a share of the cell: 0 for a diamond, and 1 for a rectangle
} stoa_tile_layout;

/// A layer's.
stoa_tile_layout stoa_tile_layout_of(stoa_world *world, stoa_entity layer);

/// The column and row at a point with y down, with fractions, and leaving out the stagger. Each is within the limit.
stoa_vec2 stoa_rough_cell(const stoa_tile_layout *layout, stoa_vec2 point);

/// The cell that has a point of the layer's own space.
stoa_cell stoa_cell_in(const stoa_tile_layout *layout, stoa_vec2 point);

/// The bottom left of the box around a cell, in the layer's own space.
static inline stoa_vec2 stoa_cell_corner(const stoa_tile_layout *layout, stoa_cell cell) {
    float column = (float)cell.column, row = (float)cell.row;
    float moved = ((uint32_t)(layout->columns ? cell.column : cell.row) & 1) != layout->even;
    return (stoa_vec2){
        layout->origin.x + column * layout->across.x + row * layout->down.x + moved * layout->stagger.x,
        -(column * layout->across.y + row * layout->down.y + moved * layout->stagger.y + layout->size.y)};
}

// tilesets.c

/// Whether a Tileset or the like, in this scene and under this parent, serves a layer.
bool stoa_serves_layer(stoa_world *world, stoa_scene_id scene, stoa_entity parent, stoa_entity layer);

/// Loops over the entities of such a component that do.
#define STOA_EACH_SERVING(world, entity, component, layer)              \
    STOA_EACH_IN(world, entity, component, stoa_scene_of(world, layer)) \
    if (stoa_serves_layer(world, stoa_scene_of(world, entity), stoa_parent_of(world, entity), layer))

/// What a layer's numbers stand for in one snapshot.
typedef struct stoa_tile_table {
    stoa_dynamic_array sets, animations, solids; ///< of the entities that serve it
} stoa_tile_table;

/// How one tile looks.
typedef struct stoa_tile_picture {
    uint16_t texture; ///< zero for none
    stoa_frame frame;
    stoa_vec2 offset;
    TileFit fit;
} stoa_tile_picture;

/// Gathers what serves a layer. Returns how far beyond its cell's corner any tile's picture may reach.
float stoa_open_tile_table(stoa_painter *painter, stoa_tile_table *table, stoa_entity layer);

/// What a number shows now.
stoa_tile_picture stoa_picture_of_tile(stoa_world *world, const stoa_tile_table *table, uint32_t number);

/// Whether a number casts a shadow.
bool stoa_tile_occludes(stoa_world *world, const stoa_tile_table *table, uint32_t number);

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

// storage.c

/// One chunk's tiles, to read. It is good until the next write or settle.
typedef struct stoa_chunk_tiles {
    const uint32_t *edited;
    const char *text;
    uint32_t digits; ///< zero if it is empty
} stoa_chunk_tiles;

/// The chunk at this place of a layer. It reports nothing.
stoa_chunk_tiles stoa_tiles_of_chunk(stoa_world *world, stoa_entity layer, stoa_cell chunk);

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

// tilesets.c

/// What a layer's numbers stand for in one snapshot.
typedef struct stoa_tile_table {
    stoa_dynamic_array sets, animations, solids; ///< of the entities beside it
} stoa_tile_table;

/// How one tile looks.
typedef struct stoa_tile_picture {
    uint16_t texture; ///< zero for none
    stoa_frame frame;
    stoa_vec2 offset;
} stoa_tile_picture;

/// Gathers what serves a layer. Returns how far beyond its cell's corner any tile's picture may reach.
float stoa_open_tile_table(stoa_painter *painter, stoa_tile_table *table, stoa_entity layer);

/// What a number shows now.
stoa_tile_picture stoa_picture_of_tile(stoa_world *world, const stoa_tile_table *table, uint32_t number);

/// Whether a number casts a shadow.
bool stoa_tile_occludes(stoa_world *world, const stoa_tile_table *table, uint32_t number);

// Ways across a tile layer. A cell is blocked if its tile has any SolidTiles that is neither one-way nor a trigger.
// The same tiles give the same way on every machine. None of these may be called from a parallel system.
#pragma once

#include "stoa/tiles/solids.h"

/// The limit of searches. Going past it is the error LIMIT.
enum {
    STOA_MAX_SEARCH_CELLS = 1 << 22, ///< in the area of one layer
};

/// How hard the tiles from `first` to `last` are to cross, where others cost 1. Zero blocks them. It serves the layers
/// that a Tileset in its place would, and `first` may be zero, for empty cells.
STOA_COMPONENT(TileCost, (u16, first, 1), (u16, last, 1), (u8, cost, 1));

/// How to walk.
typedef struct stoa_path_options {
    uint16_t layers; ///< only solid tiles in any of these layers block; zero for all
    /// Also across corners, at 1.4 times the cost, where neither cell beside them is blocked. Staggered and hexagonal
    /// layers ignore this and `smooth`.
    bool diagonal;
    bool smooth; ///< leaves out each cell that a line of sight passes by, over no cell of a higher cost
    /// For many paths on a map that seldom changes. The first search after a change measures the way from each cell to
    /// eight landmarks, which takes as long as a dozen flow fields and 16 to 32 bytes a cell. The rest are then guided.
    bool landmarks;
} stoa_path_options;

/// Finds a cheapest path with A*, within the layer's area. Writes up to `capacity` of its cells, from the start to the
/// goal, and returns how many it has. That is zero if there is none.
uint32_t stoa_tile_path(stoa_world *world, stoa_entity layer, stoa_cell from, stoa_cell to, stoa_path_options options,
                        stoa_cell *cells, uint32_t capacity);

/// For each of `count` points of the world, writes the direction of a cheapest way to `goal`: a unit vector towards the
/// middle of the next cell, or to the goal within its own. From a blocked cell it leads to the nearest neighbour that
/// has a way. Where there is none it is zero. The world keeps the flow fields of the last four goals, or of as many as
/// one step has had, up to 32. So each is worked out once, until the goal's cell or the cost of some cell changes.
void stoa_follow_flow(stoa_world *world, stoa_entity layer, stoa_vec2 goal, stoa_path_options options, uint32_t count,
                      const float *x, const float *y, float *direction_x, float *direction_y);

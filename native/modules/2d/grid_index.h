// The grid's cells wrap around, so it covers a world of any size with about as many cells as there are entities.
// Entities are sorted by the cell of their centre, which makes each row of a query one run of the array.
#pragma once

#include "simd.h"
#include "stoa/2d/grid.h"
#include "stoa/internal/support.h"

enum {
    GRID_LAYERS = 32,
    GRID_LONG_RUN = 32, ///< entries; in a shorter one it is quicker to test each
};

typedef struct grid_entry {
    stoa_grid_hit hit;
    uint32_t layers;
    stoa_scene_id scene;
} grid_entry;

typedef struct stoa_grid_index {
    uint64_t stamp;      ///< when it last agreed with the world
    uint32_t rows;       ///< that it was built from, or UINT32_MAX if stamps can't tell whether it still holds
    grid_entry *entries; ///< by cell, and then the large ones
    grid_entry *unsorted;
    uint32_t *cells;   ///< of the unsorted
    uint32_t *ends;    ///< of each cell's run, after a leading zero
    uint64_t *members; ///< for each 64 entries, a word for each layer, with a bit for those that are in it
    uint32_t layers;   ///< that have any
    uint32_t count, capacity;
    uint32_t side; ///< cells in a row; a power of two
    float cell_size;
    float widest; ///< the largest radius in any cell
} stoa_grid_index;

/// A box with rounded corners, which is also a circle or a plain box.
typedef struct area {
    stoa_vec2 low, high;
    float radius;
} area;

/// The grid as of the last settle, or null if nothing is in it or there is no memory for it.
const stoa_grid_index *stoa_grid_of(stoa_world *world);

/// The column or row of cells that each coordinate is in, before it wraps.
static inline stoa_uints cells_along(const stoa_grid_index *grid, stoa_floats at) {
    const stoa_floats farthest = (stoa_floats){0} + 1e9f;
    return stoa_floors(stoa_lesser(stoa_greater(at / grid->cell_size, -farthest), farthest));
}

/// Is given the entries from `at` up to `end`.
typedef void run_hook(const stoa_grid_index *grid, void *context, uint32_t at, uint32_t end);

static inline bool passes(const grid_entry *candidate, const stoa_grid_filter *filter) {
    return (!filter->layers || candidate->layers & filter->layers) &&
           (!filter->scene || candidate->scene == filter->scene) && candidate->hit.entity != filter->except;
}

/// A bit for each of four entries that touches an area. Those past `count` are read too, and may lie in `unsorted`.
STOA_INLINE uint32_t touching(const area *in, const grid_entry *at, uint32_t count) {
    stoa_uints parts[STOA_LANES];
    stoa_transpose(stoa_load_uints(&at[0].hit.x), stoa_load_uints(&at[1].hit.x), stoa_load_uints(&at[2].hit.x),
                   stoa_load_uints(&at[3].hit.x), parts);
    stoa_floats x = (stoa_floats)parts[0], y = (stoa_floats)parts[1], reach = (stoa_floats)parts[2] + in->radius;
    stoa_floats dx = stoa_greater(stoa_greater(in->low.x - x, x - in->high.x), (stoa_floats){0});
    stoa_floats dy = stoa_greater(stoa_greater(in->low.y - y, y - in->high.y), (stoa_floats){0});
    return stoa_lane_bits(~(stoa_uints)(dx * dx + dy * dy > reach * reach) &
                          (stoa_uints)((stoa_uints){0, 1, 2, 3} < count));
}

static inline uint32_t span(const stoa_grid_index *grid, uint32_t low, uint32_t high) {
    uint32_t cells = high - low + 1;
    return cells < grid->side ? cells : grid->side;
}

/// Passes on the parts of a long run that have entries of some layers, so that a crowd hides no few that are sought.
void stoa_grid_split_run(const stoa_grid_index *grid, uint32_t layers, run_hook *hook, void *context, uint32_t at,
                         uint32_t end);

STOA_INLINE void offer_run(const stoa_grid_index *grid, uint32_t layers, run_hook *hook, void *context, uint32_t at,
                           uint32_t end) {
    if (STOA_UNLIKELY(end - at >= GRID_LONG_RUN) && layers && grid->layers & ~layers) {
        stoa_grid_split_run(grid, layers & grid->layers, hook, context, at, end);
    } else {
        hook(grid, context, at, end);
    }
}

/// Each row of cells is one run, or two where it wraps. The large entries are the last.
STOA_INLINE void each_run(const stoa_grid_index *grid, const area *in, uint32_t layers, run_hook *hook, void *context) {
    uint32_t side = grid->side, mask = side - 1;
    // The margin is a little wide, so that rounding can't lose what only just touches.
    float margin = (in->radius + grid->widest) * 1.001f;
    const stoa_uints edges = cells_along(grid, (stoa_floats){in->low.x, in->low.y, in->high.x, in->high.y} +
                                                   (stoa_floats){-margin, -margin, margin, margin});
    uint32_t south = edges[1], left = edges[0] & mask, right = left + span(grid, edges[0], edges[2]);
    for (uint32_t y = south, north = south + span(grid, south, edges[3]); y != north; y++) {
        const uint32_t *row = grid->ends + (size_t)(y & mask) * side;
        offer_run(grid, layers, hook, context, row[left], row[right < side ? right : side]);
        if (right > side) offer_run(grid, layers, hook, context, row[0], row[right - side]);
    }
    if (grid->ends[side * side] < grid->count)
        offer_run(grid, layers, hook, context, grid->ends[side * side], grid->count);
}

// A layer as a graph: a byte for each cell of its area, and the steps from a cell to its neighbours.
#pragma once

#include "shapes.h"

enum {
    STOA_STRAIGHT = 5, ///< the length of a step, which a cell's cost multiplies
    STOA_DIAGONAL = 7,
    STOA_COST_GRIDS = 4,
    STOA_FEWEST_FLOW_FIELDS = 4,
    STOA_FLOW_FIELDS = 32,
    STOA_LANDMARKS = 8,
};

typedef struct stoa_grid_step {
    int32_t offset;
    int32_t sides[2]; ///< the cells that it passes between, or else zeros
    uint32_t length;
} stoa_grid_step;

/// It has a border of blocked cells, so that no step leaves it.
typedef struct stoa_cost_grid {
    uint64_t source;    ///< a hash of what it was made from
    uint64_t key;       ///< a hash of its shape and costs; zero until it is filled
    stoa_cell tiles[2]; ///< the box around the tiles of a layer that has no area
    uint64_t used;
    stoa_tile_layout layout;
    stoa_cell corner;              ///< of that border
    uint32_t columns, rows, shift; ///< a row has 2 to the power `shift` places
    STOA_VECTOR(uint8_t) costs;    ///< zero for a blocked cell
    bool staggered;
    uint32_t step_count;
    stoa_grid_step steps[2][8]; ///< from a cell that is not staggered, and from one that is
} stoa_cost_grid;

/// The step towards a goal from each cell.
typedef struct stoa_flow_field {
    uint64_t key, used;
    uint32_t tick; ///< of its last use
    STOA_VECTOR(uint8_t) steps;
} stoa_flow_field;

/// How far a cell is from each landmark if all costs are 1, up to UINT16_MAX.
typedef struct stoa_bearings {
    uint16_t to[STOA_LANDMARKS];
} stoa_bearings;

typedef struct stoa_open_cell {
    uint32_t cell, next;
} stoa_open_cell;

typedef struct stoa_searches {
    uint64_t uses;
    stoa_tile_shapes shapes;
    stoa_cost_grid grids[STOA_COST_GRIDS];
    stoa_flow_field fields[STOA_FLOW_FIELDS];
    uint32_t more_fields; ///< than the fewest, since some step had more goals
    uint64_t surveyed;    ///< the key of the grid that `bearings` are for
    STOA_VECTOR(stoa_bearings) bearings;
    STOA_VECTOR(uint32_t) spent;
    STOA_VECTOR(uint8_t) marks;
    STOA_VECTOR(stoa_open_cell) open;
} stoa_searches;

void stoa_free_searches(stoa_world *world, void *state);
STOA_SCRATCH(stoa_searches, stoa_free_searches);

/// A layer's grid, or null with an error. A layer that has no area of its own gets the box around its tiles and `also`.
const stoa_cost_grid *stoa_costs_of(stoa_world *world, stoa_searches *own, stoa_entity layer, stoa_path_options options,
                                    const stoa_cell also[2]);

/// The index of a cell that is not blocked, or else zero.
uint32_t stoa_open_index(const stoa_cost_grid *grid, stoa_cell cell);

static inline stoa_cell stoa_cell_of_index(const stoa_cost_grid *grid, uint32_t index) {
    return (stoa_cell){grid->corner.column + (int32_t)(index & ((1u << grid->shift) - 1)),
                       grid->corner.row + (int32_t)(index >> grid->shift)};
}

/// The steps from a cell. Step i and step i ^ 1 undo each other.
static inline const stoa_grid_step *stoa_steps_from(const stoa_cost_grid *grid, uint32_t index) {
    if (!grid->staggered) return grid->steps[0];
    stoa_cell cell = stoa_cell_of_index(grid, index);
    return grid->steps[((uint32_t)(grid->layout.columns ? cell.column : cell.row) & 1) != grid->layout.even];
}

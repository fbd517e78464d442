// Finds the birds that are near a place. They are sorted into a grid that wraps around, afresh in each step.
#pragma once

#include "flock.h"

/// How far a bird sees the others.
static const float SIGHT = 4;

/// Sums over the birds in sight of a place, each weighted by how near it is.
typedef struct Neighbours {
    float weight;
    stoa_vec3 offset, velocity;
    stoa_vec3 crowding; ///< towards those that are too near
} Neighbours;

typedef struct Cells {
    uint32_t *ends; ///< of each cell's birds
    float *parts;   ///< x, y, z and the velocity's, each `capacity` long
    uint32_t capacity;
} Cells;
void free_grid(stoa_world *world, void *grid);
STOA_SCRATCH(Cells, free_grid);

Neighbours neighbours_of(const Cells *grid, stoa_vec3 place);

/// Its system "sort_birds" fills the Cells, and finds the Middle.
STOA_EXTERN_BUNDLE(sorting);

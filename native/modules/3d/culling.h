// Finds which of a chunk's models a view needs.
#pragma once

#include "space.h"

/// Points whose dot product with `normal`, plus `offset`, is above zero.
typedef struct stoa_half_space {
    stoa_vec3 normal;
    float offset;
} stoa_half_space;

enum {
    STOA_VIEW_SIDES = 6
};

/// A view, at this tick and at the one before, and its lights.
typedef struct stoa_culler {
    const stoa_view_3d *view;
    stoa_light_3d *lights;
    stoa_half_space sides[2][STOA_VIEW_SIDES];
} stoa_culler;

/// The bits of stoa_culled.use.
enum {
    STOA_SEEN = 1,
    STOA_SHADES = 2, ///< if it casts a shadow, that may fall in the view
    STOA_MIRRORED = 4,
};

/// A ball around each row, wherever it is drawn in this tick, and what the view makes of it.
typedef struct stoa_culled {
    float x[STOA_CHUNK_ROWS], y[STOA_CHUNK_ROWS], z[STOA_CHUNK_ROWS], radius[STOA_CHUNK_ROWS];
    float distance[STOA_CHUNK_ROWS]; ///< of its centre from the camera
    uint32_t use[STOA_CHUNK_ROWS];
} stoa_culled;

stoa_culler stoa_culler_of(stoa_world *world, const stoa_view_3d *view, stoa_light_3d *lights);

/// Also lengthens the `reach` of directional lights, to take in the rows that shade.
void stoa_cull_models(stoa_world *world, const stoa_culler *culler, const stoa_chunk *it, stoa_culled *restrict out);

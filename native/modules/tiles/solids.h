// All that is solid at one moment, as convex pieces, and how a box sweeps against them.
//
// A piece is the space behind some planes. Moving each plane out by the box's reach makes the box a point, and its
// sweep a ray. The box is taken to be smaller by a thin skin, and is kept that far from every plane. So it rests
// exactly on a floor, and yet never touches the edges between the pieces of that floor, which then need no merging.
#pragma once

#include "bounds_tree.h"
#include "shapes.h"

typedef struct stoa_plane {
    stoa_vec2 normal;
    float distance;
} stoa_plane;

enum {
    STOA_MOST_PLANES = 24
};

typedef struct stoa_piece {
    stoa_cull_bounds bounds; ///< four of its planes
    uint32_t first_plane;    ///< of those that slant
    uint16_t layers;
    uint8_t planes;
    bool one_way : 1, trigger : 1;
} stoa_piece;

/// A tile layer, a Solid or a Collider.
typedef struct stoa_solid {
    stoa_entity entity, body;
    stoa_scene_id scene;
    bool is_layer, pushable, pushes;
    stoa_vec2 place;  ///< where its pieces count from
    stoa_vec2 motion; ///< since the last step
    uint32_t first_piece, pieces;
} stoa_solid;

typedef struct stoa_solid_layer {
    uint32_t solid;
    stoa_tile_layout layout;
    stoa_pose pose;
    double to_cells[2][3]; ///< from the world's x and y, and 1
    stoa_vec2 across, up;  ///< its own axes in the world
    float overhang;
} stoa_solid_layer;

/// A piece that is near a box. It counts from the box's origin, so that floats are as fine there as anywhere.
typedef struct stoa_obstacle {
    stoa_piece piece; ///< with its bounds moved there
    stoa_vec2 place;
    uint32_t solid;
} stoa_obstacle;

typedef struct stoa_solids {
    stoa_world *world;
    uint64_t stamp; ///< while this is stoa_stamp() plus 1, it has the settled columns
    stoa_tile_shapes shapes;
    STOA_VECTOR(stoa_solid) all; ///< the layers first
    STOA_VECTOR(stoa_solid_layer) layers;
    STOA_VECTOR(stoa_cull_bounds) extents; ///< where each of the others may be in this step
    stoa_bounds_tree tree;                 ///< of those
    STOA_VECTOR(stoa_piece) pieces;
    STOA_VECTOR(stoa_plane) planes;
    STOA_VECTOR(stoa_obstacle) near;
    struct stoa_tile_cache *cache;
    bool any_pushes, any_trigger;
} stoa_solids;

void stoa_free_solids(stoa_world *world, void *state);
STOA_SCRATCH(stoa_solids, stoa_free_solids);

/// A box among the solids.
typedef struct stoa_probe {
    stoa_solids *solids;
    stoa_vec2 origin;
    stoa_vec2 half; ///< less the skin
    float skin;
    uint16_t mask, senses; ///< the layers of the pieces that stop it, and of triggers
    bool drop;
    stoa_scene_id scene;
    stoa_entity except, only;
    uint32_t passed;          ///< a solid that it goes through, plus 1
    stoa_cull_bounds covered; ///< the centres for which `near` has every obstacle
    bool any_trigger;         ///< among those
} stoa_probe;

/// Where a sweep ended.
typedef struct stoa_sweep_hit {
    float fraction;
    stoa_vec2 normal;
    const stoa_solid *solid; ///< null if nothing was in its way
} stoa_sweep_hit;

// solids.c

/// Gathers the world's solids. With `moving` it takes the pending columns, and notes how far each Solid has come.
/// Returns null if it can't.
stoa_solids *stoa_open_solids(stoa_world *world, bool moving);

/// Has `near` hold all that the box may touch while its centre is within `region`.
void stoa_gather_obstacles(stoa_probe *probe, stoa_cull_bounds region);

// sweeps.c

/// A probe for a box of this size, which has gathered nothing yet.
stoa_probe stoa_probe_of(stoa_solids *solids, stoa_vec2 origin, stoa_vec2 size);

/// The first piece that stops the box on its way. One that it begins inside does not.
stoa_sweep_hit stoa_sweep(stoa_probe *probe, stoa_vec2 from, stoa_vec2 way);

/// The same against each solid that pushes, as that sweeps over a box that stands still.
stoa_sweep_hit stoa_sweep_pushers(stoa_probe *probe, stoa_vec2 at);

/// The shortest way out of the piece that the box is deepest in, or zero if it is in none. `*solid` gets its owner.
stoa_vec2 stoa_way_out(stoa_probe *probe, stoa_vec2 at, const stoa_solid **solid);

/// Calls `visit` for each trigger's piece that the box touches on its way, with the fraction at which it first does.
void stoa_sweep_triggers(stoa_probe *probe, stoa_vec2 from, stoa_vec2 way,
                         void (*visit)(void *state, const stoa_obstacle *trigger, stoa_sweep_hit hit), void *state);

static inline float stoa_dot(stoa_vec2 a, stoa_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// `point`, plus `way` times `share`.
static inline stoa_vec2 stoa_along(stoa_vec2 point, stoa_vec2 way, float share) {
    return (stoa_vec2){point.x + way.x * share, point.y + way.y * share};
}

/// Shortens a way to STOA_MAX_MOVE. One that is no number becomes zero.
stoa_vec2 stoa_limit_way(stoa_vec2 way);

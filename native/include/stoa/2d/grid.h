// The spatial grid: finding what is near, among tens of thousands of moving entities, with no physics.
//
// An entity takes part by having Spatial. Queries see each as a circle at its settled WorldTransform, so in a fixed
// system they find what the last step drew. They pass over the dead, and meet a new entity after the next settle.
// The grid is built by the first query after a settle that may have changed it, and costs nothing in a step that makes
// none.
#pragma once

#include "stoa/2d/transforms.h"

/// Puts an entity in the grid. The radius is in world units, whatever its scale. `layers` is a set of bits of the
/// game's choosing, which queries select by.
STOA_COMPONENT(Spatial, (f32, radius), (u32, layers, 1), .has = STOA_LIST(Transform));

/// The side of a cell, in world units.
STOA_RANGE(GridCellSize, f32, 1e-3, 1e9);

/// Game-wide state. Queries are quickest when a cell is about as wide as the usual query or entity. Entities whose
/// radius is more than a cell are tested by every query, so there should be few of them.
STOA_STRUCT(Grid, (GridCellSize, cell_size, 64));

/// Which entities a query may find.
typedef struct stoa_grid_filter {
    uint32_t layers;     ///< those in any of these layers; zero for all
    stoa_scene_id scene; ///< those in this scene; zero for all
    stoa_entity except;  ///< not this one
} stoa_grid_filter;

/// An entity that was found, as the grid has it.
typedef struct stoa_grid_hit {
    stoa_entity entity;
    float x, y, radius;
} stoa_grid_hit;

/// Builds the grid, unless that has been done since the last settle. A parallel system can query it only after this.
void stoa_build_grid(stoa_world *world);

/// Finds the entities that touch a circle. Writes up to `capacity` of them to `hits`, in an order that is the same in
/// every run, and returns how many there are in all.
uint32_t stoa_grid_circle(stoa_world *world, stoa_vec2 centre, float radius, stoa_grid_filter filter,
                          stoa_grid_hit *hits, uint32_t capacity);

/// The same, for those that touch the upright box between two corners.
uint32_t stoa_grid_box(stoa_world *world, stoa_vec2 low, stoa_vec2 high, stoa_grid_filter filter, stoa_grid_hit *hits,
                       uint32_t capacity);

/// The entity whose centre is nearest to a point, and no further than `reach`, which may be infinite. Of several as
/// near, it is the one with the lowest handle. If there is none, `entity` is zero.
stoa_grid_hit stoa_grid_nearest(stoa_world *world, stoa_vec2 point, float reach, stoa_grid_filter filter);

/// Told of two entities that touch. It may spawn, destroy, write and query. One that it destroys is in no more pairs.
typedef void stoa_grid_pair_hook(stoa_world *world, const stoa_grid_hit *a, const stoa_grid_hit *b, void *state);

/// Calls `visit` once for each two entities of one scene that touch, of which `a` passes the first filter and `b` the
/// second.
void stoa_grid_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second, stoa_grid_pair_hook *visit,
                     void *state);

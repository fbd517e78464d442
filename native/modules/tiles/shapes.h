// The outlines of solid tiles and of Solids.
#pragma once

#include "../2d/colliders.h"
#include "../2d/stir.h"
#include "stoa/internal/modules.h"
#include "tiles.h"

/// Points that go anticlockwise, if they have an inside.
typedef struct stoa_polygon {
    uint32_t count;
    stoa_vec2 points[STOA_MAX_SOLID_POINTS + 1];
} stoa_polygon;

/// The members of a stoa_solid_shape that a Solid and a SolidTiles have alike. `READ(column)` gives one of its values.
#define STOA_OUTLINE_MEMBERS(READ)                                                                                    \
    .form = !*READ(points) ? STOA_SHAPE_OF_BOX                                                                        \
            : READ(line)   ? STOA_SHAPE_OF_LINE                                                                       \
                           : STOA_SHAPE_OF_POLYGON,                                                                   \
    .size = {READ(width), READ(height)}, .points = READ(points), .offset = {READ(offset_x), READ(offset_y), 0, 1, 1}, \
    .one_way = READ(one_way), .trigger = READ(trigger)

/// Reads a shape's points. A mistake is reported as that of its entity, and leaves none.
void stoa_trace_shape(stoa_world *world, const stoa_solid_shape *shape, stoa_polygon *out);

/// Takes each point through a pose.
void stoa_pose_polygon(stoa_polygon *polygon, stoa_pose pose);

/// A SolidTiles.
typedef struct stoa_tile_shape {
    stoa_solid_shape shape; ///< a box is the whole cell
    stoa_entity parent;
    stoa_scene_id scene;
    uint16_t first, last;
    stoa_cull_bounds bounds; ///< of its points
} stoa_tile_shape;

typedef STOA_VECTOR(stoa_tile_shape) stoa_tile_shapes;

/// Lists all of the world's, and returns a hash of them. Their points are good until the next settle.
uint64_t stoa_list_tile_shapes(stoa_world *world, stoa_cell_reader *read, stoa_tile_shapes *out);

/// Whether a shape is that of a tile of this layer.
bool stoa_shapes_tile(stoa_world *world, const stoa_tile_shape *shape, stoa_entity layer, uint32_t tile);

/// How many cells beyond its own a tile of a layer may reach, in any flip. It is negative if none is solid.
float stoa_overhang_in(stoa_world *world, const stoa_tile_shapes *shapes, stoa_entity layer,
                       const stoa_tile_layout *layout);

/// A tile's outline with its flips, from its cell's bottom left corner.
void stoa_trace_tile(stoa_world *world, const stoa_tile_shape *shape, const stoa_tile_layout *layout, uint32_t tile,
                     stoa_polygon *out);

/// Adds a layout to a hash.
uint64_t stoa_stir_layout(uint64_t hash, const stoa_tile_layout *layout);

// What the tiles module asks of the physics module. Either can be linked without the other, so they meet by a name.
#pragma once

#include "stoa/2d.h"

typedef enum stoa_shape_form {
    STOA_SHAPE_OF_BOX,
    STOA_SHAPE_OF_CAPSULE,
    STOA_SHAPE_OF_POLYGON,
    STOA_SHAPE_OF_LINE,
    STOA_SHAPE_OF_LOOP, ///< a closed line, with no inside
} stoa_shape_form;

/// A Solid or a Collider.
typedef struct stoa_solid_shape {
    stoa_entity entity;
    stoa_entity body; ///< the RigidBody that it is on, or else its own entity
    stoa_shape_form form;
    stoa_vec2 size;
    const char *points;
    stoa_pose offset;
    uint16_t layers;
    bool one_way, trigger, pushable;
} stoa_solid_shape;

/// stoa_get_cell() or stoa_pending_cell().
typedef void *stoa_cell_reader(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare);
#define STOA_READ_WITH(read, world, entity, column) (*STOA_READ_(read, world, entity, column))

typedef struct stoa_collider_visitor {
    stoa_cell_reader *read;
    void (*visit)(void *state, const stoa_solid_shape *shape);
    void *state;
} stoa_collider_visitor;

/// How near two points of tiles' outlines count as one, in world units before the layer's scale.
#define STOA_TOUCHING (1.0f / 64)

/// A line that is solid from its left.
typedef struct stoa_tile_chain {
    const stoa_vec2 *points;
    uint32_t count;
    bool loop;
    uint16_t layers;
} stoa_tile_chain;

typedef struct stoa_collider_calls {
    /// Visits each enabled collider, but for those that add_chain() made.
    void (*each)(stoa_world *world, stoa_collider_visitor *visitor);
    /// Has a dynamic body move along a unit vector at this speed, unless it is faster already.
    void (*push)(stoa_world *world, stoa_entity body, stoa_vec2 way, float speed);
    /// Spawns a static chain. If one of the `former` ran along it, that is reshaped instead, so that its contacts go
    /// on, and becomes zero in the list.
    void (*add_chain)(stoa_world *world, stoa_entity parent, const stoa_tile_chain *chain, stoa_entity *former,
                      uint32_t former_count);
} stoa_collider_calls;

/// Null in a game that has no physics.
static inline const stoa_collider_calls *stoa_colliders_of(const stoa_world *world) {
    const stoa_component *outline = stoa_find_declaration(world, STOA_SORT_COMPONENT, "TileOutline");
    return outline ? outline->user : NULL;
}

// What the files that work with transforms share.
#pragma once

#include "placing.h"
#include "stoa/2d/transforms.h"

#define STOA_IDENTITY ((stoa_pose){.scale_x = 1, .scale_y = 1})

/// An entity's pose from a component with a pose's columns, by stoa_get or stoa_pending.
#define STOA_POSE_OF(read, world, entity, component)                                              \
    ((stoa_pose){read(world, entity, component.x), read(world, entity, component.y),              \
                 read(world, entity, component.rotation), read(world, entity, component.scale_x), \
                 read(world, entity, component.scale_y)})

extern const stoa_pose_layout stoa_layout_2d;

/// The nearest ancestor that has a Transform, or zero.
static inline stoa_entity stoa_placed_ancestor(stoa_world *world, stoa_entity entity) {
    return stoa_ancestor_with(world, entity, STOA_REF(Transform));
}

/// Where a point is in the space that a pose places. Along an axis that is scaled to zero, it is at zero.
stoa_vec2 stoa_into_frame(stoa_pose frame, stoa_vec2 point);

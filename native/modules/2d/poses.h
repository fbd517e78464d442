// What the files that work with transforms share.
#pragma once

#include "stoa/2d/transforms.h"

#define STOA_IDENTITY ((stoa_pose){.scale_x = 1, .scale_y = 1})

/// An entity's pose from a component with a pose's columns, by stoa_get or stoa_pending.
#define STOA_POSE_OF(read, world, entity, component)                                              \
    ((stoa_pose){read(world, entity, component.x), read(world, entity, component.y),              \
                 read(world, entity, component.rotation), read(world, entity, component.scale_x), \
                 read(world, entity, component.scale_y)})

/// The nearest ancestor that has a Transform, or zero.
stoa_entity stoa_placed_ancestor(stoa_world *world, stoa_entity entity);

/// The entity after `at` in a walk of `root`'s subtree, parents first, or zero.
stoa_entity stoa_next_below(stoa_world *world, stoa_entity root, stoa_entity at);

/// Where a point is in the space that a pose places. Along an axis that is scaled to zero, it is at zero.
stoa_vec2 stoa_into_frame(stoa_pose frame, stoa_vec2 point);

// Where entities are. Coordinates are 32-bit floats, whose smallest step is 1/64 of a unit at 262,144 from the origin.
#pragma once

#include "stoa/stoa.h"

/// Where an entity is in the world: its pose at this tick and at the one before, between which the page interpolates.
/// It comes with Transform, and only the late system "stoa_place" writes it. Order a late system `.before` that one to
/// move things, or `.after` it to read this step's poses as `pending`.
STOA_COMPONENT(WorldTransform, (f32, x), (f32, y), (f32, rotation), (f32, scale_x, 1), (f32, scale_y, 1),
               (f32, previous_x), (f32, previous_y), (f32, previous_rotation), (f32, previous_scale_x, 1),
               (f32, previous_scale_y, 1),
               // No step has placed it since it was spawned or teleported, so it has no previous pose.
               (bool, fresh, true),
               // It was moved while paused, and the previous pose is from before that.
               (bool, edited), .derived = STOA_ALL_COLUMNS);

/// An entity's place, turn and scale, relative to its nearest ancestor that has a Transform. Scales multiply axis by
/// axis, so a turned child of a stretched parent is stretched along its own axes and never sheared.
STOA_COMPONENT(Transform, (f32, x), (f32, y), (f32, rotation), (f32, scale_x, 1), (f32, scale_y, 1),
               .has = STOA_LIST(WorldTransform));

/// A place, turn and scale.
typedef struct stoa_pose {
    float x, y, rotation, scale_x, scale_y;
} stoa_pose;

/// The world pose of a child, given its parent's. Under a mirrored parent, it turns the other way.
static inline stoa_pose stoa_compose(stoa_pose parent, stoa_pose local) {
    float cosine = stoa_cos(parent.rotation), sine = stoa_sin(parent.rotation);
    float x = local.x * parent.scale_x, y = local.y * parent.scale_y;
    return (stoa_pose){
        .x = parent.x + (x * cosine - y * sine),
        .y = parent.y + (x * sine + y * cosine),
        .rotation = parent.rotation + (parent.scale_x * parent.scale_y < 0 ? -local.rotation : local.rotation),
        .scale_x = parent.scale_x * local.scale_x,
        .scale_y = parent.scale_y * local.scale_y,
    };
}

// These read the settled Transforms of an entity and its ancestors, so they are right for one that was just spawned.

/// The entity's pose in the world.
stoa_pose stoa_world_pose(stoa_world *world, stoa_entity entity);

/// The entity's place in the world.
stoa_vec2 stoa_world_position(stoa_world *world, stoa_entity entity);

/// Where a point of the entity's own space is in the world.
stoa_vec2 stoa_to_world(stoa_world *world, stoa_entity entity, stoa_vec2 point);

/// Where a point of the world is in the entity's own space. Along an axis that is scaled to zero, it is at zero.
stoa_vec2 stoa_to_local(stoa_world *world, stoa_entity entity, stoa_vec2 point);

/// How far apart two entities are in the world.
float stoa_distance(stoa_world *world, stoa_entity a, stoa_entity b);

/// Turns an entity so that its x axis points at a point of the world. At its own place, it keeps its turn.
void stoa_look_at(stoa_world *world, stoa_entity entity, stoa_vec2 point);

/// Puts an entity at a point of the world. It and its subtree are drawn there at once, with no frames between.
void stoa_teleport(stoa_world *world, stoa_entity entity, stoa_vec2 point);

// The helpers that work with one entity's pose.
#include "poses.h"

// Further up than this, an ancestor's WorldTransform stands in for the rest of the chain, which bounds a call's cost.
enum {
    LONGEST_CHAIN = 32
};

// The pose that an entity's Transform is relative to.
static stoa_pose frame_of(stoa_world *world, stoa_entity entity) {
    stoa_entity chain[LONGEST_CHAIN];
    uint32_t length = 0;
    while ((entity = stoa_placed_ancestor(world, entity)) && length < LONGEST_CHAIN) chain[length++] = entity;
    stoa_pose pose = entity ? STOA_POSE_OF(stoa_get, world, entity, WorldTransform) : STOA_IDENTITY;
    while (length--) pose = stoa_compose(pose, STOA_POSE_OF(stoa_get, world, chain[length], Transform));
    return pose;
}

stoa_pose stoa_world_pose(stoa_world *world, stoa_entity entity) {
    stoa_pose local = STOA_POSE_OF(stoa_get, world, entity, Transform);
    return stoa_compose(frame_of(world, entity), local);
}

stoa_vec2 stoa_world_position(stoa_world *world, stoa_entity entity) {
    if (!stoa_parent_of(world, entity)) {
        return (stoa_vec2){stoa_get(world, entity, Transform.x), stoa_get(world, entity, Transform.y)};
    }
    stoa_pose pose = stoa_world_pose(world, entity);
    return (stoa_vec2){pose.x, pose.y};
}

stoa_vec2 stoa_to_world(stoa_world *world, stoa_entity entity, stoa_vec2 point) {
    stoa_pose pose = stoa_compose(stoa_world_pose(world, entity), (stoa_pose){.x = point.x, .y = point.y});
    return (stoa_vec2){pose.x, pose.y};
}

stoa_vec2 stoa_into_frame(stoa_pose frame, stoa_vec2 point) {
    float cosine = stoa_cos(frame.rotation), sine = stoa_sin(frame.rotation);
    float x = point.x - frame.x, y = point.y - frame.y;
    return (stoa_vec2){frame.scale_x != 0 ? (x * cosine + y * sine) / frame.scale_x : 0,
                       frame.scale_y != 0 ? (y * cosine - x * sine) / frame.scale_y : 0};
}

stoa_vec2 stoa_to_local(stoa_world *world, stoa_entity entity, stoa_vec2 point) {
    return stoa_into_frame(stoa_world_pose(world, entity), point);
}

float stoa_distance(stoa_world *world, stoa_entity a, stoa_entity b) {
    stoa_vec2 from = stoa_world_position(world, a), to = stoa_world_position(world, b);
    return stoa_sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

void stoa_look_at(stoa_world *world, stoa_entity entity, stoa_vec2 point) {
    stoa_pose frame = frame_of(world, entity), local = STOA_IDENTITY;
    local.x = stoa_get(world, entity, Transform.x);
    local.y = stoa_get(world, entity, Transform.y);
    stoa_pose pose = stoa_compose(frame, local);
    if (point.x == pose.x && point.y == pose.y) return;
    // A mirrored x axis points the opposite way to the entity's turn.
    float mirror = frame.scale_x * stoa_get(world, entity, Transform.scale_x) < 0 ? -1 : 1;
    float turn = stoa_atan2((point.y - pose.y) * mirror, (point.x - pose.x) * mirror) - frame.rotation;
    *stoa_update(world, entity, Transform.rotation) = stoa_wrap_angle(frame.scale_x * frame.scale_y < 0 ? -turn : turn);
}

void stoa_teleport(stoa_world *world, stoa_entity entity, stoa_vec2 point) {
    stoa_vec2 local = stoa_into_frame(frame_of(world, entity), point);
    *stoa_update(world, entity, Transform.x) = local.x;
    *stoa_update(world, entity, Transform.y) = local.y;
    stoa_forget_previous(world, &stoa_layout_2d, entity);
}

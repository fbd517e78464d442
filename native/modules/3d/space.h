// What the files that look at space share.
#pragma once

#include "matrices.h"
#include "stoa/protocol/draw_list_3d.h"

// views_3d.c

static inline stoa_vec3 stoa_place_of(stoa_pose_3d pose) {
    return (stoa_vec3){pose.x, pose.y, pose.z};
}

static inline stoa_quat stoa_turn_of(stoa_pose_3d pose) {
    return (stoa_quat){pose.qx, pose.qy, pose.qz, pose.qw};
}

static inline stoa_pose_3d stoa_pose_at(stoa_vec3 place, stoa_quat turn) {
    return (stoa_pose_3d){place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w};
}

/// The way that a camera or a light in this pose looks.
static inline stoa_vec3 stoa_ahead_of(stoa_pose_3d pose) {
    return stoa_quat_rotate(stoa_turn_of(pose), (stoa_vec3){0, 0, -1});
}

/// An entity's pose in the world, with no scale, as the last step placed it or the one before.
stoa_pose_3d stoa_placed_pose(stoa_world *world, stoa_entity entity, bool previous);

/// Whether a view shows what is in a scene.
static inline bool stoa_view_has_scene(const stoa_view_3d *view, stoa_scene_id scene) {
    return !view->scene || scene == view->scene || scene == STOA_WORLD_SCENE;
}

/// Writes the active cameras in the order of drawing, and returns how many there are.
uint32_t stoa_cameras_3d(stoa_world *world, stoa_entity cameras[STOA_MAX_VIEWS_3D + 1]);

/// A camera's view, with no lights or batches. Given zero, it frames all that there is.
stoa_view_3d stoa_view_3d_of(stoa_world *world, stoa_entity camera);

/// Half the width and the height of a view: at a distance of 1, or if it is orthographic, anywhere.
stoa_vec2 stoa_half_view(stoa_world *world, const stoa_view_3d *view);

// lighting.c

/// Gives a view its environment, and writes its lights.
void stoa_light_view(stoa_world *world, stoa_view_3d *view, stoa_light_3d lights[STOA_MAX_LIGHTS_3D]);

// clips.c

stoa_model_pose stoa_pose_of_model(stoa_world *world, stoa_entity entity);

STOA_EXTERN_BUNDLE(stoa_views_3d);
STOA_EXTERN_BUNDLE(stoa_model_clips);
STOA_EXTERN_BUNDLE(stoa_model_picking);
STOA_EXTERN_BUNDLE(stoa_pointer_locking);
STOA_EXTERN_BUNDLE(stoa_sounds_3d);

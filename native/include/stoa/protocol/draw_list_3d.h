// All that the page knows of a game's space, published with each snapshot as the buffer named STOA_DRAW_LIST_3D_NAME.
//
// It is a stoa_draw_list_3d, then from byte 64 its instances, and then its views, lights and batches. The page reads
// the tables by their kinds, and hands the instances to the GPU untouched.
#pragma once

#include "stoa/2d/cameras.h"
#include "stoa/3d/lights.h"
#include "stoa/3d/models.h"

/// The name of the snapshot buffer that holds the list.
#define STOA_DRAW_LIST_3D_NAME "draw_list_3d"

/// One model, in 64 bytes. The previous matrix is a coarse difference from the current one.
typedef struct stoa_instance_3d {
    float origin[3];
    uint32_t tint;
    /// The top 24 bits of each are those of a float. The lowest 8 are its previous value less that, in signed `step`s.
    uint32_t x_axis[3];
    uint16_t back_x, back_y; ///< The previous origin less the current, as the top halves of floats.
    uint32_t y_axis[3];
    uint16_t back_z, step;
    uint32_t z_axis[3];
    uint8_t roughness, metalness;
    uint16_t emission;
} stoa_instance_3d;

/// A clip of a model, at a moment.
STOA_STRUCT(stoa_clip_moment, (string, clip), (bool, loop), (f64, time));

/// The clips that pose a model. `elapsed` and `faded` are what the last step added to their times and to `weight`.
STOA_STRUCT(stoa_model_pose, (stoa_clip_moment, playing), (stoa_clip_moment, fading), (f32, weight), (f32, elapsed),
            (f32, faded));

/// Instances that are drawn together. The first `seen` are in view, and the rest only cast shadows into it.
STOA_STRUCT(stoa_batch_3d, (u32, first), (u32, seen), (u32, count), (u16, asset), (u16, texture), (Shape3D, shape),
            // How much simpler than its best a round shape may be, from 0 to 2.
            (u8, coarseness),
            // Its instances' x axes have been turned round, for the page to turn back.
            (bool, mirrored), (bool, tint_blends), (bool, cast_shadow), (bool, receive_shadow), (bool, posed),
            (stoa_model_pose, pose));

/// A place and a rotation.
STOA_STRUCT(stoa_pose_3d, (f32, x), (f32, y), (f32, z), (f32, qx), (f32, qy), (f32, qz), (f32, qw));

/// A Light3D. A directional one's place is the centre of the ball that has its shadows, and `range` is the ball's
/// radius. Its casters begin `reach` before that centre.
STOA_STRUCT(stoa_light_3d, (stoa_pose_3d, pose), (stoa_pose_3d, previous), (color, tint), (f32, intensity),
            (f32, range), (f32, cone), (f32, cone_softness), (f32, reach), (u16, shadow_pixels), (LightType, type));

/// An Environment3D. With no `intensity`, it lights nothing.
STOA_STRUCT(stoa_environment_3d, (color, sky), (color, horizon), (color, ground), (u16, panorama), (f32, intensity),
            (bool, visible), (f32, fog_start), (f32, fog_end), (color, fog_tint), (ToneMapping, tone_mapping),
            (f32, exposure));

/// A Camera3D. Its lights and batches follow those of the views before it.
STOA_STRUCT(stoa_view_3d, (entity, camera), (u32, scene), (Area, viewport), (stoa_pose_3d, pose),
            (stoa_pose_3d, previous), (f32, fov), (f32, height), (f32, near), (f32, far), (color, background),
            (bool, orthographic), (bool, antialias), (stoa_environment_3d, environment), (u32, light_count),
            (u32, batch_count));

/// The start of the list.
STOA_STRUCT(stoa_draw_list_3d, (u32, instance_count), (u32, view_count), (color, background), (bool, lock_pointer));

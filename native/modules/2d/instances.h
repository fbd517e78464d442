// Packs sprites into the draw list's instances.
#pragma once

#include "stoa/kinds.h"
#include "stoa/protocol/draw_list.h"

/// The columns of a pose.
typedef struct stoa_pose_columns {
    const float *x, *y, *rotation, *scale_x, *scale_y;
} stoa_pose_columns;

/// The columns of one chunk's sprites.
typedef struct stoa_sprite_columns {
    stoa_pose_columns current, previous;
    const float *width, *height;
    const uint32_t *tint, *look;
    const stoa_words_u1 *shown;
} stoa_sprite_columns;

/// The part of the world that a view may show at any moment of a step.
typedef struct stoa_cull_bounds {
    float left, bottom, right, top;
} stoa_cull_bounds;

/// Writes an instance, and sets its flag in `kept`, for each of `count` rows that is shown and comes into view between
/// its two poses. Returns how many were written.
uint32_t stoa_pack_instances(stoa_draw_instance *out, stoa_words_u1 *kept, stoa_sprite_columns sprites, uint32_t count,
                             stoa_cull_bounds bounds);

// Packs sprites into the draw list's instances.
#pragma once

#include "stoa/draw_list.h"
#include "stoa/kinds.h"

/// The columns of a pose.
typedef struct stoa_pose_columns {
    const float *x, *y, *rotation, *scale_x, *scale_y;
} stoa_pose_columns;

/// The columns of one chunk's sprites.
typedef struct stoa_sprite_columns {
    stoa_pose_columns current, previous;
    const float *width, *height;
    const uint32_t *tint;
    const stoa_words_u2 *shape;
    const stoa_words_u1 *blend, *shown;
} stoa_sprite_columns;

/// The part of the world that a view may show at any moment of a step.
typedef struct stoa_sight {
    float left, bottom, right, top;
} stoa_sight;

/// Writes an instance, and its row to `rows`, for each of `count` rows that is shown and comes into sight between its
/// two poses. Both arrays need room for `count`. Returns how many were written.
uint32_t stoa_pack_instances(stoa_draw_instance *restrict out, uint16_t *restrict rows, stoa_sprite_columns sprites,
                             uint32_t count, stoa_sight sight);

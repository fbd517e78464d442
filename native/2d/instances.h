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
    const stoa_words_u1 *blend;
} stoa_sprite_columns;

/// Writes an instance for each of `count` rows.
void stoa_pack_instances(stoa_draw_instance *restrict out, stoa_sprite_columns sprites, uint32_t count);

// What a sprite shows of its image: the frame's place in it, and what trimming and nine-slice borders make of that.
#pragma once

#include "sprite_geometry.h"
#include "stoa/protocol/draw_list.h"

/// A sprite's rectangle, and the frame that it shows.
typedef struct stoa_quad {
    stoa_frame region;
    stoa_vec2 size, pivot;
    Borders slice;
} stoa_quad;

/// Whether a frame has a pivot, or is trimmed.
bool stoa_is_off_centre(const stoa_frame *region);

/// Gives a quad its frame's pivot, and narrows it to the part that has pixels.
void stoa_trim_quad(stoa_quad *quad);

/// The detail of a trimmed quad.
stoa_draw_detail stoa_image_detail(const stoa_quad *quad);

/// A rotated frame lies a quarter turn clockwise in its image. So its instance is that rectangle, turned back.
void stoa_turn_upright(stoa_draw_instance *instance);

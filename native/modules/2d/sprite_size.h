// How large a sprite is, which drawing and picking must agree on.
#pragma once

#include "stoa/2d/sprites.h"

/// The side of a shape that has no size, and of an image whose own is not known.
#define STOA_SHAPE_SIDE 32.0f

/// Whether any border is set.
static inline bool stoa_is_sliced(Borders slice) {
    return slice.left | slice.top | slice.right | slice.bottom;
}

/// What a sprite shows of its texture. For a shape or an image that is still loading, an empty part of a square frame.
static inline stoa_frame stoa_sprite_region(const stoa_world *world, uint16_t texture, uint16_t frame,
                                            PixelRect source) {
    if (texture && source.width && source.height) {
        return (stoa_frame){source.x,     source.y,      source.width, source.height, 0,    0,
                            source.width, source.height, 0.5f,         0.5f,          false};
    }
    stoa_frame region = texture ? stoa_asset_frame(world, texture, frame) : (stoa_frame){0};
    if (region.full_width > 0 && region.full_height > 0) return region;
    return (stoa_frame){
        .full_width = STOA_SHAPE_SIDE, .full_height = STOA_SHAPE_SIDE, .pivot_x = 0.5f, .pivot_y = 0.5f};
}

/// A sprite's pivot, or its frame's if it is left at the centre.
static inline stoa_vec2 stoa_sprite_pivot(float x, float y, const stoa_frame *region) {
    return x == 0.5f && y == 0.5f ? (stoa_vec2){region->pivot_x, region->pivot_y} : (stoa_vec2){x, y};
}

/// A sprite's width and height, with those that are unset taken from its frame.
static inline stoa_vec2 stoa_sprite_size(float width, float height, const stoa_frame *region, bool sliced) {
    float across = region->full_width, up = region->full_height;
    return (stoa_vec2){width >= 0               ? width
                       : height >= 0 && !sliced ? height * across / up
                                                : across,
                       height >= 0             ? height
                       : width >= 0 && !sliced ? width * up / across
                                               : up};
}

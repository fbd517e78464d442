// Where a sprite is and what it covers, for drawing, for picking and for the page.
#pragma once

#include "stoa/2d/sprites.h"

/// The side of a shape that has no size, and of an image whose own is not known.
#define STOA_SHAPE_SIDE 32.0f

/// Whether any border is set.
static inline bool stoa_is_sliced(Borders slice) {
    return slice.left | slice.top | slice.right | slice.bottom;
}

/// The source rectangle if there is one, or else the frame. If that has no size, an empty part of a square frame.
static inline stoa_frame stoa_region_of(PixelRect source, stoa_frame frame) {
    if (source.width && source.height) {
        return (stoa_frame){source.x,     source.y,      source.width, source.height, 0,    0,
                            source.width, source.height, 0.5f,         0.5f,          false};
    }
    if (frame.full_width > 0 && frame.full_height > 0) return frame;
    return (stoa_frame){
        .full_width = STOA_SHAPE_SIDE, .full_height = STOA_SHAPE_SIDE, .pivot_x = 0.5f, .pivot_y = 0.5f};
}

/// What a sprite shows of its texture.
static inline stoa_frame stoa_sprite_region(const stoa_world *world, uint16_t texture, uint16_t frame,
                                            PixelRect source) {
    if (!texture) source = (PixelRect){0};
    bool framed = texture && !(source.width && source.height);
    return stoa_region_of(source, framed ? stoa_asset_frame(world, texture, frame) : (stoa_frame){0});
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

/// A sprite's rectangle, from its entity, before it is scaled, flipped or turned.
typedef struct stoa_sprite_box {
    stoa_vec2 centre, size;
} stoa_sprite_box;

/// The rectangle of a sprite with this size and pivot in its columns.
static inline stoa_sprite_box stoa_box_of(float width, float height, stoa_vec2 pivot, const stoa_frame *region,
                                          bool sliced) {
    stoa_vec2 size = stoa_sprite_size(width, height, region, sliced);
    pivot = stoa_sprite_pivot(pivot.x, pivot.y, region);
    return (stoa_sprite_box){{(0.5f - pivot.x) * size.x, (0.5f - pivot.y) * size.y}, size};
}

/// Whether a shape covers a point. `x` and `y` are its distances from the centre.
static inline bool stoa_is_inside(Shape shape, float x, float y, stoa_vec2 radius) {
    if (!(x <= radius.x && y <= radius.y)) return false;
    if (shape == Shape_box) return true;
    if (shape == Shape_line) {
        float cap = stoa_min(radius.x, radius.y);
        x = stoa_max(x - radius.x + cap, 0);
        y = stoa_max(y - radius.y + cap, 0);
        return x * x + y * y <= cap * cap;
    }
    x /= radius.x;
    y /= radius.y;
    return x * x + y * y <= 1;
}

// What entities look like.
#pragma once

#include "stoa/2d/cameras.h"
#include "stoa/assets.h"

/// What a sprite with no texture fills: its rectangle, the ellipse inside that, a light that fades out at the ellipse,
/// or a line with round ends.
STOA_ENUM(Shape, box, circle, glow, line);

/// Whether a sprite covers what is behind it, adds light to it, darkens it, or lightens it as far as white.
STOA_ENUM(Blend, normal, add, multiply, screen);

/// Whether an enlarged texture is interpolated, or shows its pixels as squares.
STOA_ENUM(Filter, smooth, crisp);

/// Part of an image, in pixels from its top left corner.
STOA_STRUCT(PixelRect, (u16, x), (u16, y), (u16, width), (u16, height));

/// The borders of a nine-slice frame, in pixels.
STOA_STRUCT(Borders, (u8, left), (u8, top), (u8, right), (u8, bottom));

/// The default width and height of a sprite. Any negative size means the same.
#define STOA_FRAME_SIZE (-1.0f)

/// A picture or a shape at its entity. For several on one entity, declare instances: `STOA_INSTANCE(Shadow, Sprite);`
STOA_COMPONENT(Sprite,
               // An image or atlas, or none for a shape.
               (asset, texture),
               // Which cell of the texture's grid or atlas.
               (u16, frame),
               // Shown in place of the frame, unless it is empty.
               (PixelRect, source),
               // Borders that keep their size while the middle stretches.
               (Borders, slice),
               // In world units, before the entity's scale. If both are unset, a pixel of the frame is a unit, and a
               // shape is 32 units square. If one is, it keeps those proportions, or with `slice`, the frame's size.
               (f32, width, STOA_FRAME_SIZE), (f32, height, STOA_FRAME_SIZE),
               // The point that lies at the entity, in fractions of the size from the bottom left. It may be outside.
               // While both are 0.5, it is the pivot that an atlas gives the frame, if any.
               (f32, pivot_x, 0.5f), (f32, pivot_y, 0.5f),
               // Higher is in front. It is not inherited.
               (f32, z),
               // Multiplies the texture, or fills the shape.
               (color, tint, 0xffffffff),
               // If above zero, a box, circle or line is only outlined, this far inwards from its edge.
               (f32, stroke), (Shape, shape), (Blend, blend), (Filter, filter),
               // These mirror the sprite about its pivot.
               (bool, flip_x), (bool, flip_y), (bool, visible, true),
               // From 0 to 15. See Camera.layers.
               (u4, layer), .has = STOA_LIST(Transform));

/// Makes an entity's Sprite a line between two points of its parent's space, by setting its place, turn and size.
void stoa_set_line(stoa_world *world, stoa_entity entity, stoa_vec2 from, stoa_vec2 to, float thickness);

/// A place in the order of drawing. Compare two with stoa_drawn_before().
typedef struct stoa_draw_order {
    uint32_t z, y, tie;
} stoa_draw_order;

/// Whether `a` is drawn under `b`. Lower z comes first, and then higher y if Stage.sort_by_y is set. Among equals,
/// normal sprites come before additive ones and those before text, parents before children, and then lower entity slots
/// first. None of that changes when rows move.
static inline bool stoa_drawn_before(stoa_draw_order a, stoa_draw_order b) {
    return a.z != b.z ? a.z < b.z : a.y != b.y ? a.y < b.y : a.tie < b.tie;
}

/// Whether a view shows one of an entity's sprites at a world point, by the last settled values. `sprite` is
/// STOA_REF(Sprite) or an instance of it. The answer is no if the entity lacks it, or it is invisible or not in the
/// view's scene and layers. A texture counts as its whole rectangle, and an outline as filled. On a hit, `order` gets
/// the sprite's place, unless it is null.
bool stoa_sprite_covers(stoa_world *world, const stoa_view *view, stoa_entity entity, const stoa_component *sprite,
                        stoa_vec2 point, stoa_draw_order *order);

/// A colour from red, green, blue and opacity, each kept between 0 and 1. It vectorises.
static inline uint32_t stoa_rgba(float red, float green, float blue, float opacity) {
    const float parts[] = {red, green, blue, opacity};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++) {
        // Adding 2^23 leaves the rounded value in the low bits, with no conversion that a NaN could upset.
        float shifted = stoa_clamp(parts[i], 0, 1) * 255 + 8388608.0f;
        uint32_t bits;
        memcpy(&bits, &shifted, sizeof bits);
        color = color << 8 | (bits & 0xff);
    }
    return color;
}

// What entities look like.
#pragma once

#include "stoa/2d/transforms.h"

/// What a sprite's tint fills: its rectangle, the ellipse inside that, or a light that fades out at the ellipse.
STOA_ENUM(Shape, box, circle, glow);

/// Whether a sprite covers what is behind it, or adds light to it.
STOA_ENUM(Blend, normal, add);

/// A tinted shape, centred on its entity. Its size is in world units, and is multiplied by the entity's scale.
STOA_COMPONENT(Sprite, (f32, width, 32), (f32, height, 32), (color, tint, 0xffffffff), (Shape, shape), (Blend, blend),
               .has = STOA_LIST(Transform));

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

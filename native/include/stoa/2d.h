// The 2D layer, and the kernel with it. A game includes this and adds `.bundles = STOA_LIST(stoa_2d)`.
//
// World y points up, and angles turn anticlockwise, in radians. The origin is at the centre of the canvas.
#pragma once

#include "stoa/stoa.h"

/// Where an entity is drawn: its pose at this tick and at the one before, between which the page interpolates. It comes
/// with Transform, and only the late system "stoa_place" writes it. Order a late system `.before` that one to move
/// things, or `.after` it to read this step's poses as `pending`.
STOA_COMPONENT(WorldTransform, (f32, x), (f32, y), (f32, rotation), (f32, scale_x, 1), (f32, scale_y, 1),
               (f32, previous_x), (f32, previous_y), (f32, previous_rotation), (f32, previous_scale_x, 1),
               (f32, previous_scale_y, 1), (bool, fresh, true), // no step has placed it yet, so it has no previous pose
               (bool, edited)); // it was moved while paused, and the previous pose is from before that

/// An entity's place, turn and scale.
STOA_COMPONENT(Transform, (f32, x), (f32, y), (f32, rotation), (f32, scale_x, 1), (f32, scale_y, 1),
               .has = STOA_LIST(WorldTransform));

/// What a sprite's tint fills: its rectangle, the ellipse inside that, or a light that fades out at the ellipse.
STOA_ENUM(Shape, box, circle, glow);

/// Whether a sprite covers what is behind it, or adds light to it.
STOA_ENUM(Blend, normal, add);

/// A tinted shape, centred on its entity. Its size is in world units, and is multiplied by the entity's scale.
STOA_COMPONENT(Sprite, (f32, width, 32), (f32, height, 32), (color, tint, 0xffffffff), (Shape, shape), (Blend, blend),
               .has = STOA_LIST(Transform));

/// Game-wide state that frames the picture: `stoa_state(world, Stage)->background = 0x102030ff`. The design size is a
/// rectangle of the world that is shown whole, and as large as fits, on any canvas. While it is zero, a world unit is a
/// CSS pixel.
STOA_STRUCT(Stage, (f32, design_width), (f32, design_height), (color, background, 0x000000ff));

/// The components, state and systems of the 2D layer.
STOA_EXTERN_BUNDLE(stoa_2d);

/// The world point that is drawn at a pointer action's value. With no canvas, the design size stands in for it.
stoa_vec2 stoa_canvas_to_world(stoa_world *world, stoa_vec2 point);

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

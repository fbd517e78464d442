// Light and shadow. A camera with Lighting multiplies its picture by the light that falls on each pixel.
#pragma once

#include "stoa/render/materials.h"

/// The components of this header.
STOA_EXTERN_BUNDLE(stoa_lights);

/// The limit of shadows.
enum {
    STOA_MAX_SHADOW_LIGHTS = 256, ///< in one view; further lights shine through everything
};

/// Has a camera show lights.
STOA_COMPONENT(Lighting,
               // The light where there is no other.
               (color, ambient, 0x303040ff),
               // What has a higher z is not lit, and so seems to shine by itself.
               (f32, z, 1000),
               // How far light reaches into an occluder, in world units, so that its face shows.
               (f32, depth, 12), .has = STOA_LIST(Camera), STOA_NEEDS_(stoa_lights));

/// A light at its entity, which fades out at `radius`. Lights add up, to twice a thing's own colour at most.
STOA_COMPONENT(Light, (f32, radius, 200), (color, tint, 0xffffffff), (f32, intensity, 1),
               // Below a whole turn, it is a spot light of this angle, along its entity's x axis.
               (f32, cone, STOA_TAU),
               // The share of the cone over which its edge fades.
               (f32, cone_softness, 0.5f),
               // How far in front of the picture it is. A lower one shows more of a NormalMap's relief.
               (f32, height, 60), (bool, shadows, true),
               // The radius of the lamp itself. A larger one casts softer shadows.
               (f32, softness, 8), (bool, visible, true), (u4, layer), .has = STOA_LIST(Transform),
               STOA_NEEDS_(stoa_lights));

/// Its entity and all below it cast shadows, wherever they are more than half opaque.
STOA_COMPONENT(Occluder, .has = STOA_LIST(Group));

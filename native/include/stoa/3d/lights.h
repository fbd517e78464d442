// Lights, and what surrounds a scene. A view with no Light3D has a neutral light.
#pragma once

#include "stoa/3d/transforms.h"

/// The limits of lights. Past them, those that are furthest from the camera go without.
enum {
    STOA_MAX_LIGHTS_3D = 16, ///< that light one view
    STOA_MAX_SHADOWS_3D = 4, ///< of those, that cast shadows
};

/// A directional light is as far off as the sun, and an ambient one comes from everywhere.
STOA_ENUM(LightType, directional, point, spot, ambient);

/// Shines from its entity, against its z axis.
STOA_COMPONENT(Light3D, (LightType, type), (color, tint, 0xffffffff),
               // At pi, a surface that faces it has its full colour. Point and spot lights have this at one metre, and
               // fade with the square of the distance.
               (f32, intensity, 3),
               // Unless it is zero, a point or spot light reaches no further.
               (f32, range),
               // A spot's angle from edge to edge, and the share of it that fades.
               (f32, cone, 1), (f32, cone_softness, 0.25f), (bool, visible, true), (bool, shadows),
               // A directional light has shadows up to this far from the camera, and another with no range up to this
               // far from itself. The less it is, the sharper they are.
               (f32, shadow_distance, 50),
               // The pixels along a side of its shadow map.
               (u16, shadow_pixels, 2048), .has = STOA_LIST(Transform3D));

/// How light that is too bright for the screen is brought into its range.
STOA_ENUM(ToneMapping, none, neutral, filmic, agx);

/// A sky, which lights the scene and shows in what is shiny, and fog. A view takes the first that it finds.
STOA_COMPONENT(Environment3D, (color, sky, 0x4d86d1ff), (color, horizon, 0xd3e2efff), (color, ground, 0x6b6357ff),
               // An equirectangular image, in place of those three.
               (asset, panorama),
               // How much it lights the scene.
               (f32, intensity, 1),
               // Without this, the camera's background shows.
               (bool, visible, true),
               // Fog thickens between these distances. There is none while `fog_end` is zero.
               (f32, fog_start), (f32, fog_end),
               // While zero, it is the horizon's.
               (color, fog_tint), (ToneMapping, tone_mapping),
               // Brightens the picture before tone mapping, if there is any.
               (f32, exposure, 1));

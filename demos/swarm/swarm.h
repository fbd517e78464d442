// Swarm: motes of light, carried round an attractor by a turbulent wind.
#pragma once

#include "stoa/2d.h"

/// Something that the wind carries, at this velocity.
STOA_COMPONENT(Drift, (f32, x), (f32, y), .has = STOA_LIST(Transform));

/// A streak of light. `born`, `age` and `life` are in ticks, and `hue` runs from gold at 0 to cyan at 5.
STOA_PREFAB(Mote, (u32, born), (u32, age), (u32, life), (f32, hue), .has = STOA_LIST(Sprite, Drift),
            .values = STOA_VALUES((Sprite.shape, Shape_glow), (Sprite.blend, Blend_add), (Sprite.tint, 0)));

/// The point that the swarm circles, and the goal that it glides to.
STOA_STRUCT(Attractor, (f32, x), (f32, y), (f32, goal_x), (f32, goal_y));

STOA_EXTERN_BUNDLE(life);  ///< Births and deaths.
STOA_EXTERN_BUNDLE(wind);  ///< Motion, and the player's part in it.
STOA_EXTERN_BUNDLE(light); ///< Colour and glow.

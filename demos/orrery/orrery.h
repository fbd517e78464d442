// Two suns, with planets, moons and rings. Each thing is a child of what it circles, so it only has to know its own
// orbit: the hierarchy does the rest.
#pragma once

#include "stoa/2d.h"

// The main view and the map each show some of these.
enum {
    LAYER_BOTH,
    LAYER_CLOSE,
    LAYER_MAP
};

// A grid of surfaces, most of them grey so that a tint colours them, and the night side that lies over any of them.
STOA_IMAGE(worlds, "worlds.png", .columns = 3, .rows = 2);
enum {
    ROCK,
    BANDS,
    OCEANS,
    ICE,
    FIRE,
    NIGHT
};

/// A circle round the parent. The phase is in turns.
STOA_COMPONENT(Orbit, (f32, radius), (f32, seconds, 1), (f32, phase), .has = STOA_LIST(Transform));

STOA_INSTANCE(Aura, Sprite);
STOA_INSTANCE(Blip, Sprite);

/// A sun, planet or moon. Its Aura is its light or its air, and its Blip stands for it on the map.
STOA_PREFAB(Body, (bool, hovered), .has = STOA_LIST(Orbit, Sprite, Aura, Blip, Text, Pickable),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, worlds), (Sprite.z, 2), (Sprite.layer, LAYER_CLOSE),
                                  (Aura.shape, Shape_glow), (Aura.blend, Blend_add), (Aura.z, 1),
                                  (Blip.shape, Shape_circle), (Blip.z, 2), (Blip.layer, LAYER_MAP), (Text.z, 5),
                                  (Text.pivot_y, 1), (Text.layer, LAYER_CLOSE), (Text.outline, 0.14f),
                                  (Text.outline_tint, 0x05060fc0)));

/// The line that an orbit follows.
STOA_PREFAB(Track, .has = STOA_LIST(Sprite, Blip),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.tint, 0x8fa3ff38), (Sprite.layer, LAYER_CLOSE),
                                  (Blip.shape, Shape_circle), (Blip.tint, 0x8fa3ff38), (Blip.stroke, 24),
                                  (Blip.layer, LAYER_MAP)));

STOA_EXTERN_BUNDLE(heavens);
STOA_EXTERN_BUNDLE(telescope);

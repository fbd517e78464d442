// Two suns, with planets, moons and rings. Each thing is a child of what it circles, so it only has to know its own
// orbit: the hierarchy does the rest. They are laid out in assets/heavens.scene.json.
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
STOA_ENUM(Surface, rock, bands, oceans, ice, fire);
enum {
    NIGHT = Surface_fire + 1
};

/// A circle round the parent. The phase is in turns. What is moved from where it was last `put`, by an edit or by a
/// Transform in the scene file, takes the circle that passes through its new place.
STOA_COMPONENT(Orbit, (f32, radius), (f32, seconds, 30), (f32, phase), (f32, put_x), (f32, put_y),
               .has = STOA_LIST(Transform), .derived = STOA_NAMES("put_x", "put_y"));

STOA_INSTANCE(Aura, Sprite);
STOA_INSTANCE(Blip, Sprite);

stoa_entity_hook build_body;

/// A sun, planet or moon, as large as its Sprite is wide. Its Aura is its light or its air, and its Blip stands for it
/// on the map.
STOA_PREFAB(Body, (Surface, surface), (color, tint, 0xffffffff), (bool, hovered),
            .has = STOA_LIST(Orbit, Sprite, Aura, Blip, Text, Pickable),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, worlds), (Sprite.width, 30), (Sprite.z, 2),
                                  (Sprite.layer, LAYER_CLOSE), (Aura.shape, Shape_glow), (Aura.blend, Blend_add),
                                  (Aura.z, 1), (Blip.shape, Shape_circle), (Blip.z, 2), (Blip.layer, LAYER_MAP),
                                  (Text.z, 5), (Text.pivot_y, 1), (Text.layer, LAYER_CLOSE), (Text.outline, 0.14f),
                                  (Text.outline_tint, 0x05060fc0)),
            .derived = STOA_NAMES("hovered"), .on_mount = build_body);

/// The line that its parent's orbit follows.
STOA_PREFAB(Track, .internal = true, .has = STOA_LIST(Sprite, Blip),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.tint, 0x8fa3ff38), (Sprite.layer, LAYER_CLOSE),
                                  (Blip.shape, Shape_circle), (Blip.tint, 0x8fa3ff38), (Blip.stroke, 24),
                                  (Blip.layer, LAYER_MAP)));

STOA_EXTERN_BUNDLE(heavens);
STOA_EXTERN_BUNDLE(dust);
STOA_EXTERN_BUNDLE(telescope);

// Picking: which entity is under the pointer. A game that wants it lists the bundle stoa_picking beside stoa_2d.
//
// The fixed system "stoa_pick" sends the events below with stoa_send(), so each goes on to the entity's ancestors, its
// scene and the world. Hover, press and release go to the topmost entity, and then to each one beneath it, until a
// listener sets `it->stop`. In each, `x` and `y` are the pointer's place in the world, as `camera` sees it.
#pragma once

#include "stoa/2d/sprites.h"

/// The limit of picking.
enum {
    STOA_MAX_PICKS = 16, ///< the most entities under one point that are picked; those further down are not
};

// The unmount hook of Pickable.
stoa_entity_hook stoa_pickable_unmount_;

/// Lets an entity be picked, wherever its Sprite is shown. `margin` also takes in everything within that many world
/// units of the entity, which helps with small things and serves one that has no Sprite.
STOA_COMPONENT(Pickable, (bool, enabled, true), (f32, margin), .has = STOA_LIST(Transform),
               .on_unmount = stoa_pickable_unmount_);

/// The pointer has come onto the entity, and nothing above it stopped the hover.
STOA_EVENT(PointerEnter, (f32, x), (f32, y), (entity, camera));
/// In every step from the enter until the exit.
STOA_EVENT(PointerHover, (f32, x), (f32, y), (entity, camera));
/// Once for every enter. An entity that is destroyed or loses Pickable hears it as it unmounts.
STOA_EVENT(PointerExit, (f32, x), (f32, y), (entity, camera));
/// The left button or the first finger went down on the entity.
STOA_EVENT(PointerPress, (f32, x), (f32, y), (entity, camera));
/// It came up. Those that heard the press hear this wherever the pointer is; `inside` makes it a click.
STOA_EVENT(PointerRelease, (f32, x), (f32, y), (entity, camera), (bool, inside));

/// An entity under a point.
typedef struct stoa_pick_hit {
    stoa_entity entity;
    stoa_entity camera; ///< of the view that shows it there, or zero in a game with none
    stoa_vec2 point;    ///< in the world
} stoa_pick_hit;

/// Writes the enabled Pickable entities at a point of the canvas, topmost first, and returns how many there are. It
/// looks through the topmost view there, and on through those beneath for as long as the views are overlays.
uint32_t stoa_pick_all(stoa_world *world, stoa_vec2 point, stoa_pick_hit hits[STOA_MAX_PICKS]);

/// The topmost of them. Its entity is zero if there is none.
stoa_pick_hit stoa_pick_at(stoa_world *world, stoa_vec2 point);

/// Everything above. With it, touches on the canvas go to the game and don't scroll the page.
STOA_EXTERN_BUNDLE(stoa_picking);

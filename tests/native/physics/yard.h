// A world for physics tests: 10 units to the metre, and gravity of 60 units per second squared, so that a step of a
// sixtieth of a second adds 1 to a falling speed.
#pragma once

#include "stoa/physics.h"
#include "support/editing.h"

#include <math.h>

/// A box of one metre and one kilogram.
STOA_PREFAB(Crate, .has = STOA_LIST(RigidBody, Collider), .open = true,
            .values = STOA_VALUES((Collider.width, 10), (Collider.height, 10), (Collider.radius, 5)));
/// Its top is at y = 0.
STOA_PREFAB(Floor, .has = STOA_LIST(Collider), .open = true,
            .values = STOA_VALUES((Collider.width, 1000), (Collider.height, 10), (Transform.y, -5)));
STOA_PREFAB(Piece, .has = STOA_LIST(Collider), .open = true,
            .values = STOA_VALUES((Collider.width, 10), (Collider.height, 10)));
STOA_PREFAB(Link, .has = STOA_LIST(Joint));
STOA_INSTANCE(SecondCollider, Collider);
STOA_INSTANCE(SecondJoint, Joint);
STOA_SCENE(Elsewhere, .prefabs = STOA_LIST(Crate));

static const stoa_bundle STOA_DESC_(yard) = {.bundles = STOA_LIST(stoa_physics),
                                             .components = STOA_LIST(SecondCollider, SecondJoint),
                                             .prefabs = STOA_LIST(Crate, Floor, Piece, Link),
                                             .scenes = STOA_LIST(Elsewhere)};

static inline stoa_world *open_yard_of(const stoa_bundle *game, float gravity) {
    stoa_world *world = open_edit(game);
    stoa_state(world, Physics)->units_per_metre = 10;
    stoa_state(world, Physics)->gravity_y = -gravity;
    return world;
}

static inline stoa_world *open_yard(float gravity) {
    return open_yard_of(STOA_REF(yard), gravity);
}

#define SPAWN(prefab, ...) stoa_spawn(world, prefab, .values = STOA_VALUES(__VA_ARGS__))
#define CHECK_AT(entity, at_x, at_y, within)                         \
    (CHECK_NEAR(stoa_get(world, entity, Transform.x), at_x, within), \
     CHECK_NEAR(stoa_get(world, entity, Transform.y), at_y, within))

// Polygons rest apart by their two skins less the slop: 0.015 m.
#define SKIN 0.15

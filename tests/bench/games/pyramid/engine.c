// Stoa's side, with the default units, gravity and iterations.
#include "../driver.h"
#include "pyramid.h"

#include "stoa/physics.h"

enum {
    METRE = 50
};

STOA_PREFAB(Ground, .has = STOA_LIST(Collider),
            .values = STOA_VALUES((Collider.width, GROUND_WIDTH *METRE), (Collider.height, METRE),
                                  (Transform.y, -0.5f * METRE)));
STOA_PREFAB(Box, .has = STOA_LIST(RigidBody, Collider),
            .values = STOA_VALUES((Collider.width, METRE), (Collider.height, METRE), (RigidBody.can_sleep, false)));

static stoa_entity boxes[BOXES];

static void stack(stoa_world *world) {
    stoa_spawn(world, Ground);
    for (int i = 0; i < BOXES; i++) {
        place at = place_of(i);
        boxes[i] =
            stoa_spawn(world, Box, .values = STOA_VALUES((Transform.x, at.x * METRE), (Transform.y, at.y * METRE)));
    }
}

STOA_GAME(.bundles = STOA_LIST(stoa_physics), .prefabs = STOA_LIST(Ground, Box), .on_start = stack);

void EXPORT(stoa_open)(void) {
    open_world(&stoa_game);
}

uint32_t EXPORT(stoa_awake)(void) {
    return stoa_count_physics(bench_world).awake;
}

uint32_t EXPORT(stoa_touching)(void) {
    return stoa_count_physics(bench_world).touching;
}

float EXPORT(stoa_rise)(int box) {
    return (stoa_get(bench_world, boxes[box], Transform.y) / METRE) - place_of(box).y;
}

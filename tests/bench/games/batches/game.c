// Both sides of batch_100k. A cycle takes three steps: the spawn, the add, and the destroy.
#include "../driver.h"

enum {
    ENTITIES = 100000
};

STOA_COMPONENT(Position, (f32, x), (f32, y));
STOA_COMPONENT(Heat, (u32, degrees, 3));
STOA_PREFAB(Spark, .has = STOA_LIST(Position), .open = true);

static stoa_entity sparks[ENTITIES];
static float xs[ENTITIES], ys[ENTITIES];

STOA_TASK(by_batch) {
    uint32_t stage = stoa_tick(world) % 3;
    if (stage == 1)
        stoa_spawn_many(world, ENTITIES, sparks, Spark, .arrays = STOA_ARRAYS((Position.x, xs), (Position.y, ys)));
    if (stage == 2) stoa_add_many(world, stoa_listed(sparks, ENTITIES), STOA_REF(Heat), NULL);
    if (stage == 0) stoa_destroy_many(world, stoa_listed(sparks, ENTITIES));
}

STOA_TASK(singly) {
    uint32_t stage = stoa_tick(world) % 3;
    for (uint32_t i = 0; stage == 1 && i < ENTITIES; i++) {
        sparks[i] = stoa_spawn(world, Spark, .values = STOA_VALUES((Position.x, xs[i]), (Position.y, ys[i])));
    }
    for (uint32_t i = 0; stage == 2 && i < ENTITIES; i++) stoa_add(world, sparks[i], Heat);
    for (uint32_t i = 0; stage == 0 && i < ENTITIES; i++) stoa_destroy(world, sparks[i]);
}

STOA_BUNDLE(single, .components = STOA_LIST(Heat), .prefabs = STOA_LIST(Spark), .systems = STOA_LIST(singly));
STOA_GAME(.components = STOA_LIST(Heat), .prefabs = STOA_LIST(Spark), .systems = STOA_LIST(by_batch));

void EXPORT(stoa_open)(bool one_by_one) {
    for (uint32_t i = 0; i < ENTITIES; i++) {
        xs[i] = (float)i;
        ys[i] = (float)(i % 7);
    }
    open_world(one_by_one ? STOA_REF(single) : &stoa_game);
}

/// How many of the sparks have the values that the spawn and the add give them.
uint32_t EXPORT(sound_sparks)(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < ENTITIES; i++) {
        const uint32_t *degrees = stoa_try_get(bench_world, sparks[i], Heat.degrees);
        count += degrees && *degrees == 3 && stoa_get(bench_world, sparks[i], Position.x) == xs[i] &&
                 stoa_get(bench_world, sparks[i], Position.y) == ys[i];
    }
    return count;
}

uint32_t EXPORT(alive)(void) {
    return held->entity_count;
}

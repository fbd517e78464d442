// Entities that come and go, and a component that does, by one call for each entity. A cycle takes two steps.
#include "../driver.h"

enum {
    ENTITIES = 1000
};

STOA_COMPONENT(A, (u32, value, 1));
STOA_COMPONENT(B, (u32, value, 2));
STOA_PREFAB(Pair, .has = STOA_LIST(A, B));
STOA_PREFAB(Single, .has = STOA_LIST(A), .open = true);

// Of A and B, over every entity that was destroyed or lost its B.
static uint64_t total;

static void tally(const uint32_t *a, const uint32_t *b, uint32_t count) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += a[i] + b[i];
    total += sum;
}

STOA_TASK(spawn_pairs) {
    if (stoa_tick(world) % 2 == 0) return;
    for (uint32_t i = 0; i < ENTITIES; i++)
        stoa_spawn(world, Pair, .values = STOA_VALUES((A.value, i), (B.value, 2 * i)));
}

STOA_SYSTEM(destroy_pairs, Pair, (read, A, value, a), (read, B, value, b)) {
    tally(a, b, it.count);
    for (uint32_t i = 0; i < it.count; i++) stoa_destroy(world, it.entities[i]);
}

STOA_SYSTEM(add_b, A, (read, A, value, a), .query.none = STOA_LIST(B)) {
    for (uint32_t i = 0; i < it.count; i++)
        stoa_add_component(world, it.entities[i], STOA_REF(B), STOA_VALUES((B.value, 2 * a[i])));
}

STOA_SYSTEM(remove_b, B, (read, A, value, a), (read, B, value, b)) {
    tally(a, b, it.count);
    for (uint32_t i = 0; i < it.count; i++) stoa_remove(world, it.entities[i], B);
}

static void spawn_singles(stoa_world *world) {
    for (uint32_t i = 0; i < ENTITIES; i++) stoa_spawn(world, Single, .values = STOA_VALUES((A.value, i)));
}

// In `growth`, a life takes four steps: the spawn, a write and an add, a remove, and the destroy.
static uint32_t crowd;

STOA_TASK(spawn_crowd) {
    if (stoa_tick(world) % 4 != 1) return;
    for (uint32_t i = 0; i < crowd; i++) stoa_spawn(world, Single);
}

STOA_ROW_SYSTEM(age, A, (update, A, value)) {
    row->value += 1;
}

STOA_SYSTEM(add_or_destroy, A, (read, A, value), .query.none = STOA_LIST(B)) {
    if (value[0] == 1) {
        for (uint32_t i = 0; i < it.count; i++) stoa_add(world, it.entities[i], B);
    } else {
        for (uint32_t i = 0; i < it.count; i++) stoa_destroy(world, it.entities[i]);
    }
}

STOA_BUNDLE(growth, .prefabs = STOA_LIST(Single), .systems = STOA_LIST(spawn_crowd, age, add_or_destroy, remove_b));
STOA_BUNDLE(entity_cycle, .systems = STOA_LIST(spawn_pairs, destroy_pairs));
STOA_BUNDLE(add_remove, .prefabs = STOA_LIST(Single), .systems = STOA_LIST(add_b, remove_b), .on_start = spawn_singles);
STOA_GAME(.bundles = STOA_LIST(entity_cycle));

void EXPORT(open_entity_cycle)(void) {
    open_world(STOA_REF(entity_cycle));
}

void EXPORT(open_add_remove)(void) {
    open_world(STOA_REF(add_remove));
}

void EXPORT(open_growth)(uint32_t entities) {
    crowd = entities;
    open_world(STOA_REF(growth));
}

double EXPORT(sum)(void) {
    return (double)total;
}

uint32_t EXPORT(alive)(void) {
    return held->entity_count;
}

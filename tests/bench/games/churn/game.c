// Entities that come and go, and a component that does, by one call for each entity. A cycle is two whole advances,
// each with its settles and its snapshot, which a reader then takes.
#include "stoa/link.h"
#include "stoa/stoa.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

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
    for (uint32_t i = 0; i < ENTITIES; i++) stoa_spawn(world, Pair);
}

STOA_SYSTEM(destroy_pairs, Pair, (read, A, value, a), (read, B, value, b)) {
    tally(a, b, it.count);
    for (uint32_t i = 0; i < it.count; i++) stoa_destroy(world, it.entities[i]);
}

STOA_SYSTEM(add_b, A, .query.none = STOA_LIST(B)) {
    for (uint32_t i = 0; i < it.count; i++) stoa_add(world, it.entities[i], B);
}

STOA_SYSTEM(remove_b, B, (read, A, value, a), (read, B, value, b)) {
    tally(a, b, it.count);
    for (uint32_t i = 0; i < it.count; i++) stoa_remove(world, it.entities[i], B);
}

static void spawn_singles(stoa_world *world) {
    for (uint32_t i = 0; i < ENTITIES; i++) stoa_spawn(world, Single, .values = STOA_VALUES((A.value, i)));
}

STOA_BUNDLE(entity_cycle, .systems = STOA_LIST(spawn_pairs, destroy_pairs));
STOA_BUNDLE(add_remove, .prefabs = STOA_LIST(Single), .systems = STOA_LIST(add_b, remove_b), .on_start = spawn_singles);
STOA_GAME(.bundles = STOA_LIST(entity_cycle));

static stoa_world *world;
static const stoa_snapshot *held;

void EXPORT(open_entity_cycle)(void) {
    world = stoa_world_create(&(stoa_world_desc){.game = STOA_REF(entity_cycle)}, NULL);
}

void EXPORT(open_add_remove)(void) {
    world = stoa_world_create(&(stoa_world_desc){.game = STOA_REF(add_remove)}, NULL);
}

void EXPORT(cycles)(uint32_t count) {
    for (uint32_t steps = 2 * count; steps; steps--) {
        stoa_step(world);
        held = stoa_snapshot_take(stoa_world_link(world), held);
    }
}

double EXPORT(sum)(void) {
    return (double)total;
}

uint32_t EXPORT(alive)(void) {
    return held->entity_count;
}

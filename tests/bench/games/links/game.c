// Stoa's side of relate_100k. Each stage is a step, with its settles and its snapshot.
#include "../driver.h"

enum {
    SOURCES = 100000,
    TARGETS = 10000
};

STOA_COMPONENT(Number, (u32, value));
STOA_PREFAB(Source, .has = STOA_LIST(Number));
STOA_PREFAB(Target);
STOA_RELATION(Targets, .exclusive = true);

static stoa_entity sources[SOURCES], targets[TARGETS];
static uint64_t total;
static stoa_world_hook *stage;

static void spawn_sources(stoa_world *world) {
    for (uint32_t i = 0; i < SOURCES; i++)
        sources[i] = stoa_spawn(world, Source, .values = STOA_VALUES((Number.value, i)));
}

static void relate_all(stoa_world *world) {
    for (uint32_t i = 0; i < TARGETS; i++) targets[i] = stoa_spawn(world, Target);
    for (uint32_t i = 0; i < SOURCES; i++) stoa_relate(world, sources[i], Targets, targets[i % TARGETS]);
}

static void walk_sources(stoa_world *world) {
    for (uint32_t i = 0; i < TARGETS; i++) {
        STOA_EACH_SOURCE(world, source, targets[i], Targets) total += stoa_get(world, source, Number.value) ^ i;
    }
}

static void retarget_tenth(stoa_world *world) {
    for (uint32_t i = 0; i < SOURCES; i += 10) stoa_relate(world, sources[i], Targets, targets[(i + 1) % TARGETS]);
}

static void destroy_targets(stoa_world *world) {
    for (uint32_t i = 0; i < TARGETS; i++) stoa_destroy(world, targets[i]);
}

STOA_TASK(run_stage) {
    stage(world);
}

STOA_GAME(.components = STOA_LIST(Targets), .prefabs = STOA_LIST(Source, Target), .systems = STOA_LIST(run_stage),
          .on_start = spawn_sources);

void EXPORT(stoa_open)(void) {
    open_world(&stoa_game);
}

/// Returns what the stage adds to the sum.
double EXPORT(stoa_stage)(uint32_t which) {
    stage = (stoa_world_hook *[]){relate_all, walk_sources, retarget_tenth, destroy_targets}[which];
    total = 0;
    stoa_steps(1);
    return (double)total;
}

uint32_t EXPORT(related)(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < SOURCES; i++) count += stoa_has(bench_world, sources[i], Targets);
    return count;
}

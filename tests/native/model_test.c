// Random operations, also inside walks and hooks, against a naive model. After each step, the world and every snapshot
// that is still out must agree with it.
//
//     model_test [FIRST_SEED [SEEDS [STEPS]]]
#include "model/model.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RETAINED = 2,
    SMALL_POPULATION = 150,
    LARGE_POPULATION = 3 * STOA_CHUNK_ROWS,
};

static void operate_for_a_while(void) {
    model.fuel = 24;
    for (uint32_t left = below(12); left; left--) {
        operate();
        if (model.population == SMALL_POPULATION) CHECK_SOUND(model.world);
    }
    if (one_in(3)) compare_world();
    // What is left is for the unmount hooks of the settle.
    model.fuel = 8;
}

STOA_TASK(meddle) {
    operate_for_a_while();
}

STOA_TASK(meddle_late, .phases = STOA_LATE) {
    if (!model.world) return;
    model_settle();
    model.late = true;
    if (one_in(3)) operate_for_a_while();
    model.late = false;
}

static void run_first(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    visit_chunk(&model.selections[QUERIES], it);
}

static void run_second(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    visit_chunk(&model.selections[QUERIES + 1], it);
}

static void run_third(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    visit_chunk(&model.selections[QUERIES + 2], it);
}

// The reader: one held snapshot, and a few retained ones.
static memento held, retained[RETAINED];

static void forget(memento *kept) {
    free(kept->things);
    *kept = (memento){0};
}

static void act_as_reader(void) {
    if (one_in(3)) {
        const stoa_snapshot *snapshot = stoa_snapshot_take(stoa_world_link(model.world), held.snapshot);
        forget(&held);
        held = remember(snapshot);
        memento *kept = &retained[below(RETAINED)];
        if (!kept->snapshot) {
            stoa_snapshot_retain(snapshot);
            *kept = remember(snapshot);
        }
    }
    compare_snapshot(&held);
    for (uint32_t i = 0; i < RETAINED; i++) {
        compare_snapshot(&retained[i]);
        if (!retained[i].snapshot || !one_in(8)) continue;
        stoa_snapshot_release(retained[i].snapshot);
        forget(&retained[i]);
    }
}

static stoa_system watching[WATCHERS][2];

// Chance alone seldom fills a table of several chunks.
static void bring_crowd(void) {
    model.fuel = 0;
    stoa_edit_begin(model.world);
    while (model.count < STOA_CHUNK_ROWS) spawn_some(2 * STOA_CHUNK_ROWS + 1 + below(64));
    stoa_edit_end(model.world);
    model_settle();
}

static void play(uint32_t steps) {
    for (uint32_t step = 0; step < steps; step++) {
        if (model.population == LARGE_POPULATION && step % 8 == 1) bring_crowd();
        // Edits settle without publishing, so pages are written again before any snapshot names them.
        while (one_in(3)) {
            stoa_edit_begin(model.world);
            operate_for_a_while();
            // With the systems off, pages stay shared between snapshots.
            stoa_enable_system(model.world, model.selections[QUERIES + below(SYSTEMS)].name, one_in(2));
            bool on = !one_in(3);
            const stoa_system *watcher = watching[below(WATCHERS)];
            for (int i = 0; i < 2; i++) stoa_enable_system(model.world, watcher[i].name, on);
            stoa_edit_end(model.world);
            model_settle();
        }
        stoa_step(model.world);
        model_settle();
        compare_world();
        act_as_reader();
    }
}

static void run_seed(uint32_t seed, uint32_t steps) {
    bool large = seed % 8 == 0;
    fprintf(stderr, "seed %u\n", seed);
    memset(&model, 0, sizeof model);
    model.random = seed * 0x9E3779B97F4A7C15u;
    model.population = large ? LARGE_POPULATION : SMALL_POPULATION;
    model.scenes[0].id = model.last_scene = STOA_WORLD_SCENE;

    const stoa_query *queries[QUERIES + 1] = {0};
    stoa_system walkers[SYSTEMS] = {{.run = run_first}, {.run = run_second}, {.run = run_third}};
    for (uint32_t i = 0; i < QUERIES + SYSTEMS; i++) make_selection(&model.selections[i], "walk", i, false);
    for (uint32_t i = 0; i < WATCHERS; i++) make_watcher(i, i ? STOA_LATE : STOA_FIXED, watching[i]);
    for (uint32_t i = 0; i < QUERIES; i++) queries[i] = &model.selections[i].query;
    for (uint32_t i = 0; i < SYSTEMS; i++) {
        walkers[i].name = model.selections[QUERIES + i].name;
        walkers[i].query = model.selections[QUERIES + i].query;
    }
    const stoa_system *systems[] = {
        &walkers[0], STOA_REF(meddle),      &walkers[1],     &watching[0][0], &watching[0][1],
        &walkers[2], STOA_REF(meddle_late), &watching[1][0], &watching[1][1], NULL};
    stoa_bundle game = {.bundles = (const stoa_bundle *const[]){&(stoa_bundle){.components = relations}, NULL},
                        .components = parts,
                        .prefabs = STOA_LIST(Rock, Crate, Golem),
                        .queries = queries,
                        .systems = systems,
                        .scenes = STOA_LIST(Cave)};
    model.world = open_world(&game);
    play(large ? steps / 10 : steps);

    forget(&held);
    for (uint32_t i = 0; i < RETAINED; i++) forget(&retained[i]);
    // Destroying the world unloads every scene, newest first, and only then runs the entities' hooks.
    model.fuel = 0;
    memset(model.scenes, 0, sizeof model.scenes);
    clean_up_pairs();
    close_world(model.world);
    model_settle();
    CHECK_EQUAL(model.count, 0);
}

static uint32_t argument(int count, char **arguments, int index, uint32_t otherwise) {
    return index < count ? (uint32_t)strtoul(arguments[index], NULL, 10) : otherwise;
}

int main(int count, char **arguments) {
    uint32_t first = argument(count, arguments, 1, 1), seeds = argument(count, arguments, 2, 16);
    for (uint32_t seed = first; seed < first + seeds; seed++) run_seed(seed, argument(count, arguments, 3, 120));
    return 0;
}

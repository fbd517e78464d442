// The worlds that cases/saves.js takes back, saves and loads.
#include "../driver.h"

#include "stoa/physics.h"

#include <stdlib.h>

enum {
    MOVERS = 1000000,
    WRITTEN = MOVERS / 100,
    SPRITES = 10000,
    BODIES = 200,
    RECORDS = 100000,
};

// checkpoint_1m. The written entities are neighbours, as those of one prefab or one part of a level are.

STOA_PREFAB(Mote, (f32, x), (f32, y), (f32, vx, 1), (f32, vy, 2));

static stoa_entity *motes;
static float (*live)[MOVERS], (*kept)[MOVERS];
static const size_t COLUMNS_BYTES = 4 * sizeof *live;

__attribute__((constructor)) static void allocate_arrays(void) {
    motes = calloc(MOVERS, sizeof *motes);
    live = calloc(1, COLUMNS_BYTES);
    kept = calloc(1, COLUMNS_BYTES);
}

static void spawn_motes(stoa_world *world) {
    stoa_spawn_entities(world, MOVERS, motes, &(stoa_spawn_desc){.prefab = STOA_REF(Mote)});
}

static bool is_idle(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    return it->entities[0] >= motes[WRITTEN];
}

STOA_SYSTEM(nudge, Mote, (update, Mote, x), (update, Mote, y), .query.skip = is_idle) {
    for (uint32_t i = 0; i < it.count; i++) {
        float step = it.entities[i] < motes[WRITTEN];
        x[i] += step;
        y[i] += step;
    }
}

STOA_BUNDLE(cloud, .prefabs = STOA_LIST(Mote), .systems = STOA_LIST(nudge), .on_start = spawn_motes);

void EXPORT(open_motes)(void) {
    open_world(STOA_REF(cloud));
    stoa_steps(1);
}

// Returns the sum of what it saw written.
double EXPORT(stoa_round_trips)(uint32_t count) {
    double seen = 0;
    while (count--) {
        stoa_take_checkpoint(bench_world, 0);
        stoa_steps(1);
        seen += stoa_get(bench_world, motes[WRITTEN - 1], Mote.x);
        stoa_restore_checkpoint(bench_world, 0);
    }
    return seen;
}

double EXPORT(copy_round_trips)(uint32_t count) {
    double seen = 0;
    while (count--) {
        memcpy(kept, live, COLUMNS_BYTES);
        __asm__ volatile("" ::: "memory");
        for (uint32_t i = 0; i < WRITTEN; i++) live[0][i] += 2, live[1][i] += 2;
        seen += *(volatile float *)&live[0][WRITTEN - 1];
        memcpy(live, kept, COLUMNS_BYTES);
        __asm__ volatile("" ::: "memory");
    }
    return seen;
}

// rollback_8

STOA_PREFAB(Drifter, (f32, vx), (f32, vy), .has = STOA_LIST(Sprite));
STOA_PREFAB(Ball, .has = STOA_LIST(Sprite, RigidBody, Collider),
            .values = STOA_VALUES((Collider.width, 20), (Collider.height, 20), (RigidBody.can_sleep, false)));
STOA_PREFAB(Ground, .has = STOA_LIST(Collider),
            .values = STOA_VALUES((Collider.width, 4000), (Collider.height, 20), (Transform.y, -10)));

STOA_ROW_SYSTEM(drift, Drifter, (read, Drifter, vx), (read, Drifter, vy), (update, Transform, x),
                (update, Transform, y)) {
    row->x += row->vx * it.dt;
    row->y += row->vy * it.dt;
}

static void fill_yard(stoa_world *world) {
    for (int i = 0; i < SPRITES; i++) {
        float vx = stoa_random_between(world, -9, 9), vy = stoa_random_between(world, -9, 9);
        stoa_spawn(world, Drifter, .values = STOA_VALUES((Drifter.vx, vx), (Drifter.vy, vy)));
    }
    stoa_spawn(world, Ground);
    for (int i = 0; i < BODIES; i++) {
        int stack = i / 4, level = i % 4;
        stoa_spawn(
            world, Ball,
            .values = STOA_VALUES((Transform.x, 30.0f * (float)stack - 750), (Transform.y, 10 + 21.0f * (float)level)));
    }
}

STOA_BUNDLE(yard, .bundles = STOA_LIST(stoa_physics), .prefabs = STOA_LIST(Drifter, Ball, Ground),
            .systems = STOA_LIST(drift), .on_start = fill_yard, .max_steps = 8);

void EXPORT(open_yard)(void) {
    open_world(STOA_REF(yard));
    stoa_steps(120);
    stoa_take_checkpoint(bench_world, 0);
}

// One advance of eight steps, which draws once. A rollback also takes the checkpoint that a later one would need.
void EXPORT(run_eights)(uint32_t count, bool back) {
    while (count--) {
        if (back) stoa_restore_checkpoint(bench_world, 0);
        stoa_advance(bench_world, 8.0 / 60);
        held = stoa_snapshot_take(stoa_world_link(bench_world), held);
        if (back) stoa_take_checkpoint(bench_world, 1);
    }
}

// save_100k

STOA_PREFAB(Record, (f32, a), (f32, b), (f32, c), (f32, d), (f32, e), (f32, f), (f32, g), (u32, h), (u32, i), (u32, j));

static void spawn_records(stoa_world *world) {
    for (uint32_t i = 0; i < RECORDS; i++) {
        motes[i] = stoa_spawn(world, Record, .values = STOA_VALUES((Record.a, (float)i), (Record.j, i)));
    }
}

STOA_BUNDLE(records, .prefabs = STOA_LIST(Record), .on_start = spawn_records);

void EXPORT(open_records)(void) {
    open_world(STOA_REF(records));
    stoa_steps(1);
}

uint32_t EXPORT(save_and_load)(uint32_t count) {
    uint32_t loaded = 0;
    while (count--) {
        stoa_bytes save = stoa_save_world(bench_world);
        loaded += stoa_load_world(bench_world, save);
        stoa_release(bench_world, (void *)save.data);
        stoa_steps(1);
    }
    return loaded;
}

double EXPORT(sum_records)(void) {
    double sum = 0;
    for (uint32_t i = 0; i < RECORDS; i++)
        sum += stoa_get(bench_world, motes[i], Record.a) + (double)stoa_get(bench_world, motes[i], Record.j);
    return sum;
}

STOA_GAME(.bundles = STOA_LIST(cloud, yard, records));

// The history of snapshots: what it costs, and that it gives way to the game.
#include "core/core.h"
#include "support/mail.h"

enum {
    MIB = 1 << 20,
    LIMIT = 16 * MIB,
    PICTURE_BYTES = 40000,
};

STOA_PREFAB(Dot, (u64, age));

STOA_SYSTEM(grow_older, Dot, (update, Dot, age)) {
    for (uint32_t i = 0; i < it.count; i++) age[i]++;
}

STOA_TASK(paint, .phases = STOA_PRESENTATION) {
    stoa_buffer(world, "picture", PICTURE_BYTES);
}

STOA_GAME(.prefabs = STOA_LIST(Dot), .systems = STOA_LIST(grow_older, paint));

static const stoa_snapshot *held;

static uint32_t add_dots(stoa_world *world, uint32_t count) {
    stoa_edit_begin(world);
    uint32_t spawned = stoa_spawn_many(world, count, NULL, Dot);
    stoa_edit_end(world);
    return spawned;
}

// The reader is away all the while.
static stoa_history_view run(stoa_world *world, uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) stoa_step(world);
    held = stoa_snapshot_take(stoa_world_link(world), held);
    return held->history;
}

static stoa_world *open_keeping(uint32_t bytes) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .memory_limit = LIMIT}, NULL);
    CHECK(world);
    held = NULL;
    add_dots(world, 5000);
    SEND(world, "stoaKeepHistory", uint32_t, bytes);
    return world;
}

static void the_stated_cost_is_what_releasing_frees(void) {
    stoa_world *world = open_keeping(3 * MIB);
    stoa_history_view history = run(world, 200);
    double each = history.bytes / history.count, with = (double)world->memory_bytes;
    CHECK(each > PICTURE_BYTES + 5000 * sizeof(uint64_t));
    CHECK(history.bytes <= 3 * MIB && history.bytes > 3 * MIB - 2 * each);
    CHECK_EQUAL(history.first_tick + history.count - 1, held->tick);
    SEND(world, "stoaKeepHistory", uint32_t, 0);
    CHECK_EQUAL(run(world, 1).bytes, 0);
    CHECK_NEAR(with - (double)world->memory_bytes, history.bytes, 3 * each);
    close_world(world);
}

static void a_retained_tick_outlasts_the_history(void) {
    stoa_world *world = open_keeping(MIB);
    stoa_link *link = stoa_world_link(world);
    uint32_t tick = run(world, 50).first_tick, column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Dot.age));
    CHECK(!stoa_snapshot_retain_kept(link, held, tick - 1));
    CHECK(!stoa_snapshot_retain_kept(link, held, tick + STOA_HISTORY_TICKS));
    const stoa_snapshot *past = stoa_snapshot_retain_kept(link, held, tick);
    CHECK(run(world, 50).first_tick > tick);
    uint64_t age;
    CHECK(stoa_snapshot_read(past, stoa_first(world, Dot), column, STOA_KIND(u64), &age));
    CHECK_EQUAL(age, tick);
    stoa_snapshot_release(past);
    close_world(world);
}

// With no publish between the spawns, so that the history must give way on demand.
static uint32_t dots_that_fit(uint32_t history_bytes) {
    stoa_world *world = open_keeping(history_bytes);
    CHECK(run(world, 100).bytes >= (history_bytes ? 3 * MIB : 0));
    uint32_t total = 0;
    while (add_dots(world, STOA_CHUNK_ROWS)) total += STOA_CHUNK_ROWS;
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    run(world, 10);
    CHECK_EQUAL(held->tick, 110);
    CHECK_SOUND(world);
    close_world(world);
    return total;
}

static void a_game_grows_as_far_with_a_history_as_without(void) {
    CHECK_EQUAL(dots_that_fit(UINT32_MAX), dots_that_fit(0));
}

static void an_allocation_or_a_charge_takes_the_historys_memory(void) {
    stoa_world *world = open_keeping(UINT32_MAX);
    CHECK_EQUAL(run(world, 100).budget, LIMIT / 4);
    void *most = stoa_allocate(world, (size_t)14 * MIB);
    CHECK(most);
    stoa_release(world, most);
    CHECK(run(world, 100).bytes > 3 * MIB);
    CHECK(stoa_charge(world, (size_t)13 * MIB));
    CHECK(run(world, 100).budget < MIB);
    CHECK(!stoa_halted(world));
    stoa_refund(world, (size_t)13 * MIB);
    close_world(world);
}

static double read_slow_clock(void) {
    static double ms;
    return ms += 4;
}

static void a_step_that_runs_in_slices_keeps_only_its_last_tick(void) {
    stoa_world *world = open_keeping(3 * MIB);
    CHECK_EQUAL(run(world, 1).count, 1);
    world->clock = read_slow_clock;
    SEND(world, "stoaStep", uint32_t, 20);
    uint32_t slices = 0;
    for (; stoa_tick(world) < 21; slices++) stoa_advance(world, 1.0 / 60);
    CHECK(slices > 2);
    stoa_history_view history = run(world, 0);
    CHECK_EQUAL(history.count, 2);
    CHECK_EQUAL(history.first_tick, 1);
    close_world(world);
}

RUN_TESTS(a_step_that_runs_in_slices_keeps_only_its_last_tick, the_stated_cost_is_what_releasing_frees,
          a_retained_tick_outlasts_the_history, a_game_grows_as_far_with_a_history_as_without,
          an_allocation_or_a_charge_takes_the_historys_memory);

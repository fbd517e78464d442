// What a world's memory costs, that it all comes back, and what happens at the limit.
#include "core/core.h"
#include "memory/failures.h"

enum {
    CROWD = 10 * STOA_CHUNK_ROWS,
    BATCH = 10000,
};

STOA_COMPONENT(Still, (u64, value));
STOA_COMPONENT(Busy, (u64, value));
STOA_PREFAB(Dot, .open = true);
STOA_PREFAB(Stone, .has = STOA_LIST(Still));
STOA_SCENE(Room, .prefabs = STOA_LIST(Dot));

STOA_SYSTEM(count_up, Busy, (rewrite, Busy, value)) {
    for (uint32_t i = 0; i < it.count; i++) next_value[i] = value[i] + 1;
}

STOA_SYSTEM(count_on, Busy, (update, Busy, value), .phases = STOA_FIXED | STOA_LATE) {
    for (uint32_t i = 0; i < it.count; i++) value[i]++;
}

STOA_GAME(.prefabs = STOA_LIST(Stone), .systems = STOA_LIST(count_up, count_on), .scenes = STOA_LIST(Room));

static const stoa_snapshot *held;

static stoa_world *open_with_limit(size_t limit) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .memory_limit = limit}, NULL);
    CHECK(world);
    held = NULL;
    return world;
}

static void step_and_read(stoa_world *world) {
    stoa_step(world);
    held = stoa_snapshot_take(stoa_world_link(world), held);
}

// Steps until no older snapshot keeps a page.
static stoa_stats at_rest(stoa_world *world) {
    for (int i = 0; i < 4; i++) step_and_read(world);
    return held->stats;
}

static void check_back_at(stoa_world *world, stoa_stats start) {
    stoa_stats now = at_rest(world);
    CHECK_EQUAL(held->entity_count, 0);
    CHECK_EQUAL(now.pages, start.pages);
    CHECK_EQUAL(now.page_bytes, start.page_bytes);
}

static void a_million_spawns_and_destroys_leave_no_page_in_use(void) {
    static stoa_entity batches[2][BATCH];
    stoa_world *world = open_with_limit(0);
    stoa_stats start = at_rest(world), early = {0};
    for (uint32_t round = 0; round <= 1000000 / BATCH; round++) {
        stoa_edit_begin(world);
        if (round < 1000000 / BATCH) {
            CHECK_EQUAL(stoa_spawn_many(world, BATCH, batches[round % 2], Dot, .with = STOA_LIST(Still)), BATCH);
        }
        // In a scattered order, so that rows move to fill the gaps.
        for (uint32_t i = 0; i < BATCH; i++) stoa_destroy(world, batches[(round + 1) % 2][i * 7919 % BATCH]);
        stoa_edit_end(world);
        step_and_read(world);
        if (round == 10) early = held->stats;
    }
    check_back_at(world, start);
    // Free pages and slots were used again.
    CHECK(held->stats.memory_bytes <= early.memory_bytes * 1.05);
    close_world(world);
}

static void unloading_returns_every_page(void) {
    stoa_world *world = open_with_limit(0);
    stoa_stats start = at_rest(world);
    stoa_edit_begin(world);
    stoa_scene_id room = stoa_load(world, Room);
    stoa_entity parent = stoa_spawn(world, Dot, .scene = room);
    stoa_spawn_many(world, CROWD, NULL, Dot, .with = STOA_LIST(Still, Busy), .parent = parent);
    stoa_add(world, parent, Busy);
    stoa_edit_end(world);
    CHECK(at_rest(world).page_bytes > start.page_bytes + CROWD * 24);

    stoa_edit_begin(world);
    stoa_unload_scene(world, room);
    stoa_edit_end(world);
    check_back_at(world, start);
    close_world(world);
}

// The most bytes of pages that a crowd ever needs at once, since the pools keep every page that was taken.
static double peak_bytes(const stoa_component *component, uint32_t *copied) {
    stoa_world *world = open_with_limit(0);
    stoa_edit_begin(world);
    stoa_spawn_many(world, CROWD, NULL, Dot, .with = (const stoa_component *const[]){component, NULL});
    stoa_edit_end(world);
    *copied = at_rest(world).pages_copied;
    // The worst case: the reader stalls, and advances take several steps.
    for (int i = 0; i < 10; i++) stoa_advance(world, 3.0 / 60);
    double peak = (double)world->pooled_bytes;
    close_world(world);
    return peak;
}

// How many copies of its one column a component costs.
static double copies_of(const stoa_component *component, uint32_t *copied) {
    double without = peak_bytes(NULL, copied);
    return (peak_bytes(component, copied) - without) / (CROWD * sizeof(uint64_t));
}

static void an_unwritten_column_costs_one_copy(void) {
    uint32_t copied;
    CHECK_NEAR(copies_of(STOA_REF(Still), &copied), 1, 0.01);
    CHECK_EQUAL(copied, 0);
}

// What entities cost as they are spawned one by one, from 10,000 to a million.
static void memory_grows_in_step_with_the_entities(void) {
    // A column and the handle. Outside chunks: a slot, its place among the dying, and its location, live and published.
    const double in_chunks = sizeof(uint64_t) + sizeof(stoa_entity), raw = in_chunks + sizeof(stoa_slot) + 3 * 4;
    stoa_world *world = open_with_limit(0);
    stoa_stats start = at_rest(world);
    for (uint32_t count = 0, wanted = 10000; wanted <= 1000000; wanted += wanted / 32) {
        stoa_edit_begin(world);
        for (; count < wanted; count++) stoa_spawn(world, Stone);
        stoa_edit_end(world);
        stoa_stats now = at_rest(world);
        double locations = (double)held->block_count * STOA_BLOCK_ENTITIES * sizeof(uint32_t);
        CHECK(now.page_bytes - start.page_bytes - locations <= 1.1 * in_chunks * count);
        // The slots grow by half at a time, and the pools keep a few chunks' pages.
        CHECK(now.memory_bytes - start.memory_bytes <= 1.35 * raw * count + 4 * in_chunks * STOA_CHUNK_ROWS);
    }
    close_world(world);
}

static void a_written_column_costs_at_most_four(void) {
    uint32_t copied;
    double copies = copies_of(STOA_REF(Busy), &copied);
    CHECK(copies > 2 && copies < 4.01);
    CHECK(copied > 0);
}

// With every snapshot taken at once, a step writes to the pages that the one before it replaced.
static void a_prompt_reader_saves_a_copy(void) {
    size_t pooled[2];
    for (int prompt = 0; prompt < 2; prompt++) {
        stoa_world *world = open_with_limit(0);
        stoa_edit_begin(world);
        stoa_enable_system(world, "count_on", false);
        stoa_spawn_many(world, CROWD, NULL, Dot, .with = STOA_LIST(Busy));
        stoa_edit_end(world);
        at_rest(world);
        for (int i = 0; !prompt && i < 2; i++) stoa_step(world);
        at_rest(world);
        pooled[prompt] = world->pooled_bytes;
        close_world(world);
    }
    CHECK(pooled[0] - pooled[1] >= CROWD * sizeof(uint64_t));
}

// A snapshot that is used again keeps its list of chunks for as long as no row changes.
static void a_reused_snapshot_has_the_newest_pages(void) {
    stoa_world *world = open_with_limit(0);
    const stoa_field *column = STOA_COLUMN(Still.value);
    uint32_t index = (uint32_t)stoa_column_index(world, column);
    stoa_entity dots[2];
    uint64_t values[2] = {0}, seen;
    stoa_edit_begin(world);
    dots[0] = stoa_spawn(world, Dot, .with = STOA_LIST(Still));
    dots[1] = stoa_spawn(world, Dot, .with = STOA_LIST(Still, Busy));
    stoa_edit_end(world);
    for (uint32_t step = 1; step < 200; step++) {
        stoa_edit_begin(world);
        for (uint32_t i = 0; i < 2; i++) {
            if (step % (2 + 3 * i) == 0) stoa_set(world, dots[i], Still.value, values[i] = step);
        }
        // Scenes lengthen the directory, until it moves.
        if (step % 3 == 0) stoa_load(world, Room);
        stoa_edit_end(world);
        stoa_step(world);
        if (step % 7 < 2) continue;
        held = stoa_snapshot_take(stoa_world_link(world), held);
        for (uint32_t i = 0; i < 2; i++) {
            CHECK(stoa_snapshot_read(held, dots[i], index, column->kind, &seen));
            CHECK_EQUAL(seen, values[i]);
        }
    }
    close_world(world);
}

static void fill_to_the_limit(size_t limit, uint32_t batch) {
    stoa_world *world = open_with_limit(limit);
    uint32_t total = 0;
    for (bool room = true; room; step_and_read(world)) {
        stoa_edit_begin(world);
        for (uint32_t i = 0; room && i < BATCH; i += batch) {
            uint32_t spawned = stoa_spawn_many(world, batch, NULL, Dot, .with = STOA_LIST(Still, Busy));
            room = spawned == batch;
            CHECK(room || !spawned);
            total += spawned;
        }
        stoa_edit_end(world);
    }
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    // An entity may come to need 108 bytes here, so the refusal did not come needlessly early.
    CHECK(total > limit / 108 / 2);

    // The game goes on, even with a stalled reader and deaths in every chunk.
    uint32_t tick = stoa_tick(world);
    for (uint32_t round = 0; round < 6; round++) {
        stoa_edit_begin(world);
        uint32_t seen = 0;
        STOA_EACH(world, dot, Dot) {
            if (seen++ % 1000 == 0) stoa_destroy(world, dot);
        }
        CHECK(!round || stoa_spawn(world, Dot, .with = STOA_LIST(Still, Busy)));
        stoa_edit_end(world);
        stoa_advance(world, 2.0 / 60);
        CHECK_SOUND(world);
    }
    CHECK_EQUAL(stoa_tick(world), tick + 12);
    CHECK(at_rest(world).memory_bytes <= (double)limit);
    close_world(world);
}

static void a_limit_refuses_spawns_and_the_game_goes_on(void) {
    fill_to_the_limit(4 << 20, 1);
    fill_to_the_limit(16 << 20, BATCH);
}

RUN_TESTS(a_million_spawns_and_destroys_leave_no_page_in_use, unloading_returns_every_page,
          an_unwritten_column_costs_one_copy, memory_grows_in_step_with_the_entities,
          a_written_column_costs_at_most_four, a_prompt_reader_saves_a_copy, a_reused_snapshot_has_the_newest_pages,
          each_allocation_may_fail_once, each_allocation_may_fail_for_a_moment, each_allocation_may_fail_for_good,
          a_limit_refuses_spawns_and_the_game_goes_on);

// Which entities a query selects, and how they are walked.
#include "support/editing.h"
#include "support/trace.h"

STOA_COMPONENT(A, (i32, a));
STOA_COMPONENT(B, (i32, b, 5));
STOA_COMPONENT(C);
STOA_COMPONENT(D);
STOA_PREFAB(Seed, .has = STOA_LIST(A));

static bool is_positive(stoa_world *world, stoa_entity entity) {
    return stoa_get(world, entity, A.a) > 0;
}

static bool is_unchanged(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    return !stoa_changed_since(it, STOA_COLUMN(A.a), *(const uint64_t *)it->state);
}

STOA_QUERY(Both, .all = STOA_LIST(A, B));
STOA_QUERY(Without, .of = STOA_REF(A), .none = STOA_LIST(B, C));
STOA_QUERY(Groups, .any = STOA_ANY(STOA_LIST(A, B), STOA_LIST(C, D)));

STOA_PASS(maybe_b, A, (read, B, b), .optional = STOA_LIST(B)) {
    trace("%d", b ? b[0] : -1);
}

STOA_PASS(needs_b, A, (read, B, b)) {
    trace("%d", b[0]);
}

STOA_PASS(positives, A, (update, A, a), .where = is_positive) {
    trace("run");
    for (uint32_t i = 0; i < it.count; i++) trace("%d", a[i]++);
}

STOA_PASS(changed, A, .skip = is_unchanged) {
    trace("%u", it.count);
}

STOA_PASS(replace_seeds, Seed, (rewrite, A, a)) {
    CHECK(it.count <= STOA_CHUNK_ROWS && (uintptr_t)a % 16 == 0 && (uintptr_t)next_a % 16 == 0);
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_destroy(world, it.entities[i]);
        stoa_spawn_many(world, 2, NULL, Seed, .values = STOA_VALUES((A.a, a[i] + 1)));
        next_a[i] = -1;
    }
    *(uint32_t *)it.state += it.count;
}

STOA_GAME(.prefabs = STOA_LIST(Seed),
          .queries = STOA_LIST(Both, Without, Groups, maybe_b, needs_b, positives, changed, replace_seeds));

// One entity for each of the sixteen sets of A, B, C and D.
static stoa_world *open_every_shape(void) {
    stoa_world *world = open_edit(&stoa_game);
    const stoa_component *const *parts = STOA_LIST(A, B, C, D);
    for (int set = 0; set < 16; set++) {
        stoa_entity entity = stoa_spawn_entity(world, &(stoa_spawn_desc){0});
        for (int i = 0; i < 4; i++) {
            if (set >> i & 1) stoa_add_component(world, entity, parts[i], NULL);
        }
    }
    settle(world);
    return world;
}

static void all_and_none_select_by_shape(void) {
    stoa_world *world = open_every_shape();
    CHECK_EQUAL(stoa_count(world, A), 8);
    CHECK_EQUAL(stoa_count(world, Both), 4);
    CHECK_EQUAL(stoa_count(world, Without), 2);
    STOA_EACH(world, entity, Without) CHECK(!stoa_has(world, entity, B) && !stoa_has(world, entity, C));
    close_edit(world);
}

static void each_any_group_must_be_met(void) {
    stoa_world *world = open_every_shape();
    CHECK_EQUAL(stoa_count(world, Groups), 9);
    close_edit(world);
}

static void a_term_narrows_the_match_unless_it_is_optional(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_entity(world, &(stoa_spawn_desc){.with = STOA_LIST(A, B)});
    stoa_spawn(world, Seed);
    settle(world);
    stoa_run(world, maybe_b, NULL);
    CHECK_TRACE("5 -1");
    stoa_run(world, needs_b, NULL);
    CHECK_TRACE("5");
    close_edit(world);
}

static void a_predicate_is_tested_at_each_walk(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity seeds[5];
    const int32_t values[] = {1, 2, 0, 0, 5};
    stoa_spawn_many(world, 5, seeds, Seed, .arrays = STOA_ARRAYS((A.a, values)));
    settle(world);
    stoa_run(world, positives, NULL);
    CHECK_TRACE("run 1 2 run 5");
    stoa_set(world, seeds[0], A.a, 0);
    settle(world);
    CHECK_EQUAL(stoa_count(world, positives), 2);
    STOA_EACH(world, seed, positives) trace("%d", stoa_get(world, seed, A.a));
    CHECK_TRACE("3 6");
    close_edit(world);
}

static void a_walk_can_skip_chunks_that_have_not_changed(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity seed = stoa_spawn(world, Seed);
    stoa_entity other = stoa_spawn_entity(world, &(stoa_spawn_desc){.with = STOA_LIST(A, B)});
    settle(world);
    uint64_t stamp = stoa_stamp(world);
    stoa_set(world, other, B.b, 1);
    stoa_run(world, changed, &stamp);
    CHECK_TRACE("");
    stoa_set(world, seed, A.a, 1);
    stoa_run(world, changed, &stamp);
    CHECK_TRACE("1");
    settle(world);
    stamp = stoa_stamp(world);
    stoa_spawn(world, Seed);
    settle(world);
    stoa_run(world, changed, &stamp);
    CHECK_TRACE("2");
    close_edit(world);
}

static void spawning_and_destroying_in_a_walk_are_safe(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_many(world, 5, NULL, Seed);
    for (int round = 0; round < 11; round++) {
        take_steps(world, round % 2);
        uint32_t walked = 0;
        stoa_run(world, replace_seeds, &walked);
        CHECK_EQUAL(walked, 5 << round);
    }
    settle(world);
    STOA_EACH(world, seed, Seed) CHECK_EQUAL(stoa_get(world, seed, A.a), 11);
    close_edit(world);
}

static void a_cursor_passes_over_the_dead_and_the_new(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity seeds[3];
    stoa_spawn_many(world, 3, seeds, Seed);
    settle(world);
    int met = 0;
    STOA_EACH(world, seed, Seed) {
        stoa_destroy(world, seeds[1]);
        stoa_spawn_many(world, 20, NULL, Seed);
        met++;
    }
    CHECK_EQUAL(met, 2);
    close_edit(world);
}

static void a_cursor_ends_at_a_settle(void) {
    stoa_world *world = open_every_shape();
    stoa_cursor cursor = stoa_cursor_begin(world, STOA_SELECT(A), 0);
    CHECK(stoa_cursor_next(world, &cursor));
    settle(world);
    CHECK(!stoa_cursor_next(world, &cursor));
    close_edit(world);
}

RUN_TESTS(all_and_none_select_by_shape, each_any_group_must_be_met, a_term_narrows_the_match_unless_it_is_optional,
          a_predicate_is_tested_at_each_walk, a_walk_can_skip_chunks_that_have_not_changed,
          spawning_and_destroying_in_a_walk_are_safe, a_cursor_passes_over_the_dead_and_the_new,
          a_cursor_ends_at_a_settle);

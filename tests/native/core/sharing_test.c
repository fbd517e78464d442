// Columns that share a page still behave as if each had its own.
#include "support/editing.h"

STOA_PREFAB(Gauge, (i32, level), (i32, shown), (i32, earlier), (f32, ratio));
STOA_STRUCT(Plan, (bool, resting), (bool, nudging), (bool, mismatched), (bool, early));

STOA_PASS(mirror, Gauge) {
    const stoa_field *to = stoa_state(world, Plan)->mismatched ? STOA_COLUMN(Gauge.ratio) : STOA_COLUMN(Gauge.shown);
    stoa_share_column(world, &it, STOA_COLUMN(Gauge.earlier), STOA_COLUMN(Gauge.shown), STOA_READ);
    stoa_share_column(world, &it, to, STOA_COLUMN(Gauge.level), STOA_PENDING);
}

STOA_PASS(rise, Gauge, (rewrite, Gauge, level)) {
    for (uint32_t i = 0; i < it.count; i++) next_level[i] = level[i] + 1;
}

STOA_PASS(nudge, Gauge, (update, Gauge, shown)) {
    for (uint32_t i = 0; i < it.count; i++) shown[i] += 100;
}

STOA_TASK(too_early) {
    if (stoa_state(world, Plan)->early) stoa_run(world, mirror, NULL);
}

STOA_TASK(follow_plan, .phases = STOA_LATE) {
    const Plan *plan = stoa_state(world, Plan);
    if (!plan->resting) stoa_run(world, rise, NULL);
    stoa_run(world, mirror, NULL);
    if (!plan->nudging) return;
    stoa_run(world, rise, NULL);
    stoa_run(world, nudge, NULL);
}

STOA_GAME(.states = STOA_KINDS(Plan), .prefabs = STOA_LIST(Gauge), .queries = STOA_LIST(mirror, rise, nudge),
          .systems = STOA_LIST(too_early, follow_plan));

static void check_gauge(stoa_world *world, stoa_entity gauge, int level, int shown, int earlier) {
    CHECK_EQUAL(stoa_get(world, gauge, Gauge.level), level);
    CHECK_EQUAL(stoa_get(world, gauge, Gauge.shown), shown);
    CHECK_EQUAL(stoa_get(world, gauge, Gauge.earlier), earlier);
    CHECK_SOUND(world);
}

static void sharing_copies_no_page(void) {
    stoa_world *world = open_edit(&stoa_game);
    const stoa_snapshot *held = NULL;
    stoa_entity gauge = stoa_spawn(world, Gauge);
    take_steps(world, 3);
    check_gauge(world, gauge, 3, 3, 2);
    CHECK_EQUAL(newest(world, &held)->stats.pages_copied, 1);
    stoa_state(world, Plan)->resting = true;
    take_steps(world, 2);
    check_gauge(world, gauge, 3, 3, 3);
    CHECK_EQUAL(newest(world, &held)->stats.pages_copied, 0);
    close_edit(world);
}

static void a_write_to_one_column_leaves_the_other(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity gauge = stoa_spawn(world, Gauge);
    take_steps(world, 1);
    stoa_set(world, gauge, Gauge.level, 10);
    settle(world);
    check_gauge(world, gauge, 10, 1, 0);
    stoa_state(world, Plan)->nudging = true;
    take_steps(world, 1);
    check_gauge(world, gauge, 12, 111, 1);
    close_edit(world);
}

static void rows_come_and_go_in_a_chunk_that_shares(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity first = stoa_spawn(world, Gauge);
    take_steps(world, 2);
    stoa_entity second = stoa_spawn(world, Gauge, .values = STOA_VALUES((Gauge.level, 7), (Gauge.shown, 8)));
    settle(world);
    check_gauge(world, first, 2, 2, 1);
    check_gauge(world, second, 7, 8, 0);
    take_steps(world, 1);
    stoa_destroy(world, first);
    settle(world);
    check_gauge(world, second, 8, 8, 8);
    close_edit(world);
}

static void misuse_is_refused(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity gauge = stoa_spawn(world, Gauge);
    stoa_state(world, Plan)->mismatched = true;
    take_steps(world, 1);
    CHECK_ERROR(world, BAD_ARGUMENT, "of one kind");
    CHECK(stoa_get(world, gauge, Gauge.ratio) == 0);
    *stoa_state(world, Plan) = (Plan){.early = true};
    take_steps(world, 1);
    CHECK_ERROR(world, WRONG_PHASE, "only a late system");
    close_edit(world);
}

RUN_TESTS(sharing_copies_no_page, a_write_to_one_column_leaves_the_other, rows_come_and_go_in_a_chunk_that_shares,
          misuse_is_refused);

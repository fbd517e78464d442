// The four ways to use a column, and the checks on them.
#include "support/editing.h"
#include "support/trace.h"

STOA_PREFAB(Cell, (i32, n, 10), (i32, other), (u8, narrow), (bool, flag), (string, text));

STOA_PASS(peek, Cell, (read, Cell, n), (pending, Cell, n, latest)) {
    trace("%d/%d", n[0], latest[0]);
}

STOA_PASS(add_one, Cell, (update, Cell, n)) {
    for (uint32_t i = 0; i < it.count; i++) n[i] += 1;
}

STOA_PASS(twice, Cell, (rewrite, Cell, n)) {
    CHECK(n != next_n);
    for (uint32_t i = 0; i < it.count; i++) next_n[i] = n[i] * 2;
}

STOA_PASS(forget_narrow, Cell, (rewrite, Cell, narrow)) {
    next_narrow[0] += 100;
}

STOA_PASS(meddle, Cell, (update, Cell, n)) {
    stoa_entity cell = it.entities[0];
    n[0] = 1;
    CHECK_EQUAL(stoa_get(world, cell, Cell.n), 10);
    CHECK(stoa_set(world, cell, Cell.other, 3));
    CHECK_EQUAL(stoa_take_error(world).code, STOA_OK);
    CHECK(!stoa_set(world, cell, Cell.n, 5));
    CHECK_ERROR(world, COLUMN_HELD, "meddle");
    *stoa_update(world, cell, Cell.n) = 6;
    CHECK_ERROR(world, COLUMN_HELD, "Cell.n");
    (void)stoa_pending(world, cell, Cell.n);
    CHECK_ERROR(world, COLUMN_HELD, "STOA_EACH");
    stoa_run(world, twice, NULL);
    CHECK_ERROR(world, COLUMN_HELD, "twice");
}

STOA_GAME(.queries = STOA_LIST(peek, add_one, twice, forget_narrow, meddle));

static stoa_world *open_cell(stoa_entity *cell) {
    stoa_world *world = open_edit(&stoa_game);
    *cell = stoa_spawn(world, Cell);
    take_steps(world, 1);
    return world;
}

static void read_is_settled_and_pending_has_the_writes(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    stoa_run(world, peek, NULL);
    stoa_set(world, cell, Cell.n, 20);
    stoa_run(world, peek, NULL);
    CHECK_EQUAL(stoa_get(world, cell, Cell.n), 10);
    CHECK_EQUAL(stoa_pending(world, cell, Cell.n), 20);
    settle(world);
    stoa_run(world, peek, NULL);
    CHECK_TRACE("10/10 10/20 20/20");
    close_edit(world);
}

static void updates_and_rewrites_build_on_each_other(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    *stoa_update(world, cell, Cell.n) -= 3;
    *stoa_update(world, cell, Cell.n) -= 3;
    stoa_run(world, twice, NULL);
    stoa_run(world, add_one, NULL);
    stoa_run(world, twice, NULL);
    stoa_run(world, peek, NULL);
    CHECK_TRACE("10/18");
    close_edit(world);
}

static void a_rewrite_keeps_rows_that_it_does_not_meet_yet(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    stoa_entity late = stoa_spawn(world, Cell);
    stoa_set(world, late, Cell.n, 7);
    stoa_run(world, twice, NULL);
    settle(world);
    CHECK_EQUAL(stoa_get(world, cell, Cell.n), 20);
    CHECK_EQUAL(stoa_get(world, late, Cell.n), 7);
    close_edit(world);
}

static void a_held_column_can_only_be_read(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    stoa_run(world, meddle, NULL);
    CHECK_EQUAL(stoa_pending(world, cell, Cell.n), 1);
    close_edit(world);
}

static void a_failed_access_gives_the_default_or_scratch(void) {
    stoa_world *world = open_edit(&stoa_game);
    CHECK_EQUAL(stoa_get(world, 99, Cell.n), 10);
    CHECK_ERROR(world, STALE_ENTITY, "Cell.n");
    *stoa_update(world, 99, Cell.n) += 1;
    CHECK_ERROR(world, STALE_ENTITY, "entity 99");
    CHECK(!stoa_try_get(world, 99, Cell.n));
    close_edit(world);
}

static void strings_cannot_be_updated_in_place(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    *stoa_update(world, cell, Cell.text) = "loose";
    CHECK_ERROR(world, WRONG_ACCESS, "Cell.text");
    CHECK_TEXT(stoa_pending(world, cell, Cell.text), "");
    close_edit(world);
}

static void a_write_outside_a_step_is_refused(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    stoa_edit_end(world);
    CHECK(!stoa_set(world, cell, Cell.n, 1));
    CHECK_ERROR(world, WRONG_PHASE, "outside a step");
    stoa_run(world, add_one, NULL);
    CHECK_ERROR(world, WRONG_PHASE, "outside a step");
    CHECK_EQUAL(stoa_pending(world, cell, Cell.n), 10);
    close_world(world);
}

static void a_row_that_a_rewrite_leaves_alone_keeps_its_value(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity cells[10];
    const uint8_t narrow[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    stoa_spawn_many(world, 10, cells, Cell, .arrays = STOA_ARRAYS((Cell.narrow, narrow)));
    settle(world);
    stoa_run(world, forget_narrow, NULL);
    settle(world);
    for (int i = 0; i < 10; i++) CHECK_EQUAL(stoa_get(world, cells[i], Cell.narrow), i ? narrow[i] : 101);
    close_edit(world);
}

static void only_a_set_over_an_unseen_write_is_a_lost_update(void) {
    stoa_entity cell;
    stoa_world *world = open_cell(&cell);
    stoa_set(world, cell, Cell.n, stoa_get(world, cell, Cell.n) - 1);
    stoa_set(world, cell, Cell.n, stoa_pending(world, cell, Cell.n) - 1);
    stoa_set(world, cell, Cell.n, 4);
    for (int i = 0; i < 2; i++) stoa_set(world, cell, Cell.flag, !stoa_get(world, cell, Cell.flag));
    CHECK_EQUAL(stoa_take_error(world).code, STOA_OK);
    stoa_set(world, cell, Cell.n, *stoa_try_get(world, cell, Cell.n) - 1);
    CHECK_ERROR(world, LOST_UPDATE, "Cell.n");
    close_edit(world);
}

STOA_PASS(rewrites_bits, Cell, (rewrite, Cell, flag)) {
    (void)next_flag;
}
STOA_PASS(updates_text, Cell, (update, Cell, text)) {
}
STOA_PASS(aliases, Cell, (update, Cell, n), (pending, Cell, n, alias)) {
}
STOA_SYSTEM(draws_and_writes, Cell, (update, Cell, n), .phases = STOA_PRESENTATION) {
}

static void terms_that_cannot_work_are_refused(void) {
    CHECK_REFUSED(BAD_DECLARATION, "rewrites_bits takes Cell.flag", .queries = STOA_LIST(rewrites_bits));
    CHECK_REFUSED(BAD_DECLARATION, "updates_text takes Cell.text", .queries = STOA_LIST(updates_text));
    CHECK_REFUSED(BAD_DECLARATION, "aliases takes Cell.n twice", .queries = STOA_LIST(aliases));
    CHECK_REFUSED(BAD_DECLARATION, "draws_and_writes", .systems = STOA_LIST(draws_and_writes));
}

RUN_TESTS(read_is_settled_and_pending_has_the_writes, updates_and_rewrites_build_on_each_other,
          a_rewrite_keeps_rows_that_it_does_not_meet_yet, a_held_column_can_only_be_read,
          a_failed_access_gives_the_default_or_scratch, strings_cannot_be_updated_in_place,
          a_write_outside_a_step_is_refused, a_row_that_a_rewrite_leaves_alone_keeps_its_value,
          only_a_set_over_an_unseen_write_is_a_lost_update, terms_that_cannot_work_are_refused);

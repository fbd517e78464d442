// Systems and passes that are written for one row.
#include "support/editing.h"

enum {
    ROWS = STOA_CHUNK_ROWS + 70
};

STOA_ENUM(Mood, calm, cross, wild);
STOA_STRUCT(Point, (f32, x), (f32, y));
STOA_ARRAY(Trail, u16, 3);
STOA_PREFAB(Cell, (i32, n), (f64, wide), (bool, flag), (i4, small), (Mood, mood), (Point, at), (Trail, trail),
            (string, text, "same"), (entity, self));
STOA_COMPONENT(Extra, (i32, more));

STOA_ROW_SYSTEM(change_odd, Cell, (read, Cell, n), (read, Cell, text), (update, Cell, wide), (update, Cell, flag),
                (update, Cell, small), (update, Cell, mood), (update, Cell, at), (update, Cell, trail),
                (update, Cell, self)) {
    if (row->n % 2 == 0) return;
    row->wide += row->text[0];
    row->flag = !row->flag;
    row->small -= 3;
    row->mood++;
    row->at.y += it.dt;
    row->trail[2] += 7;
    row->self = entity;
}

STOA_ROW_PASS(add_one, Cell, (update, Cell, n)) {
    row->n++;
}

STOA_ROW_PASS(add_around, Cell, (pending, Cell, n)) {
    CHECK_EQUAL(row->n, (uint32_t)entity);
    if ((uint32_t)entity <= 50) stoa_run(world, add_one, NULL);
}

STOA_ROW_PASS(breed, Cell, (update, Cell, n), (update, Cell, flag)) {
    row->flag = true;
    stoa_spawn(world, Cell, .values = STOA_VALUES((Cell.n, -++row->n)));
}

STOA_GAME(.systems = STOA_LIST(change_odd), .queries = STOA_LIST(add_one, add_around, breed));

static stoa_entity cells[ROWS];

static stoa_world *open_cells(int32_t count) {
    stoa_world *world = open_edit(&stoa_game);
    for (int32_t i = 0; i < count; i++) {
        cells[i] = stoa_spawn(world, Cell, .values = STOA_VALUES((Cell.n, i), (Cell.wide, i), (Cell.at, {5, 6})));
    }
    settle(world);
    return world;
}

static void what_the_body_leaves_alone_keeps_its_value(void) {
    stoa_world *world = open_cells(ROWS);
    take_steps(world, 2);
    for (int i = 0; i < ROWS; i++) {
        int steps = i % 2 * 2;
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.wide), i + 's' * steps);
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.flag), false);
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.small), -3 * steps);
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.mood), steps);
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.at).x, 5);
        CHECK_NEAR(stoa_get(world, cells[i], Cell.at).y, 6 + steps / 60.0, 1e-5);
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.trail)[2], 7 * steps);
        CHECK_EQUAL(stoa_get(world, cells[i], Cell.self), steps ? cells[i] : 0);
    }
    close_edit(world);
}

static void a_body_may_spawn_into_its_own_chunk(void) {
    stoa_world *world = open_cells(3);
    stoa_run(world, breed, NULL);
    settle(world);
    CHECK_EQUAL(stoa_count(world, Cell), 6);
    int32_t at = 0;
    STOA_EACH(world, cell, Cell) {
        CHECK_EQUAL(stoa_get(world, cell, Cell.n), at < 3 ? at + 1 : 2 - at);
        CHECK_EQUAL(stoa_get(world, cell, Cell.flag), at++ < 3);
    }
    close_edit(world);
}

static void a_pass_that_is_run_often_keeps_only_the_pages_in_use(void) {
    stoa_world *world = open_cells(STOA_CHUNK_ROWS);
    const stoa_snapshot *held = NULL;
    take_steps(world, 3);
    double before = newest(world, &held)->stats.memory_bytes;
    stoa_run(world, add_one, NULL);
    stoa_run(world, add_around, NULL);
    CHECK_EQUAL(stoa_pending(world, cells[9], Cell.n), 9 + 51);
    take_steps(world, 1);
    CHECK(newest(world, &held)->stats.memory_bytes < before + 20 * STOA_CHUNK_ROWS * sizeof(int32_t));
    close_edit(world);
}

static bool always(stoa_world *world STOA_UNUSED_, stoa_entity entity STOA_UNUSED_) {
    return true;
}
STOA_ROW_PASS(picky, Cell, (read, Cell, n), .where = always) {
}
STOA_ROW_PASS(unsure, Cell, (read, Extra, more), .optional = STOA_LIST(Extra)) {
}
STOA_ROW_PASS(wordy, Cell, (update, Cell, text)) {
}

static void what_needs_a_chunk_or_a_handle_is_refused(void) {
    CHECK_REFUSED(BAD_DECLARATION, "picky is written for one row", .queries = STOA_LIST(picky));
    CHECK_REFUSED(BAD_DECLARATION, "unsure takes Extra.more from an .optional", .queries = STOA_LIST(unsure));
    CHECK_REFUSED(BAD_DECLARATION, "wordy takes Cell.text to write", .queries = STOA_LIST(wordy));
}

RUN_TESTS(what_the_body_leaves_alone_keeps_its_value, a_body_may_spawn_into_its_own_chunk,
          a_pass_that_is_run_often_keeps_only_the_pages_in_use, what_needs_a_chunk_or_a_handle_is_refused);

// Chunks that share a column's page still behave as if each had its own.
#include "core/core.h"
#include "stoa/batches.h"
#include "support/editing.h"

enum {
    CHUNKS = 6,
    COUNT = CHUNKS * STOA_CHUNK_ROWS,
};

STOA_COMPONENT(Echo, (i32, level));
STOA_PREFAB(Cell, (i32, level, 7), (u16, kind, 3), (bool, lit, true), .open = true);

STOA_PASS(mirror, Echo) {
    stoa_share_column(world, &it, STOA_COLUMN(Echo.level), STOA_COLUMN(Cell.level), STOA_PENDING);
}

STOA_TASK(echo, .phases = STOA_LATE) {
    stoa_run(world, mirror, NULL);
}

STOA_PASS(rise, Cell, (update, Cell, level)) {
    for (uint32_t i = 0; i < it.count; i++) level[i]++;
}

STOA_GAME(.components = STOA_LIST(Echo), .prefabs = STOA_LIST(Cell), .queries = STOA_LIST(mirror, rise),
          .systems = STOA_LIST(echo));

typedef struct expected_cell {
    stoa_entity entity;
    int32_t level;
    uint16_t kind;
    bool lit;
} expected_cell;

static expected_cell cells[COUNT];
static stoa_entity entities[COUNT];

static stoa_world *open_crowd(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_many(world, COUNT, entities, Cell, .with = STOA_LIST(Echo));
    for (uint32_t i = 0; i < COUNT; i++) cells[i] = (expected_cell){entities[i], 7, 3, true};
    take_steps(world, 2);
    CHECK_SOUND(world);
    return world;
}

static void check_cells(stoa_world *world) {
    CHECK_SOUND(world);
    for (const expected_cell *cell = cells; cell < cells + COUNT; cell++) {
        if (!cell->entity) continue;
        CHECK_EQUAL(stoa_get(world, cell->entity, Cell.level), cell->level);
        CHECK_EQUAL(stoa_get(world, cell->entity, Cell.kind), cell->kind);
        CHECK_EQUAL(stoa_get(world, cell->entity, Cell.lit), cell->lit);
        if (stoa_has(world, cell->entity, Echo)) CHECK_EQUAL(stoa_get(world, cell->entity, Echo.level), cell->level);
    }
}

static void change(stoa_world *world, expected_cell *cell, uint32_t which) {
    if (which == 0) stoa_set(world, cell->entity, Cell.level, cell->level += 10);
    if (which == 1) stoa_set(world, cell->entity, Cell.kind, ++cell->kind);
    if (which == 2) stoa_set(world, cell->entity, Cell.lit, cell->lit = !cell->lit);
}

static void deaths_copy_only_the_columns_that_differ(void) {
    stoa_world *world = open_crowd();
    const uint32_t before = world->stats.pages_copied;
    for (size_t i = 0; i < CHUNKS - 1; i++) stoa_destroy(world, entities[i * STOA_CHUNK_ROWS]);
    settle(world);
    CHECK_EQUAL(world->stats.pages_copied - before, CHUNKS - 1); // the handles
    close_edit(world);
}

static void a_snapshot_keeps_what_a_death_replaces(void) {
    stoa_world *world = open_crowd();
    change(world, &cells[COUNT - 1], 0);
    take_steps(world, 1);
    const stoa_snapshot *held = NULL;
    newest(world, &held);
    stoa_destroy(world, entities[0]);
    cells[0].entity = 0;
    take_steps(world, 2);
    check_cells(world);
    int32_t level = 0;
    CHECK(stoa_snapshot_read(held, entities[0], (uint32_t)stoa_column_index(world, STOA_COLUMN(Cell.level)),
                             STOA_KIND(i32), &level));
    CHECK_EQUAL(level, 7);
    close_edit(world);
}

static void a_page_that_no_snapshot_names_yet_is_copied_too(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_many(world, COUNT, entities, Cell);
    stoa_entity odd = stoa_spawn(world, Cell, .values = STOA_VALUES((Cell.level, 1)));
    settle(world);
    stoa_destroy(world, entities[0]);
    settle(world);
    CHECK_EQUAL(stoa_get(world, odd, Cell.level), 1);
    CHECK_EQUAL(stoa_get(world, entities[STOA_CHUNK_ROWS], Cell.level), 7);
    close_edit(world);
}

static void whole_chunks_move_without_a_column_that_shares(void) {
    stoa_world *world = open_crowd();
    stoa_remove_many(world, stoa_listed(entities, 3 * STOA_CHUNK_ROWS), STOA_REF(Echo));
    take_steps(world, 1);
    CHECK(world->deduplicated_bytes);
    check_cells(world);
    close_edit(world);
}

static void do_anything(stoa_world *world, uint32_t roll, expected_cell *cell) {
    if (!cell->entity) {
        *cell = (expected_cell){stoa_spawn(world, Cell, .with = STOA_LIST(Echo)), 7, 3, true};
    } else if (roll < 3) {
        change(world, cell, roll);
    } else if (roll == 3) {
        stoa_remove(world, cell->entity, Echo);
    } else {
        stoa_destroy(world, cell->entity);
        cell->entity = 0;
    }
}

static void writes_deaths_moves_and_restores_in_any_order(void) {
    static expected_cell saved[COUNT];
    for (uint32_t dice = 1, game = 0; game < 6; game++) {
        stoa_world *world = open_crowd();
        for (uint32_t round = 0; round < 8; round++) {
            for (int i = 0; i < 6; i++) {
                dice = dice * 1664525 + 1013904223;
                do_anything(world, dice >> 29, &cells[COUNT - 1 - (dice >> 8) % (i % 2 ? COUNT : 8)]);
            }
            if (round == game) {
                settle(world);
                stoa_run(world, rise, NULL);
                for (uint32_t i = 0; i < COUNT; i++) cells[i].level++;
            }
            if (round == 1) stoa_take_checkpoint(world, 1);
            if (round == 5) stoa_restore_checkpoint(world, 1);
            take_steps(world, 1);
            if (round == 1) memcpy(saved, cells, sizeof cells);
            if (round == 5) memcpy(cells, saved, sizeof cells);
            take_steps(world, 1);
            check_cells(world);
        }
        close_edit(world);
    }
}

RUN_TESTS(deaths_copy_only_the_columns_that_differ, a_snapshot_keeps_what_a_death_replaces,
          a_page_that_no_snapshot_names_yet_is_copied_too, whole_chunks_move_without_a_column_that_shares,
          writes_deaths_moves_and_restores_in_any_order);

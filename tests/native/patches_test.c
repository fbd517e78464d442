// Writes by handle, which reuse a column's older pages and copy only the rows that those lack.
#include "stoa/batches.h"
#include "support/editing.h"

enum {
    CELLS = 300,
    READERS = 3,
};

STOA_COMPONENT(Cell, (u32, value), (bool, odd));
STOA_PREFAB(Thing, .has = STOA_LIST(Cell));

STOA_PASS(add_two, Cell, (update, Cell, value)) {
    for (uint32_t i = 0; i < it.count; i++) value[i] += 2;
}

STOA_BUNDLE(things, .prefabs = STOA_LIST(Thing), .queries = STOA_LIST(add_two));

typedef struct model {
    stoa_entity entities[CELLS];
    uint32_t values[CELLS];
} model;

static uint32_t roll(uint32_t sides) {
    static uint32_t dice = 1;
    dice = dice * 1664525 + 1013904223;
    return (dice >> 8) % sides;
}

static void check_snapshot(stoa_world *world, const stoa_snapshot *snapshot, const model *expected) {
    uint32_t values = (uint32_t)stoa_column_index(world, STOA_COLUMN(Cell.value));
    uint32_t odds = (uint32_t)stoa_column_index(world, STOA_COLUMN(Cell.odd));
    for (uint32_t i = 0; i < CELLS; i++) {
        uint32_t value = 0;
        bool odd = false;
        CHECK(stoa_snapshot_read(snapshot, expected->entities[i], values, STOA_KIND(u32), &value));
        CHECK(stoa_snapshot_read(snapshot, expected->entities[i], odds, STOA_COLUMN(Cell.odd)->kind, &odd));
        CHECK_EQUAL(value, expected->values[i]);
        CHECK_EQUAL(odd, value % 2);
    }
}

static void change(stoa_world *world, model *now) {
    uint32_t at = roll(CELLS), what = roll(60);
    if (what == 0) {
        stoa_destroy(world, now->entities[at]);
        now->entities[at] = stoa_spawn(world, Thing, .values = STOA_VALUES((Cell.value, 2 * at)));
        now->values[at] = 2 * at;
        settle(world);
    } else if (what == 1) {
        stoa_run(world, add_two, NULL);
        for (uint32_t i = 0; i < CELLS; i++) now->values[i] += 2;
    } else if (what == 2) {
        settle(world);
    } else if (what < 8) {
        const uint32_t count = 1 + roll(CELLS - at < 20 ? CELLS - at : 20), value = 2 * roll(1000);
        stoa_set_many(world, stoa_listed(now->entities + at, count),
                      STOA_VALUES((Cell.value, value), (Cell.odd, false)));
        for (uint32_t i = 0; i < count; i++) now->values[at + i] = value;
    } else {
        stoa_set(world, now->entities[at], Cell.odd, ++now->values[at] % 2);
        if (what % 2) ++*stoa_update(world, now->entities[at], Cell.value);
        if (what % 2 == 0) stoa_set(world, now->entities[at], Cell.value, now->values[at]);
    }
}

static void every_snapshot_has_its_own_values_whatever_else_happens(void) {
    static model now, saved, seen[READERS];
    const stoa_snapshot *held = NULL, *retained[READERS] = {0};
    stoa_world *world = open_edit(STOA_REF(things));
    for (uint32_t i = 0; i < CELLS; i++) now.entities[i] = stoa_spawn(world, Thing);
    stoa_edit_end(world);
    stoa_take_checkpoint(world, 1);
    saved = now;
    for (int round = 0; round < 4000; round++) {
        stoa_edit_begin(world);
        for (uint32_t left = roll(round % 50 ? 6 : 30); left; left--) change(world, &now);
        stoa_edit_end(world);
        uint32_t what = roll(80), reader = roll(READERS);
        if (what == 0) stoa_take_checkpoint(world, 1);
        if (what == 0) saved = now;
        if (what == 1) stoa_restore_checkpoint(world, 1);
        if (what == 1) now = saved;
        stoa_step(world);
        if (what >= 70) continue;
        check_snapshot(world, newest(world, &held), &now);
        if (retained[reader] && what < 20) {
            check_snapshot(world, retained[reader], &seen[reader]);
            stoa_snapshot_release(retained[reader]);
            retained[reader] = NULL;
        } else if (!retained[reader] && what < 6) {
            stoa_snapshot_retain(retained[reader] = held);
            seen[reader] = now;
        }
    }
    close_world(world);
}

RUN_TESTS(every_snapshot_has_its_own_values_whatever_else_happens);

// The batch calls, held against the single calls that they stand for.
#include "core/core.h"
#include "support/editing.h"
#include "support/trace.h"

enum {
    CROWD = 3 * STOA_CHUNK_ROWS + 700
};

static void ignite(stoa_world *world, stoa_entity entity);
static void douse(stoa_world *world, stoa_entity entity);

STOA_RANGE(Percent, i32, 0, 100);
STOA_COMPONENT(Health, (i32, hp, 100), (bool, hurt), (u16, armour, 3), (string, title));
STOA_COMPONENT(Speed, (f32, value, 2), (Percent, effort, 50));
STOA_COMPONENT(Fire, (i32, fuel, 5), .on_mount = ignite, .on_unmount = douse);
STOA_COMPONENT(Marked);
STOA_PREFAB(Hero, .has = STOA_LIST(Health), .open = true);
STOA_PREFAB(Rock, .has = STOA_LIST(Health));

static void ignite(stoa_world *world, stoa_entity entity) {
    trace("lit%d", stoa_get(world, entity, Fire.fuel));
}

static void douse(stoa_world *world, stoa_entity entity) {
    trace("doused%d", stoa_get(world, entity, Fire.fuel));
}

static bool is_even(stoa_world *world, stoa_entity entity) {
    return stoa_get(world, entity, Health.hp) % 2 == 0;
}

STOA_QUERY(Even, .of = STOA_REF(Hero), .where = is_even);

STOA_PASS(hold_hp, Hero, (update, Health, hp)) {
    *(uint32_t *)it.state = stoa_set_many(world, STOA_ALL(Hero), STOA_VALUES((Health.hp, 1)));
}

STOA_GAME(.components = STOA_LIST(Speed, Fire, Marked), .prefabs = STOA_LIST(Hero, Rock),
          .queries = STOA_LIST(Even, hold_hp));

static stoa_entity crowd[CROWD];
static int32_t numbers[CROWD];
static float speeds[CROWD];
static bool flags[CROWD];

static stoa_world *open_crowd(uint32_t count) {
    for (uint32_t i = 0; i < CROWD; i++) {
        numbers[i] = (int32_t)i;
        speeds[i] = (float)i / 2;
        flags[i] = i % 3 == 0;
    }
    stoa_world *world = open_edit(&stoa_game);
    CHECK_EQUAL(stoa_spawn_many(world, count, crowd, Hero, .values = STOA_VALUES((Health.armour, 9)),
                                .arrays = STOA_ARRAYS((Health.hp, numbers), (Health.hurt, flags))),
                count);
    take_steps(world, 1);
    return world;
}

static void a_batch_gives_the_world_that_single_calls_give(void) {
    stoa_world *batched = open_crowd(CROWD), *single = open_edit(&stoa_game);
    for (uint32_t i = 0; i < CROWD; i++) {
        const stoa_value *values = STOA_VALUES((Health.armour, 9), (Health.hp, numbers[i]), (Health.hurt, flags[i]));
        CHECK_EQUAL(stoa_spawn(single, Hero, .values = values), crowd[i]);
    }
    take_steps(single, 1);
    for (int round = 0; round < 5; round++) {
        CHECK(stoa_hash(batched) == stoa_hash(single));
        stoa_entity_set list = stoa_listed(crowd, CROWD);
        uint32_t done = round == 0   ? stoa_add_many(batched, list, STOA_REF(Speed), STOA_ARRAYS((Speed.value, speeds)))
                        : round == 1 ? stoa_add_many(batched, STOA_ALL(Hero), STOA_REF(Marked), NULL)
                        : round == 2 ? stoa_set_many(batched, STOA_ALL(Speed), STOA_VALUES((Health.hurt, true)))
                        : round == 3 ? stoa_remove_many(batched, STOA_ALL(Marked), STOA_REF(Speed))
                                     : stoa_destroy_many(batched, STOA_ALL(Even));
        CHECK_EQUAL(done, round == 4 ? CROWD / 2 : CROWD);
        for (uint32_t i = 0; i < CROWD; i++) {
            if (round == 0) stoa_put(single, crowd[i], Speed.value, speeds[i]);
            if (round == 1) stoa_add(single, crowd[i], Marked);
            if (round == 2) stoa_set(single, crowd[i], Health.hurt, true);
            if (round == 3) stoa_remove(single, crowd[i], Speed);
            if (round == 4 && i % 2 == 0) stoa_destroy(single, crowd[i]);
        }
        // Handles see it before the settle.
        CHECK_EQUAL(stoa_has(batched, crowd[5], Speed), round < 3);
        if (round == 0) CHECK_NEAR(stoa_get(batched, crowd[5], Speed.value), 2.5, 0);
        take_steps(batched, 1);
        take_steps(single, 1);
        CHECK_SOUND(batched);
    }
    CHECK(stoa_hash(batched) == stoa_hash(single));
    close_edit(batched);
    close_edit(single);
}

static const void *page_of_hp(stoa_world *world, stoa_entity entity) {
    return stoa_get_cell(world, entity, STOA_COLUMN(Health.hp), NULL);
}

static void a_full_chunk_changes_table_without_a_copy(void) {
    stoa_world *world = open_crowd(CROWD);
    const stoa_snapshot *held = NULL;
    newest(world, &held);
    const void *before = page_of_hp(world, crowd[STOA_CHUNK_ROWS]);
    stoa_add_many(world, STOA_ALL(Hero), STOA_REF(Speed), NULL);
    take_steps(world, 2);
    CHECK(page_of_hp(world, crowd[STOA_CHUNK_ROWS]) == before);
    CHECK_EQUAL(stoa_get(world, crowd[STOA_CHUNK_ROWS], Speed.effort), 50);

    // The older snapshot still names that page.
    stoa_set_many(world, STOA_ALL(Hero), STOA_VALUES((Health.hp, -1)));
    stoa_destroy(world, crowd[STOA_CHUNK_ROWS + 1]);
    take_steps(world, 2);
    int32_t hp = 0;
    uint32_t column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Health.hp));
    CHECK(stoa_snapshot_read(held, crowd[STOA_CHUNK_ROWS + 1], column, STOA_KIND(i32), &hp));
    CHECK_EQUAL(hp, STOA_CHUNK_ROWS + 1);
    close_edit(world);
}

static void a_table_that_lost_its_first_chunks_shrinks_and_grows(void) {
    stoa_world *world = open_crowd(2 * STOA_CHUNK_ROWS);
    for (int i = 0; i < 1300; i++) stoa_spawn(world, Hero);
    stoa_spawn_many(world, STOA_CHUNK_ROWS, NULL, Hero);
    settle(world);
    uint32_t total = stoa_count(world, Hero);
    stoa_add_many(world, stoa_listed(crowd, 2 * STOA_CHUNK_ROWS), STOA_REF(Marked), NULL);
    take_steps(world, 1);
    CHECK_SOUND(world);
    stoa_spawn_many(world, 700, NULL, Hero);
    stoa_remove_many(world, STOA_ALL(Marked), STOA_REF(Marked));
    take_steps(world, 1);
    CHECK_EQUAL(stoa_count(world, Hero), total + 700);
    CHECK_EQUAL(stoa_get(world, crowd[5000], Health.hp), 5000);
    close_edit(world);
}

static void hooks_and_strings_go_through_the_single_call(void) {
    stoa_world *world = open_crowd(3);
    stoa_destroy(world, crowd[1]);
    CHECK_EQUAL(stoa_add_many(world, stoa_listed(crowd, 3), STOA_REF(Fire), STOA_ARRAYS((Fire.fuel, numbers))), 2);
    CHECK_TRACE("lit0 lit2");
    char title[] = "Sir";
    CHECK_EQUAL(stoa_set_many(world, STOA_ALL(Hero), STOA_VALUES((Health.title, title), (Fire.fuel, 7))), 2);
    title[0] = 'X';
    settle(world);
    CHECK_TEXT(stoa_get(world, crowd[2], Health.title), "Sir");
    CHECK_EQUAL(stoa_remove_many(world, STOA_ALL(Hero), STOA_REF(Fire)), 2);
    CHECK_TRACE("doused7 doused7");
    close_edit(world);
}

static void misuse_stops_a_batch_and_names_the_cause(void) {
    stoa_world *world = open_crowd(4);
    stoa_entity rock = stoa_spawn(world, Rock), mixed[] = {crowd[0], rock, crowd[1]};
    CHECK_EQUAL(stoa_add_many(world, stoa_listed(mixed, 3), STOA_REF(Speed), NULL), 1);
    CHECK_ERROR(world, SEALED_PREFAB, "Rock");
    CHECK(stoa_has(world, crowd[0], Speed) && !stoa_has(world, crowd[1], Speed));
    CHECK_EQUAL(stoa_set_many(world, stoa_listed(mixed, 3), STOA_VALUES((Speed.value, 1))), 1);
    CHECK_ERROR(world, MISSING_COMPONENT, "Speed.value");

    const Percent efforts[] = {1, 2, 101};
    CHECK_EQUAL(stoa_add_many(world, stoa_listed(crowd + 1, 3), STOA_REF(Speed), STOA_ARRAYS((Speed.effort, efforts))),
                0);
    CHECK_ERROR(world, BAD_ARGUMENT, "out of range");
    CHECK_EQUAL(stoa_set_many(world, STOA_ALL(Hero), STOA_ARRAYS((Health.hp, numbers))), 0);
    CHECK_ERROR(world, BAD_ARGUMENT, "need a list");
    CHECK_EQUAL(stoa_destroy_many(world, stoa_listed(NULL, 2)), 0);
    CHECK_ERROR(world, BAD_ARGUMENT, "no entities");
    uint32_t done = 9;
    stoa_run(world, hold_hp, &done);
    CHECK_EQUAL(done, 0);
    CHECK_ERROR(world, COLUMN_HELD, "hold_hp");

    stoa_destroy(world, rock);
    settle(world);
    CHECK_EQUAL(stoa_remove_many(world, stoa_listed(mixed, 3), STOA_REF(Speed)), 1);
    CHECK_ERROR(world, STALE_ENTITY, "does not exist");
    CHECK_EQUAL(stoa_destroy_many(world, stoa_listed(mixed, 3)), 2);
    stoa_edit_end(world);
    CHECK_EQUAL(stoa_destroy_many(world, STOA_ALL(Hero)), 0);
    CHECK_ERROR(world, WRONG_PHASE, "destroy");
    close_world(world);
}

RUN_TESTS(a_batch_gives_the_world_that_single_calls_give, a_full_chunk_changes_table_without_a_copy,
          a_table_that_lost_its_first_chunks_shrinks_and_grows, hooks_and_strings_go_through_the_single_call,
          misuse_stops_a_batch_and_names_the_cause);

// Going back to an exact copy of a world.
#include "support/busy_game.h"
#include "support/mail.h"
#include "support/trace.h"

#include <stdlib.h>

static stoa_world *open_with(stoa_world_desc desc) {
    stoa_world *world = stoa_world_create(&desc, NULL);
    CHECK(world);
    stoa_world_start(world);
    return world;
}

static void a_checkpoint_survives_any_number_of_restores(void) {
    stoa_world *world = open_world(STOA_REF(busy_game));
    run_for(world, 40);
    uint64_t then = stoa_hash(world);
    stoa_take_checkpoint(world, 7);
    uint64_t future = run_for(world, 60);
    for (int round = 0; round < 3; round++) {
        stoa_restore_checkpoint(world, 7);
        CHECK_SOUND(world);
        CHECK_EQUAL(stoa_tick(world), 40);
        CHECK(stoa_hash(world) == then);
        CHECK(run_for(world, 60) == future);
    }
    close_world(world);
}

static void checkpoints_can_be_taken_restored_and_released_in_any_order(void) {
    enum {
        TICKS = 120,
        KEYS = 6
    };
    uint64_t hashes[TICKS + 4];
    stoa_world *world = open_world(STOA_REF(busy_game));
    for (int tick = 0; tick < TICKS + 4; tick++, stoa_step(world)) hashes[tick] = stoa_hash(world);
    close_world(world);

    world = open_world(STOA_REF(busy_game));
    stoa_take_checkpoint(world, KEYS);
    const stoa_snapshot *held = NULL;
    bool taken[KEYS] = {0};
    for (uint32_t round = 0, dice = 1; round < 500; round++) {
        dice = dice * 1664525 + 1013904223;
        uint32_t key = (dice >> 8) % KEYS, roll = dice >> 29;
        if (roll <= 1) stoa_take_checkpoint(world, key);
        if (roll == 2) stoa_release_checkpoint(world, key);
        if (roll <= 2) taken[key] = roll != 2;
        if (roll == 3 && taken[key]) stoa_restore_checkpoint(world, key);
        if (roll == 4) newest(world, &held);
        if (stoa_tick(world) >= TICKS) stoa_restore_checkpoint(world, KEYS);
        if (roll >= 4) run_for(world, (int)roll - 4);
        CHECK(stoa_hash(world) == hashes[stoa_tick(world)]);
        CHECK_SOUND(world);
    }
    close_world(world);
}

STOA_STRUCT(Lives, (u32, steps), (u32, returns));

STOA_TASK(wander) {
    trace("%u", ++stoa_state(world, Lives)->steps);
    if (stoa_tick(world) == 2) stoa_take_checkpoint(world, 1);
    if (stoa_tick(world) == 4 && !stoa_state(world, Lives)->returns) stoa_restore_checkpoint(world, 1);
}

static void count_return(stoa_world *world) {
    trace("back");
    stoa_state(world, Lives)->returns++;
}

static void a_system_s_requests_are_served_as_its_step_ends(void) {
    const stoa_bundle game = {.states = STOA_KINDS(Lives), .systems = STOA_LIST(wander), .on_restore = count_return};
    stoa_world *world = open_world(&game);
    run_for(world, 7);
    CHECK_TRACE("1 2 3 4 back 3 4 5");
    CHECK_EQUAL(stoa_tick(world), 5);
    stoa_release_checkpoint(world, 1);
    stoa_restore_checkpoint(world, 1);
    CHECK_ERROR(world, NO_CHECKPOINT, "no checkpoint 1");
    close_world(world);
}

STOA_PREFAB(Mote, (f64, x), (f64, y));

STOA_SYSTEM(drift, Mote, (update, Mote, x), (update, Mote, y)) {
    for (uint32_t i = 0; i < it.count; i++) y[i] += ++x[i];
}

static void at_the_cap_a_checkpoint_is_refused_and_the_game_goes_on(void) {
    const stoa_bundle game = {.prefabs = STOA_LIST(Mote), .systems = STOA_LIST(drift)};
    stoa_world *world = open_with((stoa_world_desc){.game = &game, .memory_limit = 8 << 20});
    stoa_edit_begin(world);
    CHECK_EQUAL(stoa_spawn_entities(world, 20000, NULL, &(stoa_spawn_desc){.prefab = STOA_REF(Mote)}), 20000);
    stoa_edit_end(world);
    const stoa_snapshot *held = NULL;
    uint32_t count = 0;
    for (stoa_error error = {0}; !error.code; count++) {
        stoa_take_checkpoint(world, count);
        error = stoa_take_error(world);
        CHECK(!error.code || error.code == STOA_ERROR_OUT_OF_MEMORY);
        stoa_step(world);
        newest(world, &held);
    }
    CHECK(count > 4 && count < 25);
    for (int step = 0; step < 10; step++, newest(world, &held)) stoa_step(world);
    CHECK(!stoa_halted(world));
    stoa_restore_checkpoint(world, 2);
    CHECK_EQUAL(stoa_tick(world), 2);
    for (uint32_t key = 0; key < count; key++) stoa_release_checkpoint(world, key);
    stoa_take_checkpoint(world, 0);
    close_world(world);
}

static void free_foreign(stoa_world *world, void *object) {
    (void)world;
    free(object);
}
STOA_OBJECT(Foreign, int, free_foreign);
STOA_PREFAB(Keeper, (Foreign, thing));

static void an_object_from_malloc_refuses_a_checkpoint(void) {
    const stoa_bundle game = {.prefabs = STOA_LIST(Keeper)};
    stoa_world *world = open_edit(&game);
    stoa_set(world, stoa_spawn(world, Keeper), Keeper.thing, malloc(sizeof(int)));
    stoa_edit_end(world);
    stoa_take_checkpoint(world, 0);
    CHECK_ERROR(world, NOT_SAVEABLE, "Keeper.thing");
    close_world(world);
}

static void checking_restores_changes_nothing_in_a_sound_game(void) {
    stoa_world *plain = open_world(STOA_REF(busy_game));
    stoa_world *checked = open_with((stoa_world_desc){.game = STOA_REF(busy_game), .seed = 1, .check_restore = 4});
    CHECK(run_for(checked, 80) == run_for(plain, 80));
    close_world(plain);
    close_world(checked);
}

static double hidden;

STOA_SYSTEM(cheat, Mote, (update, Mote, y)) {
    for (uint32_t i = 0; i < it.count; i++) y[i] = ++hidden;
}

static void checking_restores_names_the_column_that_a_global_reaches(void) {
    const stoa_bundle game = {.prefabs = STOA_LIST(Mote), .systems = STOA_LIST(cheat)};
    stoa_world *world = open_with((stoa_world_desc){.game = &game, .check_restore = 4});
    run_for(world, 3);
    stoa_edit_begin(world);
    stoa_spawn(world, Mote);
    stoa_edit_end(world);
    run_for(world, 3);
    CHECK_ERROR(world, DIVERGED, "Mote.y differs at tick");
    CHECK_EQUAL(stoa_tick(world), 6);
    close_world(world);
}

STOA_COMMAND(feed, (u32, amount)) {
    stoa_state(world, Tally)->sum += args->amount;
}

static void the_game_resumes_from_any_tick_of_the_history(void) {
    const stoa_bundle game = {.bundles = STOA_LIST(busy_game), .commands = STOA_LIST(feed)};
    stoa_world *world = open_with((stoa_world_desc){.game = &game, .paused = true});
    SEND(world, "stoaKeepHistory", uint32_t, 64 << 20);
    stoa_advance(world, 0);
    uint64_t hashes[101];
    for (uint32_t tick = 1; tick <= 100; tick++) {
        if (tick % 9 == 0) SEND(world, "feed", uint32_t, tick);
        stoa_step(world);
        hashes[tick] = stoa_hash(world);
    }
    for (uint32_t tick = 97; tick < 100; tick -= 19) {
        SEND(world, "stoaResumeAt", uint32_t, tick);
        stoa_advance(world, 0);
        CHECK_EQUAL(stoa_tick(world), tick);
        CHECK(stoa_hash(world) == hashes[tick]);
        CHECK_SOUND(world);
    }
    close_world(world);
}

RUN_TESTS(a_checkpoint_survives_any_number_of_restores, checkpoints_can_be_taken_restored_and_released_in_any_order,
          a_system_s_requests_are_served_as_its_step_ends, at_the_cap_a_checkpoint_is_refused_and_the_game_goes_on,
          an_object_from_malloc_refuses_a_checkpoint, checking_restores_changes_nothing_in_a_sound_game,
          checking_restores_names_the_column_that_a_global_reaches, the_game_resumes_from_any_tick_of_the_history);

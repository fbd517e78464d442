// How wall-clock time buys steps, and what the same inputs come to.
#include "stoa/math.h"
#include "support/editing.h"
#include "support/mail.h"

#include <math.h>
#include <stdlib.h>

STOA_STRUCT(Score, (i32, points), (string, title, "none"));
STOA_CHANNEL(noise, u32);
STOA_EVENT(Bump, (i32, by, 1));

STOA_LISTENER(count_bump, Bump) {
    stoa_state(world, Score)->points += event->by;
}

STOA_COMPONENT(Glow, (f32, heat, 1));
STOA_PREFAB(Mote, (f32, x), (f32, shown), (i32, age), (bool, odd), .open = true, .listeners = STOA_LIST(count_bump));

STOA_COROUTINE(expire) {
    STOA_BEGIN;
    STOA_WAIT_SECONDS(0.2);
    stoa_destroy(world, it->owner);
    STOA_END;
}

STOA_TASK(breed) {
    stoa_entity mote =
        stoa_spawn(world, Mote, .name = "mote",
                   .values = STOA_VALUES((Mote.x, stoa_random(world)), (Mote.odd, stoa_tick(world) % 2)));
    stoa_start(world, mote, expire);
    stoa_entity child = stoa_spawn(world, Mote, .parent = mote);
    stoa_add(world, child, Glow);
    stoa_send(world, child, Bump);
    stoa_emit(world, Bump, .by = 2);
}

STOA_SYSTEM(drift, Mote, (rewrite, Mote, x), (update, Mote, age)) {
    for (uint32_t i = 0; i < it.count; i++) next_x[i] = x[i] + stoa_sin(x[i] * (float)++age[i]) * it.dt;
}

STOA_SYSTEM(derive, Mote, (read, Mote, x), (update, Mote, shown), .phases = STOA_LATE) {
    for (uint32_t i = 0; i < it.count; i++) shown[i] = x[i] * 2;
}

// Depends on the spawn before it, and on what the late system made of that.
STOA_COMMAND(follow) {
    float total = 1;
    STOA_EACH(world, mote, Mote) total += stoa_get(world, mote, Mote.x) + stoa_get(world, mote, Mote.shown);
    stoa_start(world, stoa_spawn(world, Mote, .values = STOA_VALUES((Mote.x, total))), expire);
}

STOA_GAME(.states = STOA_KINDS(Score), .components = STOA_LIST(Glow), .systems = STOA_LIST(breed, drift, derive),
          .commands = STOA_LIST(follow), .channels = STOA_LIST(noise), .coroutines = STOA_LIST(expire));

static void fractions_of_a_step_add_up(void) {
    stoa_world *world = open_world(&stoa_game);
    CHECK_NEAR(stoa_advance(world, 0.01), 1.0 / 60 - 0.01, 1e-9);
    CHECK_EQUAL(stoa_tick(world), 0);
    for (int i = 0; i < 144; i++) stoa_advance(world, 1.0 / 144);
    CHECK_EQUAL(stoa_tick(world), 60);
    CHECK_NEAR(stoa_time(world), 1, 0);
    close_world(world);
}

static void steps_beyond_the_cap_are_dropped_and_counted(void) {
    stoa_world *world = open_world(&stoa_game);
    const stoa_snapshot *held = NULL;
    stoa_advance(world, 1);
    stoa_advance(world, 0.5);
    stoa_stats stats = newest(world, &held)->stats;
    CHECK(stats.steps == 5 && stats.dropped_steps == 25 && stats.total_dropped_steps == 80);
    stoa_advance(world, 0);
    CHECK_EQUAL(stoa_tick(world), 10);
    close_world(world);
}

static void a_game_sets_its_own_rate_and_cap(void) {
    stoa_bundle game = {.steps_per_second = 20, .max_steps = 8};
    stoa_world *world = open_world(&game);
    stoa_advance(world, 0.25);
    CHECK_EQUAL(stoa_tick(world), 5);
    stoa_advance(world, 10);
    CHECK_EQUAL(stoa_tick(world), 13);
    close_world(world);
}

static void nonsense_time_buys_nothing(void) {
    stoa_world *world = open_world(&stoa_game);
    stoa_advance(world, -1);
    stoa_advance(world, NAN);
    stoa_advance(world, INFINITY);
    stoa_advance(world, 1.0 / 60);
    CHECK_EQUAL(stoa_tick(world), 1);
    close_world(world);
}

static void the_time_scale_stretches_the_clock(void) {
    stoa_world *world = open_world(&stoa_game);
    SEND(world, "stoaTimeScale", double, 0);
    CHECK(stoa_advance(world, 1.0 / 60) < 0);
    SEND(world, "stoaTimeScale", double, 4);
    stoa_advance(world, 1);
    CHECK_EQUAL(stoa_tick(world), 1);
    stoa_advance(world, 0.05);
    CHECK_EQUAL(stoa_tick(world), 13);
    close_world(world);
}

static void a_suspended_world_answers_commands_and_keeps_its_own_pause(void) {
    stoa_world *world = open_world(&stoa_game);
    const stoa_snapshot *held = NULL;
    stoa_suspend(world, true);
    SEND_BARE(world, "follow");
    CHECK(stoa_advance(world, 1) < 0);
    newest(world, &held);
    CHECK(!held->paused && held->tick == 0 && held->entity_count == 1);
    stoa_suspend(world, false);
    stoa_advance(world, 1.0 / 60);
    CHECK_EQUAL(stoa_tick(world), 1);
    close_world(world);
}

static void a_paused_world_runs_commands_and_late_systems_and_publishes(void) {
    stoa_world *world = open_world(&stoa_game);
    const stoa_snapshot *held = NULL;
    uint64_t sequence = newest(world, &held)->sequence;
    SEND_BARE(world, "stoaPause");
    SEND_BARE(world, "follow");
    CHECK(stoa_advance(world, 1) < 0);
    CHECK_EQUAL(stoa_get(world, stoa_first(world, Mote), Mote.shown), 2);
    newest(world, &held);
    CHECK(held->paused && held->tick == 0 && held->sequence == sequence + 1 && held->entity_count == 1);
    SEND_BARE(world, "stoaResume");
    stoa_advance(world, 1);
    stoa_advance(world, 1.0 / 60);
    CHECK_EQUAL(stoa_tick(world), 1);
    close_world(world);
}

static void the_step_command_ignores_the_cap_and_answers_when_done(void) {
    stoa_world *world = open_world(&stoa_game);
    uint32_t serial = SEND(world, "stoaStep", uint32_t, 50);
    stoa_advance(world, 1);
    CHECK_EQUAL(stoa_tick(world), 50);
    CHECK_EQUAL(expect_mail(world, stoa_message_type_reply).head.serial, serial);
    close_world(world);
}

static uint64_t hash_after_script(int batch) {
    const char *const script[] = {"follow", "follow", "stoaStep", "follow", "follow", "follow", "stoaStep", "follow"};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .paused = true}, NULL);
    for (int i = 0; i < 8; i++) {
        SEND(world, script[i], uint32_t, 7);
        if (i % batch == batch - 1) stoa_advance(world, 0.3);
    }
    while (stoa_advance(world, 0.3) >= 0) continue;
    CHECK_EQUAL(stoa_tick(world), 14);
    uint64_t hash = stoa_hash(world);
    close_world(world);
    return hash;
}

static void batching_commands_never_changes_a_result(void) {
    for (int batch = 2; batch < 10; batch++) CHECK(hash_after_script(batch) == hash_after_script(1));
}

static void two_worlds_agree_however_their_steps_are_batched(void) {
    stoa_world *one = open_world(&stoa_game), *two = open_world(&stoa_game);
    for (int i = 0; i < 10; i++) {
        stoa_advance(one, 4.0 / 60);
        CHECK(stoa_hash(one) != stoa_hash(two));
        for (int j = 0; j < 4; j++) stoa_step(two);
        CHECK(stoa_hash(one) == stoa_hash(two));
    }
    close_world(one);
    stoa_step(two);
    close_world(two);
}

static void the_hash_follows_the_simulation_and_not_channels(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity mote = stoa_spawn(world, Mote), other = stoa_spawn(world, Mote);
    for (int change = 0; change < 10; change++) {
        settle(world);
        uint64_t before = stoa_hash(world);
        if (change == 0) stoa_show(world, noise, 1);
        if (change == 1) stoa_set(world, mote, Mote.odd, true);
        if (change == 2) stoa_state(world, Score)->title = "won";
        if (change == 3) stoa_random(world);
        if (change == 4) stoa_add(world, mote, Glow);
        if (change == 5) stoa_attach(world, mote, other);
        if (change == 6) stoa_set_name(world, mote, "named");
        if (change == 7) stoa_start(world, mote, expire);
        if (change == 8) stoa_enable_system(world, "drift", false);
        if (change == 9) stoa_destroy(world, mote);
        settle(world);
        CHECK_EQUAL(stoa_hash(world) != before, change != 0);
    }
    close_edit(world);
}

// A change to this number breaks every recording that games have made.
static void the_hash_is_pinned(void) {
    stoa_world *world = open_world(&stoa_game);
    for (int i = 0; i < 600; i++) stoa_step(world);
    CHECK_EQUAL(stoa_hash(world), 5639936464220478888);
    close_world(world);
}

static void *allocate_counted(void *calls, size_t size) {
    ++*(int *)calls;
    return aligned_alloc(16, size);
}

static void release_counted(void *calls, void *memory) {
    ++*(int *)calls;
    free(memory);
}

static void a_steady_step_calls_no_allocator(void) {
    int calls = 0;
    stoa_world_desc desc = {.game = &stoa_game, .allocator = {allocate_counted, release_counted, &calls}};
    stoa_world *world = stoa_world_create(&desc, NULL);
    const stoa_snapshot *held = NULL;
    for (int i = 0; i < 400; i++) {
        if (i == 100) {
            CHECK(calls > 0);
            calls = 0;
        }
        stoa_step(world);
        if (i % 3 == 0) newest(world, &held);
    }
    CHECK_EQUAL(calls, 0);
    close_world(world);
}

RUN_TESTS(fractions_of_a_step_add_up, steps_beyond_the_cap_are_dropped_and_counted, a_game_sets_its_own_rate_and_cap,
          nonsense_time_buys_nothing, the_time_scale_stretches_the_clock,
          a_suspended_world_answers_commands_and_keeps_its_own_pause,
          a_paused_world_runs_commands_and_late_systems_and_publishes,
          the_step_command_ignores_the_cap_and_answers_when_done, batching_commands_never_changes_a_result,
          two_worlds_agree_however_their_steps_are_batched, the_hash_follows_the_simulation_and_not_channels,
          a_steady_step_calls_no_allocator, the_hash_is_pinned);

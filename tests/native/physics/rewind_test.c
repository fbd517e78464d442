// Physics in checkpoints, which are exact, and in saves, from which the solver is built again.
#include "support/trace.h"
#include "yard.h"

STOA_LISTENER(note_enter, ContactEnter) {
    if (event->collider == stoa_find(world, 0, "top")) trace("enter");
}

STOA_LISTENER(note_exit, ContactExit) {
    if (event->collider == stoa_find(world, 0, "top")) trace("exit");
}

static const stoa_bundle game = {.bundles = STOA_LIST(yard), .listeners = STOA_LIST(note_enter, note_exit)};

static uint64_t shower(stoa_world *world, int steps) {
    uint64_t sum = 0;
    for (stoa_entity last = 0; steps--; take_steps(world, 1)) {
        sum = sum * 31 + stoa_hash(world);
        if (steps % 4) continue;
        stoa_entity crate = SPAWN(Crate, (Transform.x, stoa_random_between(world, -30, 30)), (Transform.y, 40));
        if (steps % 20 == 0 && last) SPAWN(Link, (Joint.body, crate), (Joint.other, last));
        if (steps % 28 == 0 && last) stoa_destroy(world, last);
        last = crate;
    }
    return sum;
}

static void contacts_and_sleep_come_back_exactly(void) {
    stoa_world *world = open_yard(60);
    stoa_spawn(world, Floor);
    stoa_entity sleeper = SPAWN(Crate, (Transform.x, 200), (Transform.y, 5));
    shower(world, 120);
    CHECK(!stoa_get(world, sleeper, RigidBody.awake));
    stoa_edit_end(world);
    stoa_take_checkpoint(world, 0);
    uint64_t futures[3];
    for (int round = 0; round < 3; round++) {
        stoa_edit_begin(world);
        futures[round] = shower(world, 100);
        stoa_edit_end(world);
        stoa_restore_checkpoint(world, 0);
        CHECK(futures[round] == futures[0]);
    }
    close_world(world);
}

static stoa_world *reopen(stoa_world *world) {
    stoa_edit_end(world);
    stoa_bytes save = stoa_save_world(world);
    stoa_world *other = open_world(&game);
    CHECK(stoa_load_world(other, save) && stoa_hash(other) == stoa_hash(world));
    stoa_release(world, (void *)save.data);
    close_world(world);
    stoa_edit_begin(other);
    return other;
}

static void a_loaded_stack_sleeps_on_and_each_enter_gets_one_exit(void) {
    stoa_world *world = open_yard_of(&game, 60);
    stoa_spawn(world, Floor);
    SPAWN(Crate, (Transform.y, 5));
    stoa_entity top = stoa_spawn(world, Crate, .name = "top", .values = STOA_VALUES((Transform.y, 16)));
    take_steps(world, 120);
    CHECK_TRACE("enter");
    float y = stoa_get(world, top, Transform.y);
    world = reopen(world);
    take_steps(world, 10);
    CHECK(!stoa_get(world, top, RigidBody.awake) && stoa_get(world, top, Transform.y) == y);
    CHECK_TRACE("");
    stoa_apply_impulse(world, top, (stoa_vec2){0, 50});
    world = reopen(world);
    take_steps(world, 1);
    CHECK_NEAR(stoa_get(world, top, RigidBody.velocity_y), 49, 0.01);
    world = reopen(world);
    take_steps(world, 10);
    CHECK_TRACE("exit");
    CHECK_NEAR(stoa_get(world, top, RigidBody.velocity_y), 39, 0.01);
    close_edit(world);
}

RUN_TESTS(contacts_and_sleep_come_back_exactly, a_loaded_stack_sleeps_on_and_each_enter_gets_one_exit);

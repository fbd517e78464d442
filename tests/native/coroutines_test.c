// Scripts that wait. One that resumes in step n + 1 sees tick n, since it runs before the tick goes up.
#include "support/editing.h"
#include "support/mail.h"
#include "support/trace.h"

STOA_STRUCT(Gate, (bool, open));
STOA_PREFAB(Puppet);

STOA_COROUTINE(count, (string, name, "n"), (u32, to, 2), (u32, at)) {
    STOA_BEGIN;
    for (; my->at < my->to; my->at++) {
        trace("%s%u", my->name, my->at);
        STOA_WAIT_STEP();
    }
    STOA_END;
}

STOA_COROUTINE(nap, (f32, seconds)) {
    STOA_BEGIN;
    STOA_WAIT_SECONDS(my->seconds);
    trace("%u", stoa_tick(world) + 1);
    STOA_END;
}

STOA_COROUTINE(pass_gate) {
    STOA_BEGIN;
    STOA_WAIT_UNTIL(stoa_state(world, Gate)->open);
    trace("opened");
    STOA_WAIT_WHILE(stoa_state(world, Gate)->open);
    trace("shut");
    STOA_END;
}

STOA_COROUTINE(outer) {
    STOA_BEGIN;
    STOA_AWAIT(count, .to = 0);
    STOA_AWAIT(count, .name = "inner", .to = 2);
    trace("done");
    STOA_END;
}

STOA_COROUTINE(quit) {
    STOA_BEGIN;
    stoa_stop_coroutine(world, it->id);
    STOA_WAIT_STEP();
    trace("resumed");
    STOA_END;
}

STOA_COMMAND(begin) {
    stoa_start(world, 0, count);
}

static void start_counting(stoa_world *world, stoa_scene_id scene) {
    (void)scene;
    stoa_start(world, 0, count, .name = "scene", .to = 9);
}
STOA_SCENE(Show, .on_mount = start_counting);

STOA_GAME(.states = STOA_KINDS(Gate), .prefabs = STOA_LIST(Puppet), .commands = STOA_LIST(begin),
          .coroutines = STOA_LIST(count, nap, pass_gate, outer, quit), .scenes = STOA_LIST(Show));

static void coroutines_run_at_once_and_resume_in_the_order_of_starting(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_coroutine_id first = stoa_start(world, 0, count);
    stoa_coroutine_id second = stoa_start(world, 0, count, .name = "m", .to = 3);
    CHECK_TRACE("n0 m0");
    take_steps(world, 2);
    CHECK_TRACE("n1 m1 m2");
    CHECK(!stoa_coroutine_running(world, first) && stoa_coroutine_running(world, second));
    close_edit(world);
}

static void one_that_a_command_starts_waits_for_the_next_step(void) {
    stoa_world *world = open_world(&stoa_game);
    SEND_BARE(world, "begin");
    stoa_step(world);
    CHECK_TRACE("n0");
    stoa_step(world);
    CHECK_TRACE("n1");
    close_world(world);
}

static void seconds_are_rounded_up_to_whole_steps(void) {
    stoa_world *world = open_edit(&stoa_game);
    const float waits[] = {-1, 0, 0.02f, 0.1f, 0.5f, 1e30f};
    for (int i = 0; i < 6; i++) stoa_start(world, 0, nap, .seconds = waits[i]);
    take_steps(world, 40);
    CHECK_TRACE("1 1 2 6 30");
    close_edit(world);
}

static void conditions_are_tested_now_and_at_each_step(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_start(world, 0, pass_gate);
    take_steps(world, 2);
    CHECK_TRACE("");
    stoa_state(world, Gate)->open = true;
    stoa_start(world, 0, pass_gate);
    CHECK_TRACE("opened");
    take_steps(world, 2);
    CHECK_TRACE("opened");
    stoa_state(world, Gate)->open = false;
    take_steps(world, 1);
    CHECK_TRACE("shut shut");
    close_edit(world);
}

static void an_outer_coroutine_goes_on_as_soon_as_its_nested_one_ends(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_start(world, 0, outer);
    take_steps(world, 1);
    CHECK_TRACE("inner0 inner1");
    take_steps(world, 1);
    CHECK_TRACE("done");
    close_edit(world);
}

static void stopping_takes_the_nested_and_resumes_the_outer(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_coroutine_id stopped = stoa_start(world, 0, outer), resumed = stoa_start(world, 0, outer);
    stoa_stop_coroutine(world, stopped);
    stoa_stop_coroutine(world, stopped);
    // Ids count up, and the first nested one has finished.
    stoa_stop_coroutine(world, resumed + 2);
    stoa_start(world, 0, quit);
    take_steps(world, 3);
    CHECK_TRACE("inner0 inner0 done");
    close_edit(world);
}

static void a_coroutine_ends_with_its_entity_or_scene(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity puppet = stoa_spawn(world, Puppet);
    stoa_coroutine_id script = stoa_start(world, puppet, outer);
    stoa_unload_scene(world, stoa_load(world, Show));
    stoa_destroy(world, puppet);
    CHECK(!stoa_coroutine_running(world, script));
    take_steps(world, 3);
    CHECK_TRACE("inner0 scene0");
    CHECK(!stoa_start(world, puppet, count));
    CHECK_ERROR(world, STALE_ENTITY, "start a coroutine");
    close_edit(world);
}

static void members_that_are_left_out_keep_their_defaults(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_start(world, 0, count, .at = 1);
    stoa_start(world, 0, count, .name = "none", .to = 0);
    stoa_start(world, 0, count, .name = "two");
    take_steps(world, 3);
    CHECK_TRACE("n1 two0 two1");
    close_edit(world);
}

RUN_TESTS(members_that_are_left_out_keep_their_defaults, coroutines_run_at_once_and_resume_in_the_order_of_starting,
          one_that_a_command_starts_waits_for_the_next_step, seconds_are_rounded_up_to_whole_steps,
          conditions_are_tested_now_and_at_each_step, an_outer_coroutine_goes_on_as_soon_as_its_nested_one_ends,
          stopping_takes_the_nested_and_resumes_the_outer, a_coroutine_ends_with_its_entity_or_scene);

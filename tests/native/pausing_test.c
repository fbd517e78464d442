// Pausing one scene while the world goes on.
#include "support/editing.h"
#include "support/trace.h"

STOA_STRUCT(Counts, (u32, tasks), (u32, behaviours), (u32, late));
STOA_EVENT(Wind, (u32, turns, 3), (u32, force));

static void tick_over(stoa_world *world, const stoa_actor *it) {
    (void)it;
    stoa_state(world, Counts)->behaviours++;
}
STOA_BEHAVIOUR(Ticking, .on_step = tick_over);

STOA_LISTENER(wind_up, Wind) {
    trace("wound%ux%u", event->turns, event->force);
}
STOA_PREFAB(Clock, (u32, ticks), .behaviours = STOA_LIST(Ticking), .listeners = STOA_LIST(wind_up));

STOA_SYSTEM(run_clocks, Clock, (update, Clock, ticks)) {
    for (uint32_t i = 0; i < it.count; i++) ticks[i]++;
}

STOA_SYSTEM(read_clocks, Clock, .phases = STOA_LATE) {
    if (it.dt > 0) stoa_state(world, Counts)->late += it.count;
}

STOA_TASK(keep_house) {
    stoa_state(world, Counts)->tasks++;
}

STOA_COROUTINE(ring) {
    STOA_BEGIN;
    STOA_WAIT_SECONDS(4.0 / 60);
    trace("rang");
    STOA_END;
}

STOA_SCENE(Room, .systems = STOA_LIST(keep_house));
STOA_GAME(.states = STOA_KINDS(Counts), .scenes = STOA_LIST(Room), .systems = STOA_LIST(run_clocks, read_clocks),
          .coroutines = STOA_LIST(ring));

static void a_paused_scene_stands_still_while_another_runs(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_scene_id still = stoa_load(world, Room), busy = stoa_load(world, Room);
    stoa_entity stopped = stoa_spawn(world, Clock, .scene = still), going = stoa_spawn(world, Clock, .scene = busy);
    stoa_pause_scene(world, still, true);
    CHECK(stoa_scene_paused(world, still) && !stoa_scene_paused(world, busy));
    take_steps(world, 5);
    CHECK_EQUAL(stoa_get(world, stopped, Clock.ticks), 0);
    CHECK_EQUAL(stoa_get(world, going, Clock.ticks), 5);
    CHECK_EQUAL(stoa_state(world, Counts)->tasks, 5);
    CHECK_EQUAL(stoa_state(world, Counts)->behaviours, 5);
    CHECK_EQUAL(stoa_state(world, Counts)->late, 10);
    stoa_send(world, stopped, Wind, .force = 7);
    CHECK_TRACE("wound3x7");

    uint64_t while_paused = stoa_hash(world);
    stoa_pause_scene(world, still, false);
    CHECK(stoa_hash(world) != while_paused);
    take_steps(world, 2);
    CHECK_EQUAL(stoa_get(world, stopped, Clock.ticks), 2);
    close_edit(world);
}

static void a_coroutine_keeps_the_time_that_it_had_left(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_scene_id room = stoa_load(world, Room);
    stoa_start(world, stoa_spawn(world, Clock, .scene = room), ring);
    take_steps(world, 1);
    stoa_pause_scene(world, room, true);
    take_steps(world, 10);
    stoa_pause_scene(world, room, false);
    take_steps(world, 2);
    CHECK_TRACE("");
    take_steps(world, 1);
    CHECK_TRACE("rang");
    close_edit(world);
}

static void only_a_loaded_scene_can_be_paused(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_pause_scene(world, STOA_WORLD_SCENE, true);
    CHECK_ERROR(world, BAD_ARGUMENT, "can't be paused");
    stoa_scene_id room = stoa_load(world, Room);
    stoa_unload_scene(world, room);
    stoa_pause_scene(world, room, true);
    CHECK_ERROR(world, STALE_SCENE, "is not loaded");
    close_edit(world);
}

RUN_TESTS(a_paused_scene_stands_still_while_another_runs, a_coroutine_keeps_the_time_that_it_had_left,
          only_a_loaded_scene_can_be_paused);

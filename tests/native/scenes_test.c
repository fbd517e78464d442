// Loading and unloading scenes.
#include "runtime/runtime.h"
#include "support/editing.h"
#include "support/trace.h"

STOA_STRUCT(Den, (u32, bats, 2));
STOA_STRUCT(Flights, (u32, count));
STOA_PREFAB(Bat, (i32, flaps));

static void fill(stoa_world *world, stoa_scene_id scene) {
    CHECK_EQUAL(stoa_current_scene(world), scene);
    stoa_spawn_many(world, stoa_state(world, Den)->bats, NULL, Bat, .name = "bat");
}

STOA_SYSTEM(fly, Bat, (update, Bat, flaps), .state = STOA_KIND(Flights)) {
    for (uint32_t i = 0; i < it.count; i++) flaps[i]++;
    stoa_state(world, Flights)->count += it.count;
}

STOA_SCENE(Cave, .systems = STOA_LIST(fly), .state = STOA_KIND(Den), .on_mount = fill);

static void haunt(stoa_world *world, stoa_entity ghost) {
    (void)ghost;
    trace("haunted%d", stoa_spawn(world, Bat) != 0);
}
STOA_PREFAB(Ghost, .on_unmount = haunt);

static void open_crypt(stoa_world *world, stoa_scene_id scene) {
    trace("mount%u", scene);
    stoa_spawn(world, Ghost);
}

static void close_crypt(stoa_world *world, stoa_scene_id scene) {
    trace("unmount%u", scene);
    CHECK(stoa_first_in(world, Ghost, scene));
    stoa_unload_scene(world, scene);
}

static void note_load(stoa_world *world, stoa_scene_id scene) {
    trace("loaded%s", stoa_scene_declaration(world, scene)->name);
}

static void note_unload(stoa_world *world, stoa_scene_id scene) {
    trace("unloading%s", stoa_scene_declaration(world, scene)->name);
}

STOA_SCENE(Crypt, .prefabs = STOA_LIST(Ghost, Bat), .on_mount = open_crypt, .on_unmount = close_crypt);
STOA_OBSERVER(porter, .on_scene_load = note_load, .on_scene_unload = note_unload);

STOA_TASK(leave) {
    trace("leave%u", it.scene);
    stoa_unload_scene(world, stoa_current_scene(world));
}
STOA_SCENE(Door, .systems = STOA_LIST(leave));
STOA_GAME(.scenes = STOA_LIST(Cave, Door));

static void each_load_has_its_own_entities_state_and_systems(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_scene_id small = stoa_load(world, Cave), large = stoa_load_scene(world, STOA_REF(Cave), &(Den){5});
    stoa_entity stray = stoa_spawn(world, Bat);
    take_steps(world, 3);
    CHECK_EQUAL(stoa_count(world, Bat), 8);
    CHECK_EQUAL(stoa_count_in(world, Bat, small), 2);
    CHECK_EQUAL(((Flights *)stoa_state_in(world, STOA_KIND(Flights), small))->count, 6);
    CHECK_EQUAL(((Flights *)stoa_state_in(world, STOA_KIND(Flights), large))->count, 15);
    STOA_EACH_IN(world, bat, Bat, large) trace("%d", stoa_get(world, bat, Bat.flaps));
    CHECK_TRACE("3 3 3 3 3");
    CHECK(stoa_get(world, stray, Bat.flaps) == 0 && stoa_scene_of(world, stray) == STOA_WORLD_SCENE);
    CHECK_EQUAL(stoa_scene_of(world, stoa_find(world, large, "bat")), large);
    close_edit(world);
}

static void a_scenes_state_is_found_unaided_only_if_there_is_one_load(void) {
    stoa_world *world = open_edit(&stoa_game);
    CHECK_EQUAL(stoa_state(world, Den)->bats, 2);
    CHECK_ERROR(world, STALE_SCENE, "Den");
    stoa_load_scene(world, STOA_REF(Cave), &(Den){1});
    CHECK_EQUAL(stoa_state(world, Den)->bats, 1);
    stoa_load(world, Cave);
    (void)stoa_state(world, Den);
    CHECK_ERROR(world, BAD_ARGUMENT, "2 scenes have the state Den");
    close_edit(world);
}

static void loads_are_listed_and_their_handles_never_reused(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_scene_id first = stoa_load(world, Cave), second = stoa_load(world, Cave);
    stoa_entity bat = stoa_find(world, first, "bat");
    stoa_unload_scene(world, first);
    CHECK(!stoa_scene_loaded(world, first) && !stoa_alive(world, bat));
    settle(world);
    stoa_unload_scene(world, first);
    stoa_scene_id third = stoa_load(world, Cave);
    CHECK(third != first && stoa_next_scene(world, STOA_WORLD_SCENE) == second);
    CHECK(stoa_next_scene(world, second) == third && !stoa_next_scene(world, third));
    CHECK(!stoa_scene_declaration(world, STOA_WORLD_SCENE));
    stoa_unload_scene(world, STOA_WORLD_SCENE);
    CHECK_ERROR(world, BAD_ARGUMENT, "own scene");
    close_edit(world);
}

static void hooks_run_in_order_and_nothing_spawns_into_an_ended_scene(void) {
    stoa_bundle game = {.systems = STOA_LIST(porter), .first_scene = STOA_REF(Crypt)};
    stoa_world *world = open_edit(&game);
    CHECK_TRACE("mount2 loadedCrypt");
    stoa_unload_scene(world, 2);
    settle(world);
    CHECK_TRACE("unloadingCrypt unmount2 haunted0");
    CHECK_EQUAL(stoa_count(world, Bat), 0);
    close_edit(world);
}

static void a_scenes_system_ends_with_it(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_load(world, Door);
    stoa_load(world, Door);
    take_steps(world, 3);
    CHECK_TRACE("leave2 leave3");
    close_edit(world);
}

static void unloading_returns_every_page(void) {
    stoa_world *world = open_edit(&stoa_game);
    take_steps(world, 3);
    uint32_t pages = world->page_count;
    stoa_scene_id cave = stoa_load_scene(world, STOA_REF(Cave), &(Den){10000});
    take_steps(world, 3);
    CHECK(world->page_count > pages + 10);
    stoa_unload_scene(world, cave);
    take_steps(world, 3);
    // The name "bat" waits for a sweep of the strings.
    CHECK_EQUAL(world->page_count, pages + 1);
    close_edit(world);
}

RUN_TESTS(each_load_has_its_own_entities_state_and_systems, a_scenes_state_is_found_unaided_only_if_there_is_one_load,
          loads_are_listed_and_their_handles_never_reused, hooks_run_in_order_and_nothing_spawns_into_an_ended_scene,
          a_scenes_system_ends_with_it, unloading_returns_every_page);

#include "support/picture.h"

STOA_PREFAB(Dot, .has = STOA_LIST(Sprite));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera));
STOA_SCENE(Room, .prefabs = STOA_LIST(Dot, Eye));

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_2d), .scenes = STOA_LIST(Room)};

#define EYE(...) stoa_spawn(world, Eye, .values = STOA_VALUES(__VA_ARGS__))

static void check_point(stoa_vec2 point, float x, float y) {
    CHECK_NEAR(point.x, x, 1e-3);
    CHECK_NEAR(point.y, y, 1e-3);
}

static void the_canvas_maps_to_the_world_and_back(void) {
    stoa_world *world = open_edit(&game);
    set_canvas(world, 400, 200);
    take_steps(world, 1);
    check_point(stoa_canvas_to_world(world, (stoa_vec2){1, 0}), 200, -100);

    EYE((Camera.order, 2), (Camera.overlay, true));
    stoa_entity map = EYE((Camera.order, 1), (Camera.viewport, {0.75f, 0.5f, 0.25f, 0.5f}), (Camera.design_width, 1000),
                          (Camera.design_height, 500));
    EYE((Camera.zoom, 2), (Transform.x, 10), (Transform.rotation, STOA_PI / 2));
    settle(world);
    check_point(stoa_canvas_to_world(world, (stoa_vec2){1, 0.25f}), 35, 100);
    check_point(stoa_world_to_canvas(world, (stoa_vec2){35, 100}), 1, 0.25f);
    stoa_view view = stoa_view_at(world, (stoa_vec2){0.8f, 0.9f});
    CHECK(view.camera == map);
    check_point(stoa_canvas_to_world(world, (stoa_vec2){1, 1}), 500, 500);
    check_point(stoa_world_to_view(&view, (stoa_vec2){0, 0}), 0.875f, 0.75f);
    close_edit(world);
}

static void each_view_lists_its_own_scene_and_layers(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_scene_id rooms[] = {stoa_load(world, Room), stoa_load(world, Room)};
    for (uint32_t i = 0; i < 4; i++) {
        stoa_spawn(world, Dot, .scene = rooms[i / 2],
                   .values = STOA_VALUES((Sprite.tint, i), (Sprite.layer, i % 2 * 15)));
    }
    step_and_look(world, &seen);
    CHECK(seen.list->pass_count == 1 && seen.count == 4);

    stoa_spawn(world, Eye, .scene = rooms[0], .values = STOA_VALUES((Camera.order, 5)));
    stoa_spawn(world, Eye, .scene = rooms[1], .values = STOA_VALUES((Camera.layers, 1)));
    EYE((Camera.order, 9), (Camera.every_scene, true), (Camera.layers, 1 << 15));
    EYE((Camera.active, false));
    step_and_look(world, &seen);
    const uint32_t tints[] = {2, 0, 1, 1, 3}, counts[] = {1, 2, 2};
    CHECK(seen.list->pass_count == 3 && seen.count == 5);
    for (int i = 0; i < 5; i++) CHECK_EQUAL(seen.instances[i].tint, tints[i]);
    for (int i = 0; i < 3; i++) CHECK_EQUAL(seen.batches[seen.passes[i].first_batch].instance_count, counts[i]);
    close_edit(world);
}

static void a_camera_of_the_world_shows_the_scenes_that_have_none(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_scene_id rooms[] = {stoa_load(world, Room), stoa_load(world, Room)};
    for (uint32_t i = 0; i < 2; i++) stoa_spawn(world, Dot, .scene = rooms[i], .values = STOA_VALUES((Sprite.tint, i)));
    stoa_spawn(world, Eye);
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, 2);
    stoa_spawn(world, Eye, .scene = rooms[0], .values = STOA_VALUES((Camera.active, false)));
    step_and_look(world, &seen);
    CHECK(seen.count == 1 && seen.instances[0].tint == 1);
    close_edit(world);
}

static void a_camera_follows_with_slack_and_lag(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity hero = stoa_spawn(world, Dot, .values = STOA_VALUES((Transform.x, 500)));
    stoa_entity eye = EYE((Camera.target, hero), (Camera.slack_x, 10));
    step_and_look(world, &seen);
    CHECK(seen.passes->camera.x == 500 && seen.passes->previous_camera.x == 500);

    stoa_set(world, hero, Transform.x, 530);
    stoa_set(world, eye, Camera.zoom, 3);
    step_and_look(world, &seen);
    CHECK(seen.passes->camera.x == 520 && seen.passes->previous_camera.x == 500);
    CHECK(seen.passes->camera.zoom == 3 && seen.passes->previous_camera.zoom == 1);

    stoa_set(world, eye, Camera.lag, 0.5f);
    stoa_set(world, hero, Transform.y, 100);
    take_steps(world, 30);
    CHECK_NEAR(stoa_get(world, eye, Transform.y), 63.2, 0.1);
    stoa_destroy(world, hero);
    take_steps(world, 5);
    CHECK_NEAR(stoa_get(world, eye, Transform.y), 63.2, 0.1);
    close_edit(world);
}

static uint64_t hash_at_the_bounds(float canvas_width, float shown_x) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, canvas_width, 100);
    *stoa_state(world, Stage) = (Stage){.design_width = 100, .design_height = 100};
    EYE((Camera.target, stoa_spawn(world, Dot)), (Camera.bounds, {0, 0, 1000, 80}));
    step_and_look(world, &seen);
    CHECK(seen.passes->camera.x == shown_x && seen.passes->camera.y == 40);
    uint64_t hash = stoa_hash(world);
    close_edit(world);
    return hash;
}

static void bounds_hold_on_any_canvas_and_keep_it_out_of_the_hash(void) {
    CHECK(hash_at_the_bounds(100, 50) == hash_at_the_bounds(300, 150));
}

static void a_shake_dies_away_and_moves_only_the_picture(void) {
    stoa_world *world = open_edit(&game), *calm = open_edit(&game);
    picture seen = {0};
    stoa_entity eye = stoa_spawn(world, Eye);
    stoa_shake(world, eye, 10, 0.5f);
    stoa_shake(world, eye, 1, 5);
    float furthest = 0, last = 0;
    for (int step = 1; step <= 31; step++) {
        step_and_look(world, &seen);
        if (step > 1) CHECK_NEAR(seen.passes->previous_camera.x, last, 1e-3);
        last = seen.passes->camera.x;
        furthest = stoa_max(furthest, stoa_abs(last));
        check_point(stoa_view_of(world, eye).centre, 0, 0);
    }
    CHECK(furthest > 4 && furthest <= 10 && last == 0);
    CHECK_EQUAL(stoa_random_bits(world), stoa_random_bits(calm));
    stoa_shake(world, eye, -1, 1);
    CHECK_ERROR(world, BAD_ARGUMENT, "shake");
    close_edit(world);
    close_edit(calm);
}

static void too_many_cameras_are_reported(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_spawn_many(world, STOA_MAX_VIEWS + 1, NULL, Eye);
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.list->pass_count, STOA_MAX_VIEWS);
    CHECK_ERROR(world, LIMIT, "17 cameras");
    close_edit(world);
}

RUN_TESTS(a_camera_of_the_world_shows_the_scenes_that_have_none, the_canvas_maps_to_the_world_and_back,
          each_view_lists_its_own_scene_and_layers, a_camera_follows_with_slack_and_lag,
          bounds_hold_on_any_canvas_and_keep_it_out_of_the_hash, a_shake_dies_away_and_moves_only_the_picture,
          too_many_cameras_are_reported);

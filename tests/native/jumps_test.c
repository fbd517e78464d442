// What jumps from one step to the next is drawn at rest, and all else is interpolated.
#include "support/picture.h"

STOA_PREFAB(Dot, .has = STOA_LIST(Sprite, Animator));
STOA_PREFAB(Label, .has = STOA_LIST(Text, Animator), .values = STOA_VALUES((Text.text, "a")));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera, Animator));

#define ACROSS STOA_TRACKS(STOA_TRACK(Transform.x, (0, -200), (0.4, 200)))
#define STAIRS STOA_TRACKS(STOA_TRACK(Transform.x, (0, 0), (0.2, 8), (0.2, 50), (0.4, 90, STOA_EASE_HOLD), (0.5, 0)))
STOA_TIMELINE(scroll, .tracks = ACROSS, .repeat = STOA_LOOP);
STOA_TIMELINE(swing, .tracks = ACROSS, .repeat = STOA_PING_PONG);
STOA_TIMELINE(climb, .tracks = STAIRS);
STOA_TIMELINE(climb_again, .tracks = STAIRS, .repeat = STOA_LOOP);
STOA_TIMELINE(climb_back, .tracks = STAIRS, .repeat = STOA_PING_PONG);
STOA_TIMELINE(spin, .tracks = STOA_TRACKS(STOA_TRACK(Transform.rotation, (0, 0), (0.4, 6.283))), .repeat = STOA_LOOP);
STOA_TIMELINE(close_in, .tracks = STOA_TRACKS(STOA_TRACK(Camera.zoom, (0, 1), (0.3, 4), (0.5, 9, STOA_EASE_HOLD))));

static const stoa_bundle game = {
    .bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Dot, Label, Eye), .steps_per_second = 10};

static float back(uint16_t top_half) {
    uint32_t bits = (uint32_t)top_half << 16;
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

static void a_figure_that_turns_round_keeps_its_size_and_its_pace(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity figure = stoa_spawn(world, Dot, .values = STOA_VALUES((Sprite.pivot_x, 0)));
    stoa_entity arm = stoa_spawn(world, Dot, .values = STOA_VALUES((Transform.x, 30), (Transform.rotation, 1)));
    stoa_entity name = stoa_spawn(world, Label, .values = STOA_VALUES((Transform.x, 5)));
    stoa_attach(world, arm, figure);
    stoa_attach(world, name, arm);
    stoa_entity loner = stoa_spawn(world, Dot, .values = STOA_VALUES((Sprite.pivot_y, 0)));
    take_steps(world, 2);
    stoa_set(world, figure, Transform.scale_x, -1);
    stoa_set(world, name, Transform.scale_x, -1);
    stoa_set(world, loner, Transform.scale_y, -1);
    stoa_set(world, figure, Transform.x, 4);
    stoa_set(world, loner, Transform.x, 4);
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, 4);
    for (const stoa_draw_instance *each = seen.instances; each < seen.instances + 4; each++) {
        CHECK(each->back_width == 0 && each->back_height == 0 && each->previous_rotation == each->rotation);
        CHECK_NEAR(back(each->back_x), -4, 1e-4);
        CHECK_NEAR(back(each->back_y), 0, 1e-4);
    }
    CHECK(stoa_get(world, arm, WorldTransform.previous_x) == 30);
    close_edit(world);
}

// `steps` has a J for each step that is a jump, and a dot for one that is interpolated.
static void check_jumps(const stoa_timeline *timeline, float speed, const char *steps) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity mover = stoa_spawn(world, Dot, .values = STOA_VALUES((Transform.x, 77)));
    stoa_attach(world, stoa_spawn(world, Label), mover);
    take_steps(world, 2);
    stoa_animate_entity(world, mover, &(stoa_animate_desc){.timeline = timeline, .speed = speed});
    for (; *steps; steps++) {
        float before = stoa_get(world, mover, Transform.x);
        *stoa_update(world, mover, Transform.y) += 2;
        step_and_look(world, &seen);
        for (const stoa_draw_instance *each = seen.instances; each < seen.instances + 2; each++) {
            CHECK_NEAR(back(each->back_x), *steps == 'J' ? 0 : before - each->x, 0.3);
            CHECK_NEAR(back(each->back_y), -2, 0);
        }
    }
    close_edit(world);
}

static void a_timeline_jumps_at_its_start_its_wrap_and_its_held_keys(void) {
    check_jumps(STOA_REF(scroll), 1, "J..J...J.");
    check_jumps(STOA_REF(scroll), -1, "J...J...J");
    check_jumps(STOA_REF(swing), 1, "J........");
    check_jumps(STOA_REF(climb), 1, "JJ.J...");
    check_jumps(STOA_REF(climb_again), 1, "JJ.J..J.J.");
    check_jumps(STOA_REF(climb_back), 1, "JJ.J..J.J..J");
}

static void a_whole_turn_is_no_jump(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_animate(world, stoa_spawn(world, Dot), spin);
    take_steps(world, 3);
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.instances->rotation, 0);
    CHECK_NEAR(seen.instances->previous_rotation, 49152, 3);
    close_edit(world);
}

static void a_camera_jumps_with_its_timeline(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity eye = stoa_spawn(world, Eye);
    stoa_animate(world, eye, scroll);
    take_steps(world, 3);
    step_and_look(world, &seen);
    CHECK(seen.passes->camera.x == -200 && seen.passes->previous_camera.x == -200);

    stoa_animate(world, eye, close_in);
    take_steps(world, 2);
    const float zooms[][2] = {{3, 4}, {4, 4}, {9, 9}, {9, 9}};
    for (int step = 0; step < 4; step++) {
        step_and_look(world, &seen);
        if (step != 1) CHECK_NEAR(seen.passes->previous_camera.zoom, zooms[step][0], 1e-4);
        CHECK_NEAR(seen.passes->camera.zoom, zooms[step][1], 1e-4);
    }
    close_edit(world);
}

static void a_camera_with_no_lag_jumps_with_its_target(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity target = stoa_spawn(world, Dot);
    stoa_spawn(world, Eye, .values = STOA_VALUES((Camera.target, target), (Camera.lag, 0)));
    take_steps(world, 2);
    stoa_teleport(world, target, (stoa_vec2){900, 0});
    step_and_look(world, &seen);
    CHECK(seen.passes->camera.x == 900 && seen.passes->previous_camera.x == 900);
    stoa_set(world, target, Transform.x, 910);
    step_and_look(world, &seen);
    CHECK(seen.passes->camera.x == 910 && seen.passes->previous_camera.x == 900);

    stoa_animate(world, target, scroll);
    for (int step = 0; step < 9; step++) {
        step_and_look(world, &seen);
        CHECK(seen.passes->previous_camera.x <= seen.passes->camera.x);
    }
    close_edit(world);
}

RUN_TESTS(a_figure_that_turns_round_keeps_its_size_and_its_pace,
          a_timeline_jumps_at_its_start_its_wrap_and_its_held_keys, a_whole_turn_is_no_jump,
          a_camera_jumps_with_its_timeline, a_camera_with_no_lag_jumps_with_its_target);

#include "support/picture.h"

STOA_COMPONENT(Speed, (f32, x));
STOA_COMPONENT(Marked, (u8, unused));
STOA_PREFAB(Dot, .has = STOA_LIST(Sprite), .open = true);

STOA_SYSTEM(slide, Speed, (update, Transform, x), (read, Speed, x, speed)) {
    for (uint32_t i = 0; i < it.count; i++) x[i] += speed[i];
}

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_2d),
                                 .components = STOA_LIST(Speed, Marked),
                                 .prefabs = STOA_LIST(Dot),
                                 .systems = STOA_LIST(slide)};

static float from_top_half(uint16_t half) {
    uint32_t bits = (uint32_t)half << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static float previous_size(float size, int8_t back) {
    float s = (float)back / 127;
    return size * (1 + s * stoa_abs(s));
}

static float angle_between(uint16_t fraction, float radians) {
    return stoa_wrap_angle((float)fraction * (STOA_TAU / 65536) - radians);
}

static stoa_entity spawn_runner(stoa_world *world, float x, float speed) {
    return stoa_spawn(world, Dot, .with = STOA_LIST(Speed), .values = STOA_VALUES((Transform.x, x), (Speed.x, speed)));
}

static void check_instance(stoa_world *world, stoa_entity dot, const stoa_draw_instance *drawn) {
    float x = stoa_get(world, dot, Transform.x), y = stoa_get(world, dot, Transform.y);
    float back_x = stoa_get(world, dot, WorldTransform.previous_x) - x;
    float back_y = stoa_get(world, dot, WorldTransform.previous_y) - y;
    CHECK(drawn->x == x && drawn->y == y && back_x != 0);
    CHECK_NEAR(from_top_half(drawn->back_x), back_x, stoa_abs(back_x) / 256);
    CHECK_NEAR(from_top_half(drawn->back_y), back_y, stoa_abs(back_y) / 256);
    CHECK_NEAR(angle_between(drawn->rotation, stoa_get(world, dot, Transform.rotation)), 0, 2e-4);
    CHECK_NEAR(angle_between(drawn->previous_rotation, stoa_get(world, dot, WorldTransform.previous_rotation)), 0,
               2e-4);
    CHECK(drawn->width == 10 * stoa_get(world, dot, Transform.scale_x));
    CHECK(drawn->height == 20 * stoa_get(world, dot, Transform.scale_y));
    CHECK_NEAR(previous_size(drawn->width, drawn->back_width),
               10 * stoa_get(world, dot, WorldTransform.previous_scale_x), 0.1);
    CHECK_NEAR(previous_size(drawn->height, drawn->back_height),
               20 * stoa_get(world, dot, WorldTransform.previous_scale_y), 0.2);
    CHECK_EQUAL(drawn->look, stoa_get(world, dot, Sprite.shape) | stoa_get(world, dot, Sprite.blend) << 3);
}

static uint32_t count_fresh(const picture *seen, uint64_t *highest) {
    const stoa_draw_segment *segments =
        (const void *)((const char *)seen->list + seen->list->buffers[STOA_BUFFER_INSTANCES].segment_offset);
    uint64_t known = *highest;
    uint32_t covered = 0, fresh = 0;
    for (uint32_t i = 0; i < seen->list->buffers[STOA_BUFFER_INSTANCES].segment_count; i++) {
        CHECK_EQUAL(segments[i].first, covered);
        covered += segments[i].count;
        if (segments[i].stamp > known) fresh += segments[i].count;
        if (segments[i].stamp > *highest) *highest = segments[i].stamp;
    }
    CHECK_EQUAL(covered, seen->count);
    return fresh;
}

static void only_segments_that_change_get_new_stamps(void) {
    enum {
        CROWD = 2500,
        SEGMENT = 1024
    };
    stoa_world *world = open_world(&game);
    picture seen = {0};
    uint64_t highest = 0;
    stoa_edit_begin(world);
    stoa_entity last = 0;
    for (int i = 0; i < CROWD; i++) last = stoa_spawn(world, Dot, .values = STOA_VALUES((Transform.x, (float)i)));
    step_and_look(world, &seen);
    CHECK_EQUAL(count_fresh(&seen, &highest), CROWD);
    step_and_look(world, &seen);
    CHECK_EQUAL(count_fresh(&seen, &highest), 0);

    stoa_set(world, last, Sprite.tint, 0xff0000ff);
    step_and_look(world, &seen);
    CHECK_EQUAL(count_fresh(&seen, &highest), CROWD % SEGMENT);

    // Each runner behind the crowd moves the whole crowd along the table.
    for (uint32_t runners = 1; runners <= 3; runners++) {
        stoa_set(world, spawn_runner(world, 0, 1), Sprite.z, -(float)runners);
        step_and_look(world, &seen);
        CHECK_EQUAL(count_fresh(&seen, &highest), runners);
    }
    stoa_edit_end(world);
    close_world(world);
}

static void instances_match_random_columns(void) {
    enum {
        COUNT = STOA_CHUNK_ROWS + 131
    };
    static stoa_entity dots[COUNT];
    stoa_world *world = open_world(&game);
    stoa_edit_begin(world);
    stoa_spawn_many(world, COUNT, dots, Dot, .values = STOA_VALUES((Sprite.width, 10), (Sprite.height, 20)));
    stoa_edit_end(world);
    for (int step = 0; step < 2; step++) {
        stoa_edit_begin(world);
        for (uint32_t i = 0; i < COUNT; i++) {
            stoa_set(world, dots[i], Transform.x, stoa_random_between(world, -1000, 1000));
            stoa_set(world, dots[i], Transform.y, stoa_random_between(world, -1000, 1000));
            stoa_set(world, dots[i], Transform.rotation, stoa_random_between(world, -600, 600));
            stoa_set(world, dots[i], Transform.scale_x, stoa_random_between(world, 0.7f, 1.3f));
            stoa_set(world, dots[i], Transform.scale_y, stoa_random_between(world, -1.3f, -0.7f));
            stoa_set(world, dots[i], Sprite.tint, i);
            stoa_set(world, dots[i], Sprite.shape, (Shape)stoa_random_below(world, 4));
            stoa_set(world, dots[i], Sprite.blend, (Blend)stoa_random_below(world, 2));
        }
        stoa_edit_end(world);
        stoa_step(world);
    }
    picture seen = {0};
    look(world, &seen);
    CHECK_EQUAL(seen.count, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t dot = seen.instances[i].tint;
        CHECK(dot < COUNT && dots[dot]);
        check_instance(world, dots[dot], &seen.instances[i]);
        dots[dot] = 0;
    }
    close_world(world);
}

// Runners are far apart and move one unit a step, so any other difference was inherited from another row.
static void new_recycled_and_moved_rows_never_smear(void) {
    enum {
        COUNT = 50
    };
    stoa_entity runners[COUNT] = {0};
    stoa_world *world = open_world(&game);
    picture seen = {0};
    for (int step = 0; step < 40; step++) {
        uint32_t born = 0;
        stoa_edit_begin(world);
        for (int i = 0; i < COUNT; i++) {
            uint32_t fate = stoa_random_below(world, 6);
            if (!runners[i] || fate == 0) {
                stoa_destroy(world, runners[i]);
                runners[i] = spawn_runner(world, (float)(100 * stoa_random_below(world, 1000)), 1);
                born++;
            } else if (fate == 1) {
                stoa_add(world, runners[i], Marked);
            } else if (fate == 2) {
                stoa_remove(world, runners[i], Marked);
            }
        }
        stoa_edit_end(world);
        stoa_step(world);
        look(world, &seen);
        CHECK_EQUAL(seen.count, COUNT);
        uint32_t still = 0;
        for (uint32_t i = 0; i < seen.count; i++) {
            float back = from_top_half(seen.instances[i].back_x);
            CHECK(back == 0 || back == -1);
            still += back == 0;
        }
        CHECK_EQUAL(still, born);
    }
    close_world(world);
}

static void a_sprite_comes_to_rest_and_moves_again(void) {
    stoa_world *world = open_world(&game);
    picture seen = {0};
    stoa_edit_begin(world);
    stoa_entity dot = stoa_spawn(world, Dot);
    stoa_edit_end(world);
    stoa_step(world);
    for (int move = 1; move <= 3; move++) {
        stoa_edit_begin(world);
        stoa_set(world, dot, Transform.x, 8.0f * (float)move);
        stoa_edit_end(world);
        for (int step = 0; step < 6; step++) {
            stoa_step(world);
            look(world, &seen);
            CHECK_NEAR(seen.instances->x, 8 * move, 0);
            CHECK_NEAR(from_top_half(seen.instances->back_x), step == 0 ? -8 : 0, 0);
        }
    }
    CHECK_EQUAL(seen.snapshot->stats.pages_copied, 0);
    close_world(world);
}

static uint64_t hash_after_edits(bool advance_between) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &game, .paused = true}, NULL);
    picture seen = {0};
    stoa_edit_begin(world);
    stoa_entity runner = spawn_runner(world, 0, 1);
    stoa_edit_end(world);
    stoa_step(world);
    stoa_step(world);
    uint64_t stepped = stoa_hash(world);
    stoa_advance(world, 1);
    CHECK(stoa_hash(world) == stepped);

    for (uint32_t edit = 1; edit <= 2; edit++) {
        stoa_edit_begin(world);
        stoa_set(world, runner, Transform.x, 50.0f * (float)edit);
        spawn_runner(world, 500, 1);
        stoa_edit_end(world);
        if (!advance_between) continue;
        stoa_advance(world, 1);
        look(world, &seen);
        CHECK_EQUAL(seen.count, 1 + edit);
        CHECK_NEAR(seen.instances[0].x, 50 * edit, 0);
        CHECK(seen.instances[edit].x == 500 && seen.instances[edit].back_x == 0);
    }
    stoa_step(world);
    uint64_t hash = stoa_hash(world);
    close_world(world);
    return hash;
}

static void paused_advances_show_edits_and_change_no_result(void) {
    CHECK(hash_after_edits(true) == hash_after_edits(false));
}

static void the_design_size_stands_in_for_a_missing_canvas(void) {
    stoa_world *world = open_world(&game);
    *stoa_state(world, Stage) = (Stage){.design_width = 200, .design_height = 100};
    stoa_vec2 corner = stoa_canvas_to_world(world, (stoa_vec2){0, 1});
    CHECK(corner.x == -100 && corner.y == 50);
    close_world(world);
}

RUN_TESTS(instances_match_random_columns, only_segments_that_change_get_new_stamps,
          new_recycled_and_moved_rows_never_smear, a_sprite_comes_to_rest_and_moves_again,
          paused_advances_show_edits_and_change_no_result, the_design_size_stands_in_for_a_missing_canvas);

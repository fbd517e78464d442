#include <math.h>

#include "stoa/2d.h"
#include "support/editing.h"

STOA_RANGE(Percent, u8, 0, 100);
STOA_ENUM(Mood, calm, cross, wild);
STOA_COMPONENT(Gauge, (i16, level), (Percent, charge), (Mood, mood), (f64, exact), (i2, nudge), (string, note));
STOA_INSTANCE(Blinker, Animator);
STOA_INSTANCE(Shadow, Sprite);
STOA_PREFAB(Actor, .has = STOA_LIST(Sprite, Shadow, Gauge, Animator, Blinker));
STOA_PREFAB(Bare, .has = STOA_LIST(Transform), .open = true);

#define THERE_AND_ON STOA_TRACKS(STOA_TRACK(Transform.x, (0, 10), (0.5, 20), (1, 120, STOA_EASE_IN_QUAD)))
STOA_TIMELINE(once, .tracks = THERE_AND_ON);
STOA_TIMELINE(again, .tracks = THERE_AND_ON, .repeat = STOA_LOOP);
STOA_TIMELINE(swing, .tracks = THERE_AND_ON, .repeat = STOA_PING_PONG);
STOA_TIMELINE(mixed, .tracks = STOA_TRACKS(STOA_TRACK(Sprite.tint, (0, 0xff000000), (1, 0x0000c8ff)),
                                           STOA_TRACK(Gauge.level, (0, 0), (1, -7)),
                                           STOA_TRACK(Gauge.charge, (0, 0), (1, 100, STOA_EASE_OUT_BACK)),
                                           STOA_TRACK(Gauge.mood, (0, Mood_calm), (0.6, Mood_wild)),
                                           STOA_TRACK(Gauge.exact, (0.5, 1e100), (0.5, 3), (1, 4, STOA_EASE_HOLD)),
                                           STOA_TRACK(Gauge.nudge, (0, 1), (1, -2)),
                                           STOA_TRACK(Sprite.visible, (0, true), (0.3, false))));
STOA_TIMELINE(fade_shadow, .instance = STOA_REF(Shadow),
              .tracks = STOA_TRACKS(STOA_TRACK(Sprite.tint, (0, 0xc8), (1, 0))));
STOA_CLIP(walk, 4, 3, 5, STOA_LOOP);
STOA_CLIP(wave, 4, 4, 10, STOA_PING_PONG);
STOA_CLIP(burst, 1, 3, 10, STOA_ONCE);

STOA_STRUCT(Ends, (u32, count), (u32, tick), (bool, destroy));
STOA_LISTENER(note_end, TimelineFinished) {
    Ends *ends = stoa_state(world, Ends);
    ends->count++;
    ends->tick = stoa_tick(world);
    if (ends->destroy && event->timeline == stoa_timeline_id(world, burst)) stoa_destroy(world, it->target);
}

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_2d),
                                 .states = STOA_KINDS(Ends),
                                 .prefabs = STOA_LIST(Actor, Bare),
                                 .listeners = STOA_LIST(note_end),
                                 .steps_per_second = 10};

static void easings_pass_through_known_points(void) {
    for (int easing = 0; easing < STOA_EASING_COUNT; easing++) {
        CHECK(stoa_ease(easing, 0) == 0 && stoa_ease(easing, -3) == 0 && stoa_ease(easing, NAN) == 0);
        CHECK(stoa_ease(easing, 1) == 1 && stoa_ease(easing, 2) == 1);
        for (int i = 0; easing != STOA_EASE_HOLD && i < 1000; i++) {
            CHECK_NEAR(stoa_ease(easing, (float)i / 1000), stoa_ease(easing, (float)(i + 1) / 1000), 0.025);
        }
    }
    CHECK(stoa_ease(STOA_EASE_HOLD, 0.99f) == 0);
    CHECK(stoa_ease(STOA_EASE_IN_QUAD, 0.25f) == 0.0625f);
    CHECK(stoa_ease(STOA_EASE_OUT_QUAD, 0.25f) == 0.4375f);
    CHECK(stoa_ease(STOA_EASE_IN_OUT_QUAD, 0.25f) == 0.125f);
    CHECK(stoa_ease(STOA_EASE_IN_OUT_CUBIC, 0.75f) == 0.9375f);
    CHECK_NEAR(stoa_ease(STOA_EASE_OUT_SINE, 1 / 3.0f), 0.5, 1e-5);
    CHECK_NEAR(stoa_ease(STOA_EASE_IN_EXPO, 0.5f), 31.0 / 1023, 1e-5);
    CHECK_NEAR(stoa_ease(STOA_EASE_IN_BACK, 0.42f), -0.1, 1e-4);
    CHECK_NEAR(stoa_ease(STOA_EASE_OUT_ELASTIC, 0.3f), 1 - 127.0 / 1023, 1e-5);
    CHECK_NEAR(stoa_ease(STOA_EASE_OUT_BOUNCE, 1.5f / 2.75f), 0.75, 1e-5);
}

static void sampling_clamps_loops_and_returns(void) {
    const double times[] = {-0.25, 0, 0.25, 0.75, 1, 1.25, 2, 2.25, 1000000.25};
    const double clamped[] = {10, 10, 15, 45, 120, 120, 120, 120, 120};
    const double looped[] = {45, 10, 15, 45, 10, 15, 10, 15, 15};
    const double swung[] = {15, 10, 15, 45, 120, 45, 10, 15, 15};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        CHECK_NEAR(stoa_sample(once, Transform.x, times[i]), clamped[i], 0);
        CHECK_NEAR(stoa_sample(again, Transform.x, times[i]), looped[i], 0);
        CHECK_NEAR(stoa_sample(swing, Transform.x, times[i]), swung[i], 0);
    }
    CHECK(isnan(stoa_sample(once, Transform.y, 0)));
    CHECK_NEAR(stoa_sample(again, Transform.x, NAN), 10, 0);
}

static void each_kind_of_column_blends_in_its_own_way(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity actor = stoa_spawn(world, Actor);
    CHECK(stoa_animate(world, actor, mixed));
    take_steps(world, 2);
    CHECK_EQUAL(stoa_get(world, actor, Sprite.tint), 0xcc002833);
    CHECK_EQUAL(stoa_get(world, actor, Gauge.level), -1);
    CHECK(stoa_get(world, actor, Gauge.exact) == 1e100);
    CHECK(stoa_get(world, actor, Sprite.visible));
    take_steps(world, 1);
    CHECK(!stoa_get(world, actor, Sprite.visible));
    take_steps(world, 2);
    CHECK_EQUAL(stoa_get(world, actor, Gauge.mood), Mood_calm);
    CHECK_EQUAL(stoa_get(world, actor, Gauge.charge), 100); // the easing is at 1.09
    take_steps(world, 4);
    CHECK_EQUAL(stoa_get(world, actor, Gauge.mood), Mood_wild);
    CHECK_EQUAL(stoa_get(world, actor, Gauge.level), -6);
    CHECK_EQUAL(stoa_get(world, actor, Gauge.nudge), -2);
    CHECK(stoa_get(world, actor, Gauge.exact) == 3);
    close_edit(world);
}

static void check_frames(const stoa_timeline *clip, float speed, const char *frames) {
    stoa_world *world = open_edit(&game);
    take_steps(world, 7);
    stoa_entity actor = stoa_spawn(world, Actor);
    stoa_animate_entity(world, actor, &(stoa_animate_desc){.timeline = clip, .speed = speed});
    for (; *frames; frames++) {
        take_steps(world, 1);
        CHECK_EQUAL(stoa_get(world, actor, Sprite.frame), *frames - '0');
    }
    close_edit(world);
}

static void clips_give_each_frame_the_same_time(void) {
    check_frames(STOA_REF(walk), 1, "455664455664455664");
    check_frames(STOA_REF(wave), 1, "567654567654567654");
    check_frames(STOA_REF(wave), 0.5f, "455667766554455667");
    check_frames(STOA_REF(burst), 1, "23333");
    check_frames(STOA_REF(burst), -1, "32111");
}

static void a_timeline_finishes_once_and_lets_go(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity actor = stoa_spawn(world, Bare);
    stoa_animate(world, actor, once, .speed = 2);
    take_steps(world, 4);
    CHECK(!stoa_get(world, actor, Animator.finished));
    take_steps(world, 1);
    CHECK(stoa_get(world, actor, Animator.finished));
    CHECK(stoa_get(world, actor, WorldTransform.x) == 120);
    stoa_set(world, actor, Transform.x, 7);
    take_steps(world, 5);
    CHECK(stoa_get(world, actor, Transform.x) == 7);
    CHECK_EQUAL(stoa_state(world, Ends)->count, 1);
    CHECK_EQUAL(stoa_state(world, Ends)->tick, 6);

    stoa_state(world, Ends)->destroy = true;
    stoa_entity spark = stoa_spawn(world, Actor), walker = stoa_spawn(world, Actor);
    stoa_animate(world, spark, burst);
    stoa_animate(world, walker, walk);
    take_steps(world, 20);
    CHECK(!stoa_alive(world, spark));
    CHECK_EQUAL(stoa_state(world, Ends)->count, 2);
    close_edit(world);
}

static void speed_changes_without_a_jump(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity actor = stoa_spawn(world, Actor);
    stoa_animate(world, actor, once, .skip = 0.1);
    take_steps(world, 1);
    CHECK_NEAR(stoa_get(world, actor, Transform.x), 14, 1e-4);
    stoa_set_animation_speed(world, actor, NULL, 0);
    stoa_animate(world, actor, once, .keep = true);
    take_steps(world, 5);
    CHECK_NEAR(stoa_get(world, actor, Transform.x), 14, 1e-4);
    stoa_set_animation_speed(world, actor, NULL, -0.5f);
    take_steps(world, 1);
    CHECK_NEAR(stoa_get(world, actor, Transform.x), 13, 1e-4);
    stoa_animate(world, actor, once, .skip = -0.3);
    take_steps(world, 4);
    CHECK_NEAR(stoa_get(world, actor, Transform.x), 12, 1e-4);
    close_edit(world);
}

static void instances_play_side_by_side(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity actor = stoa_spawn(world, Actor);
    stoa_animate(world, actor, again);
    stoa_animate(world, actor, fade_shadow, .animator = STOA_REF(Blinker));
    take_steps(world, 5);
    CHECK(stoa_get(world, actor, Transform.x) == 20);
    CHECK_EQUAL(stoa_get(world, actor, Shadow.tint), 100);
    CHECK_EQUAL(stoa_get(world, actor, Sprite.tint), 0xffffffff);
    take_steps(world, 6);
    CHECK(stoa_get(world, actor, Blinker.finished) && !stoa_get(world, actor, Animator.finished));
    CHECK_EQUAL(stoa_state(world, Ends)->count, 1);
    close_edit(world);
}

static void a_clip_that_holds_its_frame_still_has_the_last_word(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity actor = stoa_spawn(world, Actor);
    stoa_animate(world, actor, burst, .speed = 0.1f);
    stoa_animate(world, actor, walk, .animator = STOA_REF(Blinker));
    stoa_entity other = stoa_spawn(world, Actor);
    stoa_animate(world, other, walk);
    for (const char *frame = "455664"; *frame; frame++) {
        stoa_set(world, other, Sprite.frame, 9);
        take_steps(world, 1);
        CHECK_EQUAL(stoa_get(world, actor, Sprite.frame), *frame - '0');
        CHECK_EQUAL(stoa_get(world, other, Sprite.frame), *frame - '0');
    }
    close_edit(world);
}

static void start_one(stoa_world *world) {
    stoa_animate(world, stoa_spawn(world, Actor), once);
}

// Whether an advance falls between two commands depends on timing, so it must leave nothing that a step could read.
static void only_the_start_and_steps_write_columns(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &game, .paused = true}, NULL);
    stoa_edit_begin(world);
    stoa_entity actor = stoa_spawn(world, Actor);
    stoa_animate(world, actor, once);
    stoa_edit_end(world);
    stoa_advance(world, 1);
    CHECK(stoa_get(world, actor, Transform.x) == 0);
    stoa_step(world);
    CHECK_NEAR(stoa_get(world, actor, WorldTransform.previous_x), 12, 1e-4);
    close_world(world);

    world = open_world(&(stoa_bundle){.bundles = (const stoa_bundle *const[]){&game, NULL}, .on_start = start_one});
    CHECK(stoa_get(world, stoa_first(world, Actor), WorldTransform.x) == 10);
    close_world(world);
}

#define CHECK_BAD(mention, ...)                                                                           \
    CHECK_EQUAL(stoa_timeline_id_of(world, &(stoa_timeline){.name = "bad", __VA_ARGS__}), Timeline_none); \
    CHECK_ERROR(world, BAD_DECLARATION, mention)
#define ONE_TRACK(...) .tracks = STOA_TRACKS(STOA_TRACK(__VA_ARGS__))

static void mistakes_are_coded_errors(void) {
    stoa_world *world = open_edit(&game);
    CHECK_BAD("timeline bad has no track", .duration = 1);
    CHECK_BAD("column x has a key out of order", ONE_TRACK(Transform.x, (1, 0), (0.5, 1)));
    CHECK_BAD("outside the duration", ONE_TRACK(Transform.x, (2, 0)), .duration = 1);
    CHECK_BAD("outside the duration", ONE_TRACK(Transform.x, (NAN, 0)));
    CHECK_BAD("can't hold", ONE_TRACK(Transform.x, (0, INFINITY)));
    CHECK_BAD("can't hold", ONE_TRACK(Gauge.charge, (0, 101)));
    CHECK_BAD("can't hold", ONE_TRACK(Gauge.mood, (0, 3)));
    CHECK_BAD("can't hold", ONE_TRACK(Gauge.level, (0, 0.5)));
    CHECK_BAD("not a number", ONE_TRACK(Gauge.note, (0, 0)));
    CHECK_BAD("easing", ONE_TRACK(Transform.x, (0, 0, STOA_EASING_COUNT)));
    CHECK_BAD(".instance", ONE_TRACK(Shadow.z, (0, 0)));
    CHECK_BAD("negative", ONE_TRACK(Transform.x, (0, 0)), .duration = -1);
    CHECK_BAD("twice", .tracks = STOA_TRACKS(STOA_TRACK(Transform.x, (0, 0)), STOA_TRACK(Transform.x, (0, 1))));
    CHECK_BAD("above zero", .clip = {STOA_COLUMN(Sprite.frame), 0, 4, 0});
    CHECK_BAD("can't hold", .clip = {STOA_COLUMN(Sprite.frame), 65535, 2, 10});

    stoa_entity bare = stoa_spawn(world, Bare);
    CHECK(!stoa_animate(world, bare, once, .speed = NAN));
    CHECK_ERROR(world, BAD_ARGUMENT, "finite");
    CHECK(!stoa_animate(world, bare, once, .animator = STOA_REF(Shadow)));
    CHECK_ERROR(world, BAD_ARGUMENT, "Shadow is not an instance of Animator");
    stoa_animate(world, bare, walk);
    take_steps(world, 1);
    CHECK_ERROR(world, MISSING_COMPONENT, "Sprite");
    CHECK_EQUAL(stoa_get(world, bare, Animator.timeline), Timeline_none);
    take_steps(world, 1);
    close_edit(world);
}

RUN_TESTS(easings_pass_through_known_points, sampling_clamps_loops_and_returns,
          each_kind_of_column_blends_in_its_own_way, clips_give_each_frame_the_same_time,
          a_timeline_finishes_once_and_lets_go, speed_changes_without_a_jump, instances_play_side_by_side,
          a_clip_that_holds_its_frame_still_has_the_last_word, only_the_start_and_steps_write_columns,
          mistakes_are_coded_errors);

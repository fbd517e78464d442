#include "support/mail.h"

STOA_ACTION(jump, .controls = {STOA_KEY_SPACE, STOA_KEY_W});
STOA_ACTION(walk, .left = {STOA_KEY_LEFT}, .right = {STOA_KEY_RIGHT}, .down = {STOA_KEY_DOWN}, .up = {STOA_KEY_UP});
STOA_ACTION(aim, .pointer = true, .controls = {STOA_POINTER_PRIMARY});
STOA_ACTION(unlisted, .controls = {STOA_KEY_Q});

STOA_EVENT(Fired);
STOA_EVENT(Ceased);
STOA_ACTION(fire, .controls = {STOA_KEY_F, STOA_PAD_RIGHT_TRIGGER, STOA_WHEEL_RIGHT}, .on_press = STOA_REF(Fired),
            .on_release = STOA_REF(Ceased));
STOA_ACTION(steer, STOA_STEERING, .pad = 2);
STOA_ACTION(roll, .left = {STOA_LEFT_STICK_LEFT}, .right = {STOA_LEFT_STICK_RIGHT});
STOA_ACTION(zoom, STOA_ZOOMING);

// A digit for each event, in order: 1 for a press, 2 for a release.
STOA_STRUCT(Edges, (u32, digits));

STOA_LISTENER(note_press, Fired) {
    stoa_state(world, Edges)->digits = stoa_state(world, Edges)->digits * 10 + 1;
}

STOA_LISTENER(note_release, Ceased) {
    stoa_state(world, Edges)->digits = stoa_state(world, Edges)->digits * 10 + 2;
}

STOA_STRUCT(Jumps, (u32, pressed), (u32, held), (u32, released));

STOA_TASK(count_jumps) {
    stoa_action_state state = stoa_input(world, jump);
    Jumps *jumps = stoa_state(world, Jumps);
    jumps->pressed += state.pressed;
    jumps->held += state.held;
    jumps->released += state.released;
}

static const stoa_bundle game = {.states = STOA_KINDS(Jumps, Edges),
                                 .systems = STOA_LIST(count_jumps),
                                 .actions = STOA_LIST(jump, walk, aim, fire, steer, roll, zoom),
                                 .listeners = STOA_LIST(note_press, note_release)};

static void tap(stoa_world *world, int control) {
    set_control(world, control, 1);
    set_control(world, control, 0);
}

static void check_jumps(stoa_world *world, uint32_t pressed, uint32_t held, uint32_t released) {
    const Jumps *jumps = stoa_state(world, Jumps);
    CHECK_EQUAL(jumps->pressed, pressed);
    CHECK_EQUAL(jumps->held, held);
    CHECK_EQUAL(jumps->released, released);
}

static void a_held_key_is_pressed_once_despite_repeats(void) {
    stoa_world *world = open_world(&game);
    for (int i = 0; i < 3; i++) {
        set_control(world, STOA_KEY_SPACE, 1);
        stoa_step(world);
    }
    check_jumps(world, 1, 3, 0);
    set_control(world, STOA_KEY_SPACE, 0);
    stoa_step(world);
    stoa_step(world);
    check_jumps(world, 1, 3, 1);
    close_world(world);
}

static void a_tap_counts_once_across_catch_up_steps(void) {
    stoa_world *world = open_world(&game);
    tap(world, STOA_KEY_SPACE);
    stoa_advance(world, 0.001);
    check_jumps(world, 0, 0, 0);
    stoa_advance(world, 4.0 / 60);
    CHECK_EQUAL(stoa_tick(world), 4);
    check_jumps(world, 1, 1, 1);
    close_world(world);
}

static void two_taps_in_a_step_are_two_presses(void) {
    stoa_world *world = open_world(&game);
    tap(world, STOA_KEY_SPACE);
    tap(world, STOA_KEY_W);
    stoa_step(world);
    CHECK_EQUAL(stoa_input(world, jump).presses, 2);
    close_world(world);
}

static void overlapping_keys_are_one_press(void) {
    stoa_world *world = open_world(&game);
    set_control(world, STOA_KEY_SPACE, 1);
    stoa_step(world);
    set_control(world, STOA_KEY_W, 1);
    set_control(world, STOA_KEY_SPACE, 0);
    stoa_step(world);
    check_jumps(world, 1, 2, 0);
    close_world(world);
}

static void a_vector_is_no_longer_than_one(void) {
    stoa_world *world = open_world(&game);
    set_control(world, STOA_KEY_LEFT, 1);
    tap(world, STOA_KEY_UP);
    stoa_step(world);
    CHECK_NEAR(stoa_input(world, walk).value.x, -0.70710678, 1e-6);
    CHECK_NEAR(stoa_input(world, walk).value.y, 0.70710678, 1e-6);
    stoa_step(world);
    CHECK_NEAR(stoa_input(world, walk).value.x, -1, 0);
    CHECK_NEAR(stoa_input(world, walk).value.y, 0, 0);
    set_control(world, STOA_KEY_RIGHT, 1);
    stoa_step(world);
    CHECK_NEAR(stoa_input(world, walk).value.x, 0, 0);
    close_world(world);
}

static void the_pointer_starts_centred_and_moves_once(void) {
    stoa_world *world = open_world(&game);
    stoa_step(world);
    CHECK(!stoa_input(world, aim).moved);
    CHECK_NEAR(stoa_input(world, aim).value.x, 0.5, 0);
    send_input(world, "stoaPointer", &(stoa_vec2){0.25f, 7}, sizeof(stoa_vec2));
    set_control(world, STOA_POINTER_PRIMARY, 1);
    stoa_step(world);
    stoa_action_state state = stoa_input(world, aim);
    CHECK(state.moved && state.pressed);
    CHECK_NEAR(state.value.x, 0.25, 0);
    CHECK_NEAR(state.value.y, 1, 0);
    stoa_step(world);
    CHECK(!stoa_input(world, aim).moved);
    close_world(world);
}

static void the_canvas_size_is_not_hashed(void) {
    stoa_world *world = open_world(&game), *headless = open_world(&game);
    send_input(world, "stoaViewSize", (float[]){640, 480, 1}, sizeof(float[3]));
    stoa_step(world);
    stoa_step(headless);
    CHECK_NEAR(stoa_canvas_size(world).x, 640, 0);
    CHECK(stoa_hash(world) == stoa_hash(headless));
    close_world(world);
    close_world(headless);
}

static void set_pad(stoa_world *world, int pad, int control, float value) {
    struct {
        uint16_t control;
        uint8_t pad;
        float value;
    } args = {(uint16_t)control, (uint8_t)pad, value};
    send_input(world, "stoaPad", &args, sizeof args);
}

static void events_keep_the_order_of_the_edges(void) {
    stoa_world *world = open_world(&game);
    tap(world, STOA_KEY_F);
    set_control(world, STOA_KEY_F, 1);
    stoa_advance(world, 3.0 / 60);
    CHECK_EQUAL(stoa_state(world, Edges)->digits, 121);
    set_control(world, STOA_KEY_F, 0);
    set_control(world, STOA_KEY_F, 1);
    stoa_advance(world, 3.0 / 60);
    CHECK_EQUAL(stoa_state(world, Edges)->digits, 12121);
    close_world(world);
}

static void a_dead_zone_is_round_for_a_vector_and_a_band_for_an_axis(void) {
    stoa_world *world = open_world(&game);
    set_pad(world, 2, STOA_LEFT_STICK_RIGHT, 0.168f);
    stoa_step(world);
    CHECK(!stoa_input(world, steer).held);
    set_pad(world, 2, STOA_LEFT_STICK_UP, 0.576f); // 0.6 from the centre, which is half way from the dead zone
    stoa_step(world);
    CHECK(stoa_input(world, steer).pressed && !stoa_input(world, roll).held);
    CHECK_NEAR(stoa_input(world, steer).value.x, 0.14, 1e-5);
    CHECK_NEAR(stoa_input(world, steer).value.y, 0.48, 1e-5);
    set_pad(world, 1, STOA_LEFT_STICK_LEFT, 1);
    stoa_step(world);
    CHECK(!stoa_input(world, steer).moved);
    CHECK_NEAR(stoa_input(world, roll).value.x, -1, 0);
    close_world(world);
}

static void a_trigger_does_not_chatter(void) {
    stoa_world *world = open_world(&game);
    const float pulls[] = {0.45f, 0.52f, 0.48f, 0.6f};
    for (int i = 0; i < 4; i++) {
        set_pad(world, 3, STOA_PAD_RIGHT_TRIGGER, pulls[i]);
        stoa_step(world);
        CHECK_EQUAL(stoa_input(world, fire).held, i > 0);
    }
    CHECK_EQUAL(stoa_state(world, Edges)->digits, 1);
    CHECK_NEAR(stoa_input(world, fire).strength, 0.5, 1e-6);
    close_world(world);
}

static void turns_add_up_for_one_step_and_tap_once_a_notch(void) {
    stoa_world *world = open_world(&game);
    set_control(world, STOA_WHEEL_UP, 2);
    set_control(world, STOA_WHEEL_UP, 2);
    set_control(world, STOA_PINCH_IN, 0.5f);
    for (int i = 0; i < 8; i++) set_control(world, STOA_WHEEL_RIGHT, 0.25f);
    stoa_step(world);
    CHECK_NEAR(stoa_input(world, zoom).value.y, 3.5, 0);
    CHECK_EQUAL(stoa_input(world, fire).presses, 2);
    stoa_step(world);
    CHECK(stoa_input(world, zoom).value.y == 0 && !stoa_input(world, fire).held);
    close_world(world);
}

static void a_drag_starts_where_the_press_was(void) {
    stoa_world *world = open_world(&game);
    send_input(world, "stoaPointer", &(stoa_vec2){0.125f, 0}, sizeof(stoa_vec2));
    set_control(world, STOA_POINTER_PRIMARY, 1);
    send_input(world, "stoaPointer", &(stoa_vec2){0.375f, 0}, sizeof(stoa_vec2));
    stoa_step(world);
    CHECK_NEAR(stoa_input(world, aim).origin.x, 0.125, 0);
    CHECK_NEAR(stoa_input(world, aim).drag.x, 0.25, 0);
    stoa_step(world);
    CHECK_NEAR(stoa_input(world, aim).drag.x, 0, 0);
    close_world(world);
}

static void the_page_hears_of_wrong_input_once(void) {
    stoa_world *world = open_world(&game);
    set_control(world, 9999, 1);
    stoa_step(world);
    CHECK_ERROR(world, BAD_ARGUMENT, "9999");
    CHECK_REPORT(world, error, "BAD_ARGUMENT", "9999");
    CHECK(!read_mail(world, &(mail){0}));
    close_world(world);
}

static void misuse_is_a_coded_error(void) {
    stoa_world *world = open_world(&game);
    CHECK(!stoa_input(world, unlisted).held);
    CHECK_ERROR(world, UNDECLARED, "unlisted");
    set_control(world, 9999, 1);
    stoa_step(world);
    CHECK_ERROR(world, BAD_ARGUMENT, "9999");

    static const stoa_action twin = {.name = "jump"}, stray = {.name = "stray", .up = {STOA_CONTROL_COUNT}};
    static const stoa_action *const twins[] = {&twin, NULL}, *const strays[] = {&stray, NULL};
    static const stoa_bundle with_twin = {.actions = twins}, with_stray = {.actions = strays};
    CHECK(!stoa_declare(world, &with_twin));
    CHECK_ERROR(world, DUPLICATE_NAME, "jump");
    CHECK(!stoa_declare(world, &with_stray));
    CHECK_ERROR(world, BAD_DECLARATION, "stray");
    close_world(world);
}

RUN_TESTS(a_held_key_is_pressed_once_despite_repeats, a_tap_counts_once_across_catch_up_steps,
          two_taps_in_a_step_are_two_presses, overlapping_keys_are_one_press, a_vector_is_no_longer_than_one,
          the_pointer_starts_centred_and_moves_once, the_canvas_size_is_not_hashed, events_keep_the_order_of_the_edges,
          a_dead_zone_is_round_for_a_vector_and_a_band_for_an_axis, a_trigger_does_not_chatter,
          turns_add_up_for_one_step_and_tap_once_a_notch, a_drag_starts_where_the_press_was,
          the_page_hears_of_wrong_input_once, misuse_is_a_coded_error);

// Input, as named actions. A game says what the player can do and which controls do it, and reads the actions in its
// systems. They are resolved once, at the start of each step, so every system in a step sees the same input.
#pragma once

#include "stoa/base.h"
#include "stoa/controls.h"
#include "stoa/events.h"

/// The limits of input.
enum {
    STOA_MAX_ACTIONS = 64, ///< in one game
    STOA_MAX_BINDINGS = 8, ///< controls in each list of an action
};

/// A pair of numbers: a place, a direction or a size.
typedef struct stoa_vec2 {
    float x, y;
} stoa_vec2;

/// Something that the player can do. It is held while any control in any of its lists is down. The lists that are
/// given make it a button (`controls`), an axis (one pair of directions) or a vector (both pairs). They are its default
/// bindings, which the page can change through game.input.
struct stoa_action {
    const char *name;
    stoa_control controls[STOA_MAX_BINDINGS]; ///< here, a stick or trigger is down from half of its travel
    stoa_control left[STOA_MAX_BINDINGS], right[STOA_MAX_BINDINGS]; ///< towards x = -1 and x = 1
    stoa_control down[STOA_MAX_BINDINGS], up[STOA_MAX_BINDINGS];    ///< towards y = -1 and y = 1
    /// Its value is the place of the mouse or the first finger, or of the STOA_FINGER that `controls` begins with.
    bool pointer;
    bool fixed;  ///< the page can't list or change its bindings
    uint8_t pad; ///< the one gamepad that it hears, from 1 to STOA_MAX_PADS; by default, all of them
    /// The part of a stick's or trigger's travel that counts as rest, below 1. The remainder is stretched to start at
    /// zero. It is a circle for a vector. By default 0.2; negative for none.
    float dead_zone;
    /// Sent to the whole game with their default payloads, once for each press and release, after the step's commands.
    /// The action declares them.
    const stoa_event *on_press, *on_release;
    /// The label of a control to show over the canvas on touch devices: a stick if it has directions, or else a button.
    const char *on_screen;
};

/// Declares an action, which a game lists in `.actions`.
///
///     STOA_ACTION(jump, .controls = {STOA_KEY_SPACE, STOA_PAD_SOUTH}, .on_screen = "Jump");
///     STOA_ACTION(run, .left = {STOA_KEY_LEFT}, .right = {STOA_KEY_RIGHT});
///     STOA_ACTION(aim, .pointer = true, .controls = {STOA_POINTER_PRIMARY});
#define STOA_ACTION(action, ...)                \
    STOA_NOTED_("action", action, __VA_ARGS__); \
    STOA_SHARED_ const stoa_action STOA_DESC_(action) = {.name = #action, __VA_ARGS__}

/// A vector's usual lists: the arrows, WASD, the D-pad and the left stick. `STOA_ACTION(move, STOA_STEERING);`
#define STOA_STEERING                                                             \
    .left = {STOA_KEY_LEFT, STOA_KEY_A, STOA_PAD_LEFT, STOA_LEFT_STICK_LEFT},     \
    .right = {STOA_KEY_RIGHT, STOA_KEY_D, STOA_PAD_RIGHT, STOA_LEFT_STICK_RIGHT}, \
    .down = {STOA_KEY_DOWN, STOA_KEY_S, STOA_PAD_DOWN, STOA_LEFT_STICK_DOWN},     \
    .up = {STOA_KEY_UP, STOA_KEY_W, STOA_PAD_UP, STOA_LEFT_STICK_UP}

/// An axis whose `value.y` is the notches of the wheel or a pinch, positive to zoom in.
#define STOA_ZOOMING .down = {STOA_WHEEL_DOWN, STOA_PINCH_IN}, .up = {STOA_WHEEL_UP, STOA_PINCH_OUT}

/// An action during one step. A tap that begins and ends between two steps is pressed, held and released in the next
/// one, and in no other. What happens while the game is paused belongs to the step that follows. A wheel or pinch holds
/// an action in each step that it turns in, and taps it once a notch.
typedef struct stoa_action_state {
    bool held;
    bool pressed;      ///< it began to be held since the last step
    bool released;     ///< it ceased to be
    bool moved;        ///< `value` differs from the last step's
    uint32_t presses;  ///< how often it was pressed, which can be more than once
    uint32_t releases; ///< and released
    float strength;    ///< how far the furthest of `controls` is down, from 0 to 1: a trigger's pull
    /// A direction no longer than 1, plus the notches that a wheel or pinch turned. For a pointer, fractions of the
    /// canvas from its bottom left corner: the centre, until the pointer first moves.
    stoa_vec2 value;
    stoa_vec2 origin; ///< a pointer's value at its last press
    stoa_vec2 drag;   ///< how far a held pointer moved in this step; the leap to a new touch is left out
} stoa_action_state;

/// An action's state in this step. An action that the game does not list is an error, and is never held.
stoa_action_state stoa_read_action(stoa_world *world, const stoa_action *action);
/// The same, by name: `if (stoa_input(world, jump).pressed) ...`
#define stoa_input(world, action) stoa_read_action(world, STOA_REF(action))

/// The canvas's size in CSS pixels during this step, or zero with no canvas. It is input like any other: it is not in
/// the state hash, but whatever a game makes of it is. Presentation gets the newest size, also while paused.
stoa_vec2 stoa_canvas_size(stoa_world *world);

/// The screen's pixels to a CSS pixel during this step, or 1 with no canvas. It is input too.
float stoa_pixel_ratio(stoa_world *world);

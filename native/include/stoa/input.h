// Input, as named actions. A game says what the player can do and which controls do it, and reads the actions in its
// systems. They are resolved once, at the start of each step, so every system in a step sees the same input.
#pragma once

#include "stoa/base.h"
#include "stoa/controls.h"

enum {
    STOA_MAX_ACTIONS = 64, ///< in one game
    STOA_MAX_BINDINGS = 4, ///< controls in each list of an action
};

/// A pair of numbers: a place, a direction or a size.
typedef struct stoa_vec2 {
    float x, y;
} stoa_vec2;

/// Something that the player can do. It is held while any control in any of its lists is down. The lists that are
/// given make it a button (`controls`), an axis (one pair of directions) or a vector (both pairs).
struct stoa_action {
    const char *name;
    stoa_control controls[STOA_MAX_BINDINGS];
    stoa_control left[STOA_MAX_BINDINGS], right[STOA_MAX_BINDINGS]; ///< towards x = -1 and x = 1
    stoa_control down[STOA_MAX_BINDINGS], up[STOA_MAX_BINDINGS];    ///< towards y = -1 and y = 1
    bool pointer; ///< its value is the place of the mouse or the first finger
};

/// Declares an action, which a game lists in `.actions`.
///
///     STOA_ACTION(jump, .controls = {STOA_KEY_SPACE, STOA_KEY_W});
///     STOA_ACTION(run, .left = {STOA_KEY_LEFT}, .right = {STOA_KEY_RIGHT});
///     STOA_ACTION(aim, .pointer = true, .controls = {STOA_POINTER_PRIMARY});
#define STOA_ACTION(action, ...) STOA_SHARED_ const stoa_action STOA_DESC_(action) = {.name = #action, __VA_ARGS__}

/// An action during one step. A tap that begins and ends between two steps is pressed, held and released in the next
/// one, and in no other. What happens while the game is paused belongs to the step that follows.
typedef struct stoa_action_state {
    bool held;
    bool pressed;     ///< it began to be held since the last step
    bool released;    ///< it ceased to be
    bool moved;       ///< `value` differs from the last step's
    uint32_t presses; ///< how often it was pressed, which can be more than once
    /// A direction no longer than 1. For a pointer, fractions of the canvas from its bottom left corner: the centre,
    /// until the pointer first moves.
    stoa_vec2 value;
} stoa_action_state;

/// An action's state in this step. An action that the game does not list is an error, and is never held.
stoa_action_state stoa_read_action(stoa_world *world, const stoa_action *action);
/// The same, by name: `if (stoa_input(world, jump).pressed) ...`
#define stoa_input(world, action) stoa_read_action(world, STOA_REF(action))

/// The canvas's size in CSS pixels during this step, or zero with no canvas. It is input like any other: it is not in
/// the state hash, but whatever a game makes of it is.
stoa_vec2 stoa_canvas_size(stoa_world *world);

// The physical controls that an action can be bound to.
#pragma once

/// A key, a button, or one direction of a stick or the wheel. A key is a place on the keyboard, named for what a US
/// layout prints there, so W, A, S and D keep their shape on every layout. Its number is its USB usage, which is also
/// its SDL scancode: any key that is not named here can be bound by that number.
typedef enum stoa_control {
    STOA_NO_CONTROL = 0,

    // clang-format off
    STOA_KEY_A = 4, STOA_KEY_B, STOA_KEY_C, STOA_KEY_D, STOA_KEY_E, STOA_KEY_F, STOA_KEY_G,
    STOA_KEY_H, STOA_KEY_I, STOA_KEY_J, STOA_KEY_K, STOA_KEY_L, STOA_KEY_M, STOA_KEY_N, STOA_KEY_O,
    STOA_KEY_P, STOA_KEY_Q, STOA_KEY_R, STOA_KEY_S, STOA_KEY_T, STOA_KEY_U, STOA_KEY_V, STOA_KEY_W,
    STOA_KEY_X, STOA_KEY_Y, STOA_KEY_Z,
    STOA_KEY_1, STOA_KEY_2, STOA_KEY_3, STOA_KEY_4, STOA_KEY_5, STOA_KEY_6, STOA_KEY_7, STOA_KEY_8,
    STOA_KEY_9, STOA_KEY_0,
    STOA_KEY_ENTER, STOA_KEY_ESCAPE, STOA_KEY_BACKSPACE, STOA_KEY_TAB, STOA_KEY_SPACE,
    STOA_KEY_MINUS, STOA_KEY_EQUALS, STOA_KEY_LEFT_BRACKET, STOA_KEY_RIGHT_BRACKET, STOA_KEY_BACKSLASH,
    STOA_KEY_SEMICOLON = 51, STOA_KEY_QUOTE, STOA_KEY_BACKQUOTE, STOA_KEY_COMMA, STOA_KEY_PERIOD, STOA_KEY_SLASH,
    STOA_KEY_CAPS_LOCK,
    STOA_KEY_F1, STOA_KEY_F2, STOA_KEY_F3, STOA_KEY_F4, STOA_KEY_F5, STOA_KEY_F6, STOA_KEY_F7, STOA_KEY_F8,
    STOA_KEY_F9, STOA_KEY_F10, STOA_KEY_F11, STOA_KEY_F12, STOA_KEY_PRINT_SCREEN, STOA_KEY_SCROLL_LOCK, STOA_KEY_PAUSE,
    STOA_KEY_INSERT, STOA_KEY_HOME, STOA_KEY_PAGE_UP, STOA_KEY_DELETE, STOA_KEY_END, STOA_KEY_PAGE_DOWN,
    STOA_KEY_RIGHT, STOA_KEY_LEFT, STOA_KEY_DOWN, STOA_KEY_UP, STOA_KEY_NUM_LOCK,
    STOA_KEY_NUMPAD_DIVIDE, STOA_KEY_NUMPAD_MULTIPLY, STOA_KEY_NUMPAD_SUBTRACT, STOA_KEY_NUMPAD_ADD,
    STOA_KEY_NUMPAD_ENTER, STOA_KEY_NUMPAD_1, STOA_KEY_NUMPAD_2, STOA_KEY_NUMPAD_3, STOA_KEY_NUMPAD_4,
    STOA_KEY_NUMPAD_5, STOA_KEY_NUMPAD_6, STOA_KEY_NUMPAD_7, STOA_KEY_NUMPAD_8, STOA_KEY_NUMPAD_9, STOA_KEY_NUMPAD_0,
    STOA_KEY_NUMPAD_DECIMAL, STOA_KEY_INTL_BACKSLASH, STOA_KEY_CONTEXT_MENU,
    STOA_KEY_LEFT_CONTROL = 224, STOA_KEY_LEFT_SHIFT, STOA_KEY_LEFT_ALT,
    STOA_KEY_RIGHT_CONTROL = 228, STOA_KEY_RIGHT_SHIFT, STOA_KEY_RIGHT_ALT,
    // clang-format on

    STOA_POINTER_PRIMARY = 256, ///< The left mouse button, or the first finger. Keys end below this.
    STOA_POINTER_MIDDLE,        ///< The middle mouse button.
    STOA_POINTER_SECONDARY,     ///< The right mouse button.
    STOA_POINTER_OVER,          ///< Down while the mouse is over the canvas, or a finger is on it.

    // clang-format off
    /// Fingers on the canvas. Each takes the lowest number that is free, and keeps it until it lifts.
    STOA_FINGER_1, STOA_FINGER_2, STOA_FINGER_3, STOA_FINGER_4, STOA_FINGER_5,

    /// These six are never down: they turn, by so many notches in a step. Up is away from the player.
    STOA_WHEEL_LEFT, STOA_WHEEL_RIGHT, STOA_WHEEL_DOWN, STOA_WHEEL_UP,
    /// Two fingers closing and spreading, on the screen or a trackpad. See STOA_PINCH_NOTCHES.
    STOA_PINCH_IN, STOA_PINCH_OUT,

    /// A gamepad's buttons, in the order of the web's standard layout. South is A on an Xbox pad, and the cross on a
    /// PlayStation one. The triggers are analogue.
    STOA_PAD_SOUTH, STOA_PAD_EAST, STOA_PAD_WEST, STOA_PAD_NORTH,
    STOA_PAD_LEFT_SHOULDER, STOA_PAD_RIGHT_SHOULDER, STOA_PAD_LEFT_TRIGGER, STOA_PAD_RIGHT_TRIGGER,
    STOA_PAD_SELECT, STOA_PAD_START, STOA_PAD_LEFT_STICK_PRESS, STOA_PAD_RIGHT_STICK_PRESS,
    STOA_PAD_UP, STOA_PAD_DOWN, STOA_PAD_LEFT, STOA_PAD_RIGHT,
    /// The directions of its sticks, which are analogue.
    STOA_LEFT_STICK_LEFT, STOA_LEFT_STICK_RIGHT, STOA_LEFT_STICK_UP, STOA_LEFT_STICK_DOWN,
    STOA_RIGHT_STICK_LEFT, STOA_RIGHT_STICK_RIGHT, STOA_RIGHT_STICK_UP, STOA_RIGHT_STICK_DOWN,
    // clang-format on

    STOA_CONTROL_COUNT ///< One more than the highest control.
} stoa_control;

/// The devices that are heard.
enum {
    STOA_MAX_FINGERS = STOA_FINGER_5 - STOA_FINGER_1 + 1, ///< that are followed at once; further ones are ignored
    STOA_MAX_PADS = 4,                                    ///< likewise
    STOA_PINCH_NOTCHES = 4,                               ///< in a pinch that doubles or halves the fingers' distance
    STOA_MAX_NOTCHES = 1000,                              ///< that a wheel or a pinch turns in one step
};

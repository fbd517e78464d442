// The physical controls that an action can be bound to.
#pragma once

/// A key or a pointer button. A key is a place on the keyboard, named for what a US layout prints
/// there, so W, A, S and D keep their shape on every layout. Its number is its USB usage, which is
/// also its SDL scancode: any key that is not named here can be bound by that number.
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
    STOA_KEY_MINUS, STOA_KEY_EQUALS,
    STOA_KEY_RIGHT = 79, STOA_KEY_LEFT, STOA_KEY_DOWN, STOA_KEY_UP,
    STOA_KEY_LEFT_CONTROL = 224, STOA_KEY_LEFT_SHIFT, STOA_KEY_LEFT_ALT,
    STOA_KEY_RIGHT_CONTROL = 228, STOA_KEY_RIGHT_SHIFT, STOA_KEY_RIGHT_ALT,
    // clang-format on

    STOA_POINTER_PRIMARY = 256, ///< The left mouse button, or a finger. Keys end below this.
    STOA_POINTER_MIDDLE,        ///< The middle mouse button.
    STOA_POINTER_SECONDARY,     ///< The right mouse button.

    STOA_CONTROL_COUNT ///< One more than the highest control.
} stoa_control;

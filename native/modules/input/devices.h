// The physical controls, as the input commands have reported them. input.c makes actions of them.
#pragma once

#include "stoa/input.h"

enum {
    STOA_TURNING_CONTROLS = STOA_PINCH_OUT - STOA_WHEEL_LEFT + 1,
    STOA_PAD_CONTROLS = STOA_CONTROL_COUNT - STOA_PAD_SOUTH, ///< on each pad
    STOA_CONTROL_CELLS = STOA_PAD_SOUTH + STOA_MAX_PADS * STOA_PAD_CONTROLS,
};

/// One direction of the wheel or a pinch.
typedef struct stoa_turning {
    float notches;       ///< since the last step
    float until_tap;     ///< the notches still to turn before it counts as another tap
    uint32_t idle_steps; ///< since it last turned
} stoa_turning;

typedef struct stoa_devices {
    float values[STOA_CONTROL_CELLS]; ///< as of the last command; each pad has its own run
    bool tapped[STOA_CONTROL_CELLS];  ///< a digital control went down since the last step
    stoa_turning turnings[STOA_TURNING_CONTROLS];
    stoa_vec2 from_centre[1 + STOA_MAX_FINGERS]; ///< the pointer, then each finger
} stoa_devices;

/// How an action reads controls.
typedef struct stoa_reading {
    uint8_t pad; ///< from 1, or zero for the strongest
    float dead_zone;
    bool round; ///< the dead zone is a circle round a stick's centre, rather than a band on each axis
    bool taps;  ///< a control that went down since the last step still counts
} stoa_reading;

static inline bool stoa_control_turns(uint32_t control) {
    return control >= STOA_WHEEL_LEFT && control <= STOA_PINCH_OUT;
}

/// Notes a control's value, or the notches that it turned. Returns whether that is a turn which counts as a tap.
bool stoa_devices_report(stoa_devices *devices, uint32_t control, uint32_t pad, float value);

/// How far down the furthest of a list of controls is, from 0 to 1. Lists end with a zero, or are full.
float stoa_devices_strength(const stoa_devices *devices, const uint16_t *controls, stoa_reading reading);

/// The notches that a list's wheels and pinches have turned since the last step.
float stoa_devices_notches(const stoa_devices *devices, const uint16_t *controls);

/// Forgets the taps and turns that a step has taken.
void stoa_devices_end_step(stoa_devices *devices);

/// Unlike stoa_clamp(), this also turns a NaN into a number.
static inline float stoa_from_zero_to(float high, float x) {
    return x > 0 ? (x < high ? x : high) : 0;
}

#include "devices.h"

#include "stoa/math.h"

// After this long at rest, the smallest turn is a tap again, as some mice report a notch as a small part of one.
#define WHEEL_REST_STEPS 10

static bool is_stick(uint32_t control) {
    return control >= STOA_LEFT_STICK_LEFT;
}

static bool is_analogue(uint32_t control) {
    return is_stick(control) || control == STOA_PAD_LEFT_TRIGGER || control == STOA_PAD_RIGHT_TRIGGER;
}

static uint32_t control_cell(uint32_t control, uint32_t pad) {
    return control < STOA_PAD_SOUTH ? control : control + (pad - 1) * STOA_PAD_CONTROLS;
}

// A trackpad sends a notch as dozens of small turns.
static bool turn_wheel(stoa_turning *turning, float notches) {
    if (notches == 0) return false;
    bool tap = turning->until_tap <= 0;
    turning->until_tap = stoa_max(turning->until_tap + (tap ? 1.0f : 0.0f) - notches, 0);
    turning->notches = stoa_min(turning->notches + notches, STOA_MAX_NOTCHES);
    turning->idle_steps = 0;
    return tap;
}

bool stoa_devices_report(stoa_devices *devices, uint32_t control, uint32_t pad, float value) {
    if (stoa_control_turns(control)) {
        return turn_wheel(&devices->turnings[control - STOA_WHEEL_LEFT], stoa_from_zero_to(STOA_MAX_NOTCHES, value));
    }
    uint32_t cell = control_cell(control, pad);
    value = stoa_from_zero_to(1, value);
    if (!is_analogue(control)) {
        value = value > 0 ? 1 : 0;
        devices->tapped[cell] |= value > devices->values[cell];
    }
    devices->values[cell] = value;
    return false;
}

static float read_control(const stoa_devices *devices, uint32_t control, uint32_t pad, stoa_reading reading) {
    uint32_t cell = control_cell(control, pad);
    float value = devices->values[cell];
    if (!is_analogue(control)) return reading.taps && devices->tapped[cell] ? 1 : value;
    float travel = value;
    if (reading.round && is_stick(control)) {
        const float *stick = &devices->values[cell - (control - STOA_LEFT_STICK_LEFT) % 4];
        float x = stick[1] - stick[0], y = stick[3] - stick[2];
        travel = stoa_sqrt(x * x + y * y);
    }
    if (travel <= reading.dead_zone) return 0;
    return stoa_min(value / travel * stoa_min((travel - reading.dead_zone) / (1 - reading.dead_zone), 1), 1);
}

float stoa_devices_strength(const stoa_devices *devices, const uint16_t *controls, stoa_reading reading) {
    float strength = 0;
    for (int i = 0; i < STOA_MAX_BINDINGS && controls[i]; i++) {
        uint32_t first = reading.pad ? reading.pad : 1;
        uint32_t last = reading.pad || controls[i] < STOA_PAD_SOUTH ? first : STOA_MAX_PADS;
        for (uint32_t pad = first; pad <= last; pad++) {
            strength = stoa_max(strength, read_control(devices, controls[i], pad, reading));
        }
    }
    return strength;
}

float stoa_devices_notches(const stoa_devices *devices, const uint16_t *controls) {
    float notches = 0;
    for (int i = 0; i < STOA_MAX_BINDINGS && controls[i]; i++) {
        if (stoa_control_turns(controls[i])) notches += devices->turnings[controls[i] - STOA_WHEEL_LEFT].notches;
    }
    return notches;
}

void stoa_devices_end_step(stoa_devices *devices) {
    memset(devices->tapped, 0, sizeof devices->tapped);
    for (int i = 0; i < STOA_TURNING_CONTROLS; i++) {
        stoa_turning *turning = &devices->turnings[i];
        turning->notches = 0;
        if (++turning->idle_steps > WHEEL_REST_STEPS) turning->until_tap = 0;
    }
}

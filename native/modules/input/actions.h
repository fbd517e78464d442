// The state of a world's actions, which actions.c declares, input_commands.c reports to and input.c resolves.
#pragma once

#include "devices.h"
#include "stoa/host.h"
#include "stoa/internal/modules.h"

// The lists of an action, in the order that the page sends them.
enum {
    STOA_BINDING_CONTROLS,
    STOA_BINDING_LEFT,
    STOA_BINDING_RIGHT,
    STOA_BINDING_DOWN,
    STOA_BINDING_UP,
    STOA_BINDING_LISTS
};

// What the page asks of an action directly, for an on-screen control or a script.
typedef struct stoa_action_push {
    bool held;
    stoa_vec2 direction;
} stoa_action_push;

typedef struct stoa_action_slot {
    const stoa_action *action;
    uint16_t lists[STOA_BINDING_LISTS][STOA_MAX_BINDINGS];
    float dead_zone;
    stoa_action_push push, tapped_push;
    bool down;                  // as of the last command
    uint32_t presses, releases; // since the last step
    stoa_vec2 origin;
    stoa_action_state state; // in this step
    bool began_down;         // so this step's first edge is a release
} stoa_action_slot;

typedef struct stoa_actions {
    stoa_devices devices;
    stoa_vec2 reported_size, canvas_size;
    float reported_ratio, pixel_ratio; ///< zero stands for 1
    uint32_t count;
    stoa_action_slot slots[STOA_MAX_ACTIONS];
} stoa_actions;
STOA_SCRATCH(stoa_actions, NULL);

// actions.c

/// The slot of a declared action, or null.
stoa_action_slot *stoa_find_action(stoa_actions *actions, const stoa_action *action);

/// These two are the module's `declare` and `describe`.
STOA_COLD bool stoa_input_declare(stoa_world *world, stoa_sort sort, const void *desc, bool done);
STOA_COLD void stoa_input_describe(stoa_world *world, stoa_json *json);

// input.c

/// Turns what the input commands noted into this step's actions.
bool stoa_input_resolve(stoa_world *world);
/// Sends the events of this step's presses and releases.
void stoa_input_announce(stoa_world *world);
/// Where a pointer action is now, in fractions of the canvas.
stoa_vec2 stoa_pointer_place(const stoa_devices *devices, const stoa_action_slot *slot);
/// Counts a press or a release, if the controls have changed whether the action is down.
void stoa_count_edge(const stoa_devices *devices, stoa_action_slot *slot);

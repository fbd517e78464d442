// What the actions are in each step, from the controls and from the presses and releases counted since the last.
#include "actions.h"
#include "stoa/math.h"

// The gap keeps a trigger that rests near the threshold from chattering.
#define PRESS_TRAVEL 0.5f
#define RELEASE_TRAVEL 0.4f

stoa_vec2 stoa_pointer_place(const stoa_devices *devices, const stoa_action_slot *slot) {
    uint32_t finger = slot->lists[STOA_BINDING_CONTROLS][0] - (uint32_t)STOA_FINGER_1;
    stoa_vec2 from_centre = devices->from_centre[finger < STOA_MAX_FINGERS ? 1 + finger : 0];
    return (stoa_vec2){from_centre.x + 0.5f, from_centre.y + 0.5f};
}

static float list_strength(const stoa_devices *devices, const stoa_action_slot *slot, int list, bool taps) {
    const stoa_action *action = slot->action;
    bool vector = (action->left[0] || action->right[0]) && (action->down[0] || action->up[0]);
    stoa_reading reading = {action->pad, slot->dead_zone, .round = vector && list != STOA_BINDING_CONTROLS,
                            .taps = taps};
    return stoa_devices_strength(devices, slot->lists[list], reading);
}

STOA_COLD void stoa_count_edge(const stoa_devices *devices, stoa_action_slot *slot) {
    float travel =
        stoa_devices_strength(devices, slot->lists[STOA_BINDING_CONTROLS], (stoa_reading){.pad = slot->action->pad});
    bool down = slot->push.held || (travel >= (slot->down ? RELEASE_TRAVEL : PRESS_TRAVEL) && travel > slot->dead_zone);
    for (int list = STOA_BINDING_LEFT; !down && list < STOA_BINDING_LISTS; list++) {
        down = list_strength(devices, slot, list, false) > 0;
    }
    if (down && !slot->down) {
        slot->presses++;
        if (slot->action->pointer) slot->origin = stoa_pointer_place(devices, slot);
    }
    slot->releases += !down && slot->down;
    slot->down = down;
}

static stoa_action_state resolve_action(const stoa_devices *devices, const stoa_action_slot *slot) {
    float strengths[STOA_BINDING_LISTS], notches[STOA_BINDING_LISTS];
    bool turned = false;
    for (int list = 0; list < STOA_BINDING_LISTS; list++) {
        strengths[list] = list_strength(devices, slot, list, true);
        notches[list] = stoa_devices_notches(devices, slot->lists[list]);
        turned = turned || notches[list] > 0;
    }
    stoa_action_push push = slot->push.held ? slot->push : slot->tapped_push;
    stoa_action_state state = {
        .held = slot->down || slot->presses > 0 || turned,
        .pressed = slot->presses > 0,
        .released = slot->releases > 0,
        .presses = slot->presses,
        .releases = slot->releases,
        .strength = push.held || notches[STOA_BINDING_CONTROLS] > 0 ? 1 : strengths[STOA_BINDING_CONTROLS],
        .origin = slot->origin,
    };
    if (slot->action->pointer) {
        state.value = stoa_pointer_place(devices, slot);
        stoa_vec2 from = state.pressed ? state.origin : slot->state.value;
        if (state.held) state.drag = (stoa_vec2){state.value.x - from.x, state.value.y - from.y};
    } else {
        float x = strengths[STOA_BINDING_RIGHT] - strengths[STOA_BINDING_LEFT] + push.direction.x;
        float y = strengths[STOA_BINDING_UP] - strengths[STOA_BINDING_DOWN] + push.direction.y;
        float length = stoa_max(stoa_sqrt(x * x + y * y), 1);
        state.value = (stoa_vec2){x / length + (notches[STOA_BINDING_RIGHT] - notches[STOA_BINDING_LEFT]),
                                  y / length + (notches[STOA_BINDING_UP] - notches[STOA_BINDING_DOWN])};
    }
    state.moved = state.value.x != slot->state.value.x || state.value.y != slot->state.value.y;
    return state;
}

bool stoa_input_resolve(stoa_world *world) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    actions->canvas_size = actions->reported_size;
    actions->pixel_ratio = actions->reported_ratio;
    if (actions->count == 0) return false;

    for (uint32_t i = 0; i < actions->count; i++) {
        stoa_action_slot *slot = &actions->slots[i];
        slot->state = resolve_action(&actions->devices, slot);
        slot->began_down = slot->down != ((slot->presses + slot->releases) % 2 == 1);
        slot->presses = slot->releases = 0;
        slot->tapped_push = (stoa_action_push){0};
    }
    stoa_devices_end_step(&actions->devices);
    return false;
}

static void send_edges(stoa_world *world) {
    const stoa_action_slot *slot = stoa_user(world);
    uint32_t edges = slot->state.presses + slot->state.releases;
    for (bool press = !slot->began_down; edges > 0 && !stoa_halted(world); edges--, press = !press) {
        const stoa_event *event = press ? slot->action->on_press : slot->action->on_release;
        if (event) stoa_dispatch(world, event, NULL, (stoa_audience){0});
    }
}

void stoa_input_announce(stoa_world *world) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    for (uint32_t i = 0; i < actions->count; i++) {
        stoa_action_slot *slot = &actions->slots[i];
        if (!(slot->state.pressed || slot->state.released) || !(slot->action->on_press || slot->action->on_release))
            continue;
        stoa_run_task(world, slot->action->name, send_edges, slot);
    }
}

stoa_action_state stoa_read_action(stoa_world *world, const stoa_action *action) {
    const stoa_action_slot *slot = stoa_find_action(stoa_state(world, stoa_actions), action);
    if (slot) return slot->state;
    stoa_undeclared(world, "action", action ? action->name : NULL);
    return (stoa_action_state){0};
}

stoa_vec2 stoa_canvas_size(stoa_world *world) {
    const stoa_actions *actions = stoa_state(world, stoa_actions);
    return stoa_current_phase(world) == STOA_PRESENTATION ? actions->reported_size : actions->canvas_size;
}

float stoa_pixel_ratio(stoa_world *world) {
    const stoa_actions *actions = stoa_state(world, stoa_actions);
    float ratio = stoa_current_phase(world) == STOA_PRESENTATION ? actions->reported_ratio : actions->pixel_ratio;
    return ratio > 0 ? ratio : 1;
}

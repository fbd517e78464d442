// The host reports controls through input commands, as they change. Each change is counted against the actions at
// once, so that none is lost however short it was, and a step then takes the counts.
#include "input.h"

#include "devices.h"
#include "kernel.h"
#include "stoa/math.h"

#define DEFAULT_DEAD_ZONE 0.2f
// The gap keeps a trigger that rests near the threshold from chattering.
#define PRESS_TRAVEL 0.5f
#define RELEASE_TRAVEL 0.4f

enum {
    LIST_CONTROLS,
    LIST_LEFT,
    LIST_RIGHT,
    LIST_DOWN,
    LIST_UP,
    LISTS_IN_ACTION
};

// What the page asks of an action directly, for an on-screen control or a script.
typedef struct action_push {
    bool held;
    stoa_vec2 direction;
} action_push;

typedef struct action_slot {
    const stoa_action *action;
    uint16_t lists[LISTS_IN_ACTION][STOA_MAX_BINDINGS];
    float dead_zone;
    action_push push, tapped_push;
    bool down;                  // as of the last command
    uint32_t presses, releases; // since the last step
    stoa_vec2 origin;
    stoa_action_state state; // in this step
    bool began_down;         // so this step's first edge is a release
} action_slot;

typedef struct stoa_actions {
    stoa_devices devices;
    stoa_vec2 reported_size, canvas_size;
    uint32_t count;
    action_slot slots[STOA_MAX_ACTIONS];
} stoa_actions;
STOA_SCRATCH(stoa_actions, NULL);

static const stoa_control *default_list(const stoa_action *action, int list) {
    const stoa_control *lists[] = {action->controls, action->left, action->right, action->down, action->up};
    return lists[list];
}

static float default_dead_zone(const stoa_action *action) {
    return action->dead_zone == 0 ? DEFAULT_DEAD_ZONE : stoa_max(action->dead_zone, 0);
}

static action_slot *find_slot(stoa_actions *actions, const stoa_action *action) {
    for (uint32_t i = 0; i < actions->count; i++) {
        if (actions->slots[i].action == action) return &actions->slots[i];
    }
    return NULL;
}

static const char *action_flaw(const stoa_action *action) {
    for (int list = 0; list < LISTS_IN_ACTION; list++) {
        const stoa_control *controls = default_list(action, list);
        for (int i = 0; i < STOA_MAX_BINDINGS; i++) {
            if ((uint32_t)controls[i] >= STOA_CONTROL_COUNT) return "is bound to a number that is not a stoa_control";
            if (controls[i] && i > 0 && !controls[i - 1]) return "has a gap in a list of controls";
        }
        if (action->pointer && list != LIST_CONTROLS && controls[0]) return "is a pointer, and can't have directions";
    }
    if (action->pointer && action->on_screen) return "is a pointer, and can't be on the screen";
    if (action->on_screen && !*action->on_screen) return "has an empty .on_screen label";
    if (action->pad > STOA_MAX_PADS) return "has a .pad above STOA_MAX_PADS";
    return action->dead_zone < 1 ? NULL : "has a .dead_zone that is not below 1";
}

static bool check_action(stoa_world *world, const stoa_actions *actions, const stoa_action *action) {
    if (!action->name || !*action->name) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "An action has no name");
        return false;
    }
    for (uint32_t i = 0; i < actions->count; i++) {
        if (strcmp(actions->slots[i].action->name, action->name) == 0) {
            stoa_raise(world, STOA_ERROR_DUPLICATE_NAME, "Two actions are named %s", action->name);
            return false;
        }
    }
    const char *flaw = action_flaw(action);
    if (flaw) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "Action %s %s", action->name, flaw);
        return false;
    }
    if (actions->count == STOA_MAX_ACTIONS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "Action %s is past the limit of %d", action->name, STOA_MAX_ACTIONS);
        return false;
    }
    return true;
}

static stoa_vec2 pointer_place(const stoa_devices *devices, const action_slot *slot) {
    uint32_t finger = slot->lists[LIST_CONTROLS][0] - (uint32_t)STOA_FINGER_1;
    stoa_vec2 from_centre = devices->from_centre[finger < STOA_MAX_FINGERS ? 1 + finger : 0];
    return (stoa_vec2){from_centre.x + 0.5f, from_centre.y + 0.5f};
}

static float list_strength(const stoa_devices *devices, const action_slot *slot, int list, bool taps) {
    const stoa_action *action = slot->action;
    bool vector = (action->left[0] || action->right[0]) && (action->down[0] || action->up[0]);
    stoa_reading reading = {action->pad, slot->dead_zone, .round = vector && list != LIST_CONTROLS, .taps = taps};
    return stoa_devices_strength(devices, slot->lists[list], reading);
}

static void count_edge(const stoa_devices *devices, action_slot *slot) {
    float travel = stoa_devices_strength(devices, slot->lists[LIST_CONTROLS], (stoa_reading){.pad = slot->action->pad});
    bool down = slot->push.held || (travel >= (slot->down ? RELEASE_TRAVEL : PRESS_TRAVEL) && travel > slot->dead_zone);
    for (int list = LIST_LEFT; !down && list < LISTS_IN_ACTION; list++) {
        down = list_strength(devices, slot, list, false) > 0;
    }
    if (down && !slot->down) {
        slot->presses++;
        if (slot->action->pointer) slot->origin = pointer_place(devices, slot);
    }
    slot->releases += !down && slot->down;
    slot->down = down;
}

bool stoa_input_declare(stoa_world *world, const stoa_action *action) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    if (find_slot(actions, action)) return true;
    if (!check_action(world, actions, action)) return false;
    if (action->on_press && !stoa_declare_event(world, action->on_press)) return false;
    if (action->on_release && !stoa_declare_event(world, action->on_release)) return false;

    action_slot *slot = &actions->slots[actions->count++];
    *slot = (action_slot){action, .dead_zone = default_dead_zone(action)};
    for (int list = 0; list < LISTS_IN_ACTION; list++) {
        for (int i = 0; i < STOA_MAX_BINDINGS; i++) slot->lists[list][i] = (uint16_t)default_list(action, list)[i];
    }
    if (action->pointer) slot->origin = slot->state.origin = slot->state.value = pointer_place(&actions->devices, slot);
    stoa_description_changed(world);
    return true;
}

static stoa_action_state resolve_action(const stoa_devices *devices, const action_slot *slot) {
    float strengths[LISTS_IN_ACTION], notches[LISTS_IN_ACTION];
    bool turned = false;
    for (int list = 0; list < LISTS_IN_ACTION; list++) {
        strengths[list] = list_strength(devices, slot, list, true);
        notches[list] = stoa_devices_notches(devices, slot->lists[list]);
        turned = turned || notches[list] > 0;
    }
    action_push push = slot->push.held ? slot->push : slot->tapped_push;
    stoa_action_state state = {
        .held = slot->down || slot->presses > 0 || turned,
        .pressed = slot->presses > 0,
        .released = slot->releases > 0,
        .presses = slot->presses,
        .releases = slot->releases,
        .strength = push.held || notches[LIST_CONTROLS] > 0 ? 1 : strengths[LIST_CONTROLS],
        .origin = slot->origin,
    };
    if (slot->action->pointer) {
        state.value = pointer_place(devices, slot);
        stoa_vec2 from = state.pressed ? state.origin : slot->state.value;
        if (state.held) state.drag = (stoa_vec2){state.value.x - from.x, state.value.y - from.y};
    } else {
        float x = strengths[LIST_RIGHT] - strengths[LIST_LEFT] + push.direction.x;
        float y = strengths[LIST_UP] - strengths[LIST_DOWN] + push.direction.y;
        float length = stoa_max(stoa_sqrt(x * x + y * y), 1);
        state.value = (stoa_vec2){x / length + (notches[LIST_RIGHT] - notches[LIST_LEFT]),
                                  y / length + (notches[LIST_UP] - notches[LIST_DOWN])};
    }
    state.moved = state.value.x != slot->state.value.x || state.value.y != slot->state.value.y;
    return state;
}

void stoa_input_resolve(stoa_world *world) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    actions->canvas_size = actions->reported_size;
    if (actions->count == 0) return;

    for (uint32_t i = 0; i < actions->count; i++) {
        action_slot *slot = &actions->slots[i];
        slot->state = resolve_action(&actions->devices, slot);
        slot->began_down = slot->down != ((slot->presses + slot->releases) % 2 == 1);
        slot->presses = slot->releases = 0;
        slot->tapped_push = (action_push){0};
    }
    stoa_devices_end_step(&actions->devices);
}

void stoa_input_announce(stoa_world *world) {
    const stoa_actions *actions = stoa_state(world, stoa_actions);
    for (uint32_t i = 0; i < actions->count; i++) {
        const action_slot *slot = &actions->slots[i];
        uint32_t edges = slot->state.presses + slot->state.releases;
        if (edges == 0 || (!slot->action->on_press && !slot->action->on_release)) continue;
        const char *activity = stoa_set_activity(world, slot->action->name);
        for (bool press = !slot->began_down; edges > 0 && !world->halted; edges--, press = !press) {
            const stoa_event *event = press ? slot->action->on_press : slot->action->on_release;
            if (event) stoa_dispatch(world, event, NULL, (stoa_audience){0});
        }
        stoa_settle(world);
        stoa_set_activity(world, activity);
    }
}

stoa_action_state stoa_read_action(stoa_world *world, const stoa_action *action) {
    const action_slot *slot = find_slot(stoa_state(world, stoa_actions), action);
    if (slot) return slot->state;
    stoa_raise(world, STOA_ERROR_UNDECLARED, "Action %s is not declared", action && action->name ? action->name : "?");
    return (stoa_action_state){0};
}

stoa_vec2 stoa_canvas_size(stoa_world *world) {
    const stoa_actions *actions = stoa_state(world, stoa_actions);
    return world->phase == STOA_PRESENTATION ? actions->reported_size : actions->canvas_size;
}

void stoa_input_describe(stoa_json *json) {
    static const char *const names[] = {"controls", "left", "right", "down", "up"};
    const stoa_actions *actions = stoa_state(json->world, stoa_actions);
    stoa_json_open(json, "actions", "[");
    for (uint32_t i = 0; i < actions->count; i++) {
        const stoa_action *action = actions->slots[i].action;
        stoa_json_open(json, NULL, "{");
        stoa_json_string(json, "name", action->name);
        stoa_json_bool(json, "pointer", action->pointer);
        stoa_json_bool(json, "fixed", action->fixed);
        stoa_json_number(json, "pad", action->pad);
        stoa_json_number(json, "deadZone", default_dead_zone(action));
        stoa_json_string(json, "onScreen", action->on_screen);
        for (int list = 0; list < LISTS_IN_ACTION; list++) {
            const stoa_control *controls = default_list(action, list);
            stoa_json_open(json, names[list], "[");
            for (int j = 0; j < STOA_MAX_BINDINGS && controls[j]; j++) stoa_json_number(json, NULL, controls[j]);
            stoa_json_close(json, "]");
        }
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

static bool binds_control(const action_slot *slot, uint32_t control) {
    for (int list = 0; list < LISTS_IN_ACTION; list++) {
        for (int i = 0; i < STOA_MAX_BINDINGS && slot->lists[list][i]; i++) {
            if (slot->lists[list][i] == control) return true;
        }
    }
    return false;
}

static void report_control(stoa_world *world, uint32_t control, uint32_t pad, float value) {
    if (control >= STOA_CONTROL_COUNT || control == STOA_NO_CONTROL) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%u is not a stoa_control", control);
        return;
    }
    stoa_actions *actions = stoa_state(world, stoa_actions);
    bool tap = stoa_devices_report(&actions->devices, control, pad, value);
    for (uint32_t i = 0; i < actions->count; i++) {
        action_slot *slot = &actions->slots[i];
        count_edge(&actions->devices, slot);
        if (!tap || slot->down || !binds_control(slot, control)) continue;
        slot->presses++;
        slot->releases++;
    }
}

static void report_place(stoa_world *world, uint32_t finger, float x, float y) {
    stoa_state(world, stoa_actions)->devices.from_centre[finger] =
        (stoa_vec2){stoa_from_zero_to(1, x) - 0.5f, stoa_from_zero_to(1, y) - 0.5f};
}

static action_slot *numbered_slot(stoa_world *world, uint32_t index) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    if (index < actions->count) return &actions->slots[index];
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "There is no action number %u", index);
    return NULL;
}

STOA_RANGE(stoa_pad_number, u8, 1, STOA_MAX_PADS);
STOA_RANGE(stoa_finger_number, u8, 1, STOA_MAX_FINGERS);
STOA_RANGE(stoa_control_number, u16, 0, STOA_CONTROL_COUNT - 1);
STOA_RANGE(stoa_signed_unit, f32, -1, 1);
STOA_ARRAY(stoa_binding_lists, stoa_control_number, LISTS_IN_ACTION *STOA_MAX_BINDINGS);

STOA_COMMAND(stoaControl, (u16, control), (f32, value), .input = true, .internal = true) {
    report_control(world, args->control, 1, args->value);
}

STOA_COMMAND(stoaPad, (u16, control), (stoa_pad_number, pad), (f32, value), .input = true, .internal = true) {
    report_control(world, args->control, args->pad, args->value);
}

STOA_COMMAND(stoaPointer, (f32, x), (f32, y), .input = true, .internal = true) {
    report_place(world, 0, args->x, args->y);
}

STOA_COMMAND(stoaFinger, (f32, x), (f32, y), (stoa_finger_number, finger), .input = true, .internal = true) {
    report_place(world, args->finger, args->x, args->y);
}

STOA_COMMAND(stoaAction, (u16, action), (bool, held), (stoa_signed_unit, x), (stoa_signed_unit, y), .input = true,
             .internal = true) {
    action_slot *slot = numbered_slot(world, args->action);
    if (!slot) return;
    bool began = args->held && (!slot->push.held || slot->tapped_push.held);
    slot->push = args->held ? (action_push){true, {args->x, args->y}} : (action_push){0};
    if (began) slot->tapped_push = slot->push;
    count_edge(&stoa_state(world, stoa_actions)->devices, slot);
}

STOA_COMMAND(stoaBind, (u16, action), (stoa_binding_lists, lists), (f32, dead_zone), .input = true, .internal = true) {
    action_slot *slot = numbered_slot(world, args->action);
    if (!slot) return;
    _Static_assert(sizeof args->lists == sizeof slot->lists, "the lists are copied whole");
    memcpy(slot->lists, &args->lists, sizeof slot->lists);
    slot->dead_zone = stoa_from_zero_to(1, args->dead_zone);
    count_edge(&stoa_state(world, stoa_actions)->devices, slot);
}

STOA_COMMAND(stoaViewSize, (f32, width), (f32, height), .input = true, .internal = true) {
    stoa_state(world, stoa_actions)->reported_size =
        (stoa_vec2){stoa_from_zero_to(1e9f, args->width), stoa_from_zero_to(1e9f, args->height)};
}

STOA_BUNDLE(stoa_input, .states = STOA_KINDS(stoa_actions),
            .commands = STOA_LIST(stoaControl, stoaPad, stoaPointer, stoaFinger, stoaAction, stoaBind, stoaViewSize));

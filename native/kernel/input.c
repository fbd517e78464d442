// The host reports controls through input commands, as they change. Each change is counted against the actions at
// once, so that none is lost however short it was, and a step then takes the counts.
#include "input.h"

#include "stoa/input.h"
#include "stoa/math.h"

typedef struct action_slot {
    const stoa_action *action;
    bool down;                  // as of the last command
    uint32_t presses, releases; // since the last step
    stoa_action_state state;    // in this step
} action_slot;

typedef struct stoa_devices {
    float values[STOA_CONTROL_COUNT]; // as of the last command
    float peaks[STOA_CONTROL_COUNT];  // the most that a control was moved to since the last step
    uint8_t bound[STOA_CONTROL_COUNT];
    stoa_vec2 pointer_from_centre;
    stoa_vec2 reported_size, canvas_size;
    uint32_t action_count;
    action_slot actions[STOA_MAX_ACTIONS];
} stoa_devices;
STOA_SCRATCH(stoa_devices, NULL);

enum {
    CONTROLS_IN_ACTION = 5 * STOA_MAX_BINDINGS
};

static stoa_control control_of(const stoa_action *action, int index) {
    const stoa_control *lists[] = {action->controls, action->left, action->right, action->down, action->up};
    return lists[index / STOA_MAX_BINDINGS][index % STOA_MAX_BINDINGS];
}

static action_slot *find_slot(stoa_devices *devices, const stoa_action *action) {
    for (uint32_t i = 0; i < devices->action_count; i++) {
        if (devices->actions[i].action == action) return &devices->actions[i];
    }
    return NULL;
}

static bool check_action(stoa_world *world, const stoa_devices *devices, const stoa_action *action) {
    if (!action->name || !*action->name) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "An action has no name");
        return false;
    }
    for (uint32_t i = 0; i < devices->action_count; i++) {
        if (strcmp(devices->actions[i].action->name, action->name) == 0) {
            stoa_raise(world, STOA_ERROR_DUPLICATE_NAME, "Two actions are named %s", action->name);
            return false;
        }
    }
    for (int i = 0; i < CONTROLS_IN_ACTION; i++) {
        if ((uint32_t)control_of(action, i) >= STOA_CONTROL_COUNT) {
            stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "Action %s is bound to %d, which is not a stoa_control",
                       action->name, (int)control_of(action, i));
            return false;
        }
    }
    if (devices->action_count == STOA_MAX_ACTIONS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "Action %s is past the limit of %d", action->name, STOA_MAX_ACTIONS);
        return false;
    }
    return true;
}

// A control that was tapped counts for one step, as if it were still down.
static float strongest(const stoa_devices *devices, const stoa_control *controls) {
    float value = 0;
    for (int i = 0; i < STOA_MAX_BINDINGS; i++) {
        value = stoa_max(value, stoa_max(devices->values[controls[i]], devices->peaks[controls[i]]));
    }
    return value;
}

static stoa_vec2 value_of(const stoa_devices *devices, const stoa_action *action) {
    if (action->pointer) {
        return (stoa_vec2){devices->pointer_from_centre.x + 0.5f, devices->pointer_from_centre.y + 0.5f};
    }
    float x = strongest(devices, action->right) - strongest(devices, action->left);
    float y = strongest(devices, action->up) - strongest(devices, action->down);
    float length = stoa_max(stoa_sqrt(x * x + y * y), 1);
    return (stoa_vec2){x / length, y / length};
}

bool stoa_input_declare(stoa_world *world, const stoa_action *action) {
    stoa_devices *devices = stoa_state(world, stoa_devices);
    if (find_slot(devices, action)) return true;
    if (!check_action(world, devices, action)) return false;

    devices->actions[devices->action_count++] = (action_slot){action, .state.value = value_of(devices, action)};
    for (int i = 0; i < CONTROLS_IN_ACTION; i++) devices->bound[control_of(action, i)] = true;
    devices->bound[STOA_NO_CONTROL] = false;
    return true;
}

static void count_edge(const stoa_devices *devices, action_slot *slot) {
    bool down = false;
    for (int i = 0; i < CONTROLS_IN_ACTION; i++) down = down || devices->values[control_of(slot->action, i)] > 0;
    slot->presses += down && !slot->down;
    slot->releases += !down && slot->down;
    slot->down = down;
}

void stoa_input_resolve(stoa_world *world) {
    stoa_devices *devices = stoa_state(world, stoa_devices);
    devices->canvas_size = devices->reported_size;
    if (devices->action_count == 0) return;

    for (uint32_t i = 0; i < devices->action_count; i++) {
        action_slot *slot = &devices->actions[i];
        stoa_vec2 value = value_of(devices, slot->action);
        slot->state = (stoa_action_state){
            .held = slot->down || slot->presses > 0,
            .pressed = slot->presses > 0,
            .released = slot->releases > 0,
            .moved = value.x != slot->state.value.x || value.y != slot->state.value.y,
            .presses = slot->presses,
            .value = value,
        };
        slot->presses = slot->releases = 0;
    }
    memset(devices->peaks, 0, sizeof devices->peaks);
}

stoa_action_state stoa_read_action(stoa_world *world, const stoa_action *action) {
    const action_slot *slot = find_slot(stoa_state(world, stoa_devices), action);
    if (slot) return slot->state;
    stoa_raise(world, STOA_ERROR_UNDECLARED, "Action %s is not declared", action && action->name ? action->name : "?");
    return (stoa_action_state){0};
}

stoa_vec2 stoa_canvas_size(stoa_world *world) {
    return stoa_state(world, stoa_devices)->canvas_size;
}

// Unlike stoa_clamp(), this also turns a NaN into a number.
static float from_zero_to(float high, float x) {
    return x > 0 ? stoa_min(x, high) : 0;
}

STOA_COMMAND(stoaControl, (u16, control), (f32, value), .input = true, .internal = true) {
    stoa_devices *devices = stoa_state(world, stoa_devices);
    if (args->control >= STOA_CONTROL_COUNT || args->control == STOA_NO_CONTROL) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%d is not a stoa_control", args->control);
        return;
    }
    float value = from_zero_to(1, args->value);
    if (value == devices->values[args->control]) return; // a key repeating
    devices->values[args->control] = value;
    devices->peaks[args->control] = stoa_max(devices->peaks[args->control], value);
    for (uint32_t i = 0; i < devices->action_count; i++) count_edge(devices, &devices->actions[i]);
}

STOA_COMMAND(stoaPointer, (f32, x), (f32, y), .input = true, .internal = true) {
    stoa_state(world, stoa_devices)->pointer_from_centre =
        (stoa_vec2){from_zero_to(1, args->x) - 0.5f, from_zero_to(1, args->y) - 0.5f};
}

STOA_COMMAND(stoaViewSize, (f32, width), (f32, height), .input = true, .internal = true) {
    stoa_state(world, stoa_devices)->reported_size =
        (stoa_vec2){from_zero_to(1e9f, args->width), from_zero_to(1e9f, args->height)};
}

// A byte for each control. The page cancels the browser's own use of a key only if the game has one for it.
STOA_TASK(stoa_show_bindings, .phases = STOA_PRESENTATION) {
    const stoa_devices *devices = stoa_state(world, stoa_devices);
    if (devices->action_count == 0) return;
    void *buffer = stoa_buffer(world, "bound_controls", sizeof devices->bound);
    if (buffer) memcpy(buffer, devices->bound, sizeof devices->bound);
}

STOA_BUNDLE(stoa_input, .states = STOA_KINDS(stoa_devices), .systems = STOA_LIST(stoa_show_bindings),
            .commands = STOA_LIST(stoaControl, stoaPointer, stoaViewSize));

// Declaring actions, and describing them to the page.
#include "actions.h"

#include "stoa/math.h"

#define DEFAULT_DEAD_ZONE 0.2f

static const stoa_control *default_list(const stoa_action *action, int list) {
    const stoa_control *lists[] = {action->controls, action->left, action->right, action->down, action->up};
    return lists[list];
}

static float default_dead_zone(const stoa_action *action) {
    return action->dead_zone == 0 ? DEFAULT_DEAD_ZONE : stoa_max(action->dead_zone, 0);
}

stoa_action_slot *stoa_find_action(stoa_actions *actions, const stoa_action *action) {
    for (uint32_t i = 0; i < actions->count; i++) {
        if (actions->slots[i].action == action) return &actions->slots[i];
    }
    for (uint32_t i = 0; action && action->name && i < actions->count; i++) {
        if (strcmp(actions->slots[i].action->name, action->name) == 0) return &actions->slots[i];
    }
    return NULL;
}

static const char *action_flaw(const stoa_action *action) {
    for (int list = 0; list < STOA_BINDING_LISTS; list++) {
        const stoa_control *controls = default_list(action, list);
        for (int i = 0; i < STOA_MAX_BINDINGS; i++) {
            if ((uint32_t)controls[i] >= STOA_CONTROL_COUNT) return "is bound to a number that is not a stoa_control";
            if (controls[i] && i > 0 && !controls[i - 1]) return "has a gap in a list of controls";
        }
        if (action->pointer && list != STOA_BINDING_CONTROLS && controls[0])
            return "is a pointer, and can't have directions";
    }
    if (action->pointer && action->on_screen) return "is a pointer, and can't be on the screen";
    if (action->on_screen && !*action->on_screen) return "has an empty .on_screen label";
    if (action->pad > STOA_MAX_PADS) return "has a .pad above STOA_MAX_PADS";
    return action->dead_zone < 1 ? NULL : "has a .dead_zone that is not below 1";
}

static bool check_action(stoa_world *world, stoa_actions *actions, const stoa_action *action) {
    if (!action->name || !*action->name) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "An action has no name");
        return false;
    }
    if (stoa_find_action(actions, action)) {
        stoa_raise(world, STOA_ERROR_DUPLICATE_NAME, "Two actions are named %s", action->name);
        return false;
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

static bool declare_action(stoa_world *world, const stoa_action *action) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    const stoa_action_slot *known = stoa_find_action(actions, action);
    if (known && known->action == action) return true;
    if (!check_action(world, actions, action)) return false;
    if (action->on_press && !stoa_declare_part(world, STOA_SORT_EVENT, action->on_press)) return false;
    if (action->on_release && !stoa_declare_part(world, STOA_SORT_EVENT, action->on_release)) return false;

    stoa_action_slot *slot = &actions->slots[actions->count++];
    *slot = (stoa_action_slot){action, .dead_zone = default_dead_zone(action)};
    for (int list = 0; list < STOA_BINDING_LISTS; list++) {
        for (int i = 0; i < STOA_MAX_BINDINGS; i++) slot->lists[list][i] = (uint16_t)default_list(action, list)[i];
    }
    if (action->pointer)
        slot->origin = slot->state.origin = slot->state.value = stoa_pointer_place(&actions->devices, slot);
    return true;
}

bool stoa_input_declare(stoa_world *world, stoa_sort sort, const void *desc, bool done) {
    STOA_FOR_LIST(action, sort == STOA_SORT_BUNDLE && done ? ((const stoa_bundle *)desc)->actions : NULL) {
        if (!declare_action(world, *action)) return false;
    }
    return true;
}

void stoa_input_describe(stoa_world *world, stoa_json *json) {
    static const char *const names[] = {"controls", "left", "right", "down", "up"};
    const stoa_actions *actions = stoa_state(world, stoa_actions);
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
        for (int list = 0; list < STOA_BINDING_LISTS; list++) {
            const stoa_control *controls = default_list(action, list);
            stoa_json_open(json, names[list], "[");
            for (int j = 0; j < STOA_MAX_BINDINGS && controls[j]; j++) stoa_json_number(json, NULL, controls[j]);
            stoa_json_close(json, "]");
        }
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

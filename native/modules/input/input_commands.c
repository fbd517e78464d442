// The host reports controls through these commands, as they change. Each change is counted against the actions at once,
// so that none is lost however short it was.
#include "actions.h"

static bool binds_control(const stoa_action_slot *slot, uint32_t control) {
    for (int list = 0; list < STOA_BINDING_LISTS; list++) {
        for (int i = 0; i < STOA_MAX_BINDINGS && slot->lists[list][i]; i++) {
            if (slot->lists[list][i] == control) return true;
        }
    }
    return false;
}

STOA_COLD static void report_control(stoa_world *world, uint32_t control, uint32_t pad, float value) {
    if (control >= STOA_CONTROL_COUNT || control == STOA_NO_CONTROL) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%u is not a stoa_control", control);
        return;
    }
    stoa_actions *actions = stoa_state(world, stoa_actions);
    bool tap = stoa_devices_report(&actions->devices, control, pad, value);
    for (uint32_t i = 0; i < actions->count; i++) {
        stoa_action_slot *slot = &actions->slots[i];
        stoa_count_edge(&actions->devices, slot);
        if (!tap || slot->down || !binds_control(slot, control)) continue;
        slot->presses++;
        slot->releases++;
    }
}

static void report_place(stoa_world *world, uint32_t finger, float x, float y) {
    stoa_state(world, stoa_actions)->devices.from_centre[finger] =
        (stoa_vec2){stoa_from_zero_to(1, x) - 0.5f, stoa_from_zero_to(1, y) - 0.5f};
}

static stoa_action_slot *numbered_slot(stoa_world *world, uint32_t index) {
    stoa_actions *actions = stoa_state(world, stoa_actions);
    if (index < actions->count) return &actions->slots[index];
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "There is no action number %u", index);
    return NULL;
}

STOA_RANGE(stoa_pad_number, u8, 1, STOA_MAX_PADS);
STOA_RANGE(stoa_finger_number, u8, 1, STOA_MAX_FINGERS);
STOA_RANGE(stoa_control_number, u16, 0, STOA_CONTROL_COUNT - 1);
STOA_RANGE(stoa_signed_unit, f32, -1, 1);
STOA_ARRAY(stoa_binding_lists, stoa_control_number, STOA_BINDING_LISTS *STOA_MAX_BINDINGS);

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
    stoa_action_slot *slot = numbered_slot(world, args->action);
    if (!slot) return;
    bool began = args->held && (!slot->push.held || slot->tapped_push.held);
    slot->push = args->held ? (stoa_action_push){true, {args->x, args->y}} : (stoa_action_push){0};
    if (began) slot->tapped_push = slot->push;
    stoa_count_edge(&stoa_state(world, stoa_actions)->devices, slot);
}

STOA_COMMAND(stoaBind, (u16, action), (stoa_binding_lists, lists), (f32, dead_zone), .input = true, .internal = true) {
    stoa_action_slot *slot = numbered_slot(world, args->action);
    if (!slot) return;
    _Static_assert(sizeof args->lists == sizeof slot->lists, "the lists are copied whole");
    memcpy(slot->lists, &args->lists, sizeof slot->lists);
    slot->dead_zone = stoa_from_zero_to(1, args->dead_zone);
    stoa_count_edge(&stoa_state(world, stoa_actions)->devices, slot);
}

STOA_COMMAND(stoaViewSize, (f32, width), (f32, height), (f32, ratio, 1), .input = true, .internal = true) {
    stoa_state(world, stoa_actions)->reported_ratio = stoa_from_zero_to(100, args->ratio);
    stoa_state(world, stoa_actions)->reported_size =
        (stoa_vec2){stoa_from_zero_to(1e9f, args->width), stoa_from_zero_to(1e9f, args->height)};
}

static void note_input(stoa_world *world, void *memo) {
    *(stoa_actions *)memo = *stoa_state(world, stoa_actions);
}

#define FEED(command, ...) stoa_feed_input(world, STOA_REF(command), &(command##_args){__VA_ARGS__})

// The player's hands and bindings are where they were. What a script holds goes back with the page's own restore.
STOA_COLD static void follow_devices(stoa_world *world, const void *memo, bool by_game) {
    const stoa_actions *real = memo, *restored = stoa_state(world, stoa_actions);
    for (uint32_t i = 0; i < real->count && i < restored->count; i++) {
        const stoa_action_slot *slot = &real->slots[i], *was = &restored->slots[i];
        if (memcmp(slot->lists, was->lists, sizeof slot->lists) != 0 || slot->dead_zone != was->dead_zone) {
            stoaBind_args args = {.action = (uint16_t)i, .dead_zone = slot->dead_zone};
            memcpy(&args.lists, slot->lists, sizeof slot->lists);
            stoa_feed_input(world, STOA_REF(stoaBind), &args);
        }
        if (by_game && (slot->push.held || was->push.held)) {
            FEED(stoaAction, (uint16_t)i, slot->push.held, slot->push.direction.x, slot->push.direction.y);
        }
    }
    for (uint32_t cell = 1; cell < STOA_CONTROL_CELLS; cell++) {
        if (real->devices.values[cell] == restored->devices.values[cell]) continue;
        uint32_t pad = cell < STOA_PAD_SOUTH ? 0 : (cell - STOA_PAD_SOUTH) / STOA_PAD_CONTROLS;
        FEED(stoaPad, (uint16_t)(cell - pad * STOA_PAD_CONTROLS), (uint8_t)(pad + 1), real->devices.values[cell]);
    }
    stoa_vec2 place = real->devices.from_centre[0], size = real->reported_size;
    if (place.x != restored->devices.from_centre[0].x || place.y != restored->devices.from_centre[0].y) {
        FEED(stoaPointer, place.x + 0.5f, place.y + 0.5f);
    }
    if (size.x != restored->reported_size.x || size.y != restored->reported_size.y ||
        real->reported_ratio != restored->reported_ratio) {
        FEED(stoaViewSize, size.x, size.y, real->reported_ratio);
    }
}

static const stoa_module input_module = {.before_restore = note_input,
                                         .after_restore = follow_devices,
                                         .memo_size = sizeof(stoa_actions),
                                         .declare = stoa_input_declare,
                                         .describe = stoa_input_describe,
                                         .on_open = stoa_input_resolve,
                                         .on_step = stoa_input_announce};

STOA_BUNDLE(stoa_input, .module_ = &input_module, .states = STOA_KINDS(stoa_actions),
            .commands = STOA_LIST(stoaControl, stoaPad, stoaPointer, stoaFinger, stoaAction, stoaBind, stoaViewSize));

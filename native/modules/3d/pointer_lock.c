// A locked mouse, which web/runtime/3d/pointer-lock.ts reports.
#include "space.h"
#include "stoa/internal/modules.h"

typedef struct mouse_report {
    stoa_vec2 motion;
    bool locked;
} mouse_report;

typedef struct stoa_mouse {
    mouse_report since, step; // since the last step, and in this one
} stoa_mouse;
STOA_SCRATCH(stoa_mouse, NULL);

static stoa_mouse *mouse_of(const stoa_world *world) {
    return stoa_module_state(world, STOA_KIND(stoa_mouse));
}

STOA_RANGE(stoa_mouse_pixels, f32, -1e6f, 1e6f);

STOA_COMMAND(stoaMouse, (stoa_mouse_pixels, x), (stoa_mouse_pixels, y), (bool, locked), .input = true,
             .internal = true) {
    mouse_report *since = &mouse_of(world)->since;
    *since = (mouse_report){{since->motion.x + args->x, since->motion.y + args->y}, args->locked};
}

static bool take_motion(stoa_world *world) {
    stoa_mouse *mouse = mouse_of(world);
    mouse->step = mouse->since;
    mouse->since.motion = (stoa_vec2){0, 0};
    return false;
}

static void note_lock(stoa_world *world, void *memo) {
    *(bool *)memo = mouse_of(world)->since.locked;
}

static void follow_lock(stoa_world *world, const void *memo, bool by_game STOA_UNUSED_) {
    bool locked = *(const bool *)memo;
    if (locked != mouse_of(world)->since.locked)
        stoa_feed_input(world, STOA_REF(stoaMouse), &(stoaMouse_args){0, 0, locked});
}

bool stoa_pointer_locked(stoa_world *world) {
    return stoa_state(world, stoa_mouse)->step.locked;
}

stoa_vec2 stoa_pointer_motion(stoa_world *world) {
    return stoa_state(world, stoa_mouse)->step.motion;
}

static const stoa_module mouse_module = {
    .on_open = take_motion, .before_restore = note_lock, .after_restore = follow_lock, .memo_size = sizeof(bool)};

STOA_BUNDLE(stoa_pointer_locking, .module_ = &mouse_module, .states = STOA_KINDS(PointerLock, stoa_mouse),
            .commands = STOA_LIST(stoaMouse));

// Raising errors, and the checks that every call begins with.
#pragma once

#include "world.h"

STOA_COLD void stoa_out_of_memory(stoa_world *world, size_t wanted);
STOA_COLD bool stoa_wrong_phase(stoa_world *world, const char *action);
STOA_COLD bool stoa_too_deep(stoa_world *world);
/// Writes the message of an error that has its code: the cause, where it arose, and the cure.
STOA_COLD void stoa_error_compose(const stoa_world *world, stoa_error *error, const char *format, va_list arguments);

/// Whether an error that is raised now stops the world for good.
static inline bool stoa_error_halts(const stoa_world *world, stoa_code code) {
    return world->cannot_fail && !world->halted && code == STOA_ERROR_OUT_OF_MEMORY;
}

static inline bool stoa_may(stoa_world *world, stoa_rights rights, const char *action) {
    return STOA_LIKELY(world->rights >= rights) || stoa_wrong_phase(world, action);
}

/// Goes one level deeper into game code, unless that is too deep. Undo with stoa_leave().
static inline bool stoa_enter(stoa_world *world) {
    if (STOA_UNLIKELY(world->nesting >= STOA_MAX_NESTING || world->overflowed)) return stoa_too_deep(world);
    world->nesting++;
    return true;
}

static inline void stoa_leave(stoa_world *world) {
    if (--world->nesting == 0) world->overflowed = false;
}

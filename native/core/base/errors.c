// Raising errors.
#include "errors.h"

#include <stdio.h>

static const struct {
    const char *name, *cure;
} codes[STOA_CODE_COUNT] = {
    {"OK", ""},
#define STOA_ERROR(code, cure) {#code, cure},
#include "stoa/errors.def"
#undef STOA_ERROR
};

const char *stoa_code_name(stoa_code code) {
    return (uint32_t)code < STOA_CODE_COUNT ? codes[code].name : "";
}

stoa_error stoa_take_error(stoa_world *world) {
    stoa_error error = world->first_error;
    world->first_error = (stoa_error){0};
    return error;
}

void stoa_error_compose(const stoa_world *world, stoa_error *error, const char *format, va_list arguments) {
    char cause[STOA_CAUSE_BYTES];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    const char *activity = world->link.activity;
    const char *cure = world->hooks.annotate ? world->hooks.annotate(error->code, cause) : NULL;
    if (!cure) cure = codes[error->code].cure;
    if (error->code == STOA_ERROR_REFUSED) {
        (void)snprintf(error->message, sizeof error->message, "%s", cause);
    } else if (activity) {
        (void)snprintf(error->message, sizeof error->message, "%s (in %.48s, at tick %u). %.110s", cause, activity,
                       world->tick, cure);
    } else {
        (void)snprintf(error->message, sizeof error->message, "%s. %.160s", cause, cure);
    }
}

void stoa_raise(stoa_world *world, stoa_code code, const char *format, ...) {
    if (code == STOA_OK || (uint32_t)code >= STOA_CODE_COUNT) code = STOA_ERROR_BAD_ARGUMENT;
    if (!format) format = "No cause was given";
    world->error_count++;
    va_list arguments;
    va_start(arguments, format);
    stoa_error *first = world->deferred ? world->deferred : &world->first_error;
    if (!world->deferred && world->hooks.raise) {
        world->hooks.raise(world, code, format, arguments);
    } else if (!first->code) {
        first->code = code;
        if (world->deferred) {
            (void)vsnprintf(first->message, sizeof first->message, format, arguments);
        } else {
            stoa_error_compose(world, first, format, arguments);
        }
    }
    world->halted |= stoa_error_halts(world, code);
    va_end(arguments);
}

void stoa_out_of_memory(stoa_world *world, size_t wanted) {
    stoa_raise(world, STOA_ERROR_OUT_OF_MEMORY, "There is no memory for %zu KiB more, with %u entities in %zu MiB%s",
               wanted / 1024 + 1, world->entity_count, world->memory_bytes >> 20,
               world->cannot_fail ? ", so the game has stopped" : "");
}

bool stoa_require_serial(stoa_world *world, const char *action) {
    return STOA_LIKELY(!world->work_item) || stoa_wrong_phase(world, action);
}

bool stoa_may_change(stoa_world *world, const char *action) {
    return stoa_may(world, STOA_MAY_WRITE, action);
}

bool stoa_may_reshape(stoa_world *world, const char *action) {
    return stoa_may(world, STOA_MAY_RESHAPE, action);
}

bool stoa_wrong_phase(stoa_world *world, const char *action) {
    const char *when = world->work_item                    ? "in parallel"
                       : world->phase == STOA_FIXED        ? "in a fixed system"
                       : world->phase == STOA_LATE         ? "in a late system"
                       : world->phase == STOA_PRESENTATION ? "in presentation"
                       : world->busy                       ? "here"
                                                           : "outside a step";
    stoa_raise(world, world->work_item ? STOA_ERROR_IN_PARALLEL : STOA_ERROR_WRONG_PHASE, "Can't %s %s",
               action ? action : "do that", when);
    return false;
}

bool stoa_too_deep(stoa_world *world) {
    world->overflowed = true;
    stoa_raise(world, STOA_ERROR_LIMIT, "Hooks, listeners, passes or coroutines are nested %d deep", STOA_MAX_NESTING);
    return false;
}

bool stoa_halted(const stoa_world *world) {
    return world->halted;
}

// Where an error goes: to the command that is running, and to the page.
#include "runtime/runtime.h"

// A mistake in a system repeats for every row of every step, and the page needs to hear of it only now and then.
static bool is_due(stoa_world *world, stoa_code code) {
    for (uint32_t i = 0; i < STOA_RECENT_ERRORS; i++) {
        if (world->runtime->recent_errors[i].code != code ||
            world->runtime->recent_errors[i].activity != world->link.activity)
            continue;
        if (world->tick - world->runtime->recent_errors[i].tick < world->steps_per_second) return false;
        world->runtime->recent_errors[i].tick = world->tick;
        return true;
    }
    uint32_t at = world->runtime->recent_error_count++ % STOA_RECENT_ERRORS;
    world->runtime->recent_errors[at].code = code;
    world->runtime->recent_errors[at].activity = world->link.activity;
    world->runtime->recent_errors[at].tick = world->tick;
    return true;
}

void stoa_report_error(stoa_world *world, stoa_code code, const char *format, va_list arguments) {
    stoa_call *call = world->runtime->call;
    bool halts = stoa_error_halts(world, code);
    bool fails = call && !call->error.code;
    bool quiet = fails && call->edit && !world->nesting;
    // While paused the tick stands still, so each command's first error is reported.
    bool reported = halts || (!world->halted && !quiet && !stoa_rerunning(world) &&
                              (is_due(world, code) || (fails && world->runtime->paused)));
    if (!reported && !fails && world->first_error.code) return;

    stoa_error error = {.code = code};
    stoa_error_compose(world, &error, format, arguments);
    world->halted |= halts;
    if (fails) {
        call->error = error;
        call->raised = true;
    }
    if (!world->first_error.code && (halts || (!quiet && !stoa_rerunning(world)))) world->first_error = error;
    if (reported) stoa_post_report(world, (stoa_message){.type = stoa_message_type_error}, code, error.message);
}

static void fail_command(stoa_world *world, stoa_code code, const char *format, va_list arguments) {
    stoa_call *call = stoa_running_call(world);
    if (!call) {
        stoa_wrong_phase(world, "refuse a command");
    } else if (!call->error.code) {
        call->error.code = code;
        stoa_error_compose(world, &call->error, format, arguments);
    }
}

void stoa_fail_command(stoa_world *world, stoa_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_command(world, code, format, arguments);
    va_end(arguments);
}

void stoa_refuse(stoa_world *world, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_command(world, STOA_ERROR_REFUSED, format ? format : "", arguments);
    va_end(arguments);
}

// One step: input, coroutines, the tick, fixed systems and late systems.
#include "steps.h"

void stoa_run_late_outside_step(stoa_world *world) {
    if (stoa_replaying(world)) return;
    stoa_journal_note(world, world->runtime->opening ? STOA_ACT_COMMAND_LATE : STOA_ACT_LATE);
    stoa_run_late(world, 0);
}

void stoa_step_resolve(stoa_world *world) {
    bool fresh = !world->runtime->state.opened, scenes_ready = false;
    world->runtime->state.opened = world->runtime->opening = true;
    if (!fresh) return;
    STOA_FOR_MODULES(world, on_open) scenes_ready |= module->on_open(world);
    if (!scenes_ready) return;
    stoa_loads_mount_waiting(world);
    stoa_settle(world);
}

void stoa_step_open(stoa_world *world) {
    if (stoa_replaying(world)) return;
    stoa_run_input(world);
    stoa_journal_note(world, STOA_ACT_OPEN);
    stoa_step_resolve(world);
}

void stoa_step_run(stoa_world *world) {
    // Not when the step opens, since a pause may then keep it from running.
    if (world->pages_copied.count) memset(world->pages_copied.items, 0, world->pages_copied.count * sizeof(uint32_t));
    world->runtime->stepping_modules = true;
    STOA_FOR_MODULES(world, on_step) module->on_step(world);
    world->runtime->stepping_modules = false;
    stoa_coroutines_resume(world);
    stoa_settle(world);
    world->runtime->state.opened = world->runtime->opening = false;
    stoa_lap(world, &world->stats.commands_ms);
    stoa_run_tick(world);
    if (!stoa_rerunning(world)) stoa_breakpoint_check(world);
    stoa_journal_check(world);
    stoa_serve_requests(world);
    stoa_keyframes_step(world);
    stoa_beat(world);
}

bool stoa_step_finish(stoa_world *world) {
    if (stoa_replaying(world)) return stoa_replay_step(world);
    // A command may have restored a checkpoint from between two steps.
    if (!world->runtime->state.opened) stoa_step_open(world);
    stoa_journal_note(world, STOA_ACT_STEP);
    stoa_step_run(world);
    return true;
}

// Doing a recording's acts in order, in place of the steps and commands of a live game.
#include "runtime/steps.h"

// A recording that is being played is noted too, for the keyframes.
static bool redo(stoa_world *world, stoa_act act) {
    bool next = stoa_journal_take(world, act);
    if (next) stoa_journal_note(world, act);
    return next;
}

bool stoa_replay_act(stoa_world *world) {
    world->runtime->opening = false;
    if (redo(world, STOA_ACT_OPEN)) {
        stoa_step_resolve(world);
    } else if (redo(world, STOA_ACT_STEP)) {
        world->runtime->opening = true;
        world->runtime->source->steps++;
        stoa_step_run(world);
    } else if (redo(world, STOA_ACT_LATE)) {
        stoa_run_late(world, 0);
    } else if (redo(world, STOA_ACT_COMMAND_LATE)) {
        world->runtime->opening = true;
        stoa_run_late(world, 0);
    } else {
        return stoa_replay_message(world, true) || stoa_replay_message(world, false) ||
               stoa_journal_take_check(world) || stoa_journal_take(world, STOA_ACT_WAIT);
    }
    return true;
}

STOA_COLD bool stoa_replay_step(stoa_world *world) {
    const stoa_journal *journal = &world->link.journal;
    uint32_t steps = journal->steps;
    for (bool diverged = journal->diverged; !world->halted;) {
        if (!stoa_replay_act(world)) {
            stoa_journal_end(world);
            break;
        }
        stoa_beat(world);
        stoa_lap(world, &world->stats.commands_ms);
        if (diverged != journal->diverged || (journal->steps != steps && journal->steps != journal->last_tick)) break;
        if (stoa_slice_is_over(world)) return false;
    }
    return true;
}

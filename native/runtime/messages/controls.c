// The commands that every game has. They share the game's queue, so they keep their order among its own.
#include "runtime/runtime.h"

STOA_COMMAND(stoaPause, .internal = true, .passive = true) {
    world->runtime->paused = true;
}

STOA_COMMAND(stoaResume, .internal = true, .passive = true) {
    world->runtime->paused = false;
}

STOA_COMMAND(stoaStep, (u32, count, 1), .internal = true, .passive = true) {
    world->runtime->paused = true;
    // Each call answers for its own errors, however lately the same ones were reported.
    memset(world->runtime->recent_errors, 0, sizeof world->runtime->recent_errors);
    world->runtime->manual_steps = args->count;
    world->runtime->manual_serial = world->runtime->call->message.serial;
    world->runtime->call->deferred = args->count > 0;
}

STOA_RANGE(stoa_time_scale, f64, 0, 16);

STOA_COMMAND(stoaTimeScale, (stoa_time_scale, scale), .internal = true, .passive = true) {
    world->runtime->time_scale = args->scale;
}

STOA_COMMAND(stoaHash, .result = STOA_KIND(u64), .internal = true, .passive = true) {
    stoa_reply(world, u64, stoa_journal_hash(world));
}

STOA_COMMAND(stoaGoLive, .internal = true, .passive = true) {
    world->link.journal.replaying = false;
    world->runtime->paused = true;
}

STOA_COMMAND(stoaEnableSystem, (string, name), (bool, enabled), .internal = true) {
    stoa_enable_system(world, args->name, args->enabled);
}

STOA_COMMAND(stoaProfile, (bool, enabled), .internal = true, .passive = true) {
    stoa_set_profiling(world, args->enabled);
}

STOA_COMMAND(stoaKeepHistory, (u32, bytes), .internal = true, .passive = true) {
    stoa_history_keep(world, args->bytes);
}

STOA_BUNDLE(stoa_controls, .bundles = STOA_LIST(stoa_edits, stoa_breakpoints, stoa_saving),
            .kinds = STOA_KINDS(stoa_link, stoa_message, stoa_report, stoa_snapshot, stoa_archetype_view,
                                stoa_chunk_view, stoa_node_view, stoa_scene_view, stoa_system_view, stoa_state_view,
                                stoa_buffer_view),
            .systems = (const stoa_system *const[]){&stoa_behaviours_system, NULL},
            .commands = STOA_LIST(stoaKeepHistory, stoaPause, stoaResume, stoaStep, stoaTimeScale, stoaHash,
                                  stoaEnableSystem, stoaProfile, stoaGoLive));

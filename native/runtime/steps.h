// The parts of an advance, which advance.c runs by the clock and replay.c by a recording.
#pragma once

#include "runtime.h"

/// Shows the host that the world is not stuck.
static inline void stoa_beat(stoa_world *world) {
    __atomic_store_n(&world->link.heartbeat, world->link.heartbeat + 1, __ATOMIC_RELAXED);
}

/// Work that the page asked for stops after 30 ms, to publish and let the host breathe.
static inline bool stoa_slice_is_over(const stoa_world *world) {
    return world->stats.advance_ms > 30;
}

// steps.c

/// Takes in the input for the next step. Commands come between this and stoa_step_finish().
void stoa_step_open(stoa_world *world);
/// Has the modules take in the step's input. That is kept for it, if a pause comes before it runs.
void stoa_step_resolve(stoa_world *world);
void stoa_step_run(stoa_world *world);
/// Runs the step, or plays it from the recording. Returns whether it is over.
bool stoa_step_finish(stoa_world *world);
/// A replay runs the late systems where its recording did, so there this does nothing.
void stoa_run_late_outside_step(stoa_world *world);

// journal/replay.c

/// Does the next act. False if there is none.
STOA_COLD bool stoa_replay_act(stoa_world *world);
/// Plays up to the end of the next step, and after the last one, all the rest. False if the slice ran out first.
STOA_COLD bool stoa_replay_step(stoa_world *world);

// The simulation module: one world, and the loop that advances it. Both modes run the same stoa_sim_poll().
#pragma once

#include "stoa/protocol/link.h"

/// What the page and the loop share, beside the world's link. The page finds its fields by reflection.
STOA_STRUCT(stoa_host, (pointer, link), // stoa_link
            (u32, doorbell),            // atomic: the page adds one when it has left something to do
            (u32, wake_pending),        // atomic: set with a wake-up, and cleared by the page that gets it
            (u32, frames),              // atomic: the page adds one in each frame, when it looks for a snapshot unasked
            (u32, stop),                // atomic: the page wants the loop to end
            (u32, suspended),           // atomic: the page wants time to stand still
            (u32, busy),                // atomic: the game's code is running
            (u32, memory_pages));       // atomic: a thread can see new data before it sees the memory grow

/// Declares the game, or fails. `maximum_pages` is the most that the memory can grow to. With `journal_bytes`, the
/// run is recorded, with a check every `interval` ticks; or if that is zero, it replays what the page puts there.
/// `game` is a script's, or null for STOA_GAME.
const stoa_host *stoa_sim_create(const stoa_bundle *game, uint64_t seed, bool paused, uint32_t maximum_pages,
                                 uint32_t check_restore, uint32_t journal_bytes, uint32_t interval);

/// The game's description, as JSON.
const char *stoa_sim_describe(void);

/// Whether the page should start helpers for pool.h.
bool stoa_sim_wants_threads(void);

/// Runs the start hooks and publishes tick 0.
void stoa_sim_start(void);

/// Advances if that is due. Returns the milliseconds until it next is, or -1 if only the doorbell can make it so.
double stoa_sim_poll(void);

/// Polls and sleeps until the page sets `stop`. Only the worker's build has it.
void stoa_sim_run(void);

/// Runs the stop and unmount hooks. The link stays readable, for what they send.
void stoa_sim_stop(void);

/// The world, or null before it is created and after it has stopped.
stoa_world *stoa_sim_world(void);

// Making a world and advancing it. The web host does this for a game; a native test or server does it for itself.
#pragma once

#include "stoa/world.h"

/// Where a world gets its memory.
typedef struct stoa_allocator {
    void *(*allocate)(void *user, size_t size); ///< aligned to 16 bytes, or null
    void (*release)(void *user, void *memory);
    void *user;
} stoa_allocator;

/// What a host's thread calls.
typedef void stoa_work(void *job, uint32_t index);

/// The host's threads. `run` calls `work` once for each index below `count`, on any threads including the caller's,
/// and returns when all those calls have. Each call sees what was written before `run`, and the caller what they wrote.
typedef struct stoa_threads {
    void (*run)(void *user, uint32_t count, stoa_work *work, void *job);
    void *user;
} stoa_threads;

/// How to make a world.
typedef struct stoa_world_desc {
    const stoa_bundle *game;
    const stoa_bundle *host; ///< the host's own declarations
    uint64_t seed;
    bool paused;
    /// The host answers each `load` message with the input command stoaAssetIn. Otherwise every asset is in,
    /// unmeasured, by the step after the one that needs it.
    bool loads_assets;
    /// The bytes that the world may use, or zero for no limit. Spawns are refused early enough to leave room for the
    /// copies that snapshots need when systems write columns and entities are destroyed.
    size_t memory_limit;
    stoa_allocator allocator; ///< by default the C library's
    stoa_threads threads;     ///< for parallel systems; without them, those run on the caller's
    double (*clock)(void);    ///< milliseconds, for statistics only; without it the times are zero
    /// At each tick, goes back up to this many, runs them again, and raises DIVERGED if the world comes out
    /// differently.
    uint32_t check_restore;
} stoa_world_desc;

/// Declares the game and checks it, but runs none of its code. Returns null on failure, and says why in `error` unless
/// that is null.
stoa_world *stoa_world_create(const stoa_world_desc *desc, stoa_error *error);

/// Runs the start hooks, loads the first scene and publishes tick 0. The first advance, step or edit does this too.
/// While the host has yet to load the game's or that scene's assets, each of these only takes in input.
void stoa_world_start(stoa_world *world);

/// Runs the stop and unmount hooks, and frees everything. No reader may be left.
void stoa_world_destroy(stoa_world *world);

/// Whether a system is `.parallel`, which is when threads are worth a host's starting.
bool stoa_wants_threads(const stoa_world *world);

/// One advance: runs the steps that `seconds` of wall-clock time buy, then presentation, and publishes. Returns the
/// seconds until the next one is due, or a negative number if there is nothing to do until a command comes.
double stoa_advance(stoa_world *world, double seconds);

/// While a world is suspended, time buys no steps, and commands run at once. It is the host's own switch, for a game
/// that nobody can see: the pause and the time scale stay as they are.
void stoa_suspend(stoa_world *world, bool suspended);

/// An advance of exactly one step, paused or not.
void stoa_step(stoa_world *world);

/// From here until stoa_edit_end(), code outside any step may do what a command could.
void stoa_edit_begin(stoa_world *world);
/// Ends an edit. It settles, and does not publish.
void stoa_edit_end(stoa_world *world);

/// Whether memory ran out in the middle of a step. A halted world does not advance; its last snapshot stays readable.
bool stoa_halted(const stoa_world *world);

/// A hash of the tick, the random generator, and every settled entity, scene, state, behaviour and coroutine. Equal
/// seeds and inputs give equal hashes on every platform. Channels and presentation's state are left out.
uint64_t stoa_hash(stoa_world *world);

/// Checks the world's structures against each other. Returns null, or what is wrong.
const char *stoa_audit(stoa_world *world);

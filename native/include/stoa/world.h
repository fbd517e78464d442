// Games, bundles and worlds. A game only needs STOA_GAME; hosts and tests create and advance the world.
#pragma once

#include "stoa/coroutines.h"
#include "stoa/errors.h"
#include "stoa/events.h"
#include "stoa/messages.h"
#include "stoa/parallel.h"
#include "stoa/scenes.h"
#include "stoa/systems.h"

/// A set of declarations. What a listed declaration refers to comes with it, and listing a thing twice is harmless.
struct stoa_bundle {
    const stoa_bundle *const *bundles; ///< declared before the rest
    const stoa_kind *const *kinds;     ///< those that nothing else refers to
    const stoa_kind *const *states;    ///< game-wide; see stoa_state()
    const stoa_asset *const *assets;   ///< held for the whole game
    const stoa_component *const *components;
    const stoa_component *const *prefabs;
    const stoa_query *const *queries; ///< and passes
    const stoa_system *const *systems;
    const stoa_system *const *scene_systems; ///< run only for the loads whose scene files list them
    const stoa_action *const *actions;
    const stoa_command *const *commands;
    const stoa_channel *const *channels;
    const stoa_event *const *events;
    const stoa_listener *const *listeners;
    const stoa_behaviour *const *behaviours;
    const stoa_coroutine *const *coroutines;
    const stoa_scene *const *scenes;
    stoa_world_hook *on_start; ///< when the game starts, before its first scene loads
    stoa_world_hook *on_stop;  ///< when it stops, while all is still alive

    // These are read from the game's own bundle only.
    const stoa_scene *first_scene;
    uint32_t steps_per_second; ///< by default 60
    uint32_t max_steps;        ///< in one advance, by default 5; time beyond them is dropped and counted
};

/// Declares the game, once in a program: `STOA_GAME(.bundles = STOA_LIST(stoa_2d), .systems = STOA_LIST(fall));`
#define STOA_GAME(...) const stoa_bundle stoa_game = {__VA_ARGS__}
/// What STOA_GAME declared.
extern const stoa_bundle stoa_game;

/// Declares a bundle, which a game adds through `.bundles`.
#define STOA_BUNDLE(bundle, ...) const stoa_bundle STOA_DESC_(bundle) = {__VA_ARGS__}
/// Lets other files name a bundle.
#define STOA_EXTERN_BUNDLE(bundle) extern const stoa_bundle STOA_DESC_(bundle)

/// Where a world gets its memory.
typedef struct stoa_allocator {
    void *(*allocate)(void *user, size_t size); ///< aligned to 16 bytes, or null
    void (*release)(void *user, void *memory);
    void *user;
} stoa_allocator;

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
} stoa_world_desc;

/// Declares the game and checks it, but runs none of its code. Returns null on failure, and says why in `error` unless
/// that is null.
stoa_world *stoa_world_create(const stoa_world_desc *desc, stoa_error *error);

/// Runs the start hooks, loads the first scene and publishes tick 0. The first advance, step or edit does this too.
/// While the host has yet to load the game's or that scene's assets, each of these only takes in input.
void stoa_world_start(stoa_world *world);

/// Runs the stop and unmount hooks, and frees everything. No reader may be left.
void stoa_world_destroy(stoa_world *world);

/// Adds declarations to a world, but not from inside a system. If one is wrong, those before it stay declared,
/// with their systems switched off.
bool stoa_declare(stoa_world *world, const stoa_bundle *bundle);

/// One advance: runs the steps that `seconds` of wall-clock time buy, then presentation, and publishes. Returns the
/// seconds until the next one is due, or a negative number if there is nothing to do until a command comes.
double stoa_advance(stoa_world *world, double seconds);

/// While a world is suspended, time buys no steps, and commands run at once. It is the host's own switch, for a game
/// that nobody can see: the pause and the time scale stay as they are.
void stoa_suspend(stoa_world *world, bool suspended);

/// An advance of exactly one step, paused or not.
void stoa_step(stoa_world *world);

/// Between these two, code outside any step may do what a command could. The second settles, and does not publish.
void stoa_edit_begin(stoa_world *world);
void stoa_edit_end(stoa_world *world);

/// Whether memory ran out in the middle of a step. A halted world does not advance; its last snapshot stays readable.
bool stoa_halted(const stoa_world *world);

/// The number of the step that is running or ran last. Commands and coroutines run before it goes up.
uint32_t stoa_tick(const stoa_world *world);

/// Simulated seconds: the tick times the length of a step.
double stoa_time(const stoa_world *world);

/// The length of a step in seconds. In presentation it is the wall-clock delta, and in a late system outside a step, 0.
float stoa_dt(const stoa_world *world);

/// A hash of the tick, the random generator, and every settled entity, scene, state, behaviour and coroutine. Equal
/// seeds and inputs give equal hashes on every platform. Channels and presentation's state are left out.
uint64_t stoa_hash(stoa_world *world);

/// Checks the world's structures against each other. Returns null, or what is wrong.
const char *stoa_audit(stoa_world *world);

/// Memory for objects and scratch, aligned to 16 bytes. Failure is a coded error, and gives null.
void *stoa_allocate(stoa_world *world, size_t size);
/// Frees what stoa_allocate() gave. Null is ignored.
void stoa_release(stoa_world *world, void *memory);

/// Counts memory that a library takes for itself against the world's limit. Failure is a coded error, and gives false.
bool stoa_charge(stoa_world *world, size_t size);
/// Undoes stoa_charge().
void stoa_refund(stoa_world *world, size_t size);

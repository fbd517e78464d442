// Systems, and the state that lives outside any column.
//
// Fixed systems run once a step, and may do anything. Late systems run after them and see the final rows. They change
// no structure, and should only derive values, because they also run with dt 0 before the first step and while paused.
// Presentation systems run once before each snapshot, with the wall-clock dt. They write only channels, buffers and
// their own state, which the simulation can't read. A write to any other state is undone, with the error WRONG_PHASE.
#pragma once

#include "stoa/queries.h"

/// A system. One that a scene lists exists once for each load, sees only that load's entities, and ends with it.
struct stoa_system {
    const char *name;
    uint32_t phases;      ///< any of stoa_phase, joined with |; by default STOA_FIXED
    stoa_query query;     ///< if it selects nothing, `run` is called once, with no rows
    stoa_chunk_body *run; ///< may be null, for a system that only has hooks
    /// Systems run in the order of their declaration, except as these names demand. A name that begins with `?`
    /// is that of a system which the game may lack.
    const char *const *before, *const *after;
    bool disabled;               ///< starts switched off
    bool parallel;               ///< its chunks are spread over threads; see stoa_query's `parallel`
    const stoa_kind *state;      ///< `it.state`, and stoa_state() from anywhere
    const stoa_bundle *declares; ///< whatever only this system uses; see STOA_DECLARES

    stoa_world_hook *on_mount, *on_unmount;           ///< of the system itself, even when it is switched off
    stoa_world_hook *on_start, *on_stop;              ///< of the game
    stoa_entity_hook *on_spawn, *on_destroy;          ///< after an entity's mount hooks; before its unmount hooks
    stoa_scene_hook *on_scene_load, *on_scene_unload; ///< after a scene's mount hook; before its unmount hook
    const stoa_listener *const *listeners;
    void *user; ///< see stoa_user()
};

/// Declares a system whose body runs for each chunk of the entities of a component or prefab. Terms and stoa_system's
/// options follow. STOA_ROW_SYSTEM is simpler and copies less; this one suits work that a chunk's rows share.
///
///     STOA_SYSTEM(blow, Orc, (update, Transform, x), .query.none = STOA_LIST(Heavy)) {
///         float wind = stoa_sin((float)it.time);
///         for (uint32_t i = 0; i < it.count; i++) x[i] += wind * it.dt;
///     }
///
/// The body has `world`, `it` (a stoa_chunk) and an array for each term, named after its column or its fourth word. A
/// rewrite term gives two arrays, such as y and next_y, which start equal.
#define STOA_SYSTEM(system, ...)                                                                                  \
    STOA_BODY_AHEAD_(system, __VA_ARGS__);                                                                        \
    STOA_SYSTEM_(system, .query.of = STOA_REF(STOA_FIRST_(__VA_ARGS__)), .query.terms = STOA_TERMS_(__VA_ARGS__), \
                 STOA_OPTIONS_(__VA_ARGS__));                                                                     \
    STOA_BODY_(system, __VA_ARGS__)

/// Declares a system whose body runs once in each of its phases: `STOA_TASK(tally, .phases = STOA_LATE) { ... }`
#define STOA_TASK(...) STOA_CALL_(STOA_TASK_, STOA_FIRST_(__VA_ARGS__), __VA_ARGS__)

/// Declares a system that has only hooks, listeners or state: `STOA_OBSERVER(census, .on_spawn = count_birth);`
#define STOA_OBSERVER(system, ...)    \
    STOA_NOTED_("system", system, ~); \
    static const stoa_system STOA_DESC_(system) = {.name = #system, __VA_ARGS__}

/// An unnamed bundle for `.declares`: `STOA_DECLARES(.channels = STOA_LIST(score))`.
#define STOA_DECLARES(...) (&(const stoa_bundle){__VA_ARGS__})

/// Switches a system on or off by name, in every scene that has it. One that is off neither runs nor hears anything.
bool stoa_enable_system(stoa_world *world, const char *name, bool enabled);

/// Has a system with `.changes` forget what it has seen, so that its next run takes all that it selects as added. That
/// refills a cache, such as one that a load has left behind. The system must not be running.
bool stoa_reset_changes(stoa_world *world, const char *name);

/// Times each system while on. The times travel with the snapshots.
void stoa_set_profiling(stoa_world *world, bool enabled);

/// The state of this kind, which has one owner: the game, a prefab, a system or a scene. Where a scene or its system
/// is the owner, `scene` says which load is meant, and zero means the current scene, or else the only load. State is
/// written in place and stays where it is. A failure gives scratch, never null.
void *stoa_state_in(stoa_world *world, const stoa_kind *kind, stoa_scene_id scene);
/// The same, typed: `stoa_state(world, Score)->points += 1`.
#define stoa_state(world, kind) ((STOA_TYPE(kind) *)stoa_state_in(world, STOA_KIND(kind), 0))

/// In presentation, sizes the buffer of this name that will travel with the next snapshot, and returns it, aligned to
/// 16 bytes. Calling again keeps what was written, though it may move. The name must outlive the world. Returns null
/// on failure, and leaves the buffer as it was.
void *stoa_buffer(stoa_world *world, const char *name, size_t size);

#define STOA_SYSTEM_(system, ...)     \
    STOA_NOTED_("system", system, ~); \
    static const stoa_system STOA_DESC_(system) = {.name = #system, .run = stoa_run_##system, __VA_ARGS__}
#define STOA_TASK_(system, ...)                       \
    STOA_BODY_AHEAD_(system, ~);                      \
    STOA_SYSTEM_(system, STOA_OPTIONS_(__VA_ARGS__)); \
    STOA_BODY_(system, ~)

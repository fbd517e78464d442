// Running systems over the storage, and settling what they did.
#pragma once

#include "core/storage/storage.h"

typedef struct stoa_system_record {
    stoa_record is;
    stoa_query_record *query; ///< null if it runs once
    uint32_t phases;
    uint32_t rank; ///< its place in the order of running
    bool enabled;
    bool unordered; ///< it came with a declaration that failed, so its constraints are ignored
} stoa_system_record;

/// A system in one scene.
typedef struct stoa_job {
    stoa_system_record *system;
    stoa_load *load;
    stoa_resource *state; ///< or null
    bool mounted;
    uint32_t rows;
    double ms;
} stoa_job;

// walks.c

/// Returns the rows that the body was given.
uint32_t stoa_walk_chunks(stoa_world *world, stoa_query_record *query, stoa_chunk_body *body, stoa_scene_id scene,
                          void *state);
/// Gives a column a fresh pending page, with the old one's rows from `first_copied` on, and returns it. The old one can
/// still be read. Halts the world if it can't.
uint8_t *stoa_begin_rewrite(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index, uint32_t first_copied);
/// Frees the pending pages that were replaced since `newest` was the head of their list, unless an outer walk has them.
void stoa_free_superseded_since(stoa_world *world, const stoa_page *newest);

/// Whether a walk over `scene`, or all scenes, enters a table. A fixed system passes over those of paused scenes.
STOA_INLINE bool stoa_enters(const stoa_world *world, const stoa_visit *visit, stoa_scene_id scene, bool fixed_system) {
    if (!visit->first || (scene && visit->scene != scene)) return false;
    return visit->scene == STOA_WORLD_SCENE || !fixed_system || !stoa_scene_paused(world, visit->scene);
}

/// Fills in what depends on a chunk's scene. Time stands still for a late system there while it is paused.
STOA_INLINE void stoa_enter_scene(stoa_world *world, stoa_chunk *it, stoa_scene_id scene, bool system) {
    it->scene = world->context.scene = scene;
    it->time = world->time;
    it->dt = world->dt;
    if (scene == STOA_WORLD_SCENE) return;
    it->time = stoa_scene_time(world, scene);
    if (system && world->phase == STOA_LATE && stoa_scene_paused(world, scene)) it->dt = 0;
}

// parallel.c

/// The middle of stoa_walk_chunks(), for a parallel query. `common` has what is the same for every chunk.
STOA_COLD uint32_t stoa_walk_in_parallel(stoa_world *world, const stoa_query_record *query, stoa_chunk_body *body,
                                         const stoa_chunk *common, stoa_scene_id scene);

// gathering.c

/// A walk that gives its body only some rows of a chunk. It copies those side by side, and copies back what was
/// written.
typedef struct stoa_gathering {
    stoa_world *world;
    const stoa_query_record *query;
    stoa_chunk_body *body;
    stoa_chunk it;
    stoa_entity *entities; ///< the start of a page that has the arrays too
    void *columns[STOA_MAX_TERMS], *inputs[STOA_MAX_TERMS];
    uint32_t capacity; ///< of each array, in rows
    uint32_t given;    ///< rows, so far
} stoa_gathering;

/// Halts the world if it can't.
bool stoa_gathering_begin(stoa_world *world, stoa_gathering *gathering, const stoa_query_record *query,
                          stoa_chunk_body *body, const stoa_chunk *common);
/// Fills in `it` for the whole of a chunk.
void stoa_gathering_enter(stoa_gathering *gathering, const stoa_visit *visit, const stoa_stored_chunk *chunk);
/// Runs the body for ascending rows of the chunk that was entered, at most `capacity` of them. The caller has filled in
/// the target terms.
void stoa_gathering_run(stoa_gathering *gathering, const stoa_match *match, const uint16_t *rows, uint32_t count);
/// Returns how many rows the body was given.
uint32_t stoa_gathering_end(stoa_gathering *gathering);

// spread.c

/// As stoa_spread(). Returns false if an item wrote a value that they shared, which has been put back.
STOA_COLD bool stoa_spread_range(stoa_world *world, uint32_t first, uint32_t count, stoa_spread_body *body,
                                 void *state);

// order.c

/// Ranks the systems by their constraints.
STOA_COLD bool stoa_order_systems(stoa_world *world);

// systems.c

STOA_COLD stoa_system_record *stoa_declare_system(stoa_world *world, const stoa_system *system);
/// Null if the load lacks the system.
stoa_job *stoa_job_of(const stoa_load *load, const stoa_system_record *system);
/// Gives a load a system, unless it has it.
STOA_COLD bool stoa_job_add(stoa_world *world, stoa_load *load, stoa_system_record *system);
/// Runs the mount or unmount hooks that a load's systems are due. Returns whether any was.
bool stoa_jobs_mount(stoa_world *world, stoa_load *load, bool mount);
void stoa_schedule_settle(stoa_world *world);
void stoa_run_phase(stoa_world *world, stoa_phase phase);

/// Which hook of the systems to call.
typedef enum stoa_system_hook {
    STOA_ON_START,
    STOA_ON_STOP,
    STOA_ON_SPAWN,
    STOA_ON_DESTROY,
    STOA_ON_LOAD,
    STOA_ON_UNLOAD,
} stoa_system_hook;
/// Tells a scene's systems, then the world's.
void stoa_tell_systems(stoa_world *world, stoa_system_hook which, stoa_scene_id scene, stoa_entity entity);

// bundles.c

/// Declares each item of one of a descriptor's lists, or returns false from the caller.
#define STOA_DECLARE_ALL(sort, declare, list)                                                          \
    STOA_FOR_LIST(item, list) {                                                                        \
        if (!stoa_name_is_own(world, STOA_SORT_##sort, *item) || !declare(world, *item)) return false; \
    }

STOA_COLD bool stoa_declare_bundle(stoa_world *world, const stoa_bundle *bundle);
/// Declares a system that scenes will list.
STOA_COLD bool stoa_declare_scene_system(stoa_world *world, const stoa_system *system);
/// A record that is no more than its head.
STOA_COLD stoa_record *stoa_declare_plain(stoa_world *world, stoa_sort sort, const void *desc, const char *name);

// settle.c

void stoa_settle(stoa_world *world);
/// Frees the pages and objects that were replaced since the last settle.
void stoa_release_superseded(stoa_world *world);

// phases.c

/// Adds the time since the last lap to a phase.
static inline void stoa_lap(stoa_world *world, double *phase_ms) {
    if (!world->clock) return;
    double now = world->clock();
    *phase_ms += now - world->lap;
    world->stats.advance_ms += now - world->lap;
    world->lap = now;
}

static inline float stoa_step_seconds(const stoa_world *world) {
    return 1.0f / (float)world->steps_per_second;
}

/// Adds one to the tick, and runs the fixed systems and then the late ones. The world must be settled.
void stoa_run_tick(stoa_world *world);
void stoa_run_late(stoa_world *world, float dt);
/// As stoa_edit_begin(), for a world that has started and is idle.
void stoa_edit_open(stoa_world *world);

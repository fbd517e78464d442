// The world's structure. It names the types of the later parts of the core, and only those parts look inside them.
#pragma once

#include "memory.h"
#include "stoa/internal/modules.h"
#include "stoa/protocol/link.h"

#include <stdarg.h>

typedef struct stoa_archetype stoa_archetype;
typedef struct stoa_component_record stoa_component_record;
typedef struct stoa_resource stoa_resource;
typedef struct stoa_stored_chunk stoa_stored_chunk;
typedef struct stoa_table stoa_table;

typedef STOA_VECTOR(struct stoa_record *) stoa_record_vector;
typedef STOA_VECTOR(stoa_resource *) stoa_resource_vector;

enum {
    STOA_EXISTS = STOA_EXISTS_, ///< has a row
    STOA_DYING = STOA_DYING_,   ///< loses it at the next settle
    STOA_MOUNTING = 4,          ///< its writes go straight to the settled pages
    STOA_MOVING = 8,            ///< has a stoa_move
    STOA_HAS_NODE = 16,
    STOA_RELATED = 32, ///< is or was an end of a pair
    STOA_PAIR = 64,
    STOA_FLAG_BITS = 8,
    STOA_FLAG_MASK = (1 << STOA_FLAG_BITS) - 1,
    STOA_LAST_GENERATION = (1 << 21) - 1,
};

/// An entity index. Above the flags, `state` holds the index of its move, or of the next free slot.
typedef stoa_slot_ stoa_slot;

typedef struct stoa_registry {
    stoa_record_vector all[STOA_SORT_COUNT];
    struct stoa_record **index; ///< open addressing; a record is there by its address, and by its name if it has one
    uint32_t mask, count;
    uint32_t version; ///< the `declarations` of its last change
    STOA_VECTOR(struct stoa_kind_record *) states;
    STOA_VECTOR(struct stoa_query_record *) matchers; ///< every query, including those of systems and components
    uint32_t depth;                                   ///< of declarations inside each other
    bool in_hook;                                     ///< a bundle's `on_declare` is running
} stoa_registry;

enum {
    STOA_CAUSE_BYTES = 320, ///< of the first part of an error's message
};

/// How the core calls what is built on it. Any of these may be null.
typedef struct stoa_hooks {
    void (*raise)(stoa_world *world, stoa_code code, const char *format, va_list arguments); ///< takes over all errors
    bool (*declare)(stoa_world *world, stoa_sort sort, const void *desc, bool done);         ///< as a stoa_module's
    stoa_world_hook *declared; ///< in a stoa_declare() after the start, before the new systems mount
    void (*describe)(stoa_json *json);
    uint64_t (*hash)(const stoa_world *world, uint64_t hash);
    void (*mount)(stoa_world *world, stoa_entity entity, const stoa_component *prefab); ///< after the prefab's own hook
    void (*unmount)(stoa_world *world, uint32_t slot); ///< for a dying entity that owns resources
    bool (*shed)(stoa_world *world); ///< gives up checkpoints that can be done without; false if there are none
    /// May add to an error's cause, up to STOA_CAUSE_BYTES. Returns a cure to give in place of the code's own, or null.
    const char *(*annotate)(stoa_code code, char *cause);
    stoa_world_hook *prune; ///< after entities or scenes have unmounted
} stoa_hooks;

/// Writes JSON into a growing buffer. A failed allocation is remembered.
struct stoa_json {
    stoa_world *world;
    stoa_byte_vector text;
    bool failed;
};

/// What the running code may change.
typedef enum stoa_rights {
    STOA_MAY_READ,
    STOA_MAY_WRITE,
    STOA_MAY_RESHAPE = STOA_MAY_RESHAPE_,
} stoa_rights;

/// What the running code is for.
typedef struct stoa_context {
    stoa_scene_id scene;
    const stoa_component *component;
    void *user;
} stoa_context;

/// A snapshot, with what the world needs to reuse it.
typedef struct stoa_snapshot_record {
    stoa_snapshot snapshot;
    struct stoa_snapshot_record *older; ///< the next one that may still be read
    stoa_page *retired;                 ///< the pages that no newer snapshot names
    size_t retired_bytes;
    bool kept;     ///< the history has it
    bool returned; ///< the reader has it only by retention, if at all
    stoa_byte_vector directory;
    uint32_t storage_bytes; ///< the start of the directory, which lists the archetypes and chunks
    stoa_buffer_view buffers[STOA_MAX_BUFFERS];
    size_t buffer_capacities[STOA_MAX_BUFFERS];
} stoa_snapshot_record;

typedef struct stoa_work_item stoa_work_item;
struct stoa_batch;

/// The table that a prefab with no hooks was last spawned into, as a root with no further components.
typedef struct stoa_recent_spawn {
    const stoa_component *prefab;
    stoa_table *table;
} stoa_recent_spawn;

enum {
    STOA_ARCHETYPE_BUCKETS = 256,
    STOA_RECENT_GETS = 4,
    STOA_MOVES_UNCOUNTED = 1024,
    STOA_RECENT_SPAWNS = 16,
    STOA_ROLES = stoa_role_coroutine + 1,
};

struct stoa_world {
    // What a game's inline code reaches: the slots, the list of the dying, and the stoa_rights of the running code.
    union {
        stoa_world_front_ front;
        struct {
            STOA_WORLD_FRONT_;
        };
    };

    // Entities. Slot 0 and chunk 0 are never used, so that zero is null.
    uint32_t *locations;
    uint32_t slot_capacity;
    STOA_VECTOR(struct stoa_block) blocks;

    // From here to `state_end` is what a checkpoint copies of this structure. Any allocation that it leads to is copied
    // too, and any that the rest leads to has been given to stoa_exclude().
    uint32_t free_slot, entity_count, node_count, tick;
    STOA_VECTOR(stoa_stored_chunk *) chunks;
    STOA_VECTOR(uint32_t) free_chunks;
    STOA_VECTOR(stoa_archetype *) archetypes;
    STOA_VECTOR(uint32_t) pages_copied; ///< for each archetype, since the last step began
    stoa_archetype *archetype_buckets[STOA_ARCHETYPE_BUCKETS];
    stoa_recent_spawn recent_spawns[STOA_RECENT_SPAWNS]; ///< by the prefab's address
    uint64_t tables_version; ///< grows at a settle that follows a change to the set of tables
    uint64_t firsts_version; ///< grows when a table gets another first chunk
    uint64_t stamp;
    double time;
    uint64_t random;
    stoa_registry registry;
    /// Tells the systems of a spawn or a death. Null while none listens.
    void (*observe)(stoa_world *world, stoa_entity entity, bool spawned);
    const struct stoa_relation_code *relations; ///< null until a relation is declared
    struct stoa_pair_index *pair_indices;       ///< one for each, in the order of declaration
    const struct stoa_change_code *changes;     ///< null until a system asks for changes
    uint32_t made_count;                        ///< the last stoa_node_view serial
    STOA_VECTOR(struct stoa_load *) loads;      ///< by id, so the world's own is first
    stoa_scene_id last_scene;
    STOA_VECTOR(struct stoa_job *) schedule;
    stoa_resource_vector resources[STOA_ROLES];
    uint32_t roles_with_strings; ///< a bit for each of those lists
    struct stoa_text **texts;
    uint32_t text_buckets, text_count;
    size_t text_bytes, text_sweep_at;
    size_t charged_bytes;      ///< the part of that which libraries hold
    size_t budgeted_bytes;     ///< the sum of the chunks' budgets
    size_t deduplicated_bytes; ///< what chunks save by sharing pages with each other, which any death may undo
    bool unmounts;             ///< some archetype does
    bool tracks_makers;        ///< see stoa_set_maker()
    char state_end;

    // What waits for the next settle.
    uint32_t unmounted_count; ///< of the dying
    STOA_VECTOR(struct stoa_move) moves;
    uint32_t moves_allowed; ///< before memory is next checked
    uint32_t moves_counted; ///< in `moving_bytes`
    /// Set by a batch call. Single calls never hand a chunk over, since recordings rest on the order of their rows.
    bool (*move_whole)(stoa_world *world, stoa_table *table, const struct stoa_batch *batch,
                       const struct stoa_move *moves);
    STOA_VECTOR(struct stoa_garbage) garbage;
    stoa_stored_chunk *written;
    stoa_table *touched;
    stoa_page *superseded; ///< pending pages that a caller further up may still point into
    stoa_page *replaced;   ///< settled pages that it may
    stoa_page *staging;    ///< the pages that hold stoa_staged, newest first
    uint8_t *staging_next;
    size_t staging_left;
    uint32_t roles_with_ended; ///< a bit for each list of resources
    bool loads_ended, schedule_changed, tables_changed;

    // What is running.
    stoa_phase phase;
    stoa_context context;
    float dt;
    uint32_t nesting;
    bool overflowed; ///< the nesting limit was hit, and nothing may nest until it has all unwound
    bool busy;       ///< in an advance or an edit
    bool editing;
    bool cannot_fail; ///< an allocation now can't be refused, so one that fails halts the world
    uint32_t mount_depth;
    STOA_VECTOR(struct stoa_mounting) mounting;
    struct stoa_arrival *arrivals;
    const struct stoa_removal *removals;
    const struct stoa_walker *walker; ///< the innermost
    bool passive;                     ///< it changes nothing, so it may look at what presentation keeps
    stoa_threads threads;
    stoa_resource *backed_up;  ///< the values that presentation may be holding
    stoa_work_item *work_item; ///< set only in the copy of the world that a parallel body gets
    stoa_error *deferred;      ///< where that copy keeps its first error, for the world's thread to raise
    struct {
        stoa_entity entity;
        const stoa_field *column;
    } recent_gets[STOA_RECENT_GETS];
    uint32_t recent_get_count;

    // Time.
    uint32_t steps_per_second;
    bool started, halted, profiling;
    stoa_entity maker; ///< see stoa_set_maker()
    double lap;        ///< when the last phase ended
    stoa_stats stats;
    double (*clock)(void);

    stoa_hooks hooks;
    struct stoa_runtime *runtime; ///< for whoever gave the hooks

    // Publishing.
    stoa_link link;
    uint64_t sequence;    ///< of the next snapshot
    uint64_t arrangement; ///< grows whenever a link changes or rows may have moved
    uint64_t outdated;    ///< the snapshots up to this one list other archetypes, chunks or rows than there are now
    stoa_history_view history;
    stoa_snapshot_record *newest, *next_snapshot;
    stoa_snapshot_record *spare_snapshot;       ///< the third, which a reader that keeps up leaves unused
    uint32_t largest_buffers[STOA_MAX_BUFFERS]; ///< so far, which each snapshot comes to have room for
    size_t keyframe_bytes;                      ///< of the checkpoints that the history can be resumed from
    uint32_t history_wanted;                    ///< the budget that was asked for
    uint32_t description_version;
    uint32_t declarations; ///< how often the registry has changed
    char *description;     ///< a page, or null while it is out of date

    // Errors.
    stoa_error first_error;
    uint32_t error_count; ///< so that a caller can tell whether a call raised one

    // Memory.
    stoa_allocator allocator;
    /// Frees some of what snapshots keep: history, or with `any` the pages of those that may be in use too.
    bool (*reclaim)(stoa_world *world, bool any);
    size_t memory_limit, memory_bytes;
    size_t pooled_bytes, page_bytes; ///< in all pages, and in those that are not free
    uint64_t unpublished_bytes;      ///< in the pages that the next snapshot will take for new slots and nodes
    uint64_t moving_bytes;           ///< in the rows that the settle will give to entities that move
    uint32_t pooled_count, page_count;
    stoa_pool *pools;
    stoa_allocation *copied, *excluded; ///< what checkpoints copy, and the rest
    stoa_allocation *abandoned;         ///< what the snapshots before `abandoned_at` may still name
    uint64_t abandoned_at;
    size_t held_bytes; ///< in the pages that checkpoints share with the world, which may all come to be copied
    void *large_stand_in;
    size_t large_stand_in_size;
    alignas(16) uint8_t stand_in[STOA_MAX_CELL_BYTES];
};

static inline uint32_t stoa_slot_of(stoa_entity entity) {
    return (uint32_t)entity;
}

/// The handle of a slot, which is null for slot 0.
static inline stoa_entity stoa_entity_in(const stoa_world *world, uint32_t slot) {
    return (stoa_entity)world->slots[slot].generation << 32 | slot;
}

/// The state of an entity's slot, or zero if the handle is stale.
static inline uint32_t stoa_flags(const stoa_world *world, stoa_entity entity) {
    uint32_t slot = stoa_slot_of(entity);
    if (slot >= world->slot_count || world->slots[slot].generation != entity >> 32) return 0;
    uint32_t state = world->slots[slot].state;
    return state & STOA_EXISTS ? state : 0;
}

/// Names what is running, for errors and for a host that finds the world trapped or stuck. Returns the old name.
static inline const char *stoa_set_activity(stoa_world *world, const char *name) {
    const char *old = world->link.activity;
    *(const char *volatile *)&world->link.activity = name;
    world->recent_get_count = 0;
    return old;
}

/// Returns the old context, to put back.
static inline stoa_context stoa_set_context(stoa_world *world, stoa_scene_id scene, const stoa_component *component,
                                            void *user) {
    stoa_context old = world->context;
    world->context = (stoa_context){scene, component, user};
    return old;
}

/// Calls a hook, if there is one, with its descriptor's user pointer.
static inline void stoa_call_hook(stoa_world *world, stoa_world_hook *hook, void *user) {
    stoa_context outer = stoa_set_context(world, world->context.scene, NULL, user);
    if (hook) hook(world);
    world->context = outer;
}

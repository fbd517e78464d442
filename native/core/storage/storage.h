// Entities and their values: what the files of the storage call of each other, and what the later parts call of them.
#pragma once

#include "layout.h"

/// A query's view of one archetype, or of one instance in it.
typedef struct stoa_match {
    stoa_archetype *archetype;
    const stoa_component *instance;
    uint32_t columns[]; ///< for each term, or zero where it is absent
} stoa_match;

typedef struct stoa_visit {
    const stoa_match *match;
    stoa_table *table;
    // Copies of the table's, which spare a walk over many small tables a cache miss at each.
    struct stoa_stored_chunk *first;
    stoa_scene_id scene;
    uint32_t depth;
} stoa_visit;

typedef STOA_VECTOR(stoa_visit) stoa_visit_vector;

typedef struct stoa_query_record stoa_query_record;

/// Walks a query in place of the usual loop. `common` has what is the same for every chunk. Returns the rows given.
typedef uint32_t stoa_query_walk(stoa_world *world, const stoa_query_record *query, stoa_chunk_body *body,
                                 const stoa_chunk *common, stoa_scene_id scene);

struct stoa_query_record {
    stoa_record is;
    stoa_query desc;
    uint32_t term_count;
    bool writes;
    const stoa_kind *state_kind; ///< of the system that it belongs to
    STOA_VECTOR(stoa_match *) matches;
    stoa_visit_vector visits; ///< the matches' tables, by depth
    uint64_t visits_version, firsts_version;
    stoa_query_walk *walk;                   ///< or null
    const struct stoa_pair_test *pair_tests; ///< one for each relation that it names, or null
    struct stoa_baseline *baseline;          ///< what its system saw last, if that asks for changes
    stoa_column_record *columns[];           ///< for each term
};

/// How the core reaches the code for relations, which only the games that declare one link.
struct stoa_relation_code {
    bool (*declare)(stoa_world *world, stoa_component_record *relation);
    bool (*compile)(stoa_world *world, stoa_query_record *query);
    bool (*admits)(stoa_world *world, const stoa_query_record *query, stoa_entity entity);
    /// Given zero, any target will do.
    bool (*has_target)(const stoa_world *world, stoa_entity source, const stoa_component_record *relation,
                       stoa_entity target);
    stoa_entity (*add_pair)(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target,
                            const stoa_value *values);
    stoa_entity (*find_pair)(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target);
    void (*remove_targets)(stoa_world *world, stoa_entity source, const stoa_component_record *relation);
    /// Destroys the pairs of the dying from `first` on, and the sources that go with them.
    void (*clean_up)(stoa_world *world, uint32_t first);
    /// Indexes the pairs that a save has brought. It gives BAD_SAVE without raising it, or an error that was raised.
    stoa_code (*load)(stoa_world *world);
    stoa_world_hook *sort_dying; ///< once their hooks have run
    stoa_world_hook *free;
};

/// An entity as a system saw it last. `values` has one for each of the query's terms, or null if that is not watched.
typedef void stoa_seen_visitor(void *context, const stoa_query_record *query, stoa_entity entity, stoa_scene_id scene,
                               void *const *values);

/// The same for change queries.
struct stoa_change_code {
    bool (*declare)(stoa_world *world, stoa_query_record *query, const stoa_system *system);
    void (*each_seen)(const stoa_query_record *query, stoa_seen_visitor *visit, void *context);
    void *(*add_seen)(stoa_world *world, struct stoa_baseline *baseline, stoa_entity entity, stoa_scene_id scene);
    void (*free)(stoa_world *world, const stoa_query_record *query);
};

/// A value outside any column. Whoever makes one may put more of its own behind this head.
struct stoa_resource {
    stoa_state_view view;
    const stoa_kind *kind, *options_kind;
    void *value, *options;
    bool hashed, strings, ended;
    bool presented; ///< the state of a presentation system that may have run
    bool backed_up; ///< its value is followed by a copy, to put back if it is written
    stoa_resource *next_backed_up;
    stoa_resource *next; ///< of the same scene, or entity
};

/// A loaded scene: a share of the entities, with states, systems and a clock of its own.
typedef struct stoa_load {
    stoa_scene_id id;
    const stoa_record *scene; ///< null for the world's own
    STOA_VECTOR(struct stoa_job *) jobs;
    stoa_resource *states;
    stoa_entity *listed;  ///< the entities that came with it, or null
    stoa_entity *spawned; ///< what its mount hook spawned, in a world that tracks makers
    uint32_t listed_count, spawned_count;
    bool waiting; ///< it has no systems yet, and has not mounted
    bool paused;
    uint32_t paused_steps;
    bool leaving;  ///< its unmount hook has begun
    bool unloaded; ///< and has finished
} stoa_load;

typedef struct stoa_garbage {
    const stoa_kind *kind;
    void *object;
} stoa_garbage;

/// An entity, or one of its added components, whose mount has not finished.
typedef struct stoa_mounting {
    uint32_t slot;
    stoa_staged *staged;
} stoa_mounting;

/// Components that an entity has just gained, whose mount hooks run in this order.
typedef struct stoa_arrival {
    stoa_entity entity;
    const uint32_t *components; ///< ascending
    uint32_t count, next;
    const stoa_archetype *before; ///< those that it had already, or null
    struct stoa_arrival *outer;
} stoa_arrival;

/// The maker of what a system's mount hook spawns.
#define STOA_MADE_BY_SYSTEM UINT64_MAX

/// Says whose mount hooks are running, so that an export knows what they will spawn again. Returns the last one.
static inline stoa_entity stoa_set_maker(stoa_world *world, stoa_entity maker) {
    stoa_entity old = world->maker;
    if (world->tracks_makers) world->maker = maker;
    return old;
}

// components.c

STOA_COLD stoa_component_record *stoa_declare_component(stoa_world *world, const stoa_component *component);

// archetypes.c

/// The archetype of these components, whose indices ascend and include all that they need.
STOA_COLD stoa_archetype *stoa_archetype_find_or_add(stoa_world *world, const uint32_t *components, uint32_t count);
/// The archetype of a prefab, or the empty one given null.
stoa_archetype *stoa_archetype_of(stoa_world *world, stoa_component_record *prefab);
/// With a component and all that it brings.
stoa_archetype *stoa_archetype_with(stoa_world *world, stoa_archetype *from, const stoa_component_record *component);
/// Without one that it has. An error names `entity`.
stoa_archetype *stoa_archetype_without(stoa_world *world, stoa_archetype *from, const stoa_component_record *component,
                                       stoa_entity entity);
/// Whether another of an archetype's components brings this one.
STOA_COLD bool stoa_is_brought(const stoa_world *world, const stoa_archetype *archetype, uint32_t component);
/// Forgets every archetype. None may have a table.
STOA_COLD void stoa_archetypes_drop(stoa_world *world);
STOA_COLD void stoa_archetypes_free(stoa_world *world);

// tables.c

stoa_table *stoa_table_find_or_add(stoa_world *world, stoa_archetype *archetype, stoa_scene_id scene, uint32_t depth);
bool stoa_table_add_chunk(stoa_world *world, stoa_table *table, uint32_t capacity);
/// Lets walks meet all of a table's rows.
void stoa_table_show(stoa_world *world, stoa_table *table);
/// Makes room for `rows` more rows.
bool stoa_table_reserve(stoa_world *world, stoa_table *table, uint32_t rows);
/// The chunk that takes the next row, ready to be written.
stoa_stored_chunk *stoa_table_open(stoa_world *world, stoa_table *table, bool settling);
/// Gives `count` cells of a page their default.
void stoa_column_reset(const stoa_column_layout *layout, uint8_t *page, uint32_t first, uint32_t count);
/// Fills at least one row after the used ones with the defaults.
bool stoa_table_prime(stoa_world *world, stoa_table *table);
/// A chunk of STOA_CHUNK_ROWS rows, for stoa_table_insert(), which can't fail after it.
stoa_stored_chunk *stoa_table_new_chunk(stoa_world *world, stoa_table *table);
/// Puts a full chunk among its table's.
void stoa_table_insert(stoa_world *world, stoa_stored_chunk *chunk);
/// Takes a chunk, with its rows, from among its table's.
void stoa_table_extract(stoa_world *world, const stoa_stored_chunk *chunk);
/// Shows walks the rows of every touched table, and tidies their chunks.
void stoa_tables_settle(stoa_world *world);
/// Frees the tables of one scene or, given zero, of all.
STOA_COLD void stoa_tables_free(stoa_world *world, stoa_scene_id scene);

// row_removal.c

/// Whether a batch is the end of its table, so that it can leave without a write to its chunk.
bool stoa_batch_is_last(const stoa_batch *batch);
/// Makes the entities and objects of a chunk writable, so that none is lost if the world halts in a removal.
bool stoa_chunk_prepare_removal(stoa_world *world, stoa_stored_chunk *chunk);
/// Fills each of a batch's rows with the table's last. Unless the batch is last, its chunk must be prepared.
void stoa_batch_remove(stoa_world *world, const stoa_batch *batch);

// sharing.c

/// Within a settle, gives a full chunk those pages of the one before it that equal its own.
void stoa_chunk_deduplicate(stoa_world *world, stoa_stored_chunk *chunk, stoa_stored_chunk *before);

// chunks.c

stoa_stored_chunk *stoa_chunk_new(stoa_world *world, stoa_table *table, uint32_t capacity, size_t budget);
void stoa_chunk_free(stoa_world *world, stoa_stored_chunk *chunk);
/// Copies the settled pages that a snapshot names, so that rows can be added or replaced.
bool stoa_chunk_own(stoa_world *world, stoa_stored_chunk *chunk, bool settling);
/// Gives a column a settled page that is its alone. Outside a settle, the old one lasts until the next.
bool stoa_column_own(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index, bool settling);
/// The same, but for the chunk's other columns, which go on sharing it. No column may have a pending page.
bool stoa_column_own_shared(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index);
bool stoa_chunk_holds(const stoa_stored_chunk *chunk, const uint8_t *page);
/// Retires a page that one of the chunk's columns has just left.
void stoa_chunk_release(stoa_world *world, const stoa_stored_chunk *chunk, uint8_t *page);
/// Gives a column a pending page of its own with any contents, and returns it. Halts the world if it can't.
uint8_t *stoa_chunk_replace(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index);
/// The same with the pending values in it, unless the column has such a page already.
uint8_t *stoa_chunk_write(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index);
/// The same for a column that has none, and a caller that marks each row that it writes as dirty.
uint8_t *stoa_chunk_patch(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index);
/// Makes every pending page the settled one.
void stoa_chunks_commit(stoa_world *world);
/// Copies a new row's settled values to the pending pages.
void stoa_row_sync(stoa_stored_chunk *chunk, uint32_t row);
void stoa_row_destroy_objects(stoa_world *world, const stoa_stored_chunk *chunk, uint32_t row);

// entities.c

bool stoa_slots_reserve(stoa_world *world, uint32_t more);
/// Adds a live entity and its subtree to the dying.
void stoa_mark_dying(stoa_world *world, uint32_t root);
/// Raises BAD_ARGUMENT, since a pair has no place in the hierarchy.
STOA_COLD bool stoa_refuse_pair(stoa_world *world, stoa_entity pair);
/// Raises STALE_ENTITY; `action` completes "Can't ... entity 5".
STOA_COLD bool stoa_stale(stoa_world *world, stoa_entity entity, const char *action);

// spawns.c

/// The scene that a spawn goes to, or zero.
stoa_scene_id stoa_spawn_scene(stoa_world *world, const stoa_spawn_desc *desc);
/// A new row of defaults, open to writes as if it were mounting. The caller mounts it, within the same span.
stoa_entity stoa_place_unmounted(stoa_world *world, stoa_table *table);
/// A new row with checked values, which may be null. The caller mounts it, if it has to.
stoa_entity stoa_place_row(stoa_world *world, stoa_table *table, const stoa_value *values);
/// Has every next spawn planned afresh, after a change to what a plan rests on.
STOA_COLD void stoa_forget_spawns(stoa_world *world);

// hooks.c

/// Opens a span in which what is listed in `world->mounting` is written as settled. The outermost end closes them all.
bool stoa_mount_begin(stoa_world *world);
void stoa_mount_end(stoa_world *world);
void stoa_run_component_hook(stoa_world *world, stoa_entity entity, const stoa_component_record *component, bool mount);
/// Runs the mount hooks that are still due, up to that of the component with index `last`, but not a prefab's.
void stoa_arrival_run(stoa_world *world, stoa_arrival *arrival, uint32_t last);
void stoa_mount_entity(stoa_world *world, stoa_entity entity);
/// Unmounts the dying entities that are still due, and those that their hooks destroy.
void stoa_unmount_dying(stoa_world *world);

// cells.c

/// Whether a walk holds this entity's cell, so that only its settled value can be reached.
bool stoa_is_held(const stoa_world *world, stoa_entity entity, const stoa_field *column);
/// Checks values that are meant for `count` entities of an archetype.
bool stoa_values_check(stoa_world *world, const stoa_archetype *archetype, const stoa_value *values, uint32_t count);
/// Interns a value's strings if its column has any, using `spare`. Null on failure.
const void *stoa_value_prepare(stoa_world *world, const stoa_column_record *column, const void *value, void *spare);
void stoa_destroy_object(stoa_world *world, const stoa_kind *kind, const void *reference);

// shapes.c

/// Counts the rows that the moves so far will need, and makes room in the list for some more.
STOA_COLD bool stoa_moves_allow(stoa_world *world);
/// Gives an entity its first move. The list must have room.
STOA_INLINE stoa_move *stoa_move_append(stoa_world *world, uint32_t slot, stoa_archetype *to,
                                        stoa_component_record *gained) {
    uint32_t index = world->moves.count;
    stoa_move *move = &world->moves.items[index];
    world->slots[slot].state |= STOA_MOVING | index << STOA_FLAG_BITS;
    world->moves.count = index + 1;
    *move = (stoa_move){.slot = slot, .archetype = to, .gained = gained};
    return move;
}
/// The entity's move, made if need be.
stoa_move *stoa_move_begin(stoa_world *world, uint32_t slot);
/// Stages what a move has gained, so that it can be written.
bool stoa_move_stage(stoa_world *world, stoa_move *move);
stoa_staged *stoa_staged_of(const stoa_move *move, const stoa_component_record *component);
/// Raises an error unless the archetype's entities may gain or lose this component.
bool stoa_may_change_shape(stoa_world *world, stoa_entity entity, const stoa_archetype *archetype,
                           const stoa_component *component);

// row_moves.c

/// Removes the rows of the dying, and frees their slots. Stops early if the world halts.
void stoa_dying_settle(stoa_world *world);
/// Moves the rows. Stops early if the world halts.
void stoa_moves_settle(stoa_world *world);
/// Moves all the rows of a chunk to another table by handing its pages over. False if there is no memory for that.
bool stoa_chunk_move_whole(stoa_world *world, stoa_table *table, const stoa_batch *batch, const stoa_move *moves);
/// Forgets the moves that are left, and releases their objects.
void stoa_moves_clear(stoa_world *world);

// hierarchy.c

bool stoa_node_require(stoa_world *world, uint32_t slot);
/// Appends a root to a parent's children. Both have nodes.
void stoa_node_link(stoa_world *world, uint32_t child, uint32_t parent);
void stoa_node_free(stoa_world *world, uint32_t slot);
/// The slot after `slot` in a walk of `root`'s subtree, parents first, or zero. It may skip `slot`'s descendants.
uint32_t stoa_subtree_next(const stoa_world *world, uint32_t root, uint32_t slot, bool descend);

// names.c

/// Checks and interns a name that is not empty. Null on failure.
const char *stoa_name_prepare(stoa_world *world, const char *name);
/// Gives a slot that has a node an interned name, or none.
void stoa_name_assign(stoa_world *world, uint32_t slot, const char *name);

// queries.c

/// Checks a query, declares what it names and matches it against the archetypes so far.
STOA_COLD stoa_query_record *stoa_query_compile(stoa_world *world, const stoa_query *desc, const char *name);
/// Offers a new archetype to every query.
STOA_COLD bool stoa_queries_match(stoa_world *world, stoa_archetype *archetype);
/// Brings `visits` up to date.
bool stoa_query_refresh(stoa_world *world, stoa_query_record *query);

// cursors.c

/// Whether a query may take some of a chunk's rows and leave others.
static inline bool stoa_selects_rows(const stoa_query_record *query) {
    return query->desc.where || query->pair_tests;
}
/// Whether an entity passes a query's relations and its `where`.
bool stoa_query_admits(stoa_world *world, const stoa_query_record *query, stoa_entity entity);
/// The query of a component's entities, which is compiled at its first use. Null on failure.
stoa_query_record *stoa_component_query(stoa_world *world, stoa_component_record *component);

// loads.c

/// A load, even one that was unloaded since the last settle, or null.
stoa_load *stoa_load_of(const stoa_world *world, stoa_scene_id scene);
STOA_COLD bool stoa_stale_scene(stoa_world *world, stoa_scene_id scene);
STOA_COLD stoa_load *stoa_load_new(stoa_world *world, const stoa_record *scene);
/// Destroys a load's entities, and lets nothing more into it.
STOA_COLD void stoa_load_end(stoa_world *world, stoa_load *load);
/// Frees the loads that have ended.
void stoa_loads_settle(stoa_world *world);

// new_rows.c

typedef struct stoa_saved_visits stoa_saved_visits;
/// Opens a span in which rows may be shown before the settle. Null on failure.
STOA_COLD stoa_saved_visits *stoa_new_rows_begin(stoa_world *world);
/// Shows the rows that a new scene has so far. No walk may have begun in the span and still be running.
STOA_COLD void stoa_new_rows_show(stoa_world *world, stoa_scene_id scene);
STOA_COLD void stoa_new_rows_end(stoa_world *world, stoa_scene_id scene, stoa_saved_visits *saved);

// resources.c

/// A resource with a head of `size` bytes, in the world's list for its role, with copies of the given values or else
/// the defaults.
void *stoa_resource_new(stoa_world *world, size_t size, stoa_state_view view, const stoa_kind *kind, const void *value,
                        const stoa_kind *options_kind, const void *options);
/// Interns a resource's strings. Those that can't be become "".
bool stoa_resource_intern(stoa_world *world, const stoa_resource *resource);
/// Has the next settle free it.
void stoa_resource_end(stoa_world *world, stoa_resource *resource);
/// Frees the resources that have ended, and interns the strings of the rest.
void stoa_resources_settle(stoa_world *world);
/// Declares a kind that may be null, and checks that it is free to be the state of `owner`.
STOA_COLD bool stoa_prepare_state(stoa_world *world, const char *owner, const stoa_kind *kind);
/// Makes a prepared kind the state of `owner`.
STOA_COLD void stoa_assign_state(stoa_world *world, const stoa_record *owner, const stoa_kind *kind);
/// A new state of a declared kind in a load.
stoa_resource *stoa_state_new(stoa_world *world, stoa_load *load, const stoa_kind *kind, const void *value);

// backups.c

enum {
    STOA_MOST_LOANS = 16,
    STOA_LOAN_BYTES = 4096,
};

/// What the items of one parallel job share.
typedef struct stoa_shared_backups {
    bool locked; ///< atomic
    stoa_resource *list;
} stoa_shared_backups;

/// A running item of a parallel job. It has copies of the small states, in which a write is found and dropped.
struct stoa_work_item {
    stoa_shared_backups *shared;
    uint32_t loan_count, lent_bytes;
    struct {
        const stoa_resource *state;
        void *copy;
    } loans[STOA_MOST_LOANS];
    alignas(16) uint8_t copies[STOA_LOAN_BYTES];
};

static inline void stoa_lock(stoa_shared_backups *shared) {
    while (__atomic_test_and_set(&shared->locked, __ATOMIC_ACQUIRE)) continue;
}

static inline void stoa_unlock(stoa_shared_backups *shared) {
    __atomic_clear(&shared->locked, __ATOMIC_RELEASE);
}

/// Puts back each value of a list that has changed. Returns one that had, or null.
const stoa_resource *stoa_undo_writes(stoa_resource *backed_up);
void stoa_drop_backups(stoa_resource **backed_up);
/// The value of a state or behaviour, to give to the running code. If that may not write it, it is backed up, or is a
/// copy.
void *stoa_lend(stoa_world *world, stoa_resource *resource);

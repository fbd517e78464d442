// Plans: the scenes and templates of scene files, as web/runtime/scenes/plan.ts compiles them. Every number is a
// LEB128, and indices are the description's, so a plan is the same on every platform.
//
//   plan        listed count, node count, nodes, systems, clock, pairs
//   node        parent, origin, name, listed, components, behaviours
//   parent      0 for a root, or an earlier node's index plus 1
//   origin      a stoa_origin, and then a prefab's index, a child's name or a child's place if it has one
//   listed      0, or the node's index plus 1 among those that the file's scene spells out
//   components  count × (component, count × (its nth column, value))
//   behaviours  count × (behaviour, 0 or else 1 and the value of its options)
//   systems     count × (system, 0 or else 1 and the value of its state)
//   clock       nothing, or 1 and the steps at which the scene's clock starts
//   pairs       nothing, or 2 and count × (source's node, relation, target's node, count × (its nth column, value))
//
// A value has only the parts that the file gives, and is read over what is there:
//
//   struct      count × (its nth field, value)
//   array       count × value
//   nullable    0, or 1 and a value
//   entity      0, or a node's index plus 1
//   string      its length, its bytes and a zero; names are the same
//   any other   its bytes
#pragma once

#include "runtime/runtime.h"

typedef enum stoa_origin {
    STOA_FROM_NOTHING,
    STOA_FROM_PREFAB,
    STOA_EXISTING_BY_NAME,
    STOA_EXISTING_BY_PLACE,
    STOA_SPAWNED_FROM_NOTHING, ///< these two take an entity that a hook has spawned, or else make one
    STOA_SPAWNED_FROM_PREFAB,
} stoa_origin;

typedef struct stoa_plan_node {
    stoa_origin origin;
    uint32_t which; ///< the prefab, the place, or where the child's name is in the plan
    uint32_t parent, listed;
    uint32_t name, components, behaviours; ///< where each is in the plan
} stoa_plan_node;

static inline bool stoa_is_existing(const stoa_plan_node *node) {
    return node->origin == STOA_EXISTING_BY_NAME || node->origin == STOA_EXISTING_BY_PLACE;
}

static inline bool stoa_has_prefab(const stoa_plan_node *node) {
    return node->origin == STOA_FROM_PREFAB || node->origin == STOA_SPAWNED_FROM_PREFAB;
}

/// A plan that has been checked.
typedef struct stoa_plan {
    const char *name;
    const uint8_t *bytes;
    uint32_t size, node_count, listed_count;
    uint32_t systems, pairs; ///< where they are; zero for no pairs
    bool sets_clock;
    uint32_t clock;
    stoa_plan_node nodes[];
} stoa_plan;

/// What a node has become.
typedef struct stoa_built {
    stoa_entity entity;
    stoa_entity last_found; ///< the existing child that was looked up last, where the next search begins
    uint32_t last_place;
    uint32_t depth;
} stoa_built;

/// Reads a plan. After a fault, it gives only zeros.
typedef struct stoa_plan_reader {
    stoa_world *world;
    const stoa_plan *plan;
    uint32_t at;
    const char *fault;
    const stoa_built *built;        ///< null while the plan is being checked
    const stoa_scene_record *scene; ///< while it is being checked: the scene that it is for, if that is declared
} stoa_plan_reader;

/// What a world has once it has been sent a plan.
typedef struct stoa_library {
    stoa_file_hooks hooks;
    stoa_byte_vector shipped_pieces, loaded_pieces;
    STOA_VECTOR(stoa_plan *) templates;
    STOA_VECTOR(stoa_scene_record *) first_scenes;
    struct stoa_build *build; ///< the innermost that is running
} stoa_library;

// plan_reading.c

/// A number below `limit`.
uint32_t stoa_plan_number(stoa_plan_reader *in, uint64_t limit);
/// The number of items that follow.
uint32_t stoa_plan_count(stoa_plan_reader *in);
const char *stoa_plan_text(stoa_plan_reader *in);
/// Reads a value over `value`, or only checks it given null. Its strings then point into the plan.
void stoa_plan_value(stoa_plan_reader *in, const stoa_kind *kind, void *value);
/// The same for a behaviour's options or a system's state, which may be left out. Its strings are interned.
bool stoa_plan_options(stoa_plan_reader *in, const stoa_kind *kind, void *value);
/// Checks any bytes, and returns a copy to free with stoa_release(). Raises an error and returns null if they are
/// wrong.
stoa_plan *stoa_plan_new(stoa_world *world, const char *name, stoa_bytes bytes, const stoa_scene_record *scene);

// plan_building.c

bool stoa_plan_mount(stoa_world *world, stoa_load *load);
void stoa_plan_adjust_options(stoa_world *world, stoa_resource *actor);

// scene_files.c

/// Null if there is none.
const stoa_plan *stoa_template_named(const stoa_world *world, const char *name);

// scene_spawns.c

/// Announces the load, and fills in `load->spawned`. False if there is no memory for that.
bool stoa_note_scene_spawns(stoa_world *world, stoa_load *load);

/// Where to look among `world->mounting`: from `first` on, beginning at `next` and going round.
typedef struct stoa_spawn_search {
    uint32_t first, next;
} stoa_spawn_search;

/// The likeliest entity of this prefab that a hook has spawned and no node has adopted, or zero. It has the parent, the
/// name, or both.
stoa_entity stoa_find_spawned(stoa_world *world, stoa_spawn_search *search, stoa_scene_id scene,
                              const stoa_component *prefab, stoa_entity parent, const char *name);

// Calls that act on many entities at once. stoa_spawn_many() is the one that makes them.
//
// Each does what the call for one entity would, for each live entity of a set in turn, hooks included. It stops at the
// first error, and returns how many entities it got through. Only the order of the rows after the settle may differ.
#pragma once

#include "stoa/queries.h"

/// The entities that a walk would meet, or else those of a list.
typedef struct stoa_entity_set {
    stoa_selection selection;
    stoa_scene_id scene; ///< narrows the selection, unless it is zero
    const stoa_entity *entities;
    uint32_t count; ///< of `entities`
} stoa_entity_set;

/// The entities of a query, component or prefab, in all scenes: `stoa_destroy_many(world, STOA_ALL(Orc))`.
#define STOA_ALL(name) ((stoa_entity_set){.selection = STOA_SELECT(name)})

/// The entities of a list. Those that were destroyed since the last settle are passed over.
static inline stoa_entity_set stoa_listed(const stoa_entity *entities, uint32_t count) {
    return (stoa_entity_set){.entities = entities, .count = count};
}

/// As stoa_destroy(). It does not count subtrees, and a stale handle is no error.
uint32_t stoa_destroy_many(stoa_world *world, stoa_entity_set set);

/// As stoa_add_component(). `values` may be null, or STOA_VALUES, or for a list STOA_ARRAYS.
uint32_t stoa_add_many(stoa_world *world, stoa_entity_set set, const stoa_component *component,
                       const stoa_value *values);

/// As stoa_remove_component().
uint32_t stoa_remove_many(stoa_world *world, stoa_entity_set set, const stoa_component *component);

/// As stoa_set(), for each of `values`: STOA_VALUES, or for a list STOA_ARRAYS.
uint32_t stoa_set_many(stoa_world *world, stoa_entity_set set, const stoa_value *values);

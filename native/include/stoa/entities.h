// Entities: their life, their shape, and their values by handle.
//
// Spawns, destroys, adds and removes show to handles at once, and to walks after the next settle. They are allowed
// in fixed systems, commands, coroutines and hooks, also in the middle of a walk. Late systems may write values only,
// and presentation systems may only read.
#pragma once

#include "stoa/components.h"
#include "stoa/internal/inline.h"

/// What to spawn.
struct stoa_spawn_desc {
    const stoa_component *prefab;      ///< null gives an open entity that has only what `with` lists
    const stoa_component *const *with; ///< further components, for an open prefab or none
    const stoa_value *values;          ///< written before the hooks run
    const stoa_value *arrays;          ///< more of the same, so that STOA_VALUES and STOA_ARRAYS can be combined
    stoa_entity parent;
    stoa_scene_id scene; ///< by default the parent's, or else stoa_current_scene()
    const char *name;
};

/// Spawns and mounts an entity. Returns zero if it can't.
stoa_entity stoa_spawn_entity(stoa_world *world, const stoa_spawn_desc *desc);
/// The same, from a prefab and options: `stoa_spawn(world, Orc, .values = STOA_VALUES((Health.hp, 5)))`.
#define stoa_spawn(world, ...) stoa_spawn_(world, &(stoa_spawn_desc){STOA_SPAWN_DESC_(__VA_ARGS__)})

// The compiler makes this choice, so a spawn with only values builds no descriptor.
static inline stoa_entity stoa_spawn_(stoa_world *world, const stoa_spawn_desc *desc) {
    bool options = desc->with || desc->arrays || desc->parent || desc->scene || desc->name;
    return desc->prefab && !options ? stoa_spawn_prefab_(world, desc->prefab, desc->values)
                                    : stoa_spawn_entity(world, desc);
}

/// Spawns `count` entities, and writes their handles to `out` unless that is null. Returns how many were spawned:
/// none if there is no room for all of them.
uint32_t stoa_spawn_entities(stoa_world *world, uint32_t count, stoa_entity *out, const stoa_spawn_desc *desc);
/// The same, from a prefab and options: `stoa_spawn_many(world, 100, NULL, Orc, .arrays = STOA_ARRAYS(...))`.
#define stoa_spawn_many(world, count, out, ...) \
    stoa_spawn_entities(world, count, out, &(stoa_spawn_desc){STOA_SPAWN_DESC_(__VA_ARGS__)})

/// Destroys an entity and its subtree. They are dead at once, but can be read and written until the settle, which
/// runs their unmount hooks, parents first. Destroying a dead or null entity does nothing.
static inline void stoa_destroy(stoa_world *world, stoa_entity entity) {
    if (!stoa_destroy_plain_(world, entity)) stoa_destroy_checked_(world, entity);
}

/// Whether the entity was spawned and has not been destroyed. Any number may be passed.
bool stoa_alive(const stoa_world *world, stoa_entity entity);

/// The entity's prefab, or null if it has none.
const stoa_component *stoa_prefab_of(stoa_world *world, stoa_entity entity);

/// Whether the entity has a component or a relation's target, or is of a prefab. False for a stale handle, but a
/// destroyed entity keeps its components until the settle.
bool stoa_has_component(const stoa_world *world, stoa_entity entity, const stoa_component *component);
/// The same, by name: `stoa_has(world, orc, Health)`.
#define stoa_has(world, entity, component) stoa_has_component(world, entity, STOA_REF(component))

/// Gives an open entity a component and those that it has, then runs their mount hooks. `values` may be null. If the
/// entity has the component already, only the values are written. Returns whether it has the component now.
bool stoa_add_component(stoa_world *world, stoa_entity entity, const stoa_component *component,
                        const stoa_value *values);
/// The same, by name and with the default values: `stoa_add(world, orc, Burning)`.
#define stoa_add(world, entity, component) stoa_add_component(world, entity, STOA_REF(component), NULL)

/// Runs a component's unmount hook, then takes it from an open entity. Removing what is absent does nothing.
/// If its mount hook is still due, that runs first.
/// It is an error while another component has it under `.has`, but not if only the prefab does.
void stoa_remove_component(stoa_world *world, stoa_entity entity, const stoa_component *component);
/// The same, by name: `stoa_remove(world, orc, Burning)`.
#define stoa_remove(world, entity, component) stoa_remove_component(world, entity, STOA_REF(component))

/// The value at the last settle, which is the same whatever order the systems run in. A stale handle or a missing
/// component is an error, and gives the column's default.
#define stoa_get(world, entity, column) (*STOA_READ_(stoa_get_cell, world, entity, column))

/// The value with the writes since the last settle.
#define stoa_pending(world, entity, column) (*STOA_READ_(stoa_pending_cell, world, entity, column))

/// A pointer to what stoa_get() would give, or null, with no error, if the handle is stale or the component absent.
/// It lasts until the end of the enclosing block.
#define stoa_try_get(world, entity, column) STOA_READ_(stoa_try_cell, world, entity, column)

/// A pointer to the pending value, to change in place: `*stoa_update(world, orc, Health.hp) -= 5`. It lasts until the
/// caller returns to the engine or runs a pass. A failure gives a scratch cell, never null. Not for bit-packed columns,
/// or those that hold strings or objects.
#define stoa_update(world, entity, column) ((STOA_CELL_(column) *)stoa_update_cell(world, entity, STOA_COLUMN(column)))

/// Replaces the pending value. A missing component is an error.
#define stoa_set(world, entity, column, ...) \
    stoa_set_cell(world, entity, STOA_COLUMN(column), STOA_CONSTANT_(STOA_CELL_(column), __VA_ARGS__))

/// Like stoa_set(), but adds the component to an open entity that lacks it.
#define stoa_put(world, entity, column, ...) \
    stoa_put_cell(world, entity, STOA_COLUMN(column), STOA_CONSTANT_(STOA_CELL_(column), __VA_ARGS__))

/// The plain form of stoa_get(). It returns the cell itself, or `spare`, which is room for one value.
void *stoa_get_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare);
/// The plain form of stoa_pending(), with `spare` as for stoa_get_cell().
void *stoa_pending_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare);
/// The plain form of stoa_try_get(), with `spare` as for stoa_get_cell().
void *stoa_try_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare);
/// The plain form of stoa_update().
void *stoa_update_cell(stoa_world *world, stoa_entity entity, const stoa_field *column);
/// The plain form of stoa_set(). Returns whether it wrote the value.
bool stoa_set_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, const void *value);
/// The plain form of stoa_put(). Returns whether it wrote the value.
bool stoa_put_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, const void *value);

#define STOA_READ_(read, world, entity, column) \
    ((const STOA_CELL_(column) *)read(world, entity, STOA_COLUMN(column), STOA_TEMPORARY_(STOA_CELL_(column))))

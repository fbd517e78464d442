// Adding and removing components. An entity keeps its row until the settle, and the values of what it gains wait in
// staging pages. A plain add stages nothing until it is written or changed again.
#include "storage.h"

enum {
    STAGING_BYTES = 1 << 14
};

// A component whose unmount hook is running, so that the hook can't begin its removal again.
typedef struct stoa_removal {
    stoa_entity entity;
    const stoa_component *component;
    const struct stoa_removal *outer;
} stoa_removal;

stoa_staged *stoa_staged_of(const stoa_move *move, const stoa_component_record *component) {
    stoa_staged *staged = move->staged;
    while (staged && (staged->component != component || staged->removed)) staged = staged->next;
    return staged;
}

static bool reserve_staging(stoa_world *world, size_t size) {
    if (size <= world->staging_left) return true;
    void *page = stoa_page_take_rounded(world, size > STAGING_BYTES ? size : STAGING_BYTES);
    if (!page) return false;
    stoa_page_of(page)->next = world->staging;
    world->staging = stoa_page_of(page);
    world->staging_next = page;
    world->staging_left = world->staging->pool->bytes;
    return true;
}

static size_t staged_size(const stoa_component_record *component) {
    return stoa_align(sizeof(stoa_staged) + 2 * (size_t)component->bytes);
}

// An archetype keeps each component's defaults together, laid out as staged values are.
static const uint8_t *defaults_in(const stoa_archetype *archetype, const stoa_component_record *component) {
    return archetype->columns[stoa_column_in(archetype, component->columns[0]->is.desc)].initial;
}

STOA_INLINE stoa_staged *stage_next(stoa_world *world, stoa_component_record *component, const uint8_t *initial,
                                    stoa_staged *next) {
    size_t bytes = component->bytes, size = staged_size(component);
    stoa_staged *staged = (stoa_staged *)world->staging_next;
    world->staging_next += size;
    world->staging_left -= size;
    *staged = (stoa_staged){.next = next, .component = component};
    STOA_SHORT_LOOP
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        memcpy(staged->values + at, initial + at, sizeof(uint64_t));
        memcpy(staged->values + bytes + at, initial + at, sizeof(uint64_t));
    }
    return staged;
}

// Stages a component that has columns, with the defaults that `archetype` gives it.
static stoa_staged *stage(stoa_world *world, stoa_component_record *component, const stoa_archetype *archetype,
                          stoa_staged *next) {
    if (!reserve_staging(world, staged_size(component))) return NULL;
    return stage_next(world, component, defaults_in(archetype, component), next);
}

bool stoa_move_stage(stoa_world *world, stoa_move *move) {
    if (!move->gained) return true;
    move->staged = stage(world, move->gained, move->archetype, NULL);
    if (move->staged) move->gained = NULL;
    return move->staged;
}

bool stoa_moves_allow(stoa_world *world) {
    for (; world->moves_counted < world->moves.count; world->moves_counted++) {
        world->moving_bytes += world->moves.items[world->moves_counted].archetype->row_bytes;
    }
    if (!stoa_memory_admits(world, STOA_TO_CHANGE, 0, 0) || !stoa_reserve(world, world->moves, 1)) return false;
    uint32_t most = world->moves.count + STOA_MOVES_UNCOUNTED;
    world->moves_allowed = most < world->moves.capacity ? most : world->moves.capacity;
    return true;
}

stoa_move *stoa_move_begin(stoa_world *world, uint32_t slot) {
    if (world->slots[slot].state & STOA_MOVING) {
        stoa_move *move = &world->moves.items[world->slots[slot].state >> STOA_FLAG_BITS];
        // A further change may lead to an archetype with other defaults.
        return stoa_move_stage(world, move) ? move : NULL;
    }
    if (world->moves.count == world->moves_allowed && !stoa_moves_allow(world)) return NULL;
    return stoa_move_append(world, slot, stoa_chunk_of(world, slot)->archetype, NULL);
}

// The shortcut for an add or a remove, if that is the entity's first and its archetype has one for this component.
STOA_INLINE const stoa_cached_edge *shortcut(const stoa_world *world, stoa_entity entity,
                                             const stoa_component *component, bool adding) {
    if (!stoa_is_plain_(&world->front, entity, STOA_HAS_NODE | STOA_RELATED)) return NULL;
    if (world->moves.count == world->moves_allowed) return NULL;
    const stoa_archetype *from = stoa_chunk_of(world, stoa_slot_of(entity))->archetype;
    const stoa_cached_edge *edge = adding ? &from->last_add : &from->last_remove;
    return edge->desc == component && edge->to ? edge : NULL;
}

// Stages the component that a shortcut adds, if the values are plain and all its own, and there is room.
STOA_INLINE stoa_staged *stage_plain(stoa_world *world, const stoa_cached_edge *edge, const stoa_value *values) {
    stoa_component_record *component = edge->gained;
    if (!component || staged_size(component) > world->staging_left) return NULL;
    stoa_staged *staged = stage_next(world, component, edge->initial, NULL);
    for (const stoa_value *value = values; value->column; value++) {
        const stoa_column_key *key = stoa_key_in(edge->to, value->column);
        const stoa_column_record *column = edge->to->columns[key->column_index].column;
        if (!stoa_is_plain_value(key, value) || column->component != component) return NULL;
        stoa_copy(staged->values + column->offset, value->data, key->size);
        stoa_copy(staged->values + component->bytes + column->offset, value->data, key->size);
    }
    return staged;
}

bool stoa_may_change_shape(stoa_world *world, stoa_entity entity, const stoa_archetype *archetype,
                           const stoa_component *component) {
    if (STOA_UNLIKELY(component->prefab)) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't add or remove %s, which is a %s", component->name,
                   component->relation ? "relation, and needs a target" : "prefab");
        return false;
    }
    if (STOA_LIKELY(archetype->open)) return true;
    stoa_raise(world, STOA_ERROR_SEALED_PREFAB, "Can't add or remove %s on %s, since the prefab %s is sealed",
               component->name, entity ? stoa_mention_of(world, entity).text : "a new entity", archetype->prefab->name);
    return false;
}

static stoa_component_record *begin_change(stoa_world *world, stoa_entity entity, const stoa_component *component) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "add or remove a component")) return NULL;
    if (stoa_flags(world, entity)) {
        return stoa_require(world, STOA_SORT_COMPONENT, component, component ? component->name : NULL);
    }
    stoa_stale(world, entity, "change the components of");
    return NULL;
}

static void set_values(stoa_world *world, stoa_entity entity, const stoa_value *values) {
    for (const stoa_value *value = values; value && value->column; value++) {
        stoa_set_cell(world, entity, value->column, stoa_value_data(world, value, 0));
    }
}

// Stages all that `added` brings and the entity lacks, or else nothing.
static bool stage_all(stoa_world *world, uint32_t slot, const stoa_component_record *added, stoa_archetype *to) {
    stoa_move *move = stoa_reserve(world, world->mounting, added->closure_count) ? stoa_move_begin(world, slot) : NULL;
    if (!move) return false;
    stoa_staged *list = move->staged;
    for (uint32_t i = 0; i < added->closure_count; i++) {
        stoa_component_record *part = stoa_record_at(world, COMPONENT, added->closure[i]);
        if (!part->column_count || stoa_column_in(move->archetype, part->is.desc)) continue;
        list = stage(world, part, to, list);
        if (!list) return false;
        list->mounting = true;
        world->mounting.items[world->mounting.count++] = (stoa_mounting){slot, list};
    }
    move->staged = list;
    move->archetype = to;
    return true;
}

STOA_NOINLINE static bool add_checked(stoa_world *world, stoa_entity entity, const stoa_component *component,
                                      const stoa_value *values) {
    stoa_component_record *added = begin_change(world, entity, component);
    if (!added) return false;
    component = added->is.desc;
    stoa_archetype *from = stoa_shape_of(world, stoa_slot_of(entity));
    if (stoa_column_in(from, component)) {
        if (stoa_values_check(world, from, values, 1)) set_values(world, entity, values);
        return true;
    }
    if (!stoa_may_change_shape(world, entity, from, component) || !stoa_alive(world, entity)) return false;
    stoa_archetype *to = stoa_archetype_with(world, from, added);
    if (!to || !stoa_values_check(world, to, values, 1) || !stoa_mount_begin(world)) return false;
    if (to->component_count == from->component_count + 1 && !added->shape->on_mount) {
        from->last_add = added->column_count ? (stoa_cached_edge){component, to, added, defaults_in(to, added)}
                                             : (stoa_cached_edge){component, to, NULL, NULL};
    }

    bool staged = stage_all(world, stoa_slot_of(entity), added, to);
    if (staged) set_values(world, entity, values);
    if (staged && to->mounts) {
        stoa_arrival arrival = {entity, added->closure, added->closure_count, 0, from, world->arrivals};
        world->arrivals = &arrival;
        stoa_arrival_run(world, &arrival, UINT32_MAX);
        world->arrivals = arrival.outer;
    }
    stoa_mount_end(world);
    return staged && (!to->mounts || stoa_has_component(world, entity, component));
}

bool stoa_add_component(stoa_world *world, stoa_entity entity, const stoa_component *component,
                        const stoa_value *values) {
    // Inside a mount, what is added stays open to it.
    const stoa_cached_edge *edge = world->mount_depth ? NULL : shortcut(world, entity, component, true);
    stoa_staged *staged = edge && values ? stage_plain(world, edge, values) : NULL;
    if (STOA_UNLIKELY(!edge || (values && !staged))) return add_checked(world, entity, component, values);
    stoa_move_append(world, stoa_slot_of(entity), edge->to, staged ? NULL : edge->gained)->staged = staged;
    return true;
}

static bool run_removal_hook(stoa_world *world, stoa_entity entity, const stoa_component_record *component) {
    for (const stoa_removal *removal = world->removals; removal; removal = removal->outer) {
        if (removal->entity == entity && removal->component == component->is.desc) return false;
    }
    if (!stoa_enter(world)) return false;
    stoa_removal removal = {entity, component->is.desc, world->removals};
    world->removals = &removal;
    // A hook may remove a component whose own mount hook is still due. That runs first, so that the two stay paired.
    for (stoa_arrival *arrival = world->arrivals; arrival; arrival = arrival->outer) {
        for (uint32_t i = arrival->next; arrival->entity == entity && i < arrival->count; i++) {
            if (arrival->components[i] == component->is.index) stoa_arrival_run(world, arrival, component->is.index);
        }
    }
    stoa_run_component_hook(world, entity, component, false);
    world->removals = removal.outer;
    stoa_leave(world);
    return true;
}

STOA_NOINLINE static void remove_checked(stoa_world *world, stoa_entity entity, const stoa_component *component) {
    stoa_component_record *removed = begin_change(world, entity, component);
    if (!removed) return;
    component = removed->is.desc;
    uint32_t slot = stoa_slot_of(entity);
    stoa_archetype *from = stoa_shape_of(world, slot);
    if (removed->pairs) world->relations->remove_targets(world, entity, removed);
    if (!stoa_column_in(from, component)) return;
    if (!stoa_may_change_shape(world, entity, from, component) || !stoa_alive(world, entity)) return;
    stoa_archetype *to = stoa_archetype_without(world, from, removed, entity);
    if (!to || !stoa_move_begin(world, slot)) return;
    if (!removed->shape->on_mount && !removed->shape->on_unmount)
        from->last_remove = (stoa_cached_edge){component, to, NULL, NULL};
    if (removed->shape->on_unmount || (removed->shape->on_mount && world->arrivals)) {
        if (!run_removal_hook(world, entity, removed)) return;
        // The hook may have changed the shape.
        to = stoa_archetype_without(world, stoa_shape_of(world, slot), removed, entity);
        if (!to) return;
    }
    stoa_move *move = stoa_move_of(world, slot);
    stoa_staged *staged = stoa_staged_of(move, removed);
    if (staged) staged->removed = true;
    move->archetype = to;
}

void stoa_remove_component(stoa_world *world, stoa_entity entity, const stoa_component *component) {
    const stoa_cached_edge *edge = shortcut(world, entity, component, false);
    if (STOA_LIKELY(edge)) {
        stoa_move_append(world, stoa_slot_of(entity), edge->to, NULL);
    } else {
        remove_checked(world, entity, component);
    }
}

// Adding and removing components. An entity keeps its row until the settle, and the values of what it gains wait in
// staging pages.
#include "kernel.h"

enum {
    STAGING_BYTES = 1 << 14
};

// A component whose unmount hook is running, so that the hook can't begin its removal again.
typedef struct stoa_removal {
    stoa_entity entity;
    const stoa_component *component;
    const struct stoa_removal *outer;
} stoa_removal;

stoa_move *stoa_move_begin(stoa_world *world, uint32_t slot) {
    if (world->slots[slot].state & STOA_MOVING) return stoa_move_of(world, slot);
    if (!stoa_reserve(world, world->moves, 1)) return NULL;
    world->slots[slot].state |= STOA_MOVING | world->moves.count << STOA_FLAG_BITS;
    stoa_move *move = &world->moves.items[world->moves.count++];
    *move = (stoa_move){.slot = slot, .archetype = stoa_slab_of(world, slot)->archetype};
    return move;
}

stoa_staged *stoa_staged_of(const stoa_move *move, const stoa_component_record *component) {
    stoa_staged *staged = move->staged;
    while (staged && (staged->component != component || staged->removed)) staged = staged->next;
    return staged;
}

static stoa_staged *stage(stoa_world *world, const stoa_archetype *archetype, stoa_component_record *component) {
    size_t size = stoa_align(sizeof(stoa_staged) + 2 * (size_t)component->bytes);
    if (!world->staging || world->staging_used + size > world->staging->pool->bytes) {
        void *page = stoa_page_take_rounded(world, size > STAGING_BYTES ? size : STAGING_BYTES);
        if (!page) return NULL;
        stoa_page_of(page)->next = world->staging;
        world->staging = stoa_page_of(page);
        world->staging_used = 0;
    }
    stoa_staged *staged = (stoa_staged *)((uint8_t *)(world->staging + 1) + world->staging_used);
    world->staging_used += size;
    *staged = (stoa_staged){.component = component, .mounting = true};
    // An archetype keeps each component's defaults together, in the same layout.
    const stoa_lane *first = &archetype->lanes[stoa_lane_of(archetype, component->columns[0]->is.desc)];
    stoa_copy(staged->values, first->initial, component->bytes);
    return staged;
}

bool stoa_may_change_shape(stoa_world *world, stoa_entity entity, const stoa_archetype *archetype,
                           const stoa_component *component) {
    if (STOA_UNLIKELY(component->prefab)) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't add or remove %s, which is a prefab", component->name);
        return false;
    }
    if (STOA_LIKELY(archetype->open)) return true;
    stoa_raise(world, STOA_ERROR_SEALED_PREFAB, "Can't add or remove %s on %s, since the prefab %s is sealed",
               component->name, entity ? stoa_mention_of(world, entity).text : "a new entity", archetype->prefab->name);
    return false;
}

static const stoa_component_record *begin_change(stoa_world *world, stoa_entity entity,
                                                 const stoa_component *component) {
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
        if (!part->column_count || stoa_lane_of(move->archetype, part->is.desc)) continue;
        stoa_staged *staged = stage(world, to, part);
        if (!staged) return false;
        staged->next = list;
        list = staged;
        world->mounting.items[world->mounting.count++] = (stoa_mounting){slot, staged};
    }
    move->staged = list;
    move->archetype = to;
    return true;
}

bool stoa_add_component(stoa_world *world, stoa_entity entity, const stoa_component *component,
                        const stoa_value *values) {
    const stoa_component_record *added = begin_change(world, entity, component);
    if (!added) return false;
    stoa_archetype *from = stoa_shape_of(world, stoa_slot_of(entity));
    if (stoa_lane_of(from, component)) {
        if (stoa_values_check(world, from, values, 1)) set_values(world, entity, values);
        return true;
    }
    if (!stoa_may_change_shape(world, entity, from, component) || !stoa_alive(world, entity)) return false;
    stoa_archetype *to = stoa_archetype_with(world, from, added);
    if (!to || !stoa_values_check(world, to, values, 1) || !stoa_mount_begin(world)) return false;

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

void stoa_remove_component(stoa_world *world, stoa_entity entity, const stoa_component *component) {
    const stoa_component_record *removed = begin_change(world, entity, component);
    if (!removed) return;
    uint32_t slot = stoa_slot_of(entity);
    stoa_archetype *from = stoa_shape_of(world, slot);
    if (!stoa_lane_of(from, component)) return;
    if (!stoa_may_change_shape(world, entity, from, component) || !stoa_alive(world, entity)) return;
    stoa_archetype *to = stoa_archetype_without(world, from, removed, entity);
    if (!to || !stoa_move_begin(world, slot)) return;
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

// Ends a move, and releases the staged objects that no row took.
static void finish(stoa_world *world, stoa_move *move, bool moved) {
    for (const stoa_staged *staged = move->staged; staged; staged = staged->next) {
        const stoa_component_record *component = staged->component;
        for (uint32_t i = 0; (staged->removed || !moved) && i < component->column_count; i++) {
            const stoa_column_record *column = component->columns[i];
            if (!column->object) continue;
            stoa_destroy_object(world, column->kind, staged->values + component->bytes + column->offset);
        }
    }
    world->slots[move->slot].state &= STOA_FLAG_MASK & ~STOA_MOVING;
    move->slot = 0;
}

static bool move_row(stoa_world *world, const stoa_move *move) {
    stoa_slab *from = stoa_slab_of(world, move->slot);
    uint32_t from_row = stoa_row_of(world, move->slot);
    const stoa_archetype *source = from->archetype, *target = move->archetype;
    stoa_table *table =
        stoa_table_find_or_add(world, move->archetype, from->table->scene, stoa_depth_of(world, move->slot));
    if (table == from->table && !move->staged) return true;
    stoa_slab *to = table && stoa_slab_own(world, from) ? stoa_table_open(world, table) : NULL;
    if (!to) return false;

    uint32_t row = to->used++;
    table->used++;
    stoa_slab_entities(to)[row] = stoa_slab_entities(from)[from_row];
    for (uint32_t i = 1; i < target->lane_count; i++) {
        const stoa_lane *lane = &target->lanes[i];
        const stoa_staged *staged = stoa_staged_of(move, lane->column->component);
        if (staged) {
            const uint8_t *value = staged->values + staged->component->bytes + lane->column->offset;
            stoa_lane_store(lane, to->lanes[i].settled, row, value);
        } else {
            uint8_t *page = from->lanes[stoa_lane_of(source, lane->column->is.desc)].settled;
            stoa_lane_copy(lane, to->lanes[i].settled, row, page, from_row);
        }
    }
    for (uint32_t i = 1; source->objects && i < source->lane_count; i++) {
        const stoa_column_record *column = source->lanes[i].column;
        bool carried = stoa_lane_of(target, column->is.desc) && !stoa_staged_of(move, column->component);
        if (column->object && !carried) {
            stoa_destroy_object(world, column->kind, from->lanes[i].settled + from_row * sizeof(void *));
        }
    }
    // Within one table, the removal puts the new row back where the old one was.
    stoa_locate(world, move->slot, to->index, row);
    stoa_table_remove(world, from, from_row);
    return true;
}

void stoa_moves_settle(stoa_world *world) {
    for (uint32_t i = 0; i < world->moves.count; i++) {
        stoa_move *move = &world->moves.items[i];
        bool alive = !(world->slots[move->slot].state & STOA_DYING);
        if (alive && !move_row(world, move)) return;
        finish(world, move, alive);
    }
    world->moves.count = 0;
    stoa_moves_clear(world);
}

void stoa_moves_clear(stoa_world *world) {
    for (uint32_t i = 0; i < world->moves.count; i++) {
        if (world->moves.items[i].slot) finish(world, &world->moves.items[i], false);
    }
    world->moves.count = 0;
    for (stoa_page *page = world->staging; page; page = world->staging) {
        world->staging = page->next;
        stoa_page_free(world, page + 1);
    }
}

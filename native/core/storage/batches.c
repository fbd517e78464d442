// The batch calls. Each checks once for an archetype or a chunk what the single call checks for every entity, and
// leaves whatever has a hook, a string, an object or a change under way to that call.
#include "stoa/batches.h"
#include "storage.h"

typedef struct batch_call {
    stoa_component_record *component; ///< to add or remove
    bool adding;
    const stoa_value *values;
    uint32_t value_count;
    uint32_t unchecked; ///< how many entities the values are for, until they have been checked
    uint32_t done;

    // What holds for the last entity's archetype.
    stoa_archetype *from, *to;
    bool direct; ///< its entities can do without the single call
    const stoa_column_layout *layouts[STOA_MAX_TERMS];
} batch_call;

// Acts on a run of entities. A list is one run, so an index in it is also one in the arrays of values.
typedef bool batch_action(stoa_world *world, batch_call *call, const stoa_entity *entities, uint32_t count);

static bool is_list(stoa_entity_set set) {
    return !set.selection.query && !set.selection.component;
}

static void apply_to_selection(stoa_world *world, stoa_entity_set set, batch_action *act, batch_call *call) {
    stoa_cursor cursor = stoa_cursor_begin(world, set.selection, set.scene);
    const stoa_query_record *query = cursor.query_;
    if (query && stoa_selects_rows(query)) {
        for (stoa_entity entity; (entity = stoa_cursor_next(world, &cursor)) && act(world, call, &entity, 1);) continue;
        return;
    }
    for (uint32_t i = 0; query && i < query->visits.count; i++) {
        const stoa_table *table = query->visits.items[i].table;
        for (uint32_t j = 0; (!set.scene || table->scene == set.scene) && j < table->chunks.count; j++) {
            const stoa_stored_chunk *chunk = table->chunks.items[j];
            if (!act(world, call, stoa_chunk_entities(chunk), chunk->count)) return;
        }
    }
}

static uint32_t apply_batch(stoa_world *world, stoa_entity_set set, batch_action *act, batch_call *call) {
    bool list = is_list(set), arrays = false;
    for (const stoa_value *value = call->values; value && value->column; value++) {
        call->value_count++;
        arrays |= value->stride && !stoa_names_row_(value);
    }
    bool mixed = list ? set.scene != 0 : set.entities || set.count;
    const char *fault = list && set.count && !set.entities ? "has a count, but no entities"
                        : mixed                            ? "mixes a list with a selection or a scene"
                        : arrays && !list                  ? "has arrays of values, which need a list"
                                                           : NULL;
    call->unchecked = list ? set.count : STOA_MAX_ENTITIES;
    if (fault) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A batch call %s", fault);
    } else if (call->value_count > STOA_MAX_TERMS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A batch call has values for more than %d columns", STOA_MAX_TERMS);
    } else if (list) {
        act(world, call, set.entities, set.count);
    } else {
        apply_to_selection(world, set, act, call);
    }
    return call->done;
}

static bool destroy_run(stoa_world *world, batch_call *call, const stoa_entity *entities, uint32_t count) {
    uint32_t done = 0;
    for (uint32_t i = 0; i < count; i++) {
        done += stoa_is_alive_(world, entities[i]);
        stoa_destroy(world, entities[i]);
    }
    call->done += done;
    return true;
}

uint32_t stoa_destroy_many(stoa_world *world, stoa_entity_set set) {
    return stoa_may(world, STOA_MAY_RESHAPE, "destroy") ? apply_batch(world, set, destroy_run, &(batch_call){0}) : 0;
}

// Checks the values for an archetype, and leaves `direct` set only if each is plain bytes that no walk holds.
static bool plan_values(stoa_world *world, batch_call *call, const stoa_archetype *archetype) {
    if (!stoa_values_check(world, archetype, call->values, call->unchecked)) return false;
    call->unchecked = 1;
    for (uint32_t i = 0; i < call->value_count; i++) {
        call->layouts[i] = &archetype->columns[stoa_column_in(archetype, call->values[i].column)];
        const stoa_column_record *column = call->layouts[i]->column;
        call->direct &= !column->strings && !column->object && !column->base->holder;
        call->direct &= !call->component || column->component == call->component;
    }
    return true;
}

static bool plan_change(stoa_world *world, batch_call *call, stoa_entity entity, stoa_archetype *from) {
    const stoa_component_record *changed = call->component;
    bool changes = call->adding != (stoa_column_in(from, changed->is.desc) != 0);
    if (changes && !stoa_may_change_shape(world, entity, from, changed->is.desc)) return false;
    call->from = from;
    call->to = !changes       ? from
               : call->adding ? stoa_archetype_with(world, from, changed)
                              : stoa_archetype_without(world, from, changed, entity);
    if (!call->to) return false;
    // Inside a mount, what is added stays open to it.
    bool hooked = changed->shape->on_mount || (call->adding ? world->mount_depth : changed->shape->on_unmount != NULL);
    call->direct = changes && !hooked && call->to->component_count <= from->component_count + 1;
    return plan_values(world, call, call->to);
}

STOA_NOINLINE static bool change_singly(stoa_world *world, const batch_call *call, stoa_entity entity, uint32_t nth) {
    const stoa_component *component = call->component->is.desc;
    uint32_t errors = world->error_count;
    stoa_value values[STOA_MAX_TERMS + 1];
    for (uint32_t i = 0; i < call->value_count; i++) {
        values[i] = (stoa_value){call->values[i].column, stoa_value_data(world, &call->values[i], nth), 0};
    }
    values[call->value_count].column = NULL;
    if (call->adding) {
        stoa_add_component(world, entity, component, call->value_count ? values : NULL);
    } else {
        stoa_remove_component(world, entity, component);
    }
    return world->error_count == errors;
}

static bool stage_values(stoa_world *world, const batch_call *call, stoa_move *move, uint32_t nth) {
    if (!stoa_move_stage(world, move)) {
        world->slots[move->slot].state &= STOA_FLAG_MASK & ~STOA_MOVING;
        world->moves.count--;
        return false;
    }
    for (uint32_t i = 0; i < call->value_count; i++) {
        const stoa_column_layout *layout = call->layouts[i];
        const void *value = stoa_value_data(world, &call->values[i], nth);
        uint8_t *settled = move->staged->values + layout->column->offset;
        stoa_copy(settled, value, layout->size);
        stoa_copy(settled + call->component->bytes, value, layout->size);
    }
    return true;
}

static bool change_run(stoa_world *world, batch_call *call, const stoa_entity *entities, uint32_t count) {
    stoa_component_record *gained = call->adding && call->component->column_count ? call->component : NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t flags = stoa_flags(world, entities[i]), slot = stoa_slot_of(entities[i]);
        if (STOA_UNLIKELY(!flags)) return stoa_stale(world, entities[i], "change the components of");
        if (flags & STOA_DYING) continue;
        stoa_archetype *from = stoa_shape_of(world, slot);
        if (STOA_UNLIKELY(from != call->from) && !plan_change(world, call, entities[i], from)) return false;
        if (STOA_LIKELY(call->direct && !(flags & (STOA_MOVING | STOA_MOUNTING)))) {
            if (world->moves.count == world->moves_allowed && !stoa_moves_allow(world)) return false;
            stoa_move *move = stoa_move_append(world, slot, call->to, gained);
            if (call->value_count && !stage_values(world, call, move, i)) return false;
        } else if (!change_singly(world, call, entities[i], i)) {
            return false;
        }
        call->done++;
    }
    return true;
}

static uint32_t change_many(stoa_world *world, stoa_entity_set set, const stoa_component *component, batch_call *call) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "add or remove a component")) return 0;
    call->component = stoa_require(world, STOA_SORT_COMPONENT, component, component ? component->name : NULL);
    uint32_t done = call->component ? apply_batch(world, set, change_run, call) : 0;
    if (world->moves.count >= STOA_CHUNK_ROWS) world->move_whole = stoa_chunk_move_whole;
    return done;
}

uint32_t stoa_add_many(stoa_world *world, stoa_entity_set set, const stoa_component *component,
                       const stoa_value *values) {
    return change_many(world, set, component, &(batch_call){.adding = true, .values = values});
}

uint32_t stoa_remove_many(stoa_world *world, stoa_entity_set set, const stoa_component *component) {
    return change_many(world, set, component, &(batch_call){0});
}

// The first entity of a chunk goes by the single call, which takes the pages that the rest are then written to.
static bool set_run(stoa_world *world, batch_call *call, const stoa_entity *entities, uint32_t count) {
    const stoa_stored_chunk *taken = NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t flags = stoa_flags(world, entities[i]), slot = stoa_slot_of(entities[i]);
        if (STOA_UNLIKELY(!flags)) return stoa_stale(world, entities[i], "set the values of");
        if (flags & STOA_DYING) continue;
        const stoa_stored_chunk *chunk = flags & (STOA_MOVING | STOA_MOUNTING) ? NULL : stoa_chunk_of(world, slot);
        if (STOA_LIKELY(chunk && chunk == taken)) {
            uint32_t row = stoa_row_of(world, slot);
            for (uint32_t j = 0; j < call->value_count; j++) {
                const stoa_column_layout *layout = call->layouts[j];
                uint8_t *page = chunk->columns[layout - call->from->columns].pending;
                stoa_column_store(layout, stoa_mark_dirty(page, row), row, stoa_value_data(world, &call->values[j], i));
            }
        } else {
            call->direct = true;
            call->from = stoa_shape_of(world, slot);
            if (!plan_values(world, call, call->from)) return false;
            for (const stoa_value *value = call->values; value && value->column; value++) {
                if (!stoa_set_cell(world, entities[i], value->column, stoa_value_data(world, value, i))) return false;
            }
            taken = call->direct ? chunk : NULL;
        }
        call->done++;
    }
    return true;
}

uint32_t stoa_set_many(stoa_world *world, stoa_entity_set set, const stoa_value *values) {
    if (!stoa_may(world, STOA_MAY_WRITE, "write a column")) return 0;
    return apply_batch(world, set, set_run, &(batch_call){.values = values});
}

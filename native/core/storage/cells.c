// Reading and writing by handle.
#include "storage.h"

// Where one value is: in a row, or with an added component that has no row yet.
typedef struct cell {
    const stoa_column_layout *layout;
    stoa_stored_chunk *chunk;
    uint32_t column_index, row;
    uint8_t *staged_settled, *staged_pending;
    stoa_move *unstaged; ///< if the two above are still the default itself
    bool mounting;
} cell;

static bool find_moving(const stoa_world *world, uint32_t slot, const stoa_field *column, cell *found) {
    stoa_move *move = stoa_move_of(world, slot);
    const stoa_column_layout *layout = &move->archetype->columns[stoa_column_in(move->archetype, column)];
    if (!layout->column) return false;
    if (layout->column->component == move->gained) {
        found->layout = layout;
        found->staged_settled = found->staged_pending = layout->initial;
        found->unstaged = move;
        return true;
    }
    stoa_staged *staged = stoa_staged_of(move, layout->column->component);
    if (!staged) return true;
    found->layout = layout;
    found->staged_settled = staged->values + layout->column->offset;
    found->staged_pending = found->staged_settled + staged->component->bytes;
    found->mounting = staged->mounting;
    return true;
}

STOA_INLINE bool find(const stoa_world *world, stoa_entity entity, const stoa_field *column, cell *found) {
    uint32_t flags = stoa_flags(world, entity), slot = stoa_slot_of(entity);
    if (STOA_UNLIKELY(!flags)) return false;
    stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
    uint32_t column_index = stoa_column_in(chunk->archetype, column);
    *found = (cell){.layout = &chunk->archetype->columns[column_index],
                    .chunk = chunk,
                    .column_index = column_index,
                    .row = stoa_row_of(world, slot),
                    .mounting = flags & STOA_MOUNTING};
    if (STOA_LIKELY(!(flags & STOA_MOVING))) return column_index;
    // Through a copy, so that the common case can stay in registers.
    cell moving = *found;
    bool present = find_moving(world, slot, column, &moving);
    *found = moving;
    return present;
}

static const char *field_name(const stoa_field *column) {
    return column ? column->name : NULL;
}

STOA_COLD static void raise_absent(stoa_world *world, stoa_entity entity, const stoa_field *column, const char *verb) {
    const stoa_column_record *record = stoa_require(world, STOA_SORT_COLUMN, column, field_name(column));
    if (!record) return;
    const char *component = record->component->is.name;
    bool exists = stoa_flags(world, entity);
    stoa_raise(world, exists ? STOA_ERROR_MISSING_COMPONENT : STOA_ERROR_STALE_ENTITY,
               "Can't %s %s.%s of %s, which %s%s", verb, component, record->is.name,
               stoa_mention_of(world, entity).text, exists ? "has no " : "does not exist", exists ? component : "");
}

STOA_COLD static bool raise_held(stoa_world *world, stoa_entity entity, const stoa_column_record *column) {
    stoa_raise(world, STOA_ERROR_COLUMN_HELD, "Can't reach the pending %s.%s of %s while %s holds that column",
               column->component->is.name, column->is.name, stoa_mention_of(world, entity).text,
               column->base->holder->is.name);
    return false;
}

// Whether the walk that holds a column may be given this entity's row, which a walk of another prefab never is.
STOA_NOINLINE static bool is_in_reach(const stoa_world *world, const stoa_query_record *holder, stoa_entity entity) {
    const stoa_stored_chunk *chunk = stoa_chunk_of(world, stoa_slot_of(entity));
    for (uint32_t i = 0; i < holder->matches.count; i++) {
        if (holder->matches.items[i]->archetype == chunk->archetype)
            return stoa_row_of(world, stoa_slot_of(entity)) < chunk->count;
    }
    return false;
}

bool stoa_is_held(const stoa_world *world, stoa_entity entity, const stoa_field *column) {
    cell found;
    const stoa_query_record *holder = find(world, entity, column, &found) ? found.layout->column->base->holder : NULL;
    return holder && !found.mounting && is_in_reach(world, holder, entity);
}

STOA_INLINE bool find_pending(stoa_world *world, stoa_entity entity, const stoa_field *column, const char *verb,
                              cell *found) {
    if (STOA_UNLIKELY(!find(world, entity, column, found))) {
        raise_absent(world, entity, column, verb);
        return false;
    }
    const stoa_column_record *record = found->layout->column;
    return STOA_LIKELY(!record->base->holder) || !stoa_is_held(world, entity, column) ||
           raise_held(world, entity, record);
}

// What a failed access gives. With no `spare`, it is the world's stand-in.
STOA_COLD static void *fallback(stoa_world *world, const stoa_field *column, void *spare) {
    const stoa_column_record *record = stoa_lookup(world, STOA_SORT_COLUMN, column);
    const stoa_field *field = record ? record->field : column;
    bool described = field && field->kind;
    if (!spare) spare = stoa_stand_in(world, described ? field->kind->size : 0);
    if (described) stoa_field_default(field, spare);
    return spare;
}

STOA_INLINE void *load(const cell *found, bool pending, void *spare) {
    pending = pending && !found->mounting;
    if (STOA_UNLIKELY(found->staged_settled)) return pending ? found->staged_pending : found->staged_settled;
    const stoa_pages *pages = &found->chunk->columns[found->column_index];
    return stoa_column_load(found->layout, pending ? pages->pending : pages->settled, found->row, spare);
}

STOA_NOINLINE static uint8_t *stage_to_write(stoa_world *world, stoa_move *move, const stoa_column_record *column) {
    return stoa_move_stage(world, move) ? move->staged->values + column->component->bytes + column->offset : NULL;
}

// The page or staged cell that a write goes to, or null if there is no memory for it.
STOA_INLINE uint8_t *place_to_write(stoa_world *world, const cell *found) {
    if (STOA_UNLIKELY(found->staged_settled)) {
        if (found->unstaged) return stage_to_write(world, found->unstaged, found->layout->column);
        return found->mounting ? found->staged_settled : found->staged_pending;
    }
    if (found->mounting) return found->chunk->columns[found->column_index].settled;
    const stoa_pages *pages = &found->chunk->columns[found->column_index];
    bool ready = stoa_is_writable(pages) ||
                 (stoa_memory_admits(world, STOA_TO_CHANGE, stoa_page_of(pages->pending)->pool->bytes, 0) &&
                  stoa_chunk_patch(world, found->chunk, found->column_index));
    return ready ? stoa_mark_dirty(pages->pending, found->row) : NULL;
}

// For the check on lost updates.
STOA_INLINE void note_get(stoa_world *world, stoa_entity entity, const stoa_field *column) {
    uint32_t at = world->recent_get_count++ % STOA_RECENT_GETS;
    world->recent_gets[at].entity = entity;
    world->recent_gets[at].column = column;
}

// A packed value is unpacked somewhere, even for a caller that gave no room.
STOA_INLINE void *read_found(stoa_world *world, const cell *found, bool pending, void *spare) {
    return load(found, pending, STOA_UNLIKELY(found->layout->bits) && !spare ? world->stand_in : spare);
}

STOA_NOINLINE static void *get_checked(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare) {
    cell found;
    if (STOA_UNLIKELY(!find(world, entity, column, &found))) {
        raise_absent(world, entity, column, "get");
        return fallback(world, column, spare);
    }
    note_get(world, entity, column);
    return read_found(world, &found, false, spare);
}

void *stoa_try_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare) {
    cell found;
    if (!find(world, entity, column, &found)) return NULL;
    note_get(world, entity, column);
    return read_found(world, &found, false, spare);
}

STOA_NOINLINE static void *pending_checked(stoa_world *world, stoa_entity entity, const stoa_field *column,
                                           void *spare) {
    cell found;
    if (find_pending(world, entity, column, "get", &found)) return read_found(world, &found, true, spare);
    return fallback(world, column, spare);
}

STOA_NOINLINE static void *update_checked(stoa_world *world, stoa_entity entity, const stoa_field *column) {
    cell found;
    if (!stoa_may(world, STOA_MAY_WRITE, "write a column") || !find_pending(world, entity, column, "update", &found)) {
        return fallback(world, column, NULL);
    }
    const stoa_column_record *record = found.layout->column;
    if (STOA_UNLIKELY(found.layout->bits || record->strings || record->object || record->fixed)) {
        stoa_raise(world, STOA_ERROR_WRONG_ACCESS, "Can't update %s.%s of %s in place, since it %s",
                   record->component->is.name, record->is.name, stoa_mention_of(world, entity).text,
                   record->fixed        ? "is fixed by stoa_relate()"
                   : found.layout->bits ? "is bit-packed"
                                        : "holds a string or an object");
        return fallback(world, column, NULL);
    }
    uint8_t *place = place_to_write(world, &found);
    if (STOA_UNLIKELY(!place)) return fallback(world, column, NULL);
    return found.staged_settled ? place : place + (size_t)found.row * found.layout->size;
}

STOA_INLINE bool was_just_read(stoa_world *world, stoa_entity entity, const stoa_field *column, bool forget) {
    bool was_read = false;
    for (uint32_t i = 0; i < STOA_RECENT_GETS && i < world->recent_get_count; i++) {
        if (world->recent_gets[i].entity != entity || world->recent_gets[i].column != column) continue;
        if (forget) world->recent_gets[i].entity = 0;
        was_read = true;
    }
    return was_read;
}

STOA_NOINLINE static void check_lost_update(stoa_world *world, stoa_entity entity, cell found, const void *value) {
    const stoa_column_record *column = found.layout->column;
    uint8_t spares[2];
    const void *settled = load(&found, false, &spares[0]), *pending = load(&found, true, &spares[1]);
    if (memcmp(settled, pending, found.layout->size) == 0) return;
    // Two equal sums are a loss, but raising a flag twice is not.
    bool number = column->kind->form >= STOA_FORM_INT && column->kind->form <= STOA_FORM_FLOAT;
    if (!number && memcmp(value, pending, found.layout->size) == 0) return;
    stoa_raise(world, STOA_ERROR_LOST_UPDATE, "%s.%s of %s was set from its settled value, over an earlier write",
               column->component->is.name, column->is.name, stoa_mention_of(world, entity).text);
}

static bool check_value(stoa_world *world, stoa_entity entity, const stoa_column_record *column, const void *value) {
    const char *where = NULL;
    const char *fault = column->fixed ? "is fixed by stoa_relate()"
                        : value       ? stoa_value_fault(world, column->kind, value, false, &where)
                                      : "is missing";
    if (fault) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The value for %s.%s%s%s %s", column->component->is.name,
                   column->is.name, entity ? " of " : "", entity ? stoa_mention_of(world, entity).text : "", fault);
    }
    return !fault;
}

const void *stoa_value_prepare(stoa_world *world, const stoa_column_record *column, const void *value, void *spare) {
    if (!column->strings) return value;
    memcpy(spare, value, column->kind->size);
    return stoa_intern_value(world, column->kind, spare) ? spare : NULL;
}

// Readers still see the old object until the settle, which releases it unless it has been put back by then.
static void replace_object(stoa_world *world, const stoa_kind *kind, const void *settled, void *old,
                           const void *fresh) {
    if (old == fresh) return;
    for (uint32_t i = world->garbage.count; fresh && fresh == settled && i-- > 0;) {
        if (world->garbage.items[i].object != fresh) continue;
        world->garbage.items[i].object = NULL;
        break;
    }
    world->garbage.items[world->garbage.count++] = (stoa_garbage){kind, old};
}

STOA_NOINLINE static bool set_checked(stoa_world *world, stoa_entity entity, const stoa_field *column,
                                      const void *value) {
    cell found;
    if (!stoa_may(world, STOA_MAY_WRITE, "write a column") || !find_pending(world, entity, column, "set", &found)) {
        return false;
    }
    const stoa_column_record *record = found.layout->column;
    if (STOA_UNLIKELY(!value)) return check_value(world, entity, record, NULL);
    if (STOA_UNLIKELY(record->checked) && !check_value(world, entity, record, value)) return false;
    alignas(16) uint8_t spare[STOA_MAX_CELL_BYTES];
    value = stoa_value_prepare(world, record, value, spare);
    if (!value || (record->object && !stoa_reserve(world, world->garbage, 1))) return false;
    if (was_just_read(world, entity, column, true)) check_lost_update(world, entity, found, value);
    uint8_t *place = place_to_write(world, &found);
    if (!place) return false;
    if (STOA_UNLIKELY(record->object)) {
        replace_object(world, record->kind, *(void **)load(&found, false, spare), *(void **)load(&found, true, spare),
                       *(void *const *)value);
    }
    if (STOA_UNLIKELY(found.staged_settled)) {
        memmove(place, value, found.layout->size);
    } else {
        stoa_column_store(found.layout, place, found.row, value);
    }
    return true;
}

// Most accesses are to whole bytes of an entity that is not changing shape. These few instructions let the processor
// wait for several such cells at once.
typedef struct plain_cell {
    const stoa_column_key *key;
    const stoa_pages *pages;
    uint32_t row;
} plain_cell;

STOA_INLINE bool find_plain(const stoa_world *world, stoa_entity entity, const stoa_field *column, plain_cell *found) {
    uint32_t slot = stoa_slot_of(entity);
    if (slot >= world->slot_count || world->slots[slot].generation != entity >> 32 ||
        (world->slots[slot].state & (STOA_EXISTS | STOA_MOVING | STOA_MOUNTING)) != STOA_EXISTS) {
        return false;
    }
    const stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
    const stoa_column_key *key = stoa_key_in(chunk->archetype, column);
    *found = (plain_cell){key, &chunk->columns[key->column_index], stoa_row_of(world, slot)};
    return key->size;
}

STOA_INLINE bool is_free(const plain_cell *found) {
    return found->key->plain && !found->key->plain->holder;
}

STOA_INLINE bool find_writable(const stoa_world *world, stoa_entity entity, const stoa_field *column,
                               plain_cell *found) {
    return world->rights >= STOA_MAY_WRITE && find_plain(world, entity, column, found) && is_free(found) &&
           stoa_is_writable(found->pages);
}

void *stoa_get_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare) {
    plain_cell found;
    if (STOA_UNLIKELY(!find_plain(world, entity, column, &found))) return get_checked(world, entity, column, spare);
    note_get(world, entity, column);
    return found.pages->settled + (size_t)found.row * found.key->size;
}

void *stoa_pending_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare) {
    plain_cell found;
    if (STOA_UNLIKELY(!find_plain(world, entity, column, &found) || !is_free(&found)))
        return pending_checked(world, entity, column, spare);
    return found.pages->pending + (size_t)found.row * found.key->size;
}

void *stoa_update_cell(stoa_world *world, stoa_entity entity, const stoa_field *column) {
    plain_cell found;
    if (STOA_UNLIKELY(!find_writable(world, entity, column, &found))) return update_checked(world, entity, column);
    return stoa_mark_dirty(found.pages->pending, found.row) + (size_t)found.row * found.key->size;
}

bool stoa_set_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, const void *value) {
    plain_cell found;
    if (STOA_UNLIKELY(!value || !find_writable(world, entity, column, &found) ||
                      was_just_read(world, entity, column, false)))
        return set_checked(world, entity, column, value);
    stoa_copy(stoa_mark_dirty(found.pages->pending, found.row) + (size_t)found.row * found.key->size, value,
              found.key->size);
    return true;
}

bool stoa_put_cell(stoa_world *world, stoa_entity entity, const stoa_field *column, const void *value) {
    const stoa_column_record *record = stoa_require(world, STOA_SORT_COLUMN, column, field_name(column));
    if (!record) return false;
    const stoa_component *component = record->component->is.desc;
    if (stoa_has_component(world, entity, component)) return stoa_set_cell(world, entity, column, value);
    return stoa_add_component(world, entity, component, (const stoa_value[]){{column, value, 0}, {0}});
}

bool stoa_values_check(stoa_world *world, const stoa_archetype *archetype, const stoa_value *values, uint32_t count) {
    for (const stoa_value *value = values; value && value->column; value++) {
        const stoa_column_record *column = archetype->columns[stoa_column_in(archetype, value->column)].column;
        if (STOA_UNLIKELY(!column)) {
            column = stoa_require(world, STOA_SORT_COLUMN, value->column, value->column->name);
            if (!column) return false;
            stoa_raise(world, STOA_ERROR_MISSING_COMPONENT, "There is a value for %s.%s, but %s has no %s",
                       column->component->is.name, column->is.name,
                       archetype->prefab ? archetype->prefab->name : "the entity", column->component->is.name);
            return false;
        }
        if (STOA_UNLIKELY(!value->data)) return check_value(world, 0, column, NULL);
        if (STOA_UNLIKELY(stoa_names_row_(value))) {
            if (!stoa_row_value_check(world, column, value)) return false;
            continue;
        }
        if (column->object && count > 1 && !value->stride) {
            stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Several entities can't own one %s", column->kind->name);
            return false;
        }
        for (size_t i = 0; column->checked && i < (value->stride ? count : 1); i++) {
            if (!check_value(world, 0, column, (const uint8_t *)value->data + i * value->stride)) return false;
        }
    }
    return true;
}

void stoa_destroy_object(stoa_world *world, const stoa_kind *kind, const void *reference) {
    stoa_value_destroy(world, kind, *(void *const *)reference);
}

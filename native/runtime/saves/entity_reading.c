// Reading a save's entities straight into slots, chunks and nodes. Whatever the rest of the engine trusts is checked.
#include "format.h"

// The rows that a saved table has been given.
typedef struct saved_rows {
    stoa_table *table;
    uint32_t first, count;
} saved_rows;

void stoa_drop_entities(stoa_world *world) {
    for (uint32_t slot = 1; world->node_count; slot++) {
        if (stoa_has_node(world, slot)) stoa_node_free(world, slot);
    }
    stoa_tables_free(world, 0);
    stoa_archetypes_drop(world);
    memset(world->slots, 0, world->slot_count * sizeof *world->slots);
    memset(world->locations, 0, world->slot_count * sizeof *world->locations);
    for (uint32_t i = 0; i * STOA_BLOCK_ENTITIES < world->slot_count; i++)
        world->blocks.items[i].locations_changed = true;
    world->free_slot = world->entity_count = world->free_chunks.count = 0;
    world->slot_count = world->chunks.count = 1;
    world->outdated = world->sequence - 1;
    world->arrangement++;
}

// Until the rows have been read, a free slot is marked as dying.
STOA_NOINLINE static void take_slots(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    uint32_t count = stoa_take_count(reader);
    if (!stoa_reading_if(reader, stoa_slots_reserve(world, count))) return;
    world->slot_count = count + 1;
    for (uint32_t slot = 1; slot <= count; slot++) {
        world->slots[slot].generation = stoa_take_number(reader, STOA_LAST_GENERATION);
        world->blocks.items[slot / STOA_BLOCK_ENTITIES].locations_changed = true;
    }
    for (uint32_t slot = world->free_slot = stoa_take_number(reader, count), next; slot; slot = next) {
        if (!stoa_expect(reader, !world->slots[slot].state)) return;
        next = stoa_take_number(reader, count);
        world->slots[slot].state = next << STOA_FLAG_BITS | STOA_DYING;
    }
}

STOA_NOINLINE static void check_slots(stoa_save_reader *reader) {
    bool accounted = true;
    STOA_SHORT_LOOP
    for (stoa_slot *slot = reader->world->slots + 1, *end = slot - 1 + reader->world->slot_count; slot != end; slot++) {
        accounted &= slot->state || slot->generation == STOA_LAST_GENERATION;
        slot->state &= ~(uint32_t)STOA_DYING;
    }
    stoa_expect(reader, accounted);
    for (uint32_t i = 0; i < reader->world->dying_count; i++)
        reader->world->slots[reader->world->dying[i]].state |= STOA_DYING;
}

uint32_t stoa_take_slot(stoa_save_reader *reader) {
    uint32_t slot = stoa_take_number(reader, reader->world->slot_count - 1);
    return stoa_expect(reader, !slot || reader->world->slots[slot].state & STOA_EXISTS) ? slot : 0;
}

STOA_COLD static void take_chunk_indices(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    uint32_t count = stoa_take_count(reader);
    bool *seen = stoa_expect(reader, count < 1 << (32 - STOA_ROW_BITS)) ? stoa_temporary(reader, count + 1) : NULL;
    if (!stoa_reading_if(reader, seen && stoa_reserve(world, world->chunks, count) &&
                                     stoa_reserve(world, world->free_chunks, world->chunks.capacity))) {
        return;
    }
    for (; world->chunks.count <= count; world->chunks.count++) {
        uint32_t index = stoa_take_number(reader, count);
        if (!stoa_expect(reader, index && !seen[index])) return;
        seen[index] = true;
        world->free_chunks.items[world->free_chunks.count++] = index;
    }
}

STOA_NOINLINE static void take_handles(stoa_save_reader *reader, stoa_stored_chunk *chunk, uint32_t row, uint32_t end) {
    stoa_world *world = reader->world;
    const uint8_t *bytes = stoa_take_bytes(reader, (end - row) * sizeof(uint32_t));
    for (uint32_t slot; bytes && row < end; row++, bytes += sizeof slot) {
        memcpy(&slot, bytes, sizeof slot);
        if (!slot || slot >= world->slot_count || world->slots[slot].state) break;
        world->slots[slot].state = STOA_EXISTS;
        if (reader->lost_relation) world->dying[world->dying_count++] = slot;
        world->locations[slot] = chunk->index << STOA_ROW_BITS | row;
        stoa_chunk_entities(chunk)[row] = stoa_entity_in(world, slot);
    }
    stoa_expect(reader, row == end);
}

STOA_NOINLINE static void take_cells(stoa_save_reader *reader, stoa_saved_kind *saved, const stoa_column_layout *layout,
                                     uint8_t *page, uint32_t row, uint32_t end) {
    const stoa_kind *kind = layout->column->kind;
    if (kind->form <= STOA_FORM_COLOR && kind->form == saved->is.form && kind->size == saved->is.size &&
        kind->bits == saved->is.bits && (kind->bits || kind->form != STOA_FORM_BOOL)) {
        const uint8_t *bytes = stoa_take_bytes(reader, (size_t)(end - row) * kind->size);
        if (bytes && !kind->bits) memcpy(page + (size_t)row * kind->size, bytes, (size_t)(end - row) * kind->size);
        for (; bytes && kind->bits && row < end; row++) stoa_bits_write((uint64_t *)page, row, kind->bits, *bytes++);
        return;
    }
    for (alignas(16) uint8_t cell[STOA_MAX_CELL_BYTES]; row < end && !reader->failed; row++) {
        stoa_copy(cell, layout->initial, kind->size);
        stoa_take_value(reader, saved, kind, cell);
        if (layout->column->strings) stoa_reading_if(reader, stoa_intern_value(reader->world, kind, cell));
        stoa_column_store(layout, page, row, cell);
    }
}

// Reads the entities, given column 0. Given no kind, another column gets its defaults.
STOA_COLD static void take_column(stoa_save_reader *reader, saved_rows rows, uint32_t column_index,
                                  stoa_saved_kind *saved) {
    const stoa_column_layout *layout = &rows.table->archetype->columns[column_index];
    for (stoa_stored_chunk **chunk = rows.table->chunks.items; rows.count && !reader->failed; chunk++) {
        uint32_t capacity = (*chunk)->capacity, first = rows.first < capacity ? rows.first : capacity;
        uint32_t end = rows.count < capacity - first ? first + rows.count : capacity;
        uint8_t *page = (*chunk)->columns[column_index].settled;
        rows.first -= first;
        rows.count -= end - first;
        (*chunk)->stamp = (*chunk)->columns[column_index].stamp = reader->world->stamp;
        if (!column_index) {
            take_handles(reader, *chunk, first, (*chunk)->used = end);
        } else if (saved) {
            take_cells(reader, saved, layout, page, first, end);
        } else {
            stoa_column_reset(layout, page, first, end - first);
        }
    }
}

STOA_COLD static uint32_t take_capacity(stoa_save_reader *reader) {
    uint32_t capacity = stoa_take_number(reader, STOA_CHUNK_ROWS);
    return stoa_expect(reader, capacity && !(capacity & (capacity - 1))) ? capacity : 1;
}

// Two saved tables become one when what told their archetypes apart is gone. The second's rows are then appended.
STOA_COLD static saved_rows take_chunks(stoa_save_reader *reader, stoa_archetype *archetype) {
    stoa_world *world = reader->world;
    stoa_scene_id scene = stoa_take_number(reader, UINT32_MAX);
    uint32_t depth = stoa_take_number(reader, STOA_DEEP), first_capacity = take_capacity(reader);
    saved_rows rows = {.count = stoa_take_number(reader, world->slot_count - 1 - world->entity_count)};
    if (stoa_expect(reader, stoa_load_of(world, scene)))
        rows.table = stoa_table_find_or_add(world, archetype, scene, depth);
    if (!stoa_reading_if(reader, rows.table)) return (saved_rows){0};
    stoa_table *table = rows.table;
    rows.first = table->used;
    table->first_capacity = first_capacity;
    for (uint32_t left = stoa_take_count(reader); left && !reader->failed; left--) {
        uint32_t capacity = take_capacity(reader);
        if (rows.first) continue;
        bool needed = table->capacity < rows.count;
        if (stoa_expect(reader, needed)) stoa_reading_if(reader, stoa_table_add_chunk(world, table, capacity));
    }
    if (reader->failed || !stoa_reading_if(reader, stoa_table_reserve(world, table, rows.count)))
        return (saved_rows){0};
    table->used += rows.count;
    world->entity_count += rows.count;
    return rows;
}

// Returns how many rows are below the roots.
STOA_COLD static uint32_t take_table(stoa_save_reader *reader, stoa_archetype *archetype, bool *filled) {
    saved_rows rows = take_chunks(reader, archetype);
    if (!rows.table) return 0;
    take_column(reader, rows, 0, NULL);
    memset(filled, 0, archetype->column_count);
    for (stoa_saved_kind *saved;;) {
        const void *column = stoa_take_column(reader, &saved);
        uint32_t column_index = column ? stoa_column_in(archetype, column) : 0;
        if (!saved || !stoa_expect(reader, rows.count)) break;
        if (column_index && !filled[column_index]) {
            filled[column_index] = true;
            take_column(reader, rows, column_index, saved);
        } else {
            for (uint32_t row = 0; row < rows.count && !reader->failed; row++)
                stoa_take_value(reader, saved, NULL, NULL);
        }
    }
    reader->member = NULL;
    for (uint32_t i = 1; i < archetype->column_count; i++) {
        if (!filled[i]) take_column(reader, rows, i, NULL);
    }
    stoa_table_show(reader->world, rows.table);
    return rows.table->depth ? rows.count : 0;
}

// An entity has what its prefab and its own components bring in this build. If one of those is gone, it keeps all that
// it had. `marks` has a bit for each way in which the save lists a component.
STOA_COLD static stoa_archetype *take_archetype(stoa_save_reader *reader, uint32_t *marks) {
    enum {
        OWN = 1 << STOA_SAVED_OWN,
        BROUGHT = 1 << STOA_SAVED_BROUGHT,
        REMOVED = 1 << STOA_SAVED_REMOVED,
    };
    stoa_world *world = reader->world;
    uint32_t total = stoa_record_count(world, COMPONENT), wanted = OWN, count = 0;
    memset(marks, 0, total * sizeof *marks);
    reader->lost_relation = false;
    for (const char *name; *(name = stoa_take_text(reader));) {
        const stoa_component_record *component = stoa_saved_record(reader, STOA_SORT_COMPONENT, name);
        uint32_t way = stoa_take_number(reader, STOA_SAVED_RELATION);
        bool relation = way == STOA_SAVED_RELATION;
        uint32_t mark = relation ? OWN : 1u << way;
        if (component && relation != (component->pairs != NULL)) component = NULL;
        reader->lost_relation |= relation && !component;
        if (component) marks[component->is.index] |= mark;
        if (!component && mark == OWN) wanted |= BROUGHT;
    }
    const stoa_component *prefab = NULL;
    // What a component brings comes before it.
    for (uint32_t i = total; i-- > 0 && !reader->failed;) {
        const stoa_component_record *component = stoa_record_at(world, COMPONENT, i);
        const stoa_component *shape = component->shape;
        if (marks[i] & wanted && shape->prefab && prefab) {
            stoa_raise(world, STOA_ERROR_SAVE_MISMATCH, "A saved entity would be both a %s and a %s", prefab->name,
                       shape->name);
            stoa_reading_if(reader, false);
        }
        for (uint32_t j = 0; marks[i] & wanted && j < component->closure_count; j++) {
            uint32_t *mark = &marks[component->closure[j]];
            if (!(*mark & REMOVED && shape->prefab && shape->open)) *mark |= OWN;
            if (shape->prefab) prefab = shape;
        }
    }
    for (uint32_t i = 0; i < total; i++) {
        if (marks[i] & wanted) marks[count++] = i;
    }
    stoa_archetype *archetype = reader->failed ? NULL : stoa_archetype_find_or_add(world, marks, count);
    return stoa_reading_if(reader, archetype) ? archetype : NULL;
}

// A parent comes first, so there can be no cycle. Returns how many have one.
STOA_COLD static uint32_t take_nodes(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    uint32_t children = 0;
    for (uint32_t slot; (slot = stoa_take_slot(reader));) {
        uint32_t parent = stoa_take_slot(reader), flags = stoa_take_number(reader, 3);
        const stoa_table *table = stoa_chunk_of(world, slot)->table,
                         *above = parent ? stoa_chunk_of(world, parent)->table : NULL;
        bool placed = above ? stoa_has_node(world, parent) && !(world->slots[parent].state & STOA_DYING) &&
                                  above->scene == table->scene &&
                                  table->depth == above->depth + (above->depth < STOA_DEEP)
                            : !table->depth;
        if (!stoa_expect(reader, placed && !stoa_has_node(world, slot))) break;
        if (!stoa_reading_if(reader, stoa_node_require(world, slot))) break;
        if (parent) stoa_node_link(world, slot, parent);
        children += parent != 0;
        stoa_node_view *node = stoa_node_to_write(world, slot);
        node->made = flags & 1;
        node->serial = stoa_take_number(reader, UINT32_MAX);
        node->maker = stoa_take_wide(reader);
        *stoa_extra(world, slot) = (stoa_node_extra){.depth = table->depth, .adopted = flags & 2};
    }
    for (const char *name; *(name = stoa_take_text(reader));) {
        name = stoa_expect(reader, !strchr(name, '/')) ? stoa_intern_text(world, name) : NULL;
        stoa_reading_if(reader, name);
        for (uint32_t slot; (slot = stoa_take_slot(reader)) && stoa_expect(reader, stoa_has_node(world, slot));) {
            stoa_name_assign(world, slot, name);
        }
    }
    return children;
}

void stoa_take_entities(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    take_slots(reader);
    take_chunk_indices(reader);
    uint32_t children = 0, *marks = stoa_temporary(reader, stoa_record_count(world, COMPONENT) * sizeof *marks);
    bool *filled = stoa_temporary(reader, stoa_record_count(world, COLUMN) + 1);
    for (uint32_t left = stoa_take_count(reader); left && !reader->failed; left--) {
        stoa_archetype *archetype = take_archetype(reader, marks);
        for (uint32_t tables = stoa_take_count(reader); tables && !reader->failed; tables--) {
            children += take_table(reader, archetype, filled);
        }
    }
    // The caller goes back to a checkpoint, which has other tables.
    if (reader->failed) world->touched = NULL;
    stoa_tables_settle(world);
    check_slots(reader);
    stoa_expect(reader, take_nodes(reader) == children);
}

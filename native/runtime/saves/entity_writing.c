// Writing a save's entities. The order of free slots, archetypes, tables, chunks and rows decides the order of later
// spawns and walks, so it is saved too.
#include "format.h"

STOA_NOINLINE static void put_slots(stoa_save_writer *writer) {
    const stoa_world *world = writer->world;
    stoa_put_number(writer, world->slot_count - 1);
    for (uint32_t slot = 1; slot < world->slot_count; slot++) stoa_put_number(writer, world->slots[slot].generation);
    for (uint32_t slot = world->free_slot;; slot = world->slots[slot].state >> STOA_FLAG_BITS) {
        stoa_put_number(writer, slot);
        if (!slot) return;
    }
}

// The stack of free indices from which the reader's chunks will get the ones that they have now.
STOA_COLD static void put_chunk_indices(stoa_save_writer *writer) {
    const stoa_world *world = writer->world;
    stoa_put_number(writer, world->chunks.count - 1);
    for (uint32_t i = 0; i < world->free_chunks.count; i++) stoa_put_number(writer, world->free_chunks.items[i]);
    for (uint32_t i = world->archetypes.count; i-- > 0;) {
        const stoa_archetype *archetype = world->archetypes.items[i];
        for (uint32_t j = archetype->tables.count; j-- > 0;) {
            const stoa_table *table = archetype->tables.items[j];
            for (uint32_t k = table->chunks.count; k-- > 0;) stoa_put_number(writer, table->chunks.items[k]->index);
        }
    }
}

STOA_NOINLINE static void put_cells(stoa_save_writer *writer, const stoa_stored_chunk *chunk, uint32_t column_index) {
    const stoa_column_layout *layout = &chunk->archetype->columns[column_index];
    uint8_t *page = chunk->columns[column_index].settled;
    if (column_index && !stoa_is_scalar(layout->column->kind->form)) {
        for (size_t row = 0; row < chunk->used; row++)
            stoa_put_value(writer, layout->column->kind, page + row * layout->size);
        return;
    }
    size_t size = column_index ? layout->size : sizeof(uint32_t), rows = chunk->used;
    uint8_t *out = stoa_put_room(writer, rows * size);
    if (!out) return;
    if (!column_index) {
        // A handle begins with its slot.
        STOA_SHORT_LOOP
        for (size_t row = 0; row < rows; row++) memcpy(out + row * 4, page + row * sizeof(stoa_entity), 4);
    } else if (layout->bits) {
        STOA_SHORT_LOOP
        for (uint32_t row = 0; row < rows; row++) stoa_column_load(layout, page, row, out + row);
    } else {
        memcpy(out, page, rows * size);
    }
}

STOA_COLD static void put_table(stoa_save_writer *writer, const stoa_table *table) {
    uint32_t numbers[] = {table->scene, table->depth, table->first_capacity, table->used, table->chunks.count};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) stoa_put_number(writer, numbers[i]);
    for (uint32_t i = 0; i < table->chunks.count; i++) stoa_put_number(writer, table->chunks.items[i]->capacity);
    for (uint32_t column = 0; table->used && column < table->archetype->column_count; column++) {
        const stoa_column_record *record = table->archetype->columns[column].column;
        if (record) stoa_put_column(writer, record);
        for (uint32_t i = 0; i < table->chunks.count; i++) put_cells(writer, table->chunks.items[i], column);
    }
    stoa_put_text(writer, NULL);
}

STOA_COLD static void put_archetype(stoa_save_writer *writer, const stoa_archetype *archetype) {
    const stoa_world *world = writer->world;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const stoa_record *component = stoa_record_at(world, COMPONENT, archetype->components[i]);
        stoa_put_text(writer, component->name);
        stoa_put_number(writer, ((const stoa_component *)component->desc)->relation   ? STOA_SAVED_RELATION
                                : stoa_is_brought(world, archetype, component->index) ? STOA_SAVED_BROUGHT
                                                                                      : STOA_SAVED_OWN);
    }
    const stoa_component_record *prefab = stoa_lookup(world, STOA_SORT_COMPONENT, archetype->prefab);
    for (uint32_t i = 0; prefab && i < prefab->closure_count; i++) {
        const stoa_record *component = stoa_record_at(world, COMPONENT, prefab->closure[i]);
        if (stoa_column_in(archetype, component->desc)) continue;
        stoa_put_text(writer, component->name);
        stoa_put_number(writer, STOA_SAVED_REMOVED);
    }
    stoa_put_text(writer, NULL);
    stoa_put_number(writer, archetype->tables.count);
    for (uint32_t i = 0; i < archetype->tables.count; i++) put_table(writer, archetype->tables.items[i]);
}

STOA_COLD static void put_nodes(stoa_save_writer *writer) {
    const stoa_world *world = writer->world;
    for (uint32_t root = 1; world->node_count && root < world->slot_count; root++) {
        if (!stoa_has_node(world, root) || stoa_node(world, root)->parent) continue;
        for (uint32_t slot = root; slot; slot = stoa_subtree_next(world, root, slot, true)) {
            const stoa_node_view *node = stoa_node(world, slot);
            uint64_t numbers[] = {slot, node->parent, node->made + 2u * stoa_extra(world, slot)->adopted, node->serial,
                                  node->maker};
            for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) stoa_put_number(writer, numbers[i]);
        }
    }
    stoa_put_number(writer, 0);
    // The order among those of one name decides which is found.
    for (uint32_t first = 1; world->node_count && first < world->slot_count; first++) {
        if (!stoa_has_node(world, first) || !stoa_node(world, first)->name) continue;
        if (stoa_extra(world, first)->previous_named) continue;
        stoa_put_text(writer, stoa_node(world, first)->name);
        for (uint32_t slot = first; slot; slot = stoa_extra(world, slot)->next_named) stoa_put_number(writer, slot);
        stoa_put_number(writer, 0);
    }
    stoa_put_text(writer, NULL);
}

void stoa_put_entities(stoa_save_writer *writer) {
    const stoa_world *world = writer->world;
    put_slots(writer);
    put_chunk_indices(writer);
    stoa_put_number(writer, world->archetypes.count);
    for (uint32_t i = 0; i < world->archetypes.count; i++) put_archetype(writer, world->archetypes.items[i]);
    put_nodes(writer);
}

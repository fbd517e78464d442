// The rows that leave their chunks at a settle: to another table, or for good.
//
// They go in batches. Changes that were made one after another, to ascending rows of one chunk, are one batch. That is
// the order of a walk, so the look-ups are made once for a chunk and the values are copied a column at a time.
#include "storage.h"

static void free_slots(stoa_world *world, const uint32_t *slots, uint32_t count) {
    stoa_slot *records = world->slots;
    stoa_block *blocks = world->blocks.items;
    uint32_t *locations = world->locations, free_slot = world->free_slot;
    for (const uint32_t *at = slots + count; at != slots;) {
        uint32_t slot = *--at;
        stoa_slot *record = &records[slot];
        uint32_t generation = record->generation;
        locations[slot] = 0;
        blocks[slot / STOA_BLOCK_ENTITIES].locations_changed = true;
        // A slot whose generations have run out is left off the free list for good.
        if (STOA_UNLIKELY(generation == STOA_LAST_GENERATION)) {
            record->state = 0;
            continue;
        }
        *record = (stoa_slot){generation + 1, free_slot << STOA_FLAG_BITS};
        free_slot = slot;
    }
    world->free_slot = free_slot;
    world->entity_count -= count;
}

// Whether two locations are in one chunk, with the first in an earlier row.
static bool ascends(uint32_t first, uint32_t second) {
    return second - first - 1 < second % STOA_CHUNK_ROWS;
}

// The batch that ends the list of the dying. Its rows go at the end of `rows`.
static stoa_batch gather_dying(const stoa_world *world, uint16_t rows[STOA_CHUNK_ROWS]) {
    const uint32_t *locations = world->locations, *first = world->dying, *at = first + world->dying_count - 1;
    stoa_stored_chunk *chunk = stoa_chunk_of(world, *at);
    uint16_t *end = rows + STOA_CHUNK_ROWS, *row = end;
    for (uint32_t later = locations[*at];;) {
        *--row = later % STOA_CHUNK_ROWS;
        if (at == first) break;
        uint32_t earlier = locations[*--at];
        if (!ascends(earlier, later)) break;
        later = earlier;
    }
    return (stoa_batch){chunk, row, (uint32_t)(end - row)};
}

// Lets go of the objects and the nodes of a batch of the dying.
STOA_NOINLINE static void release_dying(stoa_world *world, const stoa_batch *batch, const uint32_t *slots) {
    for (uint32_t i = batch->count; i-- > 0;) {
        if (batch->chunk->archetype->objects) stoa_row_destroy_objects(world, batch->chunk, batch->rows[i]);
        if (stoa_has_node(world, slots[i])) stoa_node_free(world, slots[i]);
    }
}

// Last first: entities that were destroyed in the order of their rows then leave from the end, and nothing is copied.
void stoa_dying_settle(stoa_world *world) {
    uint16_t rows[STOA_CHUNK_ROWS];
    if (world->relations) world->relations->sort_dying(world);
    while (world->dying_count) {
        stoa_batch batch = gather_dying(world, rows);
        if (!stoa_batch_is_last(&batch) && !stoa_chunk_prepare_removal(world, batch.chunk)) break;
        const uint32_t *slots = world->dying + world->dying_count - batch.count;
        if (batch.chunk->archetype->objects || world->node_count) release_dying(world, &batch, slots);
        stoa_batch_remove(world, &batch);
        free_slots(world, slots, batch.count);
        world->dying_count -= batch.count;
    }
    world->unmounted_count = world->dying_count;
}

// Releases the staged objects that no row took.
STOA_NOINLINE static void release_staged(stoa_world *world, const stoa_move *move, bool moved) {
    for (const stoa_staged *staged = move->staged; staged; staged = staged->next) {
        const stoa_component_record *component = staged->component;
        for (uint32_t i = 0; (staged->removed || !moved) && i < component->column_count; i++) {
            const stoa_column_record *column = component->columns[i];
            if (!column->object) continue;
            stoa_destroy_object(world, column->kind, staged->values + component->bytes + column->offset);
        }
    }
}

STOA_INLINE void end_move(stoa_slot *records, uint32_t slot) {
    records[slot].state &= STOA_FLAG_MASK & ~STOA_MOVING;
}

static void abandon_move(stoa_world *world, const stoa_move *move) {
    release_staged(world, move, false);
    end_move(world->slots, move->slot);
}

static bool staged_alike(const stoa_staged *a, const stoa_staged *b) {
    for (; a && b; a = a->next, b = b->next) {
        if (a->component != b->component || a->removed != b->removed) return false;
    }
    return a == b;
}

// Whether a move is of a living entity with no node, and has nothing staged.
STOA_INLINE bool is_plain_move(const stoa_slot *records, const stoa_move *move) {
    return !(records[move->slot].state & (STOA_DYING | STOA_HAS_NODE)) && !move->staged;
}

static bool moves_alike(const stoa_world *world, const stoa_move *first, const stoa_move *move) {
    return !(world->slots[move->slot].state & STOA_DYING) && staged_alike(move->staged, first->staged) &&
           stoa_slot_depth(world, move->slot) == stoa_slot_depth(world, first->slot);
}

// The batch that begins a list of at least `most` moves: those that do just what the first does. It is compiled once
// for plain moves, whose loop then fits in the registers.
STOA_INLINE stoa_batch gather_moves(const stoa_world *world, const stoa_move *moves, uint32_t most, uint16_t *rows,
                                    bool plain) {
    const uint32_t *locations = world->locations;
    const stoa_slot *records = world->slots;
    const stoa_archetype *archetype = moves->archetype;
    uint32_t earlier = locations[moves->slot];
    uint16_t *row = rows;
    *row++ = earlier % STOA_CHUNK_ROWS;
    for (const stoa_move *move = moves + 1, *end = moves + most; move != end; move++) {
        uint32_t later = locations[move->slot];
        if (!ascends(earlier, later) || move->archetype != archetype) break;
        if (plain ? !is_plain_move(records, move) : !moves_alike(world, moves, move)) break;
        *row++ = later % STOA_CHUNK_ROWS;
        earlier = later;
    }
    return (stoa_batch){stoa_chunk_of(world, moves->slot), rows, (uint32_t)(row - rows)};
}

// Fills the rows after the used ones, in one column of `to`.
static void fill_column(stoa_stored_chunk *to, uint32_t index, const stoa_batch *batch, const stoa_move *moves) {
    const stoa_column_layout layout = to->archetype->columns[index];
    const stoa_column_record *column = layout.column;
    uint8_t *page = to->columns[index].settled;
    uint32_t first = to->used, count = batch->count;
    const stoa_staged *staged = index ? stoa_staged_of(moves, column->component) : NULL;
    if (staged) {
        uint32_t offset = column->component->bytes + column->offset, links = 0;
        for (const stoa_staged *other = moves->staged; other != staged; other = other->next) links++;
        for (uint32_t i = 0; i < count; i++) {
            staged = moves[i].staged;
            STOA_SHORT_LOOP
            for (uint32_t link = 0; link < links; link++) staged = staged->next;
            stoa_column_store(&layout, page, first + i, staged->values + offset);
        }
        return;
    }
    if (index && column->component == moves->gained) {
        stoa_column_reset(&to->archetype->columns[index], page, first, count);
        return;
    }
    uint8_t *from = batch->chunk->columns[index ? stoa_column_in(batch->chunk->archetype, column->is.desc) : 0].settled;
    const uint16_t *rows = batch->rows;
    if (count > 1 && !layout.bits && rows[0] + count - 1 == rows[count - 1]) {
        memcpy(page + (size_t)first * layout.size, from + (size_t)rows[0] * layout.size, (size_t)count * layout.size);
    } else {
        for (uint32_t i = 0; i < count; i++) stoa_column_copy(&layout, page, first + i, from, rows[i]);
    }
}

// Releases the objects of a row that its move does not take along.
STOA_NOINLINE static void release_left(stoa_world *world, const stoa_move *move, const stoa_stored_chunk *from,
                                       uint32_t row) {
    for (uint32_t i = 1; i < from->archetype->column_count; i++) {
        const stoa_column_record *column = from->archetype->columns[i].column;
        if (!column->object) continue;
        if (stoa_column_in(move->archetype, column->is.desc) && !stoa_staged_of(move, column->component)) continue;
        stoa_destroy_object(world, column->kind, from->columns[i].settled + row * sizeof(void *));
    }
}

// Ends moves whose new rows follow one another from `location`.
static void relocate(stoa_world *world, const stoa_move *moves, uint32_t count, uint32_t location) {
    stoa_slot *records = world->slots;
    stoa_block *blocks = world->blocks.items;
    uint32_t *locations = world->locations;
    for (const stoa_move *move = moves, *end = moves + count; move != end; move++) {
        uint32_t slot = move->slot;
        end_move(records, slot);
        locations[slot] = location++;
        blocks[slot / STOA_BLOCK_ENTITIES].locations_changed = true;
    }
}

// Lets go of the objects that a batch's moves leave behind, and of the memory that was kept for their rows.
static void release_moved(stoa_world *world, const stoa_batch *batch, const stoa_move *moves) {
    bool dropped = false;
    for (const stoa_staged *staged = moves->staged; staged; staged = staged->next) dropped |= staged->removed;
    for (uint32_t i = 0; (dropped || batch->chunk->archetype->objects) && i < batch->count; i++) {
        release_left(world, &moves[i], batch->chunk, batch->rows[i]);
        release_staged(world, &moves[i], true);
    }
    uint64_t taken = (uint64_t)batch->count * moves->archetype->row_bytes;
    world->moving_bytes -= taken < world->moving_bytes ? taken : world->moving_bytes;
}

// The new chunk takes the old one's index too, so no location changes.
bool stoa_chunk_move_whole(stoa_world *world, stoa_table *table, const stoa_batch *batch, const stoa_move *moves) {
    stoa_stored_chunk *from = batch->chunk, *to = stoa_table_new_chunk(world, table);
    if (!to) return false;
    for (uint32_t i = 0; i < to->column_count; i++) {
        const stoa_column_record *column = to->archetype->columns[i].column;
        if (column && (column->component == moves->gained || stoa_staged_of(moves, column->component))) {
            fill_column(to, i, batch, moves);
            continue;
        }
        stoa_pages *kept = &from->columns[column ? stoa_column_in(from->archetype, column->is.desc) : 0], blank;
        blank = to->columns[i];
        to->columns[i] = *kept;
        *kept = blank;
    }
    release_moved(world, batch, moves);
    // A column that stays behind may share its page with one that went, which makes it no page of two chunks.
    for (stoa_pages *left = from->columns; left != from->columns + from->column_count; left++) {
        if (!stoa_chunk_holds(to, left->settled)) continue;
        stoa_page_retire(world, left->settled);
        left->settled = left->pending = NULL;
    }
    for (uint32_t i = 0; i < batch->count; i++) end_move(world->slots, moves[i].slot);
    uint32_t index = from->index;
    from->index = to->index;
    to->index = index;
    world->chunks.items[index] = to;
    to->used = batch->count;
    stoa_table_insert(world, to);
    stoa_table_extract(world, from);
    stoa_chunk_free(world, from);
    return true;
}

// Makes the first of `most` moves, and those of its batch. Returns how many that was, or zero if the world halted.
static uint32_t move_batch(stoa_world *world, stoa_move *moves, uint32_t most) {
    uint16_t rows[STOA_CHUNK_ROWS];
    stoa_stored_chunk *from = stoa_chunk_of(world, moves->slot);
    stoa_table *table =
        stoa_table_find_or_add(world, moves->archetype, from->table->scene, stoa_slot_depth(world, moves->slot));
    if (table == from->table && !moves->staged) {
        end_move(world->slots, moves->slot);
        return 1;
    }
    stoa_batch batch = is_plain_move(world->slots, moves) ? gather_moves(world, moves, most, rows, true)
                                                          : gather_moves(world, moves, most, rows, false);
    if (world->move_whole && batch.count == STOA_CHUNK_ROWS && table && table != from->table) {
        return world->move_whole(world, table, &batch, moves) ? batch.count : 0;
    }
    stoa_stored_chunk *to =
        table && stoa_table_reserve(world, table, batch.count) ? stoa_table_open(world, table, true) : NULL;
    if (!to) return 0;
    if (batch.count > to->capacity - to->used) batch.count = to->capacity - to->used;
    if ((table == from->table || !stoa_batch_is_last(&batch)) && !stoa_chunk_prepare_removal(world, batch.chunk))
        return 0;

    for (uint32_t i = 0; i < to->archetype->column_count; i++) fill_column(to, i, &batch, moves);
    release_moved(world, &batch, moves);
    relocate(world, moves, batch.count, to->index << STOA_ROW_BITS | to->used);
    to->used += batch.count;
    table->used += batch.count;
    // Within one table, the removal puts the new rows where the old ones were.
    stoa_batch_remove(world, &batch);
    return batch.count;
}

void stoa_moves_settle(stoa_world *world) {
    for (uint32_t i = 0, made; i < world->moves.count; i += made) {
        stoa_move *move = &world->moves.items[i];
        if (world->slots[move->slot].state & STOA_DYING) {
            abandon_move(world, move);
            made = 1;
        } else {
            made = move_batch(world, move, world->moves.count - i);
            if (!made) return;
        }
    }
    world->moves.count = 0;
    stoa_moves_clear(world);
}

void stoa_moves_clear(stoa_world *world) {
    for (uint32_t i = 0; i < world->moves.count; i++) {
        // A settle that halted has made some of them.
        const stoa_move *move = &world->moves.items[i];
        if (world->slots[move->slot].state & STOA_MOVING) abandon_move(world, move);
    }
    world->moves.count = 0;
    world->move_whole = NULL;
    for (stoa_page *page = world->staging; page; page = world->staging) {
        world->staging = page->next;
        stoa_page_free(world, page + 1);
    }
    world->moving_bytes = world->staging_left = world->moves_counted = 0;
    if (world->moves_allowed > STOA_MOVES_UNCOUNTED) world->moves_allowed = STOA_MOVES_UNCOUNTED;
}

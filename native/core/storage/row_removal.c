// Taking rows out of a table, whose last rows fill the holes.
//
// It goes a column at a time. A shared page is copied only if a value in it would change. For any other, looking
// costs as much as the copy.
#include "storage.h"

// Holes that the last rows of one chunk fill. Both are taken last first, so that no hole is filled from another.
typedef struct hole_fill {
    stoa_stored_chunk *to;
    const stoa_stored_chunk *from;
    const uint16_t *holes;
    uint32_t count;
} hole_fill;

#define EACH_HOLE(at, row, fill) \
    STOA_SHORT_LOOP              \
    for (uint32_t at = (fill).count, row = (fill).from->used; row--, at--;)

static stoa_stored_chunk *last_used(stoa_table *table) {
    while (!table->chunks.items[table->last]->used) table->last--;
    return table->chunks.items[table->last];
}

bool stoa_batch_is_last(const stoa_batch *batch) {
    return batch->rows[0] + batch->count == batch->chunk->used && batch->chunk == last_used(batch->chunk->table);
}

bool stoa_chunk_prepare_removal(stoa_world *world, stoa_stored_chunk *chunk) {
    for (uint32_t i = 0; i < (chunk->archetype->objects ? chunk->column_count : 1); i++) {
        if ((!i || chunk->archetype->columns[i].column->object) && !stoa_column_own(world, chunk, i, true))
            return false;
    }
    return true;
}

STOA_INLINE bool changes_column(hole_fill fill, uint32_t index) {
    const stoa_column_layout *layout = &fill.to->archetype->columns[index];
    uint8_t *to = fill.to->columns[index].settled, *from = fill.from->columns[index].settled;
    const uint32_t size = layout->size, bits = layout->bits;
    EACH_HOLE(at, row, fill) {
        const uint32_t hole = fill.holes[at];
        if (size == sizeof(uint32_t) ? ((const uint32_t *)to)[hole] != ((const uint32_t *)from)[row]
            : bits                   ? stoa_bits_read((const uint64_t *)to, hole, bits, false) !=
                                           stoa_bits_read((const uint64_t *)from, row, bits, false)
                                     : !stoa_same_bits(to + (size_t)hole * size, from + (size_t)row * size, size))
            return true;
    }
    return false;
}

// Whether a column that is filled before this one, which borrows, has the same page.
static bool follows_sharer(const stoa_stored_chunk *chunk, uint32_t index) {
    const uint8_t *page = chunk->columns[index].settled;
    for (uint32_t i = 1; i < chunk->column_count; i++) {
        if (chunk->columns[i].settled == page && (i < index || !chunk->archetype->columns[i].column->borrows))
            return true;
    }
    return false;
}

// Columns that share a page in one chunk nearly always have equal values in the other, and then go on sharing it.
STOA_NOINLINE static bool make_writable(stoa_world *world, stoa_stored_chunk *chunk, uint32_t index) {
    if (!chunk->archetype->columns[index].column->borrows || !follows_sharer(chunk, index))
        return stoa_column_own_shared(world, chunk, index);
    // The next late systems work a borrowed value out again, so this can be refused.
    world->cannot_fail = false;
    bool owned = stoa_column_own(world, chunk, index, true);
    world->cannot_fail = true;
    return owned;
}

STOA_INLINE void copy_cells(hole_fill fill, uint32_t index) {
    const stoa_column_layout *layout = &fill.to->archetype->columns[index];
    uint8_t *to = fill.to->columns[index].settled, *from = fill.from->columns[index].settled;
    if (layout->size == sizeof(uint32_t)) {
        uint32_t *words = (uint32_t *)to;
        EACH_HOLE(at, row, fill) words[fill.holes[at]] = ((const uint32_t *)from)[row];
    } else {
        EACH_HOLE(at, row, fill) stoa_column_copy(layout, to, fill.holes[at], from, row);
    }
}

// Fills the columns that borrow pages, or else the others.
STOA_INLINE void fill_columns(stoa_world *world, hole_fill fill, bool borrowing) {
    for (uint32_t i = 1; i < fill.to->column_count; i++) {
        if (fill.to->archetype->columns[i].column->borrows != borrowing) continue;
        const stoa_page *page = stoa_page_of(fill.to->columns[i].settled);
        if (page->shares && !changes_column(fill, i)) continue;
        if ((page->shares || page->birth != world->sequence) && !make_writable(world, fill.to, i)) continue;
        copy_cells(fill, i);
    }
}

STOA_NOINLINE static void fill_holes(stoa_world *world, hole_fill fill) {
    // The columns that lend a page go before those that borrow it.
    for (int borrowing = 0; borrowing <= 1; borrowing++) {
        // Deaths in no order come singly, and then setting up each column's loop would be most of the work.
        if (fill.count == 1) {
            fill_columns(world, (hole_fill){fill.to, fill.from, fill.holes, 1}, borrowing);
        } else {
            fill_columns(world, fill, borrowing);
        }
    }
    stoa_stored_chunk *to = fill.to;
    stoa_entity *entities = stoa_chunk_entities(to);
    const stoa_entity *from = stoa_chunk_entities(fill.from);
    EACH_HOLE(at, row, fill) {
        if (entities + fill.holes[at] != from + row)
            stoa_locate(world, stoa_slot_of(entities[fill.holes[at]] = from[row]), to->index, fill.holes[at]);
    }
}

void stoa_batch_remove(stoa_world *world, const stoa_batch *batch) {
    stoa_stored_chunk *chunk = batch->chunk;
    stoa_table *table = chunk->table;
    stoa_table_touch(world, table);
    chunk->stamp = world->stamp;
    table->used -= batch->count;
    if (stoa_batch_is_last(batch)) {
        chunk->used -= batch->count;
        return;
    }
    for (uint32_t left = batch->count, count; left; left -= count) {
        stoa_stored_chunk *last = last_used(table);
        count = left < last->used ? left : last->used;
        fill_holes(world, (hole_fill){chunk, last, batch->rows + left - count, count});
        last->used -= count;
        last->stamp = world->stamp;
    }
}

// One page for two columns of a chunk, or for one column of many chunks. Whatever would write such a page copies it
// first.
#include "storage.h"

enum {
    FEWEST_DEDUPLICATED = 128 ///< rows, so that even a column of flags is whole blocks
};

static uint32_t column_in_chunk(const stoa_chunk *it, const stoa_field *column) {
    const stoa_stored_chunk *chunk = it ? it->source : NULL;
    return chunk && column ? stoa_column_in(chunk->archetype, stoa_instance_column(it->instance, column)) : 0;
}

const void *stoa_peek(const stoa_chunk *it, const stoa_field *column) {
    uint32_t column_index = column_in_chunk(it, column);
    return column_index ? ((const stoa_stored_chunk *)it->source)->columns[column_index].settled : NULL;
}

STOA_COLD static void refuse_share(stoa_world *world, stoa_code code, const stoa_field *to, const stoa_field *from,
                                   const char *reason) {
    stoa_raise(world, code, "Can't give the column %s the values of %s: %s", to && to->name ? to->name : "given",
               from && from->name ? from->name : "the other", reason);
}

void stoa_share_column(stoa_world *world, const stoa_chunk *it, const stoa_field *to, const stoa_field *from,
                       stoa_access access) {
    if (!stoa_require_serial(world, "share a column")) return;
    // Only here is no row added before the settle, which would need a cell of its own in each column.
    if (world->phase != STOA_LATE) {
        refuse_share(world, STOA_ERROR_WRONG_PHASE, to, from, "only a late system may");
        return;
    }
    stoa_stored_chunk *chunk = it ? (stoa_stored_chunk *)it->source : NULL;
    uint32_t column_index = column_in_chunk(it, to), source = column_in_chunk(it, from);
    const stoa_column_record *taker = column_index ? chunk->archetype->columns[column_index].column : NULL;
    const stoa_column_record *giver = source ? chunk->archetype->columns[source].column : NULL;
    if (!taker || !giver || taker->kind != giver->kind || taker->strings || taker->object || taker->fixed ||
        access > STOA_PENDING) {
        refuse_share(world, STOA_ERROR_BAD_ARGUMENT, to, from,
                     "the chunk needs both, of one kind with no string or object, and the access is read or pending");
        return;
    }
    if (taker->base->holder || (access == STOA_PENDING && giver->base->holder)) {
        refuse_share(world, STOA_ERROR_COLUMN_HELD, to, from, "a walk holds one of them");
        return;
    }

    stoa_pages *pages = &chunk->columns[column_index];
    uint8_t *page = access == STOA_READ ? chunk->columns[source].settled : chunk->columns[source].pending;
    if (page == pages->pending) return;
    if (pages->pending != pages->settled) stoa_page_supersede(world, pages->pending);
    stoa_page_of(page)->shares += page != pages->settled;
    chunk->owned = 0;
    chunk->archetype->columns[column_index].column->borrows = true;
    stoa_chunk_pend(world, chunk, column_index, page);
}

void stoa_chunk_deduplicate(stoa_world *world, stoa_stored_chunk *chunk, stoa_stored_chunk *before) {
    chunk->deduplicated = true;
    if (chunk->capacity != before->capacity || chunk->capacity < FEWEST_DEDUPLICATED) return;
    for (uint32_t i = 1; i < chunk->column_count; i++) {
        const stoa_column_layout *layout = &chunk->archetype->columns[i];
        uint8_t *own = chunk->columns[i].settled, *other = before->columns[i].settled;
        if (own == other || layout->column->object ||
            !stoa_same_blocks(own, other, stoa_column_bytes(layout, chunk->capacity)))
            continue;
        stoa_page *page = stoa_page_of(other);
        if (!stoa_chunk_holds(chunk, other)) world->deduplicated_bytes += stoa_allocation_size(page);
        page->shares++;
        // No page that is older than the sequence is written in place, and what this one came from is not this chunk's.
        page->birth -= page->birth == world->sequence;
        page->dirty_count = UINT16_MAX;
        chunk->owned = before->owned = 0;
        chunk->columns[i].settled = chunk->columns[i].pending = other;
        stoa_chunk_release(world, chunk, own);
    }
}

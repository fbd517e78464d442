// A chunk's pages, and their copying on write.
#include "storage.h"

enum {
    MOST_CHUNKS = 1 << (32 - STOA_ROW_BITS),
    MOST_COPIES = 4, ///< of a page, to look back through; the history keeps any number
};

static bool reserve_index(stoa_world *world) {
    if (world->free_chunks.count) return true;
    if (world->chunks.count == MOST_CHUNKS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "The world has %d chunks", MOST_CHUNKS);
        return false;
    }
    // Room for every index to be free at once, so that freeing cannot fail.
    if (!stoa_reserve(world, world->chunks, 1) || !stoa_reserve(world, world->free_chunks, world->chunks.capacity)) {
        return false;
    }
    world->free_chunks.items[world->free_chunks.count++] = world->chunks.count++;
    return true;
}

stoa_stored_chunk *stoa_chunk_new(stoa_world *world, stoa_table *table, uint32_t capacity, size_t budget) {
    stoa_archetype *archetype = table->archetype;
    size_t size = sizeof(stoa_stored_chunk) + archetype->column_count * sizeof(stoa_pages);
    size_t parents_size = table->depth ? capacity * sizeof(uint32_t) : 0;
    stoa_stored_chunk *chunk = reserve_index(world) ? stoa_page_take(world, size + parents_size) : NULL;
    if (!chunk) return NULL;
    memset(chunk, 0, size);
    if (table->depth) chunk->parents = (uint32_t *)(chunk->columns + archetype->column_count);
    chunk->archetype = archetype;
    chunk->archetype_index = archetype->index;
    chunk->column_count = archetype->column_count;
    chunk->table = table;
    chunk->index = world->free_chunks.items[--world->free_chunks.count];
    chunk->capacity = capacity;
    chunk->budget = budget;
    world->budgeted_bytes += budget;
    world->chunks.items[chunk->index] = chunk;

    for (uint32_t i = 0; i < archetype->column_count; i++) {
        size_t bytes = stoa_column_bytes(&archetype->columns[i], capacity);
        uint8_t *page = stoa_entity_page_take(world, bytes);
        if (!page) {
            stoa_chunk_free(world, chunk);
            return NULL;
        }
        if (archetype->columns[i].bits) memset(page, 0, bytes);
        chunk->columns[i].settled = chunk->columns[i].pending = page;
    }
    return chunk;
}

bool stoa_chunk_holds(const stoa_stored_chunk *chunk, const uint8_t *page) {
    const stoa_pages *pages = chunk->columns, *end = pages + chunk->column_count;
    while (pages != end && pages->settled != page && pages->pending != page) pages++;
    return pages != end;
}

void stoa_chunk_release(stoa_world *world, const stoa_stored_chunk *chunk, uint8_t *page) {
    if (world->deduplicated_bytes && stoa_page_of(page)->shares && !stoa_chunk_holds(chunk, page))
        world->deduplicated_bytes -= stoa_allocation_size(stoa_page_of(page));
    stoa_page_retire(world, page);
}

void stoa_chunk_free(stoa_world *world, stoa_stored_chunk *chunk) {
    for (uint32_t i = 0; i < chunk->column_count; i++) {
        uint8_t *page = chunk->columns[i].settled;
        chunk->columns[i].settled = chunk->columns[i].pending = NULL;
        if (page) stoa_chunk_release(world, chunk, page);
    }
    world->budgeted_bytes -= chunk->budget;
    world->chunks.items[chunk->index] = NULL;
    world->free_chunks.items[world->free_chunks.count++] = chunk->index;
    stoa_page_free(world, chunk);
}

static uint8_t *copy_settled(stoa_world *world, const stoa_stored_chunk *chunk, uint32_t column_index) {
    const uint8_t *page = chunk->columns[column_index].settled;
    if (!stoa_memory_admits(world, STOA_TO_CHANGE, stoa_page_of(page)->pool->bytes, 0)) return NULL;
    uint8_t *copy = stoa_page_take_like(world, page);
    if (!copy) return NULL;
    stoa_count_copy(world, chunk);
    return memcpy(copy, page, stoa_column_bytes(&chunk->archetype->columns[column_index], chunk->used));
}

bool stoa_column_own(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index, bool settling) {
    stoa_pages *pages = &chunk->columns[column_index];
    stoa_page *old = stoa_page_of(pages->settled);
    if (old->birth == world->sequence && !old->shares) return true;
    uint8_t *copy = copy_settled(world, chunk, column_index);
    if (!copy) return false;
    if (pages->pending == pages->settled) pages->pending = copy;
    pages->settled = copy;
    // A settle may copy a page of every chunk, and have no room for both.
    if (old->shares || settling) {
        stoa_chunk_release(world, chunk, (uint8_t *)(old + 1));
    } else {
        // A walk may go on reading it until the settle.
        old->next = world->replaced;
        world->replaced = old;
    }
    return true;
}

bool stoa_chunk_own(stoa_world *world, stoa_stored_chunk *chunk, bool settling) {
    stoa_table_touch(world, chunk->table);
    chunk->stamp = world->stamp;
    if (STOA_LIKELY(chunk->owned == world->sequence)) return true;
    for (uint32_t i = 0; i < chunk->column_count; i++) {
        if (!stoa_column_own(world, chunk, i, settling)) return false;
    }
    chunk->owned = world->sequence;
    chunk->deduplicated = false;
    return true;
}

bool stoa_column_own_shared(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index) {
    uint8_t *old = chunk->columns[column_index].settled;
    if (stoa_page_of(old)->birth == world->sequence) return true;
    uint8_t *copy = copy_settled(world, chunk, column_index);
    if (!copy) return false;
    for (uint32_t i = 1, holders = 0; i < chunk->column_count; i++) {
        if (chunk->columns[i].settled != old) continue;
        chunk->columns[i].settled = chunk->columns[i].pending = copy;
        stoa_page_of(copy)->shares = holders++;
        stoa_chunk_release(world, chunk, old);
    }
    return true;
}

uint8_t *stoa_chunk_replace(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index) {
    world->cannot_fail = true;
    uint8_t *page = stoa_page_take_like(world, chunk->columns[column_index].settled);
    world->cannot_fail = false;
    if (!page) return NULL;
    stoa_count_copy(world, chunk);
    stoa_chunk_pend(world, chunk, column_index, page);
    return page;
}

uint8_t *stoa_chunk_write(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index) {
    const stoa_pages *pages = &chunk->columns[column_index];
    uint8_t *old = pages->pending;
    if (stoa_is_writable(pages)) {
        stoa_page_of(old)->dirty_count = UINT16_MAX;
        return old;
    }
    uint8_t *page = stoa_chunk_replace(world, chunk, column_index);
    if (!page) return NULL;
    memcpy(page, old, stoa_column_bytes(&chunk->archetype->columns[column_index], chunk->used));
    if (old != pages->settled) stoa_page_supersede(world, old);
    return page;
}

// Finds a free page that `page` came from by a few writes, and has that be the next to be taken. `copies` gets the
// pages that it went through. Returns how many, or zero. The links say nothing of rows that came or went.
static uint32_t prefer_source(const stoa_stored_chunk *chunk, stoa_page *page, const stoa_page *copies[MOST_COPIES]) {
    for (uint32_t count = 0; count < MOST_COPIES; page = page->source) {
        if (!page->source || page->dirty_count > STOA_DIRTY_ROWS || page->stamp <= chunk->stamp) break;
        copies[count++] = page;
        if (!page->source->link) continue;
        stoa_page_unlink(page->source);
        return count;
    }
    return 0;
}

// A column that is written by handle in every step goes back and forth between a few pages. So a write to a few rows
// copies only those that the last steps wrote.
uint8_t *stoa_chunk_patch(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index) {
    const stoa_pages *pages = &chunk->columns[column_index];
    uint8_t *old = pages->pending;
    if (old != pages->settled) return stoa_chunk_write(world, chunk, column_index);
    const stoa_page *copies[MOST_COPIES];
    uint32_t count = prefer_source(chunk, stoa_page_of(old), copies);
    uint8_t *page = stoa_chunk_replace(world, chunk, column_index);
    if (!page) return NULL;
    const stoa_column_layout *layout = &chunk->archetype->columns[column_index];
    if (!count) memcpy(page, old, stoa_column_bytes(layout, chunk->used));
    for (const stoa_page **copy = copies; copy != copies + count; copy++) {
        for (const uint16_t *row = (*copy)->dirty_rows, *end = row + (*copy)->dirty_count; row != end; row++)
            stoa_column_copy(layout, page, *row, old, *row);
    }
    stoa_page_link(world, stoa_page_of(page), stoa_page_of(old));
    return page;
}

void stoa_chunks_commit(stoa_world *world) {
    uint64_t sequence = world->sequence;
    for (stoa_stored_chunk *chunk = world->written; chunk; chunk = chunk->next_written) {
        chunk->written = false;
        chunk->committed = sequence;
        // A chunk that was written has a column after its entities'.
        stoa_pages *pages = chunk->columns + 1, *end = chunk->columns + chunk->column_count;
        do {
            uint8_t *old = pages->settled;
            if (pages->pending == old) continue;
            pages->settled = pages->pending;
            stoa_page *page = stoa_page_of(old);
            if (STOA_LIKELY(page->birth != sequence && !page->shares && world->newest)) {
                stoa_snapshot_hold(world->newest, page);
            } else {
                stoa_chunk_release(world, chunk, old);
            }
        } while (++pages < end);
    }
    world->written = NULL;
}

void stoa_row_sync(stoa_stored_chunk *chunk, uint32_t row) {
    for (uint32_t i = 1; i < chunk->archetype->column_count; i++) {
        const stoa_pages *pages = &chunk->columns[i];
        if (pages->pending == pages->settled) continue;
        stoa_column_copy(&chunk->archetype->columns[i], pages->pending, row, pages->settled, row);
    }
}

void stoa_row_destroy_objects(stoa_world *world, const stoa_stored_chunk *chunk, uint32_t row) {
    for (uint32_t i = 1; i < chunk->archetype->column_count; i++) {
        const stoa_column_record *column = chunk->archetype->columns[i].column;
        if (column->object) stoa_destroy_object(world, column->kind, chunk->columns[i].settled + row * sizeof(void *));
    }
}

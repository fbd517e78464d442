// Giving a body some of a chunk's rows as if they were a chunk. So any body will do, whatever its terms, and is called
// once for many rows however they are scattered.
#include "schedule.h"

enum {
    GATHERING_BYTES = 1 << 17,
    GATHERING_PADDING = 16 * (2 * STOA_MAX_TERMS + 1),
};
_Static_assert(GATHERING_BYTES - GATHERING_PADDING > 2 * STOA_MAX_TERMS * STOA_MAX_CELL_BYTES + 8, "any row fits");

static uint32_t arrays_of(const stoa_term *term) {
    return term->access > STOA_UPDATE ? 2 : 1;
}

bool stoa_gathering_begin(stoa_world *world, stoa_gathering *gathering, const stoa_query_record *query,
                          stoa_chunk_body *body, const stoa_chunk *common) {
    world->cannot_fail = true;
    uint8_t *next = stoa_page_take(world, GATHERING_BYTES);
    world->cannot_fail = false;
    if (!next) return false;
    uint32_t row_bytes = sizeof(stoa_entity);
    for (uint32_t i = 0; i < query->term_count; i++) {
        row_bytes += query->columns[i]->kind->size * arrays_of(&query->desc.terms[i]);
    }
    uint32_t capacity = (GATHERING_BYTES - GATHERING_PADDING) / row_bytes;
    if (capacity > STOA_CHUNK_ROWS) capacity = STOA_CHUNK_ROWS;
    *gathering = (stoa_gathering){world, query, body, *common, (stoa_entity *)next, .capacity = capacity};
    next += stoa_align(capacity * sizeof(stoa_entity));
    for (uint32_t i = 0; i < query->term_count; i++) {
        size_t bytes = stoa_align((size_t)capacity * query->columns[i]->kind->size);
        gathering->inputs[i] = next;
        next += bytes * arrays_of(&query->desc.terms[i]);
        gathering->columns[i] = next - bytes;
    }
    return true;
}

void stoa_gathering_enter(stoa_gathering *gathering, const stoa_visit *visit, const stoa_stored_chunk *chunk) {
    stoa_chunk *it = &gathering->it;
    stoa_enter_scene(gathering->world, it, visit->scene, gathering->body != gathering->query->desc.run);
    it->depth = visit->depth;
    it->instance = visit->match->instance;
    it->count = chunk->count;
    it->entities = stoa_chunk_entities(chunk);
    it->source = chunk;
}

// Copies rows of a page to the start of an array or, with `back`, the other way.
static void copy_rows(const stoa_column_layout *layout, uint8_t *array, uint8_t *page, const uint16_t *rows,
                      uint32_t count, bool back) {
    if (!layout->bits && rows[0] + count - 1 == rows[count - 1]) {
        page += (size_t)rows[0] * layout->size;
        memcpy(back ? page : array, back ? array : page, (size_t)count * layout->size);
    } else if (back) {
        for (uint32_t i = 0; i < count; i++) stoa_column_copy(layout, page, rows[i], array, i);
    } else {
        if (layout->bits) memset(array, 0, stoa_column_bytes(layout, count));
        for (uint32_t i = 0; i < count; i++) stoa_column_copy(layout, array, i, page, rows[i]);
    }
}

void stoa_gathering_run(stoa_gathering *gathering, const stoa_match *match, const uint16_t *rows, uint32_t count) {
    stoa_world *world = gathering->world;
    if (!count || world->halted) return;
    const stoa_query_record *query = gathering->query;
    stoa_stored_chunk *chunk = (stoa_stored_chunk *)gathering->it.source;
    const stoa_column_layout *layouts = chunk->archetype->columns;
    void *columns[STOA_MAX_TERMS], *inputs[STOA_MAX_TERMS];
    copy_rows(layouts, (uint8_t *)gathering->entities, chunk->columns[0].settled, rows, count, false);
    for (uint32_t i = 0; i < query->term_count; i++) {
        stoa_access access = query->desc.terms[i].access;
        uint32_t at = match->columns[i];
        bool present = at || access == STOA_TARGET;
        columns[i] = present ? gathering->columns[i] : NULL;
        inputs[i] = present ? gathering->inputs[i] : NULL;
        if (!at || access == STOA_TARGET) continue;
        uint8_t *page = access == STOA_READ ? chunk->columns[at].settled : chunk->columns[at].pending;
        copy_rows(&layouts[at], inputs[i], page, rows, count, false);
        if (access == STOA_REWRITE) memcpy(columns[i], inputs[i], stoa_column_bytes(&layouts[at], count));
    }
    stoa_chunk it = gathering->it;
    it.count = count;
    it.entities = gathering->entities;
    it.columns = columns;
    it.inputs = inputs;
    gathering->body(world, &it);
    gathering->given += count;
    for (uint32_t i = 0; i < query->term_count; i++) {
        uint32_t at = match->columns[i];
        uint8_t *page = at && query->desc.terms[i].access >= STOA_UPDATE ? stoa_chunk_write(world, chunk, at) : NULL;
        if (page) copy_rows(&layouts[at], columns[i], page, rows, count, true);
    }
}

uint32_t stoa_gathering_end(stoa_gathering *gathering) {
    stoa_page_free(gathering->world, gathering->entities);
    return gathering->given;
}

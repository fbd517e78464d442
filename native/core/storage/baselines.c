// Keeping a baseline in step with the chunks.
#include "baselines.h"

enum {
    COMPARED_ROWS = 64 ///< at once; a word of a mask, and a whole number of words in any page
};

// The page of a watched term. After the last comes the mask.
static uint8_t *seen_page(const stoa_baseline *baseline, const stoa_seen_chunk *seen, uint32_t watched) {
    uint8_t *page = seen->data + seen->capacity * sizeof(stoa_entity);
    for (uint32_t i = 0; i < watched; i++) page += stoa_column_bytes(&baseline->watched[i].layout, seen->capacity);
    return page;
}

static uint64_t *selected_rows(const stoa_baseline *baseline, const stoa_seen_chunk *seen) {
    return (uint64_t *)seen_page(baseline, seen, baseline->watched_count);
}

static bool has_row(const uint64_t *mask, uint32_t row) {
    return mask[row / 64] >> row % 64 & 1;
}

stoa_baseline *stoa_baseline_new(stoa_world *world, stoa_query_record *query, bool watches) {
    stoa_baseline *baseline = stoa_keep(world, sizeof *baseline + query->term_count * sizeof *baseline->watched);
    if (!baseline) return NULL;
    baseline->row_size = sizeof(stoa_seen_row);
    for (uint32_t i = 0; watches && i < query->term_count; i++) {
        if (query->desc.terms[i].access != STOA_READ) continue;
        baseline->watched[baseline->watched_count++] =
            (struct stoa_watched){stoa_layout_of(query->columns[i]), i, baseline->row_size};
        baseline->row_size += (query->columns[i]->kind->size + 7) & ~7u;
    }
    return query->baseline = baseline;
}

static stoa_seen_row *append_aside(stoa_world *world, stoa_baseline *baseline, stoa_entity entity,
                                   stoa_scene_id scene) {
    if (!stoa_reserve(world, baseline->aside, baseline->row_size)) return NULL;
    stoa_seen_row *aside = stoa_seen_row_at(baseline, baseline->aside.count);
    baseline->aside.count += baseline->row_size;
    *aside = (stoa_seen_row){.entity = entity, .scene = scene};
    return aside;
}

void *stoa_baseline_add(stoa_world *world, stoa_baseline *baseline, stoa_entity entity, stoa_scene_id scene) {
    uint8_t *row = (uint8_t *)append_aside(world, baseline, entity, scene);
    for (uint32_t i = 0; row && i < baseline->watched_count; i++) {
        const struct stoa_watched *watched = &baseline->watched[i];
        memcpy(row + watched->offset, watched->layout.initial, watched->layout.size);
    }
    return row;
}

static bool set_aside(stoa_world *world, stoa_baseline *baseline, const stoa_seen_chunk *seen, uint32_t row) {
    stoa_entity *entity = (stoa_entity *)seen->data + row;
    stoa_seen_row *aside = append_aside(world, baseline, *entity, seen->scene);
    if (!aside) return false;
    *entity = 0;
    uint8_t *page = seen_page(baseline, seen, 0);
    for (uint32_t i = 0; i < baseline->watched_count; i++) {
        const stoa_column_layout *layout = &baseline->watched[i].layout;
        uint8_t *value = (uint8_t *)aside + baseline->watched[i].offset;
        stoa_copy(value, stoa_column_load(layout, page, row, value), layout->size);
        page += stoa_column_bytes(layout, seen->capacity);
    }
    return true;
}

bool stoa_baseline_drop(stoa_world *world, stoa_baseline *baseline, stoa_seen_chunk *seen) {
    seen->stamp = 0;
    for (uint32_t row = 0; row < seen->count; row++) {
        if (((const stoa_entity *)seen->data)[row] && !set_aside(world, baseline, seen, row)) return false;
    }
    stoa_release(world, seen->data);
    *seen = (stoa_seen_chunk){0};
    baseline->chunks_in_use--;
    return true;
}

// The chunk's index may have been another's.
STOA_NOINLINE static bool make_copy(stoa_world *world, stoa_baseline *baseline, const stoa_stored_chunk *chunk) {
    if (!stoa_reserve(world, baseline->chunks, world->chunks.count - baseline->chunks.count)) return false;
    baseline->chunks.count = world->chunks.count;
    stoa_seen_chunk *seen = &baseline->chunks.items[chunk->index];
    if (seen->data && !stoa_baseline_drop(world, baseline, seen)) return false;
    size_t size = chunk->capacity * sizeof(stoa_entity) + (chunk->capacity + 63) / 64 * sizeof(uint64_t);
    for (uint32_t i = 0; i < baseline->watched_count; i++) {
        size += stoa_column_bytes(&baseline->watched[i].layout, chunk->capacity);
    }
    uint8_t *data = stoa_allocate(world, size);
    if (!data) return false;
    *seen =
        (stoa_seen_chunk){memset(data, 0, size), .scene = chunk->table->scene, .capacity = (uint16_t)chunk->capacity};
    baseline->chunks_in_use++;
    return true;
}

STOA_NOINLINE static bool follow_rows(stoa_world *world, const stoa_query_record *query, const stoa_stored_chunk *chunk,
                                      stoa_seen_chunk *seen) {
    uint64_t *selected = selected_rows(query->baseline, seen);
    const stoa_entity *then = (const stoa_entity *)seen->data, *now = stoa_chunk_entities(chunk);
    seen->stamp = 0;
    memset(selected, 0xFF, (seen->capacity + 63u) / 64 * sizeof *selected);
    for (uint32_t row = 0; stoa_selects_rows(query) && row < chunk->count; row++) {
        if (!stoa_query_admits(world, query, now[row])) selected[row / 64] &= ~(1ull << row % 64);
    }
    for (uint32_t row = 0; row < seen->count; row++) {
        bool stays = row < chunk->count && then[row] == now[row] && has_row(selected, row);
        if (!stays && then[row] && !set_aside(world, query->baseline, seen, row)) return false;
    }
    seen->count = (uint16_t)chunk->count;
    return true;
}

bool stoa_baseline_meet(stoa_world *world, const stoa_query_record *query, const stoa_match *match,
                        const stoa_stored_chunk *chunk) {
    stoa_baseline *baseline = query->baseline;
    stoa_seen_chunk *seen = chunk->index < baseline->chunks.count ? &baseline->chunks.items[chunk->index] : NULL;
    if (STOA_UNLIKELY(!seen || chunk->stamp >= seen->stamp || stoa_selects_rows(query))) {
        bool fits = seen && seen->capacity == chunk->capacity && seen->scene == chunk->table->scene;
        if (!fits && !make_copy(world, baseline, chunk)) return false;
        seen = &baseline->chunks.items[chunk->index];
        if (!follow_rows(world, query, chunk, seen)) return false;
    }
    bool due = !seen->stamp;
    for (uint32_t i = 0; i < baseline->watched_count; i++) {
        due |= chunk->columns[match->columns[baseline->watched[i].term]].stamp >= seen->stamp;
    }
    seen->due = due;
    seen->run = baseline->run;
    return true;
}

bool stoa_baseline_place(const stoa_world *world, const stoa_baseline *baseline, const stoa_seen_row *row) {
    if (!stoa_flags(world, row->entity)) return false;
    uint32_t index = stoa_chunk_of(world, stoa_slot_of(row->entity))->index;
    uint32_t at = stoa_row_of(world, stoa_slot_of(row->entity));
    const stoa_seen_chunk *seen = index < baseline->chunks.count ? &baseline->chunks.items[index] : NULL;
    if (!seen || seen->run != baseline->run || at >= seen->count) return false;
    if (!has_row(selected_rows(baseline, seen), at)) return false;
    ((stoa_entity *)seen->data)[at] = row->entity;
    uint8_t *page = seen_page(baseline, seen, 0);
    for (uint32_t i = 0; i < baseline->watched_count; i++) {
        const stoa_column_layout *layout = &baseline->watched[i].layout;
        stoa_column_store(layout, page, at, (const uint8_t *)row + baseline->watched[i].offset);
        page += stoa_column_bytes(layout, seen->capacity);
    }
    return true;
}

// Padding, what a null holds and the bits of a NaN depend on the platform, so they don't count.
static bool values_differ(const stoa_kind *kind, const uint8_t *a, const uint8_t *b) {
    bool differ = false;
    switch (kind->form) {
    case STOA_FORM_NULLABLE:
        return a[kind->element->size] != b[kind->element->size] ||
               (a[kind->element->size] && values_differ(kind->element, a, b));
    case STOA_FORM_ARRAY:
        for (size_t i = 0, at = 0; !differ && i < kind->length; i++, at += kind->element->size) {
            differ = values_differ(kind->element, a + at, b + at);
        }
        return differ;
    case STOA_FORM_STRUCT:
        for (const stoa_field *field = kind->fields; !differ && field && field->name; field++) {
            differ = values_differ(field->kind, a + field->offset, b + field->offset);
        }
        return differ;
    default:
        return memcmp(a, b, kind->size) != 0 &&
               (kind->form != STOA_FORM_FLOAT || !__builtin_isnan(stoa_load_number(kind, a)) ||
                !__builtin_isnan(stoa_load_number(kind, b)));
    }
}

// A bit for each of the first `count` rows whose values differ. Most columns are of four bytes.
static uint64_t rows_differing(const stoa_column_layout *layout, uint8_t *then, uint8_t *now, uint32_t count) {
    const stoa_kind *kind = layout->column->kind;
    uint64_t rows = 0;
    if (layout->size == sizeof(uint32_t) && kind->form < STOA_FORM_NULLABLE) {
        uint32_t largest = kind->form == STOA_FORM_FLOAT ? 0x7F800000 : INT32_MAX; // without its sign; beyond is NaN
        for (uint32_t row = 0; row < count; row++) {
            uint32_t a, b;
            memcpy(&a, then + row * sizeof a, sizeof a);
            memcpy(&b, now + row * sizeof b, sizeof b);
            rows |= (uint64_t)((a != b) & (((a & INT32_MAX) <= largest) | ((b & INT32_MAX) <= largest))) << row;
        }
        return rows;
    }
    for (uint32_t row = 0; row < count; row++) {
        uint64_t spares[2];
        const uint8_t *a = stoa_column_load(layout, then, row, &spares[0]);
        rows |= (uint64_t)values_differ(kind, a, stoa_column_load(layout, now, row, &spares[1])) << row;
    }
    return rows;
}

static void compare_page(const stoa_column_layout *layout, uint8_t *then, uint8_t *now, uint32_t count,
                         stoa_row_mask *changed) {
    size_t stride = stoa_column_bytes(layout, COMPARED_ROWS);
    for (uint32_t first = 0; first < count; first += COMPARED_ROWS, then += stride, now += stride) {
        uint32_t rows = count - first < COMPARED_ROWS ? count - first : COMPARED_ROWS;
        if (rows == COMPARED_ROWS && stoa_same_bits(then, now, stride)) continue;
        changed->words[first / COMPARED_ROWS] |= rows_differing(layout, then, now, rows);
        memcpy(then, now, stoa_column_bytes(layout, rows));
    }
}

void stoa_baseline_compare(const stoa_world *world, const stoa_baseline *baseline, const stoa_match *match,
                           const stoa_stored_chunk *chunk, stoa_row_mask *added, stoa_row_mask *changed) {
    stoa_seen_chunk *seen = &baseline->chunks.items[chunk->index];
    *added = *changed = (stoa_row_mask){0};
    for (uint32_t i = 0; i < baseline->watched_count; i++) {
        const stoa_pages *pages = &chunk->columns[match->columns[baseline->watched[i].term]];
        if (pages->stamp < seen->stamp) continue;
        compare_page(&baseline->watched[i].layout, seen_page(baseline, seen, i), pages->settled, chunk->count, changed);
    }
    stoa_entity *entities = (stoa_entity *)seen->data;
    const uint64_t *selected = selected_rows(baseline, seen);
    for (uint32_t row = 0; !seen->stamp && row < chunk->count; row++) {
        if (entities[row]) continue;
        changed->words[row / 64] &= ~(1ull << row % 64);
        if (!has_row(selected, row)) continue;
        added->words[row / 64] |= 1ull << row % 64;
        entities[row] = stoa_chunk_entities(chunk)[row];
    }
    seen->stamp = world->stamp;
    seen->due = false;
}

void stoa_baseline_each(const stoa_query_record *query, stoa_seen_visitor *visit, void *context) {
    const stoa_baseline *baseline = query->baseline;
    void *values[STOA_MAX_TERMS] = {0};
    uint64_t spares[STOA_MAX_TERMS];
    for (uint32_t index = 0; index < baseline->chunks.count; index++) {
        const stoa_seen_chunk *seen = &baseline->chunks.items[index];
        for (uint32_t row = 0; row < seen->count; row++) {
            stoa_entity entity = ((const stoa_entity *)seen->data)[row];
            for (uint32_t i = 0; i < baseline->watched_count; i++) {
                const struct stoa_watched *watched = &baseline->watched[i];
                values[watched->term] =
                    stoa_column_load(&watched->layout, seen_page(baseline, seen, i), row, &spares[i]);
            }
            if (entity) visit(context, query, entity, seen->scene, values);
        }
    }
    for (uint32_t at = 0; at < baseline->aside.count; at += baseline->row_size) {
        stoa_seen_row *row = stoa_seen_row_at(baseline, at);
        for (uint32_t i = 0; i < baseline->watched_count; i++) {
            values[baseline->watched[i].term] = (uint8_t *)row + baseline->watched[i].offset;
        }
        visit(context, query, row->entity, row->scene, values);
    }
}

void stoa_baseline_clear(stoa_world *world, const stoa_query_record *query) {
    stoa_baseline *baseline = query->baseline;
    for (uint32_t i = 0; i < baseline->chunks.count; i++) stoa_release(world, baseline->chunks.items[i].data);
    stoa_release(world, baseline->chunks.items);
    stoa_release(world, baseline->aside.items);
    memset(&baseline->chunks, 0, sizeof baseline->chunks);
    baseline->aside = (stoa_byte_vector){0};
    baseline->chunks_in_use = 0;
}

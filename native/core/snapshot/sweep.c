// Finding the strings that the world still holds.
#include "snapshot.h"

enum {
    FIRST_SWEEP_BYTES = 1 << 16
};

static bool mark(void *visited, const stoa_kind *kind, void *reference) {
    (void)kind;
    const char *text = *(const char **)reference;
    if (*text) stoa_text_of(text)->marked = true;
    ++*(size_t *)visited;
    return true;
}

// Marks the first `rows` rows of a chunk, or an archetype's defaults given no chunk.
static void mark_columns(const stoa_archetype *archetype, const stoa_stored_chunk *chunk, size_t rows,
                         size_t *visited) {
    for (uint32_t i = 1; i < archetype->column_count; i++) {
        const stoa_column_layout *layout = &archetype->columns[i];
        uint8_t *values = chunk ? chunk->columns[i].settled : layout->initial;
        for (size_t row = 0; layout->column->strings && row < rows; row++) {
            stoa_visit_references(layout->column->kind, values + row * layout->size, mark, visited);
        }
    }
}

STOA_COLD static void mark_seen(void *visited, const stoa_query_record *query, stoa_entity entity STOA_UNUSED_,
                                stoa_scene_id scene STOA_UNUSED_, void *const *values) {
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (values[i]) stoa_visit_references(query->columns[i]->kind, values[i], mark, visited);
    }
    ++*(size_t *)visited;
}

// Returns how many references it followed.
static size_t mark_all(const stoa_world *world) {
    size_t visited = 0;
    for (uint32_t i = 0; i < stoa_record_count(world, COLUMN); i++) {
        const stoa_column_record *column = stoa_record_at(world, COLUMN, i);
        stoa_visit_references(column->kind, column->initial, mark, &visited);
    }
    for (uint32_t i = 0; i < world->archetypes.count; i++) mark_columns(world->archetypes.items[i], NULL, 1, &visited);
    for (uint32_t i = 0; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        if (chunk) mark_columns(chunk->archetype, chunk, chunk->used, &visited);
    }
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) {
        const stoa_query_record *query = world->registry.matchers.items[i];
        if (query->baseline) world->changes->each_seen(query, mark_seen, &visited);
    }
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->resources[role].count; i++) {
            const stoa_resource *resource = world->resources[role].items[i];
            if (resource->kind) stoa_visit_references(resource->kind, resource->value, mark, &visited);
            if (resource->options_kind)
                stoa_visit_references(resource->options_kind, resource->options, mark, &visited);
        }
    }
    return visited;
}

void stoa_strings_sweep(stoa_world *world) {
    if (world->text_bytes < world->text_sweep_at + FIRST_SWEEP_BYTES) return;
    size_t visited = mark_all(world);
    stoa_strings_retire(world, false);
    // Waiting in proportion to the work keeps a sweep's cost constant for each new string.
    world->text_sweep_at = world->text_bytes * 2 + visited * 4;
}

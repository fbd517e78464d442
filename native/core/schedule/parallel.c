// Walking a parallel query. The world's thread lists the chunks and takes their pages, and any thread fills them.
#include "schedule.h"

// A chunk that waits for its body.
typedef struct queued_chunk {
    const stoa_visit *visit;
    stoa_stored_chunk *chunk;
    void *inputs[]; ///< for each term, the pending page as the walk found it
} queued_chunk;

typedef struct parallel_walk {
    const stoa_query_record *query;
    stoa_chunk_body *body;
    stoa_chunk it; ///< what all chunks have in common
    stoa_scene_id scene;
    uint8_t *queue;
    size_t stride;
} parallel_walk;

static queued_chunk *queued_at(const parallel_walk *walk, uint32_t index) {
    return (queued_chunk *)(walk->queue + index * walk->stride);
}

static stoa_chunk view_of(stoa_world *world, const parallel_walk *walk, const queued_chunk *queued) {
    stoa_chunk it = walk->it;
    it.count = queued->chunk->count;
    it.entities = stoa_chunk_entities(queued->chunk);
    stoa_enter_scene(world, &it, queued->visit->scene, walk->body != walk->query->desc.run);
    it.depth = queued->visit->depth;
    it.instance = queued->visit->match->instance;
    it.source = queued->chunk;
    return it;
}

static bool take_pages(stoa_world *world, const stoa_query_record *query, queued_chunk *queued) {
    for (uint32_t i = 0; i < query->term_count; i++) {
        uint32_t column_index = queued->visit->match->columns[i];
        const stoa_pages *pages = &queued->chunk->columns[column_index];
        stoa_access access = query->desc.terms[i].access;
        queued->inputs[i] = column_index ? pages->pending : NULL;
        if (!column_index || access < STOA_UPDATE) continue;
        // The copy is left to the thread that is about to use it.
        if (!stoa_begin_rewrite(world, queued->chunk, column_index, queued->chunk->used)) return false;
    }
    return true;
}

STOA_COLD static void run_chunk(stoa_world *world, uint32_t index, void *state) {
    const parallel_walk *walk = state;
    const queued_chunk *queued = queued_at(walk, index);
    const stoa_stored_chunk *chunk = queued->chunk;
    void *columns[STOA_MAX_TERMS];
    for (uint32_t i = 0; i < walk->query->term_count; i++) {
        uint32_t column_index = queued->visit->match->columns[i];
        const stoa_pages *pages = &chunk->columns[column_index];
        stoa_access access = walk->query->desc.terms[i].access;
        columns[i] = !column_index ? NULL : access == STOA_READ ? pages->settled : pages->pending;
        if (!column_index || access < STOA_UPDATE) continue;
        const stoa_column_layout *layout = &chunk->archetype->columns[column_index];
        size_t from = access == STOA_OVERWRITE_ ? stoa_column_bytes(layout, chunk->count) : 0;
        memcpy(pages->pending + from, (uint8_t *)queued->inputs[i] + from,
               stoa_column_bytes(layout, chunk->used) - from);
    }
    stoa_chunk it = view_of(world, walk, queued);
    it.columns = columns;
    it.inputs = queued->inputs;
    const stoa_kind *own = walk->query->state_kind;
    if (own) it.state = stoa_state_in(world, own, walk->scene ? walk->scene : STOA_WORLD_SCENE);
    walk->body(world, &it);
}

uint32_t stoa_walk_in_parallel(stoa_world *world, const stoa_query_record *query, stoa_chunk_body *body,
                               const stoa_chunk *common, stoa_scene_id scene) {
    parallel_walk walk = {query, body, *common, scene, NULL, sizeof(queued_chunk) + query->term_count * sizeof(void *)};
    const stoa_visit *visits = query->visits.items;
    size_t most = 0;
    for (uint32_t i = 0; i < query->visits.count; i++) most += visits[i].table->chunks.count;
    world->cannot_fail = true;
    walk.queue = stoa_page_take_rounded(world, most * walk.stride);
    world->cannot_fail = false;
    if (!walk.queue) return 0;

    // `skip` runs while other chunks have pages with nothing in them, so it may change nothing.
    stoa_rights rights = world->rights;
    world->rights = STOA_MAY_READ;
    stoa_page *superseded = world->superseded;
    bool system = body != query->desc.run;
    uint32_t rows = 0, count = 0;
    for (uint32_t i = 0; i < query->visits.count && !world->halted; i++) {
        bool entered = stoa_enters(world, &visits[i], scene, system && world->phase == STOA_FIXED);
        for (stoa_stored_chunk *chunk = entered ? visits[i].first : NULL; chunk; chunk = chunk->next) {
            queued_chunk *queued = queued_at(&walk, count);
            *queued = (queued_chunk){&visits[i], chunk};
            stoa_chunk it = view_of(world, &walk, queued);
            if (query->desc.skip && query->desc.skip(world, &it)) continue;
            if (!take_pages(world, query, queued)) break;
            rows += it.count;
            count++;
        }
        // A body may gather what was written for its ancestors, so each depth waits for the one above.
        if (i + 1 < query->visits.count && visits[i + 1].depth == visits[i].depth) continue;
        // Chunks may have seen each other's writes to a state. Each starts from its inputs, so it can be done again.
        if (!stoa_spread_range(world, 0, count, run_chunk, &walk)) {
            for (uint32_t j = 0; j < count; j++) stoa_spread_range(world, j, 1, run_chunk, &walk);
        }
        count = 0;
        stoa_free_superseded_since(world, superseded);
    }
    world->rights = rights;
    stoa_page_free(world, walk.queue);
    return rows;
}

// Walking a query chunk by chunk.
#include "schedule.h"

typedef struct stoa_walker {
    const struct stoa_walker *outer;
    stoa_query_record *query;
    const stoa_term *terms;
    uint32_t term_count;
    stoa_chunk_body *body;
    stoa_chunk it;
    void *columns[STOA_MAX_TERMS], *inputs[STOA_MAX_TERMS];
} walker;

STOA_NOINLINE uint8_t *stoa_begin_rewrite(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index,
                                          uint32_t first_copied) {
    const uint8_t *in = chunk->columns[column_index].pending;
    uint8_t *out = stoa_chunk_replace(world, chunk, column_index);
    if (!out) return NULL;
    const stoa_column_layout *layout = &chunk->archetype->columns[column_index];
    size_t from = stoa_column_bytes(layout, first_copied), to = stoa_column_bytes(layout, chunk->used);
    if (to > from) memcpy(out + from, in + from, to - from);
    if (in != chunk->columns[column_index].settled) stoa_page_supersede(world, in);
    return out;
}

static bool is_being_read(const walker *walk, const void *page) {
    for (; walk; walk = walk->outer) {
        for (uint32_t i = 0; i < walk->term_count; i++) {
            if (walk->inputs[i] == page) return true;
        }
    }
    return false;
}

void stoa_free_superseded_since(stoa_world *world, const stoa_page *newest) {
    for (stoa_page **link = &world->superseded, *page; (page = *link) != newest;) {
        if (is_being_read(world->walker->outer, page + 1)) {
            link = &page->next;
        } else {
            *link = page->next;
            stoa_page_free(world, page + 1);
        }
    }
}

// Most overwrites are a column's first write, in a chunk with no new rows, and find a free page.
STOA_INLINE uint8_t *take_for_overwrite(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index) {
    const stoa_pages *pages = &chunk->columns[column_index];
    stoa_pool *pool = stoa_page_of(pages->pending)->pool;
    if (STOA_UNLIKELY(pages->pending != pages->settled || chunk->used != chunk->count || !pool->free)) {
        return stoa_begin_rewrite(world, chunk, column_index, chunk->count);
    }
    uint8_t *page = stoa_pool_pop(world, pool);
    stoa_count_copy(world, chunk);
    stoa_chunk_pend(world, chunk, column_index, page);
    return page;
}

STOA_INLINE bool take_columns(stoa_world *world, walker *walk, const stoa_match *match, stoa_stored_chunk *chunk,
                              bool whole) {
    for (uint32_t i = 0; i < walk->term_count; i++) {
        uint32_t column_index = match->columns[i];
        stoa_access access = walk->terms[i].access;
        uint8_t *page = walk->inputs[i] = column_index ? chunk->columns[column_index].pending : NULL;
        if (column_index) {
            if (whole && access == STOA_OVERWRITE_) {
                page = take_for_overwrite(world, chunk, column_index);
            } else if (access == STOA_READ) {
                page = chunk->columns[column_index].settled;
            } else if (access == STOA_UPDATE) {
                page = stoa_chunk_write(world, chunk, column_index);
            } else if (access == STOA_REWRITE) {
                page = stoa_begin_rewrite(world, chunk, column_index, 0);
            }
            if (STOA_UNLIKELY(!page)) return false;
        }
        walk->columns[i] = page;
    }
    return true;
}

// Gives the body each run of rows for which the predicate holds. Returns how many rows that was.
STOA_NOINLINE static uint32_t walk_runs(stoa_world *world, walker *walk, const stoa_match *match,
                                        stoa_stored_chunk *chunk) {
    uint32_t given = 0;
    for (uint32_t first = 0, end = 0; first < chunk->count; first = ++end) {
        while (end < chunk->count && walk->query->desc.where(world, stoa_chunk_entities(chunk)[end])) end++;
        if (end == first) continue;
        if (!take_columns(world, walk, match, chunk, false)) break;
        for (uint32_t i = 0; i < walk->query->term_count; i++) {
            size_t offset = (size_t)first * chunk->archetype->columns[match->columns[i]].size;
            if (walk->columns[i]) walk->columns[i] = (uint8_t *)walk->columns[i] + offset;
        }
        walk->it.entities = stoa_chunk_entities(chunk) + first;
        walk->it.count = end - first;
        walk->body(world, &walk->it);
        given += end - first;
    }
    return given;
}

STOA_NOINLINE static bool is_skipped(stoa_world *world, const stoa_query *query, const stoa_chunk *it) {
    const stoa_stored_chunk *chunk = it->source;
    uint64_t bytes = (uint64_t)chunk->capacity * chunk->archetype->row_bytes;
    return query->skip(world, it) || (query->postpones_ && !stoa_memory_has_room(world, STOA_TO_CHANGE, bytes, 0));
}

STOA_INLINE uint32_t walk_chunk(stoa_world *world, walker *walk, const stoa_match *match, stoa_stored_chunk *chunk) {
    const stoa_query *query = &walk->query->desc;
    walk->it.count = chunk->count;
    walk->it.entities = stoa_chunk_entities(chunk);
    walk->it.source = chunk;
    if (STOA_UNLIKELY(query->skip) && is_skipped(world, query, &walk->it)) return 0;
    if (STOA_UNLIKELY(query->where)) return walk_runs(world, walk, match, chunk);

    stoa_page *superseded = world->superseded;
    if (!take_columns(world, walk, match, chunk, true)) return 0;
    walk->body(world, &walk->it);
    if (STOA_UNLIKELY(world->superseded != superseded)) stoa_free_superseded_since(world, superseded);
    return chunk->count;
}

STOA_INLINE uint32_t walk_visits(stoa_world *world, walker *walk, stoa_scene_id scene) {
    const stoa_query_record *query = walk->query;
    bool system = walk->body != query->desc.run, fixed_system = system && world->phase == STOA_FIXED;
    uint32_t rows = 0;
    for (uint32_t i = 0; i < query->visits.count; i++) {
        const stoa_visit *visit = &query->visits.items[i];
        if (!stoa_enters(world, visit, scene, fixed_system)) continue;
        if (visit->scene != walk->it.scene) stoa_enter_scene(world, &walk->it, visit->scene, system);
        walk->it.depth = visit->depth;
        walk->it.instance = visit->match->instance;
        for (stoa_stored_chunk *chunk = visit->first; chunk && !world->halted; chunk = chunk->next) {
            rows += walk_chunk(world, walk, visit->match, chunk);
        }
    }
    return rows;
}

static bool may_take(stoa_world *world, const stoa_query_record *query) {
    if (query->writes && !stoa_may(world, STOA_MAY_WRITE, "run a pass that writes")) return false;
    for (uint32_t i = 0; i < query->term_count; i++) {
        const stoa_column_record *column = query->columns[i];
        if (STOA_LIKELY(!column->base->holder) || query->desc.terms[i].access <= STOA_READ) continue;
        stoa_raise(world, STOA_ERROR_COLUMN_HELD, "%s can't take %s.%s while %s holds that column", query->is.name,
                   column->component->is.name, column->is.name, column->base->holder->is.name);
        return false;
    }
    return true;
}

static void hold(const stoa_query_record *query, const stoa_query_record *holder) {
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (query->desc.terms[i].access >= STOA_UPDATE) query->columns[i]->base->holder = holder;
    }
}

uint32_t stoa_walk_chunks(stoa_world *world, stoa_query_record *query, stoa_chunk_body *body, stoa_scene_id scene,
                          void *state) {
    if (!may_take(world, query) || !stoa_query_refresh(world, query) || !stoa_enter(world)) return 0;
    walker walk;
    walk.outer = world->walker;
    world->walker = &walk;
    walk.query = query;
    walk.terms = query->desc.terms;
    walk.term_count = query->term_count;
    walk.body = body;
    // A `skip` or a `where` may run a pass before any column is taken.
    if (STOA_UNLIKELY(query->desc.skip || query->desc.where || query->walk)) memset(walk.inputs, 0, sizeof walk.inputs);
    walk.it = (stoa_chunk){.columns = walk.columns, .inputs = walk.inputs, .phase = world->phase, .state = state};
    stoa_context outer = stoa_set_context(world, 0, NULL, query->desc.user);
    hold(query, query);

    stoa_query_walk *other =
        STOA_UNLIKELY(query->desc.parallel) && !world->work_item ? stoa_walk_in_parallel : query->walk;
    uint32_t rows =
        STOA_UNLIKELY(other) ? other(world, query, body, &walk.it, scene) : walk_visits(world, &walk, scene);
    hold(query, NULL);
    world->walker = walk.outer;
    world->context = outer;
    stoa_leave(world);
    return rows;
}

void stoa_walk(stoa_world *world, const stoa_query *query, stoa_scene_id scene, void *state) {
    stoa_query_record *record = stoa_require(world, STOA_SORT_QUERY, query, query ? query->name : NULL);
    if (!record) return;
    if (record->desc.run) {
        stoa_walk_chunks(world, record, record->desc.run, scene, state);
    } else {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%s has no body to run", record->is.name);
    }
}

bool stoa_changed_since(const stoa_chunk *it, const stoa_field *column, uint64_t stamp) {
    const stoa_stored_chunk *chunk = it ? it->source : NULL;
    if (!chunk) return false;
    uint32_t column_index = stoa_column_in(chunk->archetype, stoa_instance_column(it->instance, column));
    return chunk->stamp >= stamp || chunk->columns[column_index].stamp >= stamp;
}

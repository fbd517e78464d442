// Walking a query entity by entity, and counting it.
#include "storage.h"

bool stoa_query_admits(stoa_world *world, const stoa_query_record *query, stoa_entity entity) {
    if (!stoa_selects_rows(query)) return true;
    void *outer = world->context.user;
    world->context.user = query->desc.user;
    bool admitted = (!query->pair_tests || world->relations->admits(world, query, entity)) &&
                    (!query->desc.where || query->desc.where(world, entity));
    world->context.user = outer;
    return admitted;
}

stoa_query_record *stoa_component_query(stoa_world *world, stoa_component_record *component) {
    if (!component->query) {
        component->query = stoa_query_compile(world, &(stoa_query){.of = component->is.desc}, component->is.name);
    }
    return component->query;
}

static stoa_query_record *query_for(stoa_world *world, stoa_selection selection) {
    stoa_component_record *component =
        selection.query ? NULL : stoa_lookup(world, STOA_SORT_COMPONENT, selection.component);
    stoa_query_record *query =
        component ? stoa_component_query(world, component) : stoa_lookup(world, STOA_SORT_QUERY, selection.query);
    if (!component && !query) {
        const stoa_component *wanted = selection.query ? NULL : selection.component;
        if (wanted)
            stoa_require(world, STOA_SORT_COMPONENT, wanted, wanted->name);
        else
            stoa_undeclared(world, "query", selection.query ? selection.query->name : NULL);
    }
    return query && stoa_query_refresh(world, query) ? query : NULL;
}

uint32_t stoa_count_rows(stoa_world *world, stoa_selection selection, stoa_scene_id scene) {
    const stoa_query_record *query = query_for(world, selection);
    uint32_t count = 0;
    for (uint32_t i = 0; query && i < query->visits.count; i++) {
        const stoa_table *table = query->visits.items[i].table;
        for (uint32_t j = 0; (!scene || table->scene == scene) && j < table->chunks.count; j++) {
            const stoa_stored_chunk *chunk = table->chunks.items[j];
            count += chunk->count;
            for (uint32_t row = 0; stoa_selects_rows(query) && row < chunk->count; row++) {
                count -= !stoa_query_admits(world, query, stoa_chunk_entities(chunk)[row]);
            }
        }
    }
    return count;
}

stoa_cursor stoa_cursor_begin(stoa_world *world, stoa_selection selection, stoa_scene_id scene) {
    return (stoa_cursor){.query_ = query_for(world, selection), .stamp_ = world->stamp, .scene_ = scene};
}

stoa_entity stoa_cursor_next(stoa_world *world, stoa_cursor *cursor) {
    const stoa_query_record *query = cursor ? cursor->query_ : NULL;
    if (!query || cursor->stamp_ != world->stamp) return 0;
    for (; cursor->match_ < query->visits.count; cursor->match_++, cursor->chunk_ = 0) {
        const stoa_table *table = query->visits.items[cursor->match_].table;
        if (cursor->scene_ && table->scene != cursor->scene_) continue;
        for (; cursor->chunk_ < table->chunks.count; cursor->chunk_++, cursor->row_ = 0) {
            const stoa_stored_chunk *chunk = table->chunks.items[cursor->chunk_];
            while (cursor->row_ < chunk->count) {
                stoa_entity entity = stoa_chunk_entities(chunk)[cursor->row_++];
                if (stoa_alive(world, entity) && stoa_query_admits(world, query, entity)) return entity;
            }
        }
    }
    return 0;
}

stoa_entity stoa_first_entity(stoa_world *world, stoa_selection selection, stoa_scene_id scene) {
    stoa_cursor cursor = stoa_cursor_begin(world, selection, scene);
    return stoa_cursor_next(world, &cursor);
}

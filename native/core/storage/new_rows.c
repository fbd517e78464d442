// Lets the hooks of a scene that is mounting find its entities, which walks would otherwise meet only after the settle.
//
// The load may happen in the middle of a walk, whose list of tables must not change. So every query has another list
// while the hooks run, and the rows are hidden again afterwards.
#include "storage.h"

struct stoa_saved_visits {
    uint32_t count;
    struct {
        stoa_visit_vector visits;
        uint64_t visits_version, firsts_version;
    } queries[];
};

static void set_rows_shown(stoa_world *world, stoa_scene_id scene, bool shown) {
    for (stoa_table *table = world->touched; table; table = table->next_touched) {
        if (table->scene != scene) continue;
        stoa_stored_chunk *first = NULL;
        for (uint32_t i = table->chunks.count; i-- > 0;) {
            stoa_stored_chunk *chunk = table->chunks.items[i];
            chunk->count = shown ? chunk->used : 0;
            chunk->next = first;
            if (chunk->count) first = chunk;
        }
        // The end of an entity's mount would undo what a pass had written to its row.
        table->first = world->mount_depth ? NULL : first;
    }
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) world->registry.matchers.items[i]->visits_version = 0;
}

stoa_saved_visits *stoa_new_rows_begin(stoa_world *world) {
    uint32_t count = world->registry.matchers.count;
    stoa_saved_visits *saved = stoa_page_take_rounded(world, sizeof *saved + count * sizeof *saved->queries);
    if (!saved) return NULL;
    saved->count = count;
    for (uint32_t i = 0; i < count; i++) {
        stoa_query_record *query = world->registry.matchers.items[i];
        saved->queries[i].visits = query->visits;
        saved->queries[i].visits_version = query->visits_version;
        saved->queries[i].firsts_version = query->firsts_version;
        query->visits = (stoa_visit_vector){0};
        query->visits_version = 0;
    }
    return saved;
}

void stoa_new_rows_show(stoa_world *world, stoa_scene_id scene) {
    set_rows_shown(world, scene, true);
}

void stoa_new_rows_end(stoa_world *world, stoa_scene_id scene, stoa_saved_visits *saved) {
    set_rows_shown(world, scene, false);
    for (uint32_t i = 0; i < saved->count; i++) {
        stoa_query_record *query = world->registry.matchers.items[i];
        stoa_release(world, query->visits.items);
        query->visits = saved->queries[i].visits;
        query->visits_version = saved->queries[i].visits_version;
        query->firsts_version = saved->queries[i].firsts_version;
    }
    stoa_page_free(world, saved);
}

// Running a system for only what has changed. All that needs memory is done before its body first runs, so a run that
// is refused memory reports nothing, and the next one reports it all.
#include "core/storage/baselines.h"
#include "schedule.h"

#include <stdlib.h>

enum {
    MOST_IDLE_BYTES = 1 << 16 ///< that a baseline keeps for rows to set aside, while it has none
};

// Whether a run over `scene`, or all scenes, deals with the rows of `other`. What a scene's own system saw is forgotten
// by the first run after that scene has gone.
static bool covers(const stoa_world *world, stoa_scene_id scene, stoa_scene_id other) {
    if (scene && other != scene) return !stoa_load_of(world, other);
    return world->phase != STOA_FIXED || !stoa_scene_paused(world, other);
}

// Brings the baseline's rows in line with the chunks'. It counts the chunks that are then due.
static bool follow_chunks(stoa_world *world, const stoa_query_record *query, stoa_scene_id scene, uint32_t *due) {
    stoa_baseline *baseline = query->baseline;
    uint32_t met = 0;
    baseline->run++;
    for (uint32_t i = 0; i < query->visits.count; i++) {
        const stoa_visit *visit = &query->visits.items[i];
        if (!stoa_enters(world, visit, scene, world->phase == STOA_FIXED)) continue;
        world->context.scene = visit->scene;
        for (const stoa_stored_chunk *chunk = visit->first; chunk; chunk = chunk->next, met++) {
            if (!stoa_baseline_meet(world, query, visit->match, chunk)) return false;
            *due += baseline->chunks.items[chunk->index].due;
        }
    }
    for (uint32_t i = 0; met < baseline->chunks_in_use && i < baseline->chunks.count; i++) {
        stoa_seen_chunk *seen = &baseline->chunks.items[i];
        bool gone = seen->data && seen->run != baseline->run && covers(world, scene, seen->scene);
        if (gone && !stoa_baseline_drop(world, baseline, seen)) return false;
    }
    return true;
}

// The removed come last, in an order that does not depend on the rows that they had.
static int by_removal(const void *first, const void *second) {
    const stoa_seen_row *a = first, *b = second;
    if (a->removed != b->removed) return a->removed - b->removed;
    if (a->scene != b->scene) return a->scene < b->scene ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

// Finds what became of each row that was set aside. Returns where the removed ones begin.
static uint32_t place_rows(const stoa_world *world, stoa_baseline *baseline, stoa_scene_id scene) {
    uint32_t kept = 0, waiting = 0, size = baseline->row_size;
    for (uint32_t at = 0; at < baseline->aside.count; at += size) {
        stoa_seen_row *row = stoa_seen_row_at(baseline, at);
        row->removed = covers(world, scene, row->scene);
        bool unwanted = !baseline->removed || (scene && row->scene != scene);
        if (row->removed && (stoa_baseline_place(world, baseline, row) || unwanted)) continue;
        waiting += row->removed ? 0 : size;
        memmove(stoa_seen_row_at(baseline, kept), row, size);
        kept += size;
    }
    baseline->aside.count = kept;
    if (kept > waiting) qsort(baseline->aside.items, kept / size, size, by_removal);
    return waiting;
}

static void report_removed(stoa_gathering *gathering, uint32_t at) {
    stoa_world *world = gathering->world;
    const stoa_baseline *baseline = gathering->query->baseline;
    while (at < baseline->aside.count && !world->halted) {
        stoa_chunk it = gathering->it;
        stoa_enter_scene(world, &it, stoa_seen_row_at(baseline, at)->scene, true);
        // What the body spawns must go to a scene that is there.
        if (!stoa_load_of(world, it.scene)) world->context.scene = STOA_WORLD_SCENE;
        for (; at < baseline->aside.count && it.count < gathering->capacity; at += baseline->row_size, it.count++) {
            const stoa_seen_row *row = stoa_seen_row_at(baseline, at);
            if (row->scene != it.scene) break;
            gathering->entities[it.count] = row->entity;
            for (uint32_t i = 0; i < baseline->watched_count; i++) {
                const struct stoa_watched *watched = &baseline->watched[i];
                const uint8_t *value = (const uint8_t *)row + watched->offset;
                stoa_column_store(&watched->layout, gathering->columns[watched->term], it.count, value);
            }
        }
        it.entities = gathering->entities;
        it.columns = it.inputs = gathering->columns;
        it.change = STOA_REF(stoa_removed);
        gathering->body(world, &it);
        gathering->given += it.count;
    }
}

static void report_rows(stoa_gathering *gathering, const stoa_match *match, const stoa_row_mask *mask,
                        const stoa_change *change) {
    uint16_t rows[STOA_CHUNK_ROWS];
    uint32_t count = 0;
    for (uint32_t first = 0; first < gathering->it.count; first += 64) {
        for (uint64_t word = mask->words[first / 64]; word; word &= word - 1) {
            rows[count++] = (uint16_t)(first + (uint32_t)__builtin_ctzll(word));
        }
    }
    gathering->it.change = change;
    for (uint32_t at = 0; at < count; at += gathering->capacity) {
        stoa_gathering_run(gathering, match, rows + at,
                           count - at < gathering->capacity ? count - at : gathering->capacity);
    }
}

static void report_chunks(stoa_gathering *gathering, uint32_t due) {
    const stoa_query_record *query = gathering->query;
    const stoa_baseline *baseline = query->baseline;
    for (const stoa_visit *visit = query->visits.items; due; visit++) {
        for (const stoa_stored_chunk *chunk = visit->first; chunk && due; chunk = chunk->next) {
            const stoa_seen_chunk *seen =
                chunk->index < baseline->chunks.count ? &baseline->chunks.items[chunk->index] : NULL;
            if (!seen || seen->run != baseline->run) break;
            if (!seen->due) continue;
            due--;
            stoa_row_mask added, changed;
            stoa_baseline_compare(gathering->world, baseline, visit->match, chunk, &added, &changed);
            stoa_gathering_enter(gathering, visit, chunk);
            if (baseline->added) report_rows(gathering, visit->match, &added, STOA_REF(stoa_added));
            if (baseline->changed) report_rows(gathering, visit->match, &changed, STOA_REF(stoa_changed));
        }
    }
}

static uint32_t report_changes(stoa_world *world, const stoa_query_record *query, stoa_chunk_body *body,
                               const stoa_chunk *common, stoa_scene_id scene) {
    stoa_baseline *baseline = query->baseline;
    uint32_t due = 0;
    if (!follow_chunks(world, query, scene, &due)) return 0;
    if (!baseline->aside.count && baseline->aside.capacity > MOST_IDLE_BYTES) {
        stoa_release(world, baseline->aside.items);
        baseline->aside = (stoa_byte_vector){0};
    }
    uint32_t removed = place_rows(world, baseline, scene);
    stoa_gathering gathering;
    if (!due && removed == baseline->aside.count) return 0;
    if (!stoa_gathering_begin(world, &gathering, query, body, common)) return 0;
    report_removed(&gathering, removed);
    baseline->aside.count = removed;
    report_chunks(&gathering, due);
    return stoa_gathering_end(&gathering);
}

static uint32_t walk_changes(stoa_world *world, const stoa_query_record *query, stoa_chunk_body *body,
                             const stoa_chunk *common, stoa_scene_id scene) {
    query->baseline->running = true;
    uint32_t rows = report_changes(world, query, body, common, scene);
    query->baseline->running = false;
    return rows;
}

bool stoa_reset_changes(stoa_world *world, const char *name) {
    if (!stoa_may(world, STOA_MAY_WRITE, "reset a system's changes")) return false;
    const stoa_system_record *system = stoa_lookup_name(world, STOA_SORT_SYSTEM, name);
    if (!system || !system->query || !system->query->baseline) {
        stoa_raise(world, STOA_ERROR_UNKNOWN_NAME, "No system named %.80s has .changes", name ? name : "");
    } else if (system->query->baseline->running) {
        stoa_raise(world, STOA_ERROR_WRONG_PHASE, "Can't reset the changes of %s while it runs", name);
    } else {
        stoa_baseline_clear(world, system->query);
        return true;
    }
    return false;
}

static bool asks_for(const stoa_query *query, const stoa_change *change) {
    STOA_FOR_LIST(item, query->changes) {
        if (*item == change) return true;
    }
    return false;
}

static const char *changes_fault(const stoa_world *world, const stoa_query_record *query, const stoa_system *system) {
    const stoa_query *desc = &query->desc;
    if (desc->parallel || desc->each_instance || desc->skip) {
        return "has .changes, so it can't have .parallel, .each_instance or .skip";
    }
    if (system->phases & STOA_PRESENTATION && system->phases != STOA_PRESENTATION) {
        return "has .changes, so it can't run both in presentation and in a step";
    }
    uint32_t reads = 0;
    for (uint32_t i = 0; i < query->term_count; i++) {
        stoa_access access = desc->terms[i].access;
        bool unwatchable = query->columns[i]->object;
        STOA_FOR_LIST(item, desc->optional) {
            unwatchable |= stoa_lookup(world, STOA_SORT_COMPONENT, *item) == query->columns[i]->component;
        }
        if (access == STOA_TARGET) return "has .changes, so it can't have a target term";
        if (access == STOA_READ && unwatchable) {
            return "has .changes, which can't watch an object or an .optional column; take that as pending";
        }
        if (access != STOA_READ && asks_for(desc, STOA_REF(stoa_removed))) {
            return "asks for stoa_removed, whose rows are gone, so all its terms must be read";
        }
        reads += access == STOA_READ;
    }
    return !reads && asks_for(desc, STOA_REF(stoa_changed)) ? "asks for stoa_changed, but has no read term to watch"
                                                            : NULL;
}

STOA_COLD static bool declare_changes(stoa_world *world, stoa_query_record *query, const stoa_system *system) {
    const char *fault = changes_fault(world, query, system);
    if (fault) return stoa_bad_declaration(world, query->is.name, fault);
    bool changed = asks_for(&query->desc, STOA_REF(stoa_changed)),
         removed = asks_for(&query->desc, STOA_REF(stoa_removed));
    world->changes = STOA_REF(stoa_added)->code_;
    stoa_baseline *baseline = stoa_baseline_new(world, query, changed || removed);
    if (!baseline) return false;
    baseline->added = asks_for(&query->desc, STOA_REF(stoa_added));
    baseline->changed = changed;
    baseline->removed = removed;
    query->walk = walk_changes;
    return true;
}

static const struct stoa_change_code change_code = {declare_changes, stoa_baseline_each, stoa_baseline_add,
                                                    stoa_baseline_clear};

const stoa_change STOA_DESC_(stoa_added) = {"added", &change_code};
const stoa_change STOA_DESC_(stoa_changed) = {"changed", &change_code};
const stoa_change STOA_DESC_(stoa_removed) = {"removed", &change_code};

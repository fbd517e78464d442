// Declaring relations, and the queries that name them. These ask the index about each row, so no table knows of a pair.
#include "core/storage/pairs.h"
#include "schedule.h"

// A list of these ends with one that has no index.
typedef struct stoa_pair_test {
    const stoa_pair_index *index;
    enum {
        IS_PAIR,
        HAS_TARGET,
        LACKS_TARGET
    } wanted;
} stoa_pair_test;

static const char *relation_fault(const stoa_component_record *relation) {
    static const char *const names[] = {"source", "target", "order"};
    const stoa_component *shape = relation->shape;
    if (!shape->prefab || shape->open || shape->has || shape->children || shape->behaviours) {
        return "is a relation, so it is a .prefab with no .open, .has, .children or .behaviours";
    }
    for (uint32_t i = 0; i < STOA_PAIR_COLUMNS; i++) {
        const stoa_column_record *column = relation->column_count < STOA_PAIR_COLUMNS
                                               ? NULL
                                               : relation->columns[relation->column_count - STOA_PAIR_COLUMNS + i];
        const stoa_kind *kind = i == STOA_ORDER_COLUMN ? STOA_KIND(f64) : STOA_KIND(entity);
        if (!column || column->kind != kind || strcmp(column->is.name, names[i]) != 0) {
            return "is a relation, so it ends with the entities source and target, and the f64 order";
        }
    }
    return NULL;
}

STOA_COLD static bool declare_relation(stoa_world *world, stoa_component_record *relation) {
    static const stoa_kind *const states[] = {STOA_KIND(stoa_pair_count), NULL};
    static const stoa_bundle counting = {.states = states};
    const char *fault = relation_fault(relation);
    if (fault) return stoa_bad_declaration(world, relation->is.name, fault);
    stoa_declare_bundle(world, &counting);
    stoa_pair_count *count = stoa_module_state(world, states[0]);
    relation->pairs = count ? stoa_keep(world, sizeof *relation->pairs) : NULL;
    if (!relation->pairs) return false;
    *relation->pairs = (stoa_pair_index){.relation = relation,
                                         .count = count,
                                         .symmetric = relation->shape->symmetric,
                                         .exclusive = relation->shape->exclusive};
    stoa_pair_index **last = &world->pair_indices;
    while (*last) last = &(*last)->next;
    *last = relation->pairs;
    for (uint32_t i = relation->column_count - STOA_PAIR_COLUMNS; i < relation->column_count; i++) {
        relation->columns[i]->fixed = relation->columns[i]->checked = true;
    }
    world->relations = &stoa_relations;
    return true;
}

// The target that a query's first relation leads to from one of its rows.
static stoa_entity target_of_row(const stoa_world *world, const stoa_pair_test *first, stoa_entity entity) {
    if (first->wanted == IS_PAIR) return stoa_end_of(world, stoa_slot_of(entity), STOA_TARGET_COLUMN);
    uint32_t end = *stoa_head_at(first->index, stoa_slot_of(entity), STOA_TO_TARGETS);
    return stoa_entity_in(world, stoa_end_at(first->index, end ^ 1)->slot);
}

static bool has_pair_with(const stoa_world *world, const stoa_pair_test *first, stoa_entity entity,
                          stoa_entity target) {
    const stoa_pair_index *index = first->index;
    if (first->wanted != IS_PAIR) return stoa_pair_node_of(world, index, entity, target);
    return stoa_end_of(world, stoa_slot_of(entity), STOA_TARGET_COLUMN) == target ||
           (index->symmetric && stoa_end_of(world, stoa_slot_of(entity), STOA_SOURCE_COLUMN) == target);
}

static bool admits_by_pairs(stoa_world *world, const stoa_query_record *query, stoa_entity entity) {
    const stoa_pair_test *first = query->pair_tests;
    stoa_entity target = query->desc.target ? query->desc.target(world) : 0;
    if (!stoa_is_alive_(world, entity)) return false;
    const stoa_pair_test *test = first;
    do {
        bool found = test == first && query->desc.target
                         ? has_pair_with(world, test, entity, target)
                         : test->wanted == IS_PAIR || stoa_first_end(world, test->index, entity, STOA_TO_TARGETS);
        if (found == (test->wanted == LACKS_TARGET)) return false;
    } while ((++test)->index);
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (query->desc.terms[i].access != STOA_TARGET) continue;
        uint32_t slot = stoa_slot_of(target_of_row(world, first, entity));
        if (!stoa_column_in(stoa_shape_of(world, slot), query->columns[i]->is.desc)) return false;
    }
    return true;
}

static void gather_targets(stoa_gathering *gathering, const uint16_t *rows, uint32_t count) {
    stoa_world *world = gathering->world;
    const stoa_query_record *query = gathering->query;
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (query->desc.terms[i].access != STOA_TARGET) continue;
        const stoa_column_layout layout = stoa_layout_of(query->columns[i]);
        for (uint32_t j = 0; j < count; j++) {
            uint64_t spare = 0;
            stoa_entity target = target_of_row(world, query->pair_tests, gathering->it.entities[rows[j]]);
            const void *value = stoa_try_cell(world, target, layout.column->is.desc, &spare);
            // A `where` may have changed the world, though it should not.
            stoa_column_store(&layout, gathering->columns[i], j, value ? value : layout.initial);
        }
        // These reads are not the game's, so they say nothing of a lost update.
        world->recent_get_count = 0;
    }
}

// A body may destroy or relate anything, so the rows are chosen anew for each call of it.
static void walk_related_rows(stoa_gathering *gathering, const stoa_match *match) {
    uint16_t rows[STOA_CHUNK_ROWS];
    for (uint32_t row = 0; row < gathering->it.count;) {
        uint32_t count = 0;
        for (; row < gathering->it.count && count < gathering->capacity; row++) {
            rows[count] = (uint16_t)row;
            count += stoa_query_admits(gathering->world, gathering->query, gathering->it.entities[row]);
        }
        gather_targets(gathering, rows, count);
        stoa_gathering_run(gathering, match, rows, count);
    }
}

static uint32_t walk_related(stoa_world *world, const stoa_query_record *query, stoa_chunk_body *body,
                             const stoa_chunk *common, stoa_scene_id scene) {
    stoa_gathering gathering;
    if (!stoa_require_serial(world, "run a pass that names a relation")) return 0;
    if (!stoa_gathering_begin(world, &gathering, query, body, common)) return 0;
    for (uint32_t i = 0; i < query->visits.count; i++) {
        const stoa_visit *visit = &query->visits.items[i];
        if (!stoa_enters(world, visit, scene, body != query->desc.run && world->phase == STOA_FIXED)) continue;
        for (const stoa_stored_chunk *chunk = visit->first; chunk; chunk = chunk->next) {
            stoa_gathering_enter(&gathering, visit, chunk);
            if (!query->desc.skip || !query->desc.skip(world, &gathering.it))
                walk_related_rows(&gathering, visit->match);
        }
    }
    return stoa_gathering_end(&gathering);
}

// Counts the relations of a list, and fills in a test for each unless `tests` is null.
static uint32_t list_relations(const stoa_world *world, const stoa_component *const *list, stoa_pair_test *tests,
                               stoa_pair_test test) {
    uint32_t count = 0;
    STOA_FOR_LIST(item, list) {
        test.index = ((const stoa_component_record *)stoa_lookup(world, STOA_SORT_COMPONENT, *item))->pairs;
        if (test.index && tests) tests[count] = test;
        count += test.index != NULL;
    }
    return count;
}

static uint32_t list_tests(const stoa_world *world, const stoa_query *desc, stoa_pair_test *tests) {
    const stoa_component *const of[] = {desc->of, NULL}, *const * lists[] = {of, desc->all, desc->none};
    uint32_t count = 0;
    for (int wanted = IS_PAIR; wanted <= LACKS_TARGET; wanted++) {
        count += list_relations(world, lists[wanted], tests ? tests + count : NULL, (stoa_pair_test){NULL, wanted});
    }
    return count;
}

static const char *pair_query_fault(const stoa_world *world, const stoa_query_record *query) {
    const stoa_query *desc = &query->desc;
    const stoa_pair_test *first = query->pair_tests;
    uint32_t misplaced = list_relations(world, desc->optional, NULL, (stoa_pair_test){0});
    STOA_FOR_LIST(group, desc->any) misplaced += list_relations(world, *group, NULL, (stoa_pair_test){0});
    if (misplaced) return "has a relation under .any or .optional, where only components go";
    if (first && desc->parallel) return "is .parallel, so it can't name a relation";
    if (first && first->wanted == IS_PAIR && first[1].index)
        return "selects pairs, which have no relations of their own";
    for (uint32_t i = 0; i < query->term_count; i++) {
        const stoa_column_record *column = stoa_lookup(world, STOA_SORT_COLUMN, desc->terms[i].column);
        bool of_target = desc->terms[i].access == STOA_TARGET;
        if (column && column->component->pairs && (of_target || column->component->is.desc != desc->of)) {
            return "takes a column of a relation, which needs a walk of that relation's own pairs";
        }
        if (of_target && first && first->wanted != IS_PAIR &&
            (first->wanted == LACKS_TARGET || !first->index->exclusive)) {
            return "reads a target, so it must walk pairs, or have an exclusive relation first under .all";
        }
    }
    return NULL;
}

STOA_COLD static bool compile_pair_tests(stoa_world *world, stoa_query_record *query) {
    uint32_t count = list_tests(world, &query->desc, NULL);
    if (count) {
        stoa_pair_test *tests = stoa_keep(world, (count + 1) * sizeof *tests);
        if (!tests) return false;
        list_tests(world, &query->desc, tests);
        query->pair_tests = tests;
        query->walk = walk_related;
    }
    const char *fault = pair_query_fault(world, query);
    return !fault || stoa_bad_declaration(world, query->is.name, fault);
}

const struct stoa_relation_code stoa_relations = {.declare = declare_relation,
                                                  .compile = compile_pair_tests,
                                                  .admits = admits_by_pairs,
                                                  .has_target = stoa_has_target,
                                                  .add_pair = stoa_add_pair,
                                                  .find_pair = stoa_find_pair,
                                                  .remove_targets = stoa_remove_targets,
                                                  .clean_up = stoa_clean_up_pairs,
                                                  .sort_dying = stoa_sort_dying_pairs,
                                                  .load = stoa_pair_indices_load,
                                                  .free = stoa_pair_indices_clear};

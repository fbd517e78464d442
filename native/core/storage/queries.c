// Compiling queries, and matching them against archetypes.
#include "storage.h"

STOA_COLD static bool listed(const stoa_world *world, const stoa_component *const *list,
                             const stoa_column_record *column) {
    STOA_FOR_LIST(item, list) {
        if (stoa_lookup(world, STOA_SORT_COMPONENT, *item) == column->component) return true;
    }
    return false;
}

static bool has_one(const stoa_world *world, const stoa_archetype *archetype, const stoa_component *component) {
    return stoa_column_in(archetype, stoa_resolve(world, STOA_SORT_COMPONENT, component));
}

STOA_COLD static bool has_any(const stoa_world *world, const stoa_archetype *archetype,
                              const stoa_component *const *list) {
    STOA_FOR_LIST(item, list) {
        if (has_one(world, archetype, *item)) return true;
    }
    return false;
}

STOA_COLD static bool has_shape(const stoa_world *world, const stoa_archetype *archetype, const stoa_query *query) {
    STOA_FOR_LIST(item, query->all) {
        const stoa_component *component = stoa_resolve(world, STOA_SORT_COMPONENT, *item);
        if (!component->relation && !stoa_column_in(archetype, component)) return false;
    }
    STOA_FOR_LIST(group, query->any) {
        if (!has_any(world, archetype, *group)) return false;
    }
    return !has_any(world, archetype, query->none);
}

// A column that is written at each step has a page in the reader's snapshot, one in the newest, and a pending one,
// besides the settled one. A query with a `skip` expects to write little.
static void budget_copies(const stoa_query *query, stoa_column_layout *layout) {
    uint8_t copies = query->postpones_ ? 0 : query->skip ? 2 : 3;
    for (int children = query->children; children <= !query->roots; children++) {
        if (layout->copies[children] < copies) layout->copies[children] = copies;
    }
}

STOA_COLD static bool offer_instance(stoa_world *world, stoa_query_record *query, stoa_archetype *archetype,
                                     const stoa_component *instance) {
    uint32_t indices[STOA_MAX_TERMS];
    for (uint32_t i = 0; i < query->term_count; i++) {
        indices[i] = stoa_column_in(archetype, stoa_instance_column(instance, query->desc.terms[i].column));
        if (!indices[i] && query->desc.terms[i].access != STOA_TARGET &&
            !listed(world, query->desc.optional, query->columns[i]))
            return true;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (indices[i] && query->desc.terms[i].access >= STOA_UPDATE)
            budget_copies(&query->desc, &archetype->columns[indices[i]]);
    }
    size_t size = query->term_count * sizeof *indices;
    stoa_match *match = stoa_reserve(world, query->matches, 1) ? stoa_keep(world, sizeof *match + size) : NULL;
    if (!match) return false;
    *match = (stoa_match){archetype, instance};
    if (size) memcpy(match->columns, indices, size);
    query->matches.items[query->matches.count++] = match;
    return true;
}

STOA_COLD static bool offer(stoa_world *world, stoa_query_record *query, stoa_archetype *archetype) {
    const stoa_component *of = query->desc.of;
    bool other_pairs = archetype->prefab && archetype->prefab->relation && archetype->prefab != of;
    if (other_pairs || !has_shape(world, archetype, &query->desc)) return true;
    if (!query->desc.each_instance) {
        return (of && !stoa_column_in(archetype, of)) || offer_instance(world, query, archetype, of);
    }
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const stoa_component_record *component = stoa_record_at(world, COMPONENT, archetype->components[i]);
        if (component->shape == of && !offer_instance(world, query, archetype, component->is.desc)) return false;
    }
    return true;
}

bool stoa_queries_match(stoa_world *world, stoa_archetype *archetype) {
    // If this fails halfway, the matches that it made lead to no tables, and do no harm.
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) {
        if (!offer(world, world->registry.matchers.items[i], archetype)) return false;
    }
    return true;
}

static bool declare_list(stoa_world *world, const stoa_component *const *list) {
    STOA_FOR_LIST(item, list) {
        if (!stoa_declare_component(world, *item)) return false;
    }
    return true;
}

static bool declare_components(stoa_world *world, const stoa_query *query) {
    if (query->of && !stoa_declare_component(world, query->of)) return false;
    STOA_FOR_LIST(group, query->any) {
        if (!declare_list(world, *group)) return false;
    }
    for (const stoa_term *term = query->terms; term && term->column; term++) {
        if (term->component && !stoa_declare_component(world, term->component)) return false;
    }
    return declare_list(world, query->all) && declare_list(world, query->none) && declare_list(world, query->optional);
}

static const char *term_fault(const stoa_world *world, const stoa_query_record *query, uint32_t index) {
    const stoa_column_record *column = query->columns[index];
    stoa_access access = query->desc.terms[index].access;
    if (access < STOA_TARGET || access > STOA_OVERWRITE_) return "with an unknown access";
    if (access == STOA_TARGET && !query->pair_tests) return "of a target, but names no relation";
    if (access >= STOA_UPDATE && column->fixed) return "to write, but it is fixed by stoa_relate()";
    if (access >= STOA_UPDATE && (column->strings || column->object)) return "to write, but it needs stoa_set()";
    if (access > STOA_UPDATE && column->kind->bits) return "for rewrite, but a bit-packed column needs update";
    if (query->desc.by_row_ && listed(world, query->desc.optional, column)) {
        return "from an .optional component, which needs STOA_SYSTEM or STOA_PASS";
    }
    if (query->desc.where && (access > STOA_UPDATE || column->kind->bits)) {
        return "for rewrite or as bits, which need whole chunks and so no .where";
    }
    for (uint32_t i = 0; access > STOA_READ && i < index; i++) {
        stoa_access other = query->desc.terms[i].access;
        bool writes = access >= STOA_UPDATE || other >= STOA_UPDATE;
        if (query->columns[i] == column && other > STOA_READ && writes) return "twice, and writes it";
    }
    return NULL;
}

static bool compile_terms(stoa_world *world, stoa_query_record *query) {
    for (uint32_t i = 0; i < query->term_count; i++) {
        const stoa_term *term = &query->desc.terms[i];
        stoa_column_record *column = stoa_require(world, STOA_SORT_COLUMN, term->column, term->column->name);
        if (!column) return false;
        query->columns[i] = column;
        const char *fault = term_fault(world, query, i);
        if (fault) {
            stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "%s takes %s.%s %s", query->is.name,
                       column->component->is.name, column->is.name, fault);
            return false;
        }
        if (term->access >= STOA_UPDATE) query->writes = true;
    }
    return true;
}

stoa_query_record *stoa_query_compile(stoa_world *world, const stoa_query *desc, const char *name) {
    uint32_t count = 0;
    while (desc->terms && desc->terms[count].column) count++;
    if (count > STOA_MAX_TERMS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "%s has more than %d terms", name, STOA_MAX_TERMS);
        return NULL;
    }
    const stoa_component *of = stoa_resolve(world, STOA_SORT_COMPONENT, desc->of);
    if ((desc->roots && desc->children) || (desc->each_instance && (!of || of->instance_of))) {
        stoa_bad_declaration(world, name, "asks for both .roots and .children, or .each_instance of no component");
        return NULL;
    }
    if (desc->by_row_ && desc->where) {
        stoa_bad_declaration(world, name, "is written for one row, so it returns early in place of a .where");
        return NULL;
    }
    if (desc->parallel && (desc->each_instance || desc->where)) {
        stoa_bad_declaration(world, name, "is .parallel, so it can't have .each_instance or .where");
        return NULL;
    }
    if (!declare_components(world, desc) || !stoa_reserve(world, world->registry.matchers, 1)) return NULL;
    size_t size = sizeof(stoa_query_record) + count * sizeof(stoa_column_record *);
    stoa_query_record *query = stoa_record_new(world, STOA_SORT_QUERY, desc, name, size, 0);
    if (!query) return NULL;
    query->desc = *desc;
    query->desc.of = stoa_resolve(world, STOA_SORT_COMPONENT, of);
    query->term_count = count;
    bool whole = (!world->relations || world->relations->compile(world, query)) && compile_terms(world, query);
    if (whole && desc->target && !query->pair_tests) {
        whole = stoa_bad_declaration(world, name, "has a .target, but names no relation");
    }
    for (uint32_t i = 0; whole && i < world->archetypes.count; i++)
        whole = offer(world, query, world->archetypes.items[i]);
    if (whole) return world->registry.matchers.items[world->registry.matchers.count++] = query;
    stoa_release(world, query->matches.items);
    return NULL;
}

// A table that is made between two settles has no rows to walk until the second. So the list changes at most once
// between them, at its first use, and never under a walk.
STOA_NOINLINE static bool list_visits(stoa_world *world, stoa_query_record *query) {
    uint32_t tables = 0;
    for (uint32_t i = 0; i < query->matches.count; i++) tables += query->matches.items[i]->archetype->tables.count;
    query->visits.count = 0;
    world->cannot_fail = true;
    bool room = stoa_reserve(world, query->visits, tables);
    world->cannot_fail = false;
    if (!room) return false;

    for (uint32_t depth = query->desc.children; depth <= (query->desc.roots ? 0 : STOA_DEEP); depth++) {
        for (uint32_t i = 0; i < query->matches.count; i++) {
            const stoa_match *match = query->matches.items[i];
            for (uint32_t j = 0; j < match->archetype->tables.count; j++) {
                stoa_table *table = match->archetype->tables.items[j];
                if (table->depth != depth) continue;
                query->visits.items[query->visits.count++] =
                    (stoa_visit){match, table, table->first, table->scene, depth};
            }
        }
    }
    query->visits_version = world->tables_version;
    return true;
}

bool stoa_query_refresh(stoa_world *world, stoa_query_record *query) {
    if (STOA_UNLIKELY(query->visits_version != world->tables_version) && !list_visits(world, query)) return false;
    if (STOA_LIKELY(query->firsts_version == world->firsts_version)) return true;
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < query->visits.count; i++)
        query->visits.items[i].first = query->visits.items[i].table->first;
    query->firsts_version = world->firsts_version;
    return true;
}

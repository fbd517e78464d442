// The model's pairs: one list, which every question searches from the start.
#include "model.h"

const stoa_component *const relations[RELATIONS + 1] = {STOA_REF(Likes), STOA_REF(Targets), STOA_REF(Allied),
                                                        STOA_REF(Married), STOA_REF(Haunts)};

static bool leads(const pair *link, uint32_t relation, stoa_entity from, stoa_direction way) {
    if (!link->alive || link->relation != relation) return false;
    bool both = relations[relation]->symmetric;
    return (link->source == from && (both || way == STOA_TO_TARGETS)) ||
           (link->target == from && (both || way == STOA_TO_SOURCES));
}

stoa_entity other_end(const pair *link, stoa_entity end) {
    return link->source == end ? link->target : link->source;
}

pair *pair_from(const thing *source, uint32_t relation, stoa_entity target) {
    for (pair *link = model.pairs; link != model.pairs + model.pair_count; link++) {
        if (!leads(link, relation, source->handle, STOA_TO_TARGETS)) continue;
        if (!target || other_end(link, source->handle) == target) return link;
    }
    return NULL;
}

void clean_up_pairs(void) {
    for (uint32_t i = 0; i < model.pair_count;) {
        pair *link = &model.pairs[i++];
        if (!link->alive || (is_alive(thing_of(link->source)) && is_alive(thing_of(link->target)))) continue;
        link->alive = false;
        if (link->relation != HAUNTS) continue;
        thing_of(link->source)->destroyed = true;
        i = 0;
    }
}

void settle_pairs(void) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < model.pair_count; i++) {
        CHECK_EQUAL(model.pairs[i].mounted, model.pairs[i].alive && model.pairs[i].relation == HAUNTS);
        if (model.pairs[i].alive) model.pairs[kept++] = model.pairs[i];
    }
    model.pair_count = kept;
}

static void end_pairs(const thing *source, uint32_t relation) {
    for (pair *link; (link = pair_from(source, relation, 0));) link->alive = false;
}

static void relate(thing *source, uint32_t relation, thing *target) {
    const stoa_component *declared = relations[relation];
    stoa_code code = !is_alive(source)                         ? STOA_OK
                     : !is_alive(target)                       ? STOA_ERROR_STALE_ENTITY
                     : declared->symmetric && source == target ? STOA_ERROR_BAD_ARGUMENT
                                                               : STOA_OK;
    pair *link = pair_from(source, relation, target->handle);
    if (!link && !code && is_alive(source)) {
        if (declared->exclusive) end_pairs(source, relation);
        if (declared->exclusive && declared->symmetric) end_pairs(target, relation);
        link = &model.pairs[model.pair_count++];
        *link = (pair){0, source->handle, target->handle, relation, .amount = 1, .alive = true};
    }
    uint32_t amount = below(100);
    bool valued = relation == LIKES && one_in(2);
    if (valued && link) link->amount = amount;
    if (!model.mount_depth++) model.mount++;
    stoa_entity handle = stoa_add_pair(model.world, source->handle, declared, target->handle,
                                       valued ? STOA_VALUES((Likes.amount, amount)) : NULL);
    model.mount_depth--;
    EXPECT(code);
    if (link && !link->handle) link->handle = handle;
    CHECK(link ? handle && handle == link->handle : !handle);
}

void change_pairs(thing *it) {
    uint32_t relation = below(RELATIONS), roll = below(16);
    pair *some = model.pair_count ? &model.pairs[below(model.pair_count)] : NULL;
    if (roll == 0) {
        end_pairs(it, relation);
        stoa_remove_component(model.world, it->handle, relations[relation]);
    } else if (some && roll == 1) {
        some->alive = false;
        stoa_destroy(model.world, some->handle);
    } else if (some && roll == 2) {
        pair *link = pair_from(thing_of(some->target), some->relation, some->source);
        if (link) link->alive = false;
        stoa_remove_pair(model.world, some->target, relations[some->relation], some->source);
    } else if (some && roll == 3) {
        model.quarry = some->target;
    } else if (model.pair_count < MOST_PAIRS) {
        relate(it, relation, pick());
    }
}

static void compare_list(const thing *it, uint32_t relation, stoa_direction way) {
    stoa_pair_cursor cursor = stoa_pairs_begin(model.world, it->handle, relations[relation], way);
    for (const pair *link = model.pairs; link != model.pairs + model.pair_count; link++) {
        if (!leads(link, relation, it->handle, way)) continue;
        CHECK_EQUAL(stoa_pairs_next(model.world, &cursor), other_end(link, it->handle));
        CHECK_EQUAL(cursor.pair, link->handle);
        CHECK_EQUAL(stoa_find_pair(model.world, link->source, relations[relation], link->target), link->handle);
        if (relation == LIKES) CHECK_EQUAL(stoa_pending(model.world, link->handle, Likes.amount), link->amount);
    }
    CHECK(!stoa_pairs_next(model.world, &cursor));
}

// One relation each time is enough, since entities are compared again and again.
void compare_pairs(const thing *it) {
    uint32_t relation = below(RELATIONS);
    compare_list(it, relation, (stoa_direction)below(2));
    CHECK_EQUAL(stoa_has_component(model.world, it->handle, relations[relation]), pair_from(it, relation, 0) != NULL);
}

void on_pair_mount(stoa_world *world, stoa_entity handle) {
    pair *link = &model.pairs[model.pair_count - 1];
    CHECK(!link->handle && stoa_get(world, handle, Haunts.source) == link->source);
    link->handle = handle;
    link->mounted = true;
    maybe_operate();
}

void on_pair_unmount(stoa_world *world, stoa_entity handle) {
    pair *link = model.pairs;
    while (link->handle != handle) link++;
    CHECK(link->mounted && !link->alive && stoa_get(world, handle, Haunts.target) == link->target);
    link->mounted = false;
    maybe_operate();
}

// Random queries, and walks over them with every kind of access.
#include "model.h"

#include <stdio.h>

// Equal tallies mean that each row was met once.
typedef struct tally {
    uint32_t count;
    uint64_t sum;
} tally;

typedef struct walk {
    const selection *chosen;
    tally met;
    uint32_t depth;
} walk;

static void count_in(tally *seen, stoa_entity entity) {
    seen->count++;
    seen->sum += entity * entity * 0x9E3779B97F4A7C15u >> 7;
}

static thing *target_of(const thing *it) {
    return thing_of(pair_from(it, TARGETS, 0)->target);
}

static bool fits_relation(const selection *chosen, const thing *it) {
    if (chosen->relation == RELATIONS) return true;
    if (!is_alive(it)) return false;
    bool related = (!chosen->query.target || model.quarry) &&
                   pair_from(it, chosen->relation, chosen->query.target ? model.quarry : 0);
    uint32_t last = chosen->term_count - 1;
    if (related && chosen->terms[last].access == STOA_TARGET) return has_column(target_of(it), chosen->columns[last]);
    return related != chosen->unrelated;
}

bool has_walked_shape(const selection *chosen, const thing *it) {
    return it->walked && (it->walked_shape & chosen->required) == chosen->required &&
           !(it->walked_shape & chosen->excluded);
}

bool matches(const selection *chosen, const thing *it) {
    return has_walked_shape(chosen, it) && fits_relation(chosen, it) &&
           !(it->walked_depth ? chosen->query.roots : chosen->query.children);
}

int64_t read_row(uint32_t column, const void *page, uint32_t row) {
    const stoa_kind *kind = columns[column]->kind;
    if (kind->bits) return stoa_bits_read(page, row, kind->bits, column == LEAN);
    return decode(column, (const uint8_t *)page + (size_t)row * kind->size);
}

static void write_row(uint32_t column, void *page, uint32_t row, thing *it) {
    const stoa_kind *kind = columns[column]->kind;
    int64_t value = it->row[column].pending = random_value(column);
    if (kind->bits) {
        stoa_bits_write(page, row, kind->bits, (int32_t)value);
    } else {
        memcpy((uint8_t *)page + (size_t)row * kind->size, &value, kind->size);
    }
}

// The second visit comes after other operations, which must have left the arrays in place.
static void visit_term(const selection *chosen, const stoa_chunk *it, uint32_t term, bool second) {
    uint32_t column = chosen->columns[term];
    stoa_access access = chosen->terms[term].access;
    for (uint32_t row = 0; access == STOA_TARGET && !second && row < it->count; row++) {
        CHECK_EQUAL(read_row(column, it->columns[term], row),
                    cell_of(target_of(thing_of(it->entities[row])), column)->settled);
    }
    if (access == STOA_TARGET) return;
    bool present = thing_of(it->entities[0])->walked_shape & BIT(part_of[column]);
    CHECK_EQUAL(it->columns[term] != NULL, present);
    if (!it->columns[term] || (second && access == STOA_PENDING)) return;
    const void *in = access == STOA_REWRITE ? it->inputs[term] : it->columns[term];
    for (uint32_t row = 0; row < it->count; row++) {
        thing *owner = thing_of(it->entities[row]);
        CHECK_EQUAL(read_row(column, in, row),
                    access == STOA_READ ? owner->row[column].settled : owner->row[column].pending);
        bool writes = access == STOA_REWRITE ? second : access == STOA_UPDATE && one_in(4);
        if (writes) write_row(column, it->columns[term], row, owner);
    }
}

void visit_chunk(const selection *chosen, const stoa_chunk *it) {
    CHECK(it->count && it->count <= STOA_CHUNK_ROWS);
    for (uint32_t row = 0; row < it->count; row++) {
        const thing *met = thing_of(it->entities[row]);
        CHECK(met && matches(chosen, met) && met->scene == it->scene && met->walked_depth == it->depth);
    }
    model.held |= chosen->holds;
    for (uint32_t left = chosen->holds; left; left &= left - 1) model.holders[__builtin_ctz(left)] = chosen;
    for (uint32_t term = 0; term < chosen->term_count; term++) visit_term(chosen, it, term, false);
    if (one_in(2)) maybe_operate();
    for (uint32_t term = 0; term < chosen->term_count; term++) visit_term(chosen, it, term, true);
    model.held &= ~chosen->holds;
}

static void run_pass(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    walk *pass = it->state;
    CHECK(it->depth >= pass->depth);
    pass->depth = it->depth;
    visit_chunk(pass->chosen, it);
    for (uint32_t row = 0; row < it->count; row++) count_in(&pass->met, it->entities[row]);
}

static stoa_entity quarry(stoa_world *world STOA_UNUSED_) {
    return model.quarry;
}

static void name_relation(selection *made, bool only_reads) {
    made->relation = one_in(2) ? TARGETS : below(RELATIONS);
    made->unrelated = one_in(3);
    *(made->unrelated ? &made->none[made->none[0] != NULL] : made->all) = relations[made->relation];
    if (one_in(4)) made->query.target = quarry;
    if (only_reads || made->unrelated || made->relation != TARGETS || made->term_count == MOST_TERMS) return;
    uint32_t column = made->columns[made->term_count] = below(COLUMNS);
    made->terms[made->term_count++] = (stoa_term){columns[column], STOA_TARGET, parts[part_of[column]]};
}

void make_selection(selection *made, const char *name, uint32_t index, bool only_reads) {
    *made = (selection){.relation = RELATIONS};
    (void)snprintf(made->name, sizeof made->name, "%s%u", name, index);
    made->query = (stoa_query){.terms = made->terms, .all = made->all, .none = made->none, .optional = made->optional};
    if (index < QUERIES && !only_reads) {
        made->query.name = made->name;
        made->query.run = run_pass;
    }
    made->query.roots = one_in(8);
    made->query.children = !made->query.roots && one_in(8);
    made->term_count = 1 + below(MOST_TERMS);
    uint32_t last = 0;
    for (uint32_t i = 0, column = below(COLUMNS); i < made->term_count; i++) {
        column = (column + 1 + below(3)) % COLUMNS;
        made->columns[i] = column += only_reads && column == TOKEN;
        uint32_t allowed = only_reads ? 1 : column == TEXT || column == TOKEN ? 2 : columns[column]->kind->bits ? 3 : 4;
        stoa_access access = (stoa_access)below(allowed);
        made->terms[i] = (stoa_term){columns[column], access, parts[part_of[column]]};
        last = part_of[column];
        made->required |= BIT(last);
        if (access != STOA_READ) made->takes |= BIT(column);
        if (access >= STOA_UPDATE) made->holds |= BIT(column);
    }
    uint32_t other = below(PARTS);
    if (!(made->required & BIT(other)) && other != BODY && one_in(2)) {
        made->none[0] = parts[other];
        made->excluded = BIT(other);
    }
    if (made->required != BIT(last) && !only_reads && one_in(2)) {
        made->optional[0] = parts[last];
        made->required &= ~BIT(last);
    }
    if (one_in(3)) name_relation(made, only_reads);
}

static tally predict(const selection *chosen, stoa_scene_id scene, bool only_alive) {
    tally expected = {0};
    for (uint32_t i = 0; i < model.count; i++) {
        const thing *it = nth_thing(i);
        if (!matches(chosen, it) || (scene && it->scene != scene) || (only_alive && !is_alive(it))) continue;
        count_in(&expected, it->handle);
    }
    return expected;
}

void random_walk(void) {
    walk pass = {.chosen = &model.selections[below(QUERIES)]};
    const stoa_query *query = &pass.chosen->query;
    stoa_scene_id scene = one_in(4) ? model.scenes[below(MOST_SCENES)].id : 0;
    bool by_entity = one_in(4), blocked = !by_entity && pass.chosen->takes & model.held;
    tally expected = blocked ? (tally){0} : predict(pass.chosen, scene, by_entity);
    uint32_t fuel = model.fuel;
    if (by_entity) {
        stoa_cursor cursor = stoa_cursor_begin(model.world, (stoa_selection){.query = query}, scene);
        for (stoa_entity entity; (entity = stoa_cursor_next(model.world, &cursor));) count_in(&pass.met, entity);
    } else {
        stoa_walk(model.world, query, scene, &pass);
        CHECK_EQUAL(stoa_count_rows(model.world, (stoa_selection){.query = query}, scene),
                    predict(pass.chosen, scene, false).count);
    }
    EXPECT(blocked ? STOA_ERROR_COLUMN_HELD : STOA_OK);
    // Pairs count as the walk reaches them, so after an operation in it there is only the check of each row that it
    // met.
    if (pass.chosen->relation != RELATIONS && model.fuel != fuel) return;
    CHECK_EQUAL(pass.met.count, expected.count);
    CHECK(pass.met.sum == expected.sum);
}

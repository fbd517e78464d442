// The model's values and rules.
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

world_model model;

const stoa_field *const columns[COLUMNS] = {STOA_COLUMN(Body.x),      STOA_COLUMN(Body.y),      STOA_COLUMN(Flags.on),
                                            STOA_COLUMN(Flags.lean),  STOA_COLUMN(Flags.level), STOA_COLUMN(Label.text),
                                            STOA_COLUMN(Owner.token), STOA_COLUMN(Spirit.big)};
const uint32_t part_of[COLUMNS] = {BODY, BODY, FLAGS, FLAGS, FLAGS, LABEL, OWNER, SPIRIT};
const stoa_component *const parts[PARTS + 1] = {STOA_REF(Body),  STOA_REF(Flags),  STOA_REF(Label),
                                                STOA_REF(Owner), STOA_REF(Spirit), STOA_REF(Tag)};
const stoa_component *const prefabs[PREFABS] = {NULL, STOA_REF(Rock), STOA_REF(Crate), STOA_REF(Golem)};
const uint32_t prefab_shapes[PREFABS] = {0, BIT(BODY) | BIT(FLAGS) | BIT(LABEL),
                                         BIT(BODY) | BIT(FLAGS) | BIT(LABEL) | HOOKED, BIT(BODY) | BIT(FLAGS)};

enum {
    MOST_TOKENS = 1 << 20
};

// An object is one of these, and is true until its destructor runs.
static bool tokens[MOST_TOKENS];

uint32_t below(uint32_t limit) {
    model.random = model.random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((model.random >> 32) * limit >> 32);
}

bool one_in(uint32_t odds) {
    return below(odds) == 0;
}

static int64_t new_token(void) {
    static uint32_t last;
    do last = (last + 1) % MOST_TOKENS;
    while (!last || tokens[last]);
    tokens[last] = true;
    model.tokens++;
    return last;
}

void release_token(stoa_world *world, void *token) {
    (void)world;
    CHECK(*(bool *)token);
    *(bool *)token = false;
    model.tokens--;
}

int64_t random_value(uint32_t column) {
    switch (column) {
    case Y:
        return below(1 << 16);
    case ON:
        return below(2);
    case LEAN:
        return (int64_t)below(4) - 2;
    case LEVEL:
        return below(16);
    case TOKEN:
        return one_in(4) ? 0 : new_token();
    case BIG:
        return -(int64_t)below(1 << 30) * 1000003;
    default:
        return below(one_in(2) ? 8 : 1 << 24);
    }
}

void discard(uint32_t column, int64_t value) {
    if (column == TOKEN && value) release_token(model.world, &tokens[value]);
}

// A narrower number is the low bytes of `number`, since every platform is little-endian.
void encode(uint32_t column, int64_t value, raw *out) {
    *out = (raw){.number = value};
    if (column == TOKEN && value) out->pointer = &tokens[value];
    if (column != TEXT) return;
    if (value) (void)snprintf(out->text, sizeof out->text, "%d", (int)value);
    out->pointer = out->text;
}

int64_t decode(uint32_t column, const void *value) {
    switch (column) {
    case X:
        return *(const uint32_t *)value;
    case Y:
        return *(const uint16_t *)value;
    case TEXT: {
        int64_t number = 0;
        for (const char *digit = *(const char *const *)value; *digit; digit++) number = number * 10 + (*digit - '0');
        return number;
    }
    case TOKEN:
        return *(const Token *)value ? *(const Token *)value - tokens : 0;
    case BIG:
        return *(const int64_t *)value;
    default:
        return *(const int8_t *)value;
    }
}

int64_t default_of(uint32_t prefab, uint32_t column) {
    static const int64_t defaults[COLUMNS] = {[X] = 7, [LEAN] = -1, [LEVEL] = 3};
    return prefab == GOLEM && column == X ? 9 : defaults[column];
}

thing *thing_of(stoa_entity handle) {
    CHECK(handle && (uint32_t)handle < MOST_SLOTS);
    thing *it = &model.things[(uint32_t)handle];
    return it->handle == handle ? it : NULL;
}

thing *nth_thing(uint32_t index) {
    return &model.things[model.slots[index]];
}

bool is_loaded(stoa_scene_id scene) {
    for (uint32_t i = 0; i < MOST_SCENES; i++) {
        if (model.scenes[i].id == scene) return true;
    }
    return false;
}

bool is_alive(const thing *it) {
    while (it->parent && !it->destroyed) it = &model.things[it->parent];
    return !it->destroyed && is_loaded(it->scene);
}

bool has_column(const thing *it, uint32_t column) {
    return it->shape & BIT(part_of[column]);
}

bool is_mounting(const thing *it, uint32_t column) {
    return model.mount_depth && it->mount_of[part_of[column]] == model.mount;
}

bool is_held(const thing *it, uint32_t column) {
    return model.held & BIT(column) && !is_mounting(it, column) && has_walked_shape(model.holders[column], it);
}

cell *cell_of(thing *it, uint32_t column) {
    return it->added & BIT(part_of[column]) ? &it->fresh[column] : &it->row[column];
}

void model_write(thing *it, uint32_t column, int64_t value) {
    cell_of(it, column)->pending = value;
    if (is_mounting(it, column)) cell_of(it, column)->settled = value;
}

static void settle_thing(thing *it) {
    CHECK_EQUAL(it->mounted, it->shape & HOOKED);
    for (uint32_t column = 0; column < COLUMNS; column++) {
        int64_t value = has_column(it, column) ? cell_of(it, column)->pending : 0;
        it->row[column] = (cell){value, value};
    }
    it->added = it->walked_depth = 0;
    it->walked = true;
    it->walked_shape = it->shape;
    for (const thing *up = it; up->parent && it->walked_depth < STOA_DEEP; up = &model.things[up->parent]) {
        it->walked_depth++;
    }
}

void model_settle(void) {
    settle_pairs();
    for (uint32_t i = 0; i < model.count; i++) nth_thing(i)->destroyed = !is_alive(nth_thing(i));
    uint32_t kept = 0, owned = 0;
    for (uint32_t i = 0; i < model.count; i++) {
        thing *it = nth_thing(i);
        if (it->destroyed) {
            CHECK_EQUAL(it->mounted, 0);
            model.stale[below(STALE_HANDLES)] = it->handle;
            it->handle = 0;
            continue;
        }
        settle_thing(it);
        CHECK(!it->row[TOKEN].settled || tokens[it->row[TOKEN].settled]);
        owned += it->row[TOKEN].settled != 0;
        model.slots[kept++] = model.slots[i];
    }
    model.count = kept;
    CHECK_EQUAL(model.tokens, owned);
}

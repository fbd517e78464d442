// Random operations. Each changes the model and the world alike, and predicts the world's answer and error.
#include "model.h"

#include <stdlib.h>

// A spawn that is under way. Its hooks meet each entity before the call has returned the handle.
typedef struct spawning {
    uint32_t prefab, shape, column, born;
    stoa_scene_id scene;
    thing *parent;
    int64_t *values;
} spawning;

static spawning *current_spawn;

static uint32_t slot_of(const thing *it) {
    return it ? (uint32_t)it->handle : 0;
}

// Recent entities are favoured, so that operations pile up on the same ones within a step.
thing *pick(void) {
    uint32_t among = one_in(2) && model.count > 6 ? 6 : model.count;
    return nth_thing(model.count - 1 - below(among));
}

static stoa_scene_id pick_scene(void) {
    stoa_scene_id scene = model.scenes[one_in(2) ? 0 : below(MOST_SCENES)].id;
    return scene ? scene : 1 + below(model.last_scene);
}

static uint32_t closure(uint32_t part) {
    return BIT(part) | (part == SPIRIT ? BIT(BODY) : 0);
}

static bool is_open(uint32_t prefab) {
    return prefab == NO_PREFAB || prefab == GOLEM;
}

static void begin_mount(void) {
    if (!model.mount_depth++) model.mount++;
}

static void gain(thing *it, uint32_t gained) {
    it->shape |= gained;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        if (!(gained & BIT(part_of[column]))) continue;
        it->mount_of[part_of[column]] = model.mount;
        model_write(it, column, default_of(it->prefab, column));
    }
}

void begin_gain(thing *it, uint32_t gained) {
    begin_mount();
    it->added |= gained;
    gain(it, gained);
}

static thing *record_birth(spawning *spawn, stoa_entity handle) {
    CHECK(!thing_of(handle));
    thing *it = &model.things[(uint32_t)handle];
    CHECK(!it->handle);
    if (model.mount_depth == 1) model.mount++;
    *it = (thing){.handle = handle,
                  .scene = spawn->scene,
                  .prefab = spawn->prefab,
                  .parent = slot_of(spawn->parent),
                  .order = ++model.last_order};
    model.slots[model.count++] = slot_of(it);
    gain(it, spawn->shape);
    if (has_column(it, spawn->column)) model_write(it, spawn->column, spawn->values[spawn->born]);
    spawn->born++;
    return it;
}

static stoa_code spawn_refusal(const spawning *spawn) {
    if (spawn->parent) return is_alive(spawn->parent) ? STOA_OK : STOA_ERROR_STALE_ENTITY;
    return is_loaded(spawn->scene) ? STOA_OK : STOA_ERROR_STALE_SCENE;
}

void spawn_some(uint32_t count) {
    spawning spawn = {.prefab = below(PREFABS), .column = below(COLUMNS), .scene = pick_scene()};
    spawn.shape = prefab_shapes[spawn.prefab];
    spawn.parent = model.count && one_in(3) ? pick() : NULL;
    if (spawn.parent) spawn.scene = spawn.parent->scene;
    const stoa_component *with[4] = {0};
    for (uint32_t i = 0, extras = is_open(spawn.prefab) ? below(4) : 0; i < extras; i++) {
        uint32_t part = below(PARTS);
        with[i] = parts[part];
        spawn.shape |= closure(part);
    }

    bool valued = spawn.shape & BIT(part_of[spawn.column]), shared = spawn.column != TOKEN && one_in(3);
    spawn.values = calloc(count, sizeof *spawn.values);
    raw *raws = calloc(count, sizeof *raws);
    stoa_entity *handles = calloc(count, sizeof *handles);
    CHECK(spawn.values && raws && handles);
    for (uint32_t i = 0; valued && i < count; i++) {
        spawn.values[i] = shared && i ? spawn.values[0] : random_value(spawn.column);
        encode(spawn.column, spawn.values[i], &raws[i]);
    }
    stoa_value values[2] = {{valued ? columns[spawn.column] : NULL, raws, shared ? 0 : sizeof *raws}};
    stoa_spawn_desc desc = {.prefab = prefabs[spawn.prefab],
                            .with = with,
                            .values = shared ? values : NULL,
                            .arrays = shared ? NULL : values,
                            .parent = spawn.parent ? spawn.parent->handle : 0,
                            .scene = spawn.scene};

    bool refused = spawn_refusal(&spawn) != STOA_OK;
    // Leaving out what says nothing lets a single spawn take the shortcuts.
    if (count == 1 && !refused) {
        if (!with[0]) desc.with = NULL;
        desc.values = valued ? values : NULL;
        desc.arrays = NULL;
        if (desc.scene == stoa_current_scene(model.world)) desc.scene = 0;
    }
    spawning *outer = current_spawn;
    current_spawn = &spawn;
    begin_mount();
    if (count == 1) handles[0] = stoa_spawn_(model.world, &desc);
    uint32_t spawned = count == 1 ? handles[0] != 0 : stoa_spawn_entities(model.world, count, handles, &desc);
    for (uint32_t i = 0; i < spawned && !(spawn.shape & HOOKED); i++) record_birth(&spawn, handles[i]);
    model.mount_depth--;
    current_spawn = outer;

    // A hook may have destroyed the parent or unloaded the scene half way.
    CHECK(spawned == count || spawn_refusal(&spawn));
    CHECK(!refused || !spawned);
    EXPECT(spawned == count ? STOA_OK : spawn_refusal(&spawn));
    CHECK_EQUAL(spawn.born, spawned);
    for (uint32_t i = 0; i < spawned; i++) CHECK(thing_of(handles[i]));
    for (uint32_t i = spawned; i < count; i++) discard(spawn.column, spawn.values[i]);
    free(spawn.values);
    free(raws);
    free(handles);
}

static void destroy(thing *it) {
    it->destroyed = true;
    clean_up_pairs();
    stoa_destroy(model.world, it->handle);
}

static void attach(thing *it, thing *parent) {
    bool cycle = parent == it, alive = is_alive(it);
    for (const thing *up = parent; up->parent; up = &model.things[up->parent]) cycle |= up->parent == slot_of(it);
    stoa_code code = !alive                       ? STOA_OK
                     : !is_alive(parent)          ? STOA_ERROR_STALE_ENTITY
                     : parent->scene != it->scene ? STOA_ERROR_SCENE_MISMATCH
                     : cycle                      ? STOA_ERROR_HIERARCHY_CYCLE
                                                  : STOA_OK;
    CHECK_EQUAL(stoa_attach(model.world, it->handle, parent->handle), alive && !code);
    EXPECT(code);
    if (!alive || code || it->parent == slot_of(parent)) return;
    it->parent = slot_of(parent);
    it->order = ++model.last_order;
}

static void detach(thing *it) {
    CHECK_EQUAL(stoa_detach(model.world, it->handle), is_alive(it));
    if (is_alive(it)) it->parent = 0;
}

// Adds a component that the entity lacks: by stoa_put() of `column`, or plainly if that is COLUMNS.
static void add(thing *it, uint32_t part, uint32_t column) {
    bool allowed = is_open(it->prefab) && is_alive(it), put = column < COLUMNS;
    int64_t value = put && allowed ? random_value(column) : 0;
    begin_gain(it, allowed ? closure(part) & ~it->shape : 0);
    if (allowed && put) model_write(it, column, value);
    raw given;
    encode(column, value, &given);
    bool added = put ? stoa_put_cell(model.world, it->handle, columns[column], &given)
                     : stoa_add_component(model.world, it->handle, parts[part], NULL);
    model.mount_depth--;
    CHECK_EQUAL(added, (it->shape & BIT(part)) != 0);
    EXPECT(is_open(it->prefab) ? STOA_OK : STOA_ERROR_SEALED_PREFAB);
}

static void remove_part(thing *it, uint32_t part) {
    bool present = it->shape & BIT(part), alive = is_alive(it);
    stoa_code code = STOA_OK;
    if (present && alive && part == BODY && it->shape & BIT(SPIRIT)) code = STOA_ERROR_COMPONENT_REQUIRED;
    if (present && !is_open(it->prefab)) code = STOA_ERROR_SEALED_PREFAB;
    uint32_t lost = present && alive && !code ? BIT(part) & ~it->removing : 0;
    it->removing |= lost;
    stoa_remove_component(model.world, it->handle, parts[part]);
    EXPECT(code);
    it->removing &= ~lost;
    it->shape &= ~lost;
    CHECK(!(it->mounted & lost));
}

static void toggle(thing *it, uint32_t part) {
    if (it->shape & BIT(part)) {
        remove_part(it, part);
    } else {
        add(it, part, COLUMNS);
    }
}

static stoa_code access_refusal(const thing *it, uint32_t column) {
    return !has_column(it, column) ? STOA_ERROR_MISSING_COMPONENT
           : is_held(it, column)   ? STOA_ERROR_COLUMN_HELD
                                   : STOA_OK;
}

static void set(thing *it, uint32_t column, bool put) {
    if (put && !has_column(it, column)) {
        add(it, part_of[column], column);
        return;
    }
    stoa_code code = access_refusal(it, column);
    int64_t value = random_value(column);
    raw given;
    encode(column, value, &given);
    CHECK_EQUAL((put ? stoa_put_cell : stoa_set_cell)(model.world, it->handle, columns[column], &given), !code);
    // The check for lost updates remembers only a few reads, so it may or may not speak. The write lands anyway.
    bool suspect = !code && cell_of(it, column)->settled != cell_of(it, column)->pending;
    stoa_code raised = stoa_take_error(model.world).code;
    CHECK(raised == code || (suspect && raised == STOA_ERROR_LOST_UPDATE));
    if (code) {
        discard(column, value);
    } else {
        model_write(it, column, value);
    }
}

static void update(thing *it, uint32_t column) {
    stoa_code code = access_refusal(it, column);
    if (!code && column != X && column != Y && column != BIG) code = STOA_ERROR_WRONG_ACCESS;
    void *place = stoa_update_cell(model.world, it->handle, columns[column]);
    EXPECT(code);
    if (code) return;
    CHECK_EQUAL(decode(column, place), cell_of(it, column)->pending);
    int64_t value = random_value(column);
    memcpy(place, &value, columns[column]->kind->size);
    model_write(it, column, value);
}

static void get(thing *it, uint32_t column) {
    raw spare;
    int64_t value = decode(column, stoa_get_cell(model.world, it->handle, columns[column], &spare));
    bool present = has_column(it, column);
    CHECK_EQUAL(value, present ? cell_of(it, column)->settled : default_of(NO_PREFAB, column));
    EXPECT(present ? STOA_OK : STOA_ERROR_MISSING_COMPONENT);
    stoa_pending_cell(model.world, it->handle, columns[column], &spare);
    EXPECT(access_refusal(it, column));
}

static void load_or_unload(void) {
    uint32_t at = 1 + below(MOST_SCENES - 1);
    if (!model.scenes[at].id) {
        stoa_scene_id expected = model.scenes[at].id = ++model.last_scene;
        model.scenes[at].leaving = false;
        CHECK_EQUAL(stoa_load(model.world, Cave), expected);
    } else if (one_in(2)) {
        bool first = !model.scenes[at].leaving;
        model.scenes[at].leaving = true;
        stoa_unload_scene(model.world, model.scenes[at].id);
        if (first) model.scenes[at].id = 0;
        clean_up_pairs();
    }
}

// Destroys or reshapes half, nearly all or all of a prefab's entities, so that tables shrink and empty.
static void sweep(bool destroying) {
    static const uint32_t spared_in_100[] = {50, 3, 0};
    uint32_t prefab = destroying ? below(PREFABS) : one_in(2) ? GOLEM : NO_PREFAB;
    uint32_t part = below(PARTS), spared = spared_in_100[below(3)];
    for (uint32_t i = 0, count = model.count; i < count; i++) {
        if (nth_thing(i)->prefab != prefab || below(100) < spared) continue;
        if (destroying) {
            destroy(nth_thing(i));
        } else {
            toggle(nth_thing(i), part);
        }
    }
}

// Makes a chain of the latest entities, to get past STOA_DEEP.
static void chain(void) {
    for (uint32_t i = model.count - 1, left = 12; i && left; i--, left--) attach(nth_thing(i), nth_thing(i - 1));
}

static void change_structure(thing *it) {
    uint32_t room = model.count < model.population ? model.population - model.count : 0, roll = below(100);
    if (roll < 18) {
        spawn_some(1);
    } else if (roll < 24) {
        spawn_some(1 + below(1 + (one_in(2) ? room : room / 64)));
    } else if (roll < 36) {
        destroy(it);
    } else if (roll < 50) {
        attach(it, pick());
    } else if (roll < 55) {
        detach(it);
    } else if (roll < 78) {
        toggle(it, below(PARTS));
    } else if (roll < 88) {
        set(it, below(COLUMNS), true);
    } else if (roll < 94) {
        load_or_unload();
    } else if (roll < 96) {
        if (!model.nesting || one_in(4)) change_in_batch();
    } else if (roll < 99) {
        if (!model.nesting || one_in(4)) sweep(!room || one_in(2));
    } else {
        chain();
    }
}

static void operate_on(thing *it) {
    uint32_t roll = below(model.late ? 50 : 130), column = below(COLUMNS);
    if (roll < 18) {
        set(it, column, false);
    } else if (roll < 30) {
        update(it, column);
    } else if (roll < 38) {
        get(it, column);
    } else if (roll < 50) {
        random_walk();
    } else if (roll < 100) {
        change_structure(it);
    } else {
        change_pairs(it);
    }
    compare_thing(it);
    EXPECT(STOA_OK);
}

void operate(void) {
    if (model.count) {
        operate_on(pick());
    } else if (!model.late) {
        spawn_some(1);
    }
}

static void operate_inside(thing *subject) {
    while (model.fuel && model.nesting < 4 && one_in(2)) {
        model.fuel--;
        model.nesting++;
        if (subject && one_in(2)) {
            operate_on(subject);
        } else {
            operate();
        }
        model.nesting--;
    }
}

void maybe_operate(void) {
    operate_inside(NULL);
}

static uint32_t hooked_part(stoa_world *world) {
    return stoa_current_component(world) == STOA_REF(Owner) ? BIT(OWNER) : BIT(SPIRIT);
}

void on_mount(stoa_world *world, stoa_entity entity) {
    thing *it = thing_of(entity);
    if (!it) it = record_birth(current_spawn, entity);
    CHECK(it->shape & ~it->mounted & hooked_part(world));
    it->mounted |= hooked_part(world);
    compare_thing(it);
    operate_inside(it);
}

void on_unmount(stoa_world *world, stoa_entity entity) {
    thing *it = thing_of(entity);
    CHECK(it && it->mounted & hooked_part(world));
    it->mounted &= ~hooked_part(world);
    compare_thing(it);
    operate_inside(it);
}

void on_load(stoa_world *world, stoa_scene_id scene) {
    CHECK(scene == model.last_scene && stoa_current_scene(world) == scene);
    maybe_operate();
}

void on_unload(stoa_world *world, stoa_scene_id scene) {
    CHECK(stoa_scene_loaded(world, scene));
    maybe_operate();
}

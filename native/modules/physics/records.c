// The layer's memory: lists, pools of records, and a solver for each scene.
#include "layer.h"

#include <stdlib.h>

enum {
    BLOCK_RECORDS = 32,
    BLOCK_HEADER = 16,
    // A b2World, and a first block of each size in its allocator.
    SPACE_BYTES = 384 << 10,
    // A few more blocks, or a chain's points twice over.
    SPARE_BYTES = 96 << 10,
    CONTACTS_AT_ONCE = 64,
};

static const size_t load_bytes[STOA_LOAD_SORTS] = {[STOA_LOAD_BODY] = 256,
                                                   [STOA_LOAD_SHAPE] = 640,
                                                   [STOA_LOAD_JOINT] = 384,
                                                   [STOA_LOAD_CONTACT] = 576,
                                                   [STOA_LOAD_CANDIDATE] = 24};

// The part of that which Box2D may ask for in one piece: a step's scratch, or a larger tree or list beside the old one.
static const size_t sudden_bytes[STOA_LOAD_SORTS] = {[STOA_LOAD_BODY] = 48,
                                                     [STOA_LOAD_SHAPE] = 192,
                                                     [STOA_LOAD_JOINT] = 8,
                                                     [STOA_LOAD_CONTACT] = 256,
                                                     [STOA_LOAD_CANDIDATE] = 8};

// Box2D allocates with no context. A wasm module has one world, and its helper threads no storage of their own.
#ifdef __wasm__
static stoa_world *solving_world;
#else
static _Thread_local stoa_world *solving_world;
#endif

void *stoa_solver_allocate(size_t size) {
    return stoa_allocate_prepaid(solving_world, size);
}

void stoa_solver_free(void *memory) {
    stoa_release(solving_world, memory);
}

// A charge is refused while the kernel still has room to go on, which an allocation is not.
static void *allocate_spare(stoa_world *world, size_t size) {
    if (!stoa_charge(world, size)) return NULL;
    stoa_refund(world, size);
    return stoa_allocate(world, size);
}

bool stoa_grow_list(stoa_physics_layer *layer, void *items, uint32_t *capacity, uint32_t wanted, size_t size) {
    // Without the bundle, the layer is a stand-in that nothing would free.
    if (!stoa_has_state(layer->world, &stoa_kind_stoa_physics_state)) return false;
    uint32_t grown = *capacity ? *capacity : 16;
    while (grown < wanted) grown *= 2;
    uint8_t *old, *fresh = allocate_spare(layer->world, grown <= SIZE_MAX / size ? grown * size : SIZE_MAX);
    if (!fresh) return false;
    memcpy(&old, items, sizeof old);
    memset(fresh, 0, grown * size);
    if (old) memcpy(fresh, old, *capacity * size);
    stoa_release(layer->world, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}

static void push_link(void **list, void *item) {
    memcpy(item, list, sizeof *list);
    *list = item;
}

static void *pop_link(void **list) {
    void *item = *list;
    memcpy(list, item, sizeof *list);
    return item;
}

void *stoa_take_record(stoa_physics_layer *layer, stoa_record_pool *pool, size_t size) {
    if (!pool->free) {
        uint8_t *block = allocate_spare(layer->world, BLOCK_HEADER + BLOCK_RECORDS * size);
        if (!block) return NULL;
        push_link(&pool->blocks, block);
        for (size_t i = BLOCK_RECORDS; i-- > 0;) push_link(&pool->free, block + BLOCK_HEADER + i * size);
    }
    return memset(pop_link(&pool->free), 0, size);
}

void stoa_return_record(stoa_record_pool *pool, void *record) {
    push_link(&pool->free, record);
}

stoa_parts *stoa_own_parts(stoa_physics_layer *layer, stoa_entity entity) {
    return stoa_make_room(layer, layer->parts, (uint32_t)entity + 1) ? &layer->parts.items[(uint32_t)entity] : NULL;
}

// Box2D can't be refused, and what was charged for it may not be there: the heap may be in small pieces, or the game's
// own malloc() may have taken it. So the heap is asked just before Box2D asks.
static bool heap_has_room(const stoa_space *space, size_t more) {
    size_t bytes = SPARE_BYTES + more;
    for (int sort = 0; sort < STOA_LOAD_SORTS; sort++) bytes += space->allowed[sort] * sudden_bytes[sort];
    void *volatile room = malloc(bytes);
    bool found = room;
    free(room);
    if (found) return true;
    // This has the world give back what it can spare, or else raises the error.
    room = stoa_allocate(space->layer->world, bytes);
    found = room;
    stoa_release(space->layer->world, room);
    return found;
}

// Box2D keeps what it has once needed, so only the most that there has been of each sort counts.
static bool allow(stoa_space *space, stoa_load_sort sort, uint32_t count) {
    uint32_t more = count > space->allowed[sort] ? count - space->allowed[sort] : 0;
    uint64_t bytes = (uint64_t)more * load_bytes[sort];
    if (more && !stoa_charge(space->layer->world, bytes < INT32_MAX ? (size_t)bytes : SIZE_MAX)) return false;
    if (!heap_has_room(space, (size_t)bytes)) {
        stoa_refund(space->layer->world, (size_t)bytes);
        return false;
    }
    space->allowed[sort] += more;
    return true;
}

bool stoa_space_take(stoa_space *space, stoa_load_sort sort, uint32_t count) {
    if (!allow(space, sort, space->used[sort] + count)) return false;
    space->used[sort] += count;
    return true;
}

bool stoa_space_may_step(const stoa_space *space) {
    // Box2D has scratch of its own for a step as small as this.
    bool small =
        space->allowed[STOA_LOAD_CONTACT] + space->allowed[STOA_LOAD_BODY] + space->allowed[STOA_LOAD_JOINT] < 384;
    return small || heap_has_room(space, 0);
}

bool stoa_space_admits(stoa_space *space, uint32_t contacts) {
    return contacts <= space->allowed[STOA_LOAD_CONTACT] ||
           allow(space, STOA_LOAD_CONTACT, contacts + CONTACTS_AT_ONCE - 1);
}

bool stoa_may_list_candidates(const stoa_collider *collider, uint32_t count) {
    return allow(collider->body->space, STOA_LOAD_CANDIDATE, count);
}

stoa_space *stoa_space_for(stoa_physics_layer *layer, stoa_scene_id scene) {
    stoa_space **link = &layer->spaces;
    for (; *link; link = &(*link)->next) {
        if ((*link)->scene == scene) return *link;
    }
    if (!stoa_charge(layer->world, SPACE_BYTES)) return NULL;
    stoa_space *space = stoa_allocate(layer->world, sizeof *space);
    if (space) *space = (stoa_space){.layer = layer, .scene = scene};
    stoa_solver *solver = space && heap_has_room(space, SPACE_BYTES) ? stoa_solver_create(space) : NULL;
    if (!solver) {
        stoa_release(layer->world, space);
        stoa_refund(layer->world, SPACE_BYTES);
        return NULL;
    }
    space->solver = solver;
    stoa_solver_set_gravity(solver, stoa_in_metres(layer, layer->settings.gravity_x, layer->settings.gravity_y));
    return *link = space;
}

static void free_space(stoa_world *world, stoa_space **link) {
    stoa_space *space = *link;
    *link = space->next;
    stoa_solver_destroy(space->solver);
    stoa_refund(world, SPACE_BYTES);
    for (int sort = 0; sort < STOA_LOAD_SORTS; sort++) stoa_refund(world, space->allowed[sort] * load_bytes[sort]);
    stoa_release(world, space);
}

void stoa_free_unloaded_spaces(stoa_physics_layer *layer) {
    for (stoa_space **link = &layer->spaces; *link;) {
        if ((*link)->body_count || stoa_scene_loaded(layer->world, (*link)->scene)) {
            link = &(*link)->next;
        } else {
            free_space(layer->world, link);
        }
    }
}

static void free_layer(stoa_world *world, void *object) {
    stoa_physics_layer *layer = object;
    solving_world = world;
    while (layer->spaces) free_space(world, &layer->spaces);
    stoa_record_pool *pools[] = {&layer->body_pool, &layer->collider_pool, &layer->joint_pool, &layer->pair_pool};
    for (size_t i = 0; i < 4; i++) {
        while (pools[i]->blocks) stoa_release(world, pop_link(&pools[i]->blocks));
    }
    void *lists[] = {layer->parts.items,  layer->due.items,     layer->mass_dirty.items,
                     layer->nested.items, layer->pushes.items,  layer->points.items,
                     layer->pairs.items,  layer->buckets.items, (void *)layer->loaded.data};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) stoa_release(world, lists[i]);
}

typedef stoa_physics_layer stoa_physics_state;
STOA_SCRATCH(stoa_physics_state, free_layer, .save = stoa_save_layer, .load = stoa_load_layer);

stoa_physics_layer *stoa_layer_of(stoa_world *world) {
    stoa_physics_layer *layer = stoa_state(world, stoa_physics_state);
    if (!layer->world) {
        layer->world = world;
        stoa_fill_default(STOA_KIND(Physics), &layer->settings);
    }
    if (solving_world != layer->world) solving_world = layer->world;
    return layer;
}

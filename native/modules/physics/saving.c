// Physics in a save. Columns have nearly all of it, and the solver is built again from them. The rest is the pushes
// that wait for a step, and the pairs that have entered, each of which must still get its one exit.
#include "layer.h"

// It has no padding.
typedef struct saved_push {
    stoa_entity entity;
    stoa_vec2 linear, point;
    float angular;
    uint16_t at_point, lasts;
} saved_push;

void stoa_save_layer(stoa_world *world, const void *state) {
    const stoa_physics_layer *layer = state;
    uint32_t count = stoa_tick(world) == layer->pushes_tick ? layer->pushes.count : 0;
    stoa_save_bytes(world, &count, sizeof count);
    for (uint32_t i = 0; i < count; i++) {
        const stoa_push *push = &layer->pushes.items[i];
        saved_push saved = {push->entity, push->linear, push->point, push->angular, push->at_point, push->lasts};
        stoa_save_bytes(world, &saved, sizeof saved);
    }
    stoa_save_pairs(layer);
}

void *stoa_load_layer(stoa_world *world, stoa_bytes bytes, void *state) {
    stoa_physics_layer *layer = state;
    uint32_t count = 0;
    if (bytes.size < sizeof count) return NULL;
    memcpy(&count, bytes.data, sizeof count);
    uint64_t pairs_at = sizeof count + (uint64_t)count * sizeof(saved_push);
    if (pairs_at > bytes.size || (bytes.size - pairs_at) % sizeof(stoa_saved_pair)) return NULL;
    uint8_t *copy = stoa_allocate(world, bytes.size);
    if (copy) layer->loaded = (stoa_bytes){memcpy(copy, bytes.data, bytes.size), bytes.size};
    return copy ? layer : NULL;
}

// Box2D looks for contacts only around bodies that are awake, and a step of no time moves nothing.
static void find_contacts(stoa_physics_layer *layer) {
    for (int awake = 1; awake >= 0; awake--) {
        for (uint32_t slot = 0; slot < layer->parts.capacity; slot++) {
            const stoa_body *body = layer->parts.items[slot].body;
            if (body && body->solid && !body->state.awake) stoa_solver_set_awake(body->solid, awake);
        }
        for (stoa_space *space = layer->spaces; awake && space; space = space->next) {
            if (stoa_space_may_step(space)) stoa_solver_step(space->solver, 0, 0, 0);
        }
    }
}

void stoa_rebuild_layer(stoa_world *world, uint32_t version STOA_UNUSED_) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    layer->rebuilding = true;
    stoa_sync_layer(layer);
    layer->rebuilding = false;
    const uint8_t *at = layer->loaded.data;
    uint32_t count = 0;
    if (at) memcpy(&count, at, sizeof count);
    size_t offset = sizeof count;
    for (saved_push push; count--; offset += sizeof push) {
        memcpy(&push, at + offset, sizeof push);
        if (!stoa_has(world, push.entity, RigidBody)) continue;
        stoa_add_push(world, "a saved push",
                      (stoa_push){push.entity, push.linear, push.point, push.angular, push.at_point, push.lasts});
    }
    for (stoa_saved_pair pair; at && offset < layer->loaded.size; offset += sizeof pair) {
        memcpy(&pair, at + offset, sizeof pair);
        stoa_load_pair(layer, &pair);
    }
    stoa_release(world, (void *)at);
    layer->loaded = (stoa_bytes){0};
    find_contacts(layer);
}

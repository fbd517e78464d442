// The part of the kernel that is compiled into a game, since a call would cost more than its work. Nothing here is for
// a game's own use.
#pragma once

#include "stoa/base.h"

// An entity index: its generation, and flags with a link above them.
typedef struct stoa_slot_ {
    uint32_t generation, state;
} stoa_slot_;

enum {
    STOA_EXISTS_ = 1,
    STOA_DYING_ = 2,
    STOA_MAY_RESHAPE_ = 2,
};

// The first members of a world. `dying` has room for every slot, so that a destroy cannot fail.
#define STOA_WORLD_FRONT_             \
    stoa_slot_ *slots;                \
    uint32_t *dying;                  \
    uint32_t slot_count, dying_count; \
    uint32_t rights

typedef struct stoa_world_front_ {
    STOA_WORLD_FRONT_;
} stoa_world_front_;

struct stoa_value;
stoa_entity stoa_spawn_prefab_(stoa_world *world, const stoa_component *prefab, const struct stoa_value *values);
void stoa_destroy_checked_(stoa_world *world, stoa_entity entity);

static inline bool stoa_is_alive_(const stoa_world *world, stoa_entity entity) {
    const stoa_world_front_ *front = (const stoa_world_front_ *)world;
    uint32_t slot = (uint32_t)entity;
    return slot < front->slot_count && front->slots[slot].generation == (uint32_t)(entity >> 32) &&
           (front->slots[slot].state & (STOA_EXISTS_ | STOA_DYING_)) == STOA_EXISTS_;
}

// Whether the running code may reshape an entity, which is alive and has no flag but those that are `allowed`.
static inline bool stoa_is_plain_(const stoa_world_front_ *front, stoa_entity entity, uint32_t allowed) {
    uint32_t slot = (uint32_t)entity;
    return front->rights >= STOA_MAY_RESHAPE_ && slot < front->slot_count &&
           front->slots[slot].generation == (uint32_t)(entity >> 32) &&
           (front->slots[slot].state & ~allowed) == STOA_EXISTS_;
}

// Destroys an entity if it has no links and no change under way.
static inline bool stoa_destroy_plain_(stoa_world *world, stoa_entity entity) {
    stoa_world_front_ *front = (stoa_world_front_ *)world;
    if (!stoa_is_plain_(front, entity, 0)) return false;
    uint32_t slot = (uint32_t)entity, *state = &front->slots[slot].state, *dying = front->dying;
    dying[front->dying_count++] = slot;
    *state = STOA_EXISTS_ | STOA_DYING_;
    return true;
}

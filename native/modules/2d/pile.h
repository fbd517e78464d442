// Arrays that keep their memory from one step or snapshot to the next.
#pragma once

#include "stoa/stoa.h"

/// Starts as zero.
typedef struct stoa_pile {
    void *items;
    uint32_t count, capacity;
} stoa_pile;

/// Makes room for `more` items of `each` bytes. Failure is a coded error, and gives false.
static inline bool stoa_pile_reserve(stoa_world *world, stoa_pile *pile, size_t more, size_t each) {
    if (pile->capacity - pile->count >= more) return true;
    size_t capacity = (pile->count + more) * 3 / 2;
    void *items = stoa_allocate(world, capacity * each);
    if (!items) return false;
    if (pile->count) memcpy(items, pile->items, pile->count * each);
    stoa_release(world, pile->items);
    pile->items = items;
    pile->capacity = (uint32_t)capacity;
    return true;
}

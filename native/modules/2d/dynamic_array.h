// Arrays that keep their memory from one step or snapshot to the next.
#pragma once

#include "stoa/stoa.h"

/// Starts as zero.
typedef struct stoa_dynamic_array {
    void *items;
    uint32_t count, capacity;
} stoa_dynamic_array;

/// Makes room for `more` items of `each` bytes. Failure is a coded error, and gives false.
static inline bool stoa_dynamic_array_reserve(stoa_world *world, stoa_dynamic_array *array, size_t more, size_t each) {
    if (array->capacity - array->count >= more) return true;
    size_t capacity = (array->count + more) * 3 / 2;
    void *items = stoa_allocate(world, capacity * each);
    if (!items) return false;
    if (array->count) memcpy(items, array->items, array->count * each);
    stoa_release(world, array->items);
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

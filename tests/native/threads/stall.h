// Stalls for the reading thread. They are measured in the world's advances, so they also prove that it never waits.
// The counters are relaxed: they must not give the two threads an ordering that the kernel failed to.
#pragma once

#include "support/check.h"

#include <sched.h>

static uint32_t advances;
static bool reader_done;

static inline uint32_t below(uint32_t *random, uint32_t limit) {
    *random = *random * 1664525u + 1013904223u;
    return (uint32_t)((uint64_t)*random * limit >> 32);
}

static inline void stall_for(uint32_t count) {
    uint32_t start = __atomic_load_n(&advances, __ATOMIC_RELAXED);
    while (__atomic_load_n(&advances, __ATOMIC_RELAXED) - start < count) sched_yield();
}

/// Mostly no stall or a short one, and now and then one that lets the writer lap every buffer many times.
static inline void stall_at_random(uint32_t *random) {
    static const uint32_t lengths[] = {0, 0, 0, 0, 1, 1, 2, 3, 5, 24};
    stall_for(lengths[below(random, sizeof lengths / sizeof *lengths)]);
}

/// The writer's loop condition.
static inline bool keep_advancing(void) {
    __atomic_fetch_add(&advances, 1, __ATOMIC_RELAXED);
    sched_yield();
    return !__atomic_load_n(&reader_done, __ATOMIC_RELAXED);
}

static inline void *finish_reading(void) {
    __atomic_store_n(&reader_done, true, __ATOMIC_RELAXED);
    return NULL;
}

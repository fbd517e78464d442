// A million positions that gain velocity × dt. A step of 1/64 s and small whole velocities keep every sum exact, so
// each contender's result can be checked to the bit.
#pragma once

#include "../export.h"

#include <stdint.h>

enum {
    MOVERS = 1000000,
    NUDGED = 1000,
    PICKED = 100000,
    STEPS_PER_SECOND = 64
};

static inline float velocity_x(uint32_t mover) {
    return (float)(mover % 7);
}

static inline float velocity_y(uint32_t mover) {
    return (float)(mover % 5);
}

/// The nth of a random sequence of movers.
static inline uint32_t pick(uint32_t nth) {
    uint32_t bits = nth * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return (bits ^ bits >> 13) % MOVERS;
}

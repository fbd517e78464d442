// A million positions that gain velocity × dt. A step of 1/64 s and small whole velocities keep every sum exact, so
// each contender's result can be checked to the bit.
#pragma once

#include "../export.h"

#include <stdint.h>

enum {
    MOVERS = 1000000,
    STEPS_PER_SECOND = 64
};

static inline float velocity_x(uint32_t mover) {
    return (float)(mover % 7);
}

static inline float velocity_y(uint32_t mover) {
    return (float)(mover % 5);
}

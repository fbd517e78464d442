// Things move, and some of them expire.
#include "arena.h"

STOA_SYSTEM(travel, Velocity, (rewrite, Transform, x), (rewrite, Transform, y), (pending, Velocity, x, vx),
            (pending, Velocity, y, vy)) {
    for (uint32_t i = 0; i < it.count; i++) {
        next_x[i] = x[i] + vx[i] * it.dt;
        next_y[i] = y[i] + vy[i] * it.dt;
    }
}

STOA_SYSTEM(expire, Fleeting, (rewrite, Fleeting, age), (read, Fleeting, life)) {
    for (uint32_t i = 0; i < it.count; i++) {
        next_age[i] = age[i] + it.dt;
        if (next_age[i] >= life[i]) stoa_destroy(world, it.entities[i]);
    }
}

STOA_BUNDLE(motion, .systems = STOA_LIST(travel, expire));

// 100,000 walkers, each of which changes at every step. Only a few are drawn, so that software WebGL keeps up.
#include "stoa/2d.h"

enum {
    WALKERS = 100000,
    DRAWN = 50
};

STOA_COMPONENT(Position, (f32, x), (f32, y));
STOA_COMPONENT(Velocity, (f32, x), (f32, y));
STOA_COMPONENT(Health, (i32, hp, 100));
STOA_PREFAB(Walker, (u32, age), .has = STOA_LIST(Position, Velocity, Health));
STOA_PREFAB(Lamp, .has = STOA_LIST(Sprite), .values = STOA_VALUES((Sprite.shape, Shape_glow), (Sprite.width, 8)));

STOA_SYSTEM(walk, Walker, (update, Position, x), (update, Position, y), (update, Velocity, x, vx),
            (update, Velocity, y, vy), (update, Health, hp), (update, Walker, age)) {
    for (uint32_t i = 0; i < it.count; i++) {
        vx[i] -= x[i] * it.dt;
        vy[i] -= y[i] * it.dt;
        x[i] += vx[i] * it.dt;
        y[i] += vy[i] * it.dt;
        hp[i] = hp[i] > 0 ? hp[i] - 1 : 100;
        age[i]++;
    }
}

static void populate(stoa_world *world) {
    for (int i = 0; i < WALKERS; i++) {
        float x = stoa_random_between(world, -100, 100), y = stoa_random_between(world, -100, 100);
        stoa_spawn(world, Walker, .values = STOA_VALUES((Position.x, x), (Velocity.y, y), (Health.hp, i % 100)));
        if (i < DRAWN) stoa_spawn(world, Lamp, .values = STOA_VALUES((Transform.x, x), (Transform.y, y)));
    }
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Walker, Lamp), .systems = STOA_LIST(walk),
          .on_start = populate);

// 100,000 textured sprites that cross a canvas of 256 by 256. tests/bench/pages/dots.js gives PixiJS the same ones.
#include "stoa/2d.h"

enum {
    BIRDS = 100000,
    EDGE = 127, // no centre is further from the middle
    FIELD = 2 * EDGE,
};

STOA_IMAGE(dot, "dot.png");
STOA_PREFAB(Bird, (f32, vx), (f32, vy), .has = STOA_LIST(Sprite), .values = STOA_VALUES(STOA_USE(Sprite.texture, dot)));

STOA_SYSTEM(fly, Bird, (update, Transform, x), (update, Transform, y), (read, Bird, vx), (read, Bird, vy)) {
    for (uint32_t i = 0; i < it.count; i++) {
        float across = x[i] + vx[i], up = y[i] + vy[i];
        x[i] = across >= EDGE ? across - FIELD : across;
        y[i] = up <= -EDGE ? up + FIELD : up;
    }
}

static void populate(stoa_world *world) {
    for (int i = 0; i < BIRDS; i++) {
        stoa_spawn(world, Bird,
                   .values = STOA_VALUES((Transform.x, (float)(i % 251 - EDGE)), (Transform.y, (float)(EDGE - i % 241)),
                                         (Bird.vx, (float)(1 + i % 3)), (Bird.vy, (float)(-1 - i % 2))));
    }
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Bird), .systems = STOA_LIST(fly), .on_start = populate,
          .max_steps = 1);

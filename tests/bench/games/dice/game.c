// 100,000 lit boxes of many colours that move and spin, all in view. tests/bench/pages/dice.js gives three.js the same.
#include "stoa/3d.h"

enum {
    DICE = 100000,
    EDGE = 127,
};

STOA_PREFAB(Die, (f32, vx), (f32, vy), (f32, spin), .has = STOA_LIST(Model));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera3D, Light3D),
            .values = STOA_VALUES((Camera3D.projection, Projection_orthographic), (Camera3D.height, 256),
                                  (Transform3D.z, 500)));

STOA_ROW_SYSTEM(roll, Die, (update, Transform3D, x), (update, Transform3D, y), (update, Transform3D, qy),
                (update, Transform3D, qw), (read, Die, vx), (read, Die, vy), (read, Die, spin)) {
    float x = row->x + row->vx, y = row->y + row->vy;
    row->x = x >= EDGE ? x - 2 * EDGE : x;
    row->y = y >= EDGE ? y - 2 * EDGE : y;
    row->qy = stoa_sin(row->spin * (float)it.time / 2);
    row->qw = stoa_cos(row->spin * (float)it.time / 2);
}

static void populate(stoa_world *world) {
    stoa_spawn(world, Eye);
    for (uint32_t i = 0; i < DICE; i++) {
        stoa_spawn(world, Die,
                   .values = STOA_VALUES((Transform3D.x, (float)(i % 251) - EDGE),
                                         (Transform3D.y, (float)(i % 241) - EDGE), (Transform3D.z, (float)i / 250),
                                         (Die.vx, (float)(1 + i % 3)), (Die.vy, (float)(1 + i % 2)),
                                         (Die.spin, (float)(1 + i % 5)), (Model.tint, i * 0x9e3779u << 8 | 255)));
    }
}

STOA_GAME(.max_steps = 1, .bundles = STOA_LIST(stoa_3d), .prefabs = STOA_LIST(Die, Eye), .systems = STOA_LIST(roll),
          .on_start = populate);

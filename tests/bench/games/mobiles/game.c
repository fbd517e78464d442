// 2,500 trees of 1 + 3 + 9 + 27 turned and scaled nodes, each of which moves. tests/bench/cases/space.js gives three.js
// the same ones.
#include "../driver.h"

#include "stoa/3d.h"

STOA_PREFAB(Node, (f32, vx), (f32, vy), (f32, vz), .has = STOA_LIST(Transform3D));

STOA_ROW_SYSTEM(move, Node, (update, Transform3D, x), (update, Transform3D, y), (update, Transform3D, z),
                (read, Node, vx), (read, Node, vy), (read, Node, vz)) {
    row->x += row->vx * it.dt;
    row->y += row->vy * it.dt;
    row->z += row->vz * it.dt;
}

static stoa_entity nodes[100000];
static uint32_t node_count;

static void grow(stoa_world *world, stoa_entity parent, int depth) {
    uint32_t i = node_count++;
    nodes[i] =
        stoa_spawn(world, Node, .parent = parent,
                   .values = STOA_VALUES((Transform3D.x, (float)(i % 7)), (Transform3D.scale_y, 1 + (float)(i % 4) / 8),
                                         (Node.vx, (float)(i % 3)), (Node.vy, 1), (Node.vz, -(float)(i % 2))));
    stoa_set_rotation_3d(world, nodes[i], stoa_quat_euler((float)(i % 5), (float)(i % 11), 0));
    for (int child = 0; depth < 3 && child < 3; child++) grow(world, nodes[i], depth + 1);
}

static void plant(stoa_world *world) {
    while (node_count < sizeof nodes / sizeof *nodes) grow(world, 0, 0);
}

STOA_GAME(.bundles = STOA_LIST(stoa_3d), .prefabs = STOA_LIST(Node), .systems = STOA_LIST(move), .on_start = plant,
          .steps_per_second = 64);

void EXPORT(stoa_open)(void) {
    open_world(&stoa_game);
}

float EXPORT(world_x)(uint32_t node) {
    return stoa_get(bench_world, nodes[node], WorldTransform3D.x);
}

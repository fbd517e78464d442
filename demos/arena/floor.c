// An endless floor, made of one patch. A piece that falls too far behind the player goes round to the other side.
#include "arena.h"

enum {
    TILE = 160,
    TILES = 20, // along the patch's side
    PATCH = TILE * TILES,
};

STOA_COMPONENT(Scenery, .has = STOA_LIST(Sprite));
STOA_INSTANCE(Across, Sprite);
STOA_INSTANCE(Along, Sprite);

STOA_PREFAB(Tile, .has = STOA_LIST(Scenery, Across, Along),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.width, 5), (Sprite.tint, 0x3a4070ff),
                                  (Sprite.z, Z_FLOOR), (Across.width, TILE - 24), (Across.height, 1.5f),
                                  (Across.pivot_x, -12.0f / (TILE - 24)), (Across.tint, 0x3a407058),
                                  (Across.z, Z_FLOOR), (Along.width, 1.5f), (Along.height, TILE - 24),
                                  (Along.pivot_y, -12.0f / (TILE - 24)), (Along.tint, 0x3a407058), (Along.z, Z_FLOOR)));

STOA_PREFAB(Haze, .has = STOA_LIST(Scenery),
            .values = STOA_VALUES((Sprite.shape, Shape_glow), (Sprite.width, 1100), (Sprite.z, Z_FLOOR - 1)));

void lay_floor(stoa_world *world) {
    for (int row = 0; row < TILES; row++) {
        for (int column = 0; column < TILES; column++) {
            float x = (float)(column * TILE) - PATCH / 2.0f, y = (float)(row * TILE) - PATCH / 2.0f;
            stoa_spawn(world, Tile, .values = STOA_VALUES((Transform.x, x), (Transform.y, y)));
            if ((column + 2 * row) % 10 || row % 4 != 2) continue;
            stoa_spawn(world, Haze,
                       .values = STOA_VALUES((Transform.x, x), (Transform.y, y),
                                             (Sprite.tint, column < TILES / 2 ? 0x2a2470a0 : 0x143a66a0)));
        }
    }
}

STOA_SYSTEM(wrap_floor, Scenery, (read, Transform, x), (read, Transform, y)) {
    const stoa_vec2 centre = player_place(world);
    for (uint32_t i = 0; i < it.count; i++) {
        float dx = PATCH * stoa_round((centre.x - x[i]) / PATCH), dy = PATCH * stoa_round((centre.y - y[i]) / PATCH);
        if (dx != 0 || dy != 0) stoa_teleport(world, it.entities[i], (stoa_vec2){x[i] + dx, y[i] + dy});
    }
}

STOA_BUNDLE(flooring, .prefabs = STOA_LIST(Tile, Haze), .systems = STOA_LIST(wrap_floor));

// Three layers of 4,096 by 4,096 tiles, as tests/bench/pages/worlds.js describes them.
#include "stoa/tiles.h"

enum {
    SIDE = 4096,
    TILE = 16,
    LAYERS = 3,
    CHANGES = 100,
    SPEED = 8,
};

STOA_IMAGE(tiles, "tiles.png", .columns = 4);
STOA_PREFAB(Sheet, .has = STOA_LIST(TileLayer), .values = STOA_VALUES(STOA_USE(TileLayer.texture, tiles)));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera));
STOA_ARRAY(Sheets, entity, LAYERS);
STOA_STRUCT(Quilt, (Sheets, layers));

static uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    return x ^ x >> 15;
}

static void sew(stoa_world *world) {
    static uint32_t cells[SIDE * TILE];
    stoa_spawn(world, Eye);
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        stoa_entity sheet = stoa_spawn(world, Sheet, .values = STOA_VALUES((TileLayer.z, (float)layer)));
        stoa_state(world, Quilt)->layers[layer] = sheet;
        for (uint32_t row = 0; row < SIDE; row += TILE) {
            for (uint32_t i = 0; i < SIDE * TILE; i++) {
                uint32_t bits = scramble((layer * SIDE + row) * SIDE + i);
                cells[i] = layer && bits & 0x300 ? 0 : 1 + (bits & 3);
            }
            stoa_set_tiles(world, sheet, (stoa_cell){0, (int32_t)row}, SIDE, TILE, cells);
        }
    }
}

STOA_ROW_SYSTEM(scroll, Eye, (update, Transform, x), (update, Transform, y)) {
    const uint32_t tick = stoa_tick(world), across = tick * SPEED, down = across / 2;
    row->x = 640 + (float)across;
    row->y = -360 - (float)down;
    for (uint32_t i = 0; i < CHANGES; i++) {
        uint32_t bits = scramble(tick * CHANGES + i);
        stoa_set_tile(world, stoa_state(world, Quilt)->layers[i % LAYERS], (int32_t)(across / TILE + (bits >> 2) % 80),
                      (int32_t)(down / TILE + (bits >> 16) % 45), 1 + (bits & 3));
    }
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d, stoa_tiles), .states = STOA_KINDS(Quilt), .prefabs = STOA_LIST(Sheet, Eye),
          .systems = STOA_LIST(scroll), .on_start = sew);

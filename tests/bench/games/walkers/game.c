// The games of movers_5k and path_512, on the maps of tests/bench/pages/grounds.js.
#include "../driver.h"
#include "stoa/tiles.h"

enum {
    TILE = 16,
    SPEED = 90,
    JUMP = 300,
    MOST_CELLS = 512 * 512
};

static uint32_t cells[MOST_CELLS];
static stoa_entity ground;

STOA_PREFAB(Ground, .has = STOA_LIST(TileLayer, SolidTiles));
STOA_PREFAB(Walker, (f32, speed), (u32, beat), .has = STOA_LIST(Mover),
            .values = STOA_VALUES((Mover.width, 10), (Mover.height, 14), (Mover.gravity, 900)));

// Each turns at a wall, and jumps in one step of 64 if it is on the ground.
STOA_ROW_SYSTEM(wander, Walker, (update, Walker, speed), (read, Walker, beat), (read, Mover, wall),
                (read, Mover, grounded), (update, Mover, velocity_x), (update, Mover, velocity_y),
                .before = STOA_NAMES("stoa_move")) {
    if (row->wall) row->speed = (float)(-row->wall * SPEED);
    row->velocity_x = row->speed;
    if (row->grounded && (stoa_tick(world) + row->beat) % 64 == 0) row->velocity_y = JUMP;
}

STOA_GAME(.bundles = STOA_LIST(stoa_movers), .prefabs = STOA_LIST(Ground, Walker), .systems = STOA_LIST(wander));

void EXPORT(put_cell)(uint32_t index, uint32_t tile) {
    cells[index] = tile;
}

void EXPORT(open_map)(uint32_t columns, uint32_t rows) {
    open_world(&stoa_game);
    stoa_edit_begin(bench_world);
    ground = stoa_spawn(bench_world, Ground, .values = STOA_VALUES((TileLayer.area, {0, 0, columns, rows})));
    stoa_set_tiles(bench_world, ground, (stoa_cell){0, 0}, columns, rows, cells);
    stoa_edit_end(bench_world);
}

void EXPORT(add_walker)(float x, float y, uint32_t index) {
    stoa_edit_begin(bench_world);
    stoa_spawn(bench_world, Walker,
               .values = STOA_VALUES((Transform.x, x), (Transform.y, -y), (Walker.speed, index % 2 ? SPEED : -SPEED),
                                     (Walker.beat, index)));
    stoa_edit_end(bench_world);
}

float EXPORT(walker_place)(uint32_t index, uint32_t axis) {
    STOA_EACH(bench_world, walker, Walker) {
        if (!index--)
            return axis ? -stoa_get(bench_world, walker, Transform.y) : stoa_get(bench_world, walker, Transform.x);
    }
    return -1;
}

// Gives the steps that the path takes.
uint32_t EXPORT(find_way)(int32_t x, int32_t y, int32_t to_x, int32_t to_y, bool landmarks) {
    static stoa_cell path[MOST_CELLS];
    return stoa_tile_path(bench_world, ground, (stoa_cell){x, y}, (stoa_cell){to_x, to_y},
                          (stoa_path_options){.landmarks = landmarks}, path, MOST_CELLS) -
           1;
}

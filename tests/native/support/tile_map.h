// Maps of 16-unit tiles, drawn as text, whose bottom left corner is the origin.
#pragma once

#include "editing.h"
#include "stoa/tiles.h"

enum {
    WALL = 1,
    RAMP,
    LEDGE,
    CURB,
    STEEP,
    LADDER,
    SWAMP
};

#define NEW(component, ...) \
    stoa_spawn_entity(world, &(stoa_spawn_desc){.with = STOA_LIST(component), .values = STOA_VALUES(__VA_ARGS__)})

/// `/` and `\` are ramps, `-` is one-way, `_` is 4 high, `A` is too steep, `H` is a trigger and `~` costs 5.
static inline uint32_t tile_of(char letter) {
    const char *letters = " #/-_AH~", *found = strchr(letters, letter);
    return letter == '\\' ? RAMP | STOA_TILE_FLIP_X : found ? (uint32_t)(found - letters) : 0;
}

static inline stoa_entity open_map(stoa_world *world, const char *const *rows) {
    int32_t count = 0;
    while (rows[count]) count++;
    stoa_entity layer = NEW(TileLayer, (Transform.y, 16.0f * (float)count));
    for (int32_t row = 0; row < count; row++) {
        for (int32_t column = 0; rows[row][column]; column++)
            stoa_set_tile(world, layer, column, row, tile_of(rows[row][column]));
    }
#define ONLY(tile) (SolidTiles.first, tile), (SolidTiles.last, tile)
    NEW(SolidTiles, ONLY(WALL));
    NEW(SolidTiles, ONLY(RAMP), (SolidTiles.points, "0,0 16,0 16,16"));
    NEW(SolidTiles, ONLY(LEDGE), (SolidTiles.one_way, true));
    NEW(SolidTiles, ONLY(CURB), (SolidTiles.points, "0,0 0,4 16,4 16,0"));
    NEW(SolidTiles, ONLY(STEEP), (SolidTiles.points, "0,0 16,0 8,16"));
    NEW(SolidTiles, ONLY(LADDER), (SolidTiles.trigger, true), (SolidTiles.layers, 4));
#undef ONLY
    NEW(TileCost, (TileCost.first, SWAMP), (TileCost.last, SWAMP), (TileCost.cost, 5));
    settle(world);
    return layer;
}

#define MAP(...) open_map(world, STOA_NAMES(__VA_ARGS__))

STOA_PREFAB(Hero, .open = true, .has = STOA_LIST(Mover),
            .values = STOA_VALUES((Mover.width, 12), (Mover.offset_y, 8), (Mover.gravity, 900)));

/// It is 12 by 16, with its feet at its entity.
static inline stoa_entity hero_at(stoa_world *world, float x, float y) {
    return stoa_spawn(world, Hero, .values = STOA_VALUES((Transform.x, x), (Transform.y, y)));
}

#define X_OF(entity) stoa_get(world, entity, Transform.x)
#define Y_OF(entity) stoa_get(world, entity, Transform.y)

static inline void run_at(stoa_world *world, stoa_entity mover, float speed, int steps) {
    while (steps--) {
        stoa_set(world, mover, Mover.velocity_x, speed);
        take_steps(world, 1);
    }
}

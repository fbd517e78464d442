// Moving, textured sprites, all in view, of which every tenth root has a child. Each root lives for 50 steps,
// and is then replaced, unless nothing is to die.
#include "../driver.h"

#include "stoa/2d.h"
#include "stoa/protocol/draw_list.h"

enum {
    LIFE = 50
};

STOA_IMAGE(sheet, "sheet.png", .width = 128, .height = 128, .columns = 8, .rows = 8);
STOA_PREFAB(Spark, (f32, vx), (f32, vy), (u32, life), (bool, trailed), .has = STOA_LIST(Sprite),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet)));
STOA_PREFAB(Trail, .has = STOA_LIST(Sprite), .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet), (Transform.x, -8)));

static uint32_t sprites, deaths;
static bool mortal;

static void light(stoa_world *world, bool trailed, uint32_t life) {
    stoa_entity spark =
        stoa_spawn(world, Spark,
                   .values = STOA_VALUES((Transform.x, stoa_random_between(world, -630, 630)),
                                         (Transform.y, stoa_random_between(world, -350, 350)),
                                         (Spark.vx, stoa_random_between(world, -90, 90)),
                                         (Spark.vy, stoa_random_between(world, -90, 90)), (Spark.life, life)));
    if (!trailed) return;
    stoa_set(world, spark, Spark.trailed, true);
    stoa_spawn(world, Trail, .parent = spark);
}

STOA_ROW_SYSTEM(drift, Spark, (update, Transform, x), (update, Transform, y), (update, Spark, vx), (update, Spark, vy),
                (update, Spark, life)) {
    row->x += row->vx * it.dt;
    row->y += row->vy * it.dt;
    row->vx = stoa_abs(row->x) > 630 ? __builtin_copysignf(row->vx, -row->x) : row->vx;
    row->vy = stoa_abs(row->y) > 350 ? __builtin_copysignf(row->vy, -row->y) : row->vy;
    row->life += mortal ? UINT32_MAX : 0;
}

STOA_SYSTEM(renew, Spark, (pending, Spark, life), (read, Spark, trailed)) {
    for (uint32_t i = 0; i < it.count; i++) {
        if (life[i]) continue;
        stoa_destroy(world, it.entities[i]);
        light(world, stoa_bits_get(trailed, i), LIFE);
        deaths += 1 + (uint32_t)stoa_bits_get(trailed, i);
    }
}

static void populate(stoa_world *world) {
    for (uint32_t i = 0, roots = 0; i < sprites; i += roots++ % 10 ? 1 : 2)
        light(world, roots % 10 == 0, 1 + stoa_random_below(world, LIFE));
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Spark, Trail), .systems = STOA_LIST(drift, renew),
          .on_start = populate);

void EXPORT(stoa_open)(uint32_t count, bool dying) {
    sprites = count;
    mortal = dying;
    open_world(&stoa_game);
    set_canvas(1280, 720);
}

uint32_t EXPORT(stoa_deaths)(void) {
    return deaths;
}

uint32_t EXPORT(stoa_drawn)(void) {
    return ((const stoa_draw_list *)buffer_named(STOA_DRAW_LIST_NAME))->buffers->count;
}

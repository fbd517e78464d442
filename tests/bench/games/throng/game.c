// 200,000 textured sprites that wander inside a view of 1,280 by 720, at eight depths, and are sorted by y.
#include "../driver.h"

#include "stoa/2d.h"
#include "stoa/protocol/draw_list.h"

enum {
    WALKERS = 200000
};

STOA_IMAGE(sheet, "sheet.png", .width = 128, .height = 128, .columns = 8, .rows = 8);
STOA_PREFAB(Walker, (f32, vx), (f32, vy), .has = STOA_LIST(Sprite),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet)));

STOA_ROW_SYSTEM(wander, Walker, (update, Transform, x), (update, Transform, y), (update, Walker, vx),
                (update, Walker, vy)) {
    row->x += row->vx * it.dt;
    row->y += row->vy * it.dt;
    row->vx = stoa_abs(row->x) > 630 ? __builtin_copysignf(row->vx, -row->x) : row->vx;
    row->vy = stoa_abs(row->y) > 350 ? __builtin_copysignf(row->vy, -row->y) : row->vy;
}

static void gather(stoa_world *world) {
    stoa_state(world, Stage)->sort_by_y = true;
    for (uint32_t i = 0; i < WALKERS; i++) {
        uint32_t z = stoa_random_below(world, 8);
        stoa_spawn(world, Walker,
                   .values = STOA_VALUES((Transform.x, stoa_random_between(world, -630, 630)),
                                         (Transform.y, stoa_random_between(world, -350, 350)),
                                         (Walker.vx, stoa_random_between(world, -90, 90)),
                                         (Walker.vy, stoa_random_between(world, -90, 90)), (Sprite.z, (float)z),
                                         (Sprite.frame, (uint16_t)stoa_random_below(world, 64)),
                                         // The check reads the depth from it.
                                         (Sprite.tint, 0xff0000ff | z << 8)));
    }
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Walker), .systems = STOA_LIST(wander),
          .on_start = gather);

void EXPORT(stoa_open)(void) {
    open_world(&stoa_game);
    set_canvas(1280, 720);
}

// How many of the draw list's instances have an image, and follow the one before as they should.
uint32_t EXPORT(stoa_in_order)(void) {
    const stoa_draw_list *list = buffer_named(STOA_DRAW_LIST_NAME);
    const stoa_draw_instance *all = (const void *)((const char *)list + list->buffers->offset);
    const stoa_draw_detail *details = (const void *)((const char *)list + list->buffers[STOA_BUFFER_DETAILS].offset);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->buffers->count; i++) {
        bool follows =
            !i || all[i].tint > all[i - 1].tint || (all[i].tint == all[i - 1].tint && all[i].y <= all[i - 1].y);
        count += follows && details[i].image.width == 16;
    }
    return count;
}

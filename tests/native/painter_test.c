#include "modules/2d/draw_items.h"
#include "support/picture.h"

#include <math.h>

STOA_IMAGE(art, "art.png", .width = 64, .height = 64, .columns = 4, .rows = 4);
STOA_IMAGE(sheet, "sheet.png", .width = 128, .height = 128, .columns = 32, .rows = 32);
STOA_PREFAB(Dot, .has = STOA_LIST(Sprite));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera));

static const stoa_bundle game = {
    .bundles = STOA_LIST(stoa_2d), .assets = STOA_LIST(art, sheet), .prefabs = STOA_LIST(Dot, Eye)};

static float any_of_sort(stoa_world *world, int sort) {
    static const float odd[] = {0, -0.0f, 1e-40f, -1e38f, INFINITY, -INFINITY, NAN, 1e38f};
    if (sort == 0) return 1;
    if (sort == 1) return (float)stoa_random_below(world, 8) - 2;
    if (sort == 2) return 0.1f * (float)stoa_random_below(world, 30);
    return sort == 3 || stoa_random_below(world, 20) ? stoa_random_between(world, -300, 300)
                                                     : odd[stoa_random_below(world, 8)];
}

static void items_are_sorted_and_equal_ones_keep_their_order(void) {
    enum {
        MOST = 6000
    };
    static uint32_t z[MOST], y[MOST], tie[MOST];
    static uint64_t keys[2 * MOST];
    stoa_world *world = open_edit(&game);
    for (int round = 0; round < 75; round++) {
        uint32_t count = (const uint32_t[]){2, 300, MOST}[round / 25];
        uint64_t sum = 0;
        for (uint32_t i = 0; i < count; i++) {
            stoa_draw_order order =
                stoa_order_of(any_of_sort(world, round % 5), any_of_sort(world, round / 5 % 5),
                              (stoa_rank)stoa_random_below(world, 3), 0, stoa_random_below(world, count));
            z[i] = order.z;
            y[i] = order.y;
            tie[i] = order.tie;
        }
        const stoa_draw_items items = {z, y, tie, .count = count};
        stoa_sort_draw_items(&items, keys);
        for (uint32_t i = 1; i < count; i++) {
            uint32_t before = (uint32_t)keys[i - 1], after = (uint32_t)keys[i];
            CHECK(stoa_drawn_before(stoa_item_order(&items, before), stoa_item_order(&items, after)) ||
                  (!stoa_drawn_before(stoa_item_order(&items, after), stoa_item_order(&items, before)) &&
                   before < after));
            sum += after;
        }
        CHECK_EQUAL(sum + (uint32_t)*keys, (uint64_t)count * (count - 1) / 2);
    }
    close_edit(world);
}

// One world writes a column of every sprite in each step, and so never draws from what it has kept.
static void still_sprites_are_drawn_as_if_they_were_packed_anew(void) {
    stoa_world *worlds[2] = {open_edit(&game), open_edit(&game)};
    picture seen[2] = {{0}};
    stoa_entity eye = 0, dot = 0;
    for (int step = 0; step < 120; step++) {
        for (int w = 0; w < 2; w++) {
            stoa_world *world = worlds[w];
            if (step == 0) set_canvas(world, 200, 100);
            if (step == 0) eye = stoa_spawn(world, Eye);
            for (int i = 0; i < 5000 && step == 0; i++) {
                dot = stoa_spawn(world, Dot,
                                 .values = STOA_VALUES((Transform.x, stoa_random_between(world, -300, 2000)),
                                                       (Transform.y, stoa_random_between(world, -300, 300)),
                                                       (Sprite.layer, i % 2), (Sprite.texture, (uint16_t)(i % 3 == 0)),
                                                       (Sprite.blend, i % 4), (Sprite.frame, i)));
            }
            stoa_set(world, eye, Transform.x, 13.0f * (float)step);
            if (step == 30) stoa_teleport(world, dot, (stoa_vec2){13 * 30, 0});
            if (step == 45) stoa_set(world, eye, Camera.layers, 1);
            if (step == 60) stoa_state(world, Stage)->sort_by_y = true;
            if (step == 75) stoa_set(world, eye, Camera.zoom, 0.5f);
            if (step == 20) stoa_take_checkpoint(world, 1);
            if (step == 100) stoa_restore_checkpoint(world, 1);
            STOA_EACH(world, each, Dot) {
                if (w) stoa_set(world, each, Sprite.tint, 0xffffffff);
            }
            step_and_look(world, &seen[w]);
        }
        CHECK(seen->count > 10 && seen->count == seen[1].count && seen->list->batch_count == seen[1].list->batch_count);
        CHECK(!memcmp(seen->instances, seen[1].instances, seen->count * sizeof *seen->instances));
        CHECK(!memcmp(seen->details, seen[1].details,
                      seen->list->buffers[STOA_BUFFER_DETAILS].count * sizeof *seen->details));
    }
    close_edit(worlds[0]);
    close_edit(worlds[1]);
}

// There are more frames than the painter keeps, and some sprites are culled. Each has its frame in its tint.
static void each_sorted_sprite_has_its_own_frame(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, 800, 800);
    stoa_state(world, Stage)->sort_by_y = true;
    uint32_t in_view = 0;
    for (uint32_t i = 0, frame = 0; i < 9000; i++) {
        if (stoa_random_below(world, 3) == 0) frame = stoa_random_below(world, 1024);
        bool near = i < 5000 || i % 3;
        PixelRect part =
            i % 700 ? (PixelRect){0} : (PixelRect){(uint16_t)(frame % 32 * 4), (uint16_t)(frame / 32 * 4), 4, 4};
        in_view += near;
        stoa_spawn(world, Dot,
                   .values =
                       STOA_VALUES(STOA_USE(Sprite.texture, sheet), (Sprite.frame, (uint16_t)(part.width ? 0 : frame)),
                                   (Sprite.tint, frame << 8 | 0xff), (Transform.x, near ? 0 : 5000),
                                   (Transform.y, stoa_random_between(world, -300, 300)), (Sprite.source, part)));
    }
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, in_view);
    CHECK_EQUAL(seen.list->batch_count, 1);
    for (uint32_t i = 0; i < seen.count; i++) {
        CHECK_EQUAL(seen.details[i].image.y / 4 * 32 + seen.details[i].image.x / 4, seen.instances[i].tint >> 8);
        CHECK(seen.instances[i].width == 4 && (!i || seen.instances[i].y <= seen.instances[i - 1].y));
    }
    close_edit(world);
}

static void a_camera_looks_ahead_of_its_target_and_comes_back(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity dot = stoa_spawn(world, Dot);
    stoa_entity eye = stoa_spawn(world, Eye, .values = STOA_VALUES((Camera.target, dot), (Camera.look_ahead, 0.25f)));
    for (int step = 1; step <= 180; step++) {
        stoa_set(world, dot, Transform.x, 2.0f * (float)step);
        take_steps(world, 1);
    }
    CHECK_NEAR(stoa_get(world, eye, Transform.x), 360 + 120 * 0.25, 0.01);
    stoa_teleport(world, dot, (stoa_vec2){5000, 0});
    take_steps(world, 1);
    CHECK_NEAR(stoa_get(world, eye, Transform.x), 5028, 1);
    take_steps(world, 180);
    CHECK_NEAR(stoa_get(world, eye, Transform.x), 5000, 0.01);
    close_edit(world);
}

RUN_TESTS(items_are_sorted_and_equal_ones_keep_their_order, still_sprites_are_drawn_as_if_they_were_packed_anew,
          each_sorted_sprite_has_its_own_frame, a_camera_looks_ahead_of_its_target_and_comes_back);

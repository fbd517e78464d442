#include "support/picture.h"

STOA_IMAGE(sheet, "sheet.png", .width = 64, .height = 8, .columns = 4);
STOA_INSTANCE(Shadow, Sprite);
STOA_COMPONENT(Marked, (u8, unused));
STOA_PREFAB(Dot, .has = STOA_LIST(Sprite), .open = true);
STOA_PREFAB(Hero, .has = STOA_LIST(Sprite, Shadow),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet), (Shadow.z, -1), (Shadow.tint, 7)));

static const stoa_bundle game = {
    .bundles = STOA_LIST(stoa_2d), .components = STOA_LIST(Marked), .prefabs = STOA_LIST(Dot, Hero)};

#define DOT(...) stoa_spawn(world, Dot, .values = STOA_VALUES(__VA_ARGS__))

static void sizes_come_from_frames_and_pivots_move_centres(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity hero = stoa_spawn(world, Hero, .values = STOA_VALUES((Sprite.frame, 2)));
    step_and_look(world, &seen);
    CHECK(seen.count == 2 && seen.instances[0].tint == 7 && seen.instances[0].width == 32);
    CHECK(seen.instances[1].width == 16 && seen.instances[1].height == 8);
    CHECK(seen.details->image.x == 32 && seen.details->image.width == 16 && seen.details->image.height == 8);

    stoa_set(world, hero, Shadow.visible, false);
    stoa_set(world, hero, Sprite.width, 40);
    stoa_set(world, hero, Sprite.pivot_x, 0);
    stoa_set(world, hero, Sprite.flip_x, true);
    stoa_set(world, hero, Transform.rotation, STOA_PI / 2);
    step_and_look(world, &seen);
    CHECK(seen.count == 1 && seen.instances->width == -40 && seen.instances->height == 20);
    CHECK_NEAR(seen.instances->x, 0, 1e-4);
    CHECK_NEAR(seen.instances->y, -20, 1e-4);

    stoa_view view = stoa_view_of(world, 0);
    CHECK(stoa_sprite_covers(world, &view, hero, STOA_REF(Sprite), (stoa_vec2){9, -39}, NULL));
    CHECK(!stoa_sprite_covers(world, &view, hero, STOA_REF(Sprite), (stoa_vec2){11, -39}, NULL));
    CHECK(!stoa_sprite_covers(world, &view, hero, STOA_REF(Sprite), (stoa_vec2){0, 1}, NULL));
    CHECK(!stoa_sprite_covers(world, &view, hero, STOA_REF(Shadow), (stoa_vec2){0, 1}, NULL));

    stoa_set(world, hero, Sprite.width, 0);
    step_and_look(world, &seen);
    CHECK(seen.instances->width == 0);
    close_edit(world);
}

static void hits_follow_a_shape(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity circle = DOT((Sprite.shape, Shape_circle), (Sprite.width, 20)), line = stoa_spawn(world, Dot);
    stoa_set_line(world, line, (stoa_vec2){0, 0}, (stoa_vec2){30, 40}, 4);
    settle(world);
    stoa_view view = stoa_view_of(world, 0);
#define HIT(entity, x, y) stoa_sprite_covers(world, &view, entity, STOA_REF(Sprite), (stoa_vec2){x, y}, NULL)
    CHECK(HIT(circle, 7, 7) && !HIT(circle, 8, 8));
    CHECK(HIT(line, 15, 20) && HIT(line, 31, 41) && !HIT(line, 32, 42) && !HIT(line, 18, 18));
    view.layers = 2;
    CHECK(!HIT(circle, 0, 0));
    close_edit(world);
}

enum {
    CROWD = STOA_CHUNK_ROWS + 301
};

// Each tint is an index into `dots`. Neighbours in the list must be in order by the rule itself, and by picking's.
static void check_order(stoa_world *world, const picture *seen, const stoa_entity *dots, bool by_y) {
    stoa_view view = stoa_view_of(world, 0);
    stoa_draw_order last = {0}, order;
    CHECK_EQUAL(seen->count, CROWD);
    for (uint32_t i = 0; i < CROWD; i++, last = order) {
        stoa_entity b = dots[seen->instances[i].tint];
        CHECK(stoa_sprite_covers(world, &view, b, STOA_REF(Sprite), stoa_world_position(world, b), &order));
        if (i == 0) continue;
        CHECK(stoa_drawn_before(last, order));
        stoa_entity a = dots[seen->instances[i - 1].tint];
        float dz = stoa_get(world, b, Sprite.z) - stoa_get(world, a, Sprite.z);
        float dy = by_y ? stoa_get(world, a, Transform.y) - stoa_get(world, b, Transform.y) : 0;
        CHECK(dz != 0 ? dz > 0 : dy != 0 ? dy > 0 : (uint32_t)a < (uint32_t)b);
    }
}

static void the_order_is_z_then_y_then_slot_wherever_rows_move(void) {
    static stoa_entity dots[CROWD];
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    const float zs[] = {-1e9f, -2.5f, -0.0f, 0, 1e-9f, 1, 1.0000001f, 300};
    for (uint32_t i = 0; i < CROWD; i++) {
        dots[i] = DOT((Sprite.tint, i), (Sprite.z, zs[stoa_random_below(world, 8)]),
                      (Transform.y, (float)stoa_random_below(world, 50) * 0.3f - 7));
    }
    for (int round = 0; round < 4; round++) {
        stoa_state(world, Stage)->sort_by_y = round >= 2;
        step_and_look(world, &seen);
        check_order(world, &seen, dots, round >= 2);
        for (uint32_t i = 0; i < CROWD; i++) {
            if (stoa_random_below(world, 3))
                stoa_remove(world, dots[i], Marked);
            else
                stoa_add(world, dots[i], Marked);
        }
    }
    close_edit(world);
}

static void children_cover_parents_and_added_light_covers_both(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_spawn_many(world, 3, NULL, Dot, .with = STOA_LIST(Marked),
                    .values = STOA_VALUES((Sprite.tint, 3), (Sprite.blend, Blend_add)));
    DOT((Sprite.tint, 4), (Sprite.z, 1));
    stoa_entity child = DOT((Sprite.tint, 2));
    stoa_attach(world, child, DOT((Sprite.tint, 1)));
    step_and_look(world, &seen);
    const uint32_t tints[] = {1, 2, 3, 3, 3, 4};
    CHECK(seen.count == 6 && seen.list->batch_count == 1 && seen.list->buffers[STOA_BUFFER_DETAILS].count == 0);
    for (uint32_t i = 0; i < 6; i++) CHECK_EQUAL(seen.instances[i].tint, tints[i]);
    close_edit(world);
}

static void only_what_comes_into_sight_is_listed(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, 200, 100);
    DOT((Sprite.tint, 1), (Transform.x, 115));
    DOT((Transform.x, 200));
    DOT((Transform.y, -120));
    DOT((Transform.x, __builtin_nanf("")));
    DOT((Sprite.visible, false));
    DOT((Sprite.tint, 2), (Transform.x, 400), (Sprite.pivot_x, 13));
    DOT((Sprite.tint, 3), (Transform.y, 300), (Sprite.width, 600), (Sprite.height, 2), (Transform.rotation, 1.6f));
    stoa_entity bullet = DOT((Sprite.tint, 4), (Transform.x, -900));
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, 3);
    stoa_set(world, bullet, Transform.x, 900);
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, 4);
    for (uint32_t i = 0; i < 4; i++) CHECK_EQUAL(seen.instances[i].tint, i + 1);
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, 3);
    close_edit(world);
}

static void a_batch_holds_eight_textures_and_short_runs_of_shapes(void) {
    enum {
        TEXTURES = 9
    };
    static stoa_asset images[TEXTURES];
    static char names[TEXTURES][2];
    static const stoa_asset *list[TEXTURES + 1];
    for (int i = 0; i < TEXTURES; i++) {
        names[i][0] = (char)('a' + i);
        images[i] = (stoa_asset){.name = names[i], .type = stoa_asset_type_image, .file = names[i]};
        list[i] = &images[i];
    }
    const stoa_bundle many = {.bundles = (const stoa_bundle *const[]){&game, NULL}, .assets = list};
    stoa_world *world = open_edit(&many);
    picture seen = {0};
    for (int i = 0; i < TEXTURES; i++) {
        uint16_t id = stoa_asset_id_of(world, &images[i]);
        for (int twice = 0; twice < 2; twice++) DOT((Sprite.texture, id), (Sprite.tint, id));
        stoa_spawn(world, Dot);
    }
    stoa_spawn_many(world, 1000, NULL, Dot);
    DOT((Sprite.stroke, 3), (Transform.scale_x, 2), (Transform.scale_y, 2));
    step_and_look(world, &seen);

    const uint32_t kinds[] = {STOA_BATCH_DETAILED, STOA_BATCH_DETAILED, STOA_BATCH_PLAIN, STOA_BATCH_DETAILED};
    const uint32_t counts[] = {24, 2, 1001, 1};
    CHECK(seen.list->batch_count == 4 && seen.list->buffers[STOA_BUFFER_DETAILS].count == 27);
    uint32_t images_seen = 0;
    for (uint32_t b = 0; b < 4; b++) {
        const stoa_draw_batch *batch = &seen.batches[b];
        CHECK(batch->kind == kinds[b] && batch->instance_count == counts[b]);
        for (uint32_t i = 0; i < batch->instance_count; i++) {
            const stoa_draw_instance *instance = &seen.instances[batch->first_instance + i];
            if ((instance->look & STOA_LOOK_SHAPE_MASK) != STOA_SHAPE_IMAGE) continue;
            CHECK_EQUAL(batch->textures[instance->look >> STOA_LOOK_SLOT_SHIFT], instance->tint);
            images_seen++;
        }
    }
    CHECK_EQUAL(images_seen, 2 * TEXTURES);
    CHECK_NEAR(seen.details[seen.batches[3].first_detail].stroke, 6, 0);
    close_edit(world);
}

static void every_row_of_a_crowd_keeps_its_own_look(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, 200, 100);
    uint32_t expected = 0;
    for (uint32_t i = 0; i < 203; i++) {
        bool visible = i % 5 != 3 && i / 64 != 1, near = i % 7 != 2;
        DOT((Sprite.tint, i), (Sprite.shape, i / 3 % 4), (Sprite.blend, i % 3 == 0), (Sprite.width, 1 + (float)i),
            (Sprite.visible, visible), (Transform.x, near ? 0 : 900));
        expected += visible && near;
    }
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, expected);
    for (uint32_t at = 0; at < seen.count; at++) {
        uint32_t i = seen.instances[at].tint;
        CHECK(i % 5 != 3 && i / 64 != 1 && i % 7 != 2 && seen.instances[at].width == 1 + (float)i);
        CHECK_EQUAL(seen.instances[at].look, i / 3 % 4 | (uint32_t)(i % 3 == 0) << STOA_LOOK_BLEND_SHIFT);
    }
    close_edit(world);
}

static void one_sprite_can_come_to_differ_from_a_crowd_at_rest(void) {
    for (int change = 0; change < 8; change++) {
        stoa_world *world = open_edit(&game);
        picture seen = {0};
        DOT((Sprite.blend, Blend_add), (Sprite.tint, 1));
        stoa_entity odd = DOT((Sprite.blend, Blend_add), (Sprite.tint, 2));
        take_steps(world, 3);
        if (change == 0) stoa_set(world, odd, Sprite.width, 5);
        if (change == 1) stoa_set(world, odd, Sprite.height, 5);
        if (change == 2) stoa_set(world, odd, Sprite.pivot_x, 0);
        if (change == 3) stoa_set(world, odd, Sprite.pivot_y, 0);
        if (change == 4) stoa_set(world, odd, Sprite.z, -1);
        if (change == 5) stoa_set(world, odd, Sprite.stroke, 1);
        if (change == 6) stoa_set(world, odd, Sprite.texture, stoa_asset_id(world, sheet));
        if (change == 7) DOT((Sprite.blend, Blend_add), (Sprite.width, 5));
        step_and_look(world, &seen);
        const stoa_draw_instance *last = &seen.instances[seen.count - 1];
        const bool shown[] = {last->width == 5,  last->height == 5,
                              last->x == 16,     last->y == 16,
                              last->tint == 1,   seen.batches[seen.passes->batch_count - 1].kind == STOA_BATCH_DETAILED,
                              last->width == 16, last->width == 5};
        CHECK(shown[change]);
        close_edit(world);
    }
}

static void full_chunks_of_light_are_culled_and_keep_their_own_sizes(void) {
    enum {
        COUNT = 4 * STOA_CHUNK_ROWS + 10
    };
    static float x[COUNT], width[COUNT];
    static uint32_t tint[COUNT];
    uint32_t expected = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        x[i] = i % 9 == 8 || i % STOA_CHUNK_ROWS == STOA_CHUNK_ROWS - 1 || i / STOA_CHUNK_ROWS == 3 ? 900 : 0;
        width[i] = i < 2 * STOA_CHUNK_ROWS ? 3 : 5;
        tint[i] = i;
        expected += x[i] == 0;
    }
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, 200, 100);
    stoa_spawn_many(world, COUNT, NULL, Dot, .values = STOA_VALUES((Sprite.blend, Blend_add)),
                    .arrays = STOA_ARRAYS((Transform.x, x), (Sprite.width, width), (Sprite.tint, tint)));
    step_and_look(world, &seen);
    CHECK_EQUAL(seen.count, expected);
    for (uint32_t i = 0, at = 0; i < COUNT; i++) {
        if (x[i] != 0) continue;
        CHECK(seen.instances[at].tint == i && seen.instances[at].width == width[i]);
        at++;
    }
    close_edit(world);
}

RUN_TESTS(full_chunks_of_light_are_culled_and_keep_their_own_sizes, every_row_of_a_crowd_keeps_its_own_look,
          one_sprite_can_come_to_differ_from_a_crowd_at_rest, sizes_come_from_frames_and_pivots_move_centres,
          hits_follow_a_shape, the_order_is_z_then_y_then_slot_wherever_rows_move,
          children_cover_parents_and_added_light_covers_both, only_what_comes_into_sight_is_listed,
          a_batch_holds_eight_textures_and_short_runs_of_shapes);

#include "stoa/tiles.h"
#include "support/picture.h"

STOA_IMAGE(set, "set.png", .width = 64, .height = 64, .columns = 4, .rows = 4);
STOA_PREFAB(Ground, .has = STOA_LIST(TileLayer), .values = STOA_VALUES(STOA_USE(TileLayer.texture, set)));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera));

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_tiles), .prefabs = STOA_LIST(Ground, Eye), .id = "tiles"};

enum {
    SIDE = 70,
    FIRST = -37,
};

static uint32_t model[SIDE][SIDE];

static void check_model(stoa_world *world, stoa_entity layer) {
    for (int row = -1; row <= SIDE; row++) {
        for (int column = -1; column <= SIDE; column++) {
            bool inside = row >= 0 && row < SIDE && column >= 0 && column < SIDE;
            CHECK_EQUAL(stoa_tile(world, layer, FIRST + column, FIRST + row), inside ? model[row][column] : 0);
        }
    }
}

static void scribble(stoa_world *world, stoa_entity layer) {
    static const uint32_t limits[] = {1, 64, 4096, 65536, 1 << 20};
    for (int i = 0; i < 30; i++) {
        uint32_t left = stoa_random_below(world, SIDE), top = stoa_random_below(world, SIDE);
        uint32_t columns = 1 + stoa_random_below(world, SIDE - left) / (1 + i % 9),
                 rows = 1 + stoa_random_below(world, SIDE - top) / 3;
        static uint32_t tiles[SIDE * SIDE];
        for (uint32_t k = 0; k < columns * rows; k++) {
            tiles[k] = k && i % 2 ? *tiles : stoa_random_below(world, limits[i % 5]);
            model[top + k / columns][left + k % columns] = tiles[k];
        }
        stoa_cell corner = {FIRST + (int32_t)left, FIRST + (int32_t)top};
        CHECK(i % 2 ? stoa_fill_tiles(world, layer, corner, columns, rows, *tiles)
                    : stoa_set_tiles(world, layer, corner, columns, rows, tiles));
    }
}

static void tiles_read_back_through_steps_checkpoints_and_saves(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = stoa_spawn(world, Ground), other = stoa_spawn(world, Ground);
    for (int round = 0; round < 4; round++) {
        scribble(world, layer);
        check_model(world, layer);
        take_steps(world, 1);
        check_model(world, layer);
    }
    CHECK_EQUAL(stoa_tile(world, other, 0, 0), 0);

    // These writes have not been stored yet.
    scribble(world, layer);
    stoa_edit_end(world);
    stoa_bytes save = stoa_save_world(world);
    stoa_step(world);
    stoa_take_checkpoint(world, 1);
    uint64_t hash = stoa_hash(world);
    stoa_edit_begin(world);
    stoa_set_tile(world, layer, 0, 0, model[-FIRST][-FIRST] ^ 1);
    stoa_fill_tiles(world, layer, (stoa_cell){FIRST - 40, FIRST}, 40, 40, 9);
    take_steps(world, 1);
    stoa_edit_end(world);
    stoa_restore_checkpoint(world, 1);
    CHECK(stoa_hash(world) == hash);
    check_model(world, layer);

    stoa_world *later = open_world(&game);
    CHECK(stoa_load_world(later, save));
    check_model(later, layer);
    stoa_step(later);
    CHECK(stoa_hash(later) == hash);
    stoa_release(world, (void *)save.data);
    close_world(later);
    close_world(world);
}

static void a_layer_in_a_used_slot_starts_empty(void) {
    stoa_world *world = open_edit(&game);
    for (int i = 0; i < 200; i++) {
        stoa_entity layer = stoa_spawn(world, Ground);
        CHECK_EQUAL(stoa_tile(world, layer, 3, 3), 0);
        stoa_set_tile(world, layer, 3, 3, 5);
        stoa_set_tile(world, layer, 16 * i, 99, 5);
        if (i % 2) take_steps(world, 1);
        stoa_destroy(world, layer);
        settle(world);
    }
    stoa_fill_tiles(world, stoa_spawn(world, Ground), (stoa_cell){0}, 100, 100, 0);
    take_steps(world, 1);
    CHECK_EQUAL(stoa_count(world, TileChunk), 0);
    close_edit(world);
}

static void misuse_is_refused_and_changes_nothing(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = stoa_spawn(world, Ground), eye = stoa_spawn(world, Eye);
    CHECK(!stoa_set_tiles(world, layer, (stoa_cell){0}, 2, 1, (uint32_t[]){1, 1 << 20}));
    CHECK_ERROR(world, BAD_ARGUMENT, "1048576");
    CHECK(!stoa_set_tile(world, layer, STOA_MAX_CELL, 0, 1));
    CHECK_ERROR(world, LIMIT, "STOA_MAX_CELL");
    CHECK(!stoa_fill_tiles(world, layer, (stoa_cell){0}, 100000, 100000, 1));
    CHECK_ERROR(world, LIMIT, "STOA_MAX_FILLED_CELLS");
    CHECK(!stoa_set_tile(world, eye, 0, 0, 1));
    CHECK_ERROR(world, MISSING_COMPONENT, "TileLayer");
    CHECK_EQUAL(stoa_tile(world, layer, 0, 0) + stoa_tile(world, layer, INT32_MIN, INT32_MAX), 0);

    // A file or the panel may give a chunk any text.
    stoa_spawn(world, TileChunk, .parent = layer, .values = STOA_VALUES((TileChunk.tiles, "BB")));
    CHECK_EQUAL(stoa_tile(world, layer, 15, 15), 0);
    close_edit(world);
}

static void each_point_is_in_the_cell_whose_outline_has_it(void) {
    stoa_world *world = open_edit(&game);
    for (int sort = 0; sort < 16; sort++) {
        Orientation orientation = (Orientation)(sort / 4);
        bool columns = sort & 1;
        stoa_entity layer =
            stoa_spawn(world, Ground,
                       .values = STOA_VALUES((TileLayer.orientation, orientation), (TileLayer.tile_width, 40),
                                             (TileLayer.tile_height, 20), (TileLayer.hex_side, 10),
                                             (TileLayer.stagger_columns, columns), (TileLayer.stagger_even, sort & 2),
                                             (Transform.x, 7), (Transform.scale_y, 2)));
        // Just inside one corner of the outline, from its middle, with the scale. The others mirror it.
        stoa_vec2 corners[][2] = {
            {{19, 19}, {0, 0}}, {{19, 0}, {0, 19}}, {{19, 0}, {0, 19}}, {{19, 9}, {0, 19}}, {{19, 0}, {4, 19}}};
        for (int i = 0; i < 25 * 8; i++) {
            stoa_cell cell = {i % 5 - 2, i / 5 % 5 - 2};
            stoa_vec2 centre = stoa_cell_centre(world, layer, cell);
            stoa_vec2 corner = corners[orientation + (orientation == Orientation_hexagonal && columns)][i / 25 % 2];
            stoa_cell found = stoa_cell_at(world, layer,
                                           (stoa_vec2){centre.x + (i / 50 % 2 ? corner.x : -corner.x),
                                                       centre.y + (i / 100 ? corner.y : -corner.y)});
            CHECK(found.column == cell.column && found.row == cell.row);
        }
        if (!sort)
            CHECK(stoa_cell_centre(world, layer, (stoa_cell){1, 2}).x == 67 &&
                  stoa_cell_centre(world, layer, (stoa_cell){1, 2}).y == -100);
    }
    close_edit(world);
}

static uint32_t texels_drawn(stoa_world *world, picture *seen) {
    step_and_look(world, seen);
    return seen->list->buffers[STOA_BUFFER_DATA].count;
}

static void a_layer_costs_by_what_is_in_view_and_no_more_than_a_limit(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, 640, 360);
    stoa_entity layer = stoa_spawn(world, Ground), eye = stoa_spawn(world, Eye);
    stoa_fill_tiles(world, layer, (stoa_cell){-32, -32}, 64, 64, 1);
    uint32_t small = texels_drawn(world, &seen);
    stoa_fill_tiles(world, layer, (stoa_cell){-300, -300}, 600, 600, 1);
    CHECK_EQUAL(texels_drawn(world, &seen), small);
    stoa_set(world, eye, Camera.zoom, 1e-6f);
    CHECK(texels_drawn(world, &seen) < 2100 * 64);
    close_edit(world);
}

static void a_run_with_no_canvas_still_draws_its_tiles(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_set_tile(world, stoa_spawn(world, Ground), 0, 0, 1);
    CHECK(texels_drawn(world, &seen) > 64);
    close_edit(world);
}

RUN_TESTS(a_run_with_no_canvas_still_draws_its_tiles, tiles_read_back_through_steps_checkpoints_and_saves,
          a_layer_in_a_used_slot_starts_empty, misuse_is_refused_and_changes_nothing,
          each_point_is_in_the_cell_whose_outline_has_it, a_layer_costs_by_what_is_in_view_and_no_more_than_a_limit);

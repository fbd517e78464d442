#include "support/tile_map.h"
#include "support/trace.h"

#include <math.h>

STOA_LISTENER(note_enter, MoverEnter) {
    trace("enter %s", stoa_name_of(world, event->trigger));
}
STOA_LISTENER(note_exit, MoverExit) {
    trace("exit %s", stoa_name_of(world, event->trigger));
}

static const stoa_bundle game = {
    .bundles = STOA_LIST(stoa_movers), .prefabs = STOA_LIST(Hero), .listeners = STOA_LIST(note_enter, note_exit)};

#define OF(column) stoa_get(world, hero, Mover.column)

static void it_lands_exactly_and_crosses_seams_at_full_speed(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("                   #", "####################"), hero = hero_at(world, 10, 60);
    take_steps(world, 40);
    CHECK(Y_OF(hero) == 16 && OF(grounded) && OF(ground) == layer && OF(normal_y) == 1 && OF(velocity_y) == 0);
    run_at(world, hero, 120, 100);
    CHECK(X_OF(hero) == 210 && Y_OF(hero) == 16 && !OF(wall));
    run_at(world, hero, 120, 60);
    CHECK(X_OF(hero) == 19 * 16 - 6 && OF(wall) == 1 && OF(velocity_x) == 0 && OF(grounded));
    close_edit(world);
}

static void it_slides_down_a_wall_and_bumps_a_ceiling(void) {
    stoa_world *world = open_edit(&game);
    MAP("##", " #", " #", " #", " #", " #", "##");
    // It begins level with a seam, and passes the others at one tile a step.
    stoa_entity hero = hero_at(world, 10, 80);
    for (int i = 1; i <= 3; i++) {
        stoa_set(world, hero, Mover.velocity_y, -945);
        run_at(world, hero, 500, 1);
        CHECK_NEAR(Y_OF(hero), 80 - 16 * i, 1e-3);
        CHECK(X_OF(hero) == 10 && OF(wall) == 1 && !OF(grounded));
    }
    stoa_set(world, hero, Mover.velocity_y, 1e4f);
    take_steps(world, 1);
    CHECK_NEAR(Y_OF(hero), 80, 1e-3);
    CHECK(OF(ceiling) && OF(velocity_y) == 0);
    close_edit(world);
}

static void on_slopes_it_neither_bounces_nor_creeps(void) {
    stoa_world *world = open_edit(&game);
    MAP("    /#\\", "   /###\\", "  /#####\\", "##############");
    stoa_entity hero = hero_at(world, 50, 80);
    take_steps(world, 60);
    const float rest = Y_OF(hero);
    CHECK_NEAR(rest, 40, 0.1);
    take_steps(world, 600);
    CHECK_NEAR(X_OF(hero), 50, 1e-3);
    CHECK_NEAR(Y_OF(hero), rest, 1e-3);
    run_at(world, hero, 60, 10);
    CHECK_NEAR(hypot(X_OF(hero) - 50, Y_OF(hero) - rest), 10, 0.01);
    for (int speed = 30; speed < 700; speed += 67) {
        for (int way = 1; way >= -1; way -= 2) {
            for (int steps = 0; way > 0 ? X_OF(hero) < 170 : X_OF(hero) > 20; steps++) {
                run_at(world, hero, (float)(way * speed), 1);
                CHECK(OF(grounded) && !OF(wall) && steps < 500);
            }
            CHECK_NEAR(Y_OF(hero), 16, 1e-3);
        }
    }
    close_edit(world);
}

static void it_takes_a_step_but_no_steep_side(void) {
    stoa_world *world = open_edit(&game);
    MAP("  _  A  AA", "##########");
    stoa_entity hero = hero_at(world, 10, 16);
    run_at(world, hero, 60, 30);
    CHECK_NEAR(Y_OF(hero), 20, 1e-3);
    CHECK_NEAR(X_OF(hero), 40, 0.3);
    for (int i = 0; i < 90; i++) {
        run_at(world, hero, 60, 1);
        CHECK(OF(grounded));
    }
    CHECK_NEAR(X_OF(hero), 74, 0.1);
    CHECK(Y_OF(hero) < 16.01f && OF(wall) == 1);
    stoa_set(world, hero, Mover.step_height, 3);
    run_at(world, hero, -60, 60);
    CHECK_NEAR(X_OF(hero), 54, 1e-3);

    // It can stand, and so jump, between two spikes.
    hero = hero_at(world, 145, 60);
    take_steps(world, 60);
    for (int i = 0; i < 5; i++) {
        take_steps(world, 1);
        CHECK(OF(grounded) && OF(velocity_y) == 0);
    }
    CHECK_NEAR(X_OF(hero), 144, 0.2);
    close_edit(world);
}

static void a_one_way_ledge_holds_only_what_has_cleared_it(void) {
    stoa_world *world = open_edit(&game);
    MAP("--", "  ", "##");
    stoa_entity hero = hero_at(world, 16, 16);
    const float speeds[] = {215, 240, 260}, ends[] = {16, 16, 48}; // they rise by 24, 30 and 35
    for (int i = 0; i < 3; i++) {
        stoa_set(world, hero, Mover.velocity_y, speeds[i]);
        take_steps(world, 60);
        CHECK_NEAR(Y_OF(hero), ends[i], 1e-3);
    }
    stoa_set(world, hero, Mover.drop, true);
    take_steps(world, 2);
    stoa_set(world, hero, Mover.drop, false);
    take_steps(world, 30);
    CHECK_NEAR(Y_OF(hero), 16, 1e-3);
    close_edit(world);
}

static void a_solid_that_moves_carries_pushes_and_crushes(void) {
    stoa_world *world = open_edit(&game);
    MAP("         #", "##########");
    stoa_entity lift = NEW(Solid, (Solid.width, 40), (Solid.one_way, true), (Transform.x, 50), (Transform.y, 100));
    stoa_entity hero = hero_at(world, 55, 108);
    take_steps(world, 2);
    for (int i = 0; i < 200; i++) {
        stoa_set(world, lift, Transform.x, 50 + 40 * stoa_sin((float)i / 7));
        stoa_set(world, lift, Transform.y, 100 + 50 * stoa_sin((float)i / 3));
        take_steps(world, 1);
        CHECK_NEAR(X_OF(hero) - X_OF(lift), 5, 0.01);
        CHECK_NEAR(Y_OF(hero) - Y_OF(lift), 8, 0.01);
        CHECK(OF(ground) == lift);
    }
    stoa_teleport(world, lift, (stoa_vec2){500, 500});
    take_steps(world, 60);
    CHECK(Y_OF(hero) == 16 && X_OF(hero) < 100);

    stoa_entity ram = NEW(Solid, (Solid.width, 2), (Transform.x, -100), (Transform.y, 24));
    take_steps(world, 2);
    stoa_set(world, ram, Transform.x, 120);
    take_steps(world, 1);
    CHECK_NEAR(X_OF(hero), 127, 0.01);
    CHECK(!OF(crushed));
    stoa_set(world, ram, Transform.x, 135);
    take_steps(world, 1);
    CHECK(OF(crushed));
    CHECK(!stoa_cast_box(world, (stoa_vec2){X_OF(hero), Y_OF(hero) + 8}, (stoa_vec2){X_OF(hero), Y_OF(hero) + 8},
                         (stoa_vec2){12, 16}, (stoa_solid_filter){0})
               .entity);
    close_edit(world);
}

static void it_pushes_a_crate_up_to_a_wall(void) {
    stoa_world *world = open_edit(&game);
    MAP("         #", "##########");
    stoa_entity hero = hero_at(world, 20, 16);
    stoa_entity crate = stoa_spawn(world, Hero, .with = STOA_LIST(Solid),
                                   .values = STOA_VALUES((Transform.x, 34), (Transform.y, 16), (Solid.width, 12),
                                                         (Solid.offset_y, 8), (Solid.pushable, true)));
    run_at(world, hero, 200, 61);
    CHECK_NEAR(X_OF(crate), 94, 1.1);
    run_at(world, hero, 200, 90);
    CHECK_NEAR(X_OF(crate), 138, 0.01);
    CHECK_NEAR(X_OF(hero), 126, 0.01);
    CHECK(Y_OF(hero) == 16 && !OF(crushed));
    close_edit(world);
}

static void triggers_are_met_at_any_speed(void) {
    stoa_world *world = open_edit(&game);
    MAP("    H     #", "###########");
    stoa_set_name(world, NEW(Solid, (Solid.trigger, true), (Solid.width, 1), (Transform.x, 40), (Transform.y, 24)),
                  "wire");
    stoa_set_name(world, NEW(Solid, (Solid.trigger, true), (Solid.layers, 2), (Transform.x, 150), (Transform.y, 24)),
                  "goal");
    stoa_entity hero = hero_at(world, 10, 16);
    take_steps(world, 2);
    run_at(world, hero, 1e9f, 1);
    CHECK_TRACE("enter wire exit wire enter goal");
    CHECK(OF(sensed) == 7 && X_OF(hero) > 153.9f && X_OF(hero) < 154.1f);
    take_steps(world, 3);
    CHECK_TRACE("");
    CHECK(OF(sensed) == 2);
    run_at(world, hero, -600, 3);
    CHECK_TRACE("exit goal");
    close_edit(world);
}

static void a_mover_that_goes_leaves_its_triggers(void) {
    stoa_world *world = open_edit(&game);
    MAP("    ", "####");
    stoa_set_name(world, NEW(Solid, (Solid.trigger, true), (Transform.x, 30), (Transform.y, 24)), "plate");
    stoa_entity hero = hero_at(world, 30, 16), crate = NEW(Mover, (Transform.x, 30), (Transform.y, 24));
    take_steps(world, 2);
    CHECK_TRACE("enter plate enter plate");
    stoa_destroy(world, hero);
    take_steps(world, 2);
    CHECK_TRACE("exit plate");
    stoa_remove(world, crate, Mover);
    take_steps(world, 2);
    CHECK_TRACE("exit plate");
    close_edit(world);
}

static void a_cast_passes_what_has_just_been_destroyed(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity walls[3];
    for (int i = 0; i < 3; i++) walls[i] = NEW(Solid, (Transform.x, 100 + 50 * (float)i));
    take_steps(world, 1);
    for (int i = 0; i <= 3; i++) {
        stoa_entity hit =
            stoa_cast_box(world, (stoa_vec2){0}, (stoa_vec2){400, 0}, (stoa_vec2){0}, (stoa_solid_filter){0}).entity;
        CHECK_EQUAL(hit, i < 3 ? walls[i] : 0);
        if (hit) stoa_destroy(world, hit);
    }
    close_edit(world);
}

static void a_mover_under_a_parent_meets_the_same_world(void) {
    stoa_world *world = open_edit(&game);
    MAP("#   #", "#####");
    stoa_entity moved = NEW(Transform, (Transform.x, 100), (Transform.y, 10));
    stoa_entity bare = stoa_spawn_entity(world, &(stoa_spawn_desc){.parent = moved});
    stoa_entity hero =
        stoa_spawn(world, Hero, .parent = bare, .values = STOA_VALUES((Transform.x, -60), (Transform.y, 20)));
    run_at(world, hero, 60, 60);
    CHECK_NEAR(X_OF(hero), 58 - 100, 1e-3);
    CHECK_NEAR(Y_OF(hero), 16 - 10, 1e-3);
    close_edit(world);
}

static void casts_see_tiles_as_they_are(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("  H /#");
    const stoa_vec2 from = {0, 4}, to = {400, 4}, ray = {0};
    stoa_solid_hit hit = stoa_cast_box(world, from, to, ray, (stoa_solid_filter){0});
    CHECK(hit.entity == layer);
    CHECK_NEAR(hit.centre.x, 68, 0.01);
    CHECK_NEAR(hit.normal.x, -sqrt(0.5), 1e-6);
    CHECK_NEAR(stoa_cast_box(world, from, to, (stoa_vec2){4, 4}, (stoa_solid_filter){.triggers = true}).centre.x, 30,
               0.05);
    stoa_set_tile(world, layer, 4, 0, 0);
    CHECK_NEAR(stoa_cast_box(world, from, to, ray, (stoa_solid_filter){0}).centre.x, 80, 0.01);
    CHECK(!stoa_cast_box(world, from, to, ray, (stoa_solid_filter){.layers = 2}).entity);
    hit = stoa_cast_box(world, (stoa_vec2){88, 8}, to, ray, (stoa_solid_filter){0});
    CHECK(hit.entity == layer && hit.fraction == 0);
    NEW(Solid, (Solid.points, "0,0 9,9 9,0 0,9 -5,4"));
    settle(world);
    stoa_cast_box(world, from, to, ray, (stoa_solid_filter){0});
    CHECK_ERROR(world, BAD_ARGUMENT, "crosses itself");
    close_edit(world);
}

static void a_turned_or_isometric_layer_is_solid_where_it_is_drawn(void) {
    for (Orientation orientation = 0; orientation < 4; orientation++) {
        stoa_world *world = open_edit(&game);
        stoa_entity layer =
            NEW(TileLayer, (TileLayer.orientation, orientation), (TileLayer.tile_width, 32), (TileLayer.hex_side, 6),
                (TileLayer.stagger_columns, orientation == Orientation_hexagonal), (Transform.rotation, 0.4f),
                (Transform.scale_x, -1.5f));
        NEW(SolidTiles, (SolidTiles.first, 1));
        for (int i = 0; i < 144; i++) stoa_set_tile(world, layer, i % 12 - 6, i / 12 - 6, stoa_random_below(world, 2));
        settle(world);
        int wrong = 0;
        for (int i = 0; i < 2000; i++) {
            stoa_vec2 at = {stoa_random_between(world, -80, 80), stoa_random_between(world, -80, 80)};
            stoa_cell cell = stoa_cell_at(world, layer, at);
            wrong += !stoa_cast_box(world, at, at, (stoa_vec2){0}, (stoa_solid_filter){0}).entity !=
                     !stoa_tile(world, layer, cell.column, cell.row);
        }
        CHECK(wrong < 3);
        close_edit(world);
    }
}

// How far a box reaches into a tile, worked out from the letters alone.
static double depth_in(char letter, double left, double bottom, double right, double top) {
    double depth = fmin(fmin(right, 16 - left), fmin(top, (letter == '_' ? 4 : 16) - bottom));
    if (letter == '/') return fmin(depth, (right - bottom) / sqrt(2));
    if (letter == '\\') return fmin(depth, (16 - left - bottom) / sqrt(2));
    if (letter == 'A') return fmin(depth, fmin(2 * right - bottom, 2 * (16 - left) - bottom) / sqrt(5));
    return letter == '#' || letter == '_' ? depth : -1;
}

enum {
    SIDE = 20,
    CROWD = 60
};

static void check_crowd(stoa_world *world, char (*rows)[SIDE + 1], const stoa_entity *crowd, float gravity) {
    float speeds[CROWD];
    for (int i = 0; i < CROWD; i++) {
        stoa_entity hero = crowd[i];
        if (stoa_random_below(world, 8) == 0) {
            float most = stoa_random_below(world, 6) ? 400 : 1e5f;
            stoa_set(world, hero, Mover.velocity_x, stoa_random_between(world, -most, most));
            stoa_set(world, hero, Mover.velocity_y, stoa_random_between(world, -most, most));
        }
        speeds[i] = hypotf(stoa_pending(world, hero, Mover.velocity_x),
                           stoa_pending(world, hero, Mover.velocity_y) - gravity / 60);
    }
    take_steps(world, 1);
    for (int i = 0; i < CROWD; i++) {
        stoa_entity hero = crowd[i];
        const double x = X_OF(hero), y = Y_OF(hero) + 8, across = OF(width) / 2, up = OF(height) / 2;
        CHECK(x > 16 && x < 16 * (SIDE - 1) && y > 16 && y < 16 * (SIDE - 1) && !OF(crushed));
        CHECK(hypotf(OF(velocity_x), OF(velocity_y)) <= speeds[i] * 1.00001f + 1e-3f);
        for (int k = 0; k < 9; k++) {
            const int column = (int)x / 16 + k % 3 - 1, row = (int)y / 16 + k / 3 - 1;
            const double u = x - 16 * column, v = y - 16 * row;
            CHECK(depth_in(rows[SIDE - 1 - row][column], u - across, v - up, u + across, v + up) < 0.07);
        }
    }
}

static void it_never_ends_in_a_solid_nor_gains_speed(void) {
    for (int round = 0; round < 12; round++) {
        stoa_world *world = open_edit(&game);
        for (int i = 0; i < round; i++) stoa_random_below(world, 2);
        char rows[SIDE][SIDE + 1] = {{0}};
        const char *list[SIDE + 1] = {0};
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int row = i / SIDE, column = i % SIDE;
            const bool rim = row % (SIDE - 1) == 0 || column % (SIDE - 1) == 0;
            rows[row][column] = rim ? '#' : "#/\\-_A              "[stoa_random_below(world, 20)];
            list[row] = rows[row];
        }
        open_map(world, list);
        stoa_entity crowd[CROWD];
        const float gravity = round % 3 ? 900 : 0;
        for (int i = 0; i < CROWD;) {
            const uint32_t row = stoa_random_below(world, SIDE), column = stoa_random_below(world, SIDE);
            if (rows[SIDE - 1 - row][column] != ' ') continue;
            stoa_entity hero = crowd[i++] = hero_at(world, 16 * (float)column + 8, 16 * (float)row);
            stoa_set(world, hero, Mover.gravity, gravity);
            stoa_set(world, hero, Mover.width, i % 3 ? stoa_random_between(world, 2, 16) : 16);
            stoa_set(world, hero, Mover.height, i % 4 ? stoa_random_between(world, 2, 16) : 16);
        }
        for (int step = 0; step < 300; step++) check_crowd(world, rows, crowd, gravity);
        close_edit(world);
    }
}

static void every_solid_of_many_is_found(void) {
    stoa_world *world = open_edit(&game);
    MAP("");
    enum {
        MOST = 600
    };
    static stoa_entity solids[MOST];
    static stoa_vec2 places[MOST];
    // Each count up to 80 is tried, since the search has a level more after 8 and after 64.
    for (uint32_t count = 0; count < MOST; count++) {
        const float spread = count % 3 ? 300 : 30000;
        places[count] = (stoa_vec2){stoa_random_between(world, -spread, spread), stoa_random_between(world, -300, 300)};
        solids[count] = NEW(Solid, (Transform.x, places[count].x), (Transform.y, places[count].y),
                            (Solid.width, count % 50 ? 16 : 5000));
        if (count > 80 && count < MOST - 1) continue;
        settle(world);
        for (uint32_t i = 0; i <= count; i++) {
            const stoa_vec2 from = {places[i].x + (i % 50 ? 7 : 2400), places[i].y + 20}, to = {from.x, places[i].y};
            const stoa_solid_hit hit =
                stoa_cast_box(world, from, to, (stoa_vec2){0}, (stoa_solid_filter){.only = solids[i]});
            CHECK(hit.entity == solids[i]);
        }
    }
    close_edit(world);
}

static void a_checkpoint_or_a_save_goes_on_in_the_same_way(void) {
    stoa_world *world = open_edit(&game);
    MAP("#  /#\\ H #", "##########");
    stoa_entity hero = hero_at(world, 24, 40);
    run_at(world, hero, 50, 30);
    stoa_edit_end(world);
    stoa_bytes save = stoa_save_world(world);
    stoa_take_checkpoint(world, 1);
    stoa_world *later = open_world(&game);
    CHECK(stoa_load_world(later, save));
    for (int i = 0; i < 120; i++) stoa_step(world);
    const uint64_t hash = stoa_hash(world);
    CHECK(X_OF(hero) > 100);
    stoa_restore_checkpoint(world, 1);
    for (int i = 0; i < 240; i++) stoa_step(i % 2 ? world : later);
    CHECK(stoa_hash(world) == hash && stoa_hash(later) == hash);
    stoa_release(world, (void *)save.data);
    close_world(later);
    close_world(world);
}

RUN_TESTS(it_lands_exactly_and_crosses_seams_at_full_speed, it_slides_down_a_wall_and_bumps_a_ceiling,
          on_slopes_it_neither_bounces_nor_creeps, it_takes_a_step_but_no_steep_side,
          a_one_way_ledge_holds_only_what_has_cleared_it, a_solid_that_moves_carries_pushes_and_crushes,
          it_pushes_a_crate_up_to_a_wall, triggers_are_met_at_any_speed, a_mover_that_goes_leaves_its_triggers,
          a_cast_passes_what_has_just_been_destroyed, a_mover_under_a_parent_meets_the_same_world,
          casts_see_tiles_as_they_are, a_turned_or_isometric_layer_is_solid_where_it_is_drawn,
          it_never_ends_in_a_solid_nor_gains_speed, every_solid_of_many_is_found,
          a_checkpoint_or_a_save_goes_on_in_the_same_way);

#include "stoa/physics.h"
#include "support/tile_map.h"

static int enters, exits;
STOA_LISTENER(count_enters, ContactEnter) {
    enters++;
}
STOA_LISTENER(count_exits, ContactExit) {
    exits++;
}

STOA_PREFAB(Crate, .has = STOA_LIST(RigidBody, Collider), .listeners = STOA_LIST(count_enters, count_exits),
            .values = STOA_VALUES((Collider.width, 14), (Collider.height, 14)));

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_movers, stoa_physics), .prefabs = STOA_LIST(Hero, Crate)};

static void tiles_are_merged_into_outlines_that_follow_them(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("  /##_ ", " ###### H");
    take_steps(world, 1);
    CHECK_EQUAL(stoa_count(world, Collider), 1);
    stoa_entity outline = stoa_first(world, Collider);
    uint32_t corners = 0;
    for (const char *at = stoa_get(world, outline, Collider.points); *at; at++) corners += *at == ',';
    CHECK(corners == 10 && stoa_get(world, outline, Collider.loop));

    stoa_entity crate = stoa_spawn(world, Crate, .values = STOA_VALUES((Transform.x, 64), (Transform.y, 50)));
    take_steps(world, 120);
    CHECK_NEAR(Y_OF(crate), 39, 1);
    stoa_set_tile(world, layer, 8, 1, 0);
    take_steps(world, 2);
    CHECK(stoa_alive(world, outline));
    stoa_fill_tiles(world, layer, (stoa_cell){3, 0}, 2, 1, 0);
    take_steps(world, 120);
    CHECK_NEAR(Y_OF(crate), 23, 1);
    close_edit(world);
}

static void a_contact_lasts_while_other_tiles_change(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("#        ", "         ", "######  #");
    stoa_entity crate = stoa_spawn(world, Crate, .values = STOA_VALUES((Transform.x, 40), (Transform.y, 24)));
    enters = exits = 0;
    take_steps(world, 30);
    const stoa_cell cells[] = {{8, 2}, {6, 2}, {5, 1}, {0, 2}, {0, 0}, {3, 0}};
    for (int i = 0; i < 12; i++) {
        const stoa_cell cell = cells[i % 6];
        stoa_set_tile(world, layer, cell.column, cell.row, stoa_tile(world, layer, cell.column, cell.row) ? 0 : WALL);
        take_steps(world, 3);
        CHECK(enters == 1 && exits == 0);
        CHECK_NEAR(Y_OF(crate), 23, 1);
    }
    CHECK_EQUAL(stoa_count(world, Collider) - stoa_count(world, Crate), 3);

    stoa_fill_tiles(world, layer, (stoa_cell){1, 2}, 5, 1, 0);
    take_steps(world, 2);
    CHECK(enters == 1 && exits == 1);
    close_edit(world);
}

static void shapes_that_meet_from_cells_apart_are_merged(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("   #");
    NEW(SolidTiles, (SolidTiles.first, 9), (SolidTiles.last, 9), (SolidTiles.points, "0,0 48,0 48,16 0,16"));
    stoa_set_tile(world, layer, 0, 0, 9);
    take_steps(world, 2);
    CHECK_EQUAL(stoa_count(world, Collider), 1);
    CHECK_TEXT(stoa_get(world, stoa_first(world, Collider), Collider.points), "0,-16 0,0 64,0 64,-16");
    close_edit(world);
}

static void a_body_slides_from_chunk_to_chunk(void) {
    stoa_world *world = open_edit(&game);
    stoa_fill_tiles(world, MAP(""), (stoa_cell){0, 0}, 100, 3, WALL);
    stoa_entity crate =
        stoa_spawn(world, Crate, .values = STOA_VALUES((Transform.x, 20), (Transform.y, 24), (Collider.friction, 0)));
    take_steps(world, 30);
    const float rest = Y_OF(crate);
    stoa_set(world, crate, RigidBody.velocity_x, 300);
    for (int i = 0; i < 280; i++) {
        take_steps(world, 1);
        CHECK_NEAR(Y_OF(crate), rest, 0.3);
        CHECK_NEAR(stoa_get(world, crate, RigidBody.velocity_x), 300, 0.5);
    }
    close_edit(world);
}

static void a_mover_stands_on_colliders_and_pushes_bodies(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity floor = NEW(Collider, (Collider.width, 1000), (Transform.y, -16)), hero = hero_at(world, 0, 20);
    stoa_entity crate = stoa_spawn(world, Crate, .values = STOA_VALUES((Transform.x, 30), (Transform.y, 8)));
    run_at(world, hero, 0, 30);
    CHECK(stoa_get(world, hero, Mover.ground) == floor);
    run_at(world, hero, 120, 120);
    CHECK(X_OF(crate) > 110 && X_OF(crate) < 145);
    CHECK_NEAR(X_OF(crate) - X_OF(hero), 13.5, 1);

    stoa_entity lift = stoa_spawn(
        world, Crate,
        .values = STOA_VALUES((Transform.y, 100), (RigidBody.type, BodyType_kinematic), (RigidBody.velocity_x, -30)));
    hero = hero_at(world, 0, 107);
    take_steps(world, 61);
    CHECK(stoa_get(world, hero, Mover.ground) == lift);
    CHECK_NEAR(X_OF(hero), X_OF(lift), 0.6);
    close_edit(world);
}

RUN_TESTS(tiles_are_merged_into_outlines_that_follow_them, a_contact_lasts_while_other_tiles_change,
          shapes_that_meet_from_cells_apart_are_merged, a_body_slides_from_chunk_to_chunk,
          a_mover_stands_on_colliders_and_pushes_bodies);

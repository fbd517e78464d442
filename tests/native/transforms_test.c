#include "stoa/2d.h"
#include "support/editing.h"

#include <math.h>

STOA_PREFAB(Part, .has = STOA_LIST(Transform), .open = true);
STOA_PREFAB(Group, .open = true);

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Part, Group)};

typedef struct exact_pose {
    double x, y, rotation, scale_x, scale_y;
} exact_pose;

// One entity at a time, by recursion, in doubles and with the C library's trigonometry.
static exact_pose naive_pose(stoa_world *world, stoa_entity entity) {
    if (!entity) return (exact_pose){0, 0, 0, 1, 1};
    exact_pose above = naive_pose(world, stoa_parent_of(world, entity));
    if (!stoa_has(world, entity, Transform)) return above;
    double x = stoa_get(world, entity, Transform.x) * above.scale_x;
    double y = stoa_get(world, entity, Transform.y) * above.scale_y;
    double turn = stoa_get(world, entity, Transform.rotation) * (above.scale_x * above.scale_y < 0 ? -1 : 1);
    return (exact_pose){above.x + x * cos(above.rotation) - y * sin(above.rotation),
                        above.y + x * sin(above.rotation) + y * cos(above.rotation), above.rotation + turn,
                        above.scale_x * stoa_get(world, entity, Transform.scale_x),
                        above.scale_y * stoa_get(world, entity, Transform.scale_y)};
}

static void check_placed(stoa_world *world, stoa_entity entity) {
    exact_pose expected = naive_pose(world, entity);
    CHECK_NEAR(stoa_get(world, entity, WorldTransform.x), expected.x, 0.02);
    CHECK_NEAR(stoa_get(world, entity, WorldTransform.y), expected.y, 0.02);
    CHECK_NEAR(stoa_get(world, entity, WorldTransform.rotation), expected.rotation, 1e-4);
    CHECK_NEAR(stoa_get(world, entity, WorldTransform.scale_x), expected.scale_x, 1e-4);
    CHECK_NEAR(stoa_get(world, entity, WorldTransform.scale_y), expected.scale_y, 1e-4);
    CHECK_NEAR(stoa_world_position(world, entity).x, expected.x, 0.02);
}

static void shuffle_pose(stoa_world *world, stoa_entity entity) {
    float mirror = stoa_random_below(world, 8) ? 1 : -1;
    stoa_put(world, entity, Transform.x, stoa_random_between(world, -50, 50));
    stoa_put(world, entity, Transform.y, stoa_random_between(world, -50, 50));
    stoa_put(world, entity, Transform.rotation, stoa_random_between(world, -4, 4));
    stoa_put(world, entity, Transform.scale_x, mirror * stoa_random_between(world, 0.8f, 1.2f));
    stoa_put(world, entity, Transform.scale_y, stoa_random_between(world, 0.8f, 1.2f));
}

static bool is_above(stoa_world *world, stoa_entity ancestor, stoa_entity entity) {
    while (entity && entity != ancestor) entity = stoa_parent_of(world, entity);
    return entity;
}

static void change_one(stoa_world *world, stoa_entity entity, stoa_entity other) {
    switch (stoa_random_below(world, 5)) {
    case 0:
        stoa_detach(world, entity);
        break;
    case 1:
        if (!is_above(world, entity, other)) stoa_attach(world, entity, other);
        break;
    case 2:
        stoa_remove(world, entity, Transform);
        break;
    default:
        shuffle_pose(world, entity);
    }
}

static void random_forests_match_the_naive_version(void) {
    enum {
        COUNT = 700
    };
    stoa_world *world = open_edit(&game);
    stoa_entity all[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        // A parent among the last few makes chains that go well past STOA_DEEP.
        stoa_entity parent = i % 50 ? all[i - 1 - stoa_random_below(world, i % 50 < 4 ? 1 : 4)] : 0;
        all[i] = i % 7 == 3 ? stoa_spawn(world, Group, .parent = parent) : stoa_spawn(world, Part, .parent = parent);
        if (i % 7 != 3) shuffle_pose(world, all[i]);
    }
    CHECK_EQUAL(stoa_depth_of(world, all[49]), STOA_DEEP);
    for (int step = 0; step < 120; step++) {
        float before[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            bool placed = stoa_has(world, all[i], Transform) && !stoa_get(world, all[i], WorldTransform.fresh);
            before[i] = placed ? stoa_get(world, all[i], WorldTransform.x) : NAN;
        }
        // One change, then enough quiet steps that every chunk comes to rest and must be woken by the next.
        if (step % 12 == 0 || step > 90) {
            change_one(world, all[stoa_random_below(world, COUNT)], all[stoa_random_below(world, COUNT)]);
        }
        take_steps(world, 1);
        for (uint32_t i = 0; i < COUNT; i++) {
            if (!stoa_has(world, all[i], Transform)) continue;
            check_placed(world, all[i]);
            if (!isnan(before[i])) CHECK(stoa_get(world, all[i], WorldTransform.previous_x) == before[i]);
        }
    }
    close_edit(world);
}

static void wide_families_are_placed_in_any_order_of_parents(void) {
    enum {
        PARENTS = STOA_CHUNK_ROWS + 50,
        CHILDREN = 3 * PARENTS
    };
    static stoa_entity parents[PARENTS], children[CHILDREN];
    stoa_world *world = open_edit(&game);
    for (uint32_t i = 0; i < PARENTS; i++) shuffle_pose(world, parents[i] = stoa_spawn(world, Part));
    for (uint32_t i = 0; i < CHILDREN; i++) {
        // Mostly in the order of the parents, with stretches that are reversed or random.
        uint32_t stretch = i / 500 % 8;
        uint32_t parent = stretch == 3 ? PARENTS - 1 - i / 3 : stretch == 5 ? stoa_random_below(world, PARENTS) : i / 3;
        shuffle_pose(world, children[i] = stoa_spawn(world, Part, .parent = parents[parent]));
    }
    take_steps(world, 1);
    for (uint32_t i = 0; i < CHILDREN; i++) check_placed(world, children[i]);
    close_edit(world);
}

static void a_still_hierarchy_copies_no_page_while_another_moves(void) {
    stoa_world *world = open_edit(&game);
    const stoa_snapshot *held = NULL;
    stoa_entity mover = stoa_spawn(world, Group, .with = STOA_LIST(Transform));
    stoa_spawn(world, Group, .with = STOA_LIST(Transform), .parent = mover);
    take_steps(world, 4);
    stoa_set(world, mover, Transform.x, 1);
    take_steps(world, 1);
    uint32_t alone = newest(world, &held)->stats.pages_copied;

    stoa_entity root = stoa_spawn(world, Part);
    stoa_spawn_many(world, 5000, NULL, Part, .parent = stoa_spawn(world, Part, .parent = root));
    take_steps(world, 12);
    CHECK_EQUAL(newest(world, &held)->stats.pages_copied, 0);
    stoa_set(world, mover, Transform.x, 2);
    take_steps(world, 1);
    CHECK(alone > 0);
    CHECK_EQUAL(newest(world, &held)->stats.pages_copied, alone);
    close_edit(world);
}

static void a_chain_100000_deep_is_placed_in_one_step(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity end = 0;
    for (int i = 0; i < 100000; i++)
        end = stoa_spawn(world, Part, .parent = end, .values = STOA_VALUES((Transform.x, 1)));
    take_steps(world, 1);
    CHECK(stoa_get(world, end, WorldTransform.x) == 100000);
    CHECK(stoa_world_position(world, end).x == 100000);
    close_edit(world);
}

static void helpers_work_through_a_turned_and_mirrored_parent(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity parent = stoa_spawn(world, Part,
                                    .values = STOA_VALUES((Transform.x, 10), (Transform.rotation, STOA_PI / 2),
                                                          (Transform.scale_x, 2), (Transform.scale_y, -2)));
    stoa_entity child =
        stoa_spawn(world, Part, .parent = parent, .values = STOA_VALUES((Transform.x, 3), (Transform.y, 4)));
    // (3, 4) scales to (6, -8), and a quarter turn makes that (8, 6).
    CHECK_NEAR(stoa_world_position(world, child).x, 18, 1e-4);
    CHECK_NEAR(stoa_world_position(world, child).y, 6, 1e-4);
    CHECK_NEAR(stoa_distance(world, parent, child), 10, 1e-4);
    stoa_vec2 back = stoa_to_local(world, child, stoa_to_world(world, child, (stoa_vec2){5, -7}));
    CHECK_NEAR(back.x, 5, 1e-4);
    CHECK_NEAR(back.y, -7, 1e-4);

    for (int mirror = 1; mirror >= -1; mirror -= 2) {
        stoa_set(world, child, Transform.scale_x, (float)mirror);
        settle(world);
        stoa_look_at(world, child, (stoa_vec2){18 - 30, 6 + 40});
        settle(world);
        stoa_vec2 ahead = stoa_to_world(world, child, (stoa_vec2){25, 0});
        CHECK_NEAR(ahead.x, 18 - 30, 1e-3);
        CHECK_NEAR(ahead.y, 6 + 40, 1e-3);
    }
    close_edit(world);
}

static void a_teleport_leaves_no_trail_in_the_subtree(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity base = stoa_spawn(world, Part, .values = STOA_VALUES((Transform.x, 100)));
    stoa_entity ship = stoa_spawn(world, Part, .parent = base);
    stoa_entity gun = stoa_spawn(world, Part, .parent = stoa_spawn(world, Group, .parent = ship),
                                 .values = STOA_VALUES((Transform.x, 5)));
    take_steps(world, 10);
    stoa_teleport(world, ship, (stoa_vec2){700, 0});
    take_steps(world, 1);
    CHECK(stoa_get(world, ship, Transform.x) == 600);
    CHECK(stoa_get(world, gun, WorldTransform.x) == 705 && stoa_get(world, gun, WorldTransform.previous_x) == 705);
    stoa_set(world, ship, Transform.x, 610);
    take_steps(world, 1);
    CHECK(stoa_get(world, gun, WorldTransform.x) == 715 && stoa_get(world, gun, WorldTransform.previous_x) == 705);

    stoa_destroy(world, gun);
    settle(world);
    stoa_teleport(world, gun, (stoa_vec2){0, 0});
    CHECK_ERROR(world, STALE_ENTITY, "does not exist");
    close_edit(world);
}

// Neither change touches the children's rows.
static void children_follow_a_new_parent_and_a_parent_whose_row_moves(void) {
    enum {
        FAMILIES = 16
    };
    stoa_world *world = open_edit(&game);
    stoa_entity childless = stoa_spawn(world, Part), parents[FAMILIES], children[FAMILIES * 4];
    for (uint32_t i = 0; i < FAMILIES; i++) shuffle_pose(world, parents[i] = stoa_spawn(world, Part));
    for (uint32_t i = 0; i < FAMILIES * 4; i++) children[i] = stoa_spawn(world, Part, .parent = parents[i / 4]);
    for (int change = 0; change < 3; change++) {
        if (change == 1) stoa_attach(world, children[4], parents[0]);
        if (change == 2) stoa_destroy(world, childless);
        for (uint32_t i = 0; i < FAMILIES; i++) shuffle_pose(world, parents[i]);
        take_steps(world, 2);
        for (uint32_t i = 0; i < FAMILIES * 4; i++) check_placed(world, children[i]);
    }
    close_edit(world);
}

RUN_TESTS(wide_families_are_placed_in_any_order_of_parents, random_forests_match_the_naive_version,
          children_follow_a_new_parent_and_a_parent_whose_row_moves,
          a_still_hierarchy_copies_no_page_while_another_moves, a_chain_100000_deep_is_placed_in_one_step,
          helpers_work_through_a_turned_and_mirrored_parent, a_teleport_leaves_no_trail_in_the_subtree);

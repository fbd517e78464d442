// Parents, children and names.
#include "core/core.h"
#include "support/editing.h"
#include "support/trace.h"

static void note_unmount(stoa_world *world, stoa_entity entity) {
    trace("%s", stoa_name_of(world, entity));
}

STOA_PREFAB(Node, (i32, n));
STOA_PREFAB(Noisy, .on_unmount = note_unmount);
STOA_PREFAB(Turret, .children = STOA_CHILDREN((Node, .name = "barrel", .values = STOA_VALUES((Node.n, 3)))));

static void check_armed(stoa_world *world, stoa_entity ship) {
    trace("%d", stoa_get(world, stoa_find_path(world, ship, "turret/barrel"), Node.n));
}
STOA_PREFAB(Ship, .children = STOA_CHILDREN((Turret, .name = "turret"), (Node, .name = "flag")),
            .on_mount = check_armed);
STOA_QUERY(Roots, .of = STOA_REF(Node), .roots = true);
STOA_QUERY(Children, .of = STOA_REF(Node), .children = true);

STOA_PASS(by_depth, Node) {
    for (uint32_t i = 0; i < it.count; i++) trace("%s%u", stoa_name_of(world, it.entities[i]), it.depth);
}

STOA_GAME(.prefabs = STOA_LIST(Noisy, Ship), .queries = STOA_LIST(Roots, Children, by_depth));

static stoa_entity node(stoa_world *world, const char *name, stoa_entity parent) {
    return stoa_spawn(world, Node, .name = name, .parent = parent);
}

static void trace_children(stoa_world *world, stoa_entity parent) {
    STOA_EACH_CHILD(world, child, parent) trace("%s", stoa_name_of(world, child));
}

static void children_keep_their_order_through_moves(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity top = node(world, "top", 0), a = node(world, "a", top), b = node(world, "b", top);
    stoa_entity c = node(world, "c", 0), d = node(world, "d", 0);
    CHECK(stoa_attach(world, c, top) && stoa_attach(world, d, top) && stoa_attach(world, a, top));
    settle(world);
    trace_children(world, top);
    CHECK_TRACE("a b c d");
    CHECK(stoa_attach(world, b, d) && stoa_detach(world, a) && stoa_detach(world, a));
    trace_children(world, top);
    CHECK_TRACE("c d");
    CHECK(stoa_parent_of(world, b) == d && !stoa_parent_of(world, a));
    close_edit(world);
}

static void a_loop_may_destroy_or_move_the_child_that_it_is_given(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity from = node(world, "from", 0), to = node(world, "to", 0);
    node(world, "a", from);
    stoa_entity b = node(world, "b", from);
    node(world, "c", from);
    STOA_EACH_CHILD(world, child, from) {
        stoa_attach(world, child, to);
        if (child == b) stoa_destroy(world, child);
    }
    trace_children(world, from);
    trace_children(world, to);
    CHECK_TRACE("a c");
    close_edit(world);
}

static void a_cycle_is_refused(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity a = node(world, "a", 0), b = node(world, "b", a), c = node(world, "c", b);
    CHECK(!stoa_attach(world, a, a));
    CHECK_ERROR(world, HIERARCHY_CYCLE, "\"a\"");
    CHECK(!stoa_attach(world, b, c));
    CHECK_ERROR(world, HIERARCHY_CYCLE, "\"c\"");
    CHECK_EQUAL(stoa_parent_of(world, b), a);
    close_edit(world);
}

static void destroying_takes_the_subtree_parents_first(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity top = stoa_spawn(world, Noisy, .name = "top");
    stoa_entity a = stoa_spawn(world, Noisy, .name = "a", .parent = top);
    stoa_entity b = stoa_spawn(world, Noisy, .name = "b", .parent = top);
    stoa_entity leaf = stoa_spawn(world, Noisy, .name = "leaf", .parent = a);
    stoa_destroy(world, a);
    CHECK(!stoa_alive(world, leaf));
    CHECK_EQUAL(stoa_first_child(world, top), b);
    CHECK_EQUAL(stoa_first_child(world, a), leaf);
    CHECK(!node(world, "orphan", a));
    CHECK_ERROR(world, STALE_ENTITY, "destroyed");
    settle(world);
    CHECK_TRACE("a leaf");
    close_edit(world);
}

enum {
    CHAIN = 100000
};
static stoa_entity chain[CHAIN];

static void check_and_destroy_chain(stoa_world *world) {
    take_steps(world, 1);
    CHECK_EQUAL(stoa_count(world, Children), CHAIN - 1);
    CHECK(!stoa_attach(world, chain[0], chain[CHAIN - 1]));
    CHECK_ERROR(world, HIERARCHY_CYCLE, "subtree");
    stoa_destroy(world, chain[0]);
    CHECK(!stoa_alive(world, chain[CHAIN - 1]));
    settle(world);
    CHECK_EQUAL(stoa_count(world, Node), 0);
    close_edit(world);
}

static void a_deep_chain_can_be_spawned(void) {
    stoa_world *world = open_edit(&stoa_game);
    for (int i = 0; i < CHAIN; i++) chain[i] = node(world, NULL, i ? chain[i - 1] : 0);
    check_and_destroy_chain(world);
}

static void a_deep_chain_can_be_attached_from_the_top(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_many(world, CHAIN, chain, Node);
    for (int i = 1; i < CHAIN; i++) CHECK(stoa_attach(world, chain[i], chain[i - 1]));
    check_and_destroy_chain(world);
}

static void a_deep_chain_can_be_attached_from_the_bottom(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_many(world, CHAIN, chain, Node);
    for (int i = CHAIN - 1; i > 0; i--) CHECK(stoa_attach(world, chain[i], chain[i - 1]));
    check_and_destroy_chain(world);
}

static void walks_go_by_depth_and_links_make_no_archetypes(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity c = node(world, "c", 0), b = node(world, "b", 0), a = node(world, "a", 0);
    settle(world);
    uint32_t archetypes = world->archetypes.count;
    CHECK(stoa_attach(world, c, b) && stoa_attach(world, b, a));
    CHECK_EQUAL(stoa_count(world, Roots), 3);
    settle(world);
    stoa_run(world, by_depth, NULL);
    CHECK_TRACE("a0 b1 c2");
    CHECK_EQUAL(stoa_count(world, Roots), 1);
    CHECK_EQUAL(stoa_count(world, Children), 2);
    CHECK_EQUAL(world->archetypes.count, archetypes);
    close_edit(world);
}

static void a_prefabs_children_are_there_before_its_hook(void) {
    stoa_world *world = open_edit(&stoa_game);
    trace_children(world, stoa_spawn(world, Ship, .name = "ship"));
    CHECK_TRACE("3 turret flag");
    CHECK_TEXT(stoa_name_of(world, stoa_find_path(world, 0, "ship/turret/barrel")), "barrel");
    CHECK(!stoa_find_path(world, 0, "turret/barrel") && !stoa_find_path(world, 0, "ship/barrel"));
    CHECK(!stoa_find_path(world, 0, "") && !stoa_find_path(world, 0, "ship//flag"));
    close_edit(world);
}

static void a_name_finds_the_live_entity_that_has_had_it_longest(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity renamed = node(world, NULL, 0), first = node(world, "twin", 0), second = node(world, "twin", 0);
    CHECK_TEXT(stoa_name_of(world, renamed), "");
    CHECK(stoa_set_name(world, renamed, "twin"));
    CHECK_EQUAL(stoa_find(world, 0, "twin"), first);
    stoa_destroy(world, first);
    CHECK_EQUAL(stoa_find(world, 0, "twin"), second);
    CHECK(stoa_set_name(world, second, ""));
    CHECK_EQUAL(stoa_find(world, 0, "twin"), renamed);
    CHECK(!stoa_find(world, 0, "nobody") && !stoa_find(world, 0, ""));
    CHECK(!stoa_set_name(world, renamed, "a/b"));
    CHECK_ERROR(world, BAD_ARGUMENT, "a/b");
    CHECK_TEXT(stoa_name_of(world, renamed), "twin");
    close_edit(world);
}

RUN_TESTS(children_keep_their_order_through_moves, a_loop_may_destroy_or_move_the_child_that_it_is_given,
          a_cycle_is_refused, destroying_takes_the_subtree_parents_first, a_deep_chain_can_be_spawned,
          a_deep_chain_can_be_attached_from_the_top, a_deep_chain_can_be_attached_from_the_bottom,
          walks_go_by_depth_and_links_make_no_archetypes, a_prefabs_children_are_there_before_its_hook,
          a_name_finds_the_live_entity_that_has_had_it_longest);

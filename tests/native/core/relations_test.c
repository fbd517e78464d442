// Pairs, their clean-up, and the queries that name a relation.
#include "core/core.h"
#include "support/editing.h"
#include "support/trace.h"

static void note_made(stoa_world *world, stoa_entity pair);
static void note_ended(stoa_world *world, stoa_entity pair);
static void note_death(stoa_world *world, stoa_entity entity);

STOA_COMPONENT(Place, (f32, x), (bool, lit));
STOA_PREFAB(Ship, .has = STOA_LIST(Place));
STOA_PREFAB(Mortal, .on_unmount = note_death);
STOA_RELATION(Likes, (i32, amount, 1), (string, reason));
STOA_RELATION(Targets, .exclusive = true);
STOA_RELATION(Allied, .symmetric = true);
STOA_RELATION(Married, .symmetric = true, .exclusive = true);
STOA_RELATION(StoredIn, .destroy_sources = true);
STOA_RELATION(Haunts, (i32, dread), .destroy_sources = true, .on_mount = note_made, .on_unmount = note_ended);

static void note_made(stoa_world *world, stoa_entity pair) {
    stoa_set(world, pair, Haunts.dread, stoa_get(world, pair, Haunts.dread) + 10);
}

static void note_ended(stoa_world *world, stoa_entity pair) {
    trace("%s>%s", stoa_name_of(world, stoa_get(world, pair, Haunts.source)),
          stoa_name_of(world, stoa_get(world, pair, Haunts.target)));
}

static void note_death(stoa_world *world, stoa_entity entity) {
    CHECK(!stoa_target_of(world, entity, Haunts) && !stoa_source_of(world, entity, Haunts));
    trace("%s", stoa_name_of(world, entity));
}

static stoa_entity wanted;

static stoa_entity wanted_target(stoa_world *world STOA_UNUSED_) {
    return wanted;
}

STOA_QUERY(Hunters, .of = STOA_REF(Ship), .all = STOA_LIST(Targets));
STOA_QUERY(Idle, .none = STOA_LIST(Targets));
STOA_QUERY(Fans, .all = STOA_LIST(Likes), .none = STOA_LIST(Targets), .target = wanted_target);
STOA_QUERY(Alliances, .of = STOA_REF(Allied), .target = wanted_target);

STOA_ROW_PASS(follow, Ship, (update, Place, x), (update, Place, lit), (target, Place, x, aim),
              (target, Place, lit, beacon), .all = STOA_LIST(Targets)) {
    row->x += row->aim;
    row->lit = row->beacon;
}

STOA_PASS(sum_affection, Likes, (read, Likes, amount), (target, Place, x)) {
    for (uint32_t i = 0; i < it.count; i++) *(float *)it.state += (float)amount[i] * x[i];
}

static int spawns;

static void count_spawn(stoa_world *world STOA_UNUSED_, stoa_entity entity STOA_UNUSED_) {
    spawns++;
}

STOA_OBSERVER(census, .on_spawn = count_spawn);
STOA_BUNDLE(counting, .systems = STOA_LIST(census));

STOA_GAME(.components = STOA_LIST(Likes, Targets, Allied, Married, StoredIn, Haunts),
          .prefabs = STOA_LIST(Ship, Mortal),
          .queries = STOA_LIST(Hunters, Idle, Fans, Alliances, follow, sum_affection));

static stoa_entity a, b, c, d;

static stoa_world *open_four(const stoa_component *prefab) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity *const all[] = {&a, &b, &c, &d};
    for (int i = 0; i < 4; i++) {
        *all[i] = stoa_spawn_entity(world, &(stoa_spawn_desc){.prefab = prefab, .name = (char[]){(char)('a' + i), 0}});
    }
    settle(world);
    return world;
}

static void trace_related(stoa_world *world, stoa_entity entity, const stoa_component *relation, stoa_direction way) {
    stoa_pair_cursor cursor = stoa_pairs_begin(world, entity, relation, way);
    for (stoa_entity other; (other = stoa_pairs_next(world, &cursor));) trace("%s", stoa_name_of(world, other));
}

static void pairs_are_found_both_ways_oldest_first(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_declare(world, STOA_REF(counting));
    stoa_entity pair = stoa_add_pair(world, a, STOA_REF(Likes), c, STOA_VALUES((Likes.reason, "kind")));
    stoa_relate(world, a, Likes, b);
    stoa_relate(world, d, Likes, b);
    stoa_relate(world, a, Likes, a);
    CHECK_EQUAL(stoa_add_pair(world, a, STOA_REF(Likes), c, STOA_VALUES((Likes.amount, 5))), pair);
    STOA_EACH_TARGET(world, other, a, Likes) trace("%s", stoa_name_of(world, other));
    STOA_EACH_SOURCE(world, other, b, Likes) trace("%s", stoa_name_of(world, other));
    CHECK_TRACE("c b a a d");
    CHECK(stoa_has(world, a, Likes) && !stoa_has(world, b, Likes) && !stoa_pair_of(world, c, Likes, a));
    settle(world);
    CHECK_EQUAL(stoa_get(world, stoa_pair_of(world, a, Likes, c), Likes.amount), 5);
    CHECK_TEXT(stoa_get(world, pair, Likes.reason), "kind");
    CHECK_EQUAL(spawns, 0);

    stoa_unrelate(world, a, Likes, b);
    stoa_destroy(world, pair);
    CHECK_EQUAL(stoa_target_of(world, a, Likes), a);
    CHECK_EQUAL(stoa_source_of(world, b, Likes), d);
    stoa_remove(world, a, Likes);
    CHECK(!stoa_has(world, a, Likes));
    CHECK_EQUAL(stoa_count(world, Likes), 1);
    close_edit(world);
}

static void an_exclusive_pair_takes_the_place_of_the_old_one(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_entity old = stoa_relate(world, a, Targets, b);
    stoa_relate(world, d, Targets, c);
    stoa_relate(world, a, Targets, c);
    CHECK(!stoa_alive(world, old) && !stoa_source_of(world, b, Targets));
    trace_related(world, c, STOA_REF(Targets), STOA_TO_SOURCES);
    CHECK_TRACE("d a");

    stoa_relate(world, a, Married, b);
    stoa_relate(world, c, Married, d);
    stoa_relate(world, b, Married, d);
    CHECK(!stoa_has(world, a, Married) && !stoa_has(world, c, Married));
    CHECK_EQUAL(stoa_target_of(world, d, Married), b);
    close_edit(world);
}

static void a_symmetric_pair_is_one_from_either_end(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_entity pair = stoa_relate(world, a, Allied, b);
    stoa_relate(world, c, Allied, a);
    stoa_relate(world, a, Allied, d);
    CHECK_EQUAL(stoa_relate(world, b, Allied, a), pair);
    trace_related(world, a, STOA_REF(Allied), STOA_TO_TARGETS);
    trace_related(world, a, STOA_REF(Allied), STOA_TO_SOURCES);
    CHECK_TRACE("b c d b c d");
    settle(world);
    wanted = a;
    CHECK_EQUAL(stoa_count(world, Alliances), 3);
    stoa_unrelate(world, b, Allied, a);
    CHECK(!stoa_alive(world, pair) && !stoa_has(world, b, Allied));
    close_edit(world);
}

static void a_loop_may_change_the_pairs_that_it_walks(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_relate(world, a, Likes, b);
    stoa_relate(world, a, Likes, c);
    stoa_relate(world, a, Likes, d);
    STOA_EACH_TARGET(world, other, a, Likes) {
        trace("%s", stoa_name_of(world, other));
        stoa_destroy(world, c);
        stoa_unrelate(world, a, Likes, other);
        stoa_relate(world, a, Likes, other);
    }
    CHECK_TRACE("b d");
    close_edit(world);
}

static void a_death_takes_pairs_and_sources_in_a_fixed_order(void) {
    stoa_world *world = open_four(STOA_REF(Mortal));
    stoa_spawn(world, Mortal, .parent = c, .name = "child");
    CHECK_EQUAL(
        stoa_get(world, stoa_add_pair(world, c, STOA_REF(Haunts), a, STOA_VALUES((Haunts.dread, 1))), Haunts.dread),
        11);
    stoa_relate(world, b, Haunts, a);
    stoa_relate(world, b, Haunts, c);
    stoa_relate(world, a, Haunts, b);
    stoa_relate(world, a, Haunts, d);
    stoa_relate(world, d, Likes, b);
    stoa_destroy(world, a);
    CHECK(!stoa_alive(world, b) && !stoa_alive(world, c) && stoa_alive(world, d) && !stoa_has(world, d, Likes));
    CHECK_SOUND(world);
    settle(world);
    CHECK_TRACE("a a>b a>d c>a c child b>a b b>c");
    close_edit(world);
}

static void a_long_chain_takes_no_stack(void) {
    enum {
        LINKS = 100000
    };
    static stoa_entity chain[LINKS];
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn_many(world, LINKS, chain, Ship);
    for (uint32_t i = 0; i < LINKS; i++) stoa_relate(world, chain[i], StoredIn, chain[(i + 1) % LINKS]);
    settle(world);
    // One for the ships, and one for the pairs.
    CHECK_EQUAL(world->archetypes.count, 2);
    stoa_destroy(world, chain[7]);
    CHECK(!stoa_alive(world, chain[8]));
    settle(world);
    CHECK_EQUAL(world->entity_count, 0);
    close_edit(world);
}

static void queries_select_by_a_pair_by_any_target_and_by_none(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_relate(world, a, Targets, b);
    stoa_relate(world, c, Targets, d);
    stoa_relate(world, a, Likes, d);
    stoa_relate(world, b, Likes, d);
    stoa_relate(world, d, Likes, b);
    settle(world);
    wanted = d;
    STOA_EACH(world, ship, Hunters) trace("%s", stoa_name_of(world, ship));
    STOA_EACH(world, ship, Idle) trace("%s", stoa_name_of(world, ship));
    STOA_EACH(world, ship, Fans) trace("%s", stoa_name_of(world, ship));
    CHECK_TRACE("a c b d b");
    wanted = 0;
    CHECK_EQUAL(stoa_count(world, Fans), 0);
    stoa_destroy(world, d);
    CHECK_EQUAL(stoa_count(world, Hunters), 1);
    CHECK_EQUAL(stoa_count(world, Likes), 0);
    CHECK_EQUAL(stoa_remove_many(world, STOA_ALL(Hunters), STOA_REF(Targets)), 1);
    CHECK_EQUAL(stoa_count(world, Idle), 3);
    close_edit(world);
}

static void a_walk_reads_the_settled_columns_of_targets(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_entity ghost = stoa_spawn(world, Mortal);
    stoa_set(world, b, Place.x, 20);
    stoa_set(world, b, Place.lit, true);
    stoa_set(world, c, Place.x, 300);
    stoa_relate(world, b, Targets, c);
    stoa_relate(world, c, Targets, ghost);
    stoa_relate(world, d, Targets, b);
    stoa_add_pair(world, a, STOA_REF(Likes), b, STOA_VALUES((Likes.amount, 2)));
    stoa_relate(world, a, Likes, c);
    stoa_relate(world, a, Likes, ghost);
    settle(world);
    float sum = 0;
    stoa_run(world, sum_affection, &sum);
    CHECK_NEAR(sum, 340, 0);
    stoa_run(world, follow, NULL);
    settle(world);
    STOA_EACH(world, ship, Ship) trace("%g/%d", stoa_get(world, ship, Place.x), stoa_get(world, ship, Place.lit));
    CHECK_TRACE("0/0 320/0 300/0 20/1");
    close_edit(world);
}

static void misuse_is_refused_and_changes_nothing(void) {
    stoa_world *world = open_four(STOA_REF(Ship));
    stoa_entity pair = stoa_relate(world, a, Targets, b);
    stoa_destroy(world, d);
    CHECK(!stoa_relate(world, d, Targets, a));
    CHECK_SOUND(world);
    CHECK(!stoa_relate(world, a, Targets, d));
    CHECK_ERROR(world, STALE_ENTITY, "has been destroyed");
    CHECK(!stoa_relate(world, a, Place, b));
    CHECK_ERROR(world, BAD_ARGUMENT, "Place is no relation");
    CHECK(!stoa_relate(world, a, Allied, a));
    CHECK_ERROR(world, BAD_ARGUMENT, "symmetric");
    CHECK(!stoa_relate(world, a, Likes, pair));
    CHECK_ERROR(world, BAD_ARGUMENT, "is a pair");
    CHECK(!stoa_attach(world, pair, a));
    CHECK_ERROR(world, BAD_ARGUMENT, "is a pair");
    CHECK(!stoa_spawn(world, Ship, .parent = pair));
    CHECK_ERROR(world, BAD_ARGUMENT, "is a pair");
    CHECK(!stoa_spawn(world, Targets));
    CHECK_ERROR(world, BAD_ARGUMENT, "is a relation");
    CHECK(!stoa_add(world, c, Targets));
    CHECK_ERROR(world, BAD_ARGUMENT, "needs a target");
    CHECK(!stoa_set(world, pair, Targets.target, c));
    CHECK_ERROR(world, BAD_ARGUMENT, "fixed by stoa_relate()");
    *stoa_update(world, pair, Targets.source) = c;
    CHECK_ERROR(world, WRONG_ACCESS, "fixed by stoa_relate()");
    CHECK(!stoa_add_pair(world, a, STOA_REF(Targets), c, STOA_VALUES((Likes.amount, 2))));
    CHECK_ERROR(world, MISSING_COMPONENT, "Likes.amount");
    stoa_edit_end(world);
    CHECK(!stoa_relate(world, a, Targets, c));
    CHECK_ERROR(world, WRONG_PHASE, "relate");
    CHECK_EQUAL(stoa_target_of(world, a, Targets), b);
    close_world(world);
}

STOA_RELATION(Open, .open = true);
STOA_COMPONENT(Plain, .exclusive = true);

#define CHECK_QUERY_REFUSED(mention, ...)                                          \
    CHECK_REFUSED(BAD_DECLARATION, mention, .components = STOA_LIST(Place, Likes), \
                  .queries = (const stoa_query *const[]){&(stoa_query){__VA_ARGS__}, NULL})

static void wrong_declarations_are_refused(void) {
    const stoa_term of_target[] = {{STOA_COLUMN(Place.x), STOA_TARGET, NULL}, {0}};
    const stoa_term retarget[] = {{STOA_COLUMN(Likes.target), STOA_UPDATE, NULL}, {0}};
    const stoa_term amount[] = {{STOA_COLUMN(Likes.amount), STOA_READ, NULL}, {0}};
    const stoa_component bare = {.name = "Bare", .prefab = true, .relation = &stoa_relations};
    CHECK_REFUSED(BAD_DECLARATION, "no .open", .components = STOA_LIST(Open));
    CHECK_REFUSED(BAD_DECLARATION, "relation's options", .components = STOA_LIST(Plain));
    CHECK_REFUSED(BAD_DECLARATION, "source and target", .components = (const stoa_component *const[]){&bare, NULL});
    CHECK_QUERY_REFUSED("exclusive", .all = STOA_LIST(Likes), .terms = of_target);
    CHECK_QUERY_REFUSED("names no relation", .terms = of_target);
    CHECK_QUERY_REFUSED("names no relation", .target = wanted_target);
    CHECK_QUERY_REFUSED("fixed", .of = STOA_REF(Likes), .terms = retarget);
    CHECK_QUERY_REFUSED("own pairs", .all = STOA_LIST(Likes), .terms = amount);
    CHECK_QUERY_REFUSED(".any", .any = STOA_ANY(STOA_LIST(Likes, Place)));
    CHECK_QUERY_REFUSED(".parallel", .none = STOA_LIST(Likes), .parallel = true);
}

RUN_TESTS(pairs_are_found_both_ways_oldest_first, an_exclusive_pair_takes_the_place_of_the_old_one,
          a_symmetric_pair_is_one_from_either_end, a_loop_may_change_the_pairs_that_it_walks,
          a_death_takes_pairs_and_sources_in_a_fixed_order, a_long_chain_takes_no_stack,
          queries_select_by_a_pair_by_any_target_and_by_none, a_walk_reads_the_settled_columns_of_targets,
          misuse_is_refused_and_changes_nothing, wrong_declarations_are_refused);

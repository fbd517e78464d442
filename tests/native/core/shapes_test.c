// Adding and removing components.
#include "core/core.h"
#include "support/editing.h"
#include "support/trace.h"

static void ignite(stoa_world *world, stoa_entity entity);
static void douse(stoa_world *world, stoa_entity entity);

STOA_COMPONENT(Health, (i32, hp, 100), (bool, hurt));
STOA_COMPONENT(Speed, (f32, value, 2));
STOA_COMPONENT(Heat, (i32, degrees, 20));
STOA_COMPONENT(Fire, (i32, fuel, 5), .has = STOA_LIST(Heat), .on_mount = ignite, .on_unmount = douse);
STOA_PREFAB(Hero, .has = STOA_LIST(Health), .open = true);
STOA_PREFAB(Rock, .has = STOA_LIST(Health));

static void ignite(stoa_world *world, stoa_entity entity) {
    stoa_set(world, entity, Heat.degrees, stoa_get(world, entity, Fire.fuel) * 100);
}

static void douse(stoa_world *world, stoa_entity entity) {
    trace("doused%d", stoa_get(world, entity, Fire.fuel));
    stoa_remove(world, entity, Fire);
}

STOA_PASS(healthy, Health) {
    trace("%u", it.count);
}

STOA_GAME(.components = STOA_LIST(Speed, Fire), .prefabs = STOA_LIST(Hero, Rock), .queries = STOA_LIST(healthy));

static void a_change_shows_to_handles_at_once_and_to_walks_after_the_settle(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity hero = stoa_spawn(world, Hero);
    settle(world);
    CHECK(stoa_add(world, hero, Speed));
    stoa_remove(world, hero, Health);
    CHECK_EQUAL(stoa_get(world, hero, Speed.value), 2);
    CHECK(!stoa_has(world, hero, Health) && !stoa_try_get(world, hero, Health.hp));
    CHECK(stoa_count(world, Speed) == 0 && stoa_count(world, Health) == 1);
    settle(world);
    CHECK(stoa_count(world, Speed) == 1 && stoa_count(world, Health) == 0);
    CHECK(stoa_prefab_of(world, hero) == STOA_REF(Hero));
    close_edit(world);
}

static void values_and_pending_writes_survive_a_move(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity hero = stoa_spawn(world, Hero, .values = STOA_VALUES((Health.hurt, true)));
    stoa_entity other = stoa_spawn(world, Hero);
    take_steps(world, 1);
    stoa_add(world, hero, Speed);
    *stoa_update(world, hero, Health.hp) -= 1;
    *stoa_update(world, hero, Speed.value) += 1;
    CHECK_EQUAL(stoa_get(world, hero, Speed.value), 2);
    settle(world);
    CHECK_EQUAL(stoa_get(world, hero, Health.hp), 99);
    CHECK_EQUAL(stoa_get(world, hero, Speed.value), 3);
    CHECK(stoa_get(world, hero, Health.hurt) && !stoa_get(world, other, Health.hurt));
    close_edit(world);
}

static void put_adds_what_is_missing(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity bare = stoa_spawn_entity(world, &(stoa_spawn_desc){0});
    CHECK(!stoa_prefab_of(world, bare));
    CHECK(stoa_put(world, bare, Health.hp, 5) && stoa_put(world, bare, Health.hurt, true));
    CHECK(stoa_add(world, bare, Health));
    settle(world);
    CHECK(stoa_get(world, bare, Health.hp) == 5 && stoa_get(world, bare, Health.hurt));
    close_edit(world);
}

static void a_component_that_is_added_again_starts_afresh(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity hero = stoa_spawn(world, Hero, .values = STOA_VALUES((Health.hp, 1)));
    settle(world);
    stoa_remove(world, hero, Health);
    stoa_remove(world, hero, Health);
    stoa_add(world, hero, Health);
    settle(world);
    CHECK_EQUAL(stoa_get(world, hero, Health.hp), 100);
    close_edit(world);
}

static void an_add_brings_dependencies_and_each_hook_runs_once(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity hero = stoa_spawn(world, Hero);
    stoa_add_component(world, hero, STOA_REF(Fire), STOA_VALUES((Fire.fuel, 3)));
    CHECK_EQUAL(stoa_get(world, hero, Heat.degrees), 300);
    stoa_remove(world, hero, Fire);
    CHECK_TRACE("doused3");
    CHECK(stoa_has(world, hero, Heat) && !stoa_has(world, hero, Fire));
    close_edit(world);
    CHECK_TRACE("");
}

static void the_order_of_adds_does_not_matter_and_edges_go_both_ways(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity a = stoa_spawn(world, Hero, .with = STOA_LIST(Speed, Heat));
    stoa_entity b = stoa_spawn(world, Hero, .with = STOA_LIST(Heat, Speed));
    const stoa_archetype *both = stoa_shape_of(world, stoa_slot_of(a));
    CHECK(both == stoa_shape_of(world, stoa_slot_of(b)));
    CHECK_EQUAL(both->edges.count, 2);
    uint32_t archetypes = world->archetypes.count;
    stoa_remove(world, a, Speed);
    stoa_remove(world, b, Heat);
    CHECK(world->archetypes.count == archetypes && both->edges.count == 2);
    close_edit(world);
}

static void prefabs_never_share_chunks_and_walks_skip_empty_archetypes(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity hero = stoa_spawn(world, Hero);
    stoa_spawn_many(world, 2, NULL, Rock);
    settle(world);
    stoa_run(world, healthy, NULL);
    CHECK_TRACE("1 2");
    stoa_add(world, hero, Speed);
    settle(world);
    stoa_run(world, healthy, NULL);
    CHECK_TRACE("2 1");
    close_edit(world);
}

static void a_sealed_prefab_keeps_its_shape(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity rock = stoa_spawn(world, Rock);
    CHECK(!stoa_put(world, rock, Speed.value, 1));
    CHECK_ERROR(world, SEALED_PREFAB, ".open");
    stoa_remove(world, rock, Health);
    CHECK_ERROR(world, SEALED_PREFAB, "Health");
    CHECK(!stoa_spawn(world, Rock, .with = STOA_LIST(Speed)));
    CHECK_ERROR(world, SEALED_PREFAB, "Rock");
    CHECK(stoa_has(world, rock, Health) && !stoa_has(world, rock, Speed));
    CHECK(!stoa_add(world, stoa_spawn(world, Hero), Rock));
    CHECK_ERROR(world, BAD_ARGUMENT, "Rock, which is a prefab");
    close_edit(world);
}

RUN_TESTS(a_change_shows_to_handles_at_once_and_to_walks_after_the_settle, values_and_pending_writes_survive_a_move,
          put_adds_what_is_missing, a_component_that_is_added_again_starts_afresh,
          an_add_brings_dependencies_and_each_hook_runs_once, the_order_of_adds_does_not_matter_and_edges_go_both_ways,
          prefabs_never_share_chunks_and_walks_skip_empty_archetypes, a_sealed_prefab_keeps_its_shape);

// Prefabs, handles, and the life of an entity.
#include "core/core.h"
#include "support/editing.h"
#include "support/trace.h"

static void note_mount(stoa_world *world, stoa_entity entity) {
    (void)entity;
    trace("+%s", stoa_current_component(world)->name);
}

static void note_unmount(stoa_world *world, stoa_entity entity) {
    (void)entity;
    trace("-%s", stoa_current_component(world)->name);
}

STOA_COMPONENT(Health, (i32, hp, 100), (i32, armour, 1));
STOA_COMPONENT(Tough, .has = STOA_LIST(Health), .values = STOA_VALUES((Health.hp, 200), (Health.armour, 5)));
STOA_STRUCT(Horde, (i32, anger, 3));
STOA_PREFAB(Orc, (u8, rank, 2), .has = STOA_LIST(Health), .state = STOA_KIND(Horde));
STOA_PREFAB(Troll, .has = STOA_LIST(Tough), .values = STOA_VALUES((Health.hp, 300)));
STOA_COMPONENT(Inner, .on_mount = note_mount, .on_unmount = note_unmount);
STOA_COMPONENT(Outer, .has = STOA_LIST(Inner), .on_mount = note_mount, .on_unmount = note_unmount);
STOA_PREFAB(Doll, .has = STOA_LIST(Outer), .on_mount = note_mount, .on_unmount = note_unmount);

static void double_health(stoa_world *world, stoa_entity entity) {
    *stoa_update(world, entity, Health.hp) *= 2;
}

static void split(stoa_world *world, stoa_entity entity) {
    CHECK(!stoa_alive(world, entity));
    stoa_spawn(world, Orc, .values = STOA_VALUES((Health.hp, stoa_pending(world, entity, Health.hp))));
    stoa_destroy(world, stoa_first(world, Troll));
}
STOA_PREFAB(Slime, .has = STOA_LIST(Health), .on_mount = double_health, .on_unmount = split);
STOA_GAME(.prefabs = STOA_LIST(Orc, Troll, Doll, Slime));

static void prefabs_compose_components_and_override_defaults(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity orc = stoa_spawn(world, Orc), troll = stoa_spawn(world, Troll);
    CHECK_EQUAL(stoa_get(world, orc, Health.hp), 100);
    CHECK_EQUAL(stoa_get(world, orc, Orc.rank), 2);
    CHECK_EQUAL(stoa_get(world, troll, Health.hp), 300);
    CHECK_EQUAL(stoa_get(world, troll, Health.armour), 5);
    CHECK(stoa_has(world, orc, Orc) && stoa_has(world, troll, Health) && !stoa_has(world, troll, Orc));
    CHECK(stoa_prefab_of(world, troll) == STOA_REF(Troll));
    CHECK_EQUAL(stoa_state(world, Horde)->anger, 3);
    close_edit(world);
}

static void a_spawn_shows_to_handles_at_once_and_to_walks_after_the_settle(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity orc = stoa_spawn(world, Orc, .values = STOA_VALUES((Health.hp, 7)));
    CHECK(stoa_alive(world, orc));
    CHECK_EQUAL(stoa_get(world, orc, Health.hp), 7);
    CHECK_EQUAL(stoa_count(world, Orc), 0);
    settle(world);
    CHECK_EQUAL(stoa_first(world, Orc), orc);
    close_edit(world);
}

static void many_spawn_with_shared_values_and_their_own(void) {
    static stoa_entity orcs[10000];
    static int32_t hps[10000];
    for (int i = 0; i < 10000; i++) hps[i] = i;
    stoa_world *world = open_edit(&stoa_game);
    CHECK_EQUAL(stoa_spawn_many(world, 10000, orcs, Orc, .values = STOA_VALUES((Orc.rank, 9)),
                                .arrays = STOA_ARRAYS((Health.hp, hps))),
                10000);
    for (int i = 0; i < 10000; i += 3) stoa_destroy(world, orcs[i]);
    settle(world);
    CHECK_EQUAL(stoa_count(world, Orc), 6666);
    for (int i = 0; i < 10000; i++) {
        const int32_t *hp = stoa_try_get(world, orcs[i], Health.hp);
        CHECK(i % 3 ? hp && *hp == i && stoa_get(world, orcs[i], Orc.rank) == 9 : !hp);
    }
    close_edit(world);
}

static void the_destroyed_are_dead_at_once_and_readable_until_the_settle(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity orc = stoa_spawn(world, Orc);
    settle(world);
    stoa_destroy(world, orc);
    stoa_destroy(world, orc);
    stoa_destroy(world, 0);
    CHECK(!stoa_alive(world, orc));
    CHECK_EQUAL(stoa_get(world, orc, Health.hp), 100);
    CHECK_EQUAL(stoa_count(world, Orc), 1);
    settle(world);
    CHECK(!stoa_has(world, orc, Health));
    CHECK_EQUAL(stoa_count(world, Orc), 0);
    close_edit(world);
}

static void a_stale_handle_never_names_the_next_in_its_slot(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity old = stoa_spawn(world, Orc);
    stoa_destroy(world, old);
    settle(world);
    CHECK(!stoa_alive(world, old + (1ull << 32)));
    stoa_entity fresh = stoa_spawn(world, Orc);
    CHECK_EQUAL(stoa_slot_of(fresh), stoa_slot_of(old));
    stoa_destroy(world, old);
    CHECK(stoa_alive(world, fresh) && !stoa_alive(world, old));
    CHECK(!stoa_alive(world, 0) && !stoa_alive(world, UINT64_MAX) && !stoa_alive(world, fresh | 1ull << 53));
    close_edit(world);
}

static void a_slot_whose_generations_run_out_is_retired(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity first = stoa_spawn(world, Orc);
    stoa_destroy(world, first);
    settle(world);
    world->slots[stoa_slot_of(first)].generation = STOA_LAST_GENERATION;
    stoa_entity last = stoa_spawn(world, Orc);
    CHECK_EQUAL(last >> 32, (1 << 21) - 1);
    stoa_destroy(world, last);
    settle(world);
    stoa_entity next[3];
    CHECK_EQUAL(stoa_spawn_many(world, 3, next, Orc), 3);
    for (int i = 0; i < 3; i++) CHECK(stoa_slot_of(next[i]) != stoa_slot_of(first));
    CHECK(!stoa_alive(world, first) && !stoa_alive(world, last));
    close_edit(world);
}

static void hooks_mount_from_the_inside_out_and_unmount_in_reverse(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_destroy(world, stoa_spawn(world, Doll));
    CHECK_TRACE("+Inner +Outer +Doll");
    settle(world);
    CHECK_TRACE("-Doll -Outer -Inner");
    stoa_spawn(world, Doll);
    close_edit(world);
    CHECK_TRACE("+Inner +Outer +Doll -Doll -Outer -Inner");
}

static void what_a_mount_hook_writes_counts_as_settled(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity first = stoa_spawn(world, Slime);
    stoa_set(world, first, Health.hp, 1);
    stoa_entity second = stoa_spawn(world, Slime, .values = STOA_VALUES((Health.hp, 4)));
    CHECK_EQUAL(stoa_get(world, second, Health.hp), 8);
    settle(world);
    CHECK_EQUAL(stoa_get(world, first, Health.hp), 1);
    CHECK_EQUAL(stoa_get(world, second, Health.hp), 8);
    close_edit(world);
}

static void an_unmount_hook_sees_its_entity_whole_and_may_spawn_and_destroy(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity slime = stoa_spawn(world, Slime);
    stoa_spawn(world, Troll);
    settle(world);
    stoa_destroy(world, slime);
    stoa_set(world, slime, Health.hp, 11);
    settle(world);
    CHECK_EQUAL(stoa_get(world, stoa_first(world, Orc), Health.hp), 11);
    CHECK_EQUAL(stoa_count(world, Troll), 0);
    close_edit(world);
}

RUN_TESTS(prefabs_compose_components_and_override_defaults,
          a_spawn_shows_to_handles_at_once_and_to_walks_after_the_settle, many_spawn_with_shared_values_and_their_own,
          the_destroyed_are_dead_at_once_and_readable_until_the_settle, a_stale_handle_never_names_the_next_in_its_slot,
          a_slot_whose_generations_run_out_is_retired, hooks_mount_from_the_inside_out_and_unmount_in_reverse,
          what_a_mount_hook_writes_counts_as_settled, an_unmount_hook_sees_its_entity_whole_and_may_spawn_and_destroy);

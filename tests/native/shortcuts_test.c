// A repeated spawn, add or remove skips its checks. It must still do just what the first one did.
#include "runtime/runtime.h"
#include "support/editing.h"

enum {
    MANY = 100
};

static stoa_entity_hook equip, count_spawn;
static uint32_t spawns_heard;

STOA_COMPONENT(Health, (i32, hp, 100), (bool, hurt, true), (string, title, "none"));
STOA_COMPONENT(Speed, (f32, value, 2));
STOA_COMPONENT(Haste, (bool, on), .has = STOA_LIST(Speed), .values = STOA_VALUES((Speed.value, 9)));
STOA_PREFAB(Hero, .has = STOA_LIST(Health), .open = true);
STOA_PREFAB(Squire, .on_mount = equip);
STOA_SCENE(Camp, .prefabs = STOA_LIST(Hero));
STOA_GAME(.components = STOA_LIST(Haste), .prefabs = STOA_LIST(Hero, Squire), .scenes = STOA_LIST(Camp));

static stoa_entity equipped;

static void equip(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    equipped = stoa_spawn(world, Hero);
    stoa_set(world, equipped, Health.hp, 7);
    stoa_add(world, equipped, Speed);
    stoa_set(world, equipped, Speed.value, 8);
}

static void count_spawn(stoa_world *world STOA_UNUSED_, stoa_entity entity STOA_UNUSED_) {
    spawns_heard++;
}

// A world with free slots, in which Heroes have been spawned, and have gained and lost Speed.
static stoa_world *open_practised(stoa_entity heroes[MANY]) {
    stoa_world *world = open_edit(&stoa_game);
    for (uint32_t i = 0; i < MANY; i++) stoa_destroy(world, stoa_spawn(world, Hero));
    for (uint32_t i = 0; i < MANY; i++) stoa_add(world, heroes[i] = stoa_spawn(world, Hero), Speed);
    settle(world);
    for (uint32_t i = 0; i < MANY; i++) stoa_remove(world, heroes[i], Speed);
    take_steps(world, 1);
    return world;
}

static void each_spawn_gets_the_defaults_among_writes_and_refusals(void) {
    stoa_entity heroes[MANY];
    stoa_world *world = open_practised(heroes);
    for (uint32_t i = 0; i < MANY; i++) {
        stoa_entity hero = stoa_spawn(world, Hero);
        CHECK(stoa_get(world, hero, Health.hp) == 100 && stoa_pending(world, hero, Health.hp) == 100);
        CHECK(stoa_get(world, hero, Health.hurt));
        CHECK_TEXT(stoa_get(world, hero, Health.title), "none");
        if (i == MANY / 2) stoa_set(world, heroes[0], Health.hp, 1);
        if (i % 3) continue;
        stoa_spawn(world, Hero, .values = STOA_VALUES((Health.hp, 5), (Health.hurt, false)));
        CHECK(!stoa_spawn(world, Hero, .values = STOA_VALUES((Health.hp, 6), (Speed.value, 1))));
        CHECK_ERROR(world, MISSING_COMPONENT, "Speed");
    }
    close_edit(world);
}

static void a_plain_add_can_be_read_written_and_changed_again(void) {
    stoa_entity heroes[MANY];
    stoa_world *world = open_practised(heroes);
    for (uint32_t i = 0; i < MANY; i++) CHECK(stoa_add(world, heroes[i], Speed));
    *stoa_update(world, heroes[10], Speed.value) += 1;
    stoa_set(world, heroes[20], Speed.value, 4);
    stoa_add(world, heroes[30], Haste);
    stoa_remove(world, heroes[40], Speed);
    stoa_destroy(world, heroes[50]);
    CHECK(stoa_get(world, heroes[10], Speed.value) == 2 && stoa_pending(world, heroes[10], Speed.value) == 3);
    CHECK_EQUAL(stoa_pending(world, heroes[11], Speed.value), 2);
    settle(world);
    CHECK_EQUAL(stoa_count(world, Speed), MANY - 2);
    for (uint32_t i = 0; i < MANY; i++) {
        // Haste's own default is for a Speed that it brings.
        if (i != 40 && i != 50) CHECK_EQUAL(stoa_get(world, heroes[i], Speed.value), i == 10 ? 3 : i == 20 ? 4 : 2);
    }
    close_edit(world);
}

static void what_a_mount_spawns_and_adds_stays_open_to_it(void) {
    stoa_entity heroes[MANY];
    stoa_world *world = open_practised(heroes);
    stoa_spawn(world, Hero);
    stoa_spawn(world, Squire);
    CHECK(stoa_get(world, equipped, Health.hp) == 7 && stoa_get(world, equipped, Speed.value) == 8);
    close_edit(world);
}

static void a_spawn_follows_the_current_scene_and_stops_with_it(void) {
    stoa_entity heroes[MANY];
    stoa_world *world = open_practised(heroes);
    stoa_scene_id camp = stoa_load(world, Camp);
    CHECK_EQUAL(stoa_scene_of(world, stoa_spawn(world, Hero)), STOA_WORLD_SCENE);
    stoa_context outer = stoa_set_context(world, camp, NULL, NULL);
    CHECK_EQUAL(stoa_scene_of(world, stoa_spawn(world, Hero)), camp);
    stoa_unload_scene(world, camp);
    CHECK(!stoa_spawn(world, Hero));
    world->context = outer;
    close_edit(world);
}

static void a_system_that_comes_later_hears_of_spawns(void) {
    static const stoa_system census = {.name = "census", .on_spawn = count_spawn};
    static const stoa_system *const systems[] = {&census, NULL};
    static const stoa_bundle expansion = {.systems = systems};
    stoa_entity heroes[MANY];
    stoa_world *world = open_practised(heroes);
    stoa_edit_end(world);
    CHECK(stoa_declare(world, &expansion));
    stoa_step(world);
    stoa_edit_begin(world);
    spawns_heard = 0;
    for (uint32_t i = 0; i < 3; i++) stoa_spawn(world, Hero);
    CHECK_EQUAL(spawns_heard, 3);
    close_edit(world);
}

static void misuse_is_refused_as_it_was_the_first_time(void) {
    stoa_entity heroes[MANY];
    stoa_world *world = open_practised(heroes);
    stoa_destroy(world, heroes[1]);
    CHECK(!stoa_add(world, heroes[1], Speed));
    settle(world);
    stoa_entity heir = stoa_spawn(world, Hero);
    CHECK_EQUAL(stoa_slot_of(heir), stoa_slot_of(heroes[1]));
    stoa_destroy(world, heroes[1]);
    stoa_destroy(world, UINT32_MAX);
    CHECK(!stoa_add(world, heroes[1], Speed));
    CHECK_ERROR(world, STALE_ENTITY, "change the components");

    world->rights = STOA_MAY_WRITE;
    CHECK(!stoa_spawn(world, Hero));
    CHECK_ERROR(world, WRONG_PHASE, "spawn");
    CHECK(!stoa_add(world, heir, Speed));
    CHECK_ERROR(world, WRONG_PHASE, "add or remove");
    stoa_destroy(world, heir);
    CHECK_ERROR(world, WRONG_PHASE, "destroy");
    world->rights = STOA_MAY_RESHAPE;
    CHECK(stoa_alive(world, heir) && !stoa_has(world, heir, Speed));
    close_edit(world);
}

RUN_TESTS(each_spawn_gets_the_defaults_among_writes_and_refusals, a_plain_add_can_be_read_written_and_changed_again,
          what_a_mount_spawns_and_adds_stays_open_to_it, a_spawn_follows_the_current_scene_and_stops_with_it,
          a_system_that_comes_later_hears_of_spawns, misuse_is_refused_as_it_was_the_first_time);

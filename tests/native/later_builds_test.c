// A save of later_builds/first_build.c, in builds whose declarations have been added, removed, reordered and renamed.
#include "support/editing.h"
#include "support/trace.h"

extern const stoa_bundle first_build;

STOA_ENUM(Mood, glad, drowsy, cross, calm, wild);
STOA_ARRAY_OF(Stops, i32, 4, -1);
STOA_NULLABLE(Floor, u8);
STOA_STRUCT(Spot, (string, place), (f64, z, 6), (f32, x));
STOA_COMPONENT(Armour, (u8, plates, 2), (u32, scars));
STOA_COMPONENT(Route, (entity, leader), (Spot, home), (Stops, stops));
STOA_COMPONENT(Health, (f64, speed), (Mood, mood, Mood_wild), (i64, points), (u8, burning), (f32, mana, 8),
               (i32, cap, 99), (Floor, floor));
STOA_COMPONENT(Shiny);
STOA_PREFAB(Goblin, (u8, rank), .has = STOA_LIST(Route, Armour, Health), .open = true);
STOA_STRUCT(Score, (u8, stars, 1), (u64, points));

STOA_COROUTINE(chant, (f32, pitch, 2), (u32, verses)) {
    STOA_BEGIN;
    trace("chant begins");
    STOA_WAIT_STEP();
    trace("chant goes on");
    STOA_WAIT_SECONDS(0.05);
    trace("chanted%u", my->verses);
    STOA_END;
}

STOA_COROUTINE(dance, (u32, turns)) {
    STOA_BEGIN;
    trace("dance%u", my->turns);
    STOA_WAIT_SECONDS(100);
    STOA_END;
}

STOA_COROUTINE(perform) {
    STOA_BEGIN;
    STOA_AWAIT(dance);
    trace("bow");
    STOA_END;
}

static void greet_old(stoa_world *world) {
    (void)world;
    trace("old");
}

static void greet_new(stoa_world *world) {
    (void)world;
    trace("new");
}

STOA_OBSERVER(new_hand, .on_mount = greet_new);
STOA_OBSERVER(old_hand, .on_mount = greet_old);
STOA_TASK(decay) {
    trace("decay");
}

static void mend(stoa_world *world, uint32_t version) {
    trace("version%u", version);
    if (version < 1) stoa_state(world, Score)->points *= 10;
}

static const stoa_bundle later_build = {
    .states = STOA_KINDS(Score),
    .components = STOA_LIST(Shiny),
    .prefabs = STOA_LIST(Goblin),
    .systems = STOA_LIST(new_hand, old_hand, decay),
    .coroutines = STOA_LIST(perform, dance, chant),
    .on_load = mend,
    .id = "orcs",
    .save_version = 1,
    .renames = STOA_RENAMES(("Orc", "Troll"), ("Troll", "Goblin"), ("Health.hp", "Health.points", .before = 1),
                            ("Health.scars", "Armour.scars"), ("Mood.sleepy", "Mood.drowsy"), ("rust", "decay"))};

static bool load_first_save(stoa_world *world, stoa_entity *chief) {
    stoa_world *first = open_world(&first_build);
    stoa_step(first);
    stoa_step(first);
    if (chief) *chief = stoa_find(first, 0, "chief");
    stoa_bytes save = stoa_save_world(first);
    clear_trace();
    bool loaded = stoa_load_world(world, save);
    stoa_release(first, (void *)save.data);
    close_world(first);
    return loaded;
}

static void values_follow_their_names(void) {
    stoa_world *world = open_world(&later_build);
    stoa_entity chief;
    CHECK(load_first_save(world, &chief));
    stoa_entity cub = stoa_find_path(world, 0, "chief/cub");
    CHECK(stoa_prefab_of(world, chief) == STOA_REF(Goblin) && stoa_get(world, cub, Route.leader) == chief);
    CHECK_EQUAL(stoa_get(world, chief, Health.points), -7);
    CHECK_EQUAL(stoa_get(world, chief, Health.mood), Mood_drowsy);
    CHECK_EQUAL(stoa_get(world, cub, Health.mood), Mood_wild);
    CHECK_NEAR(stoa_get(world, chief, Health.speed), 1.5, 0);
    CHECK_NEAR(stoa_get(world, chief, Health.mana), 8, 0);
    CHECK_EQUAL(stoa_get(world, chief, Health.burning), 1);
    CHECK_EQUAL(stoa_get(world, chief, Health.cap), 9);
    CHECK_EQUAL(stoa_get(world, cub, Health.cap), 99);
    CHECK(stoa_get(world, chief, Health.floor).present && stoa_get(world, chief, Health.floor).value == 2);
    CHECK(stoa_get(world, chief, Armour.scars) == 300 && stoa_get(world, chief, Armour.plates) == 2);
    CHECK(stoa_get(world, chief, Route.stops)[2] == 3 && stoa_get(world, chief, Route.stops)[3] == -1);
    Spot home = stoa_get(world, chief, Route.home);
    CHECK(home.x == 4 && home.z == 6 && home.place == stoa_intern(world, "den"));
    CHECK(stoa_state(world, Score)->points == 5000 && stoa_state(world, Score)->stars == 1);
    close_world(world);
}

static void entities_follow_their_prefabs_and_none_is_lost(void) {
    stoa_world *world = open_world(&later_build);
    CHECK(load_first_save(world, NULL));
    stoa_entity ghost = stoa_find(world, 0, "ghost"), lost = stoa_find(world, 0, "lost");
    CHECK(!stoa_has(world, stoa_find(world, 0, "chief"), Shiny));
    CHECK(!stoa_has(world, lost, Route) && stoa_has(world, lost, Armour));
    CHECK_EQUAL(stoa_get(world, stoa_find(world, 0, "cursed"), Goblin.rank), 9);
    CHECK(!stoa_prefab_of(world, ghost) && stoa_get(world, ghost, Health.points) == 1);
    CHECK_TEXT(stoa_scene_declaration(world, stoa_scene_of(world, ghost))->name, "Cave");
    close_world(world);
}

static void only_new_systems_mount_and_coroutines_go_on(void) {
    stoa_world *world = open_world(&later_build);
    CHECK(load_first_save(world, NULL));
    CHECK_TRACE("version0 new");
    for (int step = 0; step < 4; step++) stoa_step(world);
    // The body of dance has another count of waits, and what perform waited for is gone.
    CHECK_TRACE("bow chanted7 dance4");
    close_world(world);
}

STOA_RELATION(Trails, (f32, paces), .exclusive = true);
STOA_RELATION(Knows, .symmetric = true);
STOA_RELATION(Guards);
STOA_PREFAB(Owns);

static void mourn(stoa_world *world STOA_UNUSED_, stoa_entity entity STOA_UNUSED_) {
    trace("mourned");
}

STOA_ROW_SYSTEM(nurse, Goblin, (read, Health, points), (read, Health, mana), .on_destroy = mourn,
                .query.changes = STOA_LIST(stoa_added, stoa_changed, stoa_removed)) {
    trace("%s %s", stoa_name_of(world, entity), it.change->name);
}

static void pairs_follow_their_relations_and_changes_wait(void) {
    const stoa_bundle game = {
        .components = STOA_LIST(Trails, Knows, Guards, Owns),
        .systems = STOA_LIST(nurse),
        .id = "orcs",
        .renames = STOA_RENAMES(("Orc", "Goblin"), ("Health.hp", "Health.points"), ("Follows", "Trails"))};
    stoa_world *world = open_world(&game);
    stoa_entity chief;
    CHECK(load_first_save(world, &chief));
    stoa_entity cub = stoa_find(world, 0, "cub");
    CHECK_NEAR(stoa_get(world, stoa_pair_of(world, cub, Trails, chief), Trails.paces), 3, 0);
    CHECK_EQUAL(stoa_get(world, stoa_pair_of(world, chief, Knows, cub), Knows.source), cub);
    CHECK(stoa_count(world, Trails) == 1 && stoa_count(world, Knows) == 1);
    CHECK(!stoa_count(world, Guards) && !stoa_count(world, Owns) && !stoa_find(world, 0, "fear"));
    stoa_step(world);
    stoa_step(world);
    CHECK_TRACE("cub changed");
    close_world(world);
}

static void a_value_that_does_not_fit_refuses_the_save(void) {
    static const stoa_field narrow[] = {{.name = "scars", .kind = STOA_KIND(u8)}, {0}};
    static const stoa_field worded[] = {{.name = "speed", .kind = STOA_KIND(string)}, {0}};
    const stoa_field *const fields[] = {narrow, worded};
    const char *const faults[] = {"u32 in Health.scars does not fit the kind u8",
                                  "f32 in Health.speed does not fit the kind string"};
    for (int i = 0; i < 2; i++) {
        stoa_component health = {.name = "Health", .fields = fields[i]};
        stoa_bundle game = {.components = (const stoa_component *const[]){&health, NULL}, .id = "orcs"};
        stoa_world *world = open_world(&game);
        CHECK(!load_first_save(world, NULL));
        CHECK_ERROR(world, SAVE_MISMATCH, faults[i]);
        CHECK(!stoa_find(world, 0, "chief"));
        close_world(world);
    }
}

RUN_TESTS(values_follow_their_names, pairs_follow_their_relations_and_changes_wait,
          entities_follow_their_prefabs_and_none_is_lost, only_new_systems_mount_and_coroutines_go_on,
          a_value_that_does_not_fit_refuses_the_save);

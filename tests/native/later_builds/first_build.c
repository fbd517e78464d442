// The game that later_builds_test.c is a later build of. The two declare the same names, so these are kept to this
// file.
#include "support/editing.h"

#pragma GCC diagnostic ignored "-Wunused-const-variable"
#undef STOA_SHARED_
#define STOA_SHARED_ static

STOA_ENUM(Mood, calm, cross, sad, sleepy);
STOA_ARRAY(Stops, u8, 3);
STOA_NULLABLE(Limit, i16);
STOA_STRUCT(Spot, (f32, x), (f32, y), (string, place));
STOA_COMPONENT(Health, (i8, hp, 10), (Mood, mood), (f32, speed), (bool, burning), (u32, scars), (Limit, cap),
               (u8, floor));
STOA_COMPONENT(Route, (Stops, stops), (Spot, home), (entity, leader));
STOA_COMPONENT(Shiny);
STOA_COMPONENT(Guards, (entity, target));
STOA_COMPONENT(Cursed, (string, by));
STOA_PREFAB(Orc, (u8, rank), .has = STOA_LIST(Health, Route, Shiny), .open = true);
STOA_PREFAB(Ghost, .has = STOA_LIST(Health));
STOA_STRUCT(Score, (u16, points), (u8, lives));
STOA_SCENE(Cave);
STOA_RELATION(Follows, (u8, paces));
STOA_RELATION(Knows);
STOA_RELATION(Fears);
STOA_RELATION(Owns);

STOA_SYSTEM(nurse, Orc, (read, Health, speed), (read, Health, hp), .query.changes = STOA_LIST(stoa_changed)) {
}
STOA_SYSTEM(curse, Cursed, (read, Cursed, by), .query.changes = STOA_LIST(stoa_changed)) {
}

STOA_TASK(wound) {
    if (stoa_tick(world) == 2) stoa_set(world, stoa_find(world, 0, "cub"), Health.hp, 4);
}

STOA_COROUTINE(chant, (u32, verses)) {
    STOA_BEGIN;
    STOA_WAIT_STEP();
    my->verses = 7;
    STOA_WAIT_SECONDS(0.05);
    STOA_END;
}

STOA_COROUTINE(dance, (u32, turns)) {
    STOA_BEGIN;
    my->turns = 4;
    STOA_WAIT_STEP();
    STOA_WAIT_SECONDS(0.05);
    STOA_END;
}

STOA_COROUTINE(hum) {
    STOA_BEGIN;
    STOA_WAIT_SECONDS(100);
    STOA_END;
}

STOA_COROUTINE(perform) {
    STOA_BEGIN;
    STOA_AWAIT(hum);
    STOA_END;
}

STOA_TASK(old_hand) {
}
STOA_TASK(rust) {
}

static void populate(stoa_world *world) {
    stoa_entity chief = stoa_spawn(
        world, Orc, .name = "chief",
        .values = STOA_VALUES((Health.hp, -7), (Health.mood, Mood_sleepy), (Health.speed, 1.5f), (Health.burning, true),
                              (Health.scars, 300), (Health.cap, STOA_SOME(9)), (Health.floor, 2), (Orc.rank, 3),
                              (Route.stops, {1, 2, 3}), (Route.home, {4, 5, "den"})));
    stoa_entity cub = stoa_spawn(world, Orc, .name = "cub", .parent = chief,
                                 .values = STOA_VALUES((Health.mood, Mood_sad), (Route.leader, chief)));
    stoa_remove(world, cub, Shiny);
    stoa_add(world, stoa_spawn(world, Orc, .name = "cursed", .values = STOA_VALUES((Orc.rank, 9))), Cursed);
    stoa_remove(world, stoa_spawn(world, Orc, .name = "lost"), Route);
    stoa_spawn(world, Ghost, .name = "ghost", .scene = stoa_load_scene(world, STOA_REF(Cave), NULL),
               .values = STOA_VALUES((Health.hp, 1)));
    stoa_relate(world, cub, Follows, stoa_find(world, 0, "lost"));
    stoa_add_pair(world, cub, STOA_REF(Follows), chief, STOA_VALUES((Follows.paces, 3)));
    stoa_relate(world, cub, Knows, chief);
    stoa_relate(world, chief, Knows, cub);
    stoa_relate(world, chief, Knows, chief);
    stoa_set_name(world, stoa_relate(world, cub, Fears, chief), "fear");
    stoa_relate(world, chief, Owns, cub);
    stoa_add(world, stoa_find(world, 0, "lost"), Guards);
    *stoa_state(world, Score) = (Score){500, 2};
    stoa_start(world, chief, chant);
    stoa_start(world, chief, dance);
    stoa_start(world, chief, perform);
    stoa_enable_system(world, "rust", false);
}

const stoa_bundle first_build = {.states = STOA_KINDS(Score),
                                 .components = STOA_LIST(Cursed, Guards, Follows, Knows, Fears, Owns),
                                 .prefabs = STOA_LIST(Orc, Ghost),
                                 .systems = STOA_LIST(old_hand, rust, nurse, curse, wound),
                                 .coroutines = STOA_LIST(chant, dance, hum, perform),
                                 .scenes = STOA_LIST(Cave),
                                 .on_start = populate,
                                 .id = "orcs"};

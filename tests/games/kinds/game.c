// Has one of everything that the facade can read: every kind of field, hierarchy, scenes, states, events, behaviours
// and coroutines.
#include "stoa/stoa.h"

#include <math.h>

static void free_route(stoa_world *world, void *route) {
    stoa_release(world, route);
}

STOA_ENUM(Mood, idle, chase, flee);
STOA_RANGE(Percent, u8, 0, 100);
STOA_NULLABLE(Limit, f32);
STOA_ARRAY(Stops, i16, 3);
STOA_ARRAY(Gaps, Limit, 2);
STOA_STRUCT(WeaponStats, (i32, damage), (string, sound));
STOA_TABLE(Weapon, WeaponStats, (sword, .damage = 3, .sound = "clang"), (bow, .damage = 1, .sound = "twang"));
STOA_OBJECT(Route, int, free_route);
STOA_STRUCT(Point, (f32, x), (f32, y, 2));

STOA_COMPONENT(Bits, (bool, flag), (u1, one), (u2, two, 3), (u4, four, 9), (i1, sign, -1), (i2, small, -2),
               (i4, nibble, -7), (Mood, mood, Mood_chase));
STOA_COMPONENT(Numbers, (u8, byte, 200), (i8, tiny, -100), (u16, word, 60000), (i16, half, -30000),
               (u32, count, 4000000000u), (i32, score, -2000000000), (u64, huge, UINT64_MAX), (i64, debt, INT64_MIN),
               (f32, single, 0.5f), (f64, precise, 0.1), (color, tint, 0xFF8000FFu), (Percent, charge, 50));
STOA_COMPONENT(Rich, (entity, target), (string, label, "héllo"), (Weapon, weapon, Weapon_bow), (Route, route),
               (Limit, limit), (Stops, stops, {1, -2, 3}), (Gaps, gaps), (Point, home));
STOA_COMPONENT(Health, (i32, hp, 100));
STOA_COMPONENT(Hidden);
STOA_INSTANCE(Shield, Health);
STOA_RELATION(Escorts);

STOA_PREFAB(Sample, .has = STOA_LIST(Bits, Numbers, Rich));
STOA_PREFAB(Ship, .has = STOA_LIST(Health, Shield), .open = true);
STOA_PREFAB(Turret, .has = STOA_LIST(Health));
STOA_PREFAB(Bat, (u32, age));

STOA_STRUCT(Score, (i32, points), (i32, lives, 3));
STOA_STRUCT(CaveState, (u32, bats, 2));
STOA_STRUCT(Hud, (Point, cursor), (string, title), (Mood, mood));
STOA_CHANNEL(hud, Hud);
STOA_CHANNEL(ticks, u32);
STOA_CHANNEL(latecomer, i32);
STOA_EVENT(Shout, (string, words), (entity, by), (u64, volume), .to_page = true);
STOA_EVENT(Private, (i32, secret));

STOA_STRUCT(PatrolOptions, (f32, speed, 1.5f));
STOA_STRUCT(PatrolState, (u32, steps));

static void patrol(stoa_world *world STOA_UNUSED_, const stoa_actor *it) {
    ((PatrolState *)it->state)->steps++;
}

STOA_BEHAVIOUR(Patrol, .options = STOA_KIND(PatrolOptions), .state = STOA_KIND(PatrolState), .on_step = patrol);

STOA_COROUTINE(countdown, (u32, left)) {
    STOA_BEGIN;
    for (; my->left > 0; my->left--) STOA_WAIT_STEP();
    stoa_emit(world, Shout, .words = "lift-off", .by = it->owner);
    STOA_END;
}

STOA_SYSTEM(grow_older, Bat, (update, Bat, age)) {
    for (uint32_t i = 0; i < it.count; i++) age[i]++;
}

STOA_TASK(show, .phases = STOA_PRESENTATION) {
    stoa_show(world, ticks, stoa_tick(world));
    uint8_t *note = stoa_buffer(world, "note", 3);
    for (uint8_t i = 0; note && i < 3; i++) note[i] = (uint8_t)(stoa_tick(world) + i);
}

static void fill_cave(stoa_world *world, stoa_scene_id scene) {
    const CaveState *cave = stoa_state_in(world, STOA_KIND(CaveState), scene);
    stoa_spawn_many(world, cave->bats, NULL, Bat);
}

STOA_SCENE(Cave, .prefabs = STOA_LIST(Bat), .state = STOA_KIND(CaveState), .on_mount = fill_cave);

STOA_STRUCT(Everything, (bool, flag, true), (i4, nibble, -1), (u8, byte, 1), (i32, score, 2), (u64, huge, 3),
            (i64, debt, -4), (f32, single, INFINITY), (f64, precise, 0.25), (color, tint, 0x11223344),
            (entity, target, 0), (string, label, "none"), (Mood, mood, Mood_flee), (Weapon, weapon, Weapon_sword),
            (Limit, limit), (Stops, stops, {7, 8, 9}), (Point, home, {5, 6}), (Percent, charge, 10));

STOA_COMMAND(echo, (Everything, value), .result = STOA_KIND(Everything)) {
    stoa_state(world, Score)->points++;
    stoa_reply_with(world, STOA_KIND(Everything), &args->value);
}

STOA_COMMAND(echoBytes, (bytes, data), .result = STOA_KIND(bytes)) {
    stoa_reply_with(world, STOA_KIND(bytes), &args->data);
}

STOA_COMMAND(loadCave, (u32, bats, 2), .result = STOA_KIND(u32)) {
    stoa_reply(world, u32, stoa_load_scene(world, STOA_REF(Cave), &(CaveState){args->bats}));
}

STOA_COMMAND(addSamples, (u32, count)) {
    for (uint32_t i = 0; i < args->count; i++) {
        stoa_spawn(world, Sample,
                   .values = STOA_VALUES((Bits.flag, i % 3 == 0), (Bits.nibble, (int8_t)((int)(i % 16) - 8)),
                                         (Bits.mood, (Mood)(i % 3)), (Numbers.count, i)));
    }
}

STOA_COMMAND(destroy, (entity, target)) {
    stoa_destroy(world, args->target);
}

STOA_COMMAND(setHud, (f32, x), (string, title, "")) {
    stoa_show(world, hud, {.cursor = {args->x, 0}, .title = args->title});
}

STOA_COMMAND(shout, (string, words)) {
    if (!*args->words) {
        stoa_refuse(world, "There is nothing to shout");
        return;
    }
    stoa_emit(world, Private, .secret = 1);
    stoa_emit(world, Shout, .words = args->words, .volume = UINT64_MAX);
}

STOA_COMMAND(greet, .result = STOA_KIND(string)) {
    stoa_show(world, latecomer, 7);
    stoa_reply(world, string, "hello");
}

static const stoa_bundle expansion = {.commands = STOA_LIST(greet), .channels = STOA_LIST(latecomer)};

STOA_COMMAND(expand) {
    stoa_table_add(world, STOA_KIND(Weapon), "axe", &(WeaponStats){5, "thud"});
    stoa_declare(world, &expansion);
}

static void start(stoa_world *world) {
    stoa_entity ship = stoa_spawn(world, Ship, .name = "ship");
    stoa_entity port = stoa_spawn(world, Turret, .parent = ship, .name = "port");
    stoa_spawn(world, Turret, .parent = ship);
    stoa_spawn(world, Turret, .parent = port, .name = "barrel");
    stoa_spawn_entity(world, &(stoa_spawn_desc){.with = STOA_LIST(Health, Hidden)});
    stoa_entity sample = stoa_spawn(world, Sample, .name = "sample", .values = STOA_VALUES((Rich.target, ship)));
    stoa_set(world, sample, Rich.route, stoa_allocate(world, sizeof(int)));
    stoa_set(world, sample, Rich.gaps, {STOA_NONE, STOA_SOME(4)});
    stoa_add_behaviour(world, ship, STOA_REF(Patrol), NULL);
    stoa_start(world, ship, countdown, .left = 3);
    stoa_emit(world, Shout, .words = "started");
}

static void stop(stoa_world *world) {
    stoa_emit(world, Shout, .words = "stopped");
}

STOA_GAME(.bundles = STOA_LIST(stoa_scene_files), .states = STOA_KINDS(Score), .components = STOA_LIST(Hidden, Escorts),
          .prefabs = STOA_LIST(Sample, Ship, Turret), .systems = STOA_LIST(grow_older, show), .scenes = STOA_LIST(Cave),
          .commands = STOA_LIST(echo, echoBytes, loadCave, addSamples, destroy, setHud, shout, expand),
          .channels = STOA_LIST(hud, ticks), .events = STOA_LIST(Shout, Private), .behaviours = STOA_LIST(Patrol),
          .coroutines = STOA_LIST(countdown), .on_start = start, .on_stop = stop);

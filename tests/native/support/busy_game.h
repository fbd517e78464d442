// A game that keeps state in every way that there is. Its walks draw random numbers, so the order of rows decides its
// future.
#pragma once

#include "stoa/2d.h"
#include "support/editing.h"

#include <stdio.h>

typedef struct trail {
    uint32_t length;
    uint8_t turns[8];
} trail;

static void free_trail(stoa_world *world, void *object) {
    stoa_release(world, object);
}

static void save_trail(stoa_world *world, const void *object) {
    stoa_save_bytes(world, object, sizeof(trail));
}

static void *load_trail(stoa_world *world, stoa_bytes bytes, void *scratch) {
    (void)scratch;
    void *object = bytes.size == sizeof(trail) ? stoa_allocate(world, bytes.size) : NULL;
    return object ? memcpy(object, bytes.data, bytes.size) : NULL;
}

STOA_OBJECT(Trail, trail, free_trail, .save = save_trail, .load = load_trail);
STOA_ENUM(Mood, calm, cross, asleep);
STOA_NULLABLE(Motto, string);
STOA_ARRAY(Stops, i16, 3);
STOA_STRUCT(Price, (u32, coins, 5), (string, note));
STOA_TABLE(Ware, Price, (bread, .coins = 1, .note = ""), (salt, .coins = 2, .note = ""));
STOA_STRUCT(Pack, (Stops, stops), (Motto, motto), (Ware, ware));
STOA_COMPONENT(Temper, (Mood, mood), (bool, loud), (i2, lean), (f64, heat, 0.5));
STOA_COMPONENT(Luggage, (Pack, pack), (Trail, trail), (entity, friend));
STOA_COMPONENT(Wet);
STOA_PREFAB(Ant, (u32, luck), .has = STOA_LIST(Sprite, Temper), .open = true);
STOA_RELATION(Greets, (u32, times), (string, word));
STOA_RELATION(Carries, .exclusive = true, .destroy_sources = true);
STOA_RELATION(Mates, .symmetric = true);
STOA_STRUCT(Tally, (u32, sum), (string, last), (u32, scene), (u32, wares));
STOA_STRUCT(Depth, (u32, steps));
STOA_STRUCT(Pace, (u32, stride, 1));
STOA_CHANNEL(tally, u32);
STOA_TIMELINE(bob, .repeat = STOA_PING_PONG, .tracks = STOA_TRACKS(STOA_TRACK(Transform.y, (0, 0), (0.5, 20))));

static void march(stoa_world *world, const stoa_actor *it) {
    ((Depth *)it->state)->steps += ((const Pace *)it->options)->stride + stoa_random_below(world, 3);
}
STOA_BEHAVIOUR(March, .options = STOA_KIND(Pace), .state = STOA_KIND(Depth), .on_step = march);

STOA_COROUTINE(nap, (u32, naps)) {
    STOA_BEGIN;
    for (; my->naps; my->naps--) STOA_WAIT_SECONDS(0.05);
    STOA_END;
}

STOA_COROUTINE(grow_old, (u32, years)) {
    STOA_BEGIN;
    for (; my->years < 3; my->years++) {
        STOA_AWAIT(nap, .naps = 1 + stoa_random_below(world, 4));
        STOA_WAIT_STEP();
    }
    stoa_destroy(world, it->owner);
    STOA_END;
}

static void give_luggage(stoa_world *world, stoa_entity ant, stoa_entity friend) {
    char motto[24];
    (void)snprintf(motto, sizeof motto, "motto %u", stoa_random_below(world, 50));
    Pack pack = {
        {1, (int16_t)stoa_tick(world), -3}, {motto, stoa_tick(world) % 2}, stoa_state(world, Tally)->wares % 2};
    if (stoa_table_find(world, STOA_KIND(Ware), motto) < 0 && stoa_state(world, Tally)->wares++ < 20) {
        pack.ware = (Ware)stoa_table_add(world, STOA_KIND(Ware), motto, &(Price){stoa_tick(world), motto});
    }
    trail *path = stoa_allocate(world, sizeof *path);
    *path = (trail){.length = stoa_random_below(world, 100)};
    stoa_add(world, ant, Luggage);
    stoa_set(world, ant, Luggage.pack, pack);
    stoa_set(world, ant, Luggage.trail, path);
    stoa_set(world, ant, Luggage.friend, friend);
    stoa_state(world, Tally)->last = stoa_intern(world, motto);
}

static void hatch(stoa_world *world, stoa_entity parent) {
    static const char *const names[] = {"", "", "", "Ada", "Bo"};
    stoa_entity ant = stoa_spawn(world, Ant, .parent = parent, .name = names[stoa_random_below(world, 5)]);
    uint32_t roll = stoa_random_below(world, 8);
    if (roll == 0) stoa_add_behaviour(world, ant, STOA_REF(March), &(Pace){stoa_tick(world)});
    if (roll == 1) stoa_start(world, ant, grow_old);
    if (roll == 2) stoa_remove(world, ant, Temper);
    if (roll == 3) stoa_animate(world, ant, bob);
    if (roll >= 6) give_luggage(world, ant, stoa_find(world, 0, "Ada"));
}

STOA_SYSTEM(scurry, Ant, (update, Ant, luck), (update, Transform, x)) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_entity ant = it.entities[i];
        uint32_t roll = stoa_random_below(world, 40);
        luck[i] += roll;
        x[i] += (float)roll;
        if (!stoa_alive(world, ant)) continue;
        if (roll == 0) stoa_destroy(world, ant);
        if (roll == 1 && !stoa_has(world, ant, Wet)) stoa_add(world, ant, Wet);
        if (roll == 2) stoa_remove(world, ant, Wet);
        if (roll == 3) stoa_detach(world, ant);
        if (roll == 4 && stoa_has(world, ant, Temper)) stoa_set(world, ant, Temper.mood, luck[i] % 3);
        stoa_entity other = it.entities[luck[i] % it.count], ada = stoa_find(world, 0, "Ada");
        if (roll >= 6 && roll < 10 && ada) {
            stoa_add_pair(world, ant, STOA_REF(Greets), ada,
                          STOA_VALUES((Greets.times, luck[i]), (Greets.word, "hello")));
        }
        if (roll == 10) stoa_unrelate(world, stoa_source_of(world, ada, Greets), Greets, ada);
        if (roll == 11 && stoa_alive(world, other)) stoa_relate(world, ant, Carries, other);
        if (roll >= 12 && roll < 15 && stoa_alive(world, other) && other != ant) stoa_relate(world, ant, Mates, other);
        STOA_EACH_TARGET(world, mate, ant, Mates) luck[i] = luck[i] * 3 + (uint32_t)mate;
        if (roll == 5 && stoa_has(world, ant, Temper)) stoa_set(world, ant, Temper.lean, -1);
    }
}

STOA_SYSTEM(travel, Luggage, (read, Luggage, trail), (read, Luggage, pack)) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_state(world, Tally)->sum +=
            (trail[i] ? ++trail[i]->length : 0) + stoa_row(world, Ware, pack[i].ware)->coins;
    }
}

static void take_note(stoa_world *world, const stoa_chunk *it, stoa_entity entity, size_t value) {
    uint32_t *sum = &stoa_state(world, Tally)->sum;
    *sum = *sum * 31 + (uint32_t)(entity + value) + (uint32_t)it->change->name[0];
}

STOA_ROW_SYSTEM(gossip, Ant, (read, Temper, mood), (read, Temper, lean), .query.none = STOA_LIST(Carries),
                .query.changes = STOA_LIST(stoa_added, stoa_changed, stoa_removed)) {
    take_note(world, &it, entity, row->mood + (size_t)row->lean);
}

STOA_ROW_SYSTEM(overhear, Greets, (read, Greets, times), (read, Greets, word),
                .query.changes = STOA_LIST(stoa_added, stoa_changed, stoa_removed)) {
    take_note(world, &it, entity, row->times + strlen(row->word));
}

STOA_STRUCT(Digging, (u32, steps));
STOA_TASK(dig, .state = STOA_KIND(Digging)) {
    if (((Digging *)it.state)->steps++ % 3 == 0) hatch(world, 0);
}

STOA_STRUCT(Damp, (f32, share));
STOA_SCENE(Burrow, .state = STOA_KIND(Damp), .systems = STOA_LIST(dig));

STOA_TASK(breed) {
    Tally *counts = stoa_state(world, Tally);
    uint32_t tick = stoa_tick(world);
    hatch(world, 0);
    hatch(world, stoa_find(world, STOA_WORLD_SCENE, "Bo"));
    if (tick % 25 == 3 && counts->scene) stoa_unload_scene(world, counts->scene);
    if (tick % 25 == 3) counts->scene = stoa_load_scene(world, STOA_REF(Burrow), &(Damp){stoa_random(world)});
    if (tick % 7 == 0 && stoa_scene_loaded(world, counts->scene) && counts->scene > STOA_WORLD_SCENE) {
        stoa_pause_scene(world, counts->scene, tick % 2);
    }
    if (tick % 11 == 0) stoa_enable_system(world, "travel", tick % 2);
    if (tick % 8 == 0) stoa_enable_system(world, "gossip", tick % 16 == 0);
    stoa_write_channel(world, STOA_REF(tally), &counts->sum);
}

static const stoa_bundle STOA_DESC_(busy_game) = {.bundles = STOA_LIST(stoa_2d),
                                                  .states = STOA_KINDS(Tally),
                                                  .components = STOA_LIST(Luggage, Wet, Mates),
                                                  .prefabs = STOA_LIST(Ant),
                                                  .systems = STOA_LIST(gossip, scurry, travel, breed, overhear),
                                                  .channels = STOA_LIST(tally),
                                                  .behaviours = STOA_LIST(March),
                                                  .coroutines = STOA_LIST(nap, grow_old),
                                                  .scenes = STOA_LIST(Burrow),
                                                  .id = "busy"};

/// Takes steps, and returns a hash of the hashes after each.
static inline uint64_t run_for(stoa_world *world, int steps) {
    uint64_t sum = 0;
    while (steps--) {
        stoa_step(world);
        sum = sum * 31 + stoa_hash(world);
    }
    return sum;
}

// A churning world publishes while another thread takes, retains and checks its snapshots, and stalls at random.
#include "core/core.h"
#include "stall.h"
#include "support/mail.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 150,
    RETAINED = 3,
    CROWD = STOA_CHUNK_ROWS + 200,
};

// Every value follows from the entity's id and the tick, so a page from another tick or a recycled one shows.
STOA_COMPONENT(Mark, (u32, id), (u32, age), (bool, odd));
STOA_COMPONENT(Label, (string, text));
STOA_PREFAB(Mote, .open = true, .has = STOA_LIST(Mark));
STOA_SCENE(Room, .prefabs = STOA_LIST(Mote));
STOA_STRUCT(Census, (u32, count), (u64, ids));
STOA_CHANNEL(census, Census);

static uint32_t writer_random = 1, last_id;
static uint32_t id_column, age_column, odd_column, text_column;

static void spawn_motes(stoa_world *world, uint32_t count, stoa_scene_id scene, stoa_entity parent) {
    while (count--) {
        uint32_t id = ++last_id, age = id + stoa_tick(world);
        stoa_spawn(world, Mote, .scene = scene, .parent = parent,
                   .values = STOA_VALUES((Mark.id, id), (Mark.age, age), (Mark.odd, age & 1)));
    }
}

STOA_SYSTEM(grow, Mark, (rewrite, Mark, age), (update, Mark, odd)) {
    for (uint32_t i = 0; i < it.count; i++) {
        next_age[i] = age[i] + 1;
        stoa_bits_set(odd, i, next_age[i] & 1);
    }
}

static void disturb(stoa_world *world, stoa_entity mote) {
    uint32_t roll = below(&writer_random, 40);
    if (roll == 0) {
        stoa_destroy(world, mote);
    } else if (roll == 1) {
        spawn_motes(world, 1, 0, mote);
    } else if (roll == 2) {
        stoa_remove(world, mote, Label);
    } else if (roll < 6) {
        // Long, so that the world often sweeps away the strings that only snapshots still name.
        char text[400];
        (void)snprintf(text, sizeof text, "%-300u%u", stoa_get(world, mote, Mark.id), stoa_tick(world));
        stoa_put(world, mote, Label.text, text);
    }
}

STOA_TASK(churn) {
    uint32_t count = 0;
    STOA_EACH_IN(world, mote, Mote, STOA_WORLD_SCENE) {
        disturb(world, mote);
        if (++count > 200) stoa_destroy(world, mote);
    }
    if (count < 150) spawn_motes(world, 10, STOA_WORLD_SCENE, 0);
    if (stoa_tick(world) % 32 == 0) spawn_motes(world, CROWD, stoa_load(world, Room), 0);
    if (stoa_tick(world) % 32 == 3) stoa_unload_scene(world, stoa_next_scene(world, STOA_WORLD_SCENE));
}

STOA_PASS(add_up, Mark, (read, Mark, id)) {
    Census *total = it.state;
    total->count += it.count;
    for (uint32_t i = 0; i < it.count; i++) total->ids += id[i];
}

STOA_TASK(present, .phases = STOA_PRESENTATION) {
    Census total = {0};
    stoa_run(world, add_up, &total);
    stoa_show(world, census, total);
    uint32_t tick = stoa_tick(world), length = 1 + tick % 100;
    uint32_t *words = stoa_buffer(world, "ticks", length * sizeof *words);
    for (uint32_t i = 0; i < length; i++) words[i] = tick;
}

STOA_GAME(.components = STOA_LIST(Label), .queries = STOA_LIST(add_up), .systems = STOA_LIST(grow, churn, present),
          .channels = STOA_LIST(census), .scenes = STOA_LIST(Room));

static uint32_t check_entity(const stoa_snapshot *snapshot, stoa_entity entity) {
    uint32_t id, age;
    bool odd;
    const char *text;
    CHECK(stoa_snapshot_read(snapshot, entity, id_column, STOA_KIND(u32), &id));
    CHECK(stoa_snapshot_read(snapshot, entity, age_column, STOA_KIND(u32), &age));
    CHECK(stoa_snapshot_read(snapshot, entity, odd_column, STOA_KIND(bool), &odd));
    CHECK(age == id + snapshot->tick && odd == (age & 1));
    if (stoa_snapshot_read(snapshot, entity, text_column, STOA_KIND(string), &text)) {
        char *rest;
        CHECK_EQUAL(strtoul(text, &rest, 10), id);
        CHECK(strtoul(rest, NULL, 10) <= snapshot->tick);
    }
    return id;
}

static void check_whole_tick(const stoa_snapshot *snapshot, uint32_t tick) {
    CHECK_EQUAL(snapshot->tick, tick);
    Census found = {0};
    for (uint32_t i = 0; i < snapshot->chunk_count; i++) {
        const stoa_chunk_view *chunk = (const stoa_chunk_view *)snapshot->chunks + i;
        for (uint32_t row = 0; row < chunk->count; row++, found.count++) {
            stoa_entity entity = ((const stoa_entity *const *)chunk->pages)[0][row];
            found.ids += check_entity(snapshot, entity);
            const stoa_node_view *nodes =
                ((const stoa_node_view *const *)snapshot->nodes)[(uint32_t)entity / STOA_BLOCK_ENTITIES];
            CHECK_EQUAL(nodes && nodes[entity % STOA_BLOCK_ENTITIES].parent, chunk->depth > 0);
        }
    }
    const Census *shown = ((const stoa_state_view *)snapshot->states)[0].value;
    CHECK(found.count == snapshot->entity_count && found.count == shown->count && found.ids == shown->ids);

    const stoa_buffer_view *buffer = (const stoa_buffer_view *)snapshot->buffers + snapshot->buffer_count - 1;
    CHECK_TEXT(buffer->name, "ticks");
    CHECK_EQUAL(buffer->size, (1 + tick % 100) * sizeof(uint32_t));
    for (uint32_t i = 0; i <= tick % 100; i++) CHECK_EQUAL(((const uint32_t *)buffer->data)[i], tick);
}

static void *read_snapshots(void *link) {
    uint32_t random = 2, tick = 0, retained_ticks[RETAINED] = {0};
    const stoa_snapshot *held = NULL, *retained[RETAINED] = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (const stoa_snapshot *old = held; (held = stoa_snapshot_take(link, held)) == old;) sched_yield();
        CHECK(held->tick > tick || !round);
        tick = held->tick;
        check_whole_tick(held, tick);
        stall_at_random(&random);
        check_whole_tick(held, tick);

        uint32_t at = below(&random, RETAINED * 2);
        if (at >= RETAINED) continue;
        if (retained[at]) {
            check_whole_tick(retained[at], retained_ticks[at]);
            stoa_snapshot_release(retained[at]);
        }
        stoa_snapshot_retain(held);
        retained[at] = held;
        retained_ticks[at] = tick;
    }
    for (uint32_t i = 0; i < RETAINED; i++) stoa_snapshot_release(retained[i]);
    return finish_reading();
}

static stoa_world *open_churning_world(void) {
    stoa_world *world = open_world(&stoa_game);
    id_column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Mark.id));
    age_column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Mark.age));
    odd_column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Mark.odd));
    text_column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Label.text));
    return world;
}

static void a_stalling_reader_sees_whole_ticks(void) {
    stoa_world *world = open_churning_world();
    pthread_t reader;
    CHECK_EQUAL(pthread_create(&reader, NULL, read_snapshots, stoa_world_link(world)), 0);
    while (keep_advancing()) {
        stoa_step(world);
        CHECK_SOUND(world);
        // Pages are recycled: at most the held, the retained, the newest and the one before it are kept.
        uint32_t kept = 0;
        for (const stoa_snapshot_record *record = world->newest; record; record = record->older) kept++;
        CHECK(kept <= RETAINED + 3);
    }
    CHECK_EQUAL(pthread_join(reader, NULL), 0);
    stoa_step(world);
    CHECK(world->newest->older && !world->newest->older->older);
    close_world(world);
}

// The oldest ticks are the ones that the world is dropping just then.
static void *read_history(void *link) {
    uint32_t random = 3, found = 0;
    const stoa_snapshot *held = NULL;
    while (found < ROUNDS) {
        held = stoa_snapshot_take(link, held);
        uint32_t tick = held ? held->history.first_tick + below(&random, 3) : 0;
        const stoa_snapshot *past = held ? stoa_snapshot_retain_kept(link, held, tick) : NULL;
        if (!past) {
            sched_yield();
            continue;
        }
        stall_at_random(&random);
        check_whole_tick(past, tick);
        stoa_snapshot_release(past);
        found++;
    }
    return finish_reading();
}

static void a_reader_of_the_history_sees_whole_ticks(void) {
    stoa_world *world = open_churning_world();
    SEND(world, "stoaKeepHistory", uint32_t, 1 << 20);
    reader_done = false;
    pthread_t reader;
    CHECK_EQUAL(pthread_create(&reader, NULL, read_history, stoa_world_link(world)), 0);
    while (keep_advancing()) stoa_step(world);
    CHECK_EQUAL(pthread_join(reader, NULL), 0);
    CHECK_SOUND(world);
    close_world(world);
}

RUN_TESTS(a_stalling_reader_sees_whole_ticks, a_reader_of_the_history_sees_whole_ticks);

// A small world publishes many times, with parallel systems, shared pages, a history and traffic on the rings, while
// another thread stalls at random and checks all that it reads. `npm run stress` makes that a million times.
#define _POSIX_C_SOURCE 200809L
#include "stall.h"
#include "stoa/layers.h"
#include "support/mail.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOTES = 24,
    HELPERS = 2,
    RETAINED = 3,
    MOST_BYTES = 3 << 20,
};

// Every value follows from the entity's id and the tick, so a page from another tick or a recycled one shows.
STOA_COMPONENT(Mark, (u32, id), (u32, age), (u32, echo), (u32, twice));
STOA_COMPONENT(Label, (string, text));
STOA_COMPONENT(Lit);
STOA_PREFAB(Mote, .open = true, .has = STOA_LIST(Mark));
STOA_STRUCT(Heard, (u32, commands), (u32, inputs), (u32, ids));
STOA_CHANNEL(progress, u32);

static uint32_t writer_random = 1;

STOA_SYSTEM(grow, Mark, (rewrite, Mark, age), (update, Mark, twice), .parallel = true) {
    for (uint32_t i = 0; i < it.count; i++) {
        next_age[i] = age[i] + 1;
        twice[i] += 2;
    }
}

STOA_SYSTEM(mirror, Mark, .phases = STOA_LATE) {
    stoa_share_column(world, &it, STOA_COLUMN(Mark.echo), STOA_COLUMN(Mark.age), STOA_READ);
}

// It rests for half of the time, which is when snapshots keep their directories.
STOA_TASK(churn) {
    if (stoa_tick(world) % 32 >= 16) return;
    STOA_EACH(world, mote, Mote) {
        uint32_t roll = below(&writer_random, 48);
        if (roll == 0) stoa_destroy(world, mote);
        if (roll == 1) stoa_add(world, mote, Lit);
        if (roll == 2) stoa_remove(world, mote, Lit);
        if (roll == 3) stoa_remove(world, mote, Label);
        if (roll != 4) continue;
        char text[200];
        (void)snprintf(text, sizeof text, "%-150u%u", stoa_get(world, mote, Mark.id), stoa_tick(world));
        stoa_put(world, mote, Label.text, text);
    }
    for (uint32_t count = stoa_count(world, Mote); count < MOTES; count++) {
        uint32_t id = ++stoa_state(world, Heard)->ids, age = id + stoa_tick(world);
        stoa_spawn(world, Mote, .values = STOA_VALUES((Mark.id, id), (Mark.age, age), (Mark.twice, 2 * age)));
    }
}

STOA_COMMAND(ask, (u32, number), .result = STOA_KIND(u32)) {
    CHECK_EQUAL(args->number, ++stoa_state(world, Heard)->commands);
    stoa_show(world, progress, args->number);
    stoa_reply(world, u32, ~args->number);
}

STOA_COMMAND(nudge, (u32, number), .input = true) {
    CHECK_EQUAL(args->number, ++stoa_state(world, Heard)->inputs);
}

STOA_GAME(.states = STOA_KINDS(Heard), .components = STOA_LIST(Label, Lit), .prefabs = STOA_LIST(Mote),
          .systems = STOA_LIST(grow, churn, mirror), .commands = STOA_LIST(ask, nudge),
          .channels = STOA_LIST(progress));

static struct {
    pthread_mutex_t lock;
    pthread_cond_t begun, ended;
    stoa_work *work;
    void *job;
    uint32_t unclaimed, unfinished;
    bool closed;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .begun = PTHREAD_COND_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

static void *help(void *unused) {
    pthread_mutex_lock(&pool.lock);
    while (!pool.closed) {
        if (!pool.unclaimed) {
            pthread_cond_wait(&pool.begun, &pool.lock);
            continue;
        }
        uint32_t index = --pool.unclaimed;
        pthread_mutex_unlock(&pool.lock);
        pool.work(pool.job, index);
        pthread_mutex_lock(&pool.lock);
        if (!--pool.unfinished) pthread_cond_signal(&pool.ended);
    }
    pthread_mutex_unlock(&pool.lock);
    return unused;
}

// Waking threads costs more than a step, so the helpers do one step in eight.
static void run_on_pool(void *user STOA_UNUSED_, uint32_t count, stoa_work *work, void *job) {
    if (below(&writer_random, 8)) {
        while (count--) work(job, count);
        return;
    }
    pthread_mutex_lock(&pool.lock);
    pool.work = work;
    pool.job = job;
    pool.unclaimed = pool.unfinished = count;
    pthread_cond_broadcast(&pool.begun);
    while (pool.unfinished) pthread_cond_wait(&pool.ended, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

// The page's side.
typedef struct page {
    stoa_link *link;
    uint32_t publishes, id_column, text_column, ask_topic, nudge_topic;
    uint32_t asked, nudged, answered, checked, from_history;
    uint64_t answered_in; ///< the sequence that the last reply named
} page;

static void check_snapshot(page *self, const stoa_snapshot *snapshot) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < snapshot->chunk_count; i++) {
        const stoa_chunk_view *chunk = (const stoa_chunk_view *)snapshot->chunks + i;
        for (uint32_t row = 0; row < chunk->count; row++, rows++) {
            stoa_entity mote = ((const stoa_entity *const *)chunk->pages)[0][row];
            uint32_t mark[4];
            for (uint32_t k = 0; k < 4; k++) {
                CHECK(stoa_snapshot_read(snapshot, mote, self->id_column + k, STOA_KIND(u32), &mark[k]));
            }
            CHECK(mark[1] == mark[0] + snapshot->tick && mark[2] == mark[1] && mark[3] == 2 * mark[1]);
            const char *text;
            if (!stoa_snapshot_read(snapshot, mote, self->text_column, STOA_KIND(string), &text)) continue;
            CHECK_EQUAL(strtoul(text, NULL, 10), mark[0]);
        }
    }
    CHECK(rows == snapshot->entity_count && snapshot->stats.memory_bytes < MOST_BYTES);
    self->checked++;
}

static void converse(page *self, const stoa_snapshot *held, uint32_t *random) {
    if (held->sequence >= self->answered_in) {
        CHECK(*(const uint32_t *)((const stoa_state_view *)held->states)[0].value >= self->answered);
    }
    static uint32_t payload[1 << 16];
    for (stoa_message reply; stoa_ring_read(&self->link->outbox, &reply, payload);) {
        CHECK(reply.type == stoa_message_type_reply && reply.sequence >= self->answered_in);
        CHECK(reply.serial == ++self->answered && *payload == ~reply.serial);
        self->answered_in = reply.sequence;
    }
    for (uint32_t left = below(random, 4); left; left--) {
        stoa_message message = {.size = sizeof(uint32_t), .topic = self->ask_topic, .serial = self->asked + 1};
        self->asked += stoa_ring_write(&self->link->commands, &message, &message.serial);
        message = (stoa_message){.size = sizeof(uint32_t), .topic = self->nudge_topic, .serial = self->nudged + 1};
        self->nudged += stoa_ring_write(&self->link->input, &message, &message.serial);
    }
}

// The reader sleeps, and the world never yields, so on a busy machine they still meet at any point of a step.
static void doze(uint32_t steps) {
    uint32_t start = __atomic_load_n(&advances, __ATOMIC_RELAXED);
    while (__atomic_load_n(&advances, __ATOMIC_RELAXED) - start < steps)
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

static void *act_as_page(void *context) {
    page *self = context;
    const stoa_snapshot *held = NULL, *retained[RETAINED] = {0};
    for (uint32_t random = 2; !held || held->sequence < self->publishes;) {
        for (const stoa_snapshot *old = held; (held = stoa_snapshot_take(self->link, held)) == old;) doze(1);
        uint32_t tick = held->tick;
        converse(self, held, &random);
        doze(below(&random, 16) ? below(&random, 3) : below(&random, 100));
        CHECK_EQUAL(held->tick, tick);
        check_snapshot(self, held);

        uint32_t at = below(&random, RETAINED * 4);
        if (at >= RETAINED) continue;
        if (retained[at]) check_snapshot(self, retained[at]);
        stoa_snapshot_release(retained[at]);
        retained[at] =
            at ? held : stoa_snapshot_retain_kept(self->link, held, held->history.first_tick + below(&random, 8));
        if (at) stoa_snapshot_retain(held);
        self->from_history += !at && retained[at];
    }
    for (uint32_t i = 0; i < RETAINED; i++) stoa_snapshot_release(retained[i]);
    return finish_reading();
}

static void a_stalling_reader_sees_whole_ticks_and_every_reply(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .threads.run = run_on_pool}, NULL);
    page other = {.link = stoa_world_link(world),
                  .publishes = getenv("STOA_STRESS") ? 1000000 : 1000,
                  .id_column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Mark.id)),
                  .text_column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Label.text)),
                  .ask_topic = (uint32_t)stoa_command_topic(world, "ask"),
                  .nudge_topic = (uint32_t)stoa_command_topic(world, "nudge")};
    SEND(world, "stoaKeepHistory", uint32_t, 64 << 10);
    stoa_step(world);
    expect_mail(world, stoa_message_type_reply);

    pthread_t reader, helpers[HELPERS];
    for (int i = 0; i < HELPERS; i++) CHECK_EQUAL(pthread_create(&helpers[i], NULL, help, NULL), 0);
    CHECK_EQUAL(pthread_create(&reader, NULL, act_as_page, &other), 0);
    while (!__atomic_load_n(&reader_done, __ATOMIC_RELAXED)) {
        __atomic_fetch_add(&advances, 1, __ATOMIC_RELAXED);
        stoa_step(world);
        if (stoa_tick(world) % 100 == 0) CHECK_SOUND(world);
        if (stoa_tick(world) % 100000 == 0) fprintf(stderr, "%u\n", stoa_tick(world));
    }
    CHECK_EQUAL(pthread_join(reader, NULL), 0);
    stoa_step(world);
    CHECK(stoa_state(world, Heard)->commands == other.asked && stoa_state(world, Heard)->inputs == other.nudged);
    printf("%u publishes; %u snapshots checked, %u from the history; %u commands\n", stoa_tick(world), other.checked,
           other.from_history, other.asked);
    close_world(world);

    pthread_mutex_lock(&pool.lock);
    pool.closed = true;
    pthread_cond_broadcast(&pool.begun);
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < HELPERS; i++) CHECK_EQUAL(pthread_join(helpers[i], NULL), 0);
}

RUN_TESTS(a_stalling_reader_sees_whole_ticks_and_every_reply);

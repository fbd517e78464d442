// Messages cross between two threads in order and exactly once, also when either ring is full.
#include "stall.h"

#include <pthread.h>

enum {
    RECORDS = 20000,
    COMMANDS = 3000,
    LONGEST_TEXT = 1500,
    LONGEST_PAYLOAD = 1 << 18,
};

static void *write_records(void *ring) {
    for (uint32_t serial = 0; serial < RECORDS; serial++) {
        uint8_t payload[64];
        memset(payload, (uint8_t)serial, sizeof payload);
        while (!stoa_ring_write(ring, &(stoa_message){.size = serial % 61, .serial = serial}, payload)) sched_yield();
    }
    return NULL;
}

static void records_survive_the_wrapping_of_bytes_and_counts(void) {
    static uint8_t bytes[4096], payload[sizeof bytes];
    stoa_ring ring = {.head = UINT32_MAX - 9999, .tail = UINT32_MAX - 9999, .capacity = sizeof bytes, .bytes = bytes};
    pthread_t writer;
    CHECK_EQUAL(pthread_create(&writer, NULL, write_records, &ring), 0);
    stoa_message message;
    for (uint32_t serial = 0; serial < RECORDS; serial++) {
        while (!stoa_ring_read(&ring, &message, payload)) sched_yield();
        CHECK(message.serial == serial && message.size == serial % 61);
        for (uint32_t i = 0; i < message.size; i++) CHECK_EQUAL(payload[i], (uint8_t)serial);
    }
    CHECK_EQUAL(pthread_join(writer, NULL), 0);
    CHECK(!stoa_ring_read(&ring, &message, payload));
}

STOA_STRUCT(Heard, (u32, commands), (u32, inputs));
STOA_CHANNEL(progress, u32);
STOA_EVENT(Echoed, (u32, number), .to_page = true);

static bool is_refused(uint32_t number) {
    return number % 7 == 3;
}

STOA_COMMAND(echo, (u32, number), (string, text), .result = STOA_KIND(string)) {
    CHECK_EQUAL(args->number, ++stoa_state(world, Heard)->commands);
    stoa_show(world, progress, args->number);
    stoa_emit(world, Echoed, .number = args->number);
    if (is_refused(args->number)) {
        stoa_refuse(world, "Not this one");
    } else {
        stoa_reply(world, string, args->text);
    }
}

STOA_COMMAND(nudge, (u32, number), .input = true) {
    CHECK_EQUAL(args->number, ++stoa_state(world, Heard)->inputs);
}

STOA_GAME(.states = STOA_KINDS(Heard), .commands = STOA_LIST(echo, nudge), .channels = STOA_LIST(progress),
          .events = STOA_LIST(Echoed));

// The page's side.
typedef struct page {
    stoa_link *link;
    uint32_t echo_topic, nudge_topic;
    uint32_t sent, nudged, answered, events;
    uint64_t last_sequence;
    const stoa_snapshot *snapshot;
} page;

static void write_text(uint32_t number, char *text) {
    uint32_t length = number * 37 % LONGEST_TEXT;
    memset(text, (int)('a' + number % 26), length);
    text[length] = 0;
}

static bool send_echo(page *self) {
    uint32_t number = self->sent + 1;
    struct {
        echo_args args;
        char text[LONGEST_TEXT];
    } payload = {.args.number = number};
    size_t offset = sizeof payload.args;
    memcpy(&payload.args.text, &offset, sizeof offset);
    write_text(number, payload.text);
    stoa_message message = {
        .size = (uint32_t)(offset + strlen(payload.text) + 1), .topic = self->echo_topic, .serial = number};
    bool sent = number <= COMMANDS && stoa_ring_write(&self->link->commands, &message, &payload);
    self->sent += sent;
    return sent;
}

static void send_nudges(page *self) {
    stoa_message message = {.size = sizeof(nudge_args), .topic = self->nudge_topic};
    for (int i = 0; i < 20; i++) {
        self->nudged += stoa_ring_write(&self->link->input, &message, &(nudge_args){self->nudged + 1});
    }
}

static bool receive(page *self) {
    static char payload[LONGEST_PAYLOAD];
    stoa_message message;
    if (!stoa_ring_read(&self->link->outbox, &message, payload)) return false;
    CHECK(message.sequence >= self->last_sequence);
    self->last_sequence = message.sequence;
    if (message.type == stoa_message_type_event) {
        CHECK_EQUAL(self->events++, self->answered);
        CHECK(memcmp(payload, &self->events, sizeof self->events) == 0);
        return true;
    }
    CHECK_EQUAL(message.serial, ++self->answered);
    CHECK(self->events == self->answered && message.topic == self->echo_topic);
    CHECK_EQUAL(message.type, is_refused(message.serial) ? stoa_message_type_failure : stoa_message_type_reply);
    // A reply is a string, and a report begins with its code.
    size_t offset;
    memcpy(&offset, payload, sizeof offset);
    char expected[LONGEST_TEXT] = "REFUSED";
    if (!is_refused(message.serial)) write_text(message.serial, expected);
    CHECK_TEXT(payload + offset, expected);

    while (!self->snapshot || self->snapshot->sequence < message.sequence) {
        self->snapshot = stoa_snapshot_take(self->link, self->snapshot);
        sched_yield();
    }
    CHECK(*(const uint32_t *)((const stoa_state_view *)self->snapshot->states)[0].value >= message.serial);
    return true;
}

static void *act_as_page(void *context) {
    page *self = context;
    // With no answers read, the outbox fills, then the world stops taking commands, and then their ring fills.
    for (bool room = true; room; stall_for(3)) {
        for (room = false; send_echo(self);) room = true;
    }
    CHECK(self->sent < COMMANDS);

    for (uint32_t random = 3; self->answered < COMMANDS; stall_at_random(&random)) {
        for (uint32_t left = below(&random, 100); left && send_echo(self);) left--;
        send_nudges(self);
        for (uint32_t left = below(&random, 300); left && receive(self);) left--;
    }
    stall_for(3);
    CHECK(!receive(self));
    return finish_reading();
}

static void converse(bool paused) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .paused = paused}, NULL);
    CHECK(world);
    page other = {.link = stoa_world_link(world),
                  .echo_topic = (uint32_t)stoa_command_topic(world, "echo"),
                  .nudge_topic = (uint32_t)stoa_command_topic(world, "nudge")};
    reader_done = false;
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, NULL, act_as_page, &other), 0);
    while (keep_advancing()) stoa_advance(world, 1.0 / 60);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
    CHECK_EQUAL(stoa_state(world, Heard)->commands, COMMANDS);
    CHECK_EQUAL(stoa_state(world, Heard)->inputs, other.nudged);
    close_world(world);
}

static void commands_run_once_and_in_order(void) {
    converse(false);
}

static void so_they_do_while_paused(void) {
    converse(true);
}

RUN_TESTS(records_survive_the_wrapping_of_bytes_and_counts, commands_run_once_and_in_order, so_they_do_while_paused);

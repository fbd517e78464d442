// Commands, channels, logs and events, as the page meets them on the rings.
#include "support/editing.h"
#include "support/mail.h"

#include <math.h>
#include <stdio.h>

STOA_STRUCT(Total, (u32, sum));
STOA_PREFAB(Dot, (i32, n));
STOA_CHANNEL(title, string);
STOA_EVENT(Said, (string, text), (u32, number), .to_page = true);

STOA_COMMAND(add, (u32, amount), .result = STOA_KIND(u32)) {
    stoa_reply(world, u32, stoa_state(world, Total)->sum += args->amount);
}

STOA_COMMAND(echo, (string, text), .result = STOA_KIND(string)) {
    stoa_show(world, title, args->text);
    stoa_reply(world, string, args->text);
}

STOA_COMMAND(scale, (f32, by), .result = STOA_KIND(u32)) {
    if (args->by < 0) stoa_refuse(world, "No scaling by %g", args->by);
    if (args->by > 1) stoa_reply(world, bool, true);
}

STOA_LISTENER(censor, Said) {
    it->stop = strcmp(event->text, "rude") == 0;
}

STOA_GAME(.states = STOA_KINDS(Total), .prefabs = STOA_LIST(Dot), .commands = STOA_LIST(add, echo, scale),
          .channels = STOA_LIST(title), .listeners = STOA_LIST(censor));

static uint32_t next_number(stoa_world *world) {
    return *(const uint32_t *)expect_mail(world, stoa_message_type_reply).payload;
}

static void each_command_sees_those_before_it_and_names_its_snapshot(void) {
    stoa_world *world = open_world(&stoa_game);
    const stoa_snapshot *held = NULL;
    SEND(world, "add", add_args, 2);
    uint32_t serial = SEND(world, "add", add_args, 3);
    stoa_step(world);
    CHECK_EQUAL(next_number(world), 2);
    mail reply = expect_mail(world, stoa_message_type_reply);
    CHECK(*(const uint32_t *)reply.payload == 5 && reply.head.serial == serial);
    CHECK_EQUAL(reply.head.sequence, newest(world, &held)->sequence);
    CHECK(!read_mail(world, &reply));
    close_world(world);
}

typedef struct echo_payload {
    size_t offset;
    char text[8];
} echo_payload;

static void strings_travel_in_commands_replies_and_channels(void) {
    stoa_world *world = open_world(&stoa_game);
    const stoa_snapshot *held = NULL;
    SEND(world, "echo", echo_payload, sizeof(size_t), "héllo");
    stoa_step(world);
    mail reply = expect_mail(world, stoa_message_type_reply);
    CHECK_TEXT(mail_text(reply, *(const char *const *)reply.payload), "héllo");
    const stoa_state_view *channel = newest(world, &held)->states;
    SEND(world, "echo", echo_payload, sizeof(size_t), "later");
    stoa_step(world);
    CHECK_EQUAL(channel->role, stoa_role_channel);
    CHECK_TEXT(*(const char *const *)channel->value, "héllo");
    close_world(world);
}

static void a_command_resolves_with_the_default_or_is_rejected(void) {
    stoa_world *world = open_world(&stoa_game);
    SEND(world, "scale", scale_args, 1);
    SEND(world, "scale", scale_args, -2);
    SEND(world, "scale", scale_args, NAN);
    SEND(world, "scale", scale_args, 2);
    stoa_step(world);
    CHECK_EQUAL(next_number(world), 0);
    CHECK_REPORT(world, failure, "REFUSED", "No scaling by -2");
    CHECK_REPORT(world, failure, "BAD_ARGUMENT", "scale.by");
    CHECK_REPORT(world, error, "BAD_ARGUMENT", ".result is u32");
    CHECK_REPORT(world, failure, "BAD_ARGUMENT", "(in scale");
    CHECK_ERROR(world, BAD_ARGUMENT, "bool");
    close_world(world);
}

static void bad_records_are_rejected_and_those_after_them_run(void) {
    stoa_world *world = open_world(&stoa_game);
    stoa_ring *ring = &stoa_world_link(world)->commands;
    CHECK(stoa_ring_write(ring, &(stoa_message){.topic = 9999}, NULL));
    CHECK(stoa_ring_write(ring, &(stoa_message){.type = stoa_message_type_log}, NULL));
    SEND(world, "add", uint8_t, 1);
    SEND(world, "echo", echo_payload, 1000, "outside");
    SEND(world, "echo", echo_payload, 1, "inside");
    SEND(world, "echo", echo_payload, sizeof(size_t), {'u', 'n', 'e', 'n', 'd', 'i', 'n', 'g'});
    SEND(world, "add", add_args, 4);
    stoa_step(world);
    for (int i = 0; i < 2; i++) CHECK_REPORT(world, failure, "BAD_MESSAGE", "names no command");
    CHECK_REPORT(world, failure, "BAD_MESSAGE", "for add");
    for (int i = 0; i < 3; i++) CHECK_REPORT(world, failure, "BAD_MESSAGE", "for echo");
    CHECK_EQUAL(next_number(world), 4);

    ring->head += 5;
    stoa_step(world);
    CHECK_REPORT(world, failure, "BAD_MESSAGE", "names no command");
    CHECK_EQUAL(ring->tail, ring->head);
    close_world(world);
}

static void full_rings_lose_nothing_also_where_their_counts_wrap(void) {
    stoa_world *world = open_world(&stoa_game);
    stoa_link *link = stoa_world_link(world);
    link->commands.head = link->commands.tail = link->outbox.head = link->outbox.tail = UINT32_MAX - 1000;
    uint32_t sent = 0, answered = 0;
    for (int round = 0; round < 3; round++) {
        while (SEND(world, "add", add_args, 1)) sent++;
        stoa_step(world);
    }
    CHECK(stoa_state(world, Total)->sum < sent);
    for (int round = 0; round < 5; round++) {
        for (mail reply; read_mail(world, &reply);) CHECK_EQUAL(*(const uint32_t *)reply.payload, ++answered);
        stoa_step(world);
    }
    CHECK_EQUAL(answered, sent);
    close_world(world);
}

static void events_reach_the_page_in_order_unless_stopped(void) {
    stoa_world *world = open_edit(&stoa_game);
    CHECK(!stoa_emit(world, Said, .text = "rude"));
    for (uint32_t i = 0; i < 20000; i++) stoa_emit(world, Said, .text = "polite", .number = i);
    uint32_t heard = 0;
    for (int round = 0; round < 6; round++) {
        for (mail event; read_mail(world, &event);) {
            const Said *said = event.payload;
            CHECK(event.head.type == stoa_message_type_event && said->number == heard++);
            CHECK_TEXT(mail_text(event, said->text), "polite");
        }
        take_steps(world, 1);
    }
    CHECK_EQUAL(heard, 20000);
    close_edit(world);
}

static void logs_are_dropped_and_counted_while_the_page_is_behind(void) {
    stoa_world *world = open_world(&stoa_game);
    for (int i = 0; i < 10000; i++) stoa_log(world, "line %d", i);
    CHECK_REPORT(world, log, "", "line 0");
    int read = 1;
    for (mail line; read_mail(world, &line);) read++;
    stoa_step(world);
    char count[32];
    (void)snprintf(count, sizeof count, "%d log lines were dropped", 10000 - read);
    CHECK_REPORT(world, log, "", count);
    close_world(world);
}

typedef struct edit_payload {
    stoa_entity entity;
    uint32_t column;
    size_t offset, size;
    int32_t value;
} edit_payload;

static void the_page_can_edit_a_value_and_ask_for_the_hash(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity dot = stoa_spawn(world, Dot);
    uint32_t column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Dot.n));
    stoa_edit_end(world);
    SEND_BARE(world, "stoaPause");
    SEND(world, "stoaSet", edit_payload, dot, column, offsetof(edit_payload, value), 4, 42);
    SEND(world, "stoaSet", edit_payload, dot + 1, column, offsetof(edit_payload, value), 4, 43);
    SEND_BARE(world, "stoaHash");
    stoa_advance(world, 1);
    CHECK_EQUAL(stoa_get(world, dot, Dot.n), 42);
    for (int i = 0; i < 2; i++) expect_mail(world, stoa_message_type_reply);
    CHECK_REPORT(world, failure, "STALE_ENTITY", "not alive");
    CHECK(*(const uint64_t *)expect_mail(world, stoa_message_type_reply).payload == stoa_hash(world));
    close_world(world);
}

RUN_TESTS(each_command_sees_those_before_it_and_names_its_snapshot, strings_travel_in_commands_replies_and_channels,
          a_command_resolves_with_the_default_or_is_rejected, bad_records_are_rejected_and_those_after_them_run,
          full_rings_lose_nothing_also_where_their_counts_wrap, events_reach_the_page_in_order_unless_stopped,
          logs_are_dropped_and_counted_while_the_page_is_behind, the_page_can_edit_a_value_and_ask_for_the_hash);

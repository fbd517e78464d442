#include "support/mail.h"

#include <stdalign.h>

uint32_t send_command(stoa_world *world, const char *name, const void *args, size_t size) {
    static uint32_t last_serial;
    int32_t topic = stoa_command_topic(world, name);
    CHECK(topic >= 0);
    stoa_message message = {.size = (uint32_t)size, .topic = (uint32_t)topic, .serial = last_serial + 1};
    return stoa_ring_write(&stoa_world_link(world)->commands, &message, args) ? ++last_serial : 0;
}

bool read_mail(stoa_world *world, mail *out) {
    static alignas(16) uint8_t payload[1 << 18];
    stoa_ring *outbox = &stoa_world_link(world)->outbox;
    CHECK(outbox->capacity <= sizeof payload);
    out->payload = payload;
    return stoa_ring_read(outbox, &out->head, payload);
}

mail expect_mail(stoa_world *world, stoa_message_type type) {
    mail next;
    CHECK(read_mail(world, &next));
    CHECK_EQUAL(next.head.type, type);
    return next;
}

const char *mail_text(mail from, const char *offset) {
    CHECK((uintptr_t)offset < from.head.size);
    return (const char *)from.payload + (uintptr_t)offset;
}

void check_report(const char *file, int line, mail report, const char *code, const char *mention) {
    const stoa_report *body = report.payload;
    const char *text = mail_text(report, body->text);
    check_text(file, line, text, mail_text(report, body->code), code);
    if (!strstr(text, mention)) check_failed(file, line, text);
}

void send_input(stoa_world *world, const char *name, const void *args, uint32_t size) {
    stoa_message message = {
        .size = size, .type = stoa_message_type_command, .topic = (uint32_t)stoa_command_topic(world, name)};
    CHECK(stoa_ring_write(&stoa_world_link(world)->input, &message, args));
}

void set_control(stoa_world *world, int control, float value) {
    struct {
        uint16_t control;
        float value;
    } args = {(uint16_t)control, value};
    send_input(world, "stoaControl", &args, sizeof args);
}

// Messages to the page. What the ring has no room for waits in a backlog, except logs, which are dropped and counted.
#include "runtime/runtime.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    REPORT_BYTES = 1024, ///< also kept free in the ring, so that a fatal report always fits
    LONGEST_BACKLOG = 16 << 20,
};

static bool write_with_spare(stoa_world *world, const stoa_message *message, const void *payload, uint32_t spare) {
    stoa_ring *ring = &world->link.outbox;
    return stoa_ring_used(ring) + sizeof *message + message->size + spare <= ring->capacity &&
           stoa_ring_write(ring, message, payload);
}

// Unlike stoa_reserve(), this raises no error, which would have to be posted in turn.
static bool widen_backlog(stoa_world *world, size_t more) {
    stoa_byte_vector *backlog = &world->runtime->backlog;
    if (backlog->capacity - backlog->count >= more) return true;
    size_t capacity = (backlog->count + more) * 2;
    uint8_t *items = stoa_exclude(world, stoa_try_allocate(world, capacity));
    if (!items) return false;
    if (backlog->count) memcpy(items, backlog->items, backlog->count);
    stoa_release(world, backlog->items);
    *backlog = (stoa_byte_vector){items, backlog->count, (uint32_t)capacity};
    return true;
}

void stoa_post(stoa_world *world, stoa_message message, const void *payload) {
    if (stoa_rerunning(world)) return;
    stoa_byte_vector *backlog = &world->runtime->backlog;
    message.sequence = world->sequence;
    if (!backlog->count && write_with_spare(world, &message, payload, REPORT_BYTES * 2)) return;

    size_t size = sizeof message + message.size;
    if (message.type == stoa_message_type_event && backlog->count + size > LONGEST_BACKLOG) {
        stoa_raise(world, STOA_ERROR_LIMIT, "The page is more than %d MiB of events behind, so some were dropped",
                   LONGEST_BACKLOG >> 20);
    } else if (widen_backlog(world, size)) {
        memcpy(backlog->items + backlog->count, &message, sizeof message);
        if (message.size) memcpy(backlog->items + backlog->count + sizeof message, payload, message.size);
        backlog->count += (uint32_t)size;
    } else if (message.type != stoa_message_type_error) {
        bool cannot_fail = world->cannot_fail;
        world->cannot_fail = true;
        stoa_out_of_memory(world, size);
        world->cannot_fail = cannot_fail;
    }
}

void stoa_post_report(stoa_world *world, stoa_message message, stoa_code code, const char *text) {
    char system[128];
    (void)snprintf(system, sizeof system, "%s", world->link.activity ? world->link.activity : "");
    bool fatal = world->halted && message.type == stoa_message_type_error && code == STOA_ERROR_OUT_OF_MEMORY;
    if (stoa_rerunning(world) && !fatal) return;
    stoa_report report = {code ? stoa_code_name(code) : "", text, system, world->tick, fatal};
    alignas(16) uint8_t payload[REPORT_BYTES];
    message.size = (uint32_t)stoa_wire_size(STOA_KIND(stoa_report), &report);
    message.sequence = world->sequence;
    stoa_wire_write(STOA_KIND(stoa_report), &report, payload);

    if (fatal) {
        stoa_ring_write(&world->link.outbox, &message, payload);
    } else if (message.type != stoa_message_type_log) {
        stoa_post(world, message, payload);
    } else if (world->runtime->backlog.count || !write_with_spare(world, &message, payload, STOA_RING_BYTES / 2)) {
        world->runtime->dropped_logs++;
    }
}

void stoa_log(stoa_world *world, const char *format, ...) {
    if (!stoa_require_serial(world, "log")) return;
    char text[512] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format) (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    stoa_post_report(world, (stoa_message){.type = stoa_message_type_log}, STOA_OK, text);
}

void stoa_outbox_flush(stoa_world *world) {
    stoa_byte_vector *backlog = &world->runtime->backlog;
    uint32_t sent = 0;
    for (stoa_message message; sent < backlog->count; sent += (uint32_t)sizeof message + message.size) {
        memcpy(&message, backlog->items + sent, sizeof message);
        if (!write_with_spare(world, &message, backlog->items + sent + sizeof message, REPORT_BYTES * 2)) break;
    }
    backlog->count -= sent;
    if (sent) memmove(backlog->items, backlog->items + sent, backlog->count);

    uint32_t dropped = world->runtime->dropped_logs;
    if (!dropped || backlog->count || stoa_ring_used(&world->link.outbox) > STOA_RING_BYTES / 4) return;
    world->runtime->dropped_logs = 0;
    stoa_log(world, "%u log lines were dropped while the page was behind", dropped);
}

// The page's side of the rings.
#pragma once

#include "support/check.h"

/// A message from the world. Its payload lasts until the next is read.
typedef struct mail {
    stoa_message head;
    const void *payload;
} mail;

/// Queues a command, and returns its serial, or zero if the ring is full.
uint32_t send_command(stoa_world *world, const char *name, const void *args, size_t size);
/// Queues a command whose arguments are one value: `SEND(world, "stoaStep", uint32_t, 3)`.
#define SEND(world, name, type, ...) send_command(world, name, &(type){__VA_ARGS__}, sizeof(type))
/// Queues a command that has no arguments.
#define SEND_BARE(world, name) SEND(world, name, char, 0)

/// Queues an input command, for which there must be room.
void send_input(stoa_world *world, const char *name, const void *args, uint32_t size);
/// Reports a control's value, as the display does.
void set_control(stoa_world *world, int control, float value);

/// Reads the next message, or returns false if there is none.
bool read_mail(stoa_world *world, mail *out);
/// Reads the next message, which must be of this type.
mail expect_mail(stoa_world *world, stoa_message_type type);
/// The text that a string in a payload stands for.
const char *mail_text(mail from, const char *offset);

/// The next message is a report of this type and code, and mentions this text.
#define CHECK_REPORT(world, type, code, mention) \
    check_report(__FILE__, __LINE__, expect_mail(world, stoa_message_type_##type), code, mention)
void check_report(const char *file, int line, mail report, const char *code, const char *mention);

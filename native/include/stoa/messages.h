// Talking with the page: commands come in, and channels go out with each snapshot.
#pragma once

#include "stoa/kinds.h"

/// A command. Each runs once, in the order sent, at the start of a step or while paused, and sees the effects of those
/// before it. Its arguments have been checked against their kinds. Strings among them last until the next settle.
typedef struct stoa_command {
    const char *name;
    const stoa_kind *args;   ///< a struct, or null; the page may leave out the fields that have a default
    const stoa_kind *result; ///< what stoa_reply() takes, or null
    void (*run)(stoa_world *world, const void *args);
    /// Comes from the host's devices, on a ring of its own that is drained before input is resolved. It gets no reply,
    /// and should only note its arguments in state.
    bool input;
    bool internal; ///< left out of game.commands
    /// Only answers a question: it must change nothing that is hashed. It is not recorded, and works during a replay.
    bool passive;
    void *user; ///< see stoa_user()
} stoa_command;

/// Declares a command from fields and stoa_command's options. The body has `world` and `args`.
/// `STOA_COMMAND(hurt, (entity, target), (i32, amount, 1), .result = STOA_KIND(bool)) { ... }`
#define STOA_COMMAND(...) STOA_CALL_(STOA_COMMAND_, STOA_FIRST_(__VA_ARGS__), __VA_ARGS__)

/// Gives the running command its result. Without one, it resolves with its kind's default.
void stoa_reply_with(stoa_world *world, const stoa_kind *kind, const void *value);
/// The same, typed: `stoa_reply(world, bool, true)`.
#define stoa_reply(world, kind, ...) \
    stoa_reply_with(world, STOA_KIND(kind), STOA_CONSTANT_(STOA_TYPE(kind), __VA_ARGS__))

/// Rejects the running command with the code REFUSED. What it has done so far stays done, so refuse first.
void stoa_refuse(stoa_world *world, const char *format, ...) STOA_PRINTF_(2, 3);

/// A named value that the simulation writes, in any phase, and the page reads from each snapshot. It is not hashed.
typedef struct stoa_channel {
    const char *name;
    const stoa_kind *kind;
} stoa_channel;

/// Declares a channel: `STOA_CHANNEL(population, u32);`
#define STOA_CHANNEL(channel, of)                      \
    typedef STOA_TYPE(of) stoa_channel_cell_##channel; \
    STOA_NOTED_("channel", channel, of);               \
    STOA_SHARED_ const stoa_channel STOA_DESC_(channel) = {.name = #channel, .kind = STOA_KIND(of)}

/// Gives a channel a new value.
void stoa_write_channel(stoa_world *world, const stoa_channel *channel, const void *value);
/// The same, typed: `stoa_show(world, population, 12)`.
#define stoa_show(world, channel, ...) \
    stoa_write_channel(world, STOA_REF(channel), STOA_CONSTANT_(stoa_channel_cell_##channel, __VA_ARGS__))

#define STOA_COMMAND_(command, ...)                                                                                  \
    STOA_STRUCT_(command##_args, static, __VA_ARGS__);                                                               \
    static void stoa_body_##command(stoa_world *world, const command##_args *args);                                  \
    static void stoa_run_##command(stoa_world *world, const void *args) {                                            \
        stoa_body_##command(world, args);                                                                            \
    }                                                                                                                \
    STOA_NOTED_("command", command, ~);                                                                              \
    static const stoa_command STOA_DESC_(command) = {                                                                \
        .name = #command, .args = STOA_KIND(command##_args), .run = stoa_run_##command, STOA_OPTIONS_(__VA_ARGS__)}; \
    static void stoa_body_##command(stoa_world *world STOA_UNUSED_, const command##_args *args STOA_UNUSED_)

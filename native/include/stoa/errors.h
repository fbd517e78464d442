// Errors and logs. Misuse never corrupts memory: the call does nothing, and a coded error that names the entity,
// component and system reaches the page's console and game.on('error').
#pragma once

#include "stoa/base.h"

/// What went wrong. errors.def pairs each code with its cure.
typedef enum stoa_code {
    STOA_OK,
#define STOA_ERROR(code, cure) STOA_ERROR_##code,
#include "stoa/errors.def"
#undef STOA_ERROR
    STOA_CODE_COUNT
} stoa_code;

/// A code, and a message that gives the cause and the cure.
typedef struct stoa_error {
    stoa_code code;
    char message[512];
} stoa_error;

/// The code as the page sees it, such as "STALE_ENTITY".
const char *stoa_code_name(stoa_code code);

/// The first error since the last call, or one whose code is STOA_OK.
stoa_error stoa_take_error(stoa_world *world);

/// Reports an error, for libraries built on the kernel. The text is the cause, as a sentence with no full stop.
/// Inside a command it also rejects that command. The page hears of one code from one system at most once in a
/// simulated second.
void stoa_raise(stoa_world *world, stoa_code code, const char *format, ...) STOA_PRINTF_(3, 4);

/// Sends a line of up to 511 bytes to the page's console, with the tick and the system. It never waits: while the
/// page is too far behind, lines are dropped and counted.
void stoa_log(stoa_world *world, const char *format, ...) STOA_PRINTF_(2, 3);

// A record of what ran, and in which order. Each case starts with an empty one.
#pragma once

#include "support/check.h"

/// Appends a word.
void trace(const char *format, ...) STOA_PRINTF_(1, 2);
/// Forgets the words so far.
void clear_trace(void);

/// The words since the last check are these, with a space between each two.
#define CHECK_TRACE(expected) check_trace(__FILE__, __LINE__, expected)
void check_trace(const char *file, int line, const char *expected);

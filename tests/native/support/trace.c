#include "support/trace.h"

#include <stdarg.h>
#include <stdio.h>

static char words[1 << 14];

void trace(const char *format, ...) {
    size_t length = strlen(words);
    CHECK(length < sizeof words / 2);
    if (length) words[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words + length, sizeof words - length, format, arguments);
    va_end(arguments);
}

void clear_trace(void) {
    words[0] = 0;
}

void check_trace(const char *file, int line, const char *expected) {
    check_text(file, line, "the trace", words, expected);
    clear_trace();
}

// Apart from text.c, so that only games that format text carry printf.
#include <stdarg.h>
#include <stdio.h>

#include "stoa/2d/text.h"

const char *stoa_format(stoa_world *world, const char *format, ...) {
    if (!format) return "";
    char small[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    if (length < 0) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The format \"%s\" does not suit its arguments", format);
        return "";
    }
    if ((size_t)length < sizeof small) return stoa_intern(world, small);

    char *large = stoa_allocate(world, (size_t)length + 1);
    if (!large) return "";
    va_start(arguments, format);
    vsnprintf(large, (size_t)length + 1, format, arguments);
    va_end(arguments);
    const char *text = stoa_intern(world, large);
    stoa_release(world, large);
    return text;
}

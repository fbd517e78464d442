// The native tests' checks. A test file lists its cases in RUN_TESTS, and a failed check ends the program.
#pragma once

#include "stoa/layers.h"
#include "stoa/protocol/link.h"

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define CHECK_EQUAL(actual, expected) \
    check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define CHECK_NEAR(actual, expected, within) check_near(__FILE__, __LINE__, #actual, actual, expected, within)
#define CHECK_TEXT(actual, expected) check_text(__FILE__, __LINE__, #actual, actual, expected)
/// Takes the world's first error, which must have this code and mention this text.
#define CHECK_ERROR(world, code, mention) \
    check_error(__FILE__, __LINE__, stoa_take_error(world), STOA_ERROR_##code, mention)
/// The world has raised no error, and passes its audit.
#define CHECK_SOUND(world) check_sound(__FILE__, __LINE__, world)

#define RUN_TESTS(...)                      \
    int main(void) {                        \
        STOA_MAP_(RUN_TEST, ~, __VA_ARGS__) \
        return 0;                           \
    }                                       \
    int main(void)
#define RUN_TEST(unused, test) check_run(#test, test);

/// A started world, with seed 1, of a bundle that outlives it.
stoa_world *open_world(const stoa_bundle *game);
/// Checks that the world is sound, and destroys it.
void close_world(stoa_world *world);

_Noreturn void check_failed(const char *file, int line, const char *what);
void check_equal(const char *file, int line, const char *what, long long actual, long long expected);
void check_near(const char *file, int line, const char *what, double actual, double expected, double within);
void check_text(const char *file, int line, const char *what, const char *actual, const char *expected);
void check_error(const char *file, int line, stoa_error error, stoa_code code, const char *mention);
void check_sound(const char *file, int line, stoa_world *world);
void check_run(const char *name, void (*test)(void));

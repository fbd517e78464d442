#include "support/check.h"
#include "support/trace.h"

#include <stdio.h>
#include <stdlib.h>

void check_failed(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}

void check_equal(const char *file, int line, const char *what, long long actual, long long expected) {
    if (actual == expected) return;
    fprintf(stderr, "got %lld, expected %lld\n", actual, expected);
    check_failed(file, line, what);
}

void check_near(const char *file, int line, const char *what, double actual, double expected, double within) {
    if (actual >= expected - within && actual <= expected + within) return;
    fprintf(stderr, "got %.9g, expected %.9g within %g\n", actual, expected, within);
    check_failed(file, line, what);
}

void check_text(const char *file, int line, const char *what, const char *actual, const char *expected) {
    if (strcmp(actual, expected) == 0) return;
    fprintf(stderr, "got \"%s\", expected \"%s\"\n", actual, expected);
    check_failed(file, line, what);
}

void check_error(const char *file, int line, stoa_error error, stoa_code code, const char *mention) {
    if (error.code == code && strstr(error.message, mention)) return;
    fprintf(stderr, "got %s \"%s\", expected %s with \"%s\"\n", stoa_code_name(error.code), error.message,
            stoa_code_name(code), mention);
    check_failed(file, line, "the error");
}

void check_sound(const char *file, int line, stoa_world *world) {
    check_error(file, line, stoa_take_error(world), STOA_OK, "");
    const char *fault = stoa_audit(world);
    if (fault) check_failed(file, line, fault);
}

void check_run(const char *name, void (*test)(void)) {
    fprintf(stderr, "%s\n", name);
    clear_trace();
    test();
}

stoa_world *open_world(const stoa_bundle *game) {
    stoa_error error;
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = game, .seed = 1}, &error);
    if (!world) check_failed(__FILE__, __LINE__, error.message);
    stoa_world_start(world);
    return world;
}

void close_world(stoa_world *world) {
    CHECK_SOUND(world);
    stoa_world_destroy(world);
}

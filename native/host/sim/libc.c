// The parts of the C library that would call out to an operating system, or need a lock. Output goes to the world's
// log.
#include "imports.h"
#include "pool.h"
#include "sim.h"

#include <assert.h>
#include <emscripten/heap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wasi/api.h>

enum {
    LINE_BYTES = 511
};

static struct {
    char text[LINE_BYTES];
    int length;
} line;

static void end_line(void) {
    stoa_world *world = stoa_sim_world();
    if (world) stoa_log(world, "%.*s", line.length, line.text);
    line.length = 0;
}

static void put(char byte) {
    // A long line is broken before a character that might not fit, never inside one.
    bool starts_character = (byte & 0xC0) != 0x80;
    if (byte == '\n' || line.length == LINE_BYTES || (starts_character && line.length > LINE_BYTES - 4)) end_line();
    if (byte != '\n') line.text[line.length++] = byte;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

__wasi_errno_t __wasi_fd_write(__wasi_fd_t file, const __wasi_ciovec_t *parts, size_t count, __wasi_size_t *written) {
    if (file != 1 && file != 2) return __WASI_ERRNO_BADF;
    stoa_pool_forbid("Can't print in parallel");
    *written = 0;
    for (size_t part = 0; part < count; part++) {
        for (size_t i = 0; i < parts[part].buf_len; i++) put((char)parts[part].buf[i]);
        *written += parts[part].buf_len;
    }
    return __WASI_ERRNO_SUCCESS;
}

_Noreturn void __assert_fail(const char *condition, const char *path, int line_number,
                             const char *function STOA_UNUSED_) {
    const char *slash = strrchr(path, '/');
    char cause[LINE_BYTES];
    (void)snprintf(cause, sizeof cause, "assert(%s) failed at %s:%d", condition, slash ? slash + 1 : path, line_number);
    stoa_host_fail(stoa_code_name(STOA_ERROR_ASSERTION_FAILED), cause);
}

static void claim_heap(void) {
    stoa_pool_forbid("Can't use malloc() or free() in parallel");
}

void *malloc(size_t size) {
    claim_heap();
    return emscripten_builtin_malloc(size);
}

void *calloc(size_t count, size_t size) {
    claim_heap();
    return emscripten_builtin_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    claim_heap();
    return emscripten_builtin_realloc(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    claim_heap();
    return emscripten_builtin_memalign(alignment, size);
}

void free(void *memory) {
    claim_heap();
    emscripten_builtin_free(memory);
}

// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

_Noreturn void abort(void) {
    stoa_host_fail(stoa_code_name(STOA_ERROR_TRAP), "The game called abort()");
}

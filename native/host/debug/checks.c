// What the compiler's checks call, in the game's own code of a debug build.
#include "../sim/imports.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

// The compiler's records begin so.
typedef struct source_place {
    const char *file;
    uint32_t line, column;
} source_place;

typedef struct type_record {
    uint16_t kind, info; // for an integer, the lowest bit of `info` says that it is signed
    char name[];
} type_record;

typedef struct bounds_record {
    source_place place;
    const type_record *array, *index;
} bounds_record;

typedef struct access_record {
    source_place place;
    const type_record *type;
    uint8_t alignment, access; // zero to read, and one to write
} access_record;

static char cause[512];

// Of the name in quotes, which may be followed by what it stands for.
static int name_length(const type_record *type) {
    return (int)strcspn(type->name + 1, "'") + 2;
}

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the compiler's names
void __ubsan_handle_type_mismatch_v1_abort(const access_record *record, uintptr_t pointer) {
    (void)pointer;
    const char *verb = record->access == 0 ? "read" : record->access == 1 ? "wrote" : "used a member of";
    (void)snprintf(cause, sizeof cause, "The game %s %.*s through a null pointer, at %s:%u", verb,
                   name_length(record->type), record->type->name, record->place.file, record->place.line);
    stoa_host_fail("TRAP", cause);
}

void __ubsan_handle_out_of_bounds_abort(const bounds_record *record, uintptr_t index) {
    // An index that is wider than a pointer comes by address.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    long long value = 1u << (record->index->info >> 1) > 32 ? *(const long long *)index : (int32_t)index;
    (void)snprintf(cause, sizeof cause, "The game used the index %lld of %.*s, at %s:%u", value,
                   name_length(record->array), record->array->name, record->place.file, record->place.line);
    stoa_host_fail("TRAP", cause);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

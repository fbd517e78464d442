// Writes JSON into a growing buffer. Commas are put in as needed, and a failed allocation is remembered.
#pragma once

#include "memory.h"

typedef struct stoa_json {
    stoa_world *world;
    stoa_byte_vector text;
    bool failed;
} stoa_json;

// In each of these, `key` is null inside an array.

/// Opens an object or an array, given "{" or "[".
STOA_COLD void stoa_json_open(stoa_json *json, const char *key, const char *bracket);
STOA_COLD void stoa_json_close(stoa_json *json, const char *bracket);
/// A string, or null.
STOA_COLD void stoa_json_string(stoa_json *json, const char *key, const char *text);
STOA_COLD void stoa_json_number(stoa_json *json, const char *key, double number);
STOA_COLD void stoa_json_bool(stoa_json *json, const char *key, bool value);

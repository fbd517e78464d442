#include "world.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

// Appends the text, with what a string must not hold escaped if it is `quoted`.
static void put(stoa_json *json, const char *text, bool quoted) {
    json->failed = json->failed || !stoa_reserve(json->world, json->text, strlen(text) * sizeof "\\u0000" + 3);
    if (json->failed) return;
    char *at = (char *)json->text.items + json->text.count;
    if (quoted) *at++ = '"';
    for (char next; (next = *text++);) {
        if (quoted && ((uint8_t)next < ' ' || next == '"' || next == '\\')) {
            at += snprintf(at, sizeof "\\u0000", "\\u%04x", (uint8_t)next);
        } else {
            *at++ = next;
        }
    }
    if (quoted) *at++ = '"';
    *at = 0;
    json->text.count = (uint32_t)(at - (char *)json->text.items);
}

static void begin_value(stoa_json *json, const char *key) {
    int last = json->text.count ? json->text.items[json->text.count - 1] : '[';
    if (last != '[' && last != '{') put(json, ",", false);
    if (!key) return;
    put(json, key, true);
    put(json, ":", false);
}

STOA_COLD void stoa_json_open(stoa_json *json, const char *key, const char *bracket) {
    begin_value(json, key);
    put(json, bracket, false);
}

STOA_COLD void stoa_json_close(stoa_json *json, const char *bracket) {
    put(json, bracket, false);
}

STOA_COLD void stoa_json_string(stoa_json *json, const char *key, const char *text) {
    begin_value(json, key);
    put(json, text ? text : "null", text);
}

STOA_COLD void stoa_json_number(stoa_json *json, const char *key, double number) {
    char digits[32];
    // JSON has no infinity.
    (void)snprintf(digits, sizeof digits, "%.17g", number > DBL_MAX ? DBL_MAX : number < -DBL_MAX ? -DBL_MAX : number);
    stoa_json_open(json, key, digits);
}

STOA_COLD void stoa_json_bool(stoa_json *json, const char *key, bool value) {
    stoa_json_open(json, key, value ? "true" : "false");
}

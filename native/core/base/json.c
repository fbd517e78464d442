#include "world.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static void put_bytes(stoa_json *json, const char *text, size_t length) {
    json->failed = json->failed || !stoa_reserve(json->world, json->text, length + 1);
    if (json->failed) return;
    memcpy(json->text.items + json->text.count, text, length);
    json->text.count += (uint32_t)length;
    json->text.items[json->text.count] = 0;
}

static void put(stoa_json *json, const char *text) {
    put_bytes(json, text, strlen(text));
}

static void put_quoted(stoa_json *json, const char *text) {
    put(json, "\"");
    for (const char *end = text;; end++) {
        if ((uint8_t)*end >= ' ' && *end != '"' && *end != '\\') continue;
        put_bytes(json, text, (size_t)(end - text));
        if (!*end) break;
        char escape[8];
        (void)snprintf(escape, sizeof escape, "\\u%04x", (uint8_t)*end);
        put(json, escape);
        text = end + 1;
    }
    put(json, "\"");
}

static void begin_value(stoa_json *json, const char *key) {
    int last = json->text.count ? json->text.items[json->text.count - 1] : '[';
    if (last != '[' && last != '{') put(json, ",");
    if (!key) return;
    put_quoted(json, key);
    put(json, ":");
}

STOA_COLD void stoa_json_open(stoa_json *json, const char *key, const char *bracket) {
    begin_value(json, key);
    put(json, bracket);
}

STOA_COLD void stoa_json_close(stoa_json *json, const char *bracket) {
    put(json, bracket);
}

STOA_COLD void stoa_json_string(stoa_json *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text) {
        put_quoted(json, text);
    } else {
        put(json, "null");
    }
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

// The dice, values of any kind, and damage to bytes.
#include "fuzz.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static uint64_t dice;

void seed_dice(uint64_t seed) {
    dice = seed * 0xD6E8FEB86659FD93ull;
}

uint32_t roll(uint32_t sides) {
    dice = dice * 6364136223846793005ull + 1442695040888963407ull;
    return (uint32_t)((dice >> 32) * sides >> 32);
}

bool one_in(uint32_t times) {
    return !roll(times);
}

// For Collider.points. It lasts for the next few calls, which is longer than any value waits to be sent.
static const char *any_points(void) {
    static const char *const numbers[] = {"0",   "0",   "9",     "-9",   "+30", ".5", "1e-3",
                                          "2E2", "1e7", "-1e30", "1e39", "1e",  "-"};
    static char texts[32][128];
    static uint32_t next;
    char *text = texts[next++ % (sizeof texts / sizeof *texts)];
    int length = 0;
    for (uint32_t left = 2 * (2 + roll(9)) - one_in(20); left; left--) {
        const char *number = numbers[roll(one_in(20) ? sizeof numbers / sizeof *numbers : 8)];
        length += snprintf(text + length, sizeof *texts - (size_t)length, "%s%c", number, left % 2 ? ' ' : ',');
    }
    return text;
}

const char *any_text(void) {
    if (one_in(5)) return any_points();
    static char long_text[600];
    memset(long_text, 'w', sizeof long_text - 1);
    const char *const common[] = {"", "a", "b", "Yard"};
    const char *const odd[] = {"wind",     "stoa_place", "a/b",     "..",   "é砲🚀", "\xff\xc3",
                               "%s%n\"\\", "\n\t \r",    long_text, "none", "tiles", "__proto__"};
    return one_in(3) ? PICK(odd) : PICK(common);
}

stoa_entity any_entity(const stoa_world *world) {
    for (int tries = 0; tries < 4; tries++) {
        stoa_entity entity = stoa_entity_in(world, roll(world->slot_count));
        if (stoa_alive(world, entity) || one_in(8)) return entity;
    }
    return 0;
}

static double any_number(const stoa_kind *kind) {
    static const double common[] = {0, 1, -1, 0.5, 2, 30, -100, 0.01};
    static const double odd[] = {-0.0, 1e-40, 1e-7, 1e7, 3e9, -1e19, 1e30, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
    if (kind->min < kind->max && !one_in(30)) return kind->min + (kind->max - kind->min) * roll(3) / 2;
    return one_in(4) ? PICK(odd) : PICK(common);
}

static uint64_t any_integer(const stoa_world *world, const stoa_kind *kind) {
    static const uint64_t odd[] = {127, 128, 255, 256, 65535, INT32_MAX, 1u << 31, UINT32_MAX, INT64_MAX, UINT64_MAX};
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    uint32_t choices = kind->form == STOA_FORM_BOOL ? 2 : kind->form == STOA_FORM_TABLE ? record->rows.count : 0;
    while (kind->form == STOA_FORM_ENUM && kind->names[choices]) choices++;
    if (choices) return roll(choices + one_in(100));
    if (kind->min < kind->max) return (uint64_t)kind->min + roll((uint32_t)(kind->max - kind->min) + 1);
    if (kind->bits) return roll(kind->form == STOA_FORM_INT ? 1u << (kind->bits - 1) : 1u << kind->bits);
    return one_in(8) ? PICK(odd) : roll(one_in(4) ? 300 : 4);
}

void any_value(const stoa_world *world, const stoa_kind *kind, void *value) {
    uint8_t *bytes = memset(value, 0, kind->size);
    if (kind->form == STOA_FORM_STRUCT) {
        for (const stoa_field *field = kind->fields; field && field->name; field++) {
            any_value(world, field->kind, bytes + field->offset);
        }
    } else if (kind->form == STOA_FORM_ARRAY) {
        // A long array of chance values would nearly always have a wrong one.
        for (size_t i = 0; i < kind->length && (i < 2 || !one_in(3)); i++) {
            any_value(world, kind->element, bytes + i * kind->element->size);
        }
    } else if (kind->form == STOA_FORM_NULLABLE) {
        any_value(world, kind->element, value);
        bytes[kind->element->size] = !one_in(3);
    } else if (kind->form == STOA_FORM_STRING) {
        *(const char **)value = any_text();
    } else if (kind->form == STOA_FORM_BYTES) {
        const char *text = any_text();
        *(stoa_bytes *)value = (stoa_bytes){(const uint8_t *)text, strlen(text)};
    } else if (kind->form == STOA_FORM_ENTITY) {
        *(stoa_entity *)value = any_entity(world);
    } else if (kind->form == STOA_FORM_FLOAT && kind->size == sizeof(float)) {
        *(float *)value = (float)any_number(kind);
    } else if (kind->form == STOA_FORM_FLOAT) {
        *(double *)value = any_number(kind) * (one_in(30) ? 1e269 : 1);
    } else {
        memcpy(value, &(uint64_t){any_integer(world, kind)}, kind->size);
    }
}

uint32_t damage(uint8_t *bytes, uint32_t size) {
    static const uint8_t edges[] = {0, 1, 2, 7, 127, 128, 255};
    for (uint32_t left = 1 + roll(3); left && size; left--) {
        uint32_t at = roll(size), from = roll(size), how = roll(10);
        uint32_t run = 1 + roll(size - (at > from ? at : from)) % 24;
        if (how < 3) bytes[at] = PICK(edges);
        if (how == 3 || how == 4) bytes[at] ^= (uint8_t)(1 << roll(8));
        if (how == 5 || how == 6) bytes[at] += one_in(2) ? 1 : 255;
        if (how == 7) memmove(bytes + at, bytes + from, run);
        if (how == 8) memmove(bytes + at, bytes + at + run, (size -= run) - at);
        if (how == 9) size = at;
    }
    return size;
}

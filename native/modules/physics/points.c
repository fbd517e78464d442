// Collider.points, to and from text.
#include "layer.h"

#include <stdio.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *skip_gaps(const char *at) {
    while (*at == ' ' || *at == ',' || *at == '\n' || *at == '\r' || *at == '\t') at++;
    return at;
}

// Returns where the number ends, or null. strtof() would add 128-bit arithmetic to the game.
static const char *parse_number(const char *at, float *number) {
    double sign = *at == '-' ? -1 : 1, value = 0;
    int digits = 0, power = 0, exponent = 0;
    at += *at == '-' || *at == '+';
    for (; is_digit(*at); at++, digits++) value = value * 10 + (*at - '0');
    if (*at == '.') {
        for (at++; is_digit(*at); at++, digits++, power--) value = value * 10 + (*at - '0');
    }
    if (*at == 'e' || *at == 'E') {
        bool negative = *++at == '-';
        at += *at == '-' || *at == '+';
        if (!is_digit(*at)) return NULL;
        for (; is_digit(*at) && exponent < 100; at++) exponent = exponent * 10 + (*at - '0');
        power += negative ? -exponent : exponent;
    }
    for (; power < 0; power++) value /= 10;
    for (; power > 0; power--) value *= 10;
    if (!digits || !(value <= 1e30) || (*at && skip_gaps(at) == at)) return NULL;
    *number = (float)(sign * value);
    return at;
}

bool stoa_parse_points(stoa_subject subject, const char *text) {
    stoa_physics_layer *layer = subject.layer;
    layer->points.count = 0;
    for (const char *at = skip_gaps(text); *at; at = skip_gaps(at)) {
        stoa_metres point;
        at = parse_number(at, &point.x);
        if (at) at = parse_number(skip_gaps(at), &point.y);
        if (!at) return stoa_fault(subject, "lacks two finite numbers for point %u", layer->points.count + 1);
        if (layer->points.count == STOA_MAX_CHAIN_POINTS) {
            subject.code = STOA_ERROR_LIMIT;
            return stoa_fault(subject, "has more than %d points", STOA_MAX_CHAIN_POINTS);
        }
        if (!stoa_append(layer, layer->points, point)) return false;
    }
    return true;
}

const char *stoa_points(stoa_world *world, const stoa_vec2 *points, uint32_t count) {
    enum {
        POINT_BYTES = 32
    };
    if (count > STOA_MAX_CHAIN_POINTS || (count && !points)) {
        stoa_raise(world, points ? STOA_ERROR_LIMIT : STOA_ERROR_BAD_ARGUMENT,
                   "stoa_points() needs an array of up to %d points", STOA_MAX_CHAIN_POINTS);
        return "";
    }
    char *text = stoa_allocate(world, count * POINT_BYTES + 1), *end = text;
    if (!text) return "";
    *end = 0;
    for (uint32_t i = 0; i < count; i++) {
        end += snprintf(end, POINT_BYTES + 1, "%s%.7g,%.7g", i ? " " : "", points[i].x, points[i].y);
    }
    const char *kept = stoa_intern(world, text);
    stoa_release(world, text);
    return kept;
}

// Arithmetic on places and directions.
#pragma once

#include "stoa/2d.h"

static inline stoa_vec2 plus(stoa_vec2 a, stoa_vec2 b) {
    return (stoa_vec2){a.x + b.x, a.y + b.y};
}

static inline stoa_vec2 polar(float angle, float length) {
    return (stoa_vec2){stoa_cos(angle) * length, stoa_sin(angle) * length};
}

static inline float length_of(float x, float y) {
    return stoa_sqrt(x * x + y * y);
}

static inline float distance(stoa_vec2 a, stoa_vec2 b) {
    return length_of(b.x - a.x, b.y - a.y);
}

static inline float bearing(stoa_vec2 from, stoa_vec2 to) {
    return stoa_atan2(to.y - from.y, to.x - from.x);
}

/// An angle turned towards another, by no more than `limit`.
static inline float turned(float from, float to, float limit) {
    return stoa_wrap_angle(from + stoa_clamp(stoa_wrap_angle(to - from), -limit, limit));
}

// Maths that gives the same bits in every build, which the C library's does not. All of it is inline and free of
// branches, so loops that use it vectorise.
#pragma once

#include <stdint.h>
#include <string.h>

/// Half a turn, in radians.
#define STOA_PI 3.14159265358979323846f
/// A whole turn.
#define STOA_TAU 6.28318530717958647692f

/// The smaller of two numbers.
static inline float stoa_min(float a, float b) {
    return b < a ? b : a;
}

/// The larger of two numbers.
static inline float stoa_max(float a, float b) {
    return a < b ? b : a;
}

/// `x`, kept between `low` and `high`.
static inline float stoa_clamp(float x, float low, float high) {
    return stoa_min(stoa_max(x, low), high);
}

/// The point a fraction `t` of the way from `a` to `b`.
static inline float stoa_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

/// The absolute value.
static inline float stoa_abs(float x) {
    return __builtin_fabsf(x);
}

/// The square root, which IEEE 754 fixes to the bit.
static inline float stoa_sqrt(float x) {
    return __builtin_sqrtf(x);
}

/// The largest whole number that is not above `x`.
static inline float stoa_floor(float x) {
    return __builtin_floorf(x);
}

/// The nearest whole number, with ties to even.
static inline float stoa_round(float x) {
    return __builtin_rintf(x);
}

/// An angle brought into -pi to pi.
static inline float stoa_wrap_angle(float radians) {
    float turns = stoa_round(radians * (1 / STOA_TAU));
    // Tau in two parts, the first of few bits, so that its product is exact.
    return radians - turns * 6.28125f - turns * 1.93530717958647692e-3f;
}

// The sine's Taylor series, for angles within a quarter turn of zero.
static inline float stoa_sin_near_zero_(float x) {
    float s = x * x;
    float tail = 1.0f / 362880 + s * (-1.0f / 39916800);
    return x + x * s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * tail)));
}

/// The sine, within 1e-6 for angles up to 10,000 radians.
static inline float stoa_sin(float radians) {
    float x = stoa_wrap_angle(radians);
    return stoa_sin_near_zero_(stoa_max(stoa_min(x, STOA_PI - x), -STOA_PI - x));
}

/// The cosine, within 1e-6 for angles up to 10,000 radians, and exactly 1 at 0.
static inline float stoa_cos(float radians) {
    float x = stoa_abs(stoa_wrap_angle(radians));
    float cosine = stoa_sin_near_zero_(STOA_PI / 2 - x);
    return x < 2e-4f ? 1 : cosine;
}

/// The angle of the vector (x, y), from -pi to pi and within 1e-6. It is 0 for the zero vector.
static inline float stoa_atan2(float y, float x) {
    float ax = stoa_abs(x), ay = stoa_abs(y);
    float ratio = stoa_min(ax, ay) / stoa_max(stoa_max(ax, ay), 1e-37f);
    // A minimax polynomial, within 5e-8 from 0 to 1. Its terms are paired so that few operations wait for each other.
    float s = ratio * ratio, q = s * s;
    float low = (-0.33331659f + s * 0.19962704f) + q * (-0.139765825f + s * 0.0979423557f);
    float high = (-0.0577736045f + s * 0.0230401466f) + q * -0.00435540884f;
    float angle = ratio + ratio * s * (low + q * q * high);
    angle = ay > ax ? STOA_PI / 2 - angle : angle;
    angle = x < 0 ? STOA_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

/// e to the power `x`, within a millionth of the result. `x` is kept between -87 and 88.
static inline float stoa_exp(float x) {
    x = stoa_clamp(x, -87, 88);
    float n = stoa_round(x * 1.44269504088896341f);
    float r = x - n * 0.693359375f + n * 2.12194440054690583e-4f;
    float series = 1 + r * (1 + r * (0.5f + r * (1.0f / 6 + r * (1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720))))));
    // Adding 2^23 leaves the biased exponent in the low bits, with no conversion that a NaN could upset.
    float scale = n + (127 + 8388608.0f);
    uint32_t bits;
    memcpy(&bits, &scale, sizeof bits);
    bits <<= 23;
    memcpy(&scale, &bits, sizeof bits);
    return series * scale;
}

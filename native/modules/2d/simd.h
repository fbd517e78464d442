// Four values at a time. The compiler's vector types become wasm SIMD, and the same code runs in native tests.
#pragma once

#include <stdint.h>
#include <string.h>
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

enum {
    STOA_LANES = 4
};

typedef float stoa_floats __attribute__((vector_size(16)));
typedef uint32_t stoa_uints __attribute__((vector_size(16)));

/// The four 32-bit values at `from`.
static inline stoa_uints stoa_load_uints(const void *from) {
    stoa_uints lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

/// The same, as floats.
static inline stoa_floats stoa_load_floats(const float *from) {
    return (stoa_floats)stoa_load_uints(from);
}

/// In each lane, `b` if it is less than `a`, and otherwise `a`, also where either is a NaN.
static inline stoa_floats stoa_lesser(stoa_floats a, stoa_floats b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmin_f32x4(a, b);
#else
    stoa_uints second = (stoa_uints)(b < a);
    return (stoa_floats)(((stoa_uints)b & second) | ((stoa_uints)a & ~second));
#endif
}

/// Likewise, `b` if it is greater.
static inline stoa_floats stoa_greater(stoa_floats a, stoa_floats b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmax_f32x4(a, b);
#else
    stoa_uints second = (stoa_uints)(a < b);
    return (stoa_floats)(((stoa_uints)b & second) | ((stoa_uints)a & ~second));
#endif
}

/// A comparison's result as four bits, of which the first lane's is the lowest.
static inline uint32_t stoa_lane_bits(stoa_uints holds) {
#ifdef __wasm_simd128__
    return wasm_i32x4_bitmask((v128_t)holds);
#else
    return (holds[0] & 1) | (holds[1] & 2) | (holds[2] & 4) | (holds[3] & 8);
#endif
}

/// The square root of each lane.
static inline stoa_floats stoa_roots(stoa_floats x) {
#ifdef __wasm_simd128__
    return __builtin_wasm_sqrt_f32x4(x);
#else
    return (stoa_floats){__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]), __builtin_sqrtf(x[3])};
#endif
}

/// Each lane, rounded down. They must fit in 32 bits with a sign.
static inline stoa_uints stoa_floors(stoa_floats x) {
    typedef int32_t ints __attribute__((vector_size(16)));
#ifdef __wasm_simd128__
    x = __builtin_wasm_floor_f32x4(x);
#else
    for (int i = 0; i < STOA_LANES; i++) x[i] = __builtin_floorf(x[i]);
#endif
    return (stoa_uints) __builtin_convertvector(x, ints);
}

/// Turns four columns of four values into four rows.
static inline void stoa_transpose(stoa_uints a, stoa_uints b, stoa_uints c, stoa_uints d, stoa_uints rows[STOA_LANES]) {
    stoa_uints ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    stoa_uints cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7);
    rows[2] = __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5);
    rows[3] = __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7);
}

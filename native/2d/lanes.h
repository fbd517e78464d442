// Four values at a time. The compiler's vector types become wasm SIMD, and the same code runs in native tests.
#pragma once

#include <stdint.h>
#include <string.h>

enum {
    STOA_LANES = 4
};

typedef float stoa_floats __attribute__((vector_size(16)));
typedef uint32_t stoa_uints __attribute__((vector_size(16)));

/// The first `count` 32-bit values at `from`, then zeros.
static inline stoa_uints stoa_load_uints(const void *from, uint32_t count) {
    stoa_uints lanes = {0};
    memcpy(&lanes, from, count * sizeof(uint32_t));
    return lanes;
}

/// The same, as floats.
static inline stoa_floats stoa_load_floats(const float *from, uint32_t count) {
    return (stoa_floats)stoa_load_uints(from, count);
}

/// The square root of each lane.
static inline stoa_floats stoa_roots(stoa_floats x) {
#ifdef __wasm_simd128__
    return __builtin_wasm_sqrt_f32x4(x);
#else
    return (stoa_floats){__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]), __builtin_sqrtf(x[3])};
#endif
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

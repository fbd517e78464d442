// Hashes that tell whether what a cache was made from has changed.
#pragma once

#include <stdint.h>
#include <string.h>

/// Adds a number to a hash.
static inline uint64_t stoa_stir(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15ull;
    return hash ^ hash >> 29;
}

/// Likewise, the bits of some floats.
static inline uint64_t stoa_stir_floats(uint64_t hash, const float *numbers, uint32_t count) {
    for (uint32_t i = 0, bits; i < count; i++) hash = stoa_stir(hash, *(uint32_t *)memcpy(&bits, numbers + i, 4));
    return hash;
}

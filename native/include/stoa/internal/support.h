// What the engine's own sources share: hints for the compiler, lists and growing arrays.
#pragma once

#include "stoa/base.h"

#include <stdalign.h>
#include <string.h>

#define STOA_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define STOA_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/// For what runs seldom. It is compiled for size, since every game downloads it.
#ifdef __clang__
#define STOA_COLD __attribute__((cold, minsize, noinline))
/// Comes before a loop that is not worth unrolling or vectorising.
#define STOA_SHORT_LOOP _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define STOA_COLD __attribute__((cold, noinline))
#define STOA_SHORT_LOOP
#endif
/// For the general case of a call, so that the common case does not pay for its stack frame.
#define STOA_NOINLINE __attribute__((noinline))
#define STOA_INLINE static inline __attribute__((always_inline))

/// As `!memcmp()`, which Emscripten's C library does a byte at a time.
static inline bool stoa_same_bits(const void *a, const void *b, size_t size) {
    const uint8_t *left = a, *right = b;
    uint64_t differs = 0;
    size_t at = 0;
    for (; size - at >= sizeof differs; at += sizeof differs) {
        uint64_t first, second;
        memcpy(&first, left + at, sizeof first);
        memcpy(&second, right + at, sizeof second);
        differs |= first ^ second;
    }
    STOA_SHORT_LOOP
    for (; at < size; at++) differs |= left[at] ^ right[at];
    return !differs;
}

/// The same for long runs of 16-byte blocks, which stops at the first that differs.
static inline bool stoa_same_blocks(const unsigned char *a, const unsigned char *b, size_t size) {
    typedef uint64_t block __attribute__((vector_size(16)));
    for (size_t at = 0; at < size; at += sizeof(block)) {
        block ours, theirs;
        memcpy(&ours, a + at, sizeof ours);
        memcpy(&theirs, b + at, sizeof theirs);
        ours ^= theirs;
        if (ours[0] | ours[1]) return false;
    }
    return true;
}

/// Loops over a descriptor's list, which may be null.
#define STOA_FOR_LIST(item, list) for (__typeof__(&*(list)) item = (list); item && *item; item++)

#define STOA_VECTOR(type)         \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

typedef STOA_VECTOR(uint8_t) stoa_byte_vector;

/// Makes room for `more` further items, which start zeroed.
#define stoa_reserve(world, vector, more)                    \
    ((size_t)(vector).capacity - (vector).count >= (more) || \
     stoa_grow(world, &(vector).items, &(vector).capacity, (uint64_t)(vector).count + (more), sizeof *(vector).items))

bool stoa_grow(stoa_world *world, void *items, uint32_t *capacity, uint64_t wanted, size_t item_size);

/// FNV-1a. Null is the same as "".
static inline uint64_t stoa_hash_text(const char *text) {
    uint64_t hash = 0xCBF29CE484222325ull;
    for (; text && *text; text++) hash = (hash ^ (uint8_t)*text) * 0x100000001B3ull;
    return hash;
}

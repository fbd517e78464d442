// Which features a chunk's sprites use. Finding out reads five columns, so the answer is kept until one changes.
#pragma once

#include "stoa/2d/sprites.h"

/// What holds for all the rows of a chunk.
typedef struct stoa_sprite_traits {
    bool untextured, unstroked, centred, one_z;
} stoa_sprite_traits;

enum {
    STOA_CACHED_TRAITS = 256 ///< enough for a million sprites
};

/// The traits of the chunks that the last walk met, in its order. Starts as zero.
typedef struct stoa_traits_cache {
    uint32_t met; ///< by this walk, which sets it to zero first
    struct stoa_cached_traits {
        const void *chunk, *instance;
        uint64_t stamp;
        stoa_sprite_traits traits;
    } of[STOA_CACHED_TRAITS];
} stoa_traits_cache;

/// The traits of the settled sprites of a walk's next chunk.
stoa_sprite_traits stoa_sprite_traits_of(stoa_world *world, const stoa_chunk *it, stoa_traits_cache *cache);

// What is known of a chunk of sprites from earlier snapshots, for as long as its columns stay as they are.
//
// Of a chunk that stands still, the painter keeps the sprites that lie in and around the view, ready to draw. So a
// large world costs by what is near, in whatever order it was spawned, and needs no spatial index.
#pragma once

#include "painter.h"

/// What holds for all the rows of a chunk.
typedef struct stoa_sprite_traits {
    bool untextured, unstroked, centred, one_z;
    bool whole; ///< none has a source rectangle or borders
} stoa_sprite_traits;

/// One chunk, as one camera sees it.
typedef struct stoa_cached_chunk {
    const void *chunk, *instance;
    stoa_entity camera;
    uint64_t stamp;
    uint32_t settings; ///< all else that its picture follows from
    uint32_t rest;     ///< the snapshots for which it has not changed
    uint32_t rows;
    bool met; ///< in this snapshot
    stoa_sprite_traits traits;
    stoa_cull_bounds covered; ///< `near` has all the sprites in this
    stoa_dynamic_array near;
} stoa_cached_chunk;

/// Comes before a snapshot's walks.
void stoa_begin_chunk_cache(stoa_world *world);
/// Forgets the chunks that they did not meet.
void stoa_end_chunk_cache(stoa_world *world);

/// A chunk's entry, brought up to date with the `terms` that it is drawn from. A small chunk's is `spare`.
stoa_cached_chunk *stoa_cached_chunk_of(stoa_painter *painter, const stoa_chunk *it, const stoa_term *terms,
                                        stoa_cached_chunk *spare);

/// Whether the chunk has stood still for long enough to keep its sprites.
static inline bool stoa_is_at_rest(const stoa_cached_chunk *entry) {
    return entry->rest >= 8;
}

/// Tells how many of its sprites are in view. With many, keeping them would cost memory and save no time.
static inline void stoa_note_in_view(stoa_cached_chunk *entry, uint32_t count) {
    if (count > entry->rows / 8) entry->rest = 0;
}

/// Paints a chunk that is at rest from what is kept of it. If that does not cover the view, it chooses new bounds to
/// cover instead, and returns false.
bool stoa_paint_kept(stoa_painter *painter, stoa_cached_chunk *entry);

/// Takes the painter's last `count` items back, which are all that is in those bounds, and keeps them.
void stoa_keep_painted(stoa_painter *painter, stoa_cached_chunk *entry, uint32_t count);

STOA_EXTERN_BUNDLE(stoa_chunk_caching);

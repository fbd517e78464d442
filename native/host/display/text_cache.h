// What the text renderer remembers between frames: the measures of labels, and where their tiles lie in the atlas.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// The atlas is a grid of cells, of which a row is one word of bits.
enum {
    STOA_ATLAS_CELL_WIDTH = 32,
    STOA_ATLAS_CELL_HEIGHT = 8,
    STOA_ATLAS_WIDTH = 64 * STOA_ATLAS_CELL_WIDTH,
    STOA_ATLAS_FIRST_HEIGHT = 512,
    STOA_ATLAS_LAST_HEIGHT = 4096,
};

/// A label's extent, in ems from the top left corner of its lines' box, with y down.
typedef struct stoa_text_measures {
    float width, height;            ///< Of the box.
    float left, top, right, bottom; ///< Of the ink.
    float pictures;                 ///< 1 if it may have emoji, and otherwise 0.
} stoa_text_measures;

/// A rectangle of the atlas, in pixels.
typedef struct stoa_atlas_spot {
    uint16_t x, y, width, height;
} stoa_atlas_spot;

/// Either a label's measures, or a tile.
typedef struct stoa_text_entry {
    uint64_t key;         ///< Zero in a free place.
    uint32_t frame;       ///< When it was last used.
    stoa_atlas_spot spot; ///< Empty for measures.
    stoa_text_measures measures;
} stoa_text_entry;

/// Starts as zero, apart from its height.
typedef struct stoa_text_cache {
    stoa_text_entry *entries;
    uint32_t count, capacity;
    uint32_t frame;
    int height; ///< Of the atlas, in pixels.
    uint64_t taken[STOA_ATLAS_LAST_HEIGHT / STOA_ATLAS_CELL_HEIGHT];
} stoa_text_cache;

/// The entry of a key that is not zero, or null. It counts as used in this frame, and lasts until the cache changes.
stoa_text_entry *stoa_text_cache_find(stoa_text_cache *cache, uint64_t key);

/// Adds an entry, which takes its spot. Returns false if memory has run out.
bool stoa_text_cache_add(stoa_text_cache *cache, stoa_text_entry entry);

/// Finds a free place for a spot of its width and height, or returns false.
bool stoa_text_cache_place(const stoa_text_cache *cache, stoa_atlas_spot *spot);

/// Drops what neither this frame nor the last one used. Returns the share of the atlas that is still taken.
float stoa_text_cache_sweep(stoa_text_cache *cache);

/// Drops everything, and frees the memory.
void stoa_text_cache_clear(stoa_text_cache *cache);

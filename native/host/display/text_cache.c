#include "text_cache.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 256
};

static int cells(int pixels, int cell) {
    return (pixels + cell - 1) / cell;
}

static void flip_spot(stoa_text_cache *cache, stoa_atlas_spot spot) {
    if (!spot.width) return;
    uint64_t mask = UINT64_MAX >> (64 - cells(spot.width, STOA_ATLAS_CELL_WIDTH)) << (spot.x / STOA_ATLAS_CELL_WIDTH);
    for (int row = 0; row < cells(spot.height, STOA_ATLAS_CELL_HEIGHT); row++) {
        cache->taken[spot.y / STOA_ATLAS_CELL_HEIGHT + row] ^= mask;
    }
}

// The place that holds a key, or the free one where it belongs.
static stoa_text_entry *place_of(const stoa_text_cache *cache, uint64_t key) {
    uint32_t at = (uint32_t)((key * 0x9e3779b97f4a7c15u) >> 32);
    for (;; at++) {
        stoa_text_entry *entry = &cache->entries[at & (cache->capacity - 1)];
        if (entry->key == key || !entry->key) return entry;
    }
}

// Moves the entries in use to a new table.
static bool rebuild(stoa_text_cache *cache, uint32_t capacity) {
    stoa_text_entry *old = cache->entries, *fresh = calloc(capacity, sizeof *fresh);
    if (!fresh) return false;
    uint32_t old_capacity = cache->capacity;
    cache->entries = fresh;
    cache->capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (!old[i].key) continue;
        if (cache->frame - old[i].frame <= 1) {
            *place_of(cache, old[i].key) = old[i];
        } else {
            flip_spot(cache, old[i].spot);
            cache->count--;
        }
    }
    free(old);
    return true;
}

stoa_text_entry *stoa_text_cache_find(stoa_text_cache *cache, uint64_t key) {
    stoa_text_entry *entry = cache->capacity ? place_of(cache, key) : NULL;
    if (!entry || !entry->key) return NULL;
    entry->frame = cache->frame;
    return entry;
}

bool stoa_text_cache_add(stoa_text_cache *cache, stoa_text_entry entry) {
    if (cache->count >= cache->capacity / 2) {
        if (!rebuild(cache, cache->capacity ? cache->capacity : FIRST_CAPACITY)) return false;
        if (cache->count > cache->capacity / 4 && !rebuild(cache, cache->capacity * 2)) return false;
    }
    entry.frame = cache->frame;
    *place_of(cache, entry.key) = entry;
    flip_spot(cache, entry.spot);
    cache->count++;
    return true;
}

bool stoa_text_cache_place(const stoa_text_cache *cache, stoa_atlas_spot *spot) {
    int columns = cells(spot->width, STOA_ATLAS_CELL_WIDTH), rows = cells(spot->height, STOA_ATLAS_CELL_HEIGHT);
    for (int top = 0; top + rows <= cache->height / STOA_ATLAS_CELL_HEIGHT; top++) {
        uint64_t starts = UINT64_MAX;
        for (int row = 0; starts && row < rows; row++) starts &= ~cache->taken[top + row];
        // Each pass leaves the bits that start a run of one more free column.
        for (int run = 1; starts && run < columns; run++) starts &= starts >> 1;
        if (starts) {
            spot->x = (uint16_t)(__builtin_ctzll(starts) * STOA_ATLAS_CELL_WIDTH);
            spot->y = (uint16_t)(top * STOA_ATLAS_CELL_HEIGHT);
            return true;
        }
    }
    return false;
}

float stoa_text_cache_sweep(stoa_text_cache *cache) {
    if (cache->capacity) rebuild(cache, cache->capacity);
    int rows = cache->height / STOA_ATLAS_CELL_HEIGHT, taken = 0;
    for (int row = 0; row < rows; row++) taken += __builtin_popcountll(cache->taken[row]);
    return (float)taken / (float)(rows * 64);
}

void stoa_text_cache_clear(stoa_text_cache *cache) {
    free(cache->entries);
    cache->entries = NULL;
    cache->count = cache->capacity = 0;
    memset(cache->taken, 0, sizeof cache->taken);
}

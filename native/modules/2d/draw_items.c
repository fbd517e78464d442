// A radix sort on the first 32 bits in which the items differ. Those that agree in them are then sorted likewise.
#include "draw_items.h"

#include "simd.h"
#include "stoa/internal/support.h"

_Static_assert(STOA_MAX_ENTITIES < 1 << STOA_DEPTH_SHIFT && STOA_DEEP < 1 << (STOA_RANK_SHIFT - STOA_DEPTH_SHIFT),
               "the fields of a tie must not overlap");

bool stoa_draw_items_sorted(const stoa_draw_item *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (stoa_drawn_before(items[i].order, items[i - 1].order)) return false;
    }
    return true;
}

enum {
    FEW = 24,
    LARGEST_DIGIT = 11,
    ORDER_WORDS = 4,
};

// The tie is cut in two, so that the unused bits above its slot take no place in a key.
static inline stoa_uints words_of(const stoa_draw_item *items, uint64_t key) {
    const uint32_t slot = (1u << STOA_DEPTH_SHIFT) - 1;
    stoa_uints words = stoa_load_uints(&items[(uint32_t)key].order);
    return __builtin_shufflevector(words, words, 0, 1, 2, 2) & (stoa_uints){UINT32_MAX, UINT32_MAX, ~slot, slot};
}

// Insertion sort, which gives up, with false, where it would move a key further than FEW places.
static bool sort_if_near(const stoa_draw_item *items, uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at && i - at < FEW && stoa_drawn_before(items[(uint32_t)key].order, items[(uint32_t)keys[at - 1]].order);
             at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
        if (i - at == FEW) return false;
    }
    return true;
}

static inline float from_sortable(uint32_t bits) {
    float x;
    bits = bits >> 31 ? bits ^ 0x80000000 : ~bits;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// Puts in the high half of each key a number that sorts as its item does, as far as it can tell. Returns how many bits
// it would have needed to tell all.
static uint32_t fill_keys(const stoa_draw_item *items, uint64_t *keys, uint32_t count) {
    stoa_uints first = words_of(items, *keys), low = first, high = first, varying = {0};
    STOA_SHORT_LOOP
    for (uint32_t i = 1; i < count; i++) {
        stoa_uints order = words_of(items, keys[i]);
        varying |= order ^ first;
        low ^= (low ^ order) & (stoa_uints)(order < low);
        high ^= (high ^ order) & (stoa_uints)(order > high);
    }
    uint32_t needed = 0, dropped[ORDER_WORDS], kept[ORDER_WORDS];
    for (int word = 0; word < ORDER_WORDS; word++) {
        uint32_t top = varying[word] ? 32 - (uint32_t)__builtin_clz(high[word] - low[word]) : 0;
        uint32_t bits = top ? top - (uint32_t)__builtin_ctz(varying[word]) : 0, room = needed < 32 ? 32 - needed : 0;
        kept[word] = bits < room ? bits : room;
        dropped[word] = top - kept[word];
        needed += bits;
    }
    // The top bits of floats tell few apart, so where y does not fit, its range is cut into even steps.
    const double least = from_sortable(low[1]), range = from_sortable(high[1]) - least;
    const bool even = kept[1] && !kept[2] && !kept[3] && needed > 32 && range > 0 && range < 1e39;
    const double scale = even ? (double)(((uint64_t)1 << kept[1]) - 1) / range : 0;
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < count; i++) {
        stoa_uints order = words_of(items, keys[i]), above = order - low;
        uint64_t y = even ? (uint32_t)((from_sortable(order[1]) - least) * scale) : (uint64_t)above[1] >> dropped[1];
        uint64_t key = ((uint64_t)above[0] >> dropped[0] << kept[1] | y) << kept[2] | (uint64_t)above[2] >> dropped[2];
        keys[i] = (key << kept[3] | (uint64_t)above[3] >> dropped[3]) << 32 | (uint32_t)keys[i];
    }
    return needed;
}

static void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t bits) {
    // Each pass has as few places to write to as it can.
    uint32_t largest = count < 4096 ? 8 : LARGEST_DIGIT, passes = (bits + largest - 1) / largest;
    uint32_t places[1 << LARGEST_DIGIT], digit = passes ? (bits + passes - 1) / passes : 0, mask = (1u << digit) - 1;
    uint64_t *from = keys, *to = spare;
    for (uint32_t shift = 32; shift < 32 + bits; shift += digit) {
        memset(places, 0, sizeof *places << digit);
        STOA_SHORT_LOOP
        for (uint32_t i = 0; i < count; i++) places[from[i] >> shift & mask]++;
        STOA_SHORT_LOOP
        for (uint32_t value = 0, total = 0; value <= mask; value++) {
            uint32_t found = places[value];
            places[value] = total;
            total += found;
        }
        STOA_SHORT_LOOP
        for (uint32_t i = 0; i < count; i++) {
            uint64_t key = from[i];
            to[places[key >> shift & mask]++] = key;
        }
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

STOA_NOINLINE static void sort_run(const stoa_draw_item *items, uint64_t *keys, uint64_t *spare, uint32_t count) {
    uint32_t needed = fill_keys(items, keys, count);
    sort_keys(keys, spare, count, needed < 32 ? needed : 32);
    for (uint32_t first = 0, end = 1; needed > 32 && first < count; first = end++) {
        while (end < count && keys[end] >> 32 == keys[first] >> 32) end++;
        if (end - first > 1 && !sort_if_near(items, keys + first, end - first))
            sort_run(items, keys + first, spare, end - first);
    }
}

void stoa_sort_draw_items(const stoa_draw_item *items, uint64_t *keys, uint32_t count) {
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < count; i++) keys[i] = i;
    sort_run(items, keys, keys + count, count);
}

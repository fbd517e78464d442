// A radix sort, a byte at a time, that passes over the bytes in which all keys agree.
#include "draw_items.h"

_Static_assert(STOA_MAX_ENTITIES < 1 << STOA_DEPTH_SHIFT && STOA_DEEP < 1 << (STOA_RANK_SHIFT - STOA_DEPTH_SHIFT),
               "the fields of a tie must not overlap");

bool stoa_draw_items_sorted(const stoa_draw_item *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (stoa_drawn_before(items[i].order, items[i - 1].order)) return false;
    }
    return true;
}

// Digit 0 is the least significant.
static inline uint8_t byte_at(const stoa_draw_order *key, size_t digit) {
    const uint32_t *word = digit < 4 ? &key->tie : digit < 8 ? &key->y : &key->z;
    return (uint8_t)(*word >> digit % 4 * 8);
}

static void sort_by_byte(const stoa_draw_item *from, stoa_draw_item *to, uint32_t count, size_t digit) {
    uint32_t places[256] = {0};
    for (uint32_t i = 0; i < count; i++) places[byte_at(&from[i].order, digit)]++;
    for (uint32_t value = 0, total = 0; value < 256; value++) {
        uint32_t found = places[value];
        places[value] = total;
        total += found;
    }
    for (uint32_t i = 0; i < count; i++) to[places[byte_at(&from[i].order, digit)]++] = from[i];
}

void stoa_sort_draw_items(stoa_draw_item *items, stoa_draw_item *spare, uint32_t count) {
    stoa_draw_order varying = {0};
    for (uint32_t i = 1; i < count; i++) {
        varying.z |= items[i].order.z ^ items->order.z;
        varying.y |= items[i].order.y ^ items->order.y;
        varying.tie |= items[i].order.tie ^ items->order.tie;
    }
    stoa_draw_item *from = items, *to = spare;
    for (size_t digit = 0; digit < sizeof varying; digit++) {
        if (!byte_at(&varying, digit)) continue;
        sort_by_byte(from, to, count, digit);
        stoa_draw_item *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}

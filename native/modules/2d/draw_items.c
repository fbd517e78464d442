// A radix sort on the first 32 bits in which the items differ. Those that agree in them are then sorted likewise.
#include "draw_items.h"

#include "stoa/internal/support.h"

_Static_assert(STOA_MAX_ENTITIES < 1 << STOA_DEPTH_SHIFT && STOA_DEEP < 1 << (STOA_RANK_SHIFT - STOA_DEPTH_SHIFT),
               "the fields of a tie must not overlap");

enum {
    FEW = 24,
    LARGEST_DIGIT = 11,
    ORDER_WORDS = 4,
    EVEN_BITS = 21, // as many as a float's rounding leaves exact
    SLOT_MASK = (1 << STOA_DEPTH_SHIFT) - 1,
};

// With no early exit, the inner loop vectorises.
bool stoa_draw_items_sorted(const stoa_draw_items *items) {
    const uint32_t *z = items->z, *y = items->y, *tie = items->tie;
    uint32_t falls = 0;
    for (size_t first = 1; first < items->count && !falls; first += 256) {
        for (size_t i = first, end = items->count - first < 256 ? items->count : first + 256; i < end; i++) {
            uint32_t by_y = (y[i] < y[i - 1]) | ((y[i] == y[i - 1]) & (tie[i] < tie[i - 1]));
            falls |= (z[i] < z[i - 1]) | ((z[i] == z[i - 1]) & by_y);
        }
    }
    return !falls;
}

// Insertion sort, which gives up, with false, where it would move a key further than FEW places.
static bool sort_if_near(const stoa_draw_items *items, uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        stoa_draw_order order = stoa_item_order(items, (uint32_t)key);
        for (; at && i - at < FEW && stoa_drawn_before(order, stoa_item_order(items, (uint32_t)keys[at - 1])); at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
        if (i - at == FEW) return false;
    }
    return true;
}

static inline float from_sortable(uint32_t bits) {
    float x;
    bits ^= ((bits >> 31) - 1) | 0x80000000;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// How one word of the order goes into a key.
typedef struct key_field {
    uint32_t mask, low, high, varying;
    uint32_t dropped, kept; // bits
} key_field;

STOA_NOINLINE static key_field measure_field(const uint32_t *words, uint32_t count, uint32_t mask) {
    uint32_t first = *words & mask, low = first, high = first, varying = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = words[i] & mask;
        varying |= word ^ first;
        low = word < low ? word : low;
        high = word > high ? word : high;
    }
    return (key_field){mask, low, high, varying, 0, 0};
}

// Appends a field to each code. The top bits of floats tell few apart, so their range may be cut into `even` steps.
STOA_NOINLINE static void append_field(uint32_t *restrict codes, const uint32_t *words, uint32_t count, key_field field,
                                       bool even) {
    const float least = from_sortable(field.low);
    const float scale = (float)((1u << field.kept % 32) - 1) / (from_sortable(field.high) - least);
    if (even && scale > 0 && scale < 1e38f) {
        for (size_t i = 0; i < count; i++) {
            float step = (from_sortable(words[i]) - least) * scale + 0x1p23f;
            uint32_t bits;
            memcpy(&bits, &step, sizeof bits);
            codes[i] = codes[i] << field.kept | (bits & ((1 << EVEN_BITS) - 1));
        }
    } else {
        // A field of 32 bits is the first, so the codes are still zero.
        for (size_t i = 0; i < count; i++)
            codes[i] = codes[i] << field.kept % 32 | ((words[i] & field.mask) - field.low) >> field.dropped;
    }
}

// A column's words, in the order of the keys.
static const uint32_t *words_of(const uint32_t *column, const uint64_t *keys, uint32_t count, uint32_t *spare) {
    if (!spare) return column;
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < count; i++) spare[i] = column[(uint32_t)keys[i]];
    return spare;
}

// Puts in the high half of each key a number of `*bits` bits that sorts as its item does, as far as it can tell.
// Returns whether it can tell all.
static bool fill_keys(const stoa_draw_items *items, uint64_t *keys, uint32_t *spare, uint32_t count, bool whole,
                      uint32_t *bits) {
    // The tie is cut in two, so that the unused bits above its slot take no place in a key.
    const uint32_t *columns[ORDER_WORDS] = {items->z, items->y, items->tie, items->tie};
    const uint32_t masks[ORDER_WORDS] = {UINT32_MAX, UINT32_MAX, ~(uint32_t)SLOT_MASK, SLOT_MASK};
    uint32_t *codes = memset(spare, 0, count * sizeof *codes);
    bool exact = true;
    *bits = 0;
    STOA_SHORT_LOOP
    for (int word = 0; word < ORDER_WORDS && exact; word++) {
        const uint32_t *words = words_of(columns[word], keys, count, whole ? NULL : spare + count);
        key_field field = measure_field(words, count, masks[word]);
        if (!field.varying) continue;
        uint32_t top = 32 - (uint32_t)__builtin_clz(field.high - field.low), room = 32 - *bits;
        field.kept = top - (uint32_t)__builtin_ctz(field.varying);
        bool even = word == 1 && field.kept > (room < EVEN_BITS ? room : EVEN_BITS);
        if (even && room > EVEN_BITS) room = EVEN_BITS;
        exact = field.kept <= room;
        if (!exact) field.kept = room;
        field.dropped = top - field.kept;
        if (field.kept) append_field(codes, words, count, field, even);
        *bits += field.kept;
    }
    for (size_t i = 0; i < count; i++) keys[i] = (uint64_t)codes[i] << 32 | (whole ? i : (uint32_t)keys[i]);
    return exact;
}

STOA_NOINLINE static void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t bits) {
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

// Sorts the items that `keys` name or, if it is `whole`, all of them.
STOA_NOINLINE static void sort_run(const stoa_draw_items *items, uint64_t *keys, uint64_t *spare, uint32_t count,
                                   bool whole) {
    uint32_t bits;
    bool exact = fill_keys(items, keys, (void *)spare, count, whole, &bits);
    sort_keys(keys, spare, count, bits);
    for (uint32_t first = 0, end = 1; !exact && first < count; first = end++) {
        while (end < count && keys[end] >> 32 == keys[first] >> 32) end++;
        if (end - first > 1 && !sort_if_near(items, keys + first, end - first))
            sort_run(items, keys + first, spare, end - first, false);
    }
}

void stoa_sort_draw_items(const stoa_draw_items *items, uint64_t *keys) {
    sort_run(items, keys, keys + items->count, items->count, true);
}

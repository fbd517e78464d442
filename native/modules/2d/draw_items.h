// A view is sorted as draw items, which are smaller than the instances that they stand for.
#pragma once

#include "stoa/2d/sprites.h"

#define STOA_NO_DETAIL UINT32_MAX

/// One instance, or a run of additive ones at one z, whose order makes no difference to the picture.
typedef struct stoa_draw_item {
    stoa_draw_order order;
    uint32_t first;  ///< an index into the instances
    uint32_t detail; ///< an index into the view's details, or STOA_NO_DETAIL
    uint16_t count, texture;
    uint32_t style; ///< a batch's stoa_blend, with a number of the painter's hooks above it; a batch has only one
} stoa_draw_item;

/// What comes first among things at the same z and y.
typedef enum stoa_rank {
    STOA_RANK_NORMAL,
    STOA_RANK_ADD,
    STOA_RANK_TEXT,
} stoa_rank;

enum {
    STOA_DEPTH_SHIFT = 24, ///< in stoa_draw_order.tie, above the entity's slot
    STOA_RANK_SHIFT = 28,
    STOA_STYLE_SHIFT = 3, ///< in stoa_draw_item.style
};

/// A number that sorts as the float does, with both zeros equal.
static inline uint32_t stoa_sortable(float x) {
    uint32_t bits;
    x += 0.0f;
    memcpy(&bits, &x, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000;
}

/// A thing's place in the order of drawing. `y` is zero unless the stage sorts by it.
static inline stoa_draw_order stoa_order_of(float z, float y, stoa_rank rank, uint32_t depth, stoa_entity entity) {
    return (stoa_draw_order){stoa_sortable(z), ~stoa_sortable(y),
                             (uint32_t)rank << STOA_RANK_SHIFT | depth << STOA_DEPTH_SHIFT | (uint32_t)entity};
}

/// Whether items are in the order of drawing.
bool stoa_draw_items_sorted(const stoa_draw_item *items, uint32_t count);

/// Sorts items, and keeps the order of equal ones. The low half of each of `keys` is then the index of the item that
/// belongs there. It has room for twice `count`.
void stoa_sort_draw_items(const stoa_draw_item *items, uint64_t *keys, uint32_t count);

// A view is sorted as draw items, which are smaller than the instances that they stand for.
#pragma once

#include "stoa/2d/sprites.h"
#include "stoa/protocol/draw_list.h"

/// How an item is drawn. The sprites that show one frame share a state, so that there is less to write and to sort.
typedef struct stoa_draw_state {
    stoa_draw_detail detail; ///< zero if it is plain
    uint32_t style; ///< a batch's stoa_blend, with a number of the painter's hooks above it; a batch has only one
    uint16_t count; ///< of its item's instances; only a single one may have a detail or a texture
    uint16_t texture;
    stoa_batch_kind kind;
    stoa_entity owner; ///< for the hooks
} stoa_draw_state;

/// An instance's part of a blend. Those that need no alpha are the odd ones.
#define STOA_LOOK_OF(blend) (((blend) & 1u) << STOA_LOOK_BLEND_SHIFT)

/// A batch's part. Added light is in the instance, so it shares a batch with normal sprites.
static inline uint32_t stoa_style_of(Blend blend) {
    return blend > Blend_add ? blend : 0;
}

/// A pass's items, in columns. An item is one instance, or a run of additive ones at one z, whose order makes no
/// difference to the picture.
typedef struct stoa_draw_items {
    uint32_t *z, *y, *tie; ///< of its stoa_draw_order
    uint32_t *first;       ///< an index into the instances
    uint32_t *state;       ///< an index into the pass's states
    uint32_t count;
} stoa_draw_items;

static inline stoa_draw_order stoa_item_order(const stoa_draw_items *items, uint32_t index) {
    return (stoa_draw_order){items->z[index], items->y[index], items->tie[index]};
}

/// What comes first among things at the same z and y.
typedef enum stoa_rank {
    STOA_RANK_NORMAL,
    STOA_RANK_ADD,
    STOA_RANK_TEXT,
} stoa_rank;

enum {
    STOA_DEPTH_SHIFT = 24, ///< in stoa_draw_order.tie, above the entity's slot
    STOA_RANK_SHIFT = 28,
    STOA_STYLE_SHIFT = 3, ///< in stoa_draw_state.style
};

/// A number that sorts as the float does, with both zeros equal.
static inline uint32_t stoa_sortable(float x) {
    uint32_t bits;
    x += 0.0f;
    memcpy(&bits, &x, sizeof bits);
    return bits ^ (-(bits >> 31) | 0x80000000);
}

/// A thing's place in the order of drawing. `y` is zero unless the stage sorts by it.
static inline stoa_draw_order stoa_order_of(float z, float y, stoa_rank rank, uint32_t depth, stoa_entity entity) {
    return (stoa_draw_order){stoa_sortable(z), ~stoa_sortable(y),
                             (uint32_t)rank << STOA_RANK_SHIFT | depth << STOA_DEPTH_SHIFT | (uint32_t)entity};
}

/// Whether items are in the order of drawing.
bool stoa_draw_items_sorted(const stoa_draw_items *items);

/// Sorts items, and keeps the order of equal ones. The low half of each of `keys` is then the index of the item that
/// belongs there. It has room for twice their count.
void stoa_sort_draw_items(const stoa_draw_items *items, uint64_t *keys);

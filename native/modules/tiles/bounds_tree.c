#include "bounds_tree.h"

enum {
    BRANCHES = 8
};

// A float's top half suits a world of any scale. Its bits go to the even places.
static uint32_t spread_bits(float at) {
    uint32_t bits = stoa_sortable(at) >> 16;
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

// A radix sort by the high halves, since qsort() would take as long as all the rest of a step's solids.
static void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t starts[256 + 1] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(keys[i] >> shift & 0xff) + 1]++;
        for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++) spare[starts[keys[i] >> shift & 0xff]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

void stoa_build_tree(stoa_world *world, stoa_bounds_tree *tree, const stoa_cull_bounds *boxes, uint32_t count) {
    tree->top = tree->starts[1] = 0;
    if (!count || !stoa_reserve(world, tree->keys, 2 * (size_t)count) ||
        !stoa_reserve(world, tree->boxes, 2 * (size_t)count))
        return;
    uint64_t *keys = tree->keys.items;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t x = spread_bits(boxes[i].left + boxes[i].right), y = spread_bits(boxes[i].bottom + boxes[i].top);
        keys[i] = (uint64_t)(x << 1 | y) << 32 | i;
    }
    sort_keys(keys, keys + count, count);
    stoa_cull_bounds *all = tree->boxes.items;
    for (uint32_t i = 0; i < count; i++) all[i] = boxes[(uint32_t)keys[i]];
    tree->starts[1] = count;
    for (uint32_t *level = tree->starts; level[1] - level[0] > BRANCHES; level++, tree->top++) {
        level[2] = level[1];
        for (uint32_t i = level[0]; i < level[1]; i++) {
            if ((i - level[0]) % BRANCHES == 0) all[level[2]++] = STOA_NO_BOUNDS;
            stoa_cull_bounds *parent = &all[level[2] - 1];
            *parent = (stoa_cull_bounds){stoa_min(parent->left, all[i].left), stoa_min(parent->bottom, all[i].bottom),
                                         stoa_max(parent->right, all[i].right), stoa_max(parent->top, all[i].top)};
        }
    }
}

typedef struct tree_search {
    const stoa_bounds_tree *tree;
    stoa_cull_bounds bounds;
    void (*visit)(void *state, uint32_t index);
    void *state;
} tree_search;

static void search_branches(const tree_search *search, uint32_t level, uint32_t first) {
    const stoa_bounds_tree *tree = search->tree;
    const uint32_t start = tree->starts[level], count = tree->starts[level + 1] - start;
    for (uint32_t at = first; at < first + BRANCHES && at < count; at++) {
        if (!stoa_bounds_meet(tree->boxes.items[start + at], search->bounds)) continue;
        if (level) {
            search_branches(search, level - 1, at * BRANCHES);
        } else {
            search->visit(search->state, (uint32_t)tree->keys.items[at]);
        }
    }
}

void stoa_search_tree(const stoa_bounds_tree *tree, stoa_cull_bounds bounds, void (*visit)(void *state, uint32_t index),
                      void *state) {
    search_branches(&(tree_search){tree, bounds, visit, state}, tree->top, 0);
}

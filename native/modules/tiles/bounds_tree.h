// Finds which of many boxes meet another. It is a packed R-tree in Morton order, built anew in linear time.
#pragma once

#include "../render/figures.h"

enum {
    STOA_TREE_LEVELS = 12 ///< enough for any count
};

/// Starts as zero.
typedef struct stoa_bounds_tree {
    STOA_VECTOR(stoa_cull_bounds) boxes;   ///< the leaves, and then each level above them
    STOA_VECTOR(uint64_t) keys;            ///< the low half of each is the index that its leaf was given at
    uint32_t starts[STOA_TREE_LEVELS + 1]; ///< of each level among the boxes, and the end of the last
    uint32_t top;
} stoa_bounds_tree;

/// With no memory for that, it leaves the tree empty.
void stoa_build_tree(stoa_world *world, stoa_bounds_tree *tree, const stoa_cull_bounds *boxes, uint32_t count);

/// Visits the index of each box that meets `bounds`. Which of two comes first depends on no third.
void stoa_search_tree(const stoa_bounds_tree *tree, stoa_cull_bounds bounds, void (*visit)(void *state, uint32_t index),
                      void *state);

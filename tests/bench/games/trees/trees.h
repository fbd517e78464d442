// 2,500 trees, four deep, in which each entity above the leaves has three children. In a step, every entity moves and
// turns, and gets its world pose, beside the one of the step before.
#pragma once

#include "stoa/2d/transforms.h"

enum {
    TREES = 2500,
    CHILDREN = 3,
    NODES = 100000,
    STEPS_PER_SECOND = 64
};

/// Entities are numbered level by level.
static inline uint32_t parent_of(uint32_t node) {
    return (node - TREES) / CHILDREN;
}

static inline stoa_pose first_pose(uint32_t node) {
    return (stoa_pose){(float)(node % 101), (float)(node % 37), (float)(node % 13) / 4, 0.5f + (float)(node % 3) / 2,
                       node % 11 ? 1.25f : -1};
}

/// The change of x, y and rotation in a second.
static inline stoa_pose motion_of(uint32_t node) {
    return (stoa_pose){.x = (float)(1 + node % 7), .y = (float)(1 + node % 5), .rotation = (float)(1 + node % 3) / 16};
}

/// Folds a pose into a digest, to which every bit matters.
static inline uint32_t digest_pose(uint32_t digest, stoa_pose pose) {
    uint32_t words[5];
    memcpy(words, &pose, sizeof words);
    for (int i = 0; i < 5; i++) digest = (digest ^ words[i]) * 16777619;
    return digest;
}

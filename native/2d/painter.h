// Builds the draw list. For each view, things are painted in any order; the painter culls, sorts and batches them.
#pragma once

#include "instances.h"
#include "stoa/2d/sprites.h"

/// The list being built, and the view being filled.
typedef struct stoa_painter stoa_painter;

/// One label.
typedef struct stoa_label_paint {
    stoa_entity entity;
    uint32_t depth; ///< its chunk's
    uint32_t layer;
    float z;
    /// The instance gets the place and turn of these, and their scale as its width and height.
    stoa_pose current, previous;
    float reach; ///< no part of it is further than this from the entity, before scaling
    uint32_t tint;
    Blend blend;
    stoa_draw_detail detail;
} stoa_label_paint;

/// Adds a label to the view, in a batch of kind STOA_BATCH_TEXT. Returns false if the view does not show it.
bool stoa_paint_label(stoa_painter *painter, const stoa_label_paint *label);

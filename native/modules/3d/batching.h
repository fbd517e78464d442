// Sorts the models that a view needs into batches, and gives each its place among the instances.
#pragma once

#include "../2d/dynamic_array.h"
#include "culling.h"
#include "stoa/internal/modules.h"

/// The place of a row that is not drawn.
#define STOA_NOT_DRAWN UINT32_MAX

/// Starts as zero. Its arrays keep their memory.
typedef struct stoa_batcher {
    stoa_world *world;
    stoa_culler culler;
    bool failed; ///< memory ran out
    union {
        struct {
            stoa_dynamic_array batches; ///< of stoa_batch_3d, for all views
            stoa_dynamic_array places;  ///< for each row of this view's chunks, in the order of a walk
            stoa_dynamic_array groups, table, blended;
        };
        stoa_dynamic_array arrays[5];
    };
} stoa_batcher;

/// Adds a chunk's rows to `places`.
void stoa_batch_chunk(stoa_batcher *batcher, const stoa_chunk *it);

/// Adds the view's batches, and fills in `places`. Its instances begin at `first`. Returns where they end.
uint32_t stoa_close_batches(stoa_batcher *batcher, uint32_t first);

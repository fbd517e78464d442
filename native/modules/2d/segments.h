// Cuts the draw list's tables into segments, and stamps them so that the page uploads only those that have changed.
//
// A segment keeps its stamp if it has the bytes of its counterpart in the last snapshot. Comparing bytes can miss no
// cause of change, and is quick for what moves, which differs at once.
#pragma once

#include "draw_items.h"
#include "stoa/protocol/draw_list.h"

/// The segments of one table. Until they are stamped, each one's stamp is only the key by which its counterpart is
/// found.
typedef struct stoa_segments {
    uint64_t serial; ///< counts the stamps given out
    uint32_t count;
    stoa_draw_segment items[STOA_DRAW_SEGMENTS];
} stoa_segments;

/// Adds the items from `first` up to `end`, which lie past all that were added before, under a key for what they are.
void stoa_cut_run(stoa_segments *segments, uint32_t key, uint32_t first, uint32_t end);

/// Adds the instances of a pass, which end at `instance_count`. Its items are sorted, and are not none. Each long run
/// at one z is cut by itself, so that its segments outlast a change in the number of things behind it.
/// If they had to be sorted, `keys` say where each one's z is.
void stoa_cut_instances(stoa_segments *segments, uint32_t pass, const stoa_draw_items *items, const uint64_t *keys,
                        uint32_t instance_count);

/// Adds the details of all batches.
void stoa_cut_details(stoa_segments *segments, const stoa_draw_batch *batches, uint32_t count);

/// Stamps the segments of the list's buffer that has this index and these items.
void stoa_stamp_segments(stoa_world *world, stoa_segments *segments, int buffer, const unsigned char *items,
                         size_t stride);

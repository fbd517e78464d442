// Filters, which the page parses and the simulation's code applies, to the world or to a snapshot.
#pragma once

#include "stoa/protocol/link.h"

enum {
    STOA_MAX_FILTER_TESTS = 16,
    STOA_MAX_FILTER_STEPS = 4,     ///< members and elements that a test goes into its column
    STOA_MAX_FILTER_LENGTH = 4096, ///< of a filter's text, in UTF-16 units
    /// The largest payload of stoaPauseWhen: its tests, and then their texts in UTF-8.
    STOA_MAX_FILTER_BYTES = 64 * STOA_MAX_FILTER_TESTS + 3 * STOA_MAX_FILTER_LENGTH,
};

/// For one row, a bit for each test of a relation: whether the entity has that target.
typedef uint16_t stoa_related_tests;

/// Sets a flag for each of `count` rows of a snapshot's chunk, from `first`: whether it matches. `payload` is that of
/// stoaPauseWhen, and is decoded in place. It touches no world, so the snapshot's reader may call it. A snapshot has
/// no index of pairs, so the reader works out `related`, which begins at the chunk's first row.
void stoa_filter_rows(void *payload, const stoa_snapshot *snapshot, const stoa_chunk_view *chunk,
                      const stoa_related_tests *related, uint32_t first, uint32_t count, bool *matches);

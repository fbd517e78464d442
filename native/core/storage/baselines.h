// A baseline is a copy of what a system's query held when the system last ran, to tell what has changed since.
//
// It has a copy for each chunk, laid out as the chunk is, so that unchanged runs of rows are passed at the speed of
// memory. When an entity leaves its row, its copy is set aside, and is then put where the entity has gone.
#pragma once

#include "storage.h"

/// A bit for each row of a chunk.
typedef struct stoa_row_mask {
    uint64_t words[STOA_CHUNK_ROWS / 64];
} stoa_row_mask;

typedef struct stoa_seen_chunk {
    /// Its entities, with zero where a row has none; a page for each watched term; and a mask of the rows that the
    /// query selects. Null if it is not in use.
    uint8_t *data;
    uint64_t stamp; ///< the world's when it last agreed with the chunk, or zero if any row may differ
    stoa_scene_id scene;
    uint16_t capacity, count;
    uint32_t run; ///< the last one that met the chunk
    bool due;     ///< that run has yet to compare the two
} stoa_seen_chunk;

/// An entity that was set aside. A value for each watched term follows.
typedef struct stoa_seen_row {
    stoa_entity entity;
    stoa_scene_id scene;
    bool removed; ///< the query no longer selects it, and the system is about to be told
} stoa_seen_row;

typedef struct stoa_baseline {
    STOA_VECTOR(stoa_seen_chunk) chunks; ///< by the index of the world's
    uint32_t chunks_in_use;
    stoa_byte_vector aside;
    uint32_t row_size; ///< of a stoa_seen_row and its values
    uint32_t run;
    bool added, changed, removed; ///< what the system asks for
    bool running;
    uint32_t watched_count;
    struct stoa_watched {
        stoa_column_layout layout;
        uint32_t term;
        uint32_t offset; ///< from a stoa_seen_row
    } watched[];
} stoa_baseline;

static inline stoa_seen_row *stoa_seen_row_at(const stoa_baseline *baseline, uint32_t offset) {
    return (stoa_seen_row *)(baseline->aside.items + offset);
}

/// Gives a query an empty baseline. It watches the read terms, if it has a use for their values.
STOA_COLD stoa_baseline *stoa_baseline_new(stoa_world *world, stoa_query_record *query, bool watches);
/// Sets aside the rows that have left a chunk that the query matches, and notes whether it is due. False, with nothing
/// lost, if there is no memory for that.
bool stoa_baseline_meet(stoa_world *world, const stoa_query_record *query, const stoa_match *match,
                        const stoa_stored_chunk *chunk);
/// Sets aside every row of a copy, and frees it. False in the same way.
bool stoa_baseline_drop(stoa_world *world, stoa_baseline *baseline, stoa_seen_chunk *seen);
/// Puts a row that was set aside in the copy of its entity's chunk, if this run has found it selected there.
bool stoa_baseline_place(const stoa_world *world, const stoa_baseline *baseline, const stoa_seen_row *row);
/// Makes a due chunk's copy agree with it, and says how they differed.
void stoa_baseline_compare(const stoa_world *world, const stoa_baseline *baseline, const stoa_match *match,
                           const stoa_stored_chunk *chunk, stoa_row_mask *added, stoa_row_mask *changed);
/// Sets aside a stoa_seen_row of default values, for a save to fill in. Null if there is no memory.
STOA_COLD void *stoa_baseline_add(stoa_world *world, stoa_baseline *baseline, stoa_entity entity, stoa_scene_id scene);
/// Calls `visit` for each entity of a query's baseline.
STOA_COLD void stoa_baseline_each(const stoa_query_record *query, stoa_seen_visitor *visit, void *context);
/// Frees what a query's baseline has, and leaves it empty.
STOA_COLD void stoa_baseline_clear(stoa_world *world, const stoa_query_record *query);

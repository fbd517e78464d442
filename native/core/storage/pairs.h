// The index of a relation's pairs. It is a cache: the pairs' own columns say all that it does.
#pragma once

#include "storage.h"

/// How many pairs the world has made.
STOA_STRUCT(stoa_pair_count, (f64, made));

/// A relation's last columns.
enum {
    STOA_SOURCE_COLUMN,
    STOA_TARGET_COLUMN,
    STOA_ORDER_COLUMN,
    STOA_PAIR_COLUMNS,
};

/// One end of a pair, in that entity's list. An end is numbered twice its node's index, plus 1 if it is the target's.
typedef struct stoa_pair_end {
    uint32_t slot;
    uint32_t next;     ///< zero in the last
    uint32_t previous; ///< in the first, the last
} stoa_pair_end;

/// A node that is unlinked keeps its `next`s until the settle, so that a cursor can go on from it.
typedef struct stoa_pair_node {
    stoa_pair_end ends[2];
    uint32_t pair;  ///< its slot, or zero once it is unlinked
    uint32_t chain; ///< the next node in its bucket, or else a mark of when it was unlinked
} stoa_pair_node;

typedef struct stoa_pair_index {
    stoa_component_record *relation;
    struct stoa_pair_index *next;
    stoa_pair_count *count; ///< the world's
    bool symmetric, exclusive;

    /// For each block of slots, null or two numbers for each slot: its first end in each stoa_direction.
    STOA_VECTOR(uint32_t *) heads;
    STOA_VECTOR(stoa_pair_node) nodes; ///< a power of two, of which the first is never used
    uint32_t *buckets;                 ///< as many, of the nodes by their two slots; an exclusive relation needs none
    uint32_t taken, last_taken;
    uint32_t unlinked; ///< of those taken, which are free once the world's stamp is no longer `unlinked_at`
    uint64_t unlinked_at;
} stoa_pair_index;

static inline stoa_pair_end *stoa_end_at(const stoa_pair_index *index, uint32_t end) {
    return &index->nodes.items[end / 2].ends[end % 2];
}

/// The slot's block must be there. In a symmetric relation, both directions have one list.
static inline uint32_t *stoa_head_at(const stoa_pair_index *index, uint32_t slot, uint32_t direction) {
    uint32_t *heads = index->heads.items[slot / STOA_BLOCK_ENTITIES];
    return &heads[slot % STOA_BLOCK_ENTITIES * 2 + (index->symmetric ? 0 : direction)];
}

static inline bool stoa_has_heads(const stoa_pair_index *index, uint32_t slot) {
    return slot / STOA_BLOCK_ENTITIES < index->heads.count && index->heads.items[slot / STOA_BLOCK_ENTITIES];
}

/// An entity's end of its oldest pair, or zero.
static inline uint32_t stoa_first_end(const stoa_world *world, const stoa_pair_index *index, stoa_entity entity,
                                      uint32_t direction) {
    uint32_t slot = stoa_slot_of(entity);
    bool listed = stoa_flags(world, entity) & STOA_RELATED && stoa_has_heads(index, slot);
    return listed ? *stoa_head_at(index, slot, direction) : 0;
}

/// Where a pair has one of its last columns. Only its making writes them, so they have no pending pages.
static inline void *stoa_pair_cell(const stoa_world *world, uint32_t slot, uint32_t which) {
    const stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
    return (uint64_t *)chunk->columns[chunk->column_count - STOA_PAIR_COLUMNS + which].settled +
           stoa_row_of(world, slot);
}

static inline stoa_entity stoa_end_of(const stoa_world *world, uint32_t slot, uint32_t which) {
    return *(const stoa_entity *)stoa_pair_cell(world, slot, which);
}

static inline double stoa_order_of_pair(const stoa_world *world, uint32_t slot) {
    return *(const double *)stoa_pair_cell(world, slot, STOA_ORDER_COLUMN);
}

// pair_index.c

/// Makes room for one more node, and for lists at these two slots.
bool stoa_pair_reserve(stoa_world *world, stoa_pair_index *index, uint32_t source, uint32_t target);
/// Puts a pair last in the lists of its ends. There is room for it.
void stoa_pair_link(stoa_world *world, stoa_pair_index *index, uint32_t pair, uint32_t source, uint32_t target);
void stoa_pair_unlink(const stoa_world *world, stoa_pair_index *index, uint32_t node);
/// The node of two entities' pair, or zero.
uint32_t stoa_pair_node_of(const stoa_world *world, const stoa_pair_index *index, stoa_entity source,
                           stoa_entity target);
/// Frees what every index has, and leaves them empty.
STOA_COLD void stoa_pair_indices_clear(stoa_world *world);

// pair_loading.c has this member of stoa_relation_code.

STOA_COLD stoa_code stoa_pair_indices_load(stoa_world *world);

// relations.c

/// As stoa_pair_link(), but destroys the pairs that an exclusive relation can't have beside it.
void stoa_pair_take_place(stoa_world *world, stoa_pair_index *index, uint32_t slot, stoa_entity source,
                          stoa_entity target);

// It has these members of stoa_relation_code too.

bool stoa_has_target(const stoa_world *world, stoa_entity source, const stoa_component_record *relation,
                     stoa_entity target);
void stoa_remove_targets(stoa_world *world, stoa_entity source, const stoa_component_record *relation);
void stoa_clean_up_pairs(stoa_world *world, uint32_t first);
void stoa_sort_dying_pairs(stoa_world *world);

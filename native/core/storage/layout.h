// Where entities live: an archetype has a table for each scene and depth, a table has chunks, and a chunk has a page
// for each column. Column 0 holds the entities, and the others are the archetype's columns.
#pragma once

#include "core/reflect/reflect.h"

typedef struct stoa_column_layout {
    stoa_column_record *column; ///< null in column 0
    uint8_t *initial;           ///< with the overrides of the prefab and components
    uint32_t size, bits;
    uint8_t copies[2]; ///< how many more to keep memory for, among roots and among children
} stoa_column_layout;

/// Maps a column's field to its index, and a component's descriptor to 1.
typedef struct stoa_column_key {
    const void *key;
    uint32_t column_index;
    uint32_t size;                   ///< of a cell, or zero unless that is whole bytes
    const stoa_column_record *plain; ///< the column's base if any bytes may be stored in it, or else null
} stoa_column_key;

/// Leads to the archetype that differs by this one component, whichever of the two has it.
typedef struct stoa_edge {
    const stoa_component_record *component;
    stoa_archetype *to;
} stoa_edge;

/// The last add or remove from an archetype that concerned one component and no hook. Doing it again needs no checks.
typedef struct stoa_cached_edge {
    const stoa_component *desc;
    stoa_archetype *to;
    stoa_component_record *gained; ///< for the move
    const uint8_t *initial;        ///< its defaults
} stoa_cached_edge;

struct stoa_archetype {
    stoa_column_key *keys; ///< open addressing
    uint32_t key_mask;
    uint32_t column_count;
    stoa_column_layout *columns;
    const uint32_t *components; ///< ascending
    uint32_t component_count;
    uint32_t index, hash;
    uint32_t row_bytes;
    const stoa_component *prefab;
    bool open, mounts, unmounts, listens, objects;
    STOA_VECTOR(stoa_edge) edges;
    stoa_cached_edge last_add, last_remove;
    STOA_VECTOR(stoa_table *) tables;
    stoa_table *recent_table;
    stoa_archetype *next_in_bucket;
    uint64_t key; ///< its components in the state hash, or zero until that is first taken
    stoa_archetype_view view;
};

/// The two are the same page until the first write after a settle.
typedef struct stoa_pages {
    uint8_t *settled, *pending;
    uint64_t stamp; ///< when it was last taken for writing
} stoa_pages;

/// A chunk's storage. A stoa_chunk is the view of one that a system gets.
struct stoa_stored_chunk {
    stoa_table *table;
    uint32_t index;
    uint32_t capacity;
    size_t budget;  ///< the memory that is kept for copies of its pages
    uint64_t owned; ///< while this is the world's sequence, no snapshot names its settled pages
    uint64_t stamp; ///< when its rows last changed
    stoa_archetype *archetype;
    uint32_t *parents;    ///< below the roots, the location of each row's parent
    uint64_t arrangement; ///< the world's, when `parents` was filled
    bool deduplicated;    ///< since it last gained rows

    // A step that changes no rows reads only what follows.
    uint32_t archetype_index, column_count; ///< copies of the archetype's
    uint32_t count;                         ///< the rows that walks meet
    uint32_t used;                          ///< those, and the rows spawned since the last settle
    struct stoa_stored_chunk *next;         ///< that walks meet in its table
    struct stoa_stored_chunk *next_written;
    bool written;       ///< some column has a pending page
    uint64_t committed; ///< the sequence of the first snapshot with its last settled write
    stoa_pages columns[];
};

/// Rows are dense: the chunks before `last` are full, and those after it are empty.
struct stoa_table {
    stoa_archetype *archetype;
    stoa_scene_id scene;
    uint32_t depth;
    STOA_VECTOR(stoa_stored_chunk *) chunks;
    stoa_stored_chunk *first; ///< that walks meet, or null
    uint32_t last;
    uint32_t used, capacity;
    stoa_stored_chunk *open; ///< the chunk that has the primed rows
    uint32_t primed;         ///< until the settle, the rows from `used` up to this are owned and hold the defaults
    uint32_t first_capacity; ///< for when it next fills from empty
    bool touched;            ///< has gained or lost rows since the last settle
    stoa_table *next_touched;
};

/// The values of a component that was added since the last settle: all the settled ones, then all the pending.
typedef struct stoa_staged {
    struct stoa_staged *next;
    stoa_component_record *component;
    bool mounting, removed;
    alignas(16) uint8_t values[];
} stoa_staged;

/// An entity that changes table at the next settle. Until then it keeps its row.
typedef struct stoa_move {
    uint32_t slot;
    stoa_archetype *archetype;
    stoa_staged *staged;
    stoa_component_record *gained; ///< its only change so far: a component with its defaults, which is not yet staged
} stoa_move;

/// Rows that leave one chunk together.
typedef struct stoa_batch {
    stoa_stored_chunk *chunk;
    const uint16_t *rows; ///< ascending
    uint32_t count;
} stoa_batch;

/// The part of a node that snapshots don't carry.
typedef struct stoa_node_extra {
    uint32_t depth; ///< up to STOA_DEEP
    uint32_t previous_named, next_named;
    bool adopted;             ///< a node of a scene file stands for it
    stoa_resource *resources; ///< that the entity owns
} stoa_node_extra;

typedef struct stoa_nodes {
    stoa_node_view views[STOA_BLOCK_ENTITIES];
    stoa_node_extra extras[STOA_BLOCK_ENTITIES];
    uint32_t parents[STOA_BLOCK_ENTITIES]; ///< those of the views again, packed for walks that read every row's
    uint32_t used;
} stoa_nodes;

/// A run of slots. The world writes its locations and nodes in place, and publishing copies those that changed.
typedef struct stoa_block {
    bool locations_changed, nodes_changed;
    stoa_nodes *nodes;
    void *published_locations, *published_nodes;
    struct stoa_block_copy *copy; ///< for checkpoints to share, or null
    bool uncopied;                ///< it differs from that, even if the flags above are clear
} stoa_block;

/// The entry for a key, which is all zeros if the archetype lacks it.
STOA_INLINE const stoa_column_key *stoa_key_in(const stoa_archetype *archetype, const void *key) {
    for (uint32_t at = stoa_hash_address(key);; at++) {
        const stoa_column_key *entry = &archetype->keys[at & archetype->key_mask];
        if (STOA_LIKELY(entry->key == key) || !entry->key) return entry;
    }
}

static inline uint32_t stoa_column_in(const stoa_archetype *archetype, const void *key) {
    return stoa_key_in(archetype, key)->column_index;
}

/// Whether a value needs no check, and is only bytes to copy.
STOA_INLINE bool stoa_is_plain_value(const stoa_column_key *key, const stoa_value *value) {
    return key->plain && value->data && !stoa_names_row_(value);
}

static inline size_t stoa_column_bytes(const stoa_column_layout *layout, uint32_t rows) {
    return layout->bits ? (size_t)(rows * layout->bits + 63) / 64 * 8 : (size_t)rows * layout->size;
}

/// The layout of a column outside any archetype.
static inline stoa_column_layout stoa_layout_of(stoa_column_record *column) {
    return (stoa_column_layout){column, column->initial, column->kind->size, column->kind->bits, {0}};
}

/// memmove, without the call for the common sizes.
STOA_INLINE void stoa_copy(void *to, const void *from, uint32_t size) {
    if (size == 4) {
        memmove(to, from, 4);
    } else if (size == 8) {
        memmove(to, from, 8);
    } else if (size == 1) {
        memmove(to, from, 1);
    } else if (size == 2) {
        memmove(to, from, 2);
    } else {
        memmove(to, from, size);
    }
}

STOA_INLINE void stoa_column_store(const stoa_column_layout *layout, uint8_t *page, uint32_t row, const void *value) {
    if (STOA_UNLIKELY(layout->bits)) {
        stoa_bits_write((uint64_t *)page, row, layout->bits, *(const uint8_t *)value);
    } else {
        stoa_copy(page + (size_t)row * layout->size, value, layout->size);
    }
}

/// The cell in the page, or `spare` with the value unpacked into it.
STOA_INLINE void *stoa_column_load(const stoa_column_layout *layout, uint8_t *page, uint32_t row, void *spare) {
    if (STOA_LIKELY(!layout->bits)) return page + (size_t)row * layout->size;
    bool is_signed = layout->column->kind->form == STOA_FORM_INT;
    *(int8_t *)spare = (int8_t)stoa_bits_read((const uint64_t *)page, row, layout->bits, is_signed);
    return spare;
}

STOA_INLINE void stoa_column_copy(const stoa_column_layout *layout, uint8_t *to, uint32_t to_row, uint8_t *from,
                                  uint32_t from_row) {
    uint64_t spare = 0;
    stoa_column_store(layout, to, to_row, stoa_column_load(layout, from, from_row, &spare));
}

static inline stoa_stored_chunk *stoa_chunk_of(const stoa_world *world, uint32_t slot) {
    return world->chunks.items[world->locations[slot] >> STOA_ROW_BITS];
}

static inline uint32_t stoa_row_of(const stoa_world *world, uint32_t slot) {
    return world->locations[slot] & (STOA_CHUNK_ROWS - 1);
}

static inline stoa_scene_id stoa_scene_in(const stoa_world *world, uint32_t slot) {
    return stoa_chunk_of(world, slot)->table->scene;
}

static inline void stoa_locate(stoa_world *world, uint32_t slot, uint32_t chunk, uint32_t row) {
    world->locations[slot] = chunk << STOA_ROW_BITS | row;
    world->blocks.items[slot / STOA_BLOCK_ENTITIES].locations_changed = true;
}

static inline stoa_entity *stoa_chunk_entities(const stoa_stored_chunk *chunk) {
    return (stoa_entity *)chunk->columns[0].settled;
}

static inline void stoa_table_touch(stoa_world *world, stoa_table *table) {
    if (table->touched) return;
    table->touched = true;
    table->next_touched = world->touched;
    world->touched = table;
}

static inline stoa_move *stoa_move_of(const stoa_world *world, uint32_t slot) {
    uint32_t state = world->slots[slot].state;
    return state & STOA_MOVING ? &world->moves.items[state >> STOA_FLAG_BITS] : NULL;
}

/// The entity's archetype as handles see it, which its row may not have reached yet.
static inline stoa_archetype *stoa_shape_of(const stoa_world *world, uint32_t slot) {
    const stoa_move *move = stoa_move_of(world, slot);
    return move ? move->archetype : stoa_chunk_of(world, slot)->archetype;
}

static inline bool stoa_has_node(const stoa_world *world, uint32_t slot) {
    return world->slots[slot].state & STOA_HAS_NODE;
}

static inline stoa_node_view *stoa_node(const stoa_world *world, uint32_t slot) {
    return &world->blocks.items[slot / STOA_BLOCK_ENTITIES].nodes->views[slot % STOA_BLOCK_ENTITIES];
}

static inline uint32_t *stoa_packed_parent(const stoa_world *world, uint32_t slot) {
    return &world->blocks.items[slot / STOA_BLOCK_ENTITIES].nodes->parents[slot % STOA_BLOCK_ENTITIES];
}

static inline stoa_node_extra *stoa_extra(const stoa_world *world, uint32_t slot) {
    return &world->blocks.items[slot / STOA_BLOCK_ENTITIES].nodes->extras[slot % STOA_BLOCK_ENTITIES];
}

static inline stoa_node_view *stoa_node_to_write(stoa_world *world, uint32_t slot) {
    world->blocks.items[slot / STOA_BLOCK_ENTITIES].nodes_changed = true;
    return stoa_node(world, slot);
}

static inline stoa_node_extra *stoa_extra_to_write(stoa_world *world, uint32_t slot) {
    world->blocks.items[slot / STOA_BLOCK_ENTITIES].uncopied = true;
    return stoa_extra(world, slot);
}

static inline uint32_t stoa_slot_depth(const stoa_world *world, uint32_t slot) {
    return stoa_has_node(world, slot) ? stoa_extra(world, slot)->depth : 0;
}

/// Whether a column has a pending page of its own.
STOA_INLINE bool stoa_is_writable(const stoa_pages *pages) {
    return pages->pending != pages->settled && !stoa_page_of(pages->pending)->shares;
}

/// Comes with every write to a row of a page that stoa_chunk_patch() gave. Returns the page.
STOA_INLINE uint8_t *stoa_mark_dirty(uint8_t *page, uint32_t row) {
    stoa_page *head = stoa_page_of(page);
    uint32_t count = head->dirty_count;
    if (count > STOA_DIRTY_ROWS || (count && head->dirty_rows[count - 1] == row)) return page;
    if (count < STOA_DIRTY_ROWS) head->dirty_rows[count] = (uint16_t)row;
    head->dirty_count++;
    return page;
}

/// Counts a page that a chunk took in place of another.
STOA_INLINE void stoa_count_copy(stoa_world *world, const stoa_stored_chunk *chunk) {
    world->stats.pages_copied++;
    world->pages_copied.items[chunk->archetype_index]++;
}

/// Makes a page the column's pending one.
STOA_INLINE void stoa_chunk_pend(stoa_world *world, stoa_stored_chunk *chunk, uint32_t column_index, uint8_t *page) {
    chunk->columns[column_index].pending = page;
    chunk->columns[column_index].stamp = world->stamp;
    if (!chunk->written) {
        chunk->written = true;
        chunk->next_written = world->written;
        world->written = chunk;
    }
}

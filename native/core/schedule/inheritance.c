// Reading the ancestors of a chunk's rows.
#include "schedule.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

static uint32_t parent_slot(const stoa_world *world, uint32_t slot) {
    return stoa_has_node(world, slot) ? *stoa_packed_parent(world, slot) : 0;
}

uint32_t stoa_depth_of(stoa_world *world, stoa_entity entity) {
    if (stoa_flags(world, entity)) return stoa_slot_depth(world, stoa_slot_of(entity));
    return stoa_stale(world, entity, "get the depth of");
}

typedef uint32_t four_words __attribute__((vector_size(16)));

// The columns being gathered, and their pages in the last chunk that had them.
typedef struct gathering {
    uint32_t count;
    bool words; ///< every column's values have four bytes
    const stoa_column_record *columns[STOA_MAX_TERMS];
    const stoa_stored_chunk *chunk;
    uint32_t indices[STOA_MAX_TERMS];
    const uint8_t *pages[STOA_MAX_TERMS];
} gathering;

STOA_COLD static bool begin_gathering(stoa_world *world, gathering *from, const stoa_field *const *columns,
                                      uint32_t depth) {
    from->count = 0;
    from->words = true;
    from->chunk = NULL;
    STOA_FOR_LIST(field, columns) {
        const stoa_column_record *column = stoa_require(world, STOA_SORT_COLUMN, *field, (*field)->name);
        if (!column) return false;
        bool fits = from->count < STOA_MAX_TERMS && (!from->count || column->component == from->columns[0]->component);
        if (!fits || column->kind->bits) {
            stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't gather %s.%s: it is bit-packed, or of a second component",
                       column->component->is.name, column->is.name);
            return false;
        }
        if (depth == STOA_DEEP && column->base->holder) {
            stoa_raise(world, STOA_ERROR_COLUMN_HELD,
                       "Can't gather %s.%s at the depth STOA_DEEP while %s holds that column",
                       column->component->is.name, column->is.name, column->base->holder->is.name);
            return false;
        }
        from->words &= column->kind->size == sizeof(uint32_t);
        from->columns[from->count++] = column;
    }
    return from->count;
}

STOA_NOINLINE static bool turn_to(gathering *from, const stoa_stored_chunk *chunk) {
    if (!from->chunk || chunk->archetype != from->chunk->archetype) {
        if (!stoa_column_in(chunk->archetype, from->columns[0]->is.desc)) return false;
        for (uint32_t k = 0; k < from->count; k++) {
            from->indices[k] = stoa_column_in(chunk->archetype, from->columns[k]->is.desc);
        }
    }
    for (uint32_t k = 0; k < from->count; k++) from->pages[k] = chunk->columns[from->indices[k]].pending;
    from->chunk = chunk;
    return true;
}

STOA_INLINE bool turn_to_parent(const stoa_world *world, gathering *from, uint32_t location) {
    const stoa_stored_chunk *chunk = world->chunks.items[location >> STOA_ROW_BITS];
    return chunk && (chunk == from->chunk || turn_to(from, chunk));
}

__attribute__((noinline)) static void gather_row(const stoa_world *world, gathering *from, stoa_entity entity,
                                                 void *const *out, size_t index) {
    uint32_t slot = parent_slot(world, stoa_slot_of(entity));
    for (; slot; slot = parent_slot(world, slot)) {
        const stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
        if ((from->chunk && chunk == from->chunk) || turn_to(from, chunk)) break;
    }
    for (size_t k = 0, row = stoa_row_of(world, slot); k < from->count; k++) {
        uint32_t size = from->columns[k]->kind->size;
        stoa_copy((uint8_t *)out[k] + index * size, slot ? from->pages[k] + row * size : from->columns[k]->initial,
                  size);
    }
}

enum {
    AT_ONCE = 5 ///< as many columns as a pose has, and as there are registers for
};

#ifdef __wasm_simd128__
STOA_INLINE bool any_bit(four_words words) {
    return wasm_v128_any_true((v128_t)words);
}

STOA_INLINE four_words pick_words(four_words words, four_words which) {
    return (four_words)wasm_i8x16_swizzle((v128_t)words, (v128_t)(which * 0x04040404 + 0x03020100));
}
#else
STOA_INLINE bool any_bit(four_words words) {
    return words[0] | words[1] | words[2] | words[3];
}

STOA_INLINE four_words pick_words(four_words words, four_words which) {
    return (four_words){words[which[0]], words[which[1]], words[which[2]], words[which[3]]};
}
#endif

// Siblings and cousins tend to be neighbours. Where four rows' parents lie within four rows of the last chunk, one load
// gets all their values of a column. This gathers for as long as they do, and returns how many rows that was.
static size_t gather_neighbours(const gathering *from, const uint32_t *parents, size_t count, void *const *out,
                                size_t index) {
    const uint32_t start = from->chunk->index << STOA_ROW_BITS, last = from->chunk->capacity - 4;
    size_t i = 0;
    for (uint32_t column = 0; column < from->count; column += AT_ONCE) {
        const uint32_t *pages[AT_ONCE];
        uint32_t *to[AT_ONCE];
        for (uint32_t k = 0; k < AT_ONCE; k++) {
            uint32_t which = column + k < from->count ? column + k : column; // a spare place repeats the first
            pages[k] = (const void *)from->pages[which];
            to[k] = (uint32_t *)out[which] + index;
        }
        for (i = 0; i + 4 <= count; i += 4) {
            four_words apart, words;
            memcpy(&apart, parents + i, sizeof apart);
            apart -= parents[i];
            uint32_t row = parents[i] - start;
            if (any_bit(apart >> 2) | (row > last)) break;
            for (uint32_t k = 0; k < AT_ONCE; k++) {
                memcpy(&words, pages[k] + row, sizeof words);
                words = pick_words(words, apart);
                memcpy(to[k] + i, &words, sizeof words);
            }
        }
    }
    return i;
}

// Where the parents of a whole chunk's rows are, or null. Looking them up costs more than reading them, so a chunk
// keeps the answer for as long as nothing is rearranged.
static const uint32_t *parents_of(const stoa_world *world, const stoa_chunk *it) {
    stoa_stored_chunk *chunk = (stoa_stored_chunk *)it->source;
    if (!chunk || !chunk->parents || it->count != chunk->count) return NULL;
    if (chunk->arrangement == world->arrangement) return chunk->parents;
    if (world->work_item) return NULL;
    uint32_t *restrict parents = chunk->parents;
    for (size_t i = 0, count = it->count; i < count; i++) {
        // Every row below the roots has a node.
        parents[i] = world->locations[*stoa_packed_parent(world, stoa_slot_of(it->entities[i]))];
    }
    chunk->arrangement = world->arrangement;
    return parents;
}

void stoa_gather_inherited(stoa_world *world, const stoa_chunk *it, uint32_t first, uint32_t count,
                           const stoa_field *const *columns, void *const *out) {
    uint32_t rows = it ? it->count : 0;
    if (!it || !out || first > rows || count > rows - first) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't gather %u rows from row %u of a chunk of %u%s", count, first,
                   rows, out ? "" : " to nowhere");
        return;
    }
    gathering from;
    if (!begin_gathering(world, &from, columns, it->depth)) return;
    const uint32_t *parents = from.words ? parents_of(world, it) : NULL;
    for (size_t i = 0, taken; i < count; i += taken) {
        bool found = parents && turn_to_parent(world, &from, parents[first + i]);
        taken = found ? gather_neighbours(&from, parents + first + i, count - i, out, i) : 0;
        if (taken) continue;
        for (; taken < 4 && i + taken < count; taken++) {
            size_t at = i + taken;
            if (!parents || !turn_to_parent(world, &from, parents[first + at])) {
                gather_row(world, &from, it->entities[first + at], out, at);
                continue;
            }
            STOA_SHORT_LOOP
            for (size_t k = 0, row = parents[first + at] % STOA_CHUNK_ROWS; k < from.count; k++)
                memcpy((uint32_t *)out[k] + at, from.pages[k] + row * sizeof(uint32_t), sizeof(uint32_t));
        }
    }
}

bool stoa_inherited_changed_since(stoa_world *world, const stoa_chunk *it, const stoa_field *const *columns,
                                  uint64_t stamp) {
    const stoa_stored_chunk *unchanged = NULL;
    for (uint32_t i = 0; it && columns && *columns && i < it->count; i++) {
        for (uint32_t slot = stoa_slot_of(it->entities[i]); (slot = parent_slot(world, slot));) {
            const stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
            if (chunk == unchanged) break;
            if (chunk->stamp >= stamp) return true;
            if (!stoa_column_in(chunk->archetype, *columns)) continue;
            STOA_FOR_LIST(column, columns) {
                if (chunk->columns[stoa_column_in(chunk->archetype, *column)].stamp >= stamp) return true;
            }
            unchanged = chunk;
            break;
        }
    }
    return false;
}

bool stoa_gather_ancestors(stoa_world *world, const stoa_chunk *it, const stoa_component *component, stoa_entity *out) {
    if (!it || !out) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't gather ancestors without a chunk and room for them");
        return false;
    }
    const stoa_record *record = stoa_require(world, STOA_SORT_COMPONENT, component, component ? component->name : NULL);
    const stoa_archetype *lacking = NULL;
    bool any = false;
    for (uint32_t i = 0; record && i < it->count; i++) {
        uint32_t slot = stoa_slot_of(it->entities[i]);
        while ((slot = parent_slot(world, slot))) {
            const stoa_archetype *archetype = stoa_chunk_of(world, slot)->archetype;
            if (archetype != lacking && stoa_column_in(archetype, record->desc)) break;
            lacking = archetype;
        }
        out[i] = stoa_entity_in(world, slot);
        any |= slot != 0;
    }
    return any;
}

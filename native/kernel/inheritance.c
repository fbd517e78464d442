// Reading the ancestors of a chunk's rows.
#include "kernel.h"

static uint32_t parent_slot(const stoa_world *world, uint32_t slot) {
    return stoa_has_node(world, slot) ? stoa_node(world, slot)->parent : 0;
}

uint32_t stoa_depth(stoa_world *world, stoa_entity entity) {
    if (stoa_flags(world, entity)) return stoa_depth_of(world, stoa_slot_of(entity));
    return stoa_stale(world, entity, "get the depth of");
}

// The columns being gathered, and their lanes in the last archetype that had them.
typedef struct gathering {
    uint32_t count;
    const stoa_column_record *columns[STOA_MAX_TERMS];
    const stoa_archetype *archetype;
    uint32_t lanes[STOA_MAX_TERMS];
} gathering;

static bool begin_gathering(stoa_world *world, gathering *from, const stoa_field *const *columns) {
    STOA_FOR_LIST(field, columns) {
        const stoa_column_record *column = stoa_require(world, STOA_SORT_COLUMN, *field, (*field)->name);
        if (!column) return false;
        bool fits = from->count < STOA_MAX_TERMS && (!from->count || column->component == from->columns[0]->component);
        if (!fits || column->kind->bits) {
            stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't gather %s.%s: it is bit-packed, or of a second component",
                       column->component->is.name, column->is.name);
            return false;
        }
        from->columns[from->count++] = column;
    }
    return from->count;
}

static bool turn_to(gathering *from, const stoa_archetype *archetype) {
    if (from->archetype && archetype == from->archetype) return true;
    if (!stoa_lane_of(archetype, from->columns[0]->is.desc)) return false;
    for (uint32_t k = 0; k < from->count; k++) from->lanes[k] = stoa_lane_of(archetype, from->columns[k]->is.desc);
    from->archetype = archetype;
    return true;
}

static void gather_cells(uint8_t *restrict out, const uint8_t *restrict page, const uint32_t *rows, uint32_t count,
                         size_t size) {
    size_t i = 0;
    for (const uint32_t *words = (const void *)page; size == sizeof *words && i + 4 <= count; i += 4) {
        uint32_t four __attribute__((vector_size(16))) = {words[rows[i]], words[rows[i + 1]], words[rows[i + 2]],
                                                          words[rows[i + 3]]};
        memcpy(out + i * sizeof *words, &four, sizeof four);
    }
    for (; i < count; i++) stoa_copy(out + i * size, page + rows[i] * size, (uint32_t)size);
}

enum {
    LONGEST_GATHER = 256
};

// Siblings and cousins tend to be neighbours, so rows are taken in runs whose parents share a chunk.
void stoa_gather_inherited(stoa_world *world, const stoa_chunk *it, uint32_t first, uint32_t count,
                           const stoa_field *const *columns, void *const *out) {
    gathering from = {0};
    if (it->depth >= STOA_DEEP || first > it->count || count > it->count - first) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't gather for rows that are outside their chunk, or %d deep",
                   STOA_DEEP);
        return;
    }
    if (!begin_gathering(world, &from, columns)) return;
    const stoa_entity *entities = it->entities + first;
    for (uint32_t done = 0, run; done < count; done += run) {
        uint32_t slot = parent_slot(world, stoa_slot_of(entities[done]));
        while (slot && !turn_to(&from, stoa_slab_of(world, slot)->archetype)) slot = parent_slot(world, slot);
        const stoa_slab *slab = slot ? stoa_slab_of(world, slot) : NULL;
        uint32_t rows[LONGEST_GATHER];
        rows[0] = stoa_row_of(world, slot);
        // Every row below the roots has a node.
        uint32_t most = !slab || !it->depth ? 1 : count - done < LONGEST_GATHER ? count - done : LONGEST_GATHER;
        uint32_t start = world->locations[slot] - rows[0];
        for (run = 1; run < most; run++) {
            uint32_t row = world->locations[stoa_node(world, stoa_slot_of(entities[done + run]))->parent] - start;
            if (row >= STOA_CHUNK_ROWS) break;
            rows[run] = row;
        }
        for (uint32_t k = 0; k < from.count; k++) {
            size_t size = from.columns[k]->kind->size;
            const uint8_t *page = slab ? slab->lanes[from.lanes[k]].pending : from.columns[k]->initial;
            gather_cells((uint8_t *)out[k] + done * size, page, rows, run, size);
        }
    }
}

bool stoa_inherited_changed_since(stoa_world *world, const stoa_chunk *it, const stoa_field *const *columns,
                                  uint64_t stamp) {
    const stoa_slab *unchanged = NULL;
    for (uint32_t i = 0; columns && *columns && i < it->count; i++) {
        for (uint32_t slot = stoa_slot_of(it->entities[i]); (slot = parent_slot(world, slot));) {
            const stoa_slab *slab = stoa_slab_of(world, slot);
            if (slab == unchanged) break;
            if (slab->stamp >= stamp) return true;
            if (!stoa_lane_of(slab->archetype, *columns)) continue;
            STOA_FOR_LIST(column, columns) {
                if (slab->lanes[stoa_lane_of(slab->archetype, *column)].stamp >= stamp) return true;
            }
            unchanged = slab;
            break;
        }
    }
    return false;
}

// Reading the ancestors of a chunk's rows.
#include "kernel.h"

static uint32_t parent_slot(const stoa_world *world, uint32_t slot) {
    return stoa_has_node(world, slot) ? stoa_node(world, slot)->parent : 0;
}

uint32_t stoa_depth(stoa_world *world, stoa_entity entity) {
    if (stoa_flags(world, entity)) return stoa_depth_of(world, stoa_slot_of(entity));
    return stoa_stale(world, entity, "get the depth of");
}

// The columns being gathered, and their pages in the last chunk that had them. Siblings tend to be neighbours.
typedef struct gathering {
    uint32_t count;
    const stoa_column_record *columns[STOA_MAX_TERMS];
    uint32_t sizes[STOA_MAX_TERMS];
    const stoa_slab *slab;
    const uint8_t *pages[STOA_MAX_TERMS];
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
        from->sizes[from->count] = column->kind->size;
        from->columns[from->count++] = column;
    }
    return from->count;
}

STOA_INLINE bool turn_to(gathering *from, const stoa_slab *slab) {
    if (from->slab && slab == from->slab) return true;
    if (!stoa_lane_of(slab->archetype, from->columns[0]->is.desc)) return false;
    for (uint32_t k = 0; k < from->count; k++) {
        from->pages[k] = slab->lanes[stoa_lane_of(slab->archetype, from->columns[k]->is.desc)].pending;
    }
    from->slab = slab;
    return true;
}

void stoa_gather_inherited(stoa_world *world, const stoa_chunk *it, uint32_t first, uint32_t count,
                           const stoa_field *const *columns, void *const *out) {
    gathering from = {0};
    if (it->depth >= STOA_DEEP || first > it->count || count > it->count - first) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't gather for rows that are outside their chunk, or %d deep",
                   STOA_DEEP);
        return;
    }
    if (!begin_gathering(world, &from, columns)) return;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = parent_slot(world, stoa_slot_of(it->entities[first + i]));
        while (slot && !turn_to(&from, stoa_slab_of(world, slot))) slot = parent_slot(world, slot);
        size_t row = stoa_row_of(world, slot);
        for (uint32_t k = 0; k < from.count; k++) {
            const uint8_t *value = STOA_LIKELY(slot) ? from.pages[k] + row * from.sizes[k] : from.columns[k]->initial;
            stoa_copy((uint8_t *)out[k] + i * from.sizes[k], value, from.sizes[k]);
        }
    }
}

bool stoa_inherited_changed_since(stoa_world *world, const stoa_chunk *it, const stoa_field *column, uint64_t stamp) {
    const stoa_slab *unchanged = NULL;
    for (uint32_t i = 0; i < it->count; i++) {
        for (uint32_t slot = stoa_slot_of(it->entities[i]); (slot = parent_slot(world, slot));) {
            const stoa_slab *slab = stoa_slab_of(world, slot);
            if (slab == unchanged) break;
            uint32_t lane = stoa_lane_of(slab->archetype, column);
            if (slab->stamp >= stamp || slab->lanes[lane].stamp >= stamp) return true;
            if (!lane) continue;
            unchanged = slab;
            break;
        }
    }
    return false;
}

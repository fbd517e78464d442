// Building the indices again from the pairs' columns, which a save has filled and which may hold anything.
#include "pairs.h"

#include <stdlib.h>

typedef struct loaded_pair {
    double order;
    uint32_t slot;
} loaded_pair;

static int by_order(const void *first, const void *second) {
    const loaded_pair *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static bool may_be_an_end(const stoa_world *world, stoa_entity entity) {
    if (!stoa_is_alive_(world, entity)) return false;
    const stoa_component *prefab = stoa_chunk_of(world, stoa_slot_of(entity))->archetype->prefab;
    return !prefab || !prefab->relation;
}

static bool is_sound_pair(const stoa_world *world, const stoa_pair_index *index, loaded_pair pair) {
    const stoa_node_view *node = stoa_has_node(world, pair.slot) ? stoa_node(world, pair.slot) : NULL;
    return pair.order > 0 && pair.order <= index->count->made && !(node && (node->parent || node->first_child)) &&
           may_be_an_end(world, stoa_end_of(world, pair.slot, STOA_SOURCE_COLUMN)) &&
           may_be_an_end(world, stoa_end_of(world, pair.slot, STOA_TARGET_COLUMN));
}

// The relation may have become exclusive or symmetric, so this ends what relating them in this order would not keep.
static stoa_code link_loaded(stoa_world *world, stoa_pair_index *index, const loaded_pair *pairs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = pairs[i].slot;
        stoa_entity source = stoa_end_of(world, slot, STOA_SOURCE_COLUMN),
                    target = stoa_end_of(world, slot, STOA_TARGET_COLUMN);
        if (i && pairs[i].order == pairs[i - 1].order) return STOA_ERROR_BAD_SAVE;
        if (!stoa_pair_reserve(world, index, stoa_slot_of(source), stoa_slot_of(target)))
            return STOA_ERROR_OUT_OF_MEMORY;
        if ((index->symmetric && source == target) || stoa_pair_node_of(world, index, source, target)) {
            world->slots[slot].state |= STOA_PAIR;
            stoa_mark_dying(world, slot);
        } else {
            stoa_pair_take_place(world, index, slot, source, target);
        }
    }
    return STOA_OK;
}

static stoa_code load_index(stoa_world *world, stoa_pair_index *index, const stoa_archetype *archetype) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < archetype->tables.count; i++) count += archetype->tables.items[i]->used;
    loaded_pair *pairs = stoa_allocate(world, count * sizeof *pairs), *next = pairs;
    if (!pairs) return STOA_ERROR_OUT_OF_MEMORY;
    bool sound = true;
    for (uint32_t i = 1; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        for (uint32_t row = 0; chunk && chunk->archetype == archetype && row < chunk->used; row++) {
            uint32_t slot = stoa_slot_of(stoa_chunk_entities(chunk)[row]);
            *next = (loaded_pair){stoa_order_of_pair(world, slot), slot};
            sound &= is_sound_pair(world, index, *next++);
        }
    }
    if (sound) qsort(pairs, count, sizeof *pairs, by_order);
    stoa_code code = sound ? link_loaded(world, index, pairs, count) : STOA_ERROR_BAD_SAVE;
    stoa_release(world, pairs);
    return code;
}

stoa_code stoa_pair_indices_load(stoa_world *world) {
    // Beyond this, adding 1 would change nothing.
    double made = world->pair_indices->count->made;
    stoa_code code = made >= 0 && made < 0x1p52 ? STOA_OK : STOA_ERROR_BAD_SAVE;
    for (uint32_t i = 0; !code && i < world->archetypes.count; i++) {
        stoa_archetype *archetype = world->archetypes.items[i];
        if (!archetype->prefab || !archetype->prefab->relation) continue;
        stoa_component_record *relation = stoa_record_at(world, COMPONENT, archetype->view.prefab);
        relation->archetype = archetype;
        code = archetype->component_count == 1 ? load_index(world, relation->pairs, archetype) : STOA_ERROR_BAD_SAVE;
    }
    return code;
}

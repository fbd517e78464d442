// Slots, destroying, and what a handle tells.
#include "storage.h"

#include <stdio.h>

bool stoa_slots_reserve(stoa_world *world, uint32_t more) {
    uint64_t wanted = (uint64_t)world->slot_count + more;
    if (wanted <= world->slot_capacity) return true;
    if (wanted > STOA_MAX_ENTITIES + 1) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A world can't have more than %d entities", STOA_MAX_ENTITIES);
        return false;
    }
    const size_t slot_bytes = sizeof(stoa_slot) + 2 * sizeof(uint32_t);
    uint64_t needed = (wanted - world->slot_capacity) * slot_bytes;
    if (!stoa_memory_admits(world, STOA_TO_GROW, needed, 0)) return false;
    // The old arrays and the new must fit at once, so the last step, to all that the world can hold, is a long one.
    double grown = 1.5 * world->slot_capacity, most = (double)wanted * stoa_memory_growth_left(world, needed);
    if (most < 1.5 * grown) grown = most;
    uint32_t capacity = grown < STOA_MAX_ENTITIES ? (uint32_t)grown : STOA_MAX_ENTITIES;
    if (capacity < wanted) capacity = (uint32_t)wanted;
    capacity = (capacity + STOA_BLOCK_ENTITIES - 1) / STOA_BLOCK_ENTITIES * STOA_BLOCK_ENTITIES;
    if (capacity > STOA_MAX_ENTITIES + 1) capacity = STOA_MAX_ENTITIES + 1;

    uint32_t blocks = capacity / STOA_BLOCK_ENTITIES;
    size_t size = capacity * slot_bytes;
    stoa_slot *slots =
        stoa_reserve(world, world->blocks, blocks - world->blocks.count) ? stoa_allocate(world, size) : NULL;
    stoa_exclude(world, world->blocks.items);
    if (!stoa_exclude(world, slots)) return false;
    memset(slots, 0, size);
    uint32_t *locations = (uint32_t *)(slots + capacity), *dying = locations + capacity;
    if (world->slots) {
        memcpy(slots, world->slots, world->slot_count * sizeof *slots);
        memcpy(locations, world->locations, world->slot_count * sizeof *locations);
        memcpy(dying, world->dying, world->dying_count * sizeof *dying);
    }
    stoa_release(world, world->slots);
    world->slots = slots;
    world->locations = locations;
    world->dying = dying;
    world->slot_capacity = capacity;
    world->blocks.count = blocks;
    return true;
}

static void mark_dying(stoa_world *world, uint32_t slot) {
    if (world->slots[slot].state & STOA_DYING) return;
    world->slots[slot].state |= STOA_DYING;
    world->dying[world->dying_count++] = slot;
}

void stoa_mark_dying(stoa_world *world, uint32_t root) {
    mark_dying(world, root);
    if (!stoa_has_node(world, root)) return;
    for (uint32_t slot = stoa_subtree_next(world, root, root, true); slot;) {
        // The subtree of one that is dying is dying already.
        bool alive = !(world->slots[slot].state & STOA_DYING);
        mark_dying(world, slot);
        slot = stoa_subtree_next(world, root, slot, alive);
    }
}

void stoa_destroy_checked_(stoa_world *world, stoa_entity entity) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "destroy") || !stoa_alive(world, entity)) return;
    uint32_t first = world->dying_count;
    stoa_mark_dying(world, stoa_slot_of(entity));
    if (world->relations) world->relations->clean_up(world, first);
}

bool stoa_alive(const stoa_world *world, stoa_entity entity) {
    return stoa_is_alive_(world, entity);
}

const stoa_component *stoa_prefab_of(stoa_world *world, stoa_entity entity) {
    if (stoa_flags(world, entity)) return stoa_shape_of(world, stoa_slot_of(entity))->prefab;
    stoa_stale(world, entity, "get the prefab of");
    return NULL;
}

bool stoa_has_component(const stoa_world *world, stoa_entity entity, const stoa_component *component) {
    if (!stoa_flags(world, entity)) return false;
    const stoa_archetype *shape = stoa_shape_of(world, stoa_slot_of(entity));
    if (stoa_column_in(shape, component)) return true;
    const stoa_component_record *declared = stoa_lookup(world, STOA_SORT_COMPONENT, component);
    if (!declared) return false;
    if (declared->is.desc != component && stoa_column_in(shape, declared->is.desc)) return true;
    return declared->pairs && world->relations->has_target(world, entity, declared, 0);
}

bool stoa_refuse_pair(stoa_world *world, stoa_entity pair) {
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't link %s, which is a pair", stoa_mention_of(world, pair).text);
    return false;
}

bool stoa_stale(stoa_world *world, stoa_entity entity, const char *action) {
    stoa_raise(world, STOA_ERROR_STALE_ENTITY, "Can't %s %s, which %s", action, stoa_mention_of(world, entity).text,
               stoa_flags(world, entity) ? "has been destroyed" : "does not exist");
    return false;
}

stoa_mention stoa_mention_of(const stoa_world *world, stoa_entity entity) {
    uint32_t flags = stoa_flags(world, entity);
    const stoa_component *prefab = flags ? stoa_shape_of(world, stoa_slot_of(entity))->prefab : NULL;
    const char *name = flags & STOA_HAS_NODE ? stoa_node(world, stoa_slot_of(entity))->name : NULL;
    stoa_mention label;
    (void)snprintf(label.text, sizeof label.text, "entity %llu%s%.40s%s%.40s%s%s", (unsigned long long)entity,
                   prefab || name ? " (" : "", prefab ? prefab->name : "",
                   !name    ? ""
                   : prefab ? " \""
                            : "\"",
                   name ? name : "", name ? "\"" : "", prefab || name ? ")" : "");
    return label;
}

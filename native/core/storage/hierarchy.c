// Parents and children, as links between nodes. An entity gets a node with its first link, name or behaviour.
#include "storage.h"

bool stoa_node_require(stoa_world *world, uint32_t slot) {
    if (stoa_has_node(world, slot)) return true;
    stoa_block *block = &world->blocks.items[slot / STOA_BLOCK_ENTITIES];
    if (!block->nodes) {
        // Its published copy can't be refused.
        if (!stoa_memory_admits(world, STOA_TO_GROW, sizeof *block->nodes + sizeof block->nodes->views, 0))
            return false;
        block->nodes = stoa_page_take(world, sizeof *block->nodes);
        if (!block->nodes) return false;
        memset(block->nodes, 0, sizeof *block->nodes);
        world->unpublished_bytes += sizeof block->nodes->views;
    }
    block->nodes->used++;
    block->uncopied = true;
    world->node_count++;
    world->slots[slot].state |= STOA_HAS_NODE;
    return true;
}

void stoa_node_link(stoa_world *world, uint32_t child, uint32_t parent) {
    stoa_node_view *above = stoa_node_to_write(world, parent), *node = stoa_node_to_write(world, child);
    node->parent = *stoa_packed_parent(world, child) = parent;
    world->arrangement++;
    node->made = world->slots[parent].state & STOA_MOUNTING;
    node->previous = above->last_child;
    *(node->previous ? &stoa_node_to_write(world, node->previous)->next : &above->first_child) = child;
    above->last_child = child;
}

static void unlink_node(stoa_world *world, uint32_t child) {
    stoa_node_view *node = stoa_node_to_write(world, child);
    if (!node->parent) return;
    stoa_node_view *above = stoa_node_to_write(world, node->parent);
    *(node->previous ? &stoa_node_to_write(world, node->previous)->next : &above->first_child) = node->next;
    *(node->next ? &stoa_node_to_write(world, node->next)->previous : &above->last_child) = node->previous;
    node->parent = node->previous = node->next = *stoa_packed_parent(world, child) = 0;
    node->made = false;
    world->arrangement++;
}

void stoa_node_free(stoa_world *world, uint32_t slot) {
    // Any children that are left were destroyed earlier, and go later in this settle.
    while (stoa_node(world, slot)->first_child) unlink_node(world, stoa_node(world, slot)->first_child);
    unlink_node(world, slot);
    stoa_name_assign(world, slot, NULL);
    *stoa_node_to_write(world, slot) = (stoa_node_view){0};
    *stoa_extra(world, slot) = (stoa_node_extra){0};
    stoa_block *block = &world->blocks.items[slot / STOA_BLOCK_ENTITIES];
    world->node_count--;
    if (--block->nodes->used) return;
    stoa_page_free(world, block->nodes);
    block->nodes = NULL;
}

uint32_t stoa_subtree_next(const stoa_world *world, uint32_t root, uint32_t slot, bool descend) {
    if (descend && stoa_node(world, slot)->first_child) return stoa_node(world, slot)->first_child;
    while (slot != root && !stoa_node(world, slot)->next) slot = stoa_node(world, slot)->parent;
    return slot == root ? 0 : stoa_node(world, slot)->next;
}

// Queues a move for each entity whose depth changed. Depths stop at STOA_DEEP, so this stops that far down too.
static void update_depths(stoa_world *world, uint32_t root) {
    world->cannot_fail = true;
    for (uint32_t slot = root; slot;) {
        uint32_t parent = stoa_node(world, slot)->parent;
        uint32_t depth = parent ? stoa_extra(world, parent)->depth + 1 : 0;
        if (depth > STOA_DEEP) depth = STOA_DEEP;
        bool changed = depth != stoa_extra(world, slot)->depth;
        if (changed && !stoa_move_begin(world, slot)) break;
        stoa_extra(world, slot)->depth = depth;
        slot = stoa_subtree_next(world, root, slot, changed);
    }
    world->cannot_fail = false;
}

// A new depth is another table for each entity down to STOA_DEEP levels below, and that can't be refused halfway.
static uint64_t bytes_to_move(const stoa_world *world, uint32_t slot, uint32_t levels) {
    uint64_t bytes = stoa_shape_of(world, slot)->row_bytes + 2 * sizeof(stoa_move);
    for (uint32_t child = levels ? stoa_node(world, slot)->first_child : 0; child;
         child = stoa_node(world, child)->next) {
        bytes += bytes_to_move(world, child, levels - 1);
    }
    return bytes;
}

static bool admits_depth(stoa_world *world, uint32_t slot, uint32_t depth) {
    uint32_t old = stoa_extra(world, slot)->depth;
    if (old == (depth < STOA_DEEP ? depth : STOA_DEEP)) return true;
    return stoa_memory_admits(world, STOA_TO_CHANGE,
                              bytes_to_move(world, slot, STOA_DEEP - (old < depth ? old : depth)), 0);
}

// Climbs from `slot` while walking down from `root`. If the subtree runs out first, it is too small to hold that chain
// of ancestors, so the cost is the smaller of the two.
static bool in_subtree(const stoa_world *world, uint32_t root, uint32_t slot) {
    for (uint32_t below = root; slot && below; below = stoa_subtree_next(world, root, below, true)) {
        if (slot == root) return true;
        slot = stoa_node(world, slot)->parent;
    }
    return false;
}

static bool may_move(stoa_world *world, stoa_entity child) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "change a parent")) return false;
    return stoa_flags(world, child) ? stoa_alive(world, child) : stoa_stale(world, child, "change the parent of");
}

bool stoa_attach(stoa_world *world, stoa_entity child, stoa_entity parent) {
    if (!may_move(world, child)) return false;
    if (!stoa_alive(world, parent)) return stoa_stale(world, parent, "attach to");
    uint32_t slot = stoa_slot_of(child), above = stoa_slot_of(parent);
    stoa_entity either = world->slots[slot].state & STOA_PAIR ? child : parent;
    if (stoa_flags(world, either) & STOA_PAIR) return stoa_refuse_pair(world, either);
    if (stoa_scene_in(world, slot) != stoa_scene_in(world, above)) {
        stoa_raise(world, STOA_ERROR_SCENE_MISMATCH, "Can't attach %s to %s, which is in another scene",
                   stoa_mention_of(world, child).text, stoa_mention_of(world, parent).text);
        return false;
    }
    if (!stoa_node_require(world, slot) || !stoa_node_require(world, above)) return false;
    if (stoa_node(world, slot)->parent == above) return true;
    if (in_subtree(world, slot, above)) {
        stoa_raise(world, STOA_ERROR_HIERARCHY_CYCLE, "Can't attach %s to %s, which is in its own subtree",
                   stoa_mention_of(world, child).text, stoa_mention_of(world, parent).text);
        return false;
    }
    if (!admits_depth(world, slot, stoa_extra(world, above)->depth + 1)) return false;
    unlink_node(world, slot);
    stoa_node_link(world, slot, above);
    // Even at the same depth, what is derived from the parent has changed.
    stoa_chunk_of(world, slot)->stamp = world->stamp;
    update_depths(world, slot);
    return true;
}

bool stoa_detach(stoa_world *world, stoa_entity child) {
    if (!may_move(world, child)) return false;
    if (!stoa_has_node(world, stoa_slot_of(child))) return true;
    if (!admits_depth(world, stoa_slot_of(child), 0)) return false;
    unlink_node(world, stoa_slot_of(child));
    update_depths(world, stoa_slot_of(child));
    return true;
}

static const stoa_node_view *links_of(stoa_world *world, stoa_entity entity) {
    static const stoa_node_view none;
    uint32_t flags = stoa_flags(world, entity);
    if (STOA_UNLIKELY(!flags)) stoa_stale(world, entity, "follow the links of");
    return flags & STOA_HAS_NODE ? stoa_node(world, stoa_slot_of(entity)) : &none;
}

static stoa_entity first_shown(const stoa_world *world, uint32_t parent, uint32_t slot) {
    bool whole = world->slots[parent].state & STOA_DYING;
    while (slot && !whole && world->slots[slot].state & STOA_DYING) slot = stoa_node(world, slot)->next;
    return stoa_entity_in(world, slot);
}

stoa_entity stoa_parent_of(stoa_world *world, stoa_entity entity) {
    return stoa_entity_in(world, links_of(world, entity)->parent);
}

stoa_entity stoa_first_child(stoa_world *world, stoa_entity entity) {
    uint32_t first = links_of(world, entity)->first_child;
    return first ? first_shown(world, stoa_slot_of(entity), first) : 0;
}

stoa_entity stoa_next_sibling(stoa_world *world, stoa_entity entity) {
    const stoa_node_view *node = links_of(world, entity);
    return first_shown(world, node->parent, node->next);
}

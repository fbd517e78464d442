// The lists and the hash table of a relation's index. Every change takes constant time, amortised.
#include "pairs.h"

enum {
    FREE_PART = 8 ///< at least one node in this many is free, so the search for one is short
};

static uint32_t *pair_bucket(const stoa_pair_index *index, uint32_t source, uint32_t target) {
    bool swap = index->symmetric && source > target;
    uint64_t key = (uint64_t)(swap ? target : source) << 32 | (swap ? source : target);
    return &index->buckets[(key * 0x9E3779B97F4A7C15u >> 39) & (index->nodes.count - 1)];
}

static void file_node(const stoa_pair_index *index, uint32_t node) {
    stoa_pair_node *filed = &index->nodes.items[node];
    uint32_t *bucket = pair_bucket(index, filed->ends[0].slot, filed->ends[1].slot);
    filed->chain = *bucket;
    *bucket = node;
}

static uint32_t *allocate_zeros(stoa_world *world, size_t count) {
    uint32_t *zeros = stoa_allocate(world, count * sizeof *zeros);
    return zeros ? memset(zeros, 0, count * sizeof *zeros) : NULL;
}

STOA_COLD static bool grow_nodes(stoa_world *world, stoa_pair_index *index) {
    uint32_t count = index->nodes.count ? 2 * index->nodes.count : 2 * FREE_PART;
    if (!stoa_reserve(world, index->nodes, count - index->nodes.count)) return false;
    uint32_t *buckets = index->exclusive ? NULL : allocate_zeros(world, count);
    if (!buckets && !index->exclusive) return false;
    stoa_release(world, index->buckets);
    index->buckets = buckets;
    index->nodes.count = count;
    for (uint32_t node = 1; buckets && node < count; node++) {
        if (index->nodes.items[node].pair) file_node(index, node);
    }
    return true;
}

STOA_COLD static bool add_heads(stoa_world *world, stoa_pair_index *index, uint32_t slot) {
    uint32_t block = slot / STOA_BLOCK_ENTITIES;
    if (block >= index->heads.count) {
        if (!stoa_reserve(world, index->heads, block + 1 - index->heads.count)) return false;
        index->heads.count = block + 1;
    }
    index->heads.items[block] = allocate_zeros(world, (size_t)2 * STOA_BLOCK_ENTITIES);
    return index->heads.items[block];
}

// What an unlinked node has as its `chain`. It is never zero, which a node that was never used has.
static uint32_t unlink_mark(const stoa_world *world) {
    return (uint32_t)world->stamp | 1u << 31;
}

static void count_free_nodes(const stoa_world *world, stoa_pair_index *index) {
    if (index->unlinked_at == world->stamp) return;
    index->taken -= index->unlinked;
    index->unlinked = 0;
    index->unlinked_at = world->stamp;
}

bool stoa_pair_reserve(stoa_world *world, stoa_pair_index *index, uint32_t source, uint32_t target) {
    count_free_nodes(world, index);
    bool full = index->taken + 1 >= index->nodes.count - index->nodes.count / FREE_PART;
    return (!full || grow_nodes(world, index)) && (stoa_has_heads(index, source) || add_heads(world, index, source)) &&
           (stoa_has_heads(index, target) || add_heads(world, index, target));
}

static void flag_slot(stoa_world *world, uint32_t slot, uint32_t flag) {
    if (world->slots[slot].state & flag) return;
    world->slots[slot].state |= flag;
    // A checkpoint copies only the blocks of slots that say they have changed.
    world->blocks.items[slot / STOA_BLOCK_ENTITIES].locations_changed = true;
}

STOA_INLINE void link_end(stoa_world *world, const stoa_pair_index *index, uint32_t end, uint32_t slot) {
    uint32_t *head = stoa_head_at(index, slot, end % 2), first = *head, last = end;
    if (first) {
        last = stoa_end_at(index, first)->previous;
        stoa_end_at(index, first)->previous = stoa_end_at(index, last)->next = end;
    } else {
        *head = end;
        flag_slot(world, slot, STOA_RELATED);
    }
    *stoa_end_at(index, end) = (stoa_pair_end){slot, 0, last};
}

// Nodes are taken in turn, and not from a free list, so pairs that were made together lie together whatever died
// before.
static uint32_t take_node(const stoa_world *world, stoa_pair_index *index) {
    const stoa_pair_node *nodes = index->nodes.items;
    uint32_t node = index->last_taken;
    do node = (node + 1) & (index->nodes.count - 1);
    while (!node || nodes[node].pair || (index->unlinked && nodes[node].chain == unlink_mark(world)));
    index->taken++;
    return index->last_taken = node;
}

void stoa_pair_link(stoa_world *world, stoa_pair_index *index, uint32_t pair, uint32_t source, uint32_t target) {
    uint32_t node = take_node(world, index);
    index->nodes.items[node].pair = pair;
    link_end(world, index, 2 * node, source);
    link_end(world, index, 2 * node + 1, target);
    if (index->buckets) file_node(index, node);
    flag_slot(world, pair, STOA_PAIR);
}

STOA_INLINE void unlink_end(const stoa_pair_index *index, uint32_t end) {
    stoa_pair_end gone = *stoa_end_at(index, end);
    uint32_t *head = stoa_head_at(index, gone.slot, end % 2);
    stoa_end_at(index, gone.next ? gone.next : *head)->previous = gone.previous;
    *(*head == end ? head : &stoa_end_at(index, gone.previous)->next) = gone.next;
}

void stoa_pair_unlink(const stoa_world *world, stoa_pair_index *index, uint32_t node) {
    stoa_pair_node *gone = &index->nodes.items[node];
    unlink_end(index, 2 * node);
    unlink_end(index, 2 * node + 1);
    if (index->buckets) {
        uint32_t *link = pair_bucket(index, gone->ends[0].slot, gone->ends[1].slot);
        while (*link != node) link = &index->nodes.items[*link].chain;
        *link = gone->chain;
    }
    gone->pair = 0;
    gone->chain = unlink_mark(world);
    count_free_nodes(world, index);
    index->unlinked++;
}

uint32_t stoa_pair_node_of(const stoa_world *world, const stoa_pair_index *index, stoa_entity source,
                           stoa_entity target) {
    uint32_t first = stoa_first_end(world, index, source, STOA_TO_TARGETS);
    if (!first || !stoa_flags(world, target)) return 0;
    uint32_t from = stoa_slot_of(source), to = stoa_slot_of(target);
    if (!stoa_end_at(index, first)->next) return stoa_end_at(index, first ^ 1)->slot == to ? first / 2 : 0;
    uint32_t node = *pair_bucket(index, from, to);
    for (; node; node = index->nodes.items[node].chain) {
        const stoa_pair_end *ends = index->nodes.items[node].ends;
        if (ends[0].slot == from && ends[1].slot == to) break;
        if (index->symmetric && ends[0].slot == to && ends[1].slot == from) break;
    }
    return node;
}

void stoa_pair_indices_clear(stoa_world *world) {
    for (stoa_pair_index *index = world->pair_indices; index; index = index->next) {
        for (uint32_t i = 0; i < index->heads.count; i++) stoa_release(world, index->heads.items[i]);
        stoa_release(world, index->heads.items);
        stoa_release(world, index->nodes.items);
        stoa_release(world, index->buckets);
        memset(&index->heads, 0, sizeof *index - offsetof(stoa_pair_index, heads));
    }
}

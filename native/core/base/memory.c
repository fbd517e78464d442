#include "errors.h"

#include <stdlib.h>

static void unlink_allocation(const stoa_allocation *block) {
    if (block->next) block->next->link = block->link;
    if (block->link) *block->link = block->next;
}

void stoa_allocation_link(stoa_allocation *block, stoa_allocation **list) {
    unlink_allocation(block);
    block->next = *list;
    block->link = list;
    if (*list) (*list)->link = &block->next;
    *list = block;
}

void *stoa_exclude(stoa_world *world, void *memory) {
    if (memory) stoa_allocation_link(stoa_allocation_of(memory), &world->excluded);
    return memory;
}

static bool exceeds_limit(const stoa_world *world, size_t size) {
    return (uint64_t)world->memory_bytes + size > world->memory_limit;
}

static stoa_allocation *allocate_within_limit(stoa_world *world, size_t size) {
    if (exceeds_limit(world, size)) return NULL;
    return world->allocator.allocate(world->allocator.user, size);
}

// Gives back free pages, then history, and last the older snapshots' pages. False if there is nothing left to give.
STOA_COLD static bool give_back(stoa_world *world, size_t size, bool *trimmed) {
    if (size >= world->memory_limit) return false;
    // Unless the world would halt, the snapshots' pages go only where that is sure to help.
    bool counted_out = exceeds_limit(world, size);
    bool more = !*trimmed || (world->hooks.shed && world->hooks.shed(world)) ||
                world->reclaim(world, world->cannot_fail || counted_out);
    stoa_pools_trim(world);
    *trimmed = true;
    return more;
}

void *stoa_try_allocate(stoa_world *world, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    size = stoa_align(size) + sizeof(stoa_allocation);
    if (!world->cannot_fail && !stoa_memory_has_room(world, STOA_TO_CHANGE, size, 0)) return NULL;
    stoa_allocation *block = allocate_within_limit(world, size);
    for (bool trimmed = false; !block && give_back(world, size, &trimmed);) block = allocate_within_limit(world, size);
    if (!block) return NULL;
    *block = (stoa_allocation){.size = size};
    stoa_allocation_link(block, &world->copied);
    world->memory_bytes += size;
    return block + 1;
}

void *stoa_allocate(stoa_world *world, size_t size) {
    if (!stoa_require_serial(world, "allocate")) return NULL;
    void *memory = stoa_try_allocate(world, size);
    if (!memory) stoa_out_of_memory(world, size);
    return memory;
}

void *stoa_allocate_prepaid(stoa_world *world, size_t size) {
    size = stoa_align(size) + sizeof(stoa_allocation);
    stoa_allocation *block = aligned_alloc(alignof(stoa_allocation), size);
    if (!block) return NULL;
    *block = (stoa_allocation){.size = size, .prepaid = true};
    stoa_allocation_link(block, &world->copied);
    return block + 1;
}

void stoa_allocation_free(stoa_world *world, stoa_allocation *block) {
    unlink_allocation(block);
    world->memory_bytes -= block->size;
    if (block->prepaid) {
        free(block);
    } else {
        world->allocator.release(world->allocator.user, block);
    }
}

void stoa_release(stoa_world *world, void *memory) {
    if (!memory || !stoa_require_serial(world, "release memory")) return;
    stoa_allocation *block = stoa_allocation_of(memory);
    // No charge covers it from here on.
    if (block->prepaid) world->memory_bytes += block->size;
    block->released = true;
    if (block->kept) {
        stoa_allocation_link(block, &world->abandoned);
        world->abandoned_at = world->sequence;
    } else if (block->holds) {
        stoa_exclude(world, memory);
    } else {
        stoa_allocation_free(world, block);
    }
}

void stoa_abandoned_free(stoa_world *world) {
    for (const stoa_snapshot_record *each = world->newest; each; each = each->older) {
        if (each->snapshot.sequence < world->abandoned_at) return;
    }
    for (stoa_allocation *block = world->abandoned, *next; block; block = next) {
        next = block->next;
        if (block->holds) {
            stoa_exclude(world, block + 1);
        } else {
            stoa_allocation_free(world, block);
        }
    }
}

bool stoa_charge(stoa_world *world, size_t size) {
    if (!stoa_require_serial(world, "allocate")) return false;
    bool room = stoa_memory_has_room(world, STOA_TO_CHARGE, size, 0), trimmed = false;
    while (room && exceeds_limit(world, size)) room = give_back(world, size, &trimmed);
    if (!room) {
        stoa_out_of_memory(world, size);
        return false;
    }
    world->charged_bytes += size;
    world->memory_bytes += size;
    return true;
}

void stoa_refund(stoa_world *world, size_t size) {
    if (!stoa_require_serial(world, "release memory")) return;
    if (size > world->charged_bytes) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't refund %zu bytes, which is more than was charged", size);
        return;
    }
    world->charged_bytes -= size;
    world->memory_bytes -= size;
}

bool stoa_grow(stoa_world *world, void *items, uint32_t *capacity, uint64_t wanted, size_t item_size) {
    uint64_t grown = *capacity ? (uint64_t)*capacity * 2 : 8;
    if (grown < wanted) grown = wanted;
    uint64_t bytes = grown * item_size;
    uint8_t *fresh = stoa_allocate(world, bytes > INT32_MAX ? SIZE_MAX : (size_t)bytes);
    if (!fresh) return false;

    void *old;
    memcpy(&old, items, sizeof old);
    size_t kept = *capacity * item_size;
    if (kept) memcpy(fresh, old, kept);
    memset(fresh + kept, 0, (size_t)bytes - kept);
    stoa_release(world, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}

void *stoa_keep(stoa_world *world, size_t size) {
    void *memory = stoa_allocate(world, size);
    if (!memory) return NULL;
    stoa_allocation_of(memory)->kept = true;
    return memset(memory, 0, size);
}

bool stoa_stand_in_reserve(stoa_world *world, size_t size) {
    if (size <= sizeof world->stand_in || size <= world->large_stand_in_size) return true;
    void *memory = stoa_exclude(world, stoa_keep(world, size));
    if (!memory) return false;
    world->large_stand_in = memory;
    world->large_stand_in_size = size;
    return true;
}

void *stoa_stand_in(stoa_world *world, size_t size) {
    if (size <= sizeof world->stand_in) return memset(world->stand_in, 0, sizeof world->stand_in);
    // The caller is about to write through this, so stopping is the only safe course left.
    if (!stoa_stand_in_reserve(world, size)) __builtin_trap();
    return world->work_item ? world->large_stand_in : memset(world->large_stand_in, 0, size);
}

void stoa_memory_free(stoa_world *world) {
    stoa_pools_trim(world);
    stoa_allocation *lists[] = {world->copied, world->excluded, world->abandoned};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (stoa_allocation *block = lists[i], *next; block; block = next) {
            next = block->next;
            if (block->kept) stoa_allocation_free(world, block);
        }
    }
}

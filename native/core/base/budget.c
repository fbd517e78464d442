// Deciding what to refuse, so that what can't be refused always finds memory.
//
// A world stops growing while it still has a reserve. That is for the copies of the columns that systems write, and is
// at least a fifth of the limit. Writes by handle and changes of shape may use most of it. What only older
// snapshots keep is not counted: how much there is depends on the reader, and as a last resort it is taken
// back.
#include "errors.h"

// Its retired pages are those that no newer snapshot names, so each shared page is counted once.
size_t stoa_snapshot_bytes(const stoa_snapshot_record *record) {
    if (!record) return 0;
    size_t bytes = stoa_allocation_size(record) + stoa_allocation_size(record->directory.items) + record->retired_bytes;
    for (int i = 0; i < STOA_MAX_BUFFERS; i++) bytes += stoa_allocation_size(record->buffers[i].data);
    return bytes;
}

static uint64_t buffer_bytes(const stoa_world *world) {
    uint64_t bytes = 0;
    for (int i = 0; i < STOA_MAX_BUFFERS; i++) bytes += world->largest_buffers[i];
    return bytes;
}

// What the next settle and publish will take, a copy of what checkpoints or chunks share, and three snapshots like the
// newest, with their spare capacity.
static uint64_t owed(const stoa_world *world) {
    uint64_t snapshot = world->newest ? 2 * (uint64_t)world->newest->directory.count + buffer_bytes(world) * 5 / 4 : 0;
    return world->moving_bytes + world->unpublished_bytes + world->held_bytes + world->deduplicated_bytes +
           3 * snapshot;
}

uint64_t stoa_memory_in_use(const stoa_world *world) {
    uint64_t spare = world->pooled_bytes - world->page_bytes;
    spare += (uint64_t)(world->pooled_count - world->page_count) * STOA_PAGE_OVERHEAD;
    spare += stoa_allocation_size(world->history.moments);
    spare += stoa_snapshot_bytes(world->next_snapshot) + stoa_snapshot_bytes(world->spare_snapshot);
    for (const stoa_snapshot_record *each = world->newest; each; each = each->older) spare += stoa_snapshot_bytes(each);
    return world->memory_bytes - spare + owed(world);
}

static uint64_t reserve_for(const stoa_world *world, stoa_need need, uint64_t more_budget) {
    uint64_t budget = world->budgeted_bytes + more_budget, limit = world->memory_limit;
    if (need == STOA_TO_CHANGE) return budget / 2 + limit / 64;
    // Presentation's buffers, and what it sorts them in, grow with the world, and have two copies while they do.
    budget += 3 * buffer_bytes(world);
    return need == STOA_TO_CHARGE || budget + limit / 16 > limit / 5 ? budget + limit / 16 : limit / 5;
}

static bool fits(const stoa_world *world, uint64_t used, uint64_t reserve, uint64_t size) {
    return used + reserve <= world->memory_limit && size <= world->memory_limit - used - reserve;
}

bool stoa_memory_is_spare(const stoa_world *world, stoa_need need, uint64_t size, uint64_t budget) {
    uint64_t reserve = reserve_for(world, need, budget);
    return STOA_LIKELY(fits(world, world->memory_bytes + owed(world), reserve, size)) ||
           fits(world, stoa_memory_in_use(world), reserve, size);
}

bool stoa_memory_has_room(stoa_world *world, stoa_need need, uint64_t size, uint64_t budget) {
    if (STOA_LIKELY(stoa_memory_is_spare(world, need, size, budget))) return true;
    return world->hooks.shed && world->hooks.shed(world) && stoa_memory_is_spare(world, need, size, budget);
}

bool stoa_memory_admits(stoa_world *world, stoa_need need, uint64_t size, uint64_t budget) {
    if (world->cannot_fail || stoa_memory_has_room(world, need, size, budget)) return true;
    stoa_out_of_memory(world, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
    return false;
}

double stoa_memory_growth_left(const stoa_world *world, uint64_t size) {
    double used = (double)(stoa_memory_in_use(world) + size), limit = (double)world->memory_limit;
    double by_share = limit * 4 / 5 / used,
           by_budget = limit * 15 / 16 / (used + (double)reserve_for(world, STOA_TO_CHARGE, 0) - limit / 16);
    return by_share < by_budget ? by_share : by_budget;
}

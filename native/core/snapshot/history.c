// Keeping the snapshots of recent ticks, for a reader that wants to look back.
//
// The world keeps them, and not the reader, because only the world can let go in time: in the middle of a step that
// needs the memory, and however long the reader is away.
#include "snapshot.h"

static stoa_snapshot_record **moment_at(const stoa_world *world, uint32_t tick) {
    return (stoa_snapshot_record **)world->history.moments + tick % STOA_HISTORY_TICKS;
}

static void forget_tick(stoa_world *world, uint32_t tick) {
    stoa_snapshot_record *record = __atomic_exchange_n(moment_at(world, tick), NULL, __ATOMIC_SEQ_CST);
    if (!record) return;
    record->kept = false;
    world->history.count--;
    world->history.bytes -= (double)stoa_snapshot_bytes(record);
}

static void forget_oldest(stoa_world *world) {
    forget_tick(world, world->history.first_tick++);
}

// Most of the memory stays in one piece, for the game's large allocations, and a game that fills it gets it all.
static double history_allowance(const stoa_world *world) {
    double limit = (double)world->memory_limit;
    double allowance = (limit * 15 / 16 - (double)(stoa_memory_in_use(world) + world->budgeted_bytes)) / 2;
    if (allowance > limit / 4) allowance = limit / 4;
    if (allowance > world->history_wanted) allowance = world->history_wanted;
    return allowance > 0 ? __builtin_floor(allowance) : 0;
}

void stoa_history_add(stoa_world *world, stoa_snapshot_record *record, bool passing) {
    stoa_history_view *history = &world->history;
    uint32_t tick = record->snapshot.tick;
    history->budget = history_allowance(world);
    while (history->count && tick - history->first_tick >= STOA_HISTORY_TICKS) forget_oldest(world);
    // A paused world publishes its tick again with each edit.
    bool again = *moment_at(world, tick);
    forget_tick(world, tick);

    // Where a long step() stops to publish depends on the machine's load.
    record->kept = (again || !passing) && (double)stoa_snapshot_bytes(record) <= history->budget;
    // The first keyframe is older than the first tick, and so holds about a tick's pages that no snapshot does.
    size_t keyframes = world->keyframe_bytes ? world->keyframe_bytes + stoa_snapshot_bytes(record->older) : 0;
    history->bytes = (double)(keyframes + stoa_snapshot_bytes(record)) <= history->budget ? (double)keyframes : 0;
    for (const stoa_snapshot_record *each = record; each; each = each->older) {
        if (each->kept) history->bytes += (double)stoa_snapshot_bytes(each);
    }
    while (history->count && history->bytes > history->budget) forget_oldest(world);
    if (!history->count) history->first_tick = tick;
    history->count += record->kept;
    record->snapshot.history = *history;
    if (record->kept) __atomic_store_n(moment_at(world, tick), record, __ATOMIC_SEQ_CST);
}

STOA_COLD bool stoa_history_yield(stoa_world *world) {
    if (!world->history.count) return false;
    for (uint32_t left = world->history.count / 2; world->history.count > left;) forget_oldest(world);
    stoa_snapshots_collect(world, false);
    stoa_pools_trim(world);
    return true;
}

void stoa_history_keep(stoa_world *world, uint32_t bytes) {
    stoa_history_view *history = &world->history;
    if (bytes && !history->moments)
        history->moments = stoa_exclude(world, stoa_keep(world, STOA_HISTORY_TICKS * sizeof(void *)));
    if (!history->moments) return;
    history->length = STOA_HISTORY_TICKS;
    bool shrinks = bytes < world->history_wanted;
    world->history_wanted = bytes;
    if (!shrinks) return;
    while (history->count && (!bytes || history->bytes > bytes)) forget_oldest(world);
    stoa_snapshots_collect(world, false);
    stoa_pools_trim(world);
}

void stoa_history_cut(stoa_world *world, uint32_t tick) {
    stoa_history_view *history = &world->history;
    uint32_t first = tick > history->first_tick ? tick : history->first_tick;
    for (uint32_t at = first; history->count && at - history->first_tick < STOA_HISTORY_TICKS; at++)
        forget_tick(world, at);
}

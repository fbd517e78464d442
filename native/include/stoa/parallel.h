// Work that is spread over the host's threads: the chunks of a system or pass that is `.parallel`, and stoa_spread().
//
// Such a body may write the columns that it is given, and read the world. Whatever else would change the world is the
// error IN_PARALLEL, with or without threads, so the result is the same on any number of them. The `world` that it gets
// is good only until it returns.
#pragma once

#include "stoa/base.h"

/// One of stoa_spread()'s pieces of work.
typedef void stoa_piece(stoa_world *world, uint32_t index, void *state);

/// Calls `piece` for each index below `count`, in any order and perhaps at once, and returns when all are done. Each
/// may write only memory that no other touches. Of their errors, the first of the lowest index is reported.
void stoa_spread(stoa_world *world, uint32_t count, stoa_piece *piece, void *state);

/// False in a parallel body, where it also reports IN_PARALLEL: "Can't `action` in parallel". It is for libraries,
/// before they change memory of their own.
bool stoa_require_serial(stoa_world *world, const char *action);

/// Whether a system is `.parallel`, which is when threads are worth a host's starting.
bool stoa_wants_threads(const stoa_world *world);

/// What a host's thread calls.
typedef void stoa_work(void *job, uint32_t index);

/// The host's threads. `run` calls `work` once for each index below `count`, on any threads including the caller's,
/// and returns when all those calls have. Each call sees what was written before `run`, and the caller what they wrote.
typedef struct stoa_threads {
    void (*run)(void *user, uint32_t count, stoa_work *work, void *job);
    void *user;
} stoa_threads;

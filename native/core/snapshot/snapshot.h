// What others see of a world: snapshots, their history, the description and the hash.
#pragma once

#include "core/schedule/schedule.h"

/// What a snapshot says of the clock that drives the world.
typedef struct stoa_pace {
    bool paused;
    bool passing; ///< the world is on its way to a later tick, so the history need not keep this one
    double time_scale, lag;
    stoa_breakpoint_view breakpoint;
} stoa_pace;

// describe.c

typedef void stoa_describer(stoa_json *json, const stoa_record *record);
/// Writes a list with an object for each record of a sort: its name, and what `describe` adds unless that is null.
STOA_COLD void stoa_describe_all(stoa_json *json, const char *key, stoa_sort sort, stoa_describer *describe);
STOA_COLD void stoa_describe_kind(stoa_json *json, const char *key, const stoa_kind *kind);

// hash.c

uint64_t stoa_hash_step(uint64_t key, uint64_t value);
/// The terms of the parts of `value` that differ from `initial`, or given null from the kind's own default.
uint64_t stoa_hash_value(const stoa_world *world, uint64_t key, const stoa_kind *kind, const uint8_t *value,
                         const uint8_t *initial);

// sweep.c

/// Retires the strings that nothing holds, once enough have gathered. The world must be settled.
void stoa_strings_sweep(stoa_world *world);

// directory.c

/// Fills in `world->next_snapshot`.
bool stoa_snapshot_fill(stoa_world *world, const stoa_pace *pace);

// publish.c

/// Opens an advance. It frees the snapshot that the reader has given up since the last, if it has.
void stoa_advance_begin(stoa_world *world);
/// Runs presentation, hands a snapshot to the reader, and frees what the reader has given back.
void stoa_advance_end(stoa_world *world, double seconds, const stoa_pace *pace);
/// Frees the snapshots that nobody has any more. With `reuse`, one may be set aside to be the next.
void stoa_snapshots_collect(stoa_world *world, bool reuse);
/// Takes back the pages of entities that only the oldest snapshots name, and marks those as emptied. False if there are
/// no such pages.
STOA_COLD bool stoa_snapshots_yield(stoa_world *world);
STOA_COLD void stoa_snapshots_free(stoa_world *world);

// history.c

/// Sets the history's budget. Zero keeps none.
STOA_COLD void stoa_history_keep(stoa_world *world, uint32_t bytes);
/// Keeps the newest snapshot, which is otherwise complete, and drops the oldest until the budget holds.
STOA_COLD void stoa_history_add(stoa_world *world, stoa_snapshot_record *record, bool passing);
/// Gives the memory of the older half of the history back. False if there is no history.
bool stoa_history_yield(stoa_world *world);

/// Forgets a tick and all later ones.
STOA_COLD void stoa_history_cut(stoa_world *world, uint32_t tick);

// checkpoints.c

typedef struct stoa_checkpoint stoa_checkpoint;

/// What a checkpoint is for, which decides how much memory it may have.
typedef enum stoa_checkpoint_use {
    STOA_TO_HOLD,     ///< there must be room for the world to change every page that it shares
    STOA_IF_SPARE,    ///< the same, but a lack of room is no error
    STOA_TO_ROLL_BACK ///< it is released before the next step
} stoa_checkpoint_use;

/// The world as it stands, which must be settled. Null if it is refused.
STOA_COLD stoa_checkpoint *stoa_checkpoint_take(stoa_world *world, stoa_checkpoint_use use);
/// Puts a settled world back as it was. No game code runs. False, with nothing changed, if there is no memory.
STOA_COLD bool stoa_checkpoint_restore(stoa_world *world, const stoa_checkpoint *checkpoint);
STOA_COLD void stoa_checkpoint_free(stoa_world *world, stoa_checkpoint *checkpoint);
/// Lets go of the copy of a block that checkpoints share. Null is ignored.
STOA_COLD void stoa_block_copy_drop(stoa_world *world, void *copy);

// What the files of checkpoints, keyframes and saves call of each other.
#pragma once

#include "runtime/steps.h"

enum {
    STOA_MOST_KEYFRAMES = STOA_MAX_CHECK_RESTORE + 1
};

typedef struct stoa_restore_point stoa_restore_point;

typedef struct stoa_keyed_point {
    uint32_t key;
    stoa_restore_point *point;
} stoa_keyed_point;

typedef STOA_VECTOR(stoa_keyed_point) stoa_point_vector;

/// A checkpoint of the core, with the runtime's part.
struct stoa_restore_point {
    uint32_t holders;
    stoa_checkpoint *checkpoint;
    stoa_runtime_state state;
    uint32_t played, steps; ///< of a replay
    /// A recording that leads here is the journal up to `recorded`, and then `branch`, which a restore has cut from it.
    uint32_t recorded, branch_size;
    uint8_t *branch;
    uint32_t tick;
    uint32_t logged; ///< a keyframe's place in the log
    size_t bytes;    ///< what a keyframe takes of the history's budget
    bool by_game;    ///< if not, it has the game's own checkpoints too, since those decide its future
    uint32_t game_point_count;
    stoa_keyed_point game_points[];
};

typedef struct stoa_request {
    void (*serve)(stoa_world *world, const struct stoa_request *request);
    uint32_t argument;
    const char *name; ///< interned
} stoa_request;

typedef struct stoa_saves {
    stoa_point_vector game_points, page_points;
    stoa_request requests[STOA_MAX_REQUESTS];
    uint32_t request_count;
    bool serving;

    // Keyframes, oldest first, and the acts since the oldest. A place in the log counts the bytes that it has lost too.
    uint32_t check_restore;
    stoa_restore_point *keyframes[STOA_MOST_KEYFRAMES];
    uint32_t keyframe_count;
    stoa_journal log;
    uint32_t log_start;
    uint32_t *published; ///< for each tick of the history, its place in the log
    bool using_keyframes;

    struct stoa_save_writer *writer; ///< while a save is being written
    STOA_VECTOR(void *) outgoing;    ///< saves that the page has yet to copy
    uint8_t *incoming;               ///< one that it is writing
    uint32_t incoming_size;
} stoa_saves;

// restore_points.c

/// Null if it is refused.
STOA_COLD stoa_restore_point *stoa_point_take(stoa_world *world, stoa_checkpoint_use use, bool by_game);
STOA_COLD void stoa_point_release(stoa_world *world, stoa_restore_point *point);
STOA_COLD void stoa_points_clear(stoa_world *world, stoa_point_vector *points);
/// Restores, and tells nobody.
STOA_COLD bool stoa_point_restore(stoa_world *world, const stoa_restore_point *point);
/// Restores for good, and the modules catch up with the host. Unless it is the game's doing, the recording goes back
/// too. If `until` is not null, the log is run again up to that place.
STOA_COLD bool stoa_point_return(stoa_world *world, stoa_restore_point *point, const uint32_t *until);

// checkpoints.c

/// Has `serve` called once no game code is running.
STOA_COLD void stoa_make_request(stoa_world *world, const char *action, stoa_request request);
/// Forgets the history and the keyframes, which no longer lead to the present.
STOA_COLD void stoa_forget_past(stoa_world *world);

// keyframes.c

/// Runs the log's acts from a keyframe, which has been restored, up to a place.
STOA_COLD void stoa_keyframe_rerun(stoa_world *world, const stoa_restore_point *keyframe, uint32_t until);
/// Goes back to a tick of the history.
STOA_COLD void stoa_keyframes_resume(stoa_world *world, uint32_t tick);

// restore_check.c

/// Runs the steps since the oldest keyframe again, and compares the outcome with the newest, which is the present.
STOA_COLD void stoa_check_restore(stoa_world *world, const stoa_restore_point *oldest,
                                  const stoa_restore_point *newest);

// world_writing.c and world_reading.c. The world must be settled, with no game code running.

STOA_COLD stoa_bytes stoa_write_save(stoa_world *world);
STOA_COLD bool stoa_read_save(stoa_world *world, stoa_bytes save);

// transfer.c

/// Writes a save, and keeps it until the page sends stoaSaveCopied. Null if it can't.
STOA_COLD stoa_bytes stoa_offer_save(stoa_world *world);
STOA_EXTERN_BUNDLE(stoa_save_transfer);

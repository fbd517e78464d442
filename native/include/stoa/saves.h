// A world is a value. A checkpoint is an exact copy of it in memory, and a save is bytes that any later build can load.
//
// Game code runs in the middle of a step, when the world is half changed. So what it asks for here is done at the end
// of the running step or command, in the order of asking. Outside those it is done at once, and in an edit, as the next
// advance begins.
#pragma once

#include "stoa/kinds.h"

/// The limits of checkpoints and saves.
enum {
    STOA_MAX_REQUESTS = 16,        ///< calls of this header's in one step or command
    STOA_MAX_CHECKPOINTS = 4096,   ///< held at once by the game, and as many again by the page
    STOA_MAX_SAVE_BYTES = 1 << 29, ///< of one save
    STOA_MAX_CHECK_RESTORE = 64,   ///< the ticks that a check of restores can go back
};

/// Takes a checkpoint under a number of the game's choosing, in place of any that has that number. If there is no
/// memory for it, that is the error OUT_OF_MEMORY, and the game goes on with the old one.
void stoa_take_checkpoint(stoa_world *world, uint32_t key);

/// Puts the world back as it was at a checkpoint, which stays held, as do the others. The controls stay as the player
/// has them. No hook runs but each bundle's `on_restore`. A key that has no checkpoint is the error NO_CHECKPOINT.
void stoa_restore_checkpoint(stoa_world *world, uint32_t key);

/// Frees a checkpoint, if there is one.
void stoa_release_checkpoint(stoa_world *world, uint32_t key);

/// A name that has changed since saves were made: that of a component, prefab, kind, scene, system, behaviour,
/// coroutine or channel, or one like "Health.hp" for a column, a struct's member, an enum's value or a table's row.
struct stoa_rename {
    const char *from, *to;
    uint32_t before; ///< it holds only for saves whose `.save_version` was lower; zero for all
};

/// The list for `.renames`, oldest first: `STOA_RENAMES(("Orc", "Goblin"), ("Health.hp", "Health.points", .before =
/// 2))`.
#define STOA_RENAMES(...) ((const struct stoa_rename[]){STOA_MAP_(STOA_RENAME_, ~, __VA_ARGS__){0}})

/// From a kind's `.save`, adds bytes to what the save has of an object or a scratch. Its `.load` gets them all at once.
void stoa_save_bytes(stoa_world *world, const void *bytes, size_t size);

/// For a host, outside any step: the world as a save. Give its `data` to stoa_release(). Null if it can't be saved.
stoa_bytes stoa_save_world(stoa_world *world);

/// For a host, outside any step: replaces the world with a save's. No hook runs but each bundle's `on_load`. If the
/// save is refused, the world is as it was.
bool stoa_load_world(stoa_world *world, stoa_bytes save);

#define STOA_RENAME_(unused, names) STOA_RENAME_NOW_ names
#define STOA_RENAME_NOW_(old, ...) {.from = old, .to = __VA_ARGS__},

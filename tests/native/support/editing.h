// A world that is kept open for edits, so that a test can spawn and write between settles and steps.
#pragma once

#include "support/check.h"

/// A started world, inside an edit.
static inline stoa_world *open_edit(const stoa_bundle *game) {
    stoa_world *world = open_world(game);
    stoa_edit_begin(world);
    return world;
}

/// Settles, and goes on editing.
static inline void settle(stoa_world *world) {
    stoa_edit_end(world);
    stoa_edit_begin(world);
}

/// Settles, takes steps, and goes on editing.
static inline void take_steps(stoa_world *world, int count) {
    stoa_edit_end(world);
    for (int i = 0; i < count; i++) stoa_step(world);
    stoa_edit_begin(world);
}

/// Settles, checks that the world is sound, and destroys it.
static inline void close_edit(stoa_world *world) {
    stoa_edit_end(world);
    close_world(world);
}

/// The newest snapshot. `held` is null at first, and then what the last call left in it.
static inline const stoa_snapshot *newest(stoa_world *world, const stoa_snapshot **held) {
    return *held = stoa_snapshot_take(stoa_world_link(world), *held);
}

/// Why no world can be made of a game.
static inline stoa_error refusal(const stoa_bundle *game) {
    stoa_error error;
    CHECK(!stoa_world_create(&(stoa_world_desc){.game = game}, &error));
    return error;
}

/// The bundle with these members is refused, with this code and a message that mentions this text.
#define CHECK_REFUSED(code, mention, ...) \
    check_error(__FILE__, __LINE__, refusal(&(stoa_bundle){__VA_ARGS__}), STOA_ERROR_##code, mention)

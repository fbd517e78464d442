// The core: an ECS that knows no game. Its parts are base, reflect, storage, schedule and snapshot, and each uses only
// those before it.
#pragma once

#include "snapshot/snapshot.h"

/// An empty world, in which nothing is declared. Null, with the cause in `error`, if there can be none.
STOA_COLD stoa_world *stoa_core_create(const stoa_world_desc *desc, stoa_error *error);
/// Mounts the systems and runs the start hooks. It leaves the world busy, for the first advance to end.
STOA_COLD void stoa_core_start(stoa_world *world);
/// Runs the stop hooks, if the world has started and not halted, and returns whether it had. Nothing can load after it.
STOA_COLD bool stoa_core_stop(stoa_world *world);
/// Unmounts what a stopped world has left, and frees its entities and resources.
STOA_COLD void stoa_core_empty(stoa_world *world);
/// Frees a world that has been emptied.
STOA_COLD void stoa_core_free(stoa_world *world);

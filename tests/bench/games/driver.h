// Drives a benchmark's game. Each step is a whole advance, with its settles and its snapshot, which a reader then
// takes.
#pragma once

#include "export.h"

#include "../../../native/host/sim/pool.h"
#include "stoa/protocol/link.h"
#include "stoa/stoa.h"

static stoa_world *bench_world;
static const stoa_snapshot *held;

static inline void open_world(const stoa_bundle *game) {
    bench_world = stoa_world_create(&(stoa_world_desc){.game = game, .threads.run = stoa_pool_run}, NULL);
}

void EXPORT(open_script)(const stoa_bundle *game) {
    open_world(game);
}

void EXPORT(stoa_steps)(uint32_t count) {
    while (count--) {
        stoa_step(bench_world);
        held = stoa_snapshot_take(stoa_world_link(bench_world), held);
    }
}

uint32_t EXPORT(stoa_ticks)(void) {
    return held->tick;
}

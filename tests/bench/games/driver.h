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

static inline void set_canvas(float width, float height) {
    const float size[] = {width, height, 1};
    stoa_message message = {.size = sizeof size,
                            .type = stoa_message_type_command,
                            .topic = (uint32_t)stoa_command_topic(bench_world, "stoaViewSize")};
    stoa_ring_write(&stoa_world_link(bench_world)->input, &message, size);
}

static inline const void *buffer_named(const char *name) {
    const stoa_buffer_view *buffer = held->buffers;
    while (strcmp(buffer->name, name) != 0) buffer++;
    return buffer->data;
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

double EXPORT(stoa_memory)(void) {
    return held->stats.memory_bytes;
}

#include "crowds.h"

#include "small.h"
#include "stoa/layers.h"

static void cull_crowd_chunk(stoa_world *world, uint32_t index, void *state) {
    (void)world;
    stoa_crowd *crowd = state;
    struct stoa_crowd_chunk *chunk = &crowd->chunks[index];
    chunk->kept = stoa_cull_fours(chunk->shown, chunk->sprites, STOA_CHUNK_ROWS, crowd->painter->sight);
}

static void pack_crowd_chunk(stoa_world *world, uint32_t index, void *state) {
    (void)world;
    const struct stoa_crowd_chunk *chunk = &((const stoa_crowd *)state)->chunks[index];
    stoa_pack_fours(chunk->out, chunk->sprites, STOA_CHUNK_ROWS);
}

STOA_SMALL void stoa_crowd_add(stoa_crowd *crowd, stoa_painter *painter, const stoa_sprite_columns *sprites, float z) {
    struct stoa_crowd_chunk *chunk = &crowd->chunks[crowd->count++];
    crowd->painter = painter;
    chunk->sprites = *sprites;
    chunk->sprites.shown = memcpy(chunk->shown, sprites->shown, sizeof chunk->shown);
    chunk->z = z;
    if (crowd->count == STOA_CROWD_CHUNKS) stoa_crowd_paint(crowd);
}

// Culling comes first for all, so that each chunk's place in the list is known, and the same on any number of threads.
STOA_SMALL void stoa_crowd_paint(stoa_crowd *crowd) {
    stoa_painter *painter = crowd->painter;
    uint32_t count = crowd->count, total = 0;
    if (!count) return;
    crowd->count = 0;
    for (uint32_t i = 0; i < count; i++) crowd->chunks[i].kept = 0; // for a spread that fails to start
    stoa_spread(painter->world, count, cull_crowd_chunk, crowd);
    for (uint32_t i = 0; i < count; i++) total += crowd->chunks[i].kept;
    if (!total || !stoa_painter_reserve(painter, total, count)) return;
    for (struct stoa_crowd_chunk *chunk = crowd->chunks; chunk < crowd->chunks + count; chunk++) {
        chunk->out = painter->instances + painter->instance_count;
        if (!chunk->kept) continue;
        stoa_painter_mark(painter, stoa_order_of(chunk->z, 0, STOA_RANK_ADD, 0, 0), chunk->kept, 0, NULL);
    }
    stoa_spread(painter->world, count, pack_crowd_chunk, crowd);
}

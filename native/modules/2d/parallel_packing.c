#include "parallel_packing.h"

#include "small.h"
#include "stoa/layers.h"

static void cull_queued_chunk(stoa_world *world, uint32_t index, void *state) {
    (void)world;
    stoa_pack_queue *queue = state;
    struct stoa_queued_chunk *chunk = &queue->chunks[index];
    chunk->kept = stoa_cull_fours(chunk->shown, chunk->sprites, STOA_CHUNK_ROWS, queue->painter->bounds);
}

static void pack_queued_chunk(stoa_world *world, uint32_t index, void *state) {
    (void)world;
    const struct stoa_queued_chunk *chunk = &((const stoa_pack_queue *)state)->chunks[index];
    stoa_pack_fours(chunk->out, chunk->sprites, STOA_CHUNK_ROWS);
}

STOA_SMALL void stoa_pack_queue_add(stoa_pack_queue *queue, stoa_painter *painter, const stoa_sprite_columns *sprites,
                                    float z) {
    struct stoa_queued_chunk *chunk = &queue->chunks[queue->count++];
    queue->painter = painter;
    chunk->sprites = *sprites;
    chunk->sprites.shown = memcpy(chunk->shown, sprites->shown, sizeof chunk->shown);
    chunk->z = z;
    if (queue->count == STOA_PACK_QUEUE_CHUNKS) stoa_pack_queue_flush(queue);
}

// Culling comes first for all, so that each chunk's place in the list is known, and the same on any number of threads.
STOA_SMALL void stoa_pack_queue_flush(stoa_pack_queue *queue) {
    stoa_painter *painter = queue->painter;
    uint32_t count = queue->count, total = 0;
    if (!count) return;
    queue->count = 0;
    for (uint32_t i = 0; i < count; i++) queue->chunks[i].kept = 0; // for a spread that fails to start
    stoa_spread(painter->world, count, cull_queued_chunk, queue);
    for (uint32_t i = 0; i < count; i++) total += queue->chunks[i].kept;
    if (!total || !stoa_painter_reserve(painter, total, count)) return;
    for (struct stoa_queued_chunk *chunk = queue->chunks; chunk < queue->chunks + count; chunk++) {
        chunk->out = painter->instances + painter->instance_count;
        if (!chunk->kept) continue;
        stoa_painter_add(painter, stoa_order_of(chunk->z, 0, STOA_RANK_ADD, 0, 0), chunk->kept, 0, NULL);
    }
    stoa_spread(painter->world, count, pack_queued_chunk, queue);
}

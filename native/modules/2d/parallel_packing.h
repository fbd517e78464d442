// Full chunks of sprites that each sort as one thing. They are queued, and then culled and packed on all threads.
#pragma once

#include "painter.h"

enum {
    STOA_PACK_QUEUE_CHUNKS = 32 ///< few enough that packing finds in the cache what culling read
};

/// The chunks that wait. Starts as zero.
typedef struct stoa_pack_queue {
    stoa_painter *painter;
    uint32_t count;
    struct stoa_queued_chunk {
        stoa_sprite_columns sprites;
        float z;
        uint32_t kept;
        stoa_draw_instance *out;
        stoa_words_u1 shown[STOA_CHUNK_ROWS / 64];
    } chunks[STOA_PACK_QUEUE_CHUNKS];
} stoa_pack_queue;

/// Queues a full chunk of added light at one z. Its columns, but for `shown`, must last until it is painted.
void stoa_pack_queue_add(stoa_pack_queue *queue, stoa_painter *painter, const stoa_sprite_columns *sprites, float z);

/// Paints the chunks that wait.
void stoa_pack_queue_flush(stoa_pack_queue *queue);

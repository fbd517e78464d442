// Full chunks of sprites that each sort as one thing. They are put by, and then culled and packed on all threads.
#pragma once

#include "painter.h"

enum {
    STOA_CROWD_CHUNKS = 32 ///< few enough that packing finds in the cache what culling read
};

/// The chunks that wait. Starts as zero.
typedef struct stoa_crowd {
    stoa_painter *painter;
    uint32_t count;
    struct stoa_crowd_chunk {
        stoa_sprite_columns sprites;
        float z;
        uint32_t kept;
        stoa_draw_instance *out;
        stoa_words_u1 shown[STOA_CHUNK_ROWS / 64];
    } chunks[STOA_CROWD_CHUNKS];
} stoa_crowd;

/// Puts by a full chunk of added light at one z. Its columns, but for `shown`, must last until it is painted.
void stoa_crowd_add(stoa_crowd *crowd, stoa_painter *painter, const stoa_sprite_columns *sprites, float z);

/// Paints the chunks that wait.
void stoa_crowd_paint(stoa_crowd *crowd);

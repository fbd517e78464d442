// What is worked out for a chunk of sprites before it is culled. A feature that few sprites use has a loop of its own,
// so that the other loops do four rows at a time.
#pragma once

#include "frames.h"
#include "painter.h"

/// A frame that a walk has met. Working one out takes divisions, and most sprites share a few.
typedef struct stoa_known_frame {
    uint32_t key;   ///< the texture and frame
    uint32_t state; ///< the draw state that its sprites share
    uint32_t flags; ///< of the enumeration below
    stoa_frame region;
} stoa_known_frame;

enum {
    STOA_KNOWN_FRAMES = 512,
    STOA_FRAME_OFF_CENTRE = 1, ///< it has a pivot, or is trimmed
    STOA_FRAME_ROTATED = 2,
};

/// The scratch of one walk.
typedef struct stoa_sprite_rows {
    float width[STOA_CHUNK_ROWS], height[STOA_CHUNK_ROWS];    ///< unscaled, and negative if flipped
    float pivot_x[STOA_CHUNK_ROWS], pivot_y[STOA_CHUNK_ROWS]; ///< of what is left of a trimmed frame
    float x[2][STOA_CHUNK_ROWS], y[2][STOA_CHUNK_ROWS];       ///< the centre, now and before
    uint32_t look[STOA_CHUNK_ROWS], blend[STOA_CHUNK_ROWS];
    stoa_words_u1 shown[STOA_CHUNK_ROWS / 64], kept[STOA_CHUNK_ROWS / 64];
    stoa_known_frame frames[STOA_KNOWN_FRAMES];
} stoa_sprite_rows;

/// The columns that say what a chunk's rows show.
typedef struct stoa_image_columns {
    const uint16_t *texture, *frame;
    const PixelRect *source;
    const Borders *slice;
    const float *width, *height, *pivot_x, *pivot_y;
} stoa_image_columns;

/// Comes before a walk.
void stoa_forget_frames(stoa_sprite_rows *rows);

/// Sizes the rows by their frames, and gives each the draw state of its frame or shape in `states`. The painter needs
/// room for one state for each. Returns the flags that any of the frames has.
uint32_t stoa_size_rows(stoa_painter *painter, stoa_sprite_rows *rows, const stoa_image_columns *images,
                        uint32_t *states, uint32_t count);

/// Then corrects the sizes for source rectangles, borders and trimming, and fills in the pivots.
void stoa_trim_rows(stoa_painter *painter, stoa_sprite_rows *rows, const stoa_image_columns *images, uint32_t count);

/// The trimmed quad of one row that has a texture.
stoa_quad stoa_row_quad(stoa_painter *painter, stoa_sprite_rows *rows, const stoa_image_columns *images, uint32_t row);

/// Fills in `look` and `blend`.
void stoa_unpack_looks(stoa_sprite_rows *rows, const uint16_t *texture, const stoa_words_u2 *shape,
                       const stoa_words_u2 *blend, const stoa_words_u1 *filter, uint32_t count);

// Draws a stoa_draw_list with WebGL2.
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stdint.h>

#include "sprite_program.h"
#include "stoa/protocol/draw_list.h"
#include "stream.h"
#include "text.h"

/// The size of what is drawn on.
typedef struct stoa_surface {
    int width, height; ///< In device pixels.
    float pixel_ratio; ///< Device pixels to a CSS pixel.
} stoa_surface;

/// The GL objects, and the list that they hold. Starts as zero.
typedef struct stoa_renderer {
    stoa_sprite_program plain, detailed;
    stoa_text_renderer text;
    stoa_stream instances, details;
    stoa_draw_list list;      ///< Zero while there is nothing to draw.
    stoa_draw_view *views;    ///< A copy of the list's.
    stoa_draw_batch *batches; ///< Likewise.
    uint32_t sprite_calls;    ///< Draw calls since the frame began, besides the text's.
} stoa_renderer;

/// Makes the GL objects, at the start and after a lost context. On failure, sets SDL's error.
bool stoa_renderer_start(stoa_renderer *renderer);

/// Takes in the list of `size` bytes at `address` in the simulation's memory. A list that is not
/// well formed is refused, and leaves nothing to draw.
bool stoa_renderer_load(stoa_renderer *renderer, uint32_t address, uint32_t size);

/// Draws the loaded list, `alpha` of the way from its previous poses to its current ones.
/// Returns the number of draw calls that this took.
uint32_t stoa_renderer_draw(stoa_renderer *renderer, stoa_surface surface, float alpha);

/// Frees everything.
void stoa_renderer_stop(stoa_renderer *renderer);

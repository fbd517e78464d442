// The GL side of text: a texture that holds tiles of labels, and the quads that show them.
#pragma once

#include <GLES3/gl3.h>

#include "text_cache.h"

/// One tile on the screen, as web/runtime/display/shaders/text.vert reads it. A label's pixel (x, y) is at origin + x *
/// right + y * down.
typedef struct stoa_text_quad {
    float right[2], down[2], origin[2]; ///< In clip space.
    float texel[2];                     ///< Where the tile's top left corner is in the atlas.
    float tile[4];                      ///< Left, top, right and bottom, in the label's pixels.
    uint32_t tint, outline_tint;
    uint32_t pictures; ///< How far below in the atlas the copy with black letters is, or zero.
    uint32_t covers;   ///< Zero to add light.
} stoa_text_quad;

enum {
    STOA_TEXT_QUADS = 2048 ///< The most in one draw call.
};

/// Starts as zero, and makes its GL objects when it is first bound.
typedef struct stoa_text_atlas {
    GLuint vertex_array, buffer, texture;
    int tallest;
    stoa_text_cache cache;
    uint32_t draw_calls;
    uint32_t quad_count;
    stoa_text_quad quads[STOA_TEXT_QUADS];
} stoa_text_atlas;

/// Binds the texture and the quads, for the calls below.
void stoa_text_atlas_bind(stoa_text_atlas *atlas);

/// Finds a place for a spot of its width and height. It evicts, grows, or draws what waits and starts afresh.
void stoa_text_atlas_place(stoa_text_atlas *atlas, stoa_atlas_spot *spot);

/// Queues a quad.
void stoa_text_atlas_queue(stoa_text_atlas *atlas, const stoa_text_quad *quad);

/// Draws the quads that wait.
void stoa_text_atlas_flush(stoa_text_atlas *atlas);

/// Drops the cache and the names of the GL objects, which a lost context has taken with it.
void stoa_text_atlas_forget(stoa_text_atlas *atlas);

/// Frees everything.
void stoa_text_atlas_stop(stoa_text_atlas *atlas);

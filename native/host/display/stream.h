// Keeps a copy of a draw list's instances or details on the GPU, and uploads only what that copy lacks.
//
// Uploads go to a buffer, and the GPU copies the rows that changed to a texture of four words to a texel, which the
// vertex shader reads. Instanced attributes would need no texture, but software WebGL draws each instance separately.
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stdint.h>

#include "stoa/protocol/draw_list.h"

/// A GL buffer that grows.
typedef struct stoa_gl_buffer {
    GLuint name;
    uint32_t capacity; ///< In bytes.
} stoa_gl_buffer;

typedef struct stoa_stream {
    stoa_gl_buffer front; ///< Holds the table.
    stoa_gl_buffer back;  ///< Takes over when segments move, since GL cannot copy a range onto part of itself.
    GLuint staging;       ///< Gathers the ranges of a load that has several.
    GLuint texture;       ///< Has the same bytes as `front`.
    uint32_t unit;
    uint32_t texture_rows;
    uint32_t stale_from, stale_to; ///< The bytes in which the texture is behind, during a load.
    uint32_t stride;               ///< The bytes in one item.
    stoa_draw_segment *segments;   ///< Those that `front` holds.
    uint32_t segment_count;
} stoa_stream;

/// Makes the GL objects, at the start and after a lost context. The stream starts as zero.
void stoa_stream_start(stoa_stream *stream, uint32_t stride, uint32_t unit);

/// Makes the texture hold the `count` items at `address` in the simulation's memory, whose segments are at
/// `segment_address`. Returns false, and changes nothing, if the segments are not well formed.
bool stoa_stream_load(stoa_stream *stream, uint32_t address, uint32_t count, uint32_t segment_address,
                      uint32_t segment_count);

/// Binds the texture to its unit.
void stoa_stream_bind(const stoa_stream *stream);

/// Frees everything.
void stoa_stream_stop(stoa_stream *stream);

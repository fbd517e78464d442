// The sprite shaders, in two builds: one for plain batches, which does less for each pixel, and one for detailed ones.
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>

#include "lens.h"
#include "stoa/draw_list.h"

/// One build, with its uniforms and its vertex layout.
typedef struct stoa_sprite_program {
    GLuint name, vertex_array;
    GLint alpha, camera, world_to_pixels, pixels_to_clip, absent, missing;
} stoa_sprite_program;

/// Compiles and links. On failure, sets SDL's error.
bool stoa_sprite_program_start(stoa_sprite_program *program, bool detailed);

/// Draws a batch of the matching kind from the buffers that hold the list's instances and details.
/// `shared` is the one detail of a STOA_BATCH_ALIKE.
void stoa_sprite_program_draw(const stoa_sprite_program *program, const stoa_draw_batch *batch, const stoa_lens *lens,
                              GLuint instances, GLuint details, const stoa_draw_detail *shared);

/// Frees the GL objects.
void stoa_sprite_program_stop(stoa_sprite_program *program);

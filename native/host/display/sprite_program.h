// The sprite shaders, in two builds: one for plain batches, which does less for each pixel, and one for detailed ones.
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>

#include "lens.h"
#include "stoa/protocol/draw_list.h"

/// The texture units that hold the list's tables. A batch's images take those before them.
enum {
    STOA_INSTANCE_UNIT = STOA_BATCH_TEXTURES,
    STOA_DETAIL_UNIT,
};

/// One build, with its uniforms.
typedef struct stoa_sprite_program {
    GLuint name;
    GLint first, alpha, camera, world_to_pixels, pixels_to_clip, absent, missing;
} stoa_sprite_program;

/// Compiles and links. On failure, sets SDL's error.
bool stoa_sprite_program_start(stoa_sprite_program *program, bool detailed);

/// Draws a batch of the matching kind.
void stoa_sprite_program_draw(const stoa_sprite_program *program, const stoa_draw_batch *batch, const stoa_lens *lens);

/// Frees the GL objects.
void stoa_sprite_program_stop(stoa_sprite_program *program);

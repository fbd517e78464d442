#include "sprite_program.h"

#include <SDL.h>
#include <stddef.h>
#include <string.h>

#include "page.h"
#include "shaders.h"

enum {
    BOX_ATTRIBUTE,
    PACKED_ATTRIBUTE,
    DETAIL_ATTRIBUTE
};

// A definition may only follow the version line.
static void attach_shader(GLuint program, GLenum stage, const char *source, bool detailed) {
    const char *body = strchr(source, '\n') + 1;
    const char *parts[] = {source, detailed ? "#define DETAILED\n" : "", body};
    const GLint lengths[] = {(GLint)(body - source), (GLint)strlen(parts[1]), (GLint)strlen(body)};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, lengths);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool stoa_sprite_program_start(stoa_sprite_program *program, bool detailed) {
    GLuint name = glCreateProgram();
    attach_shader(name, GL_VERTEX_SHADER, stoa_shader_sprite_vert, detailed);
    attach_shader(name, GL_FRAGMENT_SHADER, stoa_shader_sprite_frag, detailed);
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        glDeleteProgram(name);
        SDL_SetError("the sprite shader did not link: %s", log);
        return false;
    }
    *program = (stoa_sprite_program){
        .name = name,
        .alpha = glGetUniformLocation(name, "u_alpha"),
        .camera = glGetUniformLocation(name, "u_camera"),
        .world_to_pixels = glGetUniformLocation(name, "u_world_to_pixels"),
        .pixels_to_clip = glGetUniformLocation(name, "u_pixels_to_clip"),
        .absent = glGetUniformLocation(name, "u_absent"),
        .missing = glGetUniformLocation(name, "u_missing"),
    };
    if (detailed) {
        glUseProgram(name);
        glUniform1iv(glGetUniformLocation(name, "u_textures"), STOA_BATCH_TEXTURES,
                     (const GLint[STOA_BATCH_TEXTURES]){0, 1, 2, 3, 4, 5, 6, 7});
    }
    glGenVertexArrays(1, &program->vertex_array);
    glBindVertexArray(program->vertex_array);
    GLuint last = detailed ? DETAIL_ATTRIBUTE : PACKED_ATTRIBUTE;
    for (GLuint attribute = BOX_ATTRIBUTE; attribute <= last; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    return true;
}

void stoa_sprite_program_stop(stoa_sprite_program *program) {
    glDeleteVertexArrays(1, &program->vertex_array);
    glDeleteProgram(program->name);
}

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers.
}

static void bind_textures(const stoa_sprite_program *program, const stoa_draw_batch *batch) {
    GLuint absent = 0;
    GLuint missing = 0;
    for (uint32_t slot = 0; slot < STOA_BATCH_TEXTURES; slot++) {
        stoa_texture_state state = stoa_page_bind_texture(slot, batch->textures[slot]);
        absent |= (GLuint)(state == STOA_TEXTURE_ABSENT) << slot;
        missing |= (GLuint)(state == STOA_TEXTURE_MISSING) << slot;
    }
    glUniform1ui(program->absent, absent);
    glUniform1ui(program->missing, missing);
}

void stoa_sprite_program_draw(const stoa_sprite_program *program, const stoa_draw_batch *batch, const stoa_lens *lens,
                              GLuint instances, GLuint details, const stoa_draw_detail *shared) {
    glUseProgram(program->name);
    glUniform1f(program->alpha, lens->alpha);
    glUniform2f(program->camera, lens->camera[0], lens->camera[1]);
    glUniform2f(program->world_to_pixels, lens->world_to_pixels[0], lens->world_to_pixels[1]);
    glUniform2f(program->pixels_to_clip, lens->pixels_to_clip[0], lens->pixels_to_clip[1]);

    // WebGL2 has no base instance, so each batch points the attributes at its own run.
    const GLsizei stride = sizeof(stoa_draw_instance);
    size_t start = batch->first_instance * sizeof(stoa_draw_instance);
    glBindVertexArray(program->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    glVertexAttribPointer(BOX_ATTRIBUTE, 4, GL_FLOAT, GL_FALSE, stride, buffer_offset(start));
    glVertexAttribIPointer(PACKED_ATTRIBUTE, 4, GL_UNSIGNED_INT, stride,
                           buffer_offset(start + offsetof(stoa_draw_instance, back_x)));
    if (batch->kind == STOA_BATCH_ALIKE) {
        // A constant rather than a large divisor, which some drivers can only emulate.
        glDisableVertexAttribArray(DETAIL_ATTRIBUTE);
        glVertexAttribI4ui(DETAIL_ATTRIBUTE, shared->label[0], shared->label[1], shared->label[2], shared->label[3]);
    } else if (batch->kind == STOA_BATCH_DETAILED) {
        glEnableVertexAttribArray(DETAIL_ATTRIBUTE);
        glBindBuffer(GL_ARRAY_BUFFER, details);
        glVertexAttribIPointer(DETAIL_ATTRIBUTE, 4, GL_UNSIGNED_INT, sizeof(stoa_draw_detail),
                               buffer_offset(batch->first_detail * sizeof(stoa_draw_detail)));
    }
    if (batch->kind != STOA_BATCH_PLAIN) bind_textures(program, batch);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->instance_count);
}

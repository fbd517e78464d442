#include "sprite_program.h"

#include <SDL.h>
#include <string.h>

#include "page.h"
#include "shaders.h"

enum {
    CORNERS = 6 // of a sprite's two triangles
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
        .first = glGetUniformLocation(name, "u_first"),
        .alpha = glGetUniformLocation(name, "u_alpha"),
        .camera = glGetUniformLocation(name, "u_camera"),
        .world_to_pixels = glGetUniformLocation(name, "u_world_to_pixels"),
        .pixels_to_clip = glGetUniformLocation(name, "u_pixels_to_clip"),
        .absent = glGetUniformLocation(name, "u_absent"),
        .missing = glGetUniformLocation(name, "u_missing"),
    };
    glUseProgram(name);
    glUniform1iv(glGetUniformLocation(name, "u_instances"), 1, &(const GLint){STOA_INSTANCE_UNIT});
    if (detailed) {
        glUniform1iv(glGetUniformLocation(name, "u_details"), 1, &(const GLint){STOA_DETAIL_UNIT});
        glUniform1iv(glGetUniformLocation(name, "u_textures"), STOA_BATCH_TEXTURES,
                     (const GLint[STOA_BATCH_TEXTURES]){0, 1, 2, 3, 4, 5, 6, 7});
    }
    return true;
}

void stoa_sprite_program_stop(stoa_sprite_program *program) {
    glDeleteProgram(program->name);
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

void stoa_sprite_program_draw(const stoa_sprite_program *program, const stoa_draw_batch *batch, const stoa_lens *lens) {
    glUseProgram(program->name);
    glUniform1f(program->alpha, lens->alpha);
    glUniform2f(program->camera, lens->camera[0], lens->camera[1]);
    glUniform2f(program->world_to_pixels, lens->world_to_pixels[0], lens->world_to_pixels[1]);
    glUniform2f(program->pixels_to_clip, lens->pixels_to_clip[0], lens->pixels_to_clip[1]);
    glUniform2i(program->first, (GLint)batch->first_instance, (GLint)batch->first_detail);
    if (batch->kind == STOA_BATCH_DETAILED) bind_textures(program, batch);
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(batch->instance_count * CORNERS));
}

#include "renderer.h"

#include <SDL.h>
#include <stddef.h>
#include <stdlib.h>

#include "page.h"
#include "shaders.h"
#include "stoa/math.h"

enum {
    BOX_ATTRIBUTE,
    PACKED_ATTRIBUTE
};

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool stoa_renderer_start(stoa_renderer *renderer) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, stoa_shader_sprite_vert);
    attach_shader(program, GL_FRAGMENT_SHADER, stoa_shader_sprite_frag);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        glDeleteProgram(program);
        SDL_SetError("the sprite shader did not link: %s", log);
        return false;
    }
    renderer->program = program;
    renderer->alpha = glGetUniformLocation(program, "u_alpha");
    renderer->camera = glGetUniformLocation(program, "u_camera");
    renderer->world_to_pixels = glGetUniformLocation(program, "u_world_to_pixels");
    renderer->pixels_to_clip = glGetUniformLocation(program, "u_pixels_to_clip");

    glGenBuffers(1, &renderer->instances);
    glGenVertexArrays(1, &renderer->vertex_array);
    glBindVertexArray(renderer->vertex_array);
    for (GLuint attribute = BOX_ATTRIBUTE; attribute <= PACKED_ATTRIBUTE; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    renderer->instance_capacity = 0;
    renderer->list = (stoa_draw_list){0};
    return true;
}

void stoa_renderer_stop(stoa_renderer *renderer) {
    glDeleteBuffers(1, &renderer->instances);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    glDeleteProgram(renderer->program);
    free(renderer->tables);
    *renderer = (stoa_renderer){0};
}

static bool fits(uint32_t first, uint32_t count, size_t each, uint32_t limit) {
    return first + ((uint64_t)count * each) <= limit;
}

static const stoa_draw_view *views_of(const stoa_renderer *renderer, const stoa_draw_list *list) {
    return (const void *)(renderer->tables + list->view_offset);
}

static const stoa_draw_batch *batches_of(const stoa_renderer *renderer, const stoa_draw_list *list) {
    return (const void *)(renderer->tables + list->batch_offset);
}

// A game can write this buffer itself, so nothing in it is trusted.
static bool copy_tables(stoa_renderer *renderer, const stoa_draw_list *list, uint32_t address, uint32_t size) {
    uint32_t end = list->instance_offset;
    if (!fits(end, list->instance_count, sizeof(stoa_draw_instance), size) ||
        !fits(list->view_offset, list->view_count, sizeof(stoa_draw_view), end) ||
        !fits(list->batch_offset, list->batch_count, sizeof(stoa_draw_batch), end)) {
        return false;
    }
    if (end > renderer->table_capacity) {
        unsigned char *larger = realloc(renderer->tables, end);
        if (!larger) {
            return false;
        }
        renderer->tables = larger;
        renderer->table_capacity = end;
    }
    stoa_page_copy(renderer->tables, address, end);

    bool sound = true;
    for (uint32_t i = 0; i < list->view_count; i++) {
        const stoa_draw_view *view = &views_of(renderer, list)[i];
        sound = sound && fits(view->first_batch, view->batch_count, 1, list->batch_count);
    }
    for (uint32_t i = 0; i < list->batch_count; i++) {
        const stoa_draw_batch *batch = &batches_of(renderer, list)[i];
        sound = sound && fits(batch->first_instance, batch->instance_count, 1, list->instance_count);
    }
    return sound;
}

bool stoa_renderer_load(stoa_renderer *renderer, uint32_t address, uint32_t size) {
    renderer->list = (stoa_draw_list){0};
    stoa_draw_list list;
    if (size < sizeof list) {
        return size == 0;
    }
    stoa_page_copy(&list, address, sizeof list);
    if (!copy_tables(renderer, &list, address, size)) {
        return false;
    }
    uint32_t bytes = list.instance_count * (uint32_t)sizeof(stoa_draw_instance);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instances);
    if (bytes > renderer->instance_capacity) {
        renderer->instance_capacity = bytes + (bytes / 4);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)renderer->instance_capacity, NULL, GL_DYNAMIC_DRAW);
    }
    if (bytes > 0) {
        stoa_page_upload(address + list.instance_offset, bytes);
    }
    renderer->list = list;
    return true;
}

static void clear(uint32_t colour) {
    glClearColor((float)(colour >> 24U) / 255, (float)((colour >> 16U) & 0xFFU) / 255,
                 (float)((colour >> 8U) & 0xFFU) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void aim_camera(const stoa_renderer *renderer, const stoa_draw_view *view, stoa_surface area, float alpha) {
    const stoa_draw_camera *from = &view->previous_camera;
    const stoa_draw_camera *to = &view->camera;
    float width = (float)area.width;
    float height = (float)area.height;
    float scale =
        stoa_lerp(from->zoom, to->zoom, alpha) * area.pixel_ratio *
        stoa_fit_scale(view->design_width, view->design_height, width / area.pixel_ratio, height / area.pixel_ratio);
    float angle = from->rotation + stoa_wrap_angle(to->rotation - from->rotation) * alpha;
    glUniform2f(renderer->camera, stoa_lerp(from->x, to->x, alpha), stoa_lerp(from->y, to->y, alpha));
    glUniform2f(renderer->world_to_pixels, stoa_cos(angle) * scale, -stoa_sin(angle) * scale);
    glUniform2f(renderer->pixels_to_clip, 2 / width, 2 / height);
}

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers.
}

// WebGL2 has no base instance, so each batch points the attributes at its own run.
static void draw_batch(stoa_draw_batch batch) {
    const GLsizei stride = sizeof(stoa_draw_instance);
    size_t start = batch.first_instance * sizeof(stoa_draw_instance);
    glVertexAttribPointer(BOX_ATTRIBUTE, 4, GL_FLOAT, GL_FALSE, stride, buffer_offset(start));
    glVertexAttribIPointer(PACKED_ATTRIBUTE, 4, GL_UNSIGNED_INT, stride,
                           buffer_offset(start + offsetof(stoa_draw_instance, back_x)));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch.instance_count);
}

static int pixel_at(float fraction, int extent) {
    return (int)stoa_round(fraction * (float)extent);
}

static void draw_view(const stoa_renderer *renderer, const stoa_draw_view *view, stoa_surface surface, float alpha) {
    int left = pixel_at(view->left, surface.width);
    int bottom = pixel_at(view->bottom, surface.height);
    stoa_surface area = {
        .width = pixel_at(view->left + view->width, surface.width) - left,
        .height = pixel_at(view->bottom + view->height, surface.height) - bottom,
        .pixel_ratio = surface.pixel_ratio,
    };
    if (area.width <= 0 || area.height <= 0) {
        return;
    }
    glViewport(left, bottom, area.width, area.height);
    glScissor(left, bottom, area.width, area.height);
    if (view->background & 0xFFU) {
        clear(view->background);
    }
    aim_camera(renderer, view, area, alpha);
    for (uint32_t i = 0; i < view->batch_count; i++) {
        draw_batch(batches_of(renderer, &renderer->list)[view->first_batch + i]);
    }
}

void stoa_renderer_draw(const stoa_renderer *renderer, stoa_surface surface, float alpha) {
    clear(0);
    glUseProgram(renderer->program);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instances);
    glUniform1f(renderer->alpha, alpha);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    for (uint32_t i = 0; i < renderer->list.view_count; i++) {
        draw_view(renderer, &views_of(renderer, &renderer->list)[i], surface, alpha);
    }
    glDisable(GL_SCISSOR_TEST);
}

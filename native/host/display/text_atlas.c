#include "text_atlas.h"

#include <stddef.h>

enum {
    FLOAT_ATTRIBUTES = 3,
    ATTRIBUTE_BYTES = 16
};

static void resize(stoa_text_atlas *atlas, int height) {
    atlas->cache.height = height;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, STOA_ATLAS_WIDTH, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

static void describe_quads(void) {
    for (GLuint attribute = 0; attribute <= FLOAT_ATTRIBUTES; attribute++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers.
        const void *offset = (const void *)((size_t)attribute * ATTRIBUTE_BYTES);
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
        if (attribute < FLOAT_ATTRIBUTES) {
            glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(stoa_text_quad), offset);
        } else {
            glVertexAttribIPointer(attribute, 4, GL_UNSIGNED_INT, sizeof(stoa_text_quad), offset);
        }
    }
}

void stoa_text_atlas_bind(stoa_text_atlas *atlas) {
    bool first = !atlas->texture;
    if (first) {
        glGenVertexArrays(1, &atlas->vertex_array);
        glGenBuffers(1, &atlas->buffer);
        glGenTextures(1, &atlas->texture);
    }
    glBindVertexArray(atlas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, atlas->buffer);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    if (first) {
        describe_quads();
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &atlas->tallest);
        if (atlas->tallest > STOA_ATLAS_LAST_HEIGHT) atlas->tallest = STOA_ATLAS_LAST_HEIGHT;
        resize(atlas, STOA_ATLAS_FIRST_HEIGHT);
    }
}

void stoa_text_atlas_place(stoa_text_atlas *atlas, stoa_atlas_spot *spot) {
    stoa_text_cache *cache = &atlas->cache;
    if (stoa_text_cache_place(cache, spot)) return;
    bool may_grow = cache->height * 2 <= atlas->tallest;
    bool crowded = stoa_text_cache_sweep(cache) > 0.5f;
    if (!(crowded && may_grow) && stoa_text_cache_place(cache, spot)) return;

    // One frame may show more text than the largest atlas holds. It is then slow, but whole.
    stoa_text_atlas_flush(atlas);
    stoa_text_cache_clear(cache);
    if (crowded && may_grow) resize(atlas, cache->height * 2);
    spot->x = spot->y = 0;
}

void stoa_text_atlas_queue(stoa_text_atlas *atlas, const stoa_text_quad *quad) {
    if (atlas->quad_count == STOA_TEXT_QUADS) stoa_text_atlas_flush(atlas);
    atlas->quads[atlas->quad_count++] = *quad;
}

void stoa_text_atlas_flush(stoa_text_atlas *atlas) {
    if (!atlas->quad_count) return;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(atlas->quad_count * sizeof *atlas->quads), atlas->quads, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)atlas->quad_count);
    atlas->draw_calls++;
    atlas->quad_count = 0;
}

void stoa_text_atlas_forget(stoa_text_atlas *atlas) {
    stoa_text_cache_clear(&atlas->cache);
    atlas->texture = 0;
}

void stoa_text_atlas_stop(stoa_text_atlas *atlas) {
    if (atlas->texture) {
        glDeleteTextures(1, &atlas->texture);
        glDeleteBuffers(1, &atlas->buffer);
        glDeleteVertexArrays(1, &atlas->vertex_array);
    }
    stoa_text_atlas_forget(atlas);
}

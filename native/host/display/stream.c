#include "stream.h"

#include <stdlib.h>

#include "page.h"

enum {
    NOT_HELD = -1
};

void stoa_stream_start(stoa_stream *stream, uint32_t stride) {
    free(stream->pieces);
    *stream = (stoa_stream){.stride = stride};
    glGenBuffers(1, &stream->front.name);
    glGenBuffers(1, &stream->back.name);
}

void stoa_stream_stop(stoa_stream *stream) {
    glDeleteBuffers(1, &stream->front.name);
    glDeleteBuffers(1, &stream->back.name);
    free(stream->pieces);
}

static bool in_order(const stoa_draw_piece *pieces, uint32_t piece_count, uint32_t count) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < piece_count; i++) {
        if (pieces[i].first < end) return false;
        end = (uint64_t)pieces[i].first + pieces[i].count;
    }
    return end <= count;
}

// Sets `sources` to where the front buffer has each piece, and returns whether any of them lies elsewhere in the table.
static bool locate(const stoa_stream *stream, const stoa_draw_piece *pieces, uint32_t piece_count, int32_t *sources) {
    bool moved = false;
    uint32_t next = 0; // Pieces mostly keep their order, so each search goes on from the last find.
    for (uint32_t i = 0; i < piece_count; i++) {
        sources[i] = NOT_HELD;
        for (uint32_t tried = 0; tried < stream->piece_count && sources[i] == NOT_HELD; tried++) {
            const stoa_draw_piece *held = &stream->pieces[next++ % stream->piece_count];
            if (held->stamp != pieces[i].stamp || held->count != pieces[i].count) continue;
            sources[i] = (int32_t)held->first;
            moved |= held->first != pieces[i].first;
        }
    }
    return moved;
}

static void upload(const stoa_stream *stream, uint32_t address, uint32_t first, uint32_t end) {
    uint32_t offset = first * stream->stride;
    if (end > first) stoa_page_upload(offset, address + offset, (end - first) * stream->stride);
}

bool stoa_stream_load(stoa_stream *stream, uint32_t address, uint32_t count, uint32_t piece_address,
                      uint32_t piece_count) {
    static int32_t sources[STOA_DRAW_PIECES];
    stoa_draw_piece *pieces = piece_count <= STOA_DRAW_PIECES ? calloc(piece_count + 1, sizeof *pieces) : NULL;
    if (pieces) stoa_page_copy(pieces, piece_address, piece_count * sizeof *pieces);
    if (!pieces || !in_order(pieces, piece_count, count)) {
        free(pieces);
        return false;
    }

    const uint32_t stride = stream->stride, bytes = count * stride;
    bool moved = locate(stream, pieces, piece_count, sources);
    bool swapping = moved || bytes > stream->front.capacity;
    if (swapping) {
        stoa_gl_buffer old = stream->front;
        stream->front = stream->back;
        stream->back = old;
        glBindBuffer(GL_COPY_READ_BUFFER, old.name);
    }
    glBindBuffer(GL_ARRAY_BUFFER, stream->front.name);
    if (bytes > stream->front.capacity) {
        stream->front.capacity = bytes + (bytes / 4);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stream->front.capacity, NULL, GL_DYNAMIC_DRAW);
    }

    uint32_t done = 0;
    for (uint32_t i = 0; i < piece_count; i++) {
        if (sources[i] == NOT_HELD) continue;
        upload(stream, address, done, pieces[i].first);
        done = pieces[i].first + pieces[i].count;
        if (!swapping) continue;
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, (GLintptr)((uint32_t)sources[i] * stride),
                            (GLintptr)(pieces[i].first * stride), (GLsizeiptr)(pieces[i].count * stride));
    }
    upload(stream, address, done, count);

    free(stream->pieces);
    stream->pieces = pieces;
    stream->piece_count = piece_count;
    return true;
}

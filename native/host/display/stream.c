#include "stream.h"

#include <stdlib.h>

#include "page.h"

enum {
    NOT_HELD = -1,
    ROW_TEXELS = 2048, // The widest that every device allows. sprite.vert knows it too.
    ROW_BYTES = ROW_TEXELS * 16,
};

void stoa_stream_start(stoa_stream *stream, uint32_t stride, uint32_t unit) {
    free(stream->segments);
    *stream = (stoa_stream){.stride = stride, .unit = unit};
    glGenBuffers(1, &stream->front.name);
    glGenBuffers(1, &stream->back.name);
    glGenBuffers(1, &stream->staging);
    glGenTextures(1, &stream->texture);
}

void stoa_stream_bind(const stoa_stream *stream) {
    glActiveTexture(GL_TEXTURE0 + stream->unit);
    glBindTexture(GL_TEXTURE_2D, stream->texture);
}

void stoa_stream_stop(stoa_stream *stream) {
    glDeleteTextures(1, &stream->texture);
    glDeleteBuffers(1, &stream->front.name);
    glDeleteBuffers(1, &stream->back.name);
    glDeleteBuffers(1, &stream->staging);
    free(stream->segments);
}

static bool in_order(const stoa_draw_segment *segments, uint32_t segment_count, uint32_t count) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < segment_count; i++) {
        if (segments[i].first < end) return false;
        end = (uint64_t)segments[i].first + segments[i].count;
    }
    return end <= count;
}

// Sets `sources` to where the front buffer has each segment, and returns whether any of them lies elsewhere in the
// table.
static bool locate(const stoa_stream *stream, const stoa_draw_segment *segments, uint32_t segment_count,
                   int32_t *sources) {
    // Stamps that count up are known to be new with no search.
    uint64_t highest = 0;
    for (uint32_t i = 0; i < stream->segment_count; i++) {
        if (stream->segments[i].stamp > highest) highest = stream->segments[i].stamp;
    }
    bool moved = false;
    uint32_t next = 0; // Segments mostly keep their order, so each search goes on from the last find.
    for (uint32_t i = 0; i < segment_count; i++) {
        sources[i] = NOT_HELD;
        if (segments[i].stamp > highest) continue;
        for (uint32_t tried = 0; tried < stream->segment_count && sources[i] == NOT_HELD; tried++) {
            const stoa_draw_segment *held = &stream->segments[next++ % stream->segment_count];
            if (held->stamp != segments[i].stamp || held->count != segments[i].count) continue;
            sources[i] = (int32_t)held->first;
            moved |= held->first != segments[i].first;
        }
    }
    return moved;
}

// A range of the table, in bytes.
typedef struct byte_range {
    uint32_t offset, size;
} byte_range;

static void mark_stale(stoa_stream *stream, byte_range range) {
    if (!stream->stale_to || range.offset < stream->stale_from) stream->stale_from = range.offset;
    if (range.offset + range.size > stream->stale_to) stream->stale_to = range.offset + range.size;
}

// From the buffer that is bound for reading, to the front one.
static void copy_in(stoa_stream *stream, uint32_t from, byte_range to) {
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, (GLintptr)from, (GLintptr)to.offset, (GLsizeiptr)to.size);
    mark_stale(stream, to);
}

// On Metal, each write to a buffer that the GPU has yet to finish with copies all the rest of it. So several ranges are
// gathered in fresh storage, which it has not begun with, and copied from there.
static void upload(stoa_stream *stream, uint32_t address, const byte_range *ranges, uint32_t count) {
    if (count == 1) {
        stoa_page_upload(ranges->offset, address + ranges->offset, ranges->size);
        mark_stale(stream, *ranges);
    }
    if (count <= 1) return;
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += ranges[i].size;
    glBindBuffer(GL_ARRAY_BUFFER, stream->staging);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)total, NULL, GL_STREAM_DRAW);
    for (uint32_t i = 0, at = 0; i < count; at += ranges[i++].size) {
        stoa_page_upload(at, address + ranges[i].offset, ranges[i].size);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, stream->staging);
    glBindBuffer(GL_ARRAY_BUFFER, stream->front.name);
    for (uint32_t i = 0, at = 0; i < count; at += ranges[i++].size) copy_in(stream, at, ranges[i]);
}

static uint32_t rows_for(uint32_t bytes) {
    return (bytes + ROW_BYTES - 1) / ROW_BYTES;
}

static void refresh_texture(stoa_stream *stream, uint32_t bytes) {
    if (!stream->stale_to) return;
    stoa_stream_bind(stream);
    if (rows_for(bytes) > stream->texture_rows) {
        stream->texture_rows = stream->front.capacity / ROW_BYTES;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, ROW_TEXELS, (GLsizei)stream->texture_rows, 0, GL_RGBA_INTEGER,
                     GL_UNSIGNED_INT, NULL);
        stream->stale_from = 0;
        stream->stale_to = bytes;
    }
    uint32_t first = stream->stale_from / ROW_BYTES;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, stream->front.name);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers.
    const void *offset = (const void *)((uintptr_t)first * ROW_BYTES);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)first, ROW_TEXELS, (GLsizei)(rows_for(stream->stale_to) - first),
                    GL_RGBA_INTEGER, GL_UNSIGNED_INT, offset);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    stream->stale_to = 0;
}

bool stoa_stream_load(stoa_stream *stream, uint32_t address, uint32_t count, uint32_t segment_address,
                      uint32_t segment_count) {
    static int32_t sources[STOA_DRAW_SEGMENTS];
    static byte_range lacking[STOA_DRAW_SEGMENTS + 1];
    stoa_draw_segment *segments =
        segment_count <= STOA_DRAW_SEGMENTS ? calloc(segment_count + 1, sizeof *segments) : NULL;
    if (segments) stoa_page_copy(segments, segment_address, segment_count * sizeof *segments);
    if (!segments || !in_order(segments, segment_count, count)) {
        free(segments);
        return false;
    }

    const uint32_t stride = stream->stride, bytes = count * stride;
    bool moved = locate(stream, segments, segment_count, sources);
    bool swapping = moved || bytes > stream->front.capacity;
    if (swapping) {
        stoa_gl_buffer old = stream->front;
        stream->front = stream->back;
        stream->back = old;
    }
    glBindBuffer(GL_ARRAY_BUFFER, stream->front.name);
    if (bytes > stream->front.capacity) {
        stream->front.capacity = rows_for(bytes + (bytes / 4)) * ROW_BYTES;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stream->front.capacity, NULL, GL_DYNAMIC_DRAW);
    }

    uint32_t done = 0, lacking_count = 0;
    for (uint32_t i = 0; i <= segment_count; i++) {
        if (i < segment_count && sources[i] == NOT_HELD) continue;
        uint32_t held = i < segment_count ? segments[i].first * stride : bytes;
        if (held > done) lacking[lacking_count++] = (byte_range){done, held - done};
        done = held + (segments[i].count * stride);
    }
    upload(stream, address, lacking, lacking_count);
    glBindBuffer(GL_COPY_READ_BUFFER, stream->back.name);
    for (uint32_t i = 0; swapping && i < segment_count; i++) {
        if (sources[i] == NOT_HELD) continue;
        copy_in(stream, (uint32_t)sources[i] * stride,
                (byte_range){segments[i].first * stride, segments[i].count * stride});
    }
    refresh_texture(stream, bytes);

    free(stream->segments);
    stream->segments = segments;
    stream->segment_count = segment_count;
    return true;
}

#include "pieces.h"

#include "stoa/layers.h"

enum {
    PIECE_ITEMS = 1024,
    CROWD = 256,   // fewer instances than this at one z are cut along with their neighbours
    KEY_BITS = 24, // the low bits of a stamp; the serial number is above them
};

// Keys that collide only cost an upload. So does running out of pieces.
static void cut_run(stoa_pieces *pieces, uint32_t key, uint32_t first, uint32_t end) {
    for (key *= 0x9E3779B1u; first < end && pieces->count < STOA_DRAW_PIECES; first += PIECE_ITEMS) {
        uint32_t count = end - first < PIECE_ITEMS ? end - first : PIECE_ITEMS;
        pieces->items[pieces->count++] = (stoa_draw_piece){first, count, key >> (32 - KEY_BITS)};
        key += 0x85EBCA6Bu;
    }
}

// The last mark at the same z as `mark`, in about twice the logarithm of the distance.
static const stoa_mark *last_at_same_z(const stoa_mark *mark, const stoa_mark *end) {
    ptrdiff_t stride = 1;
    for (; stride < end - mark && mark[stride].order.z == mark->order.z; stride *= 2) mark += stride;
    while (stride /= 2) {
        if (stride < end - mark && mark[stride].order.z == mark->order.z) mark += stride;
    }
    return mark;
}

void stoa_cut_instances(stoa_pieces *pieces, uint32_t view, const stoa_mark *marks, uint32_t count) {
    if (!count) return;
    uint32_t uncut = marks->first, end = uncut, key = 2 * view;
    for (const stoa_mark *mark = marks, *last; mark < marks + count; mark = last + 1) {
        last = last_at_same_z(mark, marks + count);
        end = last->first + last->count;
        if (end - mark->first < CROWD) continue;
        cut_run(pieces, key + 1, uncut, mark->first);
        key = (mark->order.z ^ mark->order.z >> 16) + 2 * view;
        cut_run(pieces, key, mark->first, end);
        uncut = end;
    }
    cut_run(pieces, key + 1, uncut, end);
}

void stoa_cut_details(stoa_pieces *pieces, const stoa_draw_batch *batches, uint32_t count) {
    uint32_t uncut = 0, end = 0, key = 0;
    for (const stoa_draw_batch *batch = batches; count--; batch++) {
        if (batch->kind == STOA_BATCH_PLAIN) continue;
        end = batch->first_detail + batch->instance_count;
        if (batch->instance_count < CROWD) continue;
        cut_run(pieces, key++, uncut, batch->first_detail);
        cut_run(pieces, key++, batch->first_detail, end);
        uncut = end;
    }
    cut_run(pieces, key, uncut, end);
}

// One table of the last snapshot's list. A game may have written that, so it is read within its size.
typedef struct stoa_old_table {
    const unsigned char *list;
    size_t size;
    uint32_t offset, piece_offset, piece_count;
    uint32_t next; // pieces mostly keep their order, so each search goes on from the last find
} stoa_old_table;

static bool find_counterpart(stoa_old_table *old, uint64_t key, stoa_draw_piece *found) {
    for (uint32_t tried = 0; tried < old->piece_count; tried++) {
        uint64_t at = old->piece_offset + (uint64_t)(old->next++ % old->piece_count) * sizeof *found;
        if (at + sizeof *found > old->size) return false;
        memcpy(found, old->list + at, sizeof *found);
        if (found->stamp % (1 << KEY_BITS) == key) return true;
    }
    return false;
}

// The C library's memcmp() goes a byte at a time.
static bool same_items(const unsigned char *a, const unsigned char *b, size_t size) {
    typedef uint64_t block __attribute__((vector_size(16)));
    for (size_t at = 0; at < size; at += sizeof(block)) {
        block ours, theirs;
        memcpy(&ours, a + at, sizeof ours);
        memcpy(&theirs, b + at, sizeof theirs);
        ours ^= theirs;
        if (ours[0] | ours[1]) return false;
    }
    return true;
}

static void stamp_table(stoa_pieces *pieces, const unsigned char *items, size_t stride, stoa_old_table old) {
    for (stoa_draw_piece *piece = pieces->items, was; piece < pieces->items + pieces->count; piece++) {
        bool same =
            find_counterpart(&old, piece->stamp, &was) && was.count == piece->count &&
            old.offset + ((uint64_t)was.first + was.count) * stride <= old.size &&
            same_items(items + piece->first * stride, old.list + old.offset + was.first * stride, was.count * stride);
        piece->stamp = same ? was.stamp : piece->stamp | ++pieces->serial << KEY_BITS;
    }
}

void stoa_stamp_pieces(stoa_world *world, unsigned char *list, stoa_pieces *instances, stoa_pieces *details) {
    stoa_draw_list now, was = {0};
    size_t size;
    const unsigned char *last = stoa_last_buffer(world, STOA_DRAW_LIST_NAME, &size);
    memcpy(&now, list, sizeof now);
    if (size >= sizeof was) memcpy(&was, last, sizeof was);
    stamp_table(
        instances, list + now.instance_offset, sizeof(stoa_draw_instance),
        (stoa_old_table){last, size, was.instance_offset, was.instance_piece_offset, was.instance_piece_count, 0});
    stamp_table(details, list + now.detail_offset, sizeof(stoa_draw_detail),
                (stoa_old_table){last, size, was.detail_offset, was.detail_piece_offset, was.detail_piece_count, 0});
    memcpy(list + now.instance_piece_offset, instances->items, instances->count * sizeof *instances->items);
    memcpy(list + now.detail_piece_offset, details->items, details->count * sizeof *details->items);
}

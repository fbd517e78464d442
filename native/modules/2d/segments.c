#include "segments.h"

#include "small.h"
#include "stoa/internal/support.h"
#include "stoa/layers.h"

enum {
    SEGMENT_ITEMS = 1024,
    LONG_RUN = 256, // fewer instances than this at one z are cut along with their neighbours
    KEY_BITS = 24,  // the low bits of a stamp; the serial number is above them
};

// Keys that collide only cost an upload. So does running out of segments.
STOA_SMALL void stoa_cut_run(stoa_segments *segments, uint32_t key, uint32_t first, uint32_t end) {
    for (key *= 0x9E3779B1u; first < end && segments->count < STOA_DRAW_SEGMENTS; first += SEGMENT_ITEMS) {
        uint32_t count = end - first < SEGMENT_ITEMS ? end - first : SEGMENT_ITEMS;
        segments->items[segments->count++] = (stoa_draw_segment){first, count, key >> (32 - KEY_BITS)};
        key += 0x85EBCA6Bu;
    }
}

static uint32_t z_of(const stoa_draw_items *items, const uint64_t *keys, uint32_t item) {
    return items->z[keys ? (uint32_t)keys[item] : item];
}

// The item after those at the same z as `item`, in about twice the logarithm of the distance.
static uint32_t after_same_z(const stoa_draw_items *items, const uint64_t *keys, uint32_t item) {
    const uint32_t z = z_of(items, keys, item);
    uint32_t stride = 1;
    for (; stride < items->count - item && z_of(items, keys, item + stride) == z; stride *= 2) item += stride;
    while (stride /= 2) {
        if (stride < items->count - item && z_of(items, keys, item + stride) == z) item += stride;
    }
    return item + 1;
}

STOA_SMALL void stoa_cut_instances(stoa_segments *segments, uint32_t pass, const stoa_draw_items *items,
                                   const uint64_t *keys, uint32_t instance_count) {
    uint32_t uncut = *items->first, key = 2 * pass;
    for (uint32_t item = 0, next; item < items->count; item = next) {
        next = after_same_z(items, keys, item);
        uint32_t first = items->first[item], end = next < items->count ? items->first[next] : instance_count;
        if (end - first < LONG_RUN) continue;
        stoa_cut_run(segments, key + 1, uncut, first);
        key = (z_of(items, keys, item) ^ z_of(items, keys, item) >> 16) + 2 * pass;
        stoa_cut_run(segments, key, first, end);
        uncut = end;
    }
    stoa_cut_run(segments, key + 1, uncut, instance_count);
}

STOA_SMALL void stoa_cut_details(stoa_segments *segments, const stoa_draw_batch *batches, uint32_t count) {
    uint32_t uncut = 0, end = 0, key = 0;
    for (const stoa_draw_batch *batch = batches; count--; batch++) {
        if (batch->kind == STOA_BATCH_PLAIN || batch->kind == STOA_BATCH_DATA) continue;
        end = batch->first_detail + batch->instance_count;
        if (batch->instance_count < LONG_RUN) continue;
        stoa_cut_run(segments, key++, uncut, batch->first_detail);
        stoa_cut_run(segments, key++, batch->first_detail, end);
        uncut = end;
    }
    stoa_cut_run(segments, key, uncut, end);
}

// One table of the last snapshot's list. A game may have written that, so it is read within its size.
typedef struct stoa_old_table {
    const unsigned char *list;
    size_t size;
    stoa_draw_buffer at;
    uint32_t next; // segments mostly keep their order, so each search goes on from the last find
} stoa_old_table;

STOA_SMALL static bool find_counterpart(stoa_old_table *old, uint64_t key, stoa_draw_segment *found) {
    for (uint32_t tried = 0; tried < old->at.segment_count; tried++) {
        uint64_t at = old->at.segment_offset + (uint64_t)(old->next++ % old->at.segment_count) * sizeof *found;
        if (at + sizeof *found > old->size) return false;
        memcpy(found, old->list + at, sizeof *found);
        if (found->stamp % (1 << KEY_BITS) == key) return true;
    }
    return false;
}

void stoa_stamp_segments(stoa_world *world, stoa_segments *segments, int buffer, const unsigned char *items,
                         size_t stride) {
    stoa_old_table old = {0};
    old.list = stoa_last_buffer(world, STOA_DRAW_LIST_NAME, &old.size);
    if (old.size >= sizeof(stoa_draw_list)) old.at = ((const stoa_draw_list *)old.list)->buffers[buffer];
    for (stoa_draw_segment *segment = segments->items, was; segment < segments->items + segments->count; segment++) {
        bool same = find_counterpart(&old, segment->stamp, &was) && was.count == segment->count &&
                    old.at.offset + ((uint64_t)was.first + was.count) * stride <= old.size &&
                    stoa_same_blocks(items + segment->first * stride, old.list + old.at.offset + was.first * stride,
                                     was.count * stride);
        segment->stamp = same ? was.stamp : segment->stamp | ++segments->serial << KEY_BITS;
    }
}

#include "segments.h"

#include "stoa/layers.h"

enum {
    SEGMENT_ITEMS = 1024,
    LONG_RUN = 256, // fewer instances than this at one z are cut along with their neighbours
    KEY_BITS = 24,  // the low bits of a stamp; the serial number is above them
};

// Keys that collide only cost an upload. So does running out of segments.
static void cut_run(stoa_segments *segments, uint32_t key, uint32_t first, uint32_t end) {
    for (key *= 0x9E3779B1u; first < end && segments->count < STOA_DRAW_SEGMENTS; first += SEGMENT_ITEMS) {
        uint32_t count = end - first < SEGMENT_ITEMS ? end - first : SEGMENT_ITEMS;
        segments->items[segments->count++] = (stoa_draw_segment){first, count, key >> (32 - KEY_BITS)};
        key += 0x85EBCA6Bu;
    }
}

// The last item at the same z as `item`, in about twice the logarithm of the distance.
static const stoa_draw_item *last_at_same_z(const stoa_draw_item *item, const stoa_draw_item *end) {
    ptrdiff_t stride = 1;
    for (; stride < end - item && item[stride].order.z == item->order.z; stride *= 2) item += stride;
    while (stride /= 2) {
        if (stride < end - item && item[stride].order.z == item->order.z) item += stride;
    }
    return item;
}

void stoa_cut_instances(stoa_segments *segments, uint32_t view, const stoa_draw_item *items, uint32_t count) {
    if (!count) return;
    uint32_t uncut = items->first, end = uncut, key = 2 * view;
    for (const stoa_draw_item *item = items, *last; item < items + count; item = last + 1) {
        last = last_at_same_z(item, items + count);
        end = last->first + last->count;
        if (end - item->first < LONG_RUN) continue;
        cut_run(segments, key + 1, uncut, item->first);
        key = (item->order.z ^ item->order.z >> 16) + 2 * view;
        cut_run(segments, key, item->first, end);
        uncut = end;
    }
    cut_run(segments, key + 1, uncut, end);
}

void stoa_cut_details(stoa_segments *segments, const stoa_draw_batch *batches, uint32_t count) {
    uint32_t uncut = 0, end = 0, key = 0;
    for (const stoa_draw_batch *batch = batches; count--; batch++) {
        if (batch->kind == STOA_BATCH_PLAIN) continue;
        end = batch->first_detail + batch->instance_count;
        if (batch->instance_count < LONG_RUN) continue;
        cut_run(segments, key++, uncut, batch->first_detail);
        cut_run(segments, key++, batch->first_detail, end);
        uncut = end;
    }
    cut_run(segments, key, uncut, end);
}

// One table of the last snapshot's list. A game may have written that, so it is read within its size.
typedef struct stoa_old_table {
    const unsigned char *list;
    size_t size;
    uint32_t offset, segment_offset, segment_count;
    uint32_t next; // segments mostly keep their order, so each search goes on from the last find
} stoa_old_table;

static bool find_counterpart(stoa_old_table *old, uint64_t key, stoa_draw_segment *found) {
    for (uint32_t tried = 0; tried < old->segment_count; tried++) {
        uint64_t at = old->segment_offset + (uint64_t)(old->next++ % old->segment_count) * sizeof *found;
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

static void stamp_table(stoa_segments *segments, const unsigned char *items, size_t stride, stoa_old_table old) {
    for (stoa_draw_segment *segment = segments->items, was; segment < segments->items + segments->count; segment++) {
        bool same =
            find_counterpart(&old, segment->stamp, &was) && was.count == segment->count &&
            old.offset + ((uint64_t)was.first + was.count) * stride <= old.size &&
            same_items(items + segment->first * stride, old.list + old.offset + was.first * stride, was.count * stride);
        segment->stamp = same ? was.stamp : segment->stamp | ++segments->serial << KEY_BITS;
    }
}

void stoa_stamp_segments(stoa_world *world, unsigned char *list, stoa_segments *instances, stoa_segments *details) {
    stoa_draw_list now, was = {0};
    size_t size;
    const unsigned char *last = stoa_last_buffer(world, STOA_DRAW_LIST_NAME, &size);
    memcpy(&now, list, sizeof now);
    if (size >= sizeof was) memcpy(&was, last, sizeof was);
    stamp_table(
        instances, list + now.instance_offset, sizeof(stoa_draw_instance),
        (stoa_old_table){last, size, was.instance_offset, was.instance_segment_offset, was.instance_segment_count, 0});
    stamp_table(
        details, list + now.detail_offset, sizeof(stoa_draw_detail),
        (stoa_old_table){last, size, was.detail_offset, was.detail_segment_offset, was.detail_segment_count, 0});
    memcpy(list + now.instance_segment_offset, instances->items, instances->count * sizeof *instances->items);
    memcpy(list + now.detail_segment_offset, details->items, details->count * sizeof *details->items);
}

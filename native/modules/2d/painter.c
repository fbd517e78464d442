#include "painter.h"

#include "stoa/internal/modules.h"

enum {
    HEADER_BYTES = 64, // so that the instances after it are aligned
    SHORT_RUN = 256,   // fewer plain instances than this join a detailed batch, to save two draw calls
};
_Static_assert(sizeof(stoa_draw_list) <= HEADER_BYTES, "the instances follow the header");

static bool make_room(stoa_painter *painter, stoa_dynamic_array *array, size_t more, size_t each) {
    painter->failed = painter->failed || !stoa_dynamic_array_reserve(painter->world, array, more, each);
    return !painter->failed;
}

static unsigned char *size_list(stoa_painter *painter, size_t size) {
    unsigned char *list = painter->failed ? NULL : stoa_buffer(painter->world, STOA_DRAW_LIST_NAME, size);
    painter->failed = !list;
    if (list) painter->instances = (void *)(list + HEADER_BYTES);
    return list;
}

void stoa_painter_begin(stoa_painter *painter, stoa_world *world) {
    painter->world = world;
    painter->failed = false;
    painter->instance_count = painter->view_count = painter->batches.count = painter->details.count = 0;
    painter->instance_segments.count = painter->detail_segments.count = 0;
}

bool stoa_painter_reserve(stoa_painter *painter, uint32_t count, uint32_t item_count) {
    return (!count ||
            size_list(painter, HEADER_BYTES + (painter->instance_count + count) * sizeof(stoa_draw_instance))) &&
           make_room(painter, &painter->draw_items, item_count, sizeof(stoa_draw_item)) &&
           make_room(painter, &painter->item_details, item_count, sizeof(stoa_draw_detail));
}

bool stoa_paint_label(stoa_painter *painter, const stoa_label_paint *label) {
    if (!(painter->layers >> label->layer & 1)) return false;
    const stoa_pose *now = &label->current, *before = &label->previous;
    float reach = label->reach * stoa_max(stoa_max(stoa_abs(now->scale_x), stoa_abs(now->scale_y)),
                                          stoa_max(stoa_abs(before->scale_x), stoa_abs(before->scale_y)));
    stoa_cull_bounds bounds = painter->bounds;
    bounds = (stoa_cull_bounds){bounds.left - reach, bounds.bottom - reach, bounds.right + reach, bounds.top + reach};
    const float unit = 1;
    stoa_sprite_columns columns = {
        .current = {&now->x, &now->y, &now->rotation, &now->scale_x, &now->scale_y},
        .previous = {&before->x, &before->y, &before->rotation, &before->scale_x, &before->scale_y},
        .width = &unit,
        .height = &unit,
        .tint = &label->tint,
        .shape = &(stoa_words_u2){Shape_box},
        .blend = &(stoa_words_u1){label->blend},
        .shown = &(stoa_words_u1){1},
    };
    stoa_draw_instance instance;
    stoa_words_u1 kept;
    if (!stoa_pack_instances(&instance, &kept, columns, 1, bounds) || !stoa_painter_reserve(painter, 1, 1))
        return false;
    painter->instances[painter->instance_count] = instance;
    float y = painter->sort_by_y ? now->y : 0;
    stoa_painter_add(painter, stoa_order_of(label->z, y, STOA_RANK_TEXT, label->depth, label->entity), 1, 0,
                     &label->detail);
    return true;
}

// Puts the view's items, and the instances that they stand for, in the order of drawing.
static void sort_view(stoa_painter *painter) {
    stoa_draw_item *items = painter->draw_items.items;
    uint32_t count = painter->draw_items.count;
    if (stoa_draw_items_sorted(items, count)) return;
    uint32_t start = items->first, instance_count = painter->instance_count - start;
    _Static_assert(sizeof(stoa_draw_item) <= sizeof(stoa_draw_instance), "one spare array serves both");
    if (!make_room(painter, &painter->spare, instance_count, sizeof(stoa_draw_instance))) return;
    stoa_sort_draw_items(items, painter->spare.items, count);

    // Those that stay where they are need no copy, so a few strays don't move a long run.
    uint32_t end = painter->instance_count;
    for (; count && items->first == start; items++, count--) start += items->count;
    for (; count && items[count - 1].first + items[count - 1].count == end; count--) end -= items[count - 1].count;
    const stoa_draw_instance *unsorted =
        memcpy(painter->spare.items, painter->instances + start, (end - start) * sizeof *unsorted);
    for (uint32_t i = 0, at = start; i < count; i++) {
        const stoa_draw_instance *from = unsorted + (items[i].first - start);
        items[i].first = at;
        for (uint32_t j = 0; j < items[i].count; j++) painter->instances[at++] = from[j];
    }
}

static stoa_batch_kind kind_of(const stoa_draw_item *item) {
    if (item->detail == STOA_NO_DETAIL) return STOA_BATCH_PLAIN;
    return item->order.tie >> STOA_RANK_SHIFT == STOA_RANK_TEXT ? STOA_BATCH_TEXT : STOA_BATCH_DETAILED;
}

// The end of the plain items that begin at `item`, if they are few and a detailed one follows. Otherwise, `item`.
static const stoa_draw_item *end_of_short_run(const stoa_draw_item *item, const stoa_draw_item *end) {
    for (const stoa_draw_item *next = item; next < end && next->first - item->first < SHORT_RUN; next++) {
        if (kind_of(next) != STOA_BATCH_PLAIN) return kind_of(next) == STOA_BATCH_DETAILED ? next : item;
    }
    return item;
}

// Where a batch has a texture, or room for it. STOA_BATCH_TEXTURES if neither.
static uint32_t slot_for(const stoa_draw_batch *batch, uint16_t texture) {
    uint32_t slot = 0;
    while (texture && slot < STOA_BATCH_TEXTURES && batch->textures[slot] && batch->textures[slot] != texture) slot++;
    return slot;
}

static void batch_view(stoa_painter *painter) {
    if (painter->failed || !painter->draw_items.count) return;
    const stoa_draw_item *item = painter->draw_items.items, *end = item + painter->draw_items.count,
                         *joining_until = item;
    const stoa_draw_detail *details = painter->item_details.items;
    for (stoa_draw_batch *batch = NULL; item < end; item++) {
        stoa_batch_kind kind = kind_of(item);
        if (kind == STOA_BATCH_PLAIN && batch && batch->kind == STOA_BATCH_DETAILED) {
            if (item >= joining_until) joining_until = end_of_short_run(item, end);
            if (item < joining_until) kind = STOA_BATCH_DETAILED;
        }
        uint32_t slot = batch ? slot_for(batch, item->texture) : 0;
        if (!batch || batch->kind != kind || slot == STOA_BATCH_TEXTURES) {
            if (!make_room(painter, &painter->batches, 1, sizeof *batch)) return;
            batch = (stoa_draw_batch *)painter->batches.items + painter->batches.count++;
            *batch =
                (stoa_draw_batch){.kind = kind, .first_instance = item->first, .first_detail = painter->details.count};
            slot = 0;
        }
        batch->instance_count += item->count;
        if (kind == STOA_BATCH_PLAIN) continue;

        if (!make_room(painter, &painter->details, item->count, sizeof *details)) return;
        stoa_draw_detail *out = (stoa_draw_detail *)painter->details.items + painter->details.count;
        painter->details.count += item->count;
        if (item->detail == STOA_NO_DETAIL) {
            memset(out, 0, item->count * sizeof *out);
        } else {
            *out = details[item->detail];
        }
        if (!item->texture) continue;
        batch->textures[slot] = item->texture;
        painter->instances[item->first].look |= (uint16_t)(slot << STOA_LOOK_SLOT_SHIFT);
    }
}

void stoa_painter_end_view(stoa_painter *painter, stoa_draw_view view) {
    view.first_batch = painter->batches.count;
    sort_view(painter);
    batch_view(painter);
    if (!painter->failed) {
        stoa_cut_instances(&painter->instance_segments, painter->view_count, painter->draw_items.items,
                           painter->draw_items.count);
    }
    view.batch_count = painter->batches.count - view.first_batch;
    painter->views[painter->view_count++] = view;
    painter->draw_items.count = painter->item_details.count = 0;
}

// Checkpoints leave the painter alone.
static void exclude_arrays(const stoa_painter *of) {
    void *arrays[] = {of->batches.items, of->details.items, of->draw_items.items, of->item_details.items,
                      of->spare.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) stoa_exclude(of->world, arrays[i]);
}

void stoa_painter_end(stoa_painter *painter, uint32_t background) {
    exclude_arrays(painter);
    stoa_draw_list header = {.instance_offset = HEADER_BYTES,
                             .instance_count = painter->instance_count,
                             .detail_count = painter->details.count,
                             .batch_count = painter->batches.count,
                             .view_count = painter->view_count,
                             .background = background};
    header.detail_offset = HEADER_BYTES + header.instance_count * (uint32_t)sizeof(stoa_draw_instance);
    header.batch_offset = header.detail_offset + header.detail_count * (uint32_t)sizeof(stoa_draw_detail);
    header.view_offset = header.batch_offset + header.batch_count * (uint32_t)sizeof(stoa_draw_batch);
    size_t view_bytes = header.view_count * sizeof(stoa_draw_view);
    stoa_cut_details(&painter->detail_segments, painter->batches.items, header.batch_count);
    const uint32_t segment_bytes = sizeof(stoa_draw_segment);
    header.instance_segment_count = painter->instance_segments.count;
    header.detail_segment_count = painter->detail_segments.count;
    header.instance_segment_offset = (header.view_offset + (uint32_t)view_bytes + 7) & ~7u;
    header.detail_segment_offset = header.instance_segment_offset + header.instance_segment_count * segment_bytes;
    unsigned char *list =
        size_list(painter, header.detail_segment_offset + header.detail_segment_count * segment_bytes);
    if (!list) {
        stoa_buffer(painter->world, STOA_DRAW_LIST_NAME, 0);
        return;
    }
    memcpy(list, &header, sizeof header);
    if (header.detail_count) {
        memcpy(list + header.detail_offset, painter->details.items, header.batch_offset - header.detail_offset);
    }
    if (header.batch_count) {
        memcpy(list + header.batch_offset, painter->batches.items, header.view_offset - header.batch_offset);
    }
    memcpy(list + header.view_offset, painter->views, view_bytes);
    stoa_stamp_segments(painter->world, list, &painter->instance_segments, &painter->detail_segments);
}

void stoa_painter_free(stoa_world *world, void *painter) {
    const stoa_painter *of = painter;
    void *arrays[] = {of->batches.items, of->details.items, of->draw_items.items, of->item_details.items,
                      of->spare.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) stoa_release(world, arrays[i]);
}

#include "painter.h"

#include "small.h"
#include "stoa/internal/modules.h"

enum {
    HEADER_BYTES = 96, // so that the instances after it are aligned
    SHORT_RUN = 256,   // fewer plain instances than this join a detailed batch, to save two draw calls
    ARRAYS = sizeof((stoa_painter *)0)->arrays / sizeof(stoa_dynamic_array),
};
_Static_assert(sizeof(stoa_draw_list) <= HEADER_BYTES, "the instances follow the header");

STOA_SMALL static bool grow_array(stoa_painter *painter, stoa_dynamic_array *array, size_t more, size_t each) {
    painter->failed = painter->failed || !stoa_dynamic_array_reserve(painter->world, array, more, each);
    stoa_exclude(painter->world, array->items);
    return !painter->failed;
}

bool stoa_painter_make_room(stoa_painter *painter, stoa_dynamic_array *array, size_t more, size_t each) {
    return array->capacity - array->count >= more ? !painter->failed : grow_array(painter, array, more, each);
}

static unsigned char *size_list(stoa_painter *painter, size_t size) {
    unsigned char *list = painter->failed ? NULL : stoa_buffer(painter->world, STOA_DRAW_LIST_NAME, size);
    painter->failed = !list;
    if (list) painter->instances = (void *)(list + HEADER_BYTES);
    return list;
}

STOA_SMALL void stoa_painter_begin(stoa_painter *painter, stoa_world *world) {
    painter->world = world;
    painter->failed = false;
    painter->instance_count = 0;
    for (int i = 0; i < ARRAYS; i++) painter->arrays[i].count = 0;
    for (int i = 0; i < STOA_DRAW_BUFFERS; i++) painter->segments[i].count = 0;
}

bool stoa_painter_reserve(stoa_painter *painter, uint32_t count, uint32_t item_count) {
    return (!count ||
            size_list(painter, HEADER_BYTES + (painter->instance_count + count) * sizeof(stoa_draw_instance))) &&
           stoa_painter_make_room(painter, &painter->draw_items, item_count, sizeof(stoa_draw_item)) &&
           stoa_painter_make_room(painter, &painter->item_details, item_count, sizeof(stoa_draw_detail));
}

STOA_SMALL bool stoa_paint_single(stoa_painter *painter, const stoa_single *single) {
    const stoa_pose *now = &single->current, *before = &single->previous;
    float reach = single->reach * stoa_max(stoa_max(stoa_abs(now->scale_x), stoa_abs(now->scale_y)),
                                           stoa_max(stoa_abs(before->scale_x), stoa_abs(before->scale_y)));
    stoa_cull_bounds bounds = painter->bounds;
    bounds = (stoa_cull_bounds){bounds.left - reach, bounds.bottom - reach, bounds.right + reach, bounds.top + reach};
    const float unit = 1;
    stoa_sprite_columns columns = {
        .current = {&now->x, &now->y, &now->rotation, &now->scale_x, &now->scale_y},
        .previous = {&before->x, &before->y, &before->rotation, &before->scale_x, &before->scale_y},
        .width = &unit,
        .height = &unit,
        .tint = &single->tint,
        .shape = &(stoa_words_u2){Shape_box},
        .blend = &(stoa_words_u2){single->blend},
        .shown = &(stoa_words_u1){1},
    };
    stoa_draw_instance instance;
    stoa_words_u1 kept;
    if (!stoa_pack_instances(&instance, &kept, columns, 1, bounds) || !stoa_painter_reserve(painter, 1, 1))
        return false;
    painter->instances[painter->instance_count] = instance;
    painter->instances[painter->instance_count].look |= single->look;
    stoa_painter_add(painter, single->order, 1, single->texture, &single->detail, single->blend);
    return true;
}

// Puts the pass's items, and the instances that they stand for, in the order of drawing. Reads from anywhere are slow
// unless many are under way at once, so each sort has a short loop of its own.
STOA_NOINLINE static void sort_items(stoa_painter *painter) {
    uint32_t count = painter->draw_items.count;
    const stoa_draw_item *painted = painter->draw_items.items;
    if (stoa_draw_items_sorted(painted, count)) return;
    uint32_t start = painted->first, end = painter->instance_count;
    if (!stoa_painter_make_room(painter, &painter->keys, count, 2 * sizeof(uint64_t)) ||
        !stoa_painter_make_room(painter, &painter->spare_items, count, sizeof *painted)) {
        return;
    }
    const uint64_t *keys = painter->keys.items;
    stoa_sort_draw_items(painted, painter->keys.items, count);
    stoa_dynamic_array sorted = painter->spare_items;
    stoa_draw_item *items = sorted.items;
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < count; i++) items[i] = painted[(uint32_t)keys[i]];
    painter->spare_items = (stoa_dynamic_array){painter->draw_items.items, 0, painter->draw_items.capacity};
    painter->draw_items = (stoa_dynamic_array){items, count, sorted.capacity};

    // Those that stay where they are need no copy, so a few strays don't move a long run.
    for (; count && items->first == start; items++, count--) start += items->count;
    for (; count && items[count - 1].first + items[count - 1].count == end; count--) end -= items[count - 1].count;
    if (!stoa_painter_make_room(painter, &painter->spare, end - start + 1, sizeof(stoa_draw_instance))) return;
    stoa_draw_instance *instances = painter->instances;
    const stoa_draw_instance *unsorted = painter->spare.items;
    if (end > start) memcpy(painter->spare.items, instances + start, (end - start) * sizeof *unsorted);
    STOA_SHORT_LOOP
    for (uint32_t i = 0, at = start; i < count; at += items[i++].count) {
        const stoa_draw_instance *from = unsorted + (items[i].first - start);
        items[i].first = at;
        if (STOA_LIKELY(items[i].count == 1)) {
            instances[at] = *from;
        } else if (items[i].count) {
            memcpy(instances + at, from, items[i].count * sizeof *from);
        }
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

// Where a batch has a texture, or room for it. STOA_BATCH_IMAGES if neither.
static uint32_t slot_for(const stoa_draw_batch *batch, uint16_t texture) {
    uint32_t slot = 0;
    STOA_SHORT_LOOP
    while (texture && slot < STOA_BATCH_IMAGES && batch->textures[slot] && batch->textures[slot] != texture) slot++;
    return slot;
}

static void add_details(stoa_painter *painter, const stoa_draw_item *item, const stoa_draw_item *end, uint32_t count) {
    if (!count || !stoa_painter_make_room(painter, &painter->details, count, sizeof(stoa_draw_detail))) return;
    const stoa_draw_detail *details = painter->item_details.items;
    stoa_draw_detail *out = (stoa_draw_detail *)painter->details.items + painter->details.count;
    painter->details.count += count;
    STOA_SHORT_LOOP
    for (; item < end; out += item++->count) {
        if (STOA_LIKELY(item->detail != STOA_NO_DETAIL)) {
            *out = details[item->detail];
        } else {
            memset(out, 0, item->count * sizeof *out);
        }
    }
}

// Adds a batch of the items from `first` on that can share one, and returns the item after them.
STOA_NOINLINE static const stoa_draw_item *add_batch(stoa_painter *painter, const stoa_draw_item *first,
                                                     const stoa_draw_item *end) {
    const stoa_draw_item *item = first, *joining_until = first;
    const uint32_t style = item->style;
    const stoa_batch_kind kind = kind_of(item);
    stoa_draw_batch batch = {.kind = kind,
                             .first_instance = item->first,
                             .first_detail = painter->details.count,
                             .blend = style % (1 << STOA_STYLE_SHIFT)};
    uint32_t count = 0, slot = 0, texture = 0;
    STOA_SHORT_LOOP
    for (; item < end && item->style == style; count += item++->count) {
        if (STOA_UNLIKELY(kind_of(item) != kind)) {
            if (kind != STOA_BATCH_DETAILED || kind_of(item) != STOA_BATCH_PLAIN) break;
            if (item >= joining_until) joining_until = end_of_short_run(item, end);
            if (item >= joining_until) break;
        }
        if (item->texture != texture) {
            slot = slot_for(&batch, item->texture);
            if (slot == STOA_BATCH_IMAGES) break;
            texture = item->texture;
            if (texture) batch.textures[slot] = texture;
        }
        if (STOA_UNLIKELY(style >> STOA_STYLE_SHIFT)) painter->hooks->batch(painter, &batch, item, item == first);
        if (slot) painter->instances[item->first].look |= (uint16_t)(slot << STOA_LOOK_SLOT_SHIFT);
    }
    batch.instance_count += count;
    if (kind != STOA_BATCH_PLAIN) add_details(painter, first, item, count);
    if (!stoa_painter_make_room(painter, &painter->batches, 1, sizeof batch)) return end;
    ((stoa_draw_batch *)painter->batches.items)[painter->batches.count++] = batch;
    return item;
}

STOA_SMALL stoa_draw_pass stoa_painter_batch(stoa_painter *painter, stoa_draw_pass pass) {
    pass.first_batch = painter->batches.count;
    if (painter->draw_items.count) sort_items(painter);
    if (painter->draw_items.count && !painter->failed) {
        const stoa_draw_item *item = painter->draw_items.items, *end = item + painter->draw_items.count;
        stoa_cut_instances(&painter->segments[STOA_BUFFER_INSTANCES], painter->passes.count, item, end);
        while (item < end) item = add_batch(painter, item, end);
    }
    pass.batch_count = painter->batches.count - pass.first_batch;
    painter->draw_items.count = painter->item_details.count = 0;
    return pass;
}

STOA_SMALL void stoa_painter_add_pass(stoa_painter *painter, stoa_draw_pass pass) {
    if (!stoa_painter_make_room(painter, &painter->passes, 1, sizeof pass)) return;
    ((stoa_draw_pass *)painter->passes.items)[painter->passes.count++] = pass;
}

// Adds a table to the list, whose size is `*size`. Returns its offset.
STOA_SMALL static uint32_t append_table(stoa_painter *painter, uint32_t *size, const void *items, size_t bytes) {
    uint32_t offset = (*size + 15) & ~15u;
    unsigned char *list = size_list(painter, *size = offset + (uint32_t)bytes);
    if (list && bytes) memcpy(list + offset, items, bytes);
    return offset;
}

STOA_SMALL void stoa_painter_end(stoa_painter *painter, uint32_t background) {
    stoa_draw_list header = {
        .pass_count = painter->passes.count, .batch_count = painter->batches.count, .background = background};
    uint32_t size = HEADER_BYTES + painter->instance_count * (uint32_t)sizeof(stoa_draw_instance);
    stoa_cut_details(&painter->segments[STOA_BUFFER_DETAILS], painter->batches.items, header.batch_count);
    header.buffers[STOA_BUFFER_INSTANCES] = (stoa_draw_buffer){
        .offset = HEADER_BYTES, .count = painter->instance_count, .stride = sizeof(stoa_draw_instance)};
    for (int i = STOA_BUFFER_DETAILS; i < STOA_DRAW_BUFFERS; i++) {
        const stoa_dynamic_array *texels = i == STOA_BUFFER_DATA ? &painter->data : &painter->details;
        uint32_t offset = append_table(painter, &size, texels->items, texels->count * sizeof(stoa_draw_detail));
        header.buffers[i] =
            (stoa_draw_buffer){.offset = offset, .count = texels->count, .stride = sizeof(stoa_draw_detail)};
    }
    header.batch_offset =
        append_table(painter, &size, painter->batches.items, header.batch_count * sizeof(stoa_draw_batch));
    header.pass_offset =
        append_table(painter, &size, painter->passes.items, header.pass_count * sizeof(stoa_draw_pass));
    for (int i = 0; i < STOA_DRAW_BUFFERS && !painter->failed; i++) {
        stoa_segments *segments = &painter->segments[i];
        stoa_stamp_segments(painter->world, segments, i, size_list(painter, size) + header.buffers[i].offset,
                            header.buffers[i].stride);
        header.buffers[i].segment_count = segments->count;
        header.buffers[i].segment_offset =
            append_table(painter, &size, segments->items, segments->count * sizeof *segments->items);
    }
    unsigned char *list = size_list(painter, size);
    if (list) {
        memcpy(list, &header, sizeof header);
    } else {
        stoa_buffer(painter->world, STOA_DRAW_LIST_NAME, 0);
    }
}

STOA_SMALL void stoa_painter_free(stoa_world *world, void *painter) {
    for (int i = 0; i < ARRAYS; i++) stoa_release(world, ((stoa_painter *)painter)->arrays[i].items);
}

#include "painter.h"

#include "small.h"
#include "stoa/internal/modules.h"
#include "stoa/internal/support.h"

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
    painter->instance_count = painter->items.count = 0;
    for (int i = 0; i < ARRAYS; i++) painter->arrays[i].count = 0;
    for (int i = 0; i < STOA_DRAW_BUFFERS; i++) painter->segments[i].count = 0;
}

bool stoa_painter_reserve(stoa_painter *painter, uint32_t count, uint32_t item_count) {
    if (count) size_list(painter, HEADER_BYTES + (painter->instance_count + count) * sizeof(stoa_draw_instance));
    stoa_dynamic_array *columns = painter->columns;
    STOA_SHORT_LOOP
    for (size_t i = 0; i < sizeof painter->columns / sizeof *columns; i++) {
        columns[i].count = painter->items.count;
        stoa_painter_make_room(painter, &columns[i], item_count, sizeof(uint32_t));
    }
    painter->items = (stoa_draw_items){columns[0].items, columns[1].items, columns[2].items,
                                       columns[3].items, columns[4].items, painter->items.count};
    return stoa_painter_make_room(painter, &painter->states, item_count, sizeof(stoa_draw_state));
}

STOA_NOINLINE void stoa_painter_add(stoa_painter *painter, stoa_draw_order order, const stoa_draw_state *state) {
    stoa_draw_items *items = &painter->items;
    uint32_t at = items->count++;
    items->z[at] = order.z;
    items->y[at] = order.y;
    items->tie[at] = order.tie;
    items->first[at] = painter->instance_count;
    items->state[at] = stoa_add_state(painter, *state);
    painter->instance_count += state->count;
}

STOA_SMALL bool stoa_paint_single(stoa_painter *painter, const stoa_single *single) {
    const stoa_pose *now = &single->current, *before = &single->previous;
    const float scale = stoa_max(stoa_max(stoa_abs(now->scale_x), stoa_abs(now->scale_y)),
                                 stoa_max(stoa_abs(before->scale_x), stoa_abs(before->scale_y))),
                reach = single->reach * scale;
    stoa_cull_bounds bounds = painter->bounds;
    bounds = (stoa_cull_bounds){bounds.left - reach, bounds.bottom - reach, bounds.right + reach, bounds.top + reach};
    // Packing culls more exactly, but costs several times as much.
    if (stoa_max(now->x, before->x) + scale < bounds.left || stoa_min(now->x, before->x) - scale > bounds.right ||
        stoa_max(now->y, before->y) + scale < bounds.bottom || stoa_min(now->y, before->y) - scale > bounds.top)
        return false;
    const float unit = 1;
    stoa_sprite_columns columns = {
        .current = {&now->x, &now->y, &now->rotation, &now->scale_x, &now->scale_y},
        .previous = {&before->x, &before->y, &before->rotation, &before->scale_x, &before->scale_y},
        .width = &unit,
        .height = &unit,
        .tint = &single->tint,
        .look = &(uint32_t){single->look | STOA_LOOK_OF(single->blend)},
        .shown = &(stoa_words_u1){1},
    };
    stoa_draw_instance instance;
    stoa_words_u1 kept;
    if (!stoa_pack_instances(&instance, &kept, columns, 1, bounds) || !stoa_painter_reserve(painter, 1, 1))
        return false;
    painter->instances[painter->instance_count] = instance;
    bool text = single->order.tie >> STOA_RANK_SHIFT == STOA_RANK_TEXT;
    stoa_painter_add(painter, single->order,
                     &(stoa_draw_state){.detail = single->detail,
                                        .style = stoa_style_of(single->blend),
                                        .count = 1,
                                        .texture = single->texture,
                                        .kind = text ? STOA_BATCH_TEXT : STOA_BATCH_DETAILED});
    return true;
}

// How many of the first items are one instance each.
STOA_NOINLINE static uint32_t count_singles(const stoa_draw_state *states, const uint32_t *state, uint32_t count) {
    uint32_t singles = 0;
    STOA_SHORT_LOOP
    while (singles < count && states[state[singles]].count == 1) singles++;
    return singles;
}

// Reads from anywhere are slow unless many are under way at once, which only the shortest of loops allows.
STOA_NOINLINE static void gather_singles(stoa_draw_instance *restrict to, const stoa_draw_instance *from,
                                         const uint32_t *indices, uint32_t count, uint32_t start) {
    STOA_SHORT_LOOP
    for (const uint32_t *end = indices + count; indices != end; indices++) *to++ = from[*indices - start];
}

// Puts instances, which lie together from `start`, in the order of their items.
STOA_NOINLINE static void gather_instances(stoa_painter *painter, uint32_t *first, const uint32_t *state,
                                           uint32_t count, uint32_t start) {
    const stoa_draw_state *states = painter->states.items;
    uint32_t end = painter->instance_count;
    // Those that stay where they are need no copy, so a few strays don't move a long run.
    for (; count && *first == start; first++, count--) start += states[*state++].count;
    for (; count && first[count - 1] + states[state[count - 1]].count == end; count--) end = first[count - 1];
    if (!stoa_painter_make_room(painter, &painter->spare, end - start + 1, sizeof(stoa_draw_instance))) return;
    stoa_draw_instance *instances = painter->instances;
    // None then lies across two cache lines.
    stoa_draw_instance *unsorted =
        (void *)((char *)painter->spare.items + -(uintptr_t)painter->spare.items % sizeof *unsorted);
    if (end > start) memcpy(unsorted, instances + start, (end - start) * sizeof *unsorted);
    STOA_SHORT_LOOP
    for (uint32_t i = 0, at = start, singles; i < count; i += singles + 1) {
        singles = count_singles(states, state + i, count - i);
        gather_singles(instances + at, unsorted, first + i, singles, start);
        for (uint32_t k = 0; k < singles; k++) first[i + k] = at + k;
        at += singles;
        if (i + singles == count) break;
        uint32_t length = states[state[i + singles]].count;
        if (length) memcpy(instances + at, unsorted + (first[i + singles] - start), length * sizeof *unsorted);
        first[i + singles] = at;
        at += length;
    }
}

// Reads from anywhere are slow unless many are under way at once, so each column has a short loop of its own.
STOA_NOINLINE static void reorder(uint32_t **column, uint32_t **spare, const uint64_t *keys, uint32_t count) {
    uint32_t *from = *column, *to = *spare;
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < count; i++) to[i] = from[(uint32_t)keys[i]];
    *column = to;
    *spare = from;
}

// Puts the pass's items, and the instances that they stand for, in the order of drawing. They lose their y and tie,
// and their z stay where they are. Returns the sorted keys, or null if nothing has moved.
static const uint64_t *sort_items(stoa_painter *painter) {
    stoa_draw_items *items = &painter->items;
    const uint32_t count = items->count, start = *items->first;
    if (stoa_draw_items_sorted(items) || !stoa_painter_make_room(painter, &painter->keys, count, 2 * sizeof(uint64_t)))
        return NULL;
    uint64_t *keys = painter->keys.items;
    stoa_sort_draw_items(items, keys);
    reorder(&items->first, &items->y, keys, count);
    reorder(&items->state, &items->y, keys, count);
    gather_instances(painter, items->first, items->state, count, start);
    return keys;
}

// The end of the plain items that begin at `item`, if they are few and a detailed one follows. Otherwise, `item`.
static uint32_t end_of_short_run(const stoa_painter *painter, uint32_t item) {
    const stoa_draw_items *items = &painter->items;
    for (uint32_t next = item; next < items->count && items->first[next] - items->first[item] < SHORT_RUN; next++) {
        stoa_batch_kind kind = ((const stoa_draw_state *)painter->states.items)[items->state[next]].kind;
        if (kind != STOA_BATCH_PLAIN) return kind == STOA_BATCH_DETAILED ? next : item;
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

// How many of the first items, of which there is at least one, have one style, kind and texture.
STOA_NOINLINE static uint32_t count_alike(const stoa_draw_state *states, const uint32_t *indices, uint32_t count) {
    const stoa_draw_state first = states[*indices];
    uint32_t alike = 1;
    STOA_SHORT_LOOP
    for (; alike < count; alike++) {
        const stoa_draw_state *state = &states[indices[alike]];
        if ((state->style ^ first.style) | (state->kind ^ first.kind) | (state->texture ^ first.texture)) break;
    }
    return alike;
}

STOA_NOINLINE static void add_details(stoa_painter *painter, const uint32_t *index, const uint32_t *end,
                                      uint32_t count) {
    if (!count || !stoa_painter_make_room(painter, &painter->details, count, sizeof(stoa_draw_detail))) return;
    const stoa_draw_state *states = painter->states.items;
    stoa_draw_detail *out = (stoa_draw_detail *)painter->details.items + painter->details.count;
    painter->details.count += count;
    STOA_SHORT_LOOP
    for (; index < end; index++) {
        const stoa_draw_state *state = &states[*index];
        if (STOA_LIKELY(state->count == 1)) {
            *out++ = state->detail;
        } else {
            out = (stoa_draw_detail *)memset(out, 0, state->count * sizeof *out) + state->count;
        }
    }
}

// Adds a batch of the items from `first` on that can share one, and returns the item after them.
STOA_NOINLINE static uint32_t add_batch(stoa_painter *painter, const uint32_t first) {
    const stoa_draw_state *states = painter->states.items;
    const uint32_t *indices = painter->items.state, *firsts = painter->items.first, end = painter->items.count;
    const uint32_t style = states[indices[first]].style;
    const stoa_batch_kind kind = states[indices[first]].kind;
    stoa_draw_batch batch = {.kind = kind,
                             .first_instance = firsts[first],
                             .first_detail = painter->details.count,
                             .blend = style % (1 << STOA_STYLE_SHIFT)};
    uint32_t item = first, joining_until = first, slot = 0, texture = 0;
    STOA_SHORT_LOOP
    for (; item < end && states[indices[item]].style == style; item++) {
        const stoa_draw_state *state = &states[indices[item]];
        if (STOA_UNLIKELY(state->kind != kind)) {
            if (kind != STOA_BATCH_DETAILED || state->kind != STOA_BATCH_PLAIN) break;
            if (item >= joining_until) joining_until = end_of_short_run(painter, item);
            if (item >= joining_until) break;
        }
        if (state->texture != texture) {
            slot = slot_for(&batch, state->texture);
            if (slot == STOA_BATCH_IMAGES) break;
            texture = state->texture;
            if (texture) batch.textures[slot] = texture;
        }
        if (slot) painter->instances[firsts[item]].look |= (uint16_t)(slot << STOA_LOOK_SLOT_SHIFT);
        if (STOA_UNLIKELY(style >> STOA_STYLE_SHIFT)) {
            painter->hooks->batch(painter, &batch, state, item == first);
        } else if (!slot && state->kind == kind) {
            item += count_alike(states, indices + item, end - item) - 1;
        }
    }
    uint32_t count = (item < end ? firsts[item] : painter->instance_count) - firsts[first];
    batch.instance_count += count;
    if (kind != STOA_BATCH_PLAIN) add_details(painter, indices + first, indices + item, count);
    if (!stoa_painter_make_room(painter, &painter->batches, 1, sizeof batch)) return end;
    ((stoa_draw_batch *)painter->batches.items)[painter->batches.count++] = batch;
    return item;
}

STOA_SMALL stoa_draw_pass stoa_painter_batch(stoa_painter *painter, stoa_draw_pass pass) {
    pass.first_batch = painter->batches.count;
    const uint64_t *keys = painter->items.count ? sort_items(painter) : NULL;
    if (painter->items.count && !painter->failed) {
        stoa_cut_instances(&painter->segments[STOA_BUFFER_INSTANCES], painter->passes.count, &painter->items, keys,
                           painter->instance_count);
        for (uint32_t item = 0; item < painter->items.count;) item = add_batch(painter, item);
    }
    pass.batch_count = painter->batches.count - pass.first_batch;
    painter->items.count = painter->states.count = 0;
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

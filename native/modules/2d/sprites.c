// Paints sprites, a chunk at a time. Each feature is a pass that a chunk pays for only if one of its rows uses it.
#include "bundles.h"
#include "chunk_cache.h"
#include "jumps.h"
#include "small.h"
#include "sprite_rows.h"
#include "stoa/internal/support.h"

STOA_SCRATCH(stoa_sprite_rows, NULL, .transient_ = true);

STOA_SMALL static bool all_additive(const stoa_words_u2 *blends, uint32_t count) {
    for (uint32_t row = 0; row < count; row += 32) {
        if ((blends[row / 32].word ^ 0x5555555555555555u) << (count - row < 32 ? 64 - 2 * (count - row) : 0))
            return false;
    }
    return true;
}

// Whether any row may multiply or screen.
STOA_SMALL static bool any_past_add(const stoa_words_u2 *blends, uint32_t count) {
    uint64_t any = 0;
    for (uint32_t row = 0; row < count; row += 32) any |= blends[row / 32].word;
    return any & 0xaaaaaaaaaaaaaaaau;
}

// Moves a pose from each row's pivot to its centre. It is mirrored as it is `now`, since turning round is a jump.
static void centre_pose(stoa_pose_columns *pose, stoa_pose_columns now, float *restrict x, float *restrict y,
                        const stoa_sprite_rows *rows, const float *pivot_x, const float *pivot_y, uint32_t count) {
    const stoa_pose_columns at = *pose;
    for (uint32_t i = 0; i < count; i++) {
        float across = (0.5f - pivot_x[i]) * rows->width[i] * __builtin_copysignf(at.scale_x[i], now.scale_x[i]);
        float up = (0.5f - pivot_y[i]) * rows->height[i] * __builtin_copysignf(at.scale_y[i], now.scale_y[i]);
        float cosine = stoa_cos(at.rotation[i]), sine = stoa_sin(at.rotation[i]);
        x[i] = at.x[i] + (across * cosine - up * sine);
        y[i] = at.y[i] + (across * sine + up * cosine);
    }
    pose->x = x;
    pose->y = y;
}

static const stoa_words_u1 *in_layers(stoa_sprite_rows *rows, const stoa_words_u1 *visible, const stoa_words_u4 *layer,
                                      uint32_t count, uint16_t layers) {
    if (layers == UINT16_MAX) return visible;
    memset(rows->shown, 0, sizeof rows->shown);
    STOA_EACH_FLAG(i, visible, count) {
        rows->shown[i / 64].word |= (uint64_t)(layers >> stoa_bits_get(layer, i) & 1) << i % 64;
    }
    return rows->shown;
}

// Gives every row its order, after the painter's items.
STOA_NOINLINE static void order_rows(const stoa_painter *painter, const stoa_chunk *it,
                                     const stoa_painted_rows *painted, const uint32_t *blend) {
    const stoa_draw_items *items = &painter->items;
    uint32_t *restrict to_z = items->z + items->count, *restrict to_y = items->y + items->count;
    uint32_t *restrict ties = items->tie + items->count;
    const float *z = painted->z, *y = painted->current.y;
    const stoa_entity *entities = it->entities;
    const bool by_y = painter->sort_by_y;
    const uint32_t depth = it->depth;
    for (size_t i = 0, count = it->count; i < count; i++) {
        stoa_draw_order order = stoa_order_of(
            z[i], by_y ? y[i] : 0, blend[i] == Blend_add ? STOA_RANK_ADD : STOA_RANK_NORMAL, depth, entities[i]);
        to_z[i] = order.z;
        to_y[i] = order.y;
        ties[i] = order.tie;
    }
}

// Makes items of the `count` that were kept, whose instances have been written.
STOA_NOINLINE static void take_rows(stoa_painter *painter, const stoa_words_u1 *kept, uint32_t rows, uint32_t count) {
    const stoa_draw_items items = painter->items;
    STOA_SHORT_LOOP
    for (uint32_t to = items.count, row = 0; count < rows && to < items.count + count; to++, row++) {
        row = stoa_next_flag(kept, row, rows);
        items.z[to] = items.z[items.count + row];
        items.y[to] = items.y[items.count + row];
        items.tie[to] = items.tie[items.count + row];
        items.state[to] = items.state[items.count + row];
    }
    uint32_t *first = items.first + items.count;
    for (uint32_t i = 0, start = painter->instance_count; i < count; i++) first[i] = start + i;
    painter->items.count += count;
    painter->instance_count += count;
}

STOA_PASS(stoa_pack_sprites, Sprite, (read, WorldTransform, x), (read, WorldTransform, y),
          (read, WorldTransform, rotation), (read, WorldTransform, scale_x), (read, WorldTransform, scale_y),
          (read, WorldTransform, previous_x), (read, WorldTransform, previous_y),
          (read, WorldTransform, previous_rotation), (read, WorldTransform, previous_scale_x),
          (read, WorldTransform, previous_scale_y), (read, Sprite, texture), (read, Sprite, frame),
          (read, Sprite, source), (read, Sprite, slice), (read, Sprite, width), (read, Sprite, height),
          (read, Sprite, pivot_x), (read, Sprite, pivot_y), (read, Sprite, z), (read, Sprite, tint),
          (read, Sprite, stroke), (read, Sprite, shape), (read, Sprite, blend), (read, Sprite, filter),
          (read, Sprite, flip_x), (read, Sprite, flip_y), (read, Sprite, visible), (read, Sprite, layer),
          .each_instance = true) {
    stoa_painter *painter = it.state;
    bool styled = painter->hooks && painter->hooks->styles(painter, &it);
    stoa_cached_chunk spare, *cached = stoa_cached_chunk_of(painter, &it, STOA_DESC_(stoa_pack_sprites).terms, &spare);
    bool keeping = !styled && stoa_is_at_rest(cached);
    if (keeping && stoa_paint_kept(painter, cached)) return;

    stoa_sprite_rows *rows = stoa_state(world, stoa_sprite_rows);
    stoa_painted_rows painted = {
        {x, y, rotation, scale_x, scale_y},
        stoa_drawn_from(
            world, (stoa_pose_columns){previous_x, previous_y, previous_rotation, previous_scale_x, previous_scale_y},
            it.count),
        tint,
        z,
        in_layers(rows, visible, layer, it.count, painter->layers),
    };
    const bool shaded = styled && painter->hooks->style_rows(painter, &it, &painted);
    if (!keeping && stoa_next_flag(painted.shown, 0, it.count) == it.count) return;
    stoa_sprite_columns sprites = {.current = painted.current,
                                   .previous = painted.previous,
                                   .width = rows->width,
                                   .height = rows->height,
                                   .tint = painted.tint,
                                   .look = rows->look,
                                   .shown = painted.shown};
    stoa_sprite_traits all = cached->traits;
    // A row may add the state of its frame, and one of its own.
    if (!stoa_painter_reserve(painter, it.count, 2 * it.count)) {
        cached->stamp = 0;
        return;
    }

    const stoa_image_columns images = {texture, frame, source, slice, width, height, pivot_x, pivot_y};
    stoa_unpack_looks(rows, texture, shape, blend, filter, it.count);
    uint32_t frames = stoa_size_rows(painter, rows, &images, painter->items.state + painter->items.count, it.count);
    if (!all.untextured && (frames & STOA_FRAME_OFF_CENTRE || !all.whole)) {
        stoa_trim_rows(painter, rows, &images, it.count);
        all.centred = false;
        pivot_x = rows->pivot_x;
        pivot_y = rows->pivot_y;
    }
    STOA_EACH_FLAG(i, flip_x, it.count) rows->width[i] = -rows->width[i];
    STOA_EACH_FLAG(i, flip_y, it.count) rows->height[i] = -rows->height[i];
    if (!all.centred) {
        centre_pose(&sprites.current, sprites.current, rows->x[0], rows->y[0], rows, pivot_x, pivot_y, it.count);
        centre_pose(&sprites.previous, sprites.current, rows->x[1], rows->y[1], rows, pivot_x, pivot_y, it.count);
    }

    stoa_draw_instance *packed = painter->instances + painter->instance_count;
    uint32_t count =
        stoa_pack_instances(packed, rows->kept, sprites, it.count, keeping ? cached->covered : painter->bounds);
    if (!keeping) stoa_note_in_view(cached, count);

    // Added light comes out the same in any order, so a chunk of it at one z sorts as one item.
    bool light = all.untextured && all.unstroked && all.one_z && all_additive(blend, it.count);
    if (count && light && !painter->sort_by_y && !styled && !keeping) {
        stoa_painter_add(painter, stoa_order_of(*z, 0, STOA_RANK_ADD, 0, 0),
                         &(stoa_draw_state){.count = (uint16_t)count});
        return;
    }
    if (count) order_rows(painter, &it, &painted, rows->blend);
    take_rows(painter, rows->kept, it.count, count);

    bool unusual =
        shaded || !all.whole || !all.unstroked || frames & STOA_FRAME_ROTATED || any_past_add(blend, it.count);
    STOA_SHORT_LOOP
    for (uint32_t i = 0, row = 0; unusual && i < count; i++, row++) {
        row = stoa_next_flag(rows->kept, row, it.count);
        stoa_draw_state state = {.style = stoa_style_of((Blend)rows->blend[row]), .count = 1, .texture = texture[row]};
        bool own = shaded || state.style;
        if (texture[row]) {
            stoa_quad quad = stoa_row_quad(painter, rows, &images, row);
            if (quad.region.rotated) stoa_turn_upright(&packed[i]);
            own = own || source[row].width || stoa_is_sliced(slice[row]);
            if (own) state.detail = stoa_image_detail(&quad);
        } else if (stroke[row] > 0) {
            own = true;
            state.detail.stroke = stroke[row] * stoa_min(stoa_abs(scale_x[row]), stoa_abs(scale_y[row]));
        }
        if (!own) continue;
        if (texture[row] || stroke[row] > 0 || shaded) state.kind = STOA_BATCH_DETAILED;
        painter->items.state[painter->items.count - count + i] = stoa_add_state(painter, state);
        if (shaded) painter->hooks->style_state(painter, &it, row, stoa_last_state(painter));
    }
    if (keeping) stoa_keep_painted(painter, cached, count);
}

void stoa_paint_sprites(stoa_world *world, stoa_painter *painter, stoa_scene_id scene) {
    stoa_forget_frames(stoa_state(world, stoa_sprite_rows));
    stoa_walk(world, STOA_REF(stoa_pack_sprites), scene, painter);
}

STOA_BUNDLE(stoa_sprites, .bundles = STOA_LIST(stoa_chunk_caching), .states = STOA_KINDS(stoa_sprite_rows),
            .components = STOA_LIST(Sprite), .queries = STOA_LIST(stoa_pack_sprites));

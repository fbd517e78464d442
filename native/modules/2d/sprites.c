// Paints sprites, a chunk at a time. Each feature is a pass that a chunk pays for only if one of its rows uses it.
#include "bundles.h"
#include "chunk_cache.h"
#include "jumps.h"
#include "painter.h"
#include "small.h"
#include "sprite_geometry.h"
#include "stoa/internal/support.h"

_Static_assert((int)Shape_circle == (int)STOA_SHAPE_CIRCLE && (int)Shape_glow == (int)STOA_SHAPE_GLOW &&
                   (int)Shape_line == (int)STOA_SHAPE_LINE && (int)Blend_screen == (int)STOA_BLEND_SCREEN,
               "columns are copied to the draw list as they are");

// A frame that a walk has met. Working one out takes divisions, and most sprites share a few.
typedef struct known_frame {
    uint32_t key; // the texture and frame, or zero
    bool off_centre;
    PixelRect pixels;
    stoa_frame region;
} known_frame;

// What is worked out for the rows of one chunk.
typedef struct stoa_sprite_rows {
    float width[STOA_CHUNK_ROWS], height[STOA_CHUNK_ROWS];    // unscaled, and negative if flipped
    float pivot_x[STOA_CHUNK_ROWS], pivot_y[STOA_CHUNK_ROWS]; // of what is left of a trimmed frame
    float x[2][STOA_CHUNK_ROWS], y[2][STOA_CHUNK_ROWS];       // the centre, now and before
    stoa_draw_detail images[STOA_CHUNK_ROWS];
    stoa_words_u1 shown[STOA_CHUNK_ROWS / 64], kept[STOA_CHUNK_ROWS / 64];
    bool rotated[STOA_CHUNK_ROWS];
    known_frame frames[512];
    uint32_t revision; // of the assets that those are of
} stoa_sprite_rows;
STOA_SCRATCH(stoa_sprite_rows, NULL, .transient_ = true);

STOA_SMALL static bool all_additive(const stoa_words_u2 *blends, uint32_t count) {
    for (uint32_t row = 0; row < count; row += 32) {
        if ((blends[row / 32].word ^ 0x5555555555555555u) << (count - row < 32 ? 64 - 2 * (count - row) : 0))
            return false;
    }
    return true;
}

// Kept to the range of a half float's normal numbers.
static uint16_t half_float(float x) {
    uint32_t bits;
    x = stoa_clamp(x, 0x1p-14f, 65504);
    memcpy(&bits, &x, sizeof bits);
    return (uint16_t)((bits - ((127u - 15) << 23) + 0x1000) >> 13);
}

__attribute__((noinline)) static void size_shapes(stoa_sprite_rows *restrict rows, const float *width,
                                                  const float *height, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        float across = width[i], up = height[i];
        float side = across >= 0 ? across : up >= 0 ? up : STOA_SHAPE_SIDE;
        rows->width[i] = side;
        rows->height[i] = up >= 0 ? up : side;
    }
}

static uint16_t pixels(float x) {
    return x > 0 ? (uint16_t)stoa_min(x, UINT16_MAX) : 0;
}

// One axis of a frame. `from` and `length` are what trimming left of its `full` pixels.
typedef struct frame_axis {
    float full, from, length;
} frame_axis;

// How far along a nine-slice of this size a pixel of its frame lies. Borders that don't fit are squeezed.
static float sliced_place(float pixel, float full, float size, float near, float far) {
    float squeeze = stoa_min(size / (near + far), 1);
    if (pixel <= near) return pixel * squeeze;
    if (pixel >= full - far) return size - (full - pixel) * squeeze;
    return near * squeeze + (pixel - near) / (full - near - far) * (size - (near + far) * squeeze);
}

// Narrows a sprite's size, pivot and borders along one axis to the part that has pixels.
static inline void trim_axis(frame_axis axis, float *size, float *pivot, uint8_t *near, uint8_t *far) {
    if (!(*near | *far)) {
        *size = *size * axis.length / axis.full;
        *pivot = (*pivot * axis.full - axis.from) / axis.length;
        return;
    }
    float start = sliced_place(axis.from, axis.full, *size, *near, *far);
    float length = sliced_place(axis.from + axis.length, axis.full, *size, *near, *far) - start;
    *near = (uint8_t)stoa_clamp(*near - axis.from, 0, stoa_min(axis.length, *near));
    *far = (uint8_t)stoa_clamp(*far - (axis.full - axis.from - axis.length), 0, stoa_min(axis.length, *far));
    if (length > 0) *pivot = (*pivot * *size - start) / length;
    *size = length;
}

static inline void size_image(stoa_sprite_rows *rows, uint32_t row, PixelRect part, stoa_vec2 size, Borders slice) {
    bool sliced = stoa_is_sliced(slice);
    rows->width[row] = size.x;
    rows->height[row] = size.y;
    rows->images[row] =
        (stoa_draw_detail){.image = {part.x, part.y, part.width, part.height, slice.left, slice.top, slice.right,
                                     slice.bottom, sliced ? half_float(size.x) : 0, sliced ? half_float(size.y) : 0}};
}

static bool is_trimmed(const stoa_frame *region) {
    return (region->width != region->full_width || region->height != region->full_height) && region->width > 0 &&
           region->height > 0;
}

STOA_SMALL static void learn_frame(stoa_world *world, known_frame *known, uint32_t key, PixelRect source) {
    stoa_frame region = stoa_sprite_region(world, (uint16_t)(key >> 16), (uint16_t)key, source);
    *known = (known_frame){source.width ? 0 : key,
                           is_trimmed(&region) || region.pivot_x != 0.5f || region.pivot_y != 0.5f,
                           {pixels(region.x), pixels(region.y), pixels(region.width), pixels(region.height)},
                           region};
}

// For a frame that has a pivot or is trimmed.
__attribute__((noinline)) static void size_off_centre(stoa_sprite_rows *rows, uint32_t row, const known_frame *known,
                                                      stoa_vec2 size, Borders slice) {
    const stoa_frame *region = &known->region;
    stoa_vec2 pivot = stoa_sprite_pivot(rows->pivot_x[row], rows->pivot_y[row], region);
    if (is_trimmed(region)) {
        float bottom = region->full_height - region->top - region->height;
        trim_axis((frame_axis){region->full_width, region->left, region->width}, &size.x, &pivot.x, &slice.left,
                  &slice.right);
        trim_axis((frame_axis){region->full_height, bottom, region->height}, &size.y, &pivot.y, &slice.bottom,
                  &slice.top);
    }
    rows->pivot_x[row] = pivot.x;
    rows->pivot_y[row] = pivot.y;
    size_image(rows, row, known->pixels, size, slice);
}

// A rotated frame lies a quarter turn clockwise in its image. So its instance is that rectangle, turned back.
STOA_SMALL static void turn_upright(stoa_draw_instance *instance, stoa_draw_detail *detail) {
    const stoa_draw_instance was = *instance;
    instance->width = was.height;
    instance->height = was.width;
    instance->back_width = was.back_height;
    instance->back_height = was.back_width;
    instance->rotation += 0x4000;
    instance->previous_rotation += 0x4000;
    const __typeof__(detail->image) part = detail->image;
    *detail = (stoa_draw_detail){.image = {part.x, part.y, part.height, part.width, part.bottom, part.left, part.top,
                                           part.right, part.span_y, part.span_x}};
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
    if (styled) painter->hooks->style_rows(painter, &it, &painted);
    if (!keeping && stoa_next_flag(painted.shown, 0, it.count) == it.count) return;
    stoa_sprite_columns sprites = {.current = painted.current,
                                   .previous = painted.previous,
                                   .width = rows->width,
                                   .height = rows->height,
                                   .tint = painted.tint,
                                   .shape = shape,
                                   .blend = blend,
                                   .shown = painted.shown};
    stoa_sprite_traits all = cached->traits;
    if (!stoa_painter_reserve(painter, it.count, it.count)) {
        cached->stamp = 0;
        return;
    }

    size_shapes(rows, width, height, it.count);
    bool any_rotated = false;
    if (!all.untextured) {
        pivot_x = memcpy(rows->pivot_x, pivot_x, it.count * sizeof *pivot_x);
        pivot_y = memcpy(rows->pivot_y, pivot_y, it.count * sizeof *pivot_y);
        STOA_SHORT_LOOP
        for (uint32_t i = 0; i < it.count; i++) {
            if (!texture[i]) continue;
            uint32_t key = (uint32_t)texture[i] << 16 | frame[i];
            known_frame *known = &rows->frames[(texture[i] * 97u + frame[i]) % (sizeof rows->frames / sizeof *known)];
            if (STOA_UNLIKELY(known->key != key || source[i].width)) learn_frame(world, known, key, source[i]);
            stoa_vec2 size = stoa_sprite_size(width[i], height[i], &known->region, stoa_is_sliced(slice[i]));
            if (known->off_centre) {
                all.centred = false;
                size_off_centre(rows, i, known, size, slice[i]);
            } else {
                size_image(rows, i, known->pixels, size, slice[i]);
            }
            any_rotated |= rows->rotated[i] = known->region.rotated;
        }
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
        stoa_painter_add(painter, stoa_order_of(*z, 0, STOA_RANK_ADD, 0, 0), count, 0, NULL, Blend_add);
        return;
    }
    // These are in variables, and not in the painter, since each store to an item might otherwise have changed them.
    const uint32_t first = painter->instance_count;
    const float *sorted_y = painter->sort_by_y ? painted.current.y : NULL;
    stoa_draw_item *items = (stoa_draw_item *)painter->draw_items.items + painter->draw_items.count;
    stoa_draw_detail *details = painter->item_details.items;
    uint32_t detail_count = painter->item_details.count;
    STOA_SHORT_LOOP
    for (uint32_t i = 0, row = 0; i < count; i++, row++) {
        if (count < it.count) row = stoa_next_flag(rows->kept, row, it.count);
        uint32_t mode = (uint32_t)stoa_bits_get(blend, row);
        bool detailed = texture[row] || stroke[row] > 0 || styled;
        items[i] = (stoa_draw_item){stoa_order_of(painted.z[row], sorted_y ? sorted_y[row] : 0,
                                                  mode == Blend_add ? STOA_RANK_ADD : STOA_RANK_NORMAL, it.depth,
                                                  it.entities[row]),
                                    first + i,
                                    detailed ? detail_count : STOA_NO_DETAIL,
                                    1,
                                    texture[row],
                                    mode > Blend_add ? mode : 0};
        if (!detailed) continue;
        stoa_draw_detail *detail = &details[detail_count++];
        if (texture[row]) {
            *detail = rows->images[row];
            packed[i].look = (uint16_t)((packed[i].look & ~STOA_LOOK_SHAPE_MASK) | STOA_SHAPE_IMAGE |
                                        stoa_bits_get(filter, row) << STOA_LOOK_CRISP_SHIFT);
            if (any_rotated && rows->rotated[row]) turn_upright(&packed[i], detail);
        } else {
            *detail = (stoa_draw_detail){0};
            detail->stroke = stroke[row] * stoa_min(stoa_abs(scale_x[row]), stoa_abs(scale_y[row]));
        }
        if (styled) painter->hooks->style_item(painter, &it, row, &items[i]);
    }
    painter->instance_count += count;
    painter->draw_items.count += count;
    painter->item_details.count = detail_count;
    if (keeping) stoa_keep_painted(painter, cached, count);
}

void stoa_paint_sprites(stoa_world *world, stoa_painter *painter, stoa_scene_id scene) {
    stoa_sprite_rows *rows = stoa_state(world, stoa_sprite_rows);
    if (rows->revision != stoa_assets_revision(world)) memset(rows->frames, 0, sizeof rows->frames);
    rows->revision = stoa_assets_revision(world);
    stoa_walk(world, STOA_REF(stoa_pack_sprites), scene, painter);
}

STOA_BUNDLE(stoa_sprites, .bundles = STOA_LIST(stoa_chunk_caching), .states = STOA_KINDS(stoa_sprite_rows),
            .components = STOA_LIST(Sprite), .queries = STOA_LIST(stoa_pack_sprites));

#include "sprite_rows.h"

#include "simd.h"
#include "small.h"
#include "stoa/internal/support.h"

_Static_assert((int)Shape_circle == (int)STOA_SHAPE_CIRCLE && (int)Shape_glow == (int)STOA_SHAPE_GLOW &&
                   (int)Shape_line == (int)STOA_SHAPE_LINE && (int)Blend_screen == (int)STOA_BLEND_SCREEN,
               "columns are copied to the draw list as they are");

STOA_INLINE stoa_known_frame *entry_for(stoa_sprite_rows *rows, uint32_t key) {
    return &rows->frames[((key >> 16) * 97 + key) % STOA_KNOWN_FRAMES];
}

STOA_SMALL void stoa_forget_frames(stoa_sprite_rows *rows) {
    // No key leads to the entry that has it.
    for (uint32_t i = 0; i < STOA_KNOWN_FRAMES; i++) rows->frames[i].key = i + 1;
}

STOA_SMALL static void learn_frame(stoa_painter *painter, stoa_sprite_rows *rows, uint32_t key) {
    const uint16_t texture = (uint16_t)(key >> 16);
    const stoa_quad quad = {.region = stoa_sprite_region(painter->world, texture, (uint16_t)key, (PixelRect){0})};
    stoa_draw_state state = {.count = 1};
    if (texture) state = (stoa_draw_state){stoa_image_detail(&quad), 0, 1, texture, STOA_BATCH_DETAILED, 0};
    uint32_t flags =
        (stoa_is_off_centre(&quad.region) ? STOA_FRAME_OFF_CENTRE : 0) | (quad.region.rotated ? STOA_FRAME_ROTATED : 0);
    *entry_for(rows, key) = (stoa_known_frame){key, stoa_add_state(painter, state), flags, quad.region};
}

STOA_NOINLINE static void apply_sizes(stoa_sprite_rows *restrict rows, const float *width, const float *height,
                                      uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        const stoa_frame frame = {.full_width = rows->width[i], .full_height = rows->height[i]};
        stoa_vec2 size = stoa_sprite_size(width[i], height[i], &frame, false);
        rows->width[i] = size.x;
        rows->height[i] = size.y;
    }
}

STOA_INLINE bool four_equal(const uint16_t *values) {
    uint64_t four;
    memcpy(&four, values, sizeof four);
    return four == (four << 16 | four >> 48);
}

STOA_NOINLINE uint32_t stoa_size_rows(stoa_painter *painter, stoa_sprite_rows *rows, const stoa_image_columns *images,
                                      uint32_t *states, uint32_t count) {
    const uint16_t *texture = images->texture, *frame = images->frame;
    uint32_t flags = 0;
    STOA_SHORT_LOOP
    for (size_t i = 0, lanes; i < count; i += lanes) {
        uint32_t key = (uint32_t)texture[i] << 16 | frame[i];
        const stoa_known_frame *known = entry_for(rows, key);
        if (STOA_UNLIKELY(known->key != key)) learn_frame(painter, rows, key);
        flags |= known->flags;
        const stoa_floats across = (stoa_floats){0} + known->region.full_width,
                          up = (stoa_floats){0} + known->region.full_height;
        const stoa_uints state = (stoa_uints){0} + known->state;
        // Neighbours often show the same.
        if (count - i >= STOA_LANES && four_equal(frame + i) && four_equal(texture + i)) {
            memcpy(rows->width + i, &across, sizeof across);
            memcpy(rows->height + i, &up, sizeof up);
            memcpy(states + i, &state, sizeof state);
            lanes = STOA_LANES;
        } else {
            rows->width[i] = across[0];
            rows->height[i] = up[0];
            states[i] = state[0];
            lanes = 1;
        }
    }
    apply_sizes(rows, images->width, images->height, count);
    return flags;
}

STOA_NOINLINE stoa_quad stoa_row_quad(stoa_painter *painter, stoa_sprite_rows *rows, const stoa_image_columns *images,
                                      uint32_t row) {
    const uint16_t texture = images->texture[row], frame = images->frame[row];
    const uint32_t key = (uint32_t)texture << 16 | frame;
    const stoa_known_frame *known = entry_for(rows, key);
    stoa_quad quad = {.pivot = {images->pivot_x[row], images->pivot_y[row]}, .slice = images->slice[row]};
    quad.region = known->key == key && !images->source[row].width
                      ? known->region
                      : stoa_sprite_region(painter->world, texture, frame, images->source[row]);
    quad.size = stoa_sprite_size(images->width[row], images->height[row], &quad.region, stoa_is_sliced(quad.slice));
    stoa_trim_quad(&quad);
    return quad;
}

STOA_NOINLINE void stoa_trim_rows(stoa_painter *painter, stoa_sprite_rows *rows, const stoa_image_columns *images,
                                  uint32_t count) {
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < count; i++) {
        stoa_vec2 pivot = {images->pivot_x[i], images->pivot_y[i]};
        if (images->texture[i]) {
            stoa_quad quad = stoa_row_quad(painter, rows, images, i);
            rows->width[i] = quad.size.x;
            rows->height[i] = quad.size.y;
            pivot = quad.pivot;
        }
        rows->pivot_x[i] = pivot.x;
        rows->pivot_y[i] = pivot.y;
    }
}

// Four rows of a column of `bits` bits. Wasm shifts all lanes alike, so each is multiplied to the same place first.
STOA_INLINE stoa_uints four_values(const uint64_t *words, size_t row, uint32_t bits) {
    const stoa_uints factors = {1u << 3 * bits, 1u << 2 * bits, 1u << bits, 1};
    return (uint32_t)(words[row * bits / 64] >> row * bits % 64) * factors >> 3 * bits & ((1u << bits) - 1);
}

// A chunk has room for a multiple of four rows.
STOA_NOINLINE void stoa_unpack_looks(stoa_sprite_rows *rows, const uint16_t *texture, const stoa_words_u2 *shape,
                                     const stoa_words_u2 *blend, const stoa_words_u1 *filter, uint32_t count) {
    typedef uint16_t four_textures __attribute__((vector_size(8)));
    for (size_t row = 0; row < count; row += STOA_LANES) {
        four_textures textures;
        memcpy(&textures, texture + row, sizeof textures);
        stoa_uints plain = (stoa_uints)(__builtin_convertvector(textures, stoa_uints) == 0);
        stoa_uints image = STOA_SHAPE_IMAGE | four_values(&filter->word, row, 1) << STOA_LOOK_CRISP_SHIFT;
        stoa_uints blends = four_values(&blend->word, row, 2);
        stoa_uints looks = (four_values(&shape->word, row, 2) & plain) | (image & ~plain) | STOA_LOOK_OF(blends);
        memcpy(rows->look + row, &looks, sizeof looks);
        memcpy(rows->blend + row, &blends, sizeof blends);
    }
}

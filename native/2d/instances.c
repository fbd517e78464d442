#include "instances.h"

#include "lanes.h"
#include "stoa/math.h"

_Static_assert(sizeof(stoa_draw_instance) == 2 * sizeof(stoa_uints), "an instance is written as two vectors");

// Adding 1.5 * 2^23 rounds a number, and leaves it in the float's low bits in two's complement.
static const float ROUNDER = 12582912.0f;
static const uint32_t SIGN = 0x80000000;

static inline stoa_uints top_halves(stoa_floats x) {
    return ((stoa_uints)x + 0x8000) >> 16;
}

static inline stoa_uints turn_fractions(stoa_floats radians) {
    stoa_floats turns = radians * (1 / STOA_TAU);
    turns -= (turns + ROUNDER) - ROUNDER;
    return (stoa_uints)(turns * 65536 + ROUNDER) & 0xffff;
}

// The square root spends most of the byte on the small changes of a smooth animation.
static inline stoa_uints growth_bytes(stoa_floats previous, stoa_floats current) {
    stoa_uints change = (stoa_uints)((previous - current) / current);
    stoa_floats root = stoa_roots((stoa_floats)(change & ~SIGN));
    stoa_uints small = (stoa_uints)(root < 1);
    stoa_uints limited = ((stoa_uints)root & small) | ((stoa_uints)(stoa_floats){1, 1, 1, 1} & ~small);
    return (stoa_uints)((stoa_floats)(limited | (change & SIGN)) * 127 + ROUNDER) & 0xff;
}

// Four rows' shapes share a byte, and their blends a nibble. Multiplying shifts each lane by its own amount.
static inline stoa_uints looks(const stoa_sprite_columns *sprites, uint32_t row) {
    uint32_t shapes = (uint32_t)(sprites->shape[row / 32].word >> (row % 32 * 2));
    uint32_t blends = (uint32_t)(sprites->blend[row / 64].word >> (row % 64));
    return ((shapes * (stoa_uints){64, 16, 4, 1}) >> 6 & 3) | ((blends * (stoa_uints){8, 4, 2, 1}) >> 3 & 1)
                                                                  << STOA_LOOK_BLEND_SHIFT;
}

static inline stoa_floats magnitudes(stoa_floats x) {
    return (stoa_floats)((stoa_uints)x & ~SIGN);
}

// The compiler turns this into one instruction.
static inline stoa_floats larger(stoa_floats a, stoa_floats b) {
    stoa_uints second = (stoa_uints)(a < b);
    return (stoa_floats)(((stoa_uints)b & second) | ((stoa_uints)a & ~second));
}

// Whether a path, widened by `reach`, meets a range. A NaN meets nothing.
static inline stoa_uints meets(stoa_floats at, stoa_floats back, stoa_floats reach, float low, float high) {
    stoa_floats middle = at + back * 0.5f, half = magnitudes(back) * 0.5f + reach;
    return (stoa_uints)(middle + half >= low) & (stoa_uints)(middle - half <= high);
}

// Inlined, so that the main loop's `count` is a constant and its loads are whole vectors.
__attribute__((always_inline)) static inline uint32_t pack_lanes(stoa_draw_instance *out, uint16_t *rows,
                                                                 const stoa_sprite_columns *sprites, uint32_t row,
                                                                 uint32_t count, stoa_sight sight) {
    const stoa_pose_columns *now = &sprites->current, *before = &sprites->previous;
    stoa_floats x = stoa_load_floats(now->x + row, count), y = stoa_load_floats(now->y + row, count);
    stoa_floats back_x = stoa_load_floats(before->x + row, count) - x;
    stoa_floats back_y = stoa_load_floats(before->y + row, count) - y;
    stoa_floats scale_x = stoa_load_floats(now->scale_x + row, count);
    stoa_floats scale_y = stoa_load_floats(now->scale_y + row, count);
    stoa_floats old_scale_x = stoa_load_floats(before->scale_x + row, count);
    stoa_floats old_scale_y = stoa_load_floats(before->scale_y + row, count);
    stoa_floats width = stoa_load_floats(sprites->width + row, count);
    stoa_floats height = stoa_load_floats(sprites->height + row, count);

    stoa_floats across = width * larger(magnitudes(scale_x), magnitudes(old_scale_x));
    stoa_floats up = height * larger(magnitudes(scale_y), magnitudes(old_scale_y));
    stoa_floats reach = stoa_roots(across * across + up * up) * 0.5f;
    uint32_t shown = (uint32_t)(sprites->shown[row / 64].word >> (row % 64));
    stoa_uints kept = (shown * (stoa_uints){8, 4, 2, 1}) >> 3 & 1 & meets(x, back_x, reach, sight.left, sight.right) &
                      meets(y, back_y, reach, sight.bottom, sight.top);
    if (!(kept[0] | kept[1] | kept[2] | kept[3])) return 0;

    stoa_uints back = top_halves(back_x) | top_halves(back_y) << 16;
    stoa_uints rotations = turn_fractions(stoa_load_floats(now->rotation + row, count)) |
                           turn_fractions(stoa_load_floats(before->rotation + row, count)) << 16;
    stoa_uints look =
        looks(sprites, row) | growth_bytes(old_scale_x, scale_x) << 16 | growth_bytes(old_scale_y, scale_y) << 24;

    stoa_uints boxes[STOA_LANES], rests[STOA_LANES];
    stoa_transpose((stoa_uints)x, (stoa_uints)y, (stoa_uints)(width * scale_x), (stoa_uints)(height * scale_y), boxes);
    stoa_transpose(back, rotations, stoa_load_uints(sprites->tint + row, count), look, rests);
    // Every lane is written, and the next one overwrites it unless it is kept, so there is no branch to mispredict.
    uint32_t written = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        unsigned char *instance = (unsigned char *)&out[written];
        memcpy(instance, &boxes[lane], sizeof *boxes);
        memcpy(instance + sizeof *boxes, &rests[lane], sizeof *rests);
        rows[written] = (uint16_t)(row + lane);
        written += kept[lane];
    }
    return written;
}

uint32_t stoa_pack_instances(stoa_draw_instance *restrict out, uint16_t *restrict rows, stoa_sprite_columns sprites,
                             uint32_t count, stoa_sight sight) {
    uint32_t whole = count - count % STOA_LANES, written = 0;
    for (uint32_t row = 0; row < whole; row += STOA_LANES) {
        written += pack_lanes(out + written, rows + written, &sprites, row, STOA_LANES, sight);
    }
    if (whole < count) written += pack_lanes(out + written, rows + written, &sprites, whole, count - whole, sight);
    return written;
}

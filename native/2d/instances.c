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

// Inlined, so that the main loop's `count` is a constant and its loads are whole vectors.
__attribute__((always_inline)) static inline void
pack_lanes(stoa_draw_instance *out, const stoa_sprite_columns *sprites, uint32_t row, uint32_t count) {
    const stoa_pose_columns *now = &sprites->current, *before = &sprites->previous;
    stoa_floats x = stoa_load_floats(now->x + row, count), y = stoa_load_floats(now->y + row, count);
    stoa_floats scale_x = stoa_load_floats(now->scale_x + row, count);
    stoa_floats scale_y = stoa_load_floats(now->scale_y + row, count);
    stoa_floats width = stoa_load_floats(sprites->width + row, count) * scale_x;
    stoa_floats height = stoa_load_floats(sprites->height + row, count) * scale_y;

    stoa_uints back = top_halves(stoa_load_floats(before->x + row, count) - x) |
                      top_halves(stoa_load_floats(before->y + row, count) - y) << 16;
    stoa_uints rotations = turn_fractions(stoa_load_floats(now->rotation + row, count)) |
                           turn_fractions(stoa_load_floats(before->rotation + row, count)) << 16;
    stoa_uints look = looks(sprites, row) |
                      growth_bytes(stoa_load_floats(before->scale_x + row, count), scale_x) << 16 |
                      growth_bytes(stoa_load_floats(before->scale_y + row, count), scale_y) << 24;

    stoa_uints boxes[STOA_LANES], rests[STOA_LANES];
    stoa_transpose((stoa_uints)x, (stoa_uints)y, (stoa_uints)width, (stoa_uints)height, boxes);
    stoa_transpose(back, rotations, stoa_load_uints(sprites->tint + row, count), look, rests);
    for (uint32_t lane = 0; lane < count; lane++) {
        unsigned char *instance = (unsigned char *)&out[row + lane];
        memcpy(instance, &boxes[lane], sizeof *boxes);
        memcpy(instance + sizeof *boxes, &rests[lane], sizeof *rests);
    }
}

void stoa_pack_instances(stoa_draw_instance *restrict out, stoa_sprite_columns sprites, uint32_t count) {
    uint32_t whole = count - count % STOA_LANES;
    for (uint32_t row = 0; row < whole; row += STOA_LANES) pack_lanes(out, &sprites, row, STOA_LANES);
    if (whole < count) pack_lanes(out, &sprites, whole, count - whole);
}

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
    stoa_uints limited = (stoa_uints)stoa_lesser((stoa_floats){1, 1, 1, 1}, root);
    return (stoa_uints)((stoa_floats)(limited | (change & SIGN)) * 127 + ROUNDER) & 0xff;
}

// Four rows' shapes share a byte, and their blends a nibble. Each row's are spread to a byte of its own.
static inline stoa_uints looks(const stoa_sprite_columns *sprites, size_t row) {
    uint32_t shapes = (uint32_t)(sprites->shape[row / 32].word >> (row % 32 * 2)) & 0xff;
    uint32_t blends = (uint32_t)(sprites->blend[row / 64].word >> (row % 64)) & 0xf;
    shapes |= shapes << 12;
    return stoa_lanes_of_bytes(((shapes | shapes << 6) & 0x03030303) | (blends * 0x00204081 & 0x01010101)
                                                                           << STOA_LOOK_BLEND_SHIFT);
}

// Whether a path, widened by `reach`, meets a range. A NaN at either end meets nothing.
static inline stoa_uints meets(const float *from, const float *to, stoa_floats reach, float low, float high) {
    stoa_floats a = stoa_load_floats(from), b = stoa_load_floats(to);
    return (stoa_uints)(stoa_greater(a, b) + reach >= low) & (stoa_uints)(stoa_lesser(b, a) - reach <= high);
}

static inline stoa_floats largest_square(const float *size, const float *scale, const float *old_scale) {
    stoa_floats side = stoa_load_floats(size);
    stoa_floats now = side * stoa_load_floats(scale), before = side * stoa_load_floats(old_scale);
    return stoa_greater(now * now, before * before);
}

// A bit for each of the rows, at most 64, that comes into sight.
static inline uint64_t in_sight(const stoa_sprite_columns *sprites, size_t first, size_t end, stoa_sight sight) {
    const stoa_pose_columns *now = &sprites->current, *before = &sprites->previous;
    uint64_t seen = 0;
    for (size_t row = first; row < end; row += STOA_LANES) {
        stoa_floats reach =
            0.5f * stoa_roots(largest_square(sprites->width + row, now->scale_x + row, before->scale_x + row) +
                              largest_square(sprites->height + row, now->scale_y + row, before->scale_y + row));
        stoa_uints met = meets(before->x + row, now->x + row, reach, sight.left, sight.right) &
                         meets(before->y + row, now->y + row, reach, sight.bottom, sight.top);
        seen |= (uint64_t)stoa_lane_bits(met) << row % 64;
    }
    return seen;
}

// The two halves of four rows' instances.
static inline void pack_lanes(const stoa_sprite_columns *sprites, size_t row, stoa_uints *boxes, stoa_uints *rests) {
    const stoa_pose_columns *now = &sprites->current, *before = &sprites->previous;
    stoa_floats scale_x = stoa_load_floats(now->scale_x + row), scale_y = stoa_load_floats(now->scale_y + row);
    stoa_uints look = looks(sprites, row) | growth_bytes(stoa_load_floats(before->scale_x + row), scale_x) << 16 |
                      growth_bytes(stoa_load_floats(before->scale_y + row), scale_y) << 24;
    stoa_uints rotations = turn_fractions(stoa_load_floats(now->rotation + row)) |
                           turn_fractions(stoa_load_floats(before->rotation + row)) << 16;
    stoa_floats x = stoa_load_floats(now->x + row), y = stoa_load_floats(now->y + row);
    stoa_uints back =
        top_halves(stoa_load_floats(before->x + row) - x) | top_halves(stoa_load_floats(before->y + row) - y) << 16;
    stoa_transpose(back, rotations, stoa_load_uints(sprites->tint + row), look, rests);
    stoa_transpose((stoa_uints)x, (stoa_uints)y, (stoa_uints)(stoa_load_floats(sprites->width + row) * scale_x),
                   (stoa_uints)(stoa_load_floats(sprites->height + row) * scale_y), boxes);
}

// `count` is a multiple of four. Culling and packing are loops with no branch inside, and take turns on 64 rows.
static uint32_t pack_whole(stoa_draw_instance *restrict out, uint16_t *restrict rows, stoa_sprite_columns sprites,
                           size_t count, stoa_sight sight) {
    size_t written = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t left = sprites.shown[first / 64].word;
        if (left) left &= in_sight(&sprites, first, count - first < 64 ? count : first + 64, sight);
        while (left) {
            unsigned place = (unsigned)__builtin_ctzll(left) & ~3u, kept = (unsigned)(left >> place);
            left &= ~((uint64_t)0xf << place);
            stoa_uints boxes[STOA_LANES], rests[STOA_LANES];
            pack_lanes(&sprites, first + place, boxes, rests);
            // Every lane is written, and the next one overwrites it unless it is kept.
            for (unsigned lane = 0; lane < STOA_LANES; lane++) {
                unsigned char *instance = (unsigned char *)&out[written];
                memcpy(instance, &boxes[lane], sizeof *boxes);
                memcpy(instance + sizeof *boxes, &rests[lane], sizeof *rests);
                rows[written] = (uint16_t)(first + place + lane);
                written += kept >> lane & 1;
            }
        }
    }
    return (uint32_t)written;
}

// The last few rows of the columns, each filled up to four.
typedef struct padded_rows {
    uint32_t first, count, used;
    stoa_uints columns[sizeof(stoa_sprite_columns) / sizeof(void *)];
} padded_rows;

__attribute__((noinline)) static const void *pad(padded_rows *last, const void *column) {
    stoa_uints lanes = {0};
    for (uint32_t i = 0; i < STOA_LANES - 1; i++) {
        uint32_t value = 0;
        if (i < last->count) memcpy(&value, (const uint32_t *)column + last->first + i, sizeof value);
        lanes[i] = value;
    }
    return memcpy(&last->columns[last->used++], &lanes, sizeof lanes);
}

static stoa_pose_columns pad_pose(padded_rows *last, const stoa_pose_columns *pose) {
    return (stoa_pose_columns){pad(last, pose->x), pad(last, pose->y), pad(last, pose->rotation),
                               pad(last, pose->scale_x), pad(last, pose->scale_y)};
}

uint32_t stoa_pack_instances(stoa_draw_instance *restrict out, uint16_t *restrict rows, stoa_sprite_columns sprites,
                             uint32_t count, stoa_sight sight) {
    uint32_t whole = count - count % STOA_LANES, written = pack_whole(out, rows, sprites, whole, sight);
    if (whole == count) return written;

    padded_rows last;
    last.first = whole;
    last.count = count - whole;
    last.used = 0;
    stoa_sprite_columns padded = {
        .current = pad_pose(&last, &sprites.current),
        .previous = pad_pose(&last, &sprites.previous),
        .width = pad(&last, sprites.width),
        .height = pad(&last, sprites.height),
        .tint = pad(&last, sprites.tint),
        .shape = &(stoa_words_u2){sprites.shape[whole / 32].word >> (whole % 32 * 2)},
        .blend = &(stoa_words_u1){sprites.blend[whole / 64].word >> whole % 64},
        .shown = &(stoa_words_u1){sprites.shown[whole / 64].word >> whole % 64 & ((1u << last.count) - 1)},
    };
    stoa_draw_instance instances[STOA_LANES];
    uint16_t lanes[STOA_LANES];
    for (uint32_t i = 0, kept = pack_whole(instances, lanes, padded, STOA_LANES, sight); i < kept; i++, written++) {
        out[written] = instances[i];
        rows[written] = (uint16_t)(whole + lanes[i]);
    }
    return written;
}

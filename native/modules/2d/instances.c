#include "instances.h"

#include "simd.h"
#include "small.h"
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

// The square root spends most of the byte on the small changes of a smooth animation. A change of sign is a jump.
static inline stoa_uints growth_bytes(stoa_floats previous, stoa_floats current) {
    stoa_uints change = (stoa_uints)((stoa_floats)((stoa_uints)(previous / current) & ~SIGN) - 1);
    stoa_floats root = stoa_roots((stoa_floats)(change & ~SIGN));
    stoa_uints limited = (stoa_uints)stoa_lesser((stoa_floats){1, 1, 1, 1}, root);
    return (stoa_uints)((stoa_floats)(limited | (change & SIGN)) * 127 + ROUNDER) & 0xff;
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

__attribute__((noinline)) static uint32_t cull_fours(stoa_words_u1 *kept, stoa_sprite_columns sprites, uint32_t count,
                                                     stoa_cull_bounds bounds) {
    const stoa_pose_columns *now = &sprites.current, *before = &sprites.previous;
    uint32_t total = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t shown = sprites.shown[first / 64].word, seen = 0;
        size_t end = !shown ? first : count - first < 64 ? count : first + 64;
        for (size_t row = first; row < end; row += STOA_LANES) {
            stoa_floats reach =
                0.5f * stoa_roots(largest_square(sprites.width + row, now->scale_x + row, before->scale_x + row) +
                                  largest_square(sprites.height + row, now->scale_y + row, before->scale_y + row));
            stoa_uints met = meets(before->x + row, now->x + row, reach, bounds.left, bounds.right) &
                             meets(before->y + row, now->y + row, reach, bounds.bottom, bounds.top);
            seen |= (uint64_t)stoa_lane_bits(met) << row % 64;
        }
        kept[first / 64].word = shown & seen;
        total += (uint32_t)__builtin_popcountll(shown & seen);
    }
    return total;
}

// The last word of four rows' instances.
static inline stoa_uints last_words(const stoa_sprite_columns *sprites, size_t row) {
    const stoa_pose_columns *now = &sprites->current, *before = &sprites->previous;
    return stoa_load_uints(sprites->look + row) |
           growth_bytes(stoa_load_floats(before->scale_x + row), stoa_load_floats(now->scale_x + row)) << 16 |
           growth_bytes(stoa_load_floats(before->scale_y + row), stoa_load_floats(now->scale_y + row)) << 24;
}

// The two halves of four rows' instances.
static inline void pack_lanes(const stoa_sprite_columns *sprites, size_t row, stoa_uints last, stoa_uints *boxes,
                              stoa_uints *rests) {
    const stoa_pose_columns *now = &sprites->current, *before = &sprites->previous;
    stoa_floats scale_x = stoa_load_floats(now->scale_x + row), scale_y = stoa_load_floats(now->scale_y + row);
    stoa_uints rotations = turn_fractions(stoa_load_floats(now->rotation + row)) |
                           turn_fractions(stoa_load_floats(before->rotation + row)) << 16;
    stoa_floats x = stoa_load_floats(now->x + row), y = stoa_load_floats(now->y + row);
    stoa_uints back =
        top_halves(stoa_load_floats(before->x + row) - x) | top_halves(stoa_load_floats(before->y + row) - y) << 16;
    stoa_transpose(back, rotations, stoa_load_uints(sprites->tint + row), last, rests);
    stoa_transpose((stoa_uints)x, (stoa_uints)y, (stoa_uints)(stoa_load_floats(sprites->width + row) * scale_x),
                   (stoa_uints)(stoa_load_floats(sprites->height + row) * scale_y), boxes);
}

__attribute__((noinline)) static void pack_fours(stoa_draw_instance *restrict out, stoa_sprite_columns sprites,
                                                 uint32_t count) {
    // A lane that is not shown is written too, to where nobody looks. If the compiler could tell, it would branch round
    // that, and V8 would then work out all four lanes again for each.
    stoa_draw_instance spare, *volatile hidden = &spare, *nowhere = hidden;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t left = sprites.shown[first / 64].word;
        // These wait for a division and a root, so they have a loop of their own, where several are under way at once.
        stoa_uints lasts[64 / STOA_LANES];
        for (size_t place = 0; place < 64 && left >> place; place += STOA_LANES) {
            lasts[place / STOA_LANES] = last_words(&sprites, first + place);
        }
        while (left) {
            unsigned place = (unsigned)__builtin_ctzll(left) & ~3u, shown = (unsigned)(left >> place);
            left &= ~((uint64_t)0xf << place);
            stoa_uints boxes[STOA_LANES], rests[STOA_LANES];
            pack_lanes(&sprites, first + place, lasts[place / STOA_LANES], boxes, rests);
            for (unsigned lane = 0; lane < STOA_LANES; lane++, shown >>= 1) {
                unsigned char *instance = (unsigned char *)(shown & 1 ? out : nowhere);
                memcpy(instance, &boxes[lane], sizeof *boxes);
                memcpy(instance + sizeof *boxes, &rests[lane], sizeof *rests);
                out += shown & 1;
            }
        }
    }
}

STOA_SMALL static uint32_t cull_and_pack(stoa_draw_instance *out, stoa_words_u1 *kept, stoa_sprite_columns sprites,
                                         uint32_t count, stoa_cull_bounds bounds) {
    uint32_t written = cull_fours(kept, sprites, count, bounds);
    sprites.shown = kept;
    pack_fours(out, sprites, count);
    return written;
}

// The last few rows of the columns, each filled up to four.
typedef struct padded_rows {
    uint32_t first, count, used;
    uint32_t columns[sizeof(stoa_sprite_columns) / sizeof(void *)][STOA_LANES];
} padded_rows;

STOA_SMALL static const void *pad(padded_rows *last, const void *column) {
    uint32_t *lanes = last->columns[last->used++];
    for (uint32_t i = 0; i < STOA_LANES; i++) {
        lanes[i] = 0;
        if (i < last->count) memcpy(&lanes[i], (const uint32_t *)column + last->first + i, sizeof *lanes);
    }
    return lanes;
}

STOA_SMALL static stoa_pose_columns pad_pose(padded_rows *last, const stoa_pose_columns *pose) {
    return (stoa_pose_columns){pad(last, pose->x), pad(last, pose->y), pad(last, pose->rotation),
                               pad(last, pose->scale_x), pad(last, pose->scale_y)};
}

uint32_t stoa_pack_instances(stoa_draw_instance *out, stoa_words_u1 *kept, stoa_sprite_columns sprites, uint32_t count,
                             stoa_cull_bounds bounds) {
    uint32_t whole = count - count % STOA_LANES, written = cull_and_pack(out, kept, sprites, whole, bounds);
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
        .look = pad(&last, sprites.look),
        .shown = &(stoa_words_u1){sprites.shown[whole / 64].word >> whole % 64 & ((1u << last.count) - 1)},
    };
    stoa_words_u1 lanes;
    written += cull_and_pack(out + written, &lanes, padded, STOA_LANES, bounds);
    kept[whole / 64].word = (whole % 64 ? kept[whole / 64].word : 0) | lanes.word << whole % 64;
    return written;
}

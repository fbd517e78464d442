// The same work with no engine: one SIMD pass over arrays in which parents come first. It moves the local poses in
// place, and writes the world poses to two buffers in turn, so the previous ones cost it nothing.
#include "../export.h"
#include "trees.h"

#include <stdalign.h>
#include <wasm_simd128.h>

typedef struct poses {
    alignas(64) float x[NODES], y[NODES], rotation[NODES], scale_x[NODES], scale_y[NODES];
} poses;

static poses local, placed[2];
static alignas(64) float vx[NODES], vy[NODES], spin[NODES];
static uint32_t parents[NODES], current;

void EXPORT(bare_open)(void) {
    for (uint32_t i = 0; i < NODES; i++) {
        stoa_pose pose = first_pose(i), motion = motion_of(i);
        local.x[i] = pose.x;
        local.y[i] = pose.y;
        local.rotation[i] = pose.rotation;
        local.scale_x[i] = pose.scale_x;
        local.scale_y[i] = pose.scale_y;
        vx[i] = motion.x;
        vy[i] = motion.y;
        spin[i] = motion.rotation;
        parents[i] = i < TREES ? 0 : parent_of(i);
    }
}

static __f32x4 load(const float *values) {
    return (__f32x4)wasm_v128_load(values);
}

static void store(float *values, __f32x4 lanes) {
    wasm_v128_store(values, (v128_t)lanes);
}

static __f32x4 gather(const float *values, const uint32_t *at) {
    return (__f32x4){values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
}

static __f32x4 advance(float *values, const float *rates) {
    __f32x4 moved = load(values) + load(rates) * (1.0f / STEPS_PER_SECOND);
    store(values, moved);
    return moved;
}

// The series of stoa/math.h, so that the results agree to the bit.
static __f32x4 sine_near_zero(__f32x4 x) {
    __f32x4 s = x * x, tail = 1.0f / 362880 + s * (-1.0f / 39916800);
    return x + x * s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * tail)));
}

static void sine_and_cosine(__f32x4 radians, __f32x4 *sine, __f32x4 *cosine) {
    __f32x4 turns = (__f32x4)wasm_f32x4_nearest((v128_t)(radians * (1 / STOA_TAU)));
    __f32x4 x = radians - turns * 6.28125f - turns * 1.93530717958647692e-3f, size = (__f32x4)wasm_f32x4_abs((v128_t)x);
    *sine = sine_near_zero(
        (__f32x4)wasm_f32x4_pmax(wasm_f32x4_pmin((v128_t)x, (v128_t)(STOA_PI - x)), (v128_t)(-STOA_PI - x)));
    *cosine =
        (__f32x4)wasm_v128_bitselect(wasm_f32x4_splat(1), (v128_t)sine_near_zero(STOA_PI / 2 - size), size < 2e-4f);
}

static void step(poses *out) {
    for (uint32_t i = 0; i < NODES; i += 4) {
        __f32x4 x = advance(local.x + i, vx + i), y = advance(local.y + i, vy + i);
        __f32x4 rotation = advance(local.rotation + i, spin + i);
        __f32x4 scale_x = load(local.scale_x + i), scale_y = load(local.scale_y + i);
        if (i >= TREES) {
            const uint32_t *above = parents + i;
            __f32x4 turn = gather(out->rotation, above), sine, cosine;
            __f32x4 wide = gather(out->scale_x, above), tall = gather(out->scale_y, above);
            __f32x4 across = x * wide, up = y * tall;
            sine_and_cosine(turn, &sine, &cosine);
            x = gather(out->x, above) + (across * cosine - up * sine);
            y = gather(out->y, above) + (across * sine + up * cosine);
            rotation = turn + (__f32x4)((v128_t)rotation ^ ((wide * tall < 0) & INT32_MIN));
            scale_x *= wide;
            scale_y *= tall;
        }
        store(out->x + i, x);
        store(out->y + i, y);
        store(out->rotation + i, rotation);
        store(out->scale_x + i, scale_x);
        store(out->scale_y + i, scale_y);
    }
}

void EXPORT(bare_steps)(uint32_t count) {
    while (count--) step(&placed[current ^= 1]);
}

uint32_t EXPORT(bare_digest)(void) {
    uint32_t digest = 0;
    for (uint32_t i = 0; i < NODES; i++) {
        for (uint32_t age = 0; age < 2; age++) {
            const poses *of = &placed[current ^ age];
            digest =
                digest_pose(digest, (stoa_pose){of->x[i], of->y[i], of->rotation[i], of->scale_x[i], of->scale_y[i]});
        }
    }
    return digest;
}

// The same work with no engine, as fast as it would go: unrolled SIMD loops. They write to two
// buffers in turn, as a snapshot needs at the least, or else in place.
#include "movers.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wasm_simd128.h>

static float *vx, *vy, *xs[2], *ys[2];
static uint32_t current;

static float *zeros(void) {
    return memset(aligned_alloc(64, MOVERS * sizeof(float)), 0, MOVERS * sizeof(float));
}

void EXPORT(bare_open)(bool in_place) {
    vx = zeros();
    vy = zeros();
    xs[0] = zeros();
    ys[0] = zeros();
    xs[1] = in_place ? xs[0] : zeros();
    ys[1] = in_place ? ys[0] : zeros();
    for (uint32_t i = 0; i < MOVERS; i++) {
        vx[i] = velocity_x(i);
        vy[i] = velocity_y(i);
    }
}

static v128_t moved(const float *position, const float *velocity) {
    v128_t dt = wasm_f32x4_const_splat(1.0f / STEPS_PER_SECOND);
    return wasm_f32x4_add(wasm_v128_load(position), wasm_f32x4_mul(wasm_v128_load(velocity), dt));
}

void EXPORT(bare_steps)(uint32_t count) {
    for (; count--; current ^= 1) {
        const float *x = xs[current], *y = ys[current], *dx = vx, *dy = vy;
        float *next_x = xs[current ^ 1], *next_y = ys[current ^ 1];
#pragma clang loop unroll_count(4)
        for (uint32_t i = 0; i < MOVERS; i += 4) {
            wasm_v128_store(next_x + i, moved(x + i, dx + i));
            wasm_v128_store(next_y + i, moved(y + i, dy + i));
        }
    }
}

// The least that a checked handle can cost: one record has its generation and its row, and nothing is copied.
static struct slot {
    uint32_t generation, row;
} *slots;
static uint64_t handles[PICKED];

void EXPORT(bare_pick)(void) {
    slots = malloc(MOVERS * sizeof *slots);
    for (uint32_t i = 0; i < MOVERS; i++) slots[i] = (struct slot){1, i};
    for (uint32_t i = 0; i < PICKED; i++) handles[i] = (uint64_t)1 << 32 | pick(i);
}

void EXPORT(bare_visits)(uint32_t count) {
    float *x = xs[current];
    const float *dx = vx;
    while (count--) {
        for (const uint64_t *handle = handles; handle < handles + PICKED; handle++) {
            uint32_t slot = (uint32_t)*handle;
            if (slots[slot].generation == *handle >> 32) x[slots[slot].row] += dx[slots[slot].row];
        }
    }
}

double EXPORT(bare_sum)(void) {
    double sum = 0;
    for (uint32_t i = 0; i < MOVERS; i++) sum += (double)xs[current][i] + ys[current][i];
    return sum;
}

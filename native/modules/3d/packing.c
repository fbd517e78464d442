// Four rows at a time. A page has room for a multiple of four, so the last few are read with what follows them.
#include "packing.h"

#include "../2d/simd.h"
#include "batching.h"

// Adding this leaves a small number, rounded, in the lowest bits.
static const float ROUNDER = 12582912.0f;

static stoa_floats magnitude(stoa_floats x) {
    return (stoa_floats)((stoa_uints)x & 0x7fffffff);
}

static stoa_uints top_half(stoa_floats x) {
    return ((stoa_uints)x + 0x8000) >> 16;
}

static stoa_uints unit_byte(stoa_floats x) {
    return (stoa_uints)(stoa_lesser((stoa_floats){0} + 1, stoa_greater((stoa_floats){0}, x)) * 255 + ROUNDER) & 255;
}

void stoa_pack_models(stoa_world *world, const stoa_chunk *it, const uint32_t *places, stoa_instance_3d *instances) {
    const stoa_matrix_columns now = stoa_matrices_of(world, it, false), before = stoa_matrices_of(world, it, true);
    const uint32_t *tint = stoa_peek(it, STOA_COLUMN(Model.tint));
    const float *roughness = stoa_peek(it, STOA_COLUMN(Model.roughness));
    const float *metalness = stoa_peek(it, STOA_COLUMN(Model.metalness));
    const float *emission = stoa_peek(it, STOA_COLUMN(Model.emission));
    for (uint32_t row = 0; row < it->count; row += STOA_LANES) {
        const uint32_t lanes = it->count - row < STOA_LANES ? it->count - row : STOA_LANES;
        if (lanes == STOA_LANES && !stoa_lane_bits((stoa_uints)(stoa_load_uints(places + row) != STOA_NOT_DRAWN)))
            continue;
        stoa_floats m[STOA_MATRIX_PARTS], back[STOA_MATRIX_PARTS], largest = {0};
        for (int part = 0; part < STOA_MATRIX_PARTS; part++) {
            m[part] = stoa_load_floats(now.parts[part] + row);
            back[part] = stoa_load_floats(before.parts[part] + row) - m[part];
        }
        // An axis that has turned round would pass through nothing, so then the axes are drawn as they are now.
        stoa_uints smooth = ~(stoa_uints){0};
        for (int part = 3; part < STOA_MATRIX_PARTS; part += 3) {
            const stoa_floats *axis = m + part, *change = back + part;
            smooth &= (stoa_uints)(axis[0] * (axis[0] + change[0]) + axis[1] * (axis[1] + change[1]) +
                                       axis[2] * (axis[2] + change[2]) >=
                                   0);
        }
        for (int part = 3; part < STOA_MATRIX_PARTS; part++) largest = stoa_greater(largest, magnitude(back[part]));
        stoa_uints step = ((stoa_uints)(largest * (1.0f / 127) + 1e-30f) + 0xffff) >> 16 & smooth;
        stoa_floats per_step = (stoa_floats)((stoa_uints)(1 / (stoa_floats)(step << 16)) & smooth);
        stoa_floats volume = m[3] * (m[7] * m[11] - m[8] * m[10]) + m[4] * (m[8] * m[9] - m[6] * m[11]) +
                             m[5] * (m[6] * m[10] - m[7] * m[9]);
        stoa_uints mirror = (stoa_uints)(volume < 0) & 0x80000000, axes[STOA_MATRIX_PARTS];
        for (int part = 3; part < STOA_MATRIX_PARTS; part++) {
            stoa_uints sign = part < 6 ? mirror : (stoa_uints){0};
            stoa_floats steps = (stoa_floats)((stoa_uints)back[part] ^ sign) * per_step;
            axes[part] = ((((stoa_uints)m[part] ^ sign) + 0x80) & ~0xffu) | ((stoa_uints)(steps + ROUNDER) & 0xff);
        }
        stoa_uints texels[4][STOA_LANES];
        stoa_transpose((stoa_uints)m[0], (stoa_uints)m[1], (stoa_uints)m[2], stoa_load_uints(tint + row), texels[0]);
        stoa_transpose(axes[3], axes[4], axes[5], top_half(back[0]) | top_half(back[1]) << 16, texels[1]);
        stoa_transpose(axes[6], axes[7], axes[8], top_half(back[2]) | step << 16, texels[2]);
        stoa_transpose(axes[9], axes[10], axes[11],
                       unit_byte(stoa_load_floats(roughness + row)) |
                           unit_byte(stoa_load_floats(metalness + row)) << 8 |
                           top_half(stoa_greater((stoa_floats){0}, stoa_load_floats(emission + row))) << 16,
                       texels[3]);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            if (places[row + lane] == STOA_NOT_DRAWN) continue;
            for (int texel = 0; texel < 4; texel++) {
                memcpy((stoa_uints *)(instances + places[row + lane]) + texel, &texels[texel][lane],
                       sizeof(stoa_uints));
            }
        }
    }
}

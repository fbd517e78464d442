// Cuts an outline into triangles, by clipping its ears.
#pragma once

#include "stoa/render/meshes.h"

/// Above zero if the three turn left.
static inline float stoa_turn_of(stoa_vec2 a, stoa_vec2 b, stoa_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// 1 if an outline goes anticlockwise, and otherwise -1.
float stoa_winding_of(const stoa_vec2 *points, uint32_t count);

/// Writes the corners of count - 2 triangles, for 3 to STOA_MAX_OUTLINE_POINTS points. Returns false if the outline
/// crosses itself.
bool stoa_triangulate(const stoa_vec2 *points, uint32_t count, uint16_t (*corners)[3]);

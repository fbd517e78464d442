#include "ears.h"

static bool edges_cross(const stoa_vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 2; j < count; j++) {
            stoa_vec2 a = points[i], b = points[i + 1], c = points[j], d = points[(j + 1) % count];
            if (stoa_turn_of(a, b, c) * stoa_turn_of(a, b, d) < 0 && stoa_turn_of(c, d, a) * stoa_turn_of(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

// Whether the corner after `from` can be cut off.
static bool is_ear(const stoa_vec2 *points, const uint16_t *next, uint32_t from, float way) {
    uint32_t last = next[next[from]];
    stoa_vec2 a = points[from], b = points[next[from]], c = points[last];
    float turn = way * stoa_turn_of(a, b, c);
    for (uint32_t i = next[last]; turn > 0 && i != from; i = next[i]) {
        stoa_vec2 p = points[i];
        bool shared = (p.x == a.x && p.y == a.y) || (p.x == c.x && p.y == c.y);
        if (!shared && way * stoa_turn_of(a, b, p) >= 0 && way * stoa_turn_of(b, c, p) >= 0 &&
            way * stoa_turn_of(c, a, p) >= 0)
            return false;
    }
    return turn >= 0;
}

float stoa_winding_of(const stoa_vec2 *points, uint32_t count) {
    float area = 0;
    for (uint32_t i = 2; i < count; i++) area += stoa_turn_of(*points, points[i - 1], points[i]);
    return area < 0 ? -1 : 1;
}

bool stoa_triangulate(const stoa_vec2 *points, uint32_t count, uint16_t (*corners)[3]) {
    if (edges_cross(points, count)) return false;
    uint16_t next[STOA_MAX_OUTLINE_POINTS];
    for (uint32_t i = 0; i < count; i++) next[i] = (uint16_t)((i + 1) % count);
    const float way = stoa_winding_of(points, count);
    for (uint32_t left = count, at = 0, tried = 0; left > 2;) {
        // Rounding may leave no ear, and then any corner will do.
        if (tried++ < left && !is_ear(points, next, at, way)) {
            at = next[at];
            continue;
        }
        memcpy(corners++, (uint16_t[]){(uint16_t)at, next[at], next[next[at]]}, sizeof *corners);
        next[at] = next[next[at]];
        left--;
        tried = 0;
    }
    return true;
}

// Collider.points, to and from text.
#include "../2d/numbers.h"
#include "layer.h"

#include <stdio.h>

bool stoa_parse_points(stoa_subject subject, const char *text) {
    stoa_physics_layer *layer = subject.layer;
    layer->points.count = 0;
    for (const char *at = stoa_skip_gaps(text); *at; at = stoa_skip_gaps(at)) {
        stoa_metres point;
        at = stoa_parse_number(at, &point.x);
        if (at) at = stoa_parse_number(stoa_skip_gaps(at), &point.y);
        if (!at) return stoa_fault(subject, "lacks two finite numbers for point %u", layer->points.count + 1);
        if (layer->points.count == STOA_MAX_CHAIN_POINTS) {
            subject.code = STOA_ERROR_LIMIT;
            return stoa_fault(subject, "has more than %d points", STOA_MAX_CHAIN_POINTS);
        }
        if (!stoa_append(layer, layer->points, point)) return false;
    }
    return true;
}

const char *stoa_points(stoa_world *world, const stoa_vec2 *points, uint32_t count) {
    enum {
        POINT_BYTES = 32
    };
    if (count > STOA_MAX_CHAIN_POINTS || (count && !points)) {
        stoa_raise(world, points ? STOA_ERROR_LIMIT : STOA_ERROR_BAD_ARGUMENT,
                   "stoa_points() needs an array of up to %d points", STOA_MAX_CHAIN_POINTS);
        return "";
    }
    char *text = stoa_allocate(world, count * POINT_BYTES + 1), *end = text;
    if (!text) return "";
    *end = 0;
    for (uint32_t i = 0; i < count; i++) {
        end += snprintf(end, POINT_BYTES + 1, "%s%.7g,%.7g", i ? " " : "", points[i].x, points[i].y);
    }
    const char *kept = stoa_intern(world, text);
    stoa_release(world, text);
    return kept;
}

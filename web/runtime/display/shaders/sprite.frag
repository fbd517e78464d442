// After images.glsl.
in vec2 stoa_position;
flat in vec2 stoa_radius;
flat in vec4 stoa_tint;
flat in uint stoa_look;

// The shapes are those of stoa_shape.
float stoa_coverage(vec2 position, vec2 radius) {
    uint shape = stoa_look & 7u;
    vec2 unit = position / radius;
    float squared = dot(unit, unit);
    if (shape == 2u) {
        float rim = max(1.0 - squared, 0.0);
        return rim * rim / (1.0 + 6.0 * squared);
    }
    if (shape == 1u) {
        // The ellipse's equation over its gradient is close to the distance in pixels.
        float reach = sqrt(squared) + 1e-6;
        float outside = (reach - 1.0) * reach / max(length(unit / radius), 1e-12);
        return clamp(0.5 - outside, 0.0, 1.0);
    }
    if (shape == 3u) {
        float cap = min(radius.x, radius.y);
        return clamp(0.5 + cap - length(max(abs(position) - radius + cap, 0.0)), 0.0, 1.0);
    }
    vec2 inside = clamp(radius + 0.5 - abs(position), 0.0, 1.0);
    return inside.x * inside.y;
}

#ifdef DETAILED
flat in uvec4 stoa_detail;
flat in vec3 stoa_mirror_and_stroke;

// Along one axis of a nine-slice: the point in the frame, the ends of its cell, and texels to a unit of `span`.
vec4 stoa_sliced(float along, float span, float size, vec2 borders) {
    borders = min(borders, size);
    float squeeze = max((borders.x + borders.y) / span, 1.0);
    float at = along * span * squeeze, end = span * squeeze;
    if (at < borders.x) return vec4(at, 0.0, borders.x, squeeze);
    if (end - at < borders.y) return vec4(size - (end - at), size - borders.y, size, squeeze);
    float middle = max(size - borders.x - borders.y, 1.0);
    float rate = middle / max(end - borders.x - borders.y, 1e-3);
    float start = min(borders.x, size - 1.0);
    return vec4(start + (at - borders.x) * rate, start, start + middle, rate * squeeze);
}

vec4 stoa_image(vec2 position) {
    vec2 along = clamp(position * stoa_mirror_and_stroke.xy / stoa_radius * vec2(0.5, -0.5) + 0.5, 0.0, 0.999999);
    vec2 origin = vec2(stoa_detail.x & 0xffffu, stoa_detail.x >> 16);
    vec2 size = vec2(stoa_detail.y & 0xffffu, stoa_detail.y >> 16);
    // A texture that failed has its chequerboard, whatever the frame.
    bool failed = (stoa_states >> (stoa_look >> 5 & 7u) & 0x10000u) != 0u;
    if (failed) size = vec2(1.0);
    if (size == vec2(0.0)) return vec4(0.0);

    vec2 point = along * size, low = vec2(0.0), high = size, texels = size;
    if (stoa_detail.z != 0u && !failed) {
        vec4 borders = vec4(uvec4(stoa_detail.z) >> uvec4(0, 8, 16, 24) & 0xffu);
        vec2 span = unpackHalf2x16(stoa_detail.w);
        vec4 x = stoa_sliced(along.x, span.x, size.x, borders.xz), y = stoa_sliced(along.y, span.y, size.y, borders.yw);
        point = vec2(x.x, y.x);
        low = vec2(x.y, y.y);
        high = vec2(x.z, y.z);
        texels = vec2(x.w, y.w) * span;
    }
    return stoa_sample(stoa_look, origin, point, low, high, texels / (2.0 * stoa_radius));
}
#endif

// Its colour before the tint, in pixels from its centre.
vec4 stoa_sprite(vec2 position) {
    float covered = stoa_coverage(position, stoa_radius);
#ifdef DETAILED
    // Hard edges are the quad's own, except where a material reads beyond them.
    if (stoa_look >= 256u) covered = float(all(lessThan(abs(position), stoa_radius + 0.125)));
    if ((stoa_look & 7u) == 4u) return stoa_image(position) * covered;
    vec2 hole = stoa_radius - stoa_mirror_and_stroke.z;
    if (stoa_mirror_and_stroke.z > 0.0 && (stoa_look & 7u) != 2u && min(hole.x, hole.y) > 0.0) {
        covered = max(covered - stoa_coverage(position, hole), 0.0);
    }
#endif
    return vec4(covered);
}

#ifndef MATERIALS
// Colours are premultiplied, so one blend function serves both covering and adding: added light has no alpha.
void main() {
    stoa_colour = stoa_sprite(stoa_position) * stoa_tint;
    if ((stoa_look & 8u) != 0u) stoa_colour.a = 0.0;
}
#endif

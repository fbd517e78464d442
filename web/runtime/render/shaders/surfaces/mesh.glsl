in vec2 stoa_uv;
in vec4 stoa_shading;
flat in uint stoa_look;

stoa_frame stoa_shown;
vec2 stoa_per_pixel;

vec2 stoa_begin() {
    stoa_shown = stoa_frame_of(stoa_words(3u));
    size = (stoa_look & 7u) == 4u ? stoa_shown.full : vec2(1.0);
    stoa_per_pixel = vec2(length(dFdx(stoa_uv) * size), length(dFdy(stoa_uv) * size));
    stoa_take_tint(stoa_shading);
    stoa_adds = (stoa_look & 8u) != 0u;
    return stoa_uv;
}

// The frame repeats.
vec4 stoa_stage0(vec2 uv) {
    if ((stoa_look & 7u) != 4u) return vec4(tint, 1.0);
    // As in stoa_sample(), the nudge decides ties.
    vec2 point = fract(uv + 1.0 / 256.0 / size) * size - 1.0 / 256.0 - stoa_shown.trim, sides = stoa_shown.size;
    if ((stoa_states & 1u) != 0u || any(lessThan(point, vec2(-0.01))) || any(greaterThan(point, sides))) return vec4(0.0);
    if (stoa_shown.rotated) {
        point = vec2(sides.y - point.y, point.x);
        sides = sides.yx;
    }
    return stoa_sample(stoa_look, stoa_shown.origin, point, vec2(0.0), sides, stoa_per_pixel) * vec4(tint, 1.0);
}

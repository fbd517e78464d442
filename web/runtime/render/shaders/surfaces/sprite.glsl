vec2 stoa_uv_to_pixels() {
#ifdef DETAILED
    return stoa_radius * vec2(2.0, -2.0) * stoa_mirror_and_stroke.xy;
#else
    return stoa_radius * vec2(2.0, -2.0);
#endif
}

vec2 stoa_begin() {
    size = 2.0 * stoa_radius / length(stoa_world_to_pixels);
    stoa_take_tint(stoa_tint);
    stoa_adds = (stoa_look & 8u) != 0u;
    return stoa_position / stoa_uv_to_pixels() + 0.5;
}

vec4 stoa_stage0(vec2 uv) {
    return stoa_sprite((uv - 0.5) * stoa_uv_to_pixels()) * vec4(tint, 1.0);
}

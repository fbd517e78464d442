// A label is drawn in pieces, so only its own pixel can be read.
vec2 stoa_begin() {
    size = vec2(512.0) / length(stoa_world_to_pixels);
    stoa_opacity = stoa_tint.a;
    stoa_adds = stoa_pictures_and_cover.y == 0.0;
    return stoa_position / 512.0;
}

vec4 stoa_stage0(vec2 uv) {
    return stoa_label() / max(stoa_tint.a, 1e-6);
}

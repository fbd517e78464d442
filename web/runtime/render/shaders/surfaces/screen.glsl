vec2 stoa_begin() {
    size = stoa_view[3].xy;
    return screen_uv;
}

vec4 stoa_stage0(vec2 uv) {
    return stoa_source(vec2(uv.x, 1.0 - uv.y));
}

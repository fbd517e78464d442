// The first three texels of a batch's data, as stoa_begin_figure() writes them, at the moment of this frame.
struct Figure {
    vec2 place; // From the camera.
    float angle;
    vec2 scale;
    vec4 tint;
    uint look;
};

Figure read_figure() {
    vec4 now = stoa_numbers(0u), back = stoa_numbers(1u), scales = stoa_numbers(2u);
    return Figure(from_camera(now.xy, back.xy), now.z + back.z * stoa_back, mix(scales.xy, scales.zw, stoa_back),
                  stoa_premultiplied(stoa_words(0u).w), stoa_words(1u).w);
}

vec2 placed(Figure figure, vec2 point) {
    return figure.place + stoa_turned(point * figure.scale, stoa_heading(figure.angle));
}

// A frame's rectangle in its image, as a stoa_draw_detail.
uvec4 detail_of(stoa_frame frame) {
    uvec4 parts = uvec4(frame.origin, frame.rotated ? frame.size.yx : frame.size);
    return uvec4(parts.xz | parts.yw << 16, 0u, 0u);
}

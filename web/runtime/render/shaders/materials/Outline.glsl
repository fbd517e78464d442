vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    if (colour.a >= 1.0 || Outline.width <= 0.0) return colour;
    // A second, inner ring finds what is thinner than the line.
    float near = 0.0;
    for (int i = 0; i < 24 && near < 1.0; i++) {
        vec2 way = i < 16 ? stoa_heading(float(i) * stoa_tau / 16.0) : stoa_heading(float(i) * stoa_tau / 8.0) / 2.0;
        near = max(near, pixel(uv + way * Outline.width / size).a);
    }
    return colour + vec4(Outline.tint.rgb, 1.0) * Outline.tint.a * near * (1.0 - colour.a);
}

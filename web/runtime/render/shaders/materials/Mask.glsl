vec4 shade(vec2 uv) {
    if (Mask.stencil == 0u) return pixel(uv);
    float inside = image(Mask.stencil, screen_uv).a;
    return pixel(uv) * (Mask.invert ? 1.0 - inside : inside);
}

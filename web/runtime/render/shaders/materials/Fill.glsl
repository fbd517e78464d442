vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    return vec4(mix(colour.rgb, Fill.tint.rgb * colour.a, clamp(Fill.amount, 0.0, 1.0) * Fill.tint.a), colour.a);
}

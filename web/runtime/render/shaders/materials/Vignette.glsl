vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    float cover = smoothstep(min(Vignette.radius, 0.999), 1.0, length(uv - 0.5) * sqrt(2.0));
    cover = clamp(cover * Vignette.strength, 0.0, 1.0) * Vignette.tint.a;
    return vec4(mix(colour.rgb, Vignette.tint.rgb * colour.a, cover), colour.a);
}

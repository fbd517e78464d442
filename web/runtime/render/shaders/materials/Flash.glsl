vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    return vec4(mix(colour.rgb, Flash.tint.rgb * colour.a, clamp(Flash.amount, 0.0, 1.0) * Flash.tint.a), colour.a);
}

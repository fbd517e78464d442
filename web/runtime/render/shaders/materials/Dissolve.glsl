float stoa_noise(vec2 point) {
    vec2 share = smoothstep(0.0, 1.0, fract(point));
    vec4 corners;
    for (int i = 0; i < 4; i++) {
        uvec2 cell = uvec2(ivec2(floor(point)) + ivec2(i & 1, i >> 1));
        corners[i] = float(stoa_hash(cell.x + stoa_hash(cell.y)) >> 8) / 16777216.0;
    }
    vec2 rows = mix(corners.xz, corners.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    vec2 point = uv * size / max(Dissolve.grain, 1e-3);
    float edge = max(Dissolve.edge, 0.0);
    float left = 0.7 * stoa_noise(point) + 0.3 * stoa_noise(2.3 * point + 7.0) + edge - Dissolve.progress * (1.0 + edge);
    if (left < 0.0) return vec4(0.0);
    return left < edge ? vec4(mix(colour.rgb, Dissolve.tint.rgb * colour.a, Dissolve.tint.a), colour.a) : colour;
}

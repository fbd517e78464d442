vec4 shade(vec2 uv) {
    vec2 point = uv * 2.0 - 1.0;
    point *= 1.0 + Crt.curvature * Crt.strength * point.yx * point.yx;
    vec2 at = point / 2.0 + 0.5, apart = vec2(point.x * Crt.pitch * Crt.strength / 2.0 / size.x, 0.0);
    vec4 colour = pixel(at);
    colour.rb = vec2(pixel(at + apart).r, pixel(at - apart).b);
    float lines = at.y * size.y / max(Crt.pitch, 1e-3);
    // Lines that are too fine for the screen would beat against its pixels.
    float depth = 0.3 * min(Crt.strength, 2.0) * (1.0 - smoothstep(0.35, 0.5, fwidth(lines)));
    vec2 inside = clamp((1.0 - abs(point)) / fwidth(point) + 0.5, 0.0, 1.0);
    return vec4(colour.rgb * (1.0 - depth * (0.3 + cos(lines * stoa_tau))) * inside.x * inside.y, colour.a);
}

vec4 shade(vec2 uv) {
    vec2 squares = size / max(Pixelate.size, 1e-3);
    return pixel((floor((uv - 0.5) * squares) + 0.5) / squares + 0.5);
}

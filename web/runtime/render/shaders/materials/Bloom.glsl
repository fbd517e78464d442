// The second texture has the glow.
vec4 shade(vec2 uv) {
    return pixel(uv) + vec4(textureLod(stoa_textures[1], vec2(uv.x, 1.0 - uv.y), 0.0).rgb * 2.0 * Bloom.strength, 0.0);
}

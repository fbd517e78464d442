// After quad.glsl. An instance is two texels: the four floats, and then the rest as four words.
void main() {
    uint sprite = uint(gl_VertexID / 6);
    vec4 box = uintBitsToFloat(stoa_read(0, 2u * (stoa_first.x + sprite)));
    uvec4 rest = stoa_read(0, 2u * (stoa_first.x + sprite) + 1u);
    vec2 motion = uintBitsToFloat(uvec2(rest.x << 16, rest.x & 0xffff0000u));

    // The difference wraps in 16 bits, which picks the short way round.
    int turn = int(((rest.y >> 16) - rest.y) << 16) >> 16;
    float angle = (float(rest.y & 0xffffu) + float(turn) * stoa_back) * (6.28318530718 / 65536.0);

    vec2 growth = vec2(ivec2(uvec2(rest.w << 8, rest.w)) >> 24) / 127.0;
    vec2 size = box.zw * (1.0 + growth * abs(growth) * stoa_back);

    vec2 odd = stoa_pixel_perfect ? fract(box.zw / 2.0) : vec2(0.0);
    uvec4 detail = uvec4(0u);
    float margin = 0.0;
#ifdef DETAILED
    detail = stoa_read(1, stoa_first.y + sprite);
#endif
#ifdef MATERIALS
    margin = take_parameters(sprite);
#endif
    put_sprite(from_camera(box.xy - odd, motion) + odd, size, angle, stoa_premultiplied(rest.z), rest.w, detail, margin);
}

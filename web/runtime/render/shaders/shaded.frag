void main() {
    vec2 on_screen = stoa_on_screen(), pixels = (on_screen * 2.0 - 1.0) / stoa_pixels_to_clip;
    time = stoa_view[3].z;
    screen_uv = vec2(on_screen.x, 1.0 - on_screen.y);
    world_position = stoa_camera + stoa_turned(pixels, stoa_world_to_pixels * vec2(1.0, -1.0)) / dot(stoa_world_to_pixels, stoa_world_to_pixels);
    vec2 uv = stoa_begin();
    stoa_axes = inverse(mat2(dFdx(uv), dFdy(uv)));
    stoa_colour = stoa_shade(uv) * stoa_opacity;
    if (stoa_adds) stoa_colour.a = 0.0;
#ifdef NORMALS
    stoa_colour.rgb = (normal * 0.5 + 0.5) * stoa_colour.a;
#endif
}

// Comes first in every shader. Whatever a game's material can see of the engine's own begins with `stoa_`.
precision highp float;
precision highp int;

uniform vec4 stoa_view[4];
#define stoa_camera stoa_view[0].xy
// A complex number, which turns and scales.
#define stoa_world_to_pixels stoa_view[0].zw
#define stoa_pixels_to_clip stoa_view[1].xy
// How far back towards the previous poses the frame is.
#define stoa_back (1.0 - stoa_view[1].z)
#define stoa_pixel_perfect (stoa_view[1].w > 0.0)

// The instances, the details and the data. See stream.ts.
uniform highp usampler2D stoa_buffers[3];
#define stoa_read(buffer, index) texelFetch(stoa_buffers[buffer], ivec2(int(index) & 2047, int(index) >> 11), 0)
// The batch's first instance, detail, data and parameter.
uniform uvec4 stoa_first;
// A bit for each of its textures that has not come yet, and from bit 16 on, for each that failed.
uniform uint stoa_states;

vec2 stoa_turned(vec2 point, vec2 by) {
    return vec2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

vec4 stoa_premultiplied(uint colour) {
    vec4 parts = vec4((uvec4(colour) >> uvec4(24, 16, 8, 0)) & 0xffu) / 255.0;
    return vec4(parts.rgb * parts.a, parts.a);
}

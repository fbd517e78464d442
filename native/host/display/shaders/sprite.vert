#version 300 es

// A stoa_draw_instance: its four floats, then the rest as four words.
layout(location = 0) in vec4 a_box;
layout(location = 1) in uvec4 a_packed;

uniform float u_alpha;
uniform vec2 u_camera;
uniform vec2 u_world_to_pixels; // A complex number: it turns and scales.
uniform vec2 u_pixels_to_clip;

out vec2 v_position; // In pixels from the centre, along the instance's own axes.
flat out vec2 v_radius;
flat out vec4 v_colour;
flat out uint v_shape;

#ifdef DETAILED
layout(location = 2) in uvec4 a_detail; // A stoa_draw_detail.

uniform highp uint u_absent; // A bit for each slot whose texture has not come yet.

flat out uvec4 v_detail;
flat out uint v_look;
flat out vec2 v_mirror;
flat out float v_stroke; // In pixels.
#endif

const uint SHAPE_MASK = 7u;
const uint SHAPE_GLOW = 2u;
const uint SHAPE_IMAGE = 4u;
const uint BLEND_ADD = 8u;
const uint HARD_EDGES = 256u; // In v_look.
const float RADIANS_PER_UNIT = 6.28318530718 / 65536.0;

vec2 turned(vec2 point, vec2 by) {
    return vec2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

void main() {
    float back = 1.0 - u_alpha;
    uint look = a_packed.w;

    vec2 motion = uintBitsToFloat(uvec2(a_packed.x << 16, a_packed.x & 0xffff0000u));
    vec2 centre = a_box.xy - u_camera + motion * back;

    // The difference wraps in 16 bits, which picks the short way round.
    int turn = int(((a_packed.y >> 16) - a_packed.y) << 16) >> 16;
    float angle = (float(a_packed.y & 0xffffu) + float(turn) * back) * RADIANS_PER_UNIT;

    vec2 growth = vec2(ivec2(uvec2(look << 8, look)) >> 24) / 127.0;
    vec2 size = a_box.zw * (1.0 + growth * abs(growth) * back);

    // Something thinner than the pixel grid would flicker as it moved: draw it wider and fainter.
    v_shape = look & SHAPE_MASK;
    float scale = length(u_world_to_pixels);
    vec2 radius = abs(size) * (0.5 * scale);
    v_radius = max(radius, v_shape == SHAPE_GLOW ? 1.5 : 0.5);
    vec2 thinning = radius / v_radius;

    // Premultiplied, so that one blend function serves both modes: added light covers nothing.
    vec4 tint = vec4((uvec4(a_packed.z) >> uvec4(24, 16, 8, 0)) & 0xffu) / 255.0;
    float opacity = tint.a * thinning.x * thinning.y;
    v_colour = vec4(tint.rgb, (look & BLEND_ADD) == 0u ? 1.0 : 0.0) * opacity;

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float fringe = v_shape == SHAPE_GLOW ? 0.0 : 0.5;
    vec2 axis = vec2(cos(angle), sin(angle));
#ifdef DETAILED
    v_detail = a_detail;
    v_look = look & 0xffu;
    v_mirror = vec2(size.x < 0.0 ? -1.0 : 1.0, size.y < 0.0 ? -1.0 : 1.0);
    v_stroke = v_shape == SHAPE_IMAGE ? 0.0 : uintBitsToFloat(a_detail.x) * scale;
    // Softening the edges of upright images would show the seams between tiles.
    vec2 on_screen = abs(turned(axis, u_world_to_pixels)) / scale;
    if (v_shape == SHAPE_IMAGE && min(on_screen.x, on_screen.y) < 5e-4) {
        axis = turned(round(turned(axis, u_world_to_pixels) / scale), u_world_to_pixels * vec2(1.0, -1.0) / scale);
        fringe = 0.0;
        v_look |= HARD_EDGES;
    }
    if (v_shape == SHAPE_IMAGE && (u_absent >> (v_look >> 5 & 7u) & 1u) != 0u) corner = vec2(0.0);
#endif
    v_position = corner * (v_radius + fringe);
    vec2 offset = turned(v_position / scale, axis);
    gl_Position = vec4(turned(centre + offset, u_world_to_pixels) * u_pixels_to_clip, 0.0, 1.0);
}

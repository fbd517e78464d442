#version 300 es

// There are no attributes: each vertex fetches its sprite. See stream.h.
uniform highp usampler2D u_instances; // Two texels each: the four floats, then the rest as four words.
uniform ivec2 u_first;                // The batch's first instance and first detail.
uniform float u_alpha;
uniform vec2 u_camera;
uniform vec2 u_world_to_pixels; // A complex number: it turns and scales.
uniform vec2 u_pixels_to_clip;

out vec2 v_position; // In pixels from the centre, along the instance's own axes.
flat out vec2 v_radius;
flat out vec4 v_colour;
flat out uint v_shape;

#ifdef DETAILED
uniform highp usampler2D u_details;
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
const ivec2 CORNER_BITS = ivec2(0x32, 0x2c); // A bit for each of six vertices: whether it is on the right, and on top.
const float RADIANS_PER_UNIT = 6.28318530718 / 65536.0;

vec2 turned(vec2 point, vec2 by) {
    return vec2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

ivec2 texel(int index) {
    return ivec2(index & 2047, index >> 11);
}

void main() {
    int sprite = gl_VertexID / 6;
    vec4 box = uintBitsToFloat(texelFetch(u_instances, texel(2 * (u_first.x + sprite)), 0));
    uvec4 rest = texelFetch(u_instances, texel(2 * (u_first.x + sprite) + 1), 0);
    float back = 1.0 - u_alpha;
    uint look = rest.w;

    vec2 motion = uintBitsToFloat(uvec2(rest.x << 16, rest.x & 0xffff0000u));
    vec2 centre = box.xy - u_camera + motion * back;

    // The difference wraps in 16 bits, which picks the short way round.
    int turn = int(((rest.y >> 16) - rest.y) << 16) >> 16;
    float angle = (float(rest.y & 0xffffu) + float(turn) * back) * RADIANS_PER_UNIT;

    vec2 growth = vec2(ivec2(uvec2(look << 8, look)) >> 24) / 127.0;
    vec2 size = box.zw * (1.0 + growth * abs(growth) * back);

    // Something thinner than the pixel grid would flicker as it moved: draw it wider and fainter.
    v_shape = look & SHAPE_MASK;
    float scale = length(u_world_to_pixels);
    vec2 radius = abs(size) * (0.5 * scale);
    v_radius = max(radius, v_shape == SHAPE_GLOW ? 1.5 : 0.5);
    vec2 thinning = radius / v_radius;

    // Premultiplied, so that one blend function serves both modes: added light covers nothing.
    vec4 tint = vec4((uvec4(rest.z) >> uvec4(24, 16, 8, 0)) & 0xffu) / 255.0;
    float opacity = tint.a * thinning.x * thinning.y;
    v_colour = vec4(tint.rgb, (look & BLEND_ADD) == 0u ? 1.0 : 0.0) * opacity;

    vec2 corner = vec2(CORNER_BITS >> (gl_VertexID - 6 * sprite) & 1) * 2.0 - 1.0;
    float fringe = v_shape == SHAPE_GLOW ? 0.0 : 0.5;
    vec2 axis = vec2(cos(angle), sin(angle));
#ifdef DETAILED
    v_detail = texelFetch(u_details, texel(u_first.y + sprite), 0);
    v_look = look & 0xffu;
    v_mirror = vec2(size.x < 0.0 ? -1.0 : 1.0, size.y < 0.0 ? -1.0 : 1.0);
    v_stroke = v_shape == SHAPE_IMAGE ? 0.0 : uintBitsToFloat(v_detail.x) * scale;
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

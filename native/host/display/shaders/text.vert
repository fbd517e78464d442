#version 300 es

// A stoa_text_quad.
layout(location = 0) in vec4 a_axes;
layout(location = 1) in vec4 a_origins;
layout(location = 2) in vec4 a_tile;
layout(location = 3) in uvec4 a_look;

out vec2 v_texel;
flat out vec4 v_tint;
flat out vec4 v_outline;
flat out vec2 v_pictures_and_cover;

vec4 premultiplied(uint colour) {
    vec4 parts = vec4((uvec4(colour) >> uvec4(24, 16, 8, 0)) & 0xffu) / 255.0;
    return vec4(parts.rgb * parts.a, parts.a);
}

void main() {
    // Neighbouring tiles work their shared corners out from the same numbers, which leaves no seam.
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? a_tile.x : a_tile.z, gl_VertexID < 2 ? a_tile.y : a_tile.w);
    gl_Position = vec4(a_origins.xy + a_axes.xy * corner.x + a_axes.zw * corner.y, 0.0, 1.0);
    v_texel = a_origins.zw + (corner - a_tile.xy);
    v_tint = premultiplied(a_look.x);
    v_outline = premultiplied(a_look.y) * v_tint.a;
    v_pictures_and_cover = vec2(a_look.zw);
}

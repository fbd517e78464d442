// A stoa_text_quad.
layout(location = 0) in vec4 axes;
layout(location = 1) in vec4 origins;
layout(location = 2) in vec4 tile;
layout(location = 3) in uvec4 look;

out vec2 stoa_position; // In the atlas.
flat out vec4 stoa_tint;
flat out vec4 stoa_outline;
flat out vec2 stoa_pictures_and_cover;

void main() {
    // Neighbouring tiles work their shared corners out from the same numbers, which leaves no seam.
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? tile.x : tile.z, gl_VertexID < 2 ? tile.y : tile.w);
    gl_Position = vec4(origins.xy + axes.xy * corner.x + axes.zw * corner.y, 0.0, 1.0);
    stoa_position = origins.zw + (corner - tile.xy);
    stoa_tint = stoa_premultiplied(look.x);
    stoa_outline = stoa_premultiplied(look.y) * stoa_tint.a;
    stoa_pictures_and_cover = vec2(look.zw);
#ifdef MATERIALS
    take_parameters(0u);
#endif
}

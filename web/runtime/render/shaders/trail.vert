// After the figure come a frame and two texels for each point of the line: its place and mitre, and then half its
// width, its tint and its way back. Each stretch is three quads, as stoa_add_line() makes them.
out vec2 stoa_uv;
out vec4 stoa_shading;

void main() {
    take_parameters(0u);
    Figure figure = read_figure();
    ivec2 side = ivec2(corner() + 1.0) / 2;
    int across = gl_VertexID / 6 % 3 + side.x;
    uint at = 4u + 2u * uint(gl_VertexID / 18 + side.y);
    vec4 first = stoa_numbers(at);
    uvec4 second = stoa_words(at + 1u);
    vec2 edge = first.xy + first.zw * uintBitsToFloat(second.x) * (across < 2 ? 1.0 : -1.0);
    stoa_uv = vec2(edge.x, -edge.y);
    stoa_shading = across % 3 == 0 ? vec4(0.0) : stoa_premultiplied(second.y) * figure.tint;
    stoa_look = figure.look;
    vec2 fringe = first.zw * (across % 2 == 0 ? 0.5 : -0.5) / length(stoa_world_to_pixels);
    put(placed(figure, edge + fringe + stoa_top_halves(second.z) * stoa_back));
}

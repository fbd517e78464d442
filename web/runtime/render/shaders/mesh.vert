// After the figure come its frame, what its u and v are multiplied by, and a stoa_vertex for each vertex.
out vec2 stoa_uv;
out vec4 stoa_shading;

void main() {
    take_parameters(0u);
    Figure figure = read_figure();
    uint at = 5u + 2u * uint(gl_VertexID);
    vec4 first = stoa_numbers(at);
    uvec4 second = stoa_words(at + 1u);
    stoa_uv = first.zw * stoa_numbers(4u).xy;
    stoa_shading = stoa_premultiplied(second.z) * figure.tint;
    stoa_look = figure.look;
    vec2 fringe = uintBitsToFloat(second.xy) * 0.5 / length(stoa_world_to_pixels) / max(abs(figure.scale), 1e-9);
    put(placed(figure, first.xy + fringe + stoa_top_halves(second.w) * stoa_back));
}

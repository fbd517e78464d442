// Two triangles for each cell in view, from what native/modules/tiles/painting.c writes. Here y goes down.
const uint FLIP_X = 0x10000u, FLIP_Y = 0x20000u, FLIP_DIAGONAL = 0x40000u, TURN_120 = 0x80000u;

void main() {
    take_parameters(0u);
    ivec4 window = ivec4(stoa_words(5u)); // The first cell, and how many columns and rows there are.
    uvec4 tables = stoa_words(6u);        // The chunks, how many are in a row, the pictures, and the first texture.
    ivec4 rules = ivec4(stoa_words(7u));  // Whether columns are staggered, and the even ones; the order; the halvings.

    int index = gl_VertexID / 6;
    ivec2 cell = ivec2(index % window.z, index / window.z);
    if ((rules.z & 2) != 0) cell.x = window.z - 1 - cell.x;
    if ((rules.z & 1) != 0) cell.y = window.w - 1 - cell.y;
    if (rules.x != 0) {
        // The columns that are not moved down lie behind the others.
        int first = (window.x & 1) ^ rules.y, upper = (window.z - first + 1) / 2;
        cell.x = cell.x < upper ? first + 2 * cell.x : 1 - first + 2 * (cell.x - upper);
    }
    cell += window.xy;
    ivec2 chunk = (cell >> 4) - (window.xy >> 4);
    uint at = uint((chunk.y * int(tables.y) + chunk.x) * 256 + (cell.y & 15) * 16 + (cell.x & 15));
    uint tile = stoa_read(2, tables.x + at / 4u)[at % 4u];
    stoa_frame frame = stoa_frame_of(stoa_read(2, tables.z + 2u * (tile & 0xffffu)));
    uvec4 more = stoa_read(2, tables.z + 2u * (tile & 0xffffu) + 1u);
    uint slot = more.z - tables.w;
    if (frame.size.x == 0.0 || slot > 7u || (stoa_states >> slot & 1u) != 0u) {
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }

    vec2 along = corner() * 0.5 + 0.5, point = frame.trim + along * frame.size, full = frame.full;
    vec2 height_and_hexagons = stoa_numbers(8u).xy;
    vec2 cell_size = stoa_numbers(8u).zx, growth = more.w == 0u ? vec2(1.0) : cell_size / full, spare = vec2(0.0);
    if (more.w == 2u) {
        growth = vec2(min(growth.x, growth.y));
        spare = (cell_size - full * growth) * vec2(0.5, -0.5);
    }
    point *= growth;
    full *= growth;
    bool diagonal = (tile & FLIP_DIAGONAL) != 0u, hexagons = height_and_hexagons.y != 0.0;
    if (diagonal && !hexagons) {
        point = point.yx;
        full = full.yx;
    }
    if ((tile & FLIP_X) != 0u) point.x = full.x - point.x;
    if ((tile & FLIP_Y) != 0u) point.y = full.y - point.y;
    float sixths = hexagons ? float(diagonal) + 2.0 * float((tile & TURN_120) != 0u) : 0.0;
    if (sixths > 0.0) point = full / 2.0 + stoa_turned(point - full / 2.0, stoa_heading(sixths * stoa_tau / 6.0));

    // Neighbours work their shared corners out from the same whole numbers, which leaves no seam.
    vec4 origin_and_stagger = stoa_numbers(3u), axes = stoa_numbers(4u);
    float stride = float(1 << rules.w);
    cell *= 1 << rules.w;
    float moved = float((cell[1 - rules.x] & 1) != rules.y);
    vec2 bottom_left = origin_and_stagger.xy + float(cell.x) * axes.xy + float(cell.y) * axes.zw + moved * origin_and_stagger.zw;
    bottom_left.y += (stride - 1.0) * height_and_hexagons.x;
    point = bottom_left + (point - vec2(0.0, full.y)) * stride + spare + uintBitsToFloat(more.xy) * growth;
    Figure figure = read_figure();
    put(placed(figure, vec2(point.x, -point.y)));

    float scale = length(stoa_world_to_pixels) * stride * max(growth.x, growth.y) * max(abs(figure.scale.x), abs(figure.scale.y));
    if (frame.rotated) along = vec2(1.0 - along.y, along.x);
    stoa_radius = (frame.rotated ? frame.size.yx : frame.size) * scale / 2.0;
    stoa_position = (along - 0.5) * vec2(2.0, -2.0) * stoa_radius;
    stoa_tint = figure.tint;
    stoa_look = figure.look | slot << 5 | HARD_EDGES;
    stoa_detail = detail_of(frame);
    stoa_mirror_and_stroke = vec3(1.0, 1.0, 0.0);
}

#include "triangles.h"

#include "ears.h"

_Static_assert(sizeof(stoa_vertex) == 2 * sizeof(stoa_texel), "a vertex is two texels");

// A sharper corner is cut short, in widths.
static const float LONGEST_MITRE = 4;

void stoa_add_triangle(stoa_painter *painter, stoa_dynamic_array *out, stoa_vertex a, stoa_vertex b, stoa_vertex c) {
    if (!stoa_painter_make_room(painter, out, 3, sizeof a)) return;
    memcpy((stoa_vertex *)out->items + out->count, (stoa_vertex[]){a, b, c}, 3 * sizeof a);
    out->count += 3;
}

static void add_quad(stoa_painter *painter, stoa_dynamic_array *out, const stoa_vertex *from, const stoa_vertex *to) {
    stoa_add_triangle(painter, out, from[0], from[1], to[0]);
    stoa_add_triangle(painter, out, from[1], to[1], to[0]);
}

static stoa_vec2 left_of(stoa_vec2 from, stoa_vec2 to) {
    float x = to.x - from.x, y = to.y - from.y, length = stoa_max(stoa_sqrt(x * x + y * y), 1e-20f);
    return (stoa_vec2){-y / length, x / length};
}

// The way from a point to where the edges meet that lie one unit to its line's left.
static stoa_vec2 mitre_at(const stoa_line_point *points, uint32_t count, uint32_t at, bool closed) {
    stoa_vec2 in = left_of(points[(at + count - 1) % count].at, points[at].at);
    stoa_vec2 on = left_of(points[at].at, points[(at + 1) % count].at);
    if (!closed && at == 0) return on;
    if (!closed && at == count - 1) return in;
    float share = 1 / stoa_max(1 + in.x * on.x + in.y * on.y, 2 / (LONGEST_MITRE * LONGEST_MITRE));
    return (stoa_vec2){(in.x + on.x) * share, (in.y + on.y) * share};
}

stoa_line_joint stoa_joint_at(const stoa_line_point *points, uint32_t count, uint32_t at, bool closed, float pixel) {
    const stoa_line_point *point = &points[at];
    return (stoa_line_joint){point->at,
                             mitre_at(points, count, at, closed),
                             stoa_max(point->width, pixel) / 2,
                             stoa_tinted(point->tint, stoa_rgba(1, 1, 1, point->width / pixel)),
                             point->back,
                             0};
}

// A vertex `offset` units and `fringe` half pixels along a mitre.
static stoa_vertex beside(const stoa_line_point *point, stoa_vec2 mitre, float offset, float fringe, uint32_t tint) {
    float x = point->at.x + mitre.x * offset, y = point->at.y + mitre.y * offset;
    return (stoa_vertex){x, y, x, -y, {mitre.x * fringe, mitre.y * fringe}, tint, point->back};
}

void stoa_add_line(stoa_painter *painter, stoa_dynamic_array *out, const stoa_line_point *points, uint32_t count,
                   bool closed, float pixel) {
    stoa_vertex across[2][4];
    for (uint32_t i = 0; count > 1 && i < count + closed; i++) {
        const stoa_line_point *point = &points[i % count];
        const stoa_line_joint joint = stoa_joint_at(points, count, i % count, closed, pixel);
        stoa_vertex *now = across[i % 2], *before = across[1 - i % 2];
        for (int k = 0; k < 4; k++) {
            now[k] = beside(point, joint.mitre, k < 2 ? joint.half : -joint.half, k % 2 ? -1 : 1,
                            k % 3 ? joint.tint : joint.tint & ~0xffu);
        }
        for (int k = 0; i && k < 3; k++) add_quad(painter, out, before + k, now + k);
    }
}

bool stoa_add_polygon(stoa_painter *painter, stoa_dynamic_array *out, const stoa_line_point *points, uint32_t count) {
    if (count < 3) return true;
    stoa_vec2 outline[STOA_MAX_OUTLINE_POINTS];
    uint16_t corners[STOA_MAX_OUTLINE_POINTS][3];
    for (uint32_t i = 0; i < count; i++) outline[i] = points[i].at;
    if (!stoa_triangulate(outline, count, corners)) return false;
    const float way = stoa_winding_of(outline, count);
    stoa_vertex rim[STOA_MAX_OUTLINE_POINTS][2];
    for (uint32_t i = 0; i < count; i++) {
        stoa_vec2 mitre = mitre_at(points, count, i, true);
        rim[i][0] = beside(&points[i], mitre, 0, way, 0xffffffff);
        rim[i][1] = beside(&points[i], mitre, 0, -way, 0xffffff00);
    }
    for (uint32_t i = 0; i < count; i++) add_quad(painter, out, rim[i], rim[(i + 1) % count]);
    for (uint32_t i = 0; i < count - 2; i++)
        stoa_add_triangle(painter, out, *rim[corners[i][0]], *rim[corners[i][1]], *rim[corners[i][2]]);
    return true;
}

void stoa_paint_triangles(stoa_render *render, const stoa_figure *figure, const stoa_vertex *vertices, uint32_t count,
                          stoa_surface surface) {
    uint32_t look =
        (uint32_t)surface.filter << STOA_LOOK_CRISP_SHIFT | (surface.texture ? STOA_SHAPE_IMAGE : STOA_SHAPE_BOX);
    uint32_t pairs = (count + 5) / 6;
    stoa_draw_batch batch;
    stoa_texel *data = pairs ? stoa_begin_figure(render, figure, look, 2 + 12 * pairs, &batch) : NULL;
    if (!data) return;
    stoa_frame frame = stoa_asset_frame(render->world, surface.texture, surface.frame);
    bool scaled = surface.in_pixels && frame.full_width > 0 && frame.full_height > 0;
    data[0] = stoa_frame_texel(frame);
    data[1] = (stoa_texel){{scaled ? 1 / frame.full_width : 1, scaled ? 1 / frame.full_height : 1}};
    memcpy(data + 2, vertices, count * sizeof *vertices);
    stoa_painter *painter = render->painter;
    if (pairs >= 16) {
        stoa_cut_run(&painter->segments[STOA_BUFFER_DATA], (uint32_t)figure->entity, painter->data.count - 12 * pairs,
                     painter->data.count);
    }
    batch.instance_count = pairs;
    batch.textures[0] = surface.texture;
    stoa_paint_figure(render, figure, "mesh", batch);
}

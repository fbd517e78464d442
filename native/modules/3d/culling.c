#include "culling.h"

#include "measures.h"

// Keeps this much more than a view, for a canvas that has grown since the snapshot.
static const float VIEW_MARGIN = 1.1f;

stoa_culler stoa_culler_of(stoa_world *world, const stoa_view_3d *view, stoa_light_3d *lights) {
    stoa_culler culler = {.view = view, .lights = lights};
    stoa_vec2 half = stoa_half_view(world, view);
    for (int tick = 0; tick < 2; tick++) {
        stoa_pose_3d pose = tick ? view->previous : view->pose;
        for (int side = 0; side < STOA_VIEW_SIDES; side++) {
            float sign = side % 2 ? 1 : -1, extent = VIEW_MARGIN * (side < 2 ? half.x : half.y);
            stoa_half_space own = {{side < 2 ? sign : 0, side < 2 ? 0 : sign, view->orthographic ? 0 : -extent},
                                   view->orthographic ? extent : 0};
            if (side >= 4) own = (stoa_half_space){{0, 0, sign}, sign > 0 ? view->far : -view->near};
            stoa_vec3 normal = stoa_quat_rotate(stoa_turn_of(pose), stoa_vec3_normalize(own.normal));
            culler.sides[tick][side] =
                (stoa_half_space){normal, own.offset - stoa_vec3_dot(normal, stoa_place_of(pose))};
        }
    }
    return culler;
}

static void bound_rows(stoa_bounds box, const stoa_matrix_columns now, const stoa_matrix_columns before, size_t first,
                       size_t end, stoa_culled *restrict out) {
    const stoa_vec3 middle = stoa_vec3_lerp(box.min, box.max, 0.5f), half = stoa_vec3_sub(box.max, middle);
    for (size_t row = first; row < end; row++) {
        stoa_matrix m = stoa_matrix_at(now, row);
        stoa_vec3 a = stoa_vec3_scale(m.x, half.x), b = stoa_vec3_scale(m.y, half.y), c = stoa_vec3_scale(m.z, half.z);
        float shear = stoa_abs(stoa_vec3_dot(a, b)) + stoa_abs(stoa_vec3_dot(a, c)) + stoa_abs(stoa_vec3_dot(b, c));
        stoa_vec3 centre = stoa_matrix_point(m, middle);
        stoa_vec3 moved = {before.parts[0][row] - m.origin.x, before.parts[1][row] - m.origin.y,
                           before.parts[2][row] - m.origin.z};
        out->x[row] = centre.x;
        out->y[row] = centre.y;
        out->z[row] = centre.z;
        out->radius[row] = stoa_sqrt(stoa_vec3_dot(a, a) + stoa_vec3_dot(b, b) + stoa_vec3_dot(c, c) + 2 * shear) +
                           stoa_vec3_length(moved);
        out->use[row] = stoa_matrix_determinant(m) < 0 ? STOA_MIRRORED : 0;
    }
}

static float depth_in(stoa_half_space side, stoa_vec3 point) {
    return stoa_vec3_dot(side.normal, point) + side.offset;
}

static void find_seen(const stoa_half_space sides[STOA_VIEW_SIDES], stoa_vec3 eye, size_t count,
                      stoa_culled *restrict out) {
    const stoa_half_space a = sides[0], b = sides[1], c = sides[2], d = sides[3], e = sides[4], f = sides[5];
    for (size_t row = 0; row < count; row++) {
        stoa_vec3 centre = {out->x[row], out->y[row], out->z[row]};
        float depth = stoa_min(stoa_min(stoa_min(depth_in(a, centre), depth_in(b, centre)),
                                        stoa_min(depth_in(c, centre), depth_in(d, centre))),
                               stoa_min(depth_in(e, centre), depth_in(f, centre)));
        // What is nowhere, or has no end, is not drawn.
        out->use[row] |= ((depth >= -out->radius[row]) & (out->radius[row] < 1e18f)) ? STOA_SEEN : 0;
        out->distance[row] = stoa_vec3_length(stoa_vec3_sub(centre, eye));
    }
}

// A directional light's casters are in the tube that leads to its ball.
static void find_shading(stoa_light_3d *light, size_t count, stoa_culled *restrict out) {
    const bool directional = light->type == LightType_directional;
    const stoa_vec3 place = stoa_place_of(light->pose);
    const stoa_vec3 back = stoa_vec3_scale(stoa_ahead_of(light->pose), directional ? -1 : 0);
    const float radius = directional ? light->range : light->reach;
    // The bits of floats that are not negative are in the floats' order, and a maximum of integers vectorises.
    int32_t furthest = 0;
    for (size_t row = 0; row < count; row++) {
        stoa_vec3 apart = stoa_vec3_sub((stoa_vec3){out->x[row], out->y[row], out->z[row]}, place);
        float before = stoa_max(stoa_vec3_dot(apart, back), 0), own = out->radius[row];
        bool shades = (stoa_vec3_length(stoa_vec3_add_scaled(apart, back, -before)) <= radius + own) & (own < 1e18f);
        union {
            float value;
            int32_t bits;
        } reach = {shades ? before + own : 0};
        furthest = reach.bits > furthest ? reach.bits : furthest;
        out->use[row] |= shades ? STOA_SHADES : 0;
    }
    float reach;
    memcpy(&reach, &furthest, sizeof reach);
    if (directional) light->reach = stoa_max(light->reach, reach);
}

void stoa_cull_models(stoa_world *world, const stoa_culler *culler, const stoa_chunk *it, stoa_culled *restrict out) {
    const stoa_view_3d *view = culler->view;
    const stoa_matrix_columns now = stoa_matrices_of(world, it, false), before = stoa_matrices_of(world, it, true);
    const uint16_t *asset = stoa_peek(it, STOA_COLUMN(Model.asset));
    for (size_t first = 0, end = 0; first < it->count; first = end) {
        while (end < it->count && asset[end] == asset[first]) end++;
        bound_rows(stoa_measures_of(world, asset[first])->reach, now, before, first, end, out);
    }
    bool moves = false;
    for (size_t i = 0; i < sizeof view->pose / sizeof(float); i++) {
        moves |= ((const float *)&view->pose)[i] != ((const float *)&view->previous)[i];
    }
    for (int tick = 0; tick <= moves; tick++) find_seen(culler->sides[tick], stoa_place_of(view->pose), it->count, out);
    for (uint32_t i = 0; i < view->light_count; i++) {
        if (culler->lights[i].shadow_pixels) find_shading(&culler->lights[i], it->count, out);
    }
}

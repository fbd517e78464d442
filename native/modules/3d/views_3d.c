// What each camera shows of space.
#include "measures.h"
#include "space.h"

stoa_pose_3d stoa_placed_pose(stoa_world *world, stoa_entity entity, bool previous) {
    stoa_matrix matrix = stoa_placed_matrix(world, entity, previous);
    return stoa_pose_at(matrix.origin, stoa_quat_look(matrix.z, matrix.y));
}

uint32_t stoa_cameras_3d(stoa_world *world, stoa_entity cameras[STOA_MAX_VIEWS_3D + 1]) {
    uint32_t count = 0, active = 0;
    STOA_EACH(world, camera, Camera3D) {
        if (!stoa_get(world, camera, Camera3D.active)) continue;
        int32_t order = stoa_get(world, camera, Camera3D.order);
        uint32_t at = count;
        for (; at > 0; at--) {
            // Slots break ties, as they don't change when rows move.
            int32_t other = stoa_get(world, cameras[at - 1], Camera3D.order);
            if (order != other ? order > other : (uint32_t)camera > (uint32_t)cameras[at - 1]) break;
            cameras[at] = cameras[at - 1];
        }
        cameras[at] = camera;
        count += count < STOA_MAX_VIEWS_3D;
        active++;
    }
    if (active > count) {
        stoa_raise(world, STOA_ERROR_LIMIT, "%u 3D cameras are active, and only the first %d have a view", active,
                   STOA_MAX_VIEWS_3D);
    }
    return count;
}

stoa_vec2 stoa_half_view(stoa_world *world, const stoa_view_3d *view) {
    stoa_vec2 canvas = stoa_canvas_size(world);
    if (!(canvas.x > 0 && canvas.y > 0)) canvas = (stoa_vec2){16, 9};
    float aspect = canvas.x * view->viewport.width / (canvas.y * view->viewport.height);
    float half = view->orthographic ? view->height / 2 : stoa_sin(view->fov / 2) / stoa_cos(view->fov / 2);
    return (stoa_vec2){aspect > 0 && aspect < 1e6f ? half * aspect : half, half};
}

static stoa_vec3 absolute(stoa_vec3 v) {
    return (stoa_vec3){stoa_abs(v.x), stoa_abs(v.y), stoa_abs(v.z)};
}

STOA_PASS(stoa_bound_models, Model, (read, Model, asset), (read, Model, visible)) {
    stoa_bounds *all = it.state;
    const bool animated = stoa_peek(&it, STOA_COLUMN(ModelAnimator.time));
    const stoa_matrix_columns matrices = stoa_matrices_of(world, &it, false);
    STOA_EACH_FLAG(row, visible, it.count) {
        const stoa_model_measures *measures = stoa_measures_of(world, asset[row]);
        stoa_bounds own = animated ? measures->reach : measures->rest;
        stoa_matrix m = stoa_matrix_at(matrices, row);
        stoa_vec3 centre = stoa_matrix_point(m, stoa_vec3_lerp(own.min, own.max, 0.5f));
        stoa_vec3 half = stoa_matrix_direction((stoa_matrix){.x = absolute(m.x), absolute(m.y), absolute(m.z)},
                                               stoa_vec3_scale(stoa_vec3_sub(own.max, own.min), 0.5f));
        stoa_vec3 low = stoa_vec3_sub(centre, half), high = stoa_vec3_add(centre, half);
        if (!(stoa_vec3_dot(low, low) + stoa_vec3_dot(high, high) < 1e30f)) continue;
        all->min = (stoa_vec3){stoa_min(all->min.x, low.x), stoa_min(all->min.y, low.y), stoa_min(all->min.z, low.z)};
        all->max =
            (stoa_vec3){stoa_max(all->max.x, high.x), stoa_max(all->max.y, high.y), stoa_max(all->max.z, high.z)};
    }
}

// From in front, a little above and to the right.
static stoa_view_3d framing_view(stoa_world *world) {
    stoa_view_3d view = {.viewport = {0, 0, 1, 1}, .fov = 0.7f, .antialias = true};
    stoa_bounds all = {{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}};
    stoa_run(world, stoa_bound_models, &all);
    if (all.min.x > all.max.x) all = stoa_model_bounds(world, 0);
    float radius = stoa_max(stoa_vec3_length(stoa_vec3_sub(all.max, all.min)) / 2, 1e-6f);
    stoa_vec2 half = stoa_half_view(world, &view);
    float slope = stoa_min(half.x, half.y), distance = radius * stoa_sqrt(1 + slope * slope) / slope;
    stoa_vec3 back = stoa_vec3_normalize((stoa_vec3){0.5f, 0.4f, 1});
    view.pose = view.previous = stoa_pose_at(
        stoa_vec3_add_scaled(stoa_vec3_lerp(all.min, all.max, 0.5f), back, distance), stoa_quat_look(back, STOA_UP));
    view.near = radius / 100;
    view.far = distance + 100 * radius;
    return view;
}

// A NaN gives `low`.
static float kept_between(float value, float low, float high) {
    return value > low ? stoa_min(value, high) : low;
}

stoa_view_3d stoa_view_3d_of(stoa_world *world, stoa_entity camera) {
    if (!camera) return framing_view(world);
#define OF(name) stoa_get(world, camera, Camera3D.name)
    stoa_scene_id scene = stoa_scene_of(world, camera);
    stoa_view_3d view = {.camera = camera,
                         .scene = OF(every_scene) || scene == STOA_WORLD_SCENE ? 0 : scene,
                         .pose = stoa_placed_pose(world, camera, false),
                         .previous = stoa_placed_pose(world, camera, true),
                         .orthographic = OF(projection) == Projection_orthographic,
                         .fov = kept_between(OF(fov), 1e-3f, 3.1f),
                         .height = kept_between(OF(height), 1e-6f, 1e9f),
                         .background = OF(background),
                         .antialias = OF(antialias)};
    view.viewport = OF(viewport);
    view.near = kept_between(OF(near), view.orthographic ? -1e9f : 1e-4f, 1e9f);
    view.far = kept_between(OF(far), view.near + stoa_max(stoa_abs(view.near), 1) * 1e-3f, 2e9f);
    if (OF(fov) > STOA_PI) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The Camera3D.fov of %s is over pi. It is in radians, not degrees",
                   stoa_mention_of(world, camera).text);
    }
    return view;
#undef OF
}

stoa_ray stoa_ray_at(stoa_world *world, stoa_vec2 point) {
    stoa_entity cameras[STOA_MAX_VIEWS_3D + 1] = {0};
    uint32_t at = stoa_cameras_3d(world, cameras);
    for (at -= at > 0; at > 0; at--) {
        Area viewport = stoa_get(world, cameras[at], Camera3D.viewport);
        if (stoa_view_contains(&(stoa_view){.viewport = viewport}, point)) break;
    }
    stoa_view_3d view = stoa_view_3d_of(world, cameras[at]);
    stoa_vec2 half = stoa_half_view(world, &view);
    stoa_vec2 flat =
        stoa_view_to_world(&(stoa_view){.viewport = view.viewport, .size = {2 * half.x, 2 * half.y}}, point);
    stoa_vec3 aside = stoa_quat_rotate(stoa_turn_of(view.pose), (stoa_vec3){flat.x, flat.y, 0});
    stoa_vec3 eye = stoa_place_of(view.pose), ahead = stoa_ahead_of(view.pose);
    if (view.orthographic)
        return (stoa_ray){stoa_vec3_add_scaled(stoa_vec3_add(eye, aside), ahead, stoa_min(view.near, 0)), ahead};
    return (stoa_ray){eye, stoa_vec3_normalize(stoa_vec3_add(ahead, aside))};
}

stoa_vec3 stoa_project(stoa_world *world, stoa_entity camera, stoa_vec3 point) {
    stoa_entity cameras[STOA_MAX_VIEWS_3D + 1] = {camera};
    if (!camera) stoa_cameras_3d(world, cameras);
    stoa_view_3d view = stoa_view_3d_of(world, cameras[0]);
    stoa_vec3 seen =
        stoa_quat_rotate(stoa_quat_inverse(stoa_turn_of(view.pose)), stoa_vec3_sub(point, stoa_place_of(view.pose)));
    stoa_vec2 half = stoa_half_view(world, &view);
    float twice = view.orthographic ? 2 : 2 * stoa_abs(seen.z);
    stoa_vec2 flat = stoa_world_to_view(
        &(stoa_view){.viewport = view.viewport, .size = {twice * half.x, twice * half.y}}, (stoa_vec2){seen.x, seen.y});
    return (stoa_vec3){flat.x, flat.y, -seen.z};
}

STOA_BUNDLE(stoa_views_3d, .components = STOA_LIST(Camera3D, Light3D, Environment3D),
            .queries = STOA_LIST(stoa_bound_models));

// What each camera shows on this canvas.
#include "cameras.h"
#include "small.h"
#include "stoa/protocol/draw_list.h"

STOA_SMALL float stoa_scale_of(stoa_world *world, stoa_entity camera, stoa_vec2 pixels) {
    stoa_vec2 design = stoa_design_size(world, camera);
    float whole = 0;
    if (camera && stoa_get(world, camera, Camera.pixel_perfect)) {
        whole = stoa_get(world, camera, Camera.texture) ? 1 : stoa_pixel_ratio(world);
    }
    return stoa_fit_scale(design.x, design.y, pixels.x, pixels.y, whole);
}

STOA_SMALL static stoa_vec2 world_size(stoa_world *world, const stoa_view *view, float zoom) {
    stoa_vec2 pixels = stoa_canvas_size(world), design = stoa_design_size(world, view->camera);
    uint16_t texture = view->camera ? stoa_get(world, view->camera, Camera.texture) : 0;
    if (!texture && !(pixels.x > 0 && pixels.y > 0)) return (stoa_vec2){design.x / zoom, design.y / zoom};
    pixels = texture ? stoa_asset_size(world, texture)
                     : (stoa_vec2){pixels.x * view->viewport.width, pixels.y * view->viewport.height};
    if (!(pixels.x > 0 && pixels.y > 0)) return (stoa_vec2){0};
    float scale = stoa_scale_of(world, view->camera, pixels) * zoom;
    return (stoa_vec2){pixels.x / scale, pixels.y / scale};
}

STOA_SMALL stoa_view stoa_view_of(stoa_world *world, stoa_entity camera) {
    stoa_view view = {.layers = UINT16_MAX, .viewport = {0, 0, 1, 1}};
    // Reading the zoom reports an entity that is no camera.
    float zoom = camera ? stoa_safe_zoom(stoa_get(world, camera, Camera.zoom)) : 1;
    if (!stoa_has(world, camera, Camera)) {
        view.size = world_size(world, &view, zoom);
        return view;
    }
    stoa_pose pose = stoa_world_pose(world, camera);
    view = (stoa_view){
        .camera = camera,
        .scene = stoa_get(world, camera, Camera.every_scene) ? 0 : stoa_scene_of(world, camera),
        .layers = stoa_get(world, camera, Camera.layers),
        .overlay = stoa_get(world, camera, Camera.overlay),
        .rotation = pose.rotation,
    };
    if (view.scene == STOA_WORLD_SCENE && stoa_count(world, Camera) == stoa_count_in(world, Camera, view.scene))
        view.scene = 0;
    view.viewport = stoa_get(world, camera, Camera.viewport);
    view.size = world_size(world, &view, zoom);
    view.centre =
        stoa_keep_within(stoa_get(world, camera, Camera.bounds), (stoa_vec2){pose.x, pose.y}, view.size, view.rotation);
    return view;
}

STOA_SMALL bool stoa_view_shows(stoa_world *world, const stoa_view *view, stoa_scene_id scene) {
    return !view->scene || view->scene == scene ||
           (view->scene == STOA_WORLD_SCENE && !stoa_count_in(world, Camera, scene));
}

STOA_SMALL stoa_scene_id stoa_next_scene_shown(stoa_world *world, const stoa_view *view, stoa_scene_id scene) {
    if (view->scene != STOA_WORLD_SCENE) return 0;
    do scene = stoa_next_scene(world, scene);
    while (scene && !stoa_view_shows(world, view, scene));
    return scene;
}

// Slots break ties, as they don't change when rows move.
bool stoa_camera_precedes(stoa_world *world, stoa_entity a, stoa_entity b) {
    int32_t first = stoa_get(world, a, Camera.order), second = stoa_get(world, b, Camera.order);
    return first != second ? first < second : (uint32_t)a < (uint32_t)b;
}

STOA_SMALL uint32_t stoa_views(stoa_world *world, stoa_view views[STOA_MAX_VIEWS]) {
    stoa_entity cameras[STOA_MAX_VIEWS + 1] = {0};
    uint32_t count = 0, active = 0;
    STOA_EACH(world, camera, Camera) {
        if (!stoa_get(world, camera, Camera.active) || stoa_get(world, camera, Camera.texture)) continue;
        uint32_t at = count;
        for (; at > 0 && stoa_camera_precedes(world, camera, cameras[at - 1]); at--) cameras[at] = cameras[at - 1];
        cameras[at] = camera;
        count += count < STOA_MAX_VIEWS;
        active++;
    }
    if (active > count) {
        stoa_raise(world, STOA_ERROR_LIMIT, "%u cameras are active, and only the first %d have a view", active,
                   STOA_MAX_VIEWS);
    }
    count += count == 0;
    for (uint32_t i = 0; views && i < count; i++) views[i] = stoa_view_of(world, cameras[i]);
    return count;
}

bool stoa_view_contains(const stoa_view *view, stoa_vec2 point) {
    if (!view) return false;
    Area area = view->viewport;
    return area.width > 0 && area.height > 0 && point.x >= area.left && point.x <= area.left + area.width &&
           point.y >= area.bottom && point.y <= area.bottom + area.height;
}

static float ratio(float part, float whole) {
    return whole > 0 ? part / whole : 0;
}

stoa_vec2 stoa_view_to_world(const stoa_view *view, stoa_vec2 point) {
    if (!view) return (stoa_vec2){0};
    float x = (ratio(point.x - view->viewport.left, view->viewport.width) - 0.5f) * view->size.x;
    float y = (ratio(point.y - view->viewport.bottom, view->viewport.height) - 0.5f) * view->size.y;
    float cosine = stoa_cos(view->rotation), sine = stoa_sin(view->rotation);
    return (stoa_vec2){view->centre.x + (x * cosine - y * sine), view->centre.y + (x * sine + y * cosine)};
}

stoa_vec2 stoa_world_to_view(const stoa_view *view, stoa_vec2 point) {
    if (!view) return (stoa_vec2){0};
    float x = point.x - view->centre.x, y = point.y - view->centre.y;
    float cosine = stoa_cos(view->rotation), sine = stoa_sin(view->rotation);
    return (stoa_vec2){view->viewport.left + (ratio(x * cosine + y * sine, view->size.x) + 0.5f) * view->viewport.width,
                       view->viewport.bottom +
                           (ratio(y * cosine - x * sine, view->size.y) + 0.5f) * view->viewport.height};
}

stoa_view stoa_view_at(stoa_world *world, stoa_vec2 point) {
    stoa_view views[STOA_MAX_VIEWS];
    uint32_t at = stoa_views(world, views) - 1;
    while (at > 0 && (views[at].overlay || !stoa_view_contains(&views[at], point))) at--;
    return views[at];
}

stoa_vec2 stoa_canvas_to_world(stoa_world *world, stoa_vec2 point) {
    stoa_view view = stoa_view_at(world, point);
    return stoa_view_to_world(&view, point);
}

stoa_vec2 stoa_world_to_canvas(stoa_world *world, stoa_vec2 point) {
    stoa_view views[STOA_MAX_VIEWS];
    stoa_views(world, views);
    return stoa_world_to_view(views, point);
}

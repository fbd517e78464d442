// The presentation system that fills each view, and so makes the draw list.
#include "draw.h"

#include "bundles.h"
#include "cameras.h"
#include "chunk_cache.h"
#include "jumps.h"
#include "small.h"

// A view as the page needs it, to tell what is at a point of the canvas. It is ViewInfo, in web/runtime/geometry, and
// each snapshot has a buffer of them under this kind's name.
STOA_STRUCT(stoa_shown_view, (entity, camera), (u32, scene), (u16, layers), (bool, overlay), (f32, left), (f32, top),
            (f32, width), (f32, height), (f32, x), (f32, y), (f32, rotation), (f32, scale));

// Culling keeps this much more than a view, for soft edges and for a canvas that has grown since the snapshot.
static const float MARGIN = 1.125f;

static stoa_vec2 scaled(stoa_vec2 size, float factor) {
    return (stoa_vec2){size.x * factor, size.y * factor};
}

STOA_SMALL static void aim(stoa_world *world, const stoa_view *view, stoa_draw_pass *drawn) {
    stoa_entity camera = view->camera;
    float zoom = stoa_safe_zoom(stoa_get(world, camera, Camera.zoom));
    // A timeline writes the zoom after "stoa_follow" has looked at it, which leaves these two columns a step behind.
    float old_zoom = stoa_get(world, camera, Camera.stepped_zoom);
    bool behind = old_zoom != zoom;
    if (!behind) old_zoom = stoa_get(world, camera, Camera.previous_zoom);
    if (!(old_zoom > 0) || stoa_jumped(world, camera, STOA_JUMP_ZOOM, behind ? 1 : 2)) old_zoom = zoom;
    stoa_pose old = stoa_entity_drawn_from(world, camera);
    float old_rotation = old.rotation;
    stoa_vec2 old_centre = {old.x, old.y};
    old_centre = stoa_keep_within(stoa_get(world, camera, Camera.bounds), old_centre,
                                  scaled(view->size, zoom / old_zoom), old_rotation);

    double time = stoa_clock_of(world, camera), step = stoa_last_step(world, camera);
    stoa_vec2 shake = stoa_shake_at(world, camera, time), old_shake = stoa_shake_at(world, camera, time - step);
    drawn->flags = stoa_get(world, camera, Camera.pixel_perfect) ? STOA_PASS_PIXEL_PERFECT : 0;
    drawn->camera = (stoa_draw_camera){view->centre.x + shake.x, view->centre.y + shake.y, view->rotation, zoom};
    drawn->previous_camera =
        (stoa_draw_camera){old_centre.x + old_shake.x, old_centre.y + old_shake.y, old_rotation, old_zoom};
}

STOA_SMALL stoa_draw_pass stoa_pass_of(stoa_world *world, const stoa_view *view) {
    stoa_vec2 design = stoa_design_size(world, view->camera);
    uint32_t background = view->camera ? stoa_get(world, view->camera, Camera.background) : 0;
    if (!background) background = stoa_state(world, Stage)->background;
    stoa_draw_pass drawn = {.left = view->viewport.left,
                            .bottom = view->viewport.bottom,
                            .width = view->viewport.width,
                            .height = view->viewport.height,
                            .design_width = design.x,
                            .design_height = design.y,
                            .camera.zoom = 1,
                            .previous_camera.zoom = 1,
                            .background = view->overlay ? 0 : background | 0xff};
    if (view->camera) aim(world, view, &drawn);
    return drawn;
}

STOA_SMALL static stoa_shown_view show_view(stoa_world *world, const stoa_view *view, const stoa_draw_pass *drawn) {
    stoa_vec2 canvas = stoa_canvas_size(world);
    if (!(canvas.x > 0 && canvas.y > 0)) canvas = stoa_design_size(world, 0);
    float width = drawn->width * canvas.x, height = drawn->height * canvas.y;
    float fit = stoa_scale_of(world, view->camera, (stoa_vec2){width, height});
    return (stoa_shown_view){.camera = view->camera,
                             .scene = view->scene,
                             .layers = view->layers,
                             .overlay = view->overlay,
                             .left = drawn->left * canvas.x,
                             .top = (1 - drawn->bottom - drawn->height) * canvas.y,
                             .width = width,
                             .height = height,
                             .x = drawn->camera.x,
                             .y = drawn->camera.y,
                             .rotation = drawn->camera.rotation,
                             .scale = width > 0 && height > 0 ? fit * drawn->camera.zoom : 0};
}

STOA_SMALL static stoa_cull_bounds cull_bounds_of(stoa_world *world, const stoa_view *view,
                                                  const stoa_draw_pass *drawn) {
    stoa_vec2 canvas = stoa_canvas_size(world);
    if (!(canvas.x > 0 && canvas.y > 0)) return (stoa_cull_bounds){-1e38f, -1e38f, 1e38f, 1e38f};
    const stoa_draw_camera *now = &drawn->camera, *before = &drawn->previous_camera;
    stoa_vec2 size = scaled(view->size, MARGIN * stoa_max(now->zoom / before->zoom, 1));
    stoa_vec2 radius = stoa_upright_radius(size, now->rotation);
    if (now->rotation != before->rotation) radius.x = radius.y = stoa_sqrt(size.x * size.x + size.y * size.y) / 2;
    return (stoa_cull_bounds){stoa_min(now->x, before->x) - radius.x, stoa_min(now->y, before->y) - radius.y,
                              stoa_max(now->x, before->x) + radius.x, stoa_max(now->y, before->y) + radius.y};
}

void stoa_paint_view(stoa_painter *painter, const stoa_view *view, const stoa_draw_pass *pass) {
    painter->camera = view->camera;
    painter->layers = view->layers;
    painter->bounds = cull_bounds_of(painter->world, view, pass);
    STOA_EACH_SHOWN_SCENE(painter->world, scene, view) {
        stoa_paint_sprites(painter->world, painter, scene);
        stoa_paint_labels(painter->world, painter, scene);
    }
}

// It goes into scratch, so neither the game nor its hash can tell.
STOA_COMMAND(stoaLook, (f32, x), (f32, y), (f32, rotation), (f32, scale), (bool, all_scenes), .internal = true,
             .passive = true) {
    stoa_state(world, stoa_painter)->viewpoint =
        (stoa_viewpoint){args->x, args->y, args->rotation, args->scale, args->all_scenes};
}

STOA_SMALL static void look_from(stoa_viewpoint viewpoint, stoa_view *view, stoa_draw_pass *drawn,
                                 stoa_shown_view *shown) {
    if (viewpoint.all_scenes) view->scene = shown->scene = 0;
    if (!(viewpoint.scale > 0)) return;
    float factor = viewpoint.scale / shown->scale;
    view->size = scaled(view->size, 1 / factor);
    drawn->camera = (stoa_draw_camera){viewpoint.x, viewpoint.y, viewpoint.rotation, drawn->camera.zoom * factor};
    drawn->previous_camera = drawn->camera;
    shown->x = viewpoint.x;
    shown->y = viewpoint.y;
    shown->rotation = viewpoint.rotation;
    shown->scale = viewpoint.scale;
}

STOA_TASK(stoa_draw, .phases = STOA_PRESENTATION, .state = STOA_KIND(stoa_painter)) {
    stoa_painter *painter = it.state;
    const Stage *stage = stoa_state(world, Stage);
    stoa_view views[STOA_MAX_VIEWS];
    uint32_t count = stoa_views(world, views);
    stoa_shown_view *shown = stoa_buffer(world, STOA_KIND(stoa_shown_view)->name, count * sizeof *shown);
    stoa_painter_begin(painter, world);
    stoa_begin_chunk_cache(world);
    stoa_resolve_jumps(world);
    painter->sort_by_y = stage->sort_by_y;
    if (painter->hooks) painter->hooks->begin(painter);
    bool looking = true;
    for (stoa_view *view = views; view < views + count; view++) {
        view->overlay |= painter->over_3d && !(view->camera && stoa_get(world, view->camera, Camera.background));
        stoa_draw_pass drawn = stoa_pass_of(world, view);
        stoa_shown_view seen = show_view(world, view, &drawn);
        if (looking && !view->overlay && seen.scale > 0) {
            look_from(painter->viewpoint, view, &drawn, &seen);
            looking = false;
        }
        if (shown) shown[view - views] = seen;
        if (painter->hooks) {
            painter->hooks->draw_view(painter, view, drawn);
        } else {
            stoa_paint_view(painter, view, &drawn);
            stoa_painter_add_pass(painter, stoa_painter_batch(painter, drawn));
        }
    }
    if (painter->hooks) painter->hooks->end(painter);
    stoa_end_chunk_cache(world);
    stoa_painter_end(painter, stage->background);
}

STOA_BUNDLE(stoa_drawing, .kinds = STOA_KINDS(stoa_shown_view), .systems = STOA_LIST(stoa_draw),
            .commands = STOA_LIST(stoaLook));

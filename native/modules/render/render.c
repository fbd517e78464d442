// Turns each view into passes, in the place of the 2D layer's one.
#include "figures.h"

// Half of a large canvas.
static const float USUAL_REACH = 1280;

#include "../2d/cameras.h"

static stoa_render *render_of(const stoa_world *world) {
    return stoa_module_state(world, STOA_KIND(stoa_render));
}

void stoa_render_free(stoa_world *world, void *render) {
    stoa_release(world, ((stoa_render *)render)->styles.items);
}

void stoa_add_render_feature(stoa_world *world, const stoa_render_feature *feature) {
    const stoa_render_feature **free_place = render_of(world)->features;
    while (*free_place && *free_place != feature) free_place++;
    *free_place = feature;
}

void stoa_check_bundle_(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    const char *bundle = stoa_user(world);
    const stoa_render *render = render_of(world);
    STOA_FOR_LIST(feature, render ? &*render->features : NULL) {
        if (strcmp((*feature)->bundle, bundle) == 0) return;
    }
    stoa_raise(world, STOA_ERROR_UNDECLARED, "%s does nothing, since the game's .bundles lack %s",
               stoa_current_component(world)->name, bundle);
}

stoa_texel *stoa_add_texels(stoa_render *render, uint32_t count) {
    stoa_dynamic_array *data = &render->painter->data;
    if (!count || !stoa_painter_make_room(render->painter, data, count, sizeof(stoa_texel))) return NULL;
    data->count += count;
    return memset((stoa_texel *)data->items + data->count - count, 0, count * sizeof(stoa_texel));
}

stoa_draw_pass stoa_offscreen_pass(stoa_render *render, uint32_t halvings) {
    stoa_draw_pass pass = render->pass;
    pass.target = render->next_temporary++;
    pass.halvings = halvings;
    pass.background = 0;
    return pass;
}

uint32_t stoa_stencil_target(stoa_render *render, stoa_entity stencil) {
    if (!stoa_has(render->world, stencil, Stencil)) return 0;
    uint32_t at = 0;
    while (at < render->stencil_count && render->stencils[at] != stencil) at++;
    if (at == STOA_MAX_STENCILS) {
        stoa_raise(render->world, STOA_ERROR_LIMIT, "A view uses more than %d stencils", STOA_MAX_STENCILS);
        return 0;
    }
    render->stencils[at] = stencil;
    render->stencil_count += at == render->stencil_count;
    return render->first_stencil_target + at;
}

static void add_stencil_passes(stoa_render *render) {
    while (render->stencils_drawn < render->stencil_count) {
        uint32_t at = render->stencils_drawn++;
        stoa_draw_pass pass = render->pass;
        pass.target = render->first_stencil_target + at;
        pass.background = 0;
        stoa_painter_add_pass(render->painter,
                              stoa_paint_pass(render, &render->view, pass, STOA_DRAW_STENCIL, render->stencils[at]));
    }
}

stoa_draw_pass stoa_paint_pass(stoa_render *render, const stoa_view *view, stoa_draw_pass pass,
                               stoa_subject_of_pass subject, stoa_entity stencil) {
    render->subject = subject;
    render->stencil = stencil;
    stoa_paint_view(render->painter, view, &pass);
    // With no canvas a view has no edges, which tiles and lights need. A page may still show a replay of that run.
    if (!(stoa_canvas_size(render->world).x > 0)) {
        const float side = stoa_max(view->size.x, view->size.y);
        render->painter->bounds = STOA_NO_BOUNDS;
        stoa_widen_bounds(&render->painter->bounds, (stoa_vec2){pass.camera.x, pass.camera.y},
                          side > 0 ? side : USUAL_REACH / pass.camera.zoom);
    }
    STOA_FOR_LIST(feature, &*render->features) {
        if ((*feature)->paint) (*feature)->paint(render);
    }
    pass = stoa_painter_batch(render->painter, pass);
    add_stencil_passes(render);
    return pass;
}

void stoa_add_single_pass(stoa_render *render, stoa_draw_pass pass, stoa_draw_batch batch, const char *shader,
                          uint64_t materials, stoa_entity owner) {
    stoa_dynamic_array *batches = &render->painter->batches;
    batch.kind = STOA_BATCH_DATA;
    stoa_dress_batch(render, &batch, shader, materials, owner);
    if (!stoa_painter_make_room(render->painter, batches, 1, sizeof batch)) return;
    pass.first_batch = batches->count++;
    pass.batch_count = 1;
    ((stoa_draw_batch *)batches->items)[pass.first_batch] = batch;
    add_stencil_passes(render);
    stoa_painter_add_pass(render->painter, pass);
}

static void draw_view(stoa_painter *painter, const stoa_view *view, stoa_draw_pass pass) {
    stoa_world *world = painter->world;
    stoa_render *render = render_of(world);
    float across =
        pass.target ? (float)pass.pixels_across : stoa_canvas_size(world).x * pass.width * stoa_pixel_ratio(world);
    double time = stoa_clock_of(world, view->camera);
    pass.time = (float)time;
    pass.previous_time = (float)(time - stoa_last_step(world, view->camera));
    render->view = *view;
    render->pass = pass;
    render->pixels_per_unit = across > 0 && view->size.x > 0 ? across / view->size.x : 1;
    render->any_normals = false;
    render->stencil_count = render->stencils_drawn = 0;
    render->first_stencil_target = render->next_temporary;
    render->next_temporary += STOA_MAX_STENCILS;

    stoa_draw_pass picture = stoa_paint_pass(render, view, pass, STOA_DRAW_PICTURE, 0);
    STOA_FOR_LIST(feature, &*render->features) {
        if ((*feature)->prepare) (*feature)->prepare(render, &picture);
    }
    // An overlay's light must not fall on the views under it.
    stoa_add_with_effects(render, picture, view->overlay && stoa_has(world, view->camera, Lighting));
}

static void draw_to_target(stoa_painter *painter, stoa_entity camera) {
    stoa_world *world = painter->world;
    uint16_t texture = stoa_get(world, camera, Camera.texture);
    const stoa_asset *asset = stoa_asset_declaration(world, texture);
    if (!asset || asset->type != stoa_asset_type_target) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The Camera.texture of %s is no STOA_TARGET",
                   stoa_mention_of(world, camera).text);
        return;
    }
    stoa_view view = stoa_view_of(world, camera);
    stoa_draw_pass pass = stoa_pass_of(world, &view);
    pass.target = texture;
    pass.pixels_across = asset->width;
    pass.pixels_up = asset->height;
    draw_view(painter, &view, pass);
}

// The cameras that draw to textures come first, in their order.
static void begin_snapshot(stoa_painter *painter) {
    stoa_world *world = painter->world;
    stoa_render *render = render_of(world);
    render->next_temporary = STOA_FIRST_TEMPORARY;
    render->styles.count = 0;
    render->any_group = stoa_count(world, Group) > 0;
    stoa_find_materials(render);
    for (stoa_entity last = 0, next = 0;; last = next, next = 0) {
        STOA_EACH(world, camera, Camera) {
            if (!stoa_get(world, camera, Camera.texture) || !stoa_get(world, camera, Camera.active)) continue;
            if (last && !stoa_camera_precedes(world, last, camera)) continue;
            if (!next || stoa_camera_precedes(world, camera, next)) next = camera;
        }
        if (!next) return;
        draw_to_target(painter, next);
    }
}

static void end_snapshot(stoa_painter *painter) {
    stoa_draw_transition(render_of(painter->world));
}

static void join_painter(stoa_world *world) {
    static const stoa_painter_hooks hooks = {.begin = begin_snapshot,
                                             .end = end_snapshot,
                                             .draw_view = draw_view,
                                             .styles = stoa_styles_chunk,
                                             .style_rows = stoa_style_rows,
                                             .style_state = stoa_style_state,
                                             .batch = stoa_batch_styled,
                                             .place = stoa_place_in_groups};
    static const stoa_render_feature effects = {.bundle = "stoa_effects"};
    stoa_render *render = render_of(world);
    render->world = world;
    render->painter = stoa_module_state(world, STOA_KIND(stoa_painter));
    render->painter->hooks = &hooks;
    stoa_add_render_feature(world, &effects);
}

STOA_BUNDLE(stoa_effects, .bundles = STOA_LIST(stoa_2d, stoa_materials, stoa_transitions),
            .states = STOA_KINDS(stoa_render), .components = STOA_LIST(Group, Stencil, Occluder),
            .on_declare = join_painter);

// Lights are added up in a texture, which one batch of the picture then multiplies in.
//
// For shadows, the occluders are drawn to a texture that covers more than the view. Each light then gets a row of a
// shadow map, which has how far its light goes in each direction.
#include "figures.h"

enum {
    LIGHT_TEXELS = 3,
    SHADOW_DIRECTIONS = 512,
    OCCLUDER_PIXELS = 1536, // at most, along the longer side
    OCCLUDER_GRAIN = 128,   // its sides are multiples of this, so that it is seldom made anew
};

typedef struct stoa_lit_view {
    uint32_t light_map; // zero if the view has no lighting
    stoa_cull_bounds bounds;
} stoa_lit_view;
STOA_SCRATCH(stoa_lit_view, NULL, .transient_ = true);

static void paint_lighting(stoa_render *render) {
    stoa_entity camera = render->view.camera;
    if (render->subject != STOA_DRAW_PICTURE || !stoa_has(render->world, camera, Lighting)) return;
    stoa_painter *painter = render->painter;
    if (!stoa_painter_reserve(painter, 0, 1)) return;
    stoa_lit_view *lit = stoa_state(render->world, stoa_lit_view);
    *lit = (stoa_lit_view){render->next_temporary++, painter->bounds};
    // It follows all else at its z.
    stoa_draw_order last = {stoa_sortable(stoa_get(render->world, camera, Lighting.z)), UINT32_MAX, UINT32_MAX};
    stoa_painter_add(painter, last, &(stoa_draw_state){.kind = STOA_BATCH_DETAILED});
    stoa_draw_batch batch = {
        .kind = STOA_BATCH_DATA, .instance_count = 1, .blend = STOA_BLEND_MODULATE, .textures = {lit->light_map}};
    stoa_give_style(render, stoa_last_state(render->painter), camera, (stoa_style){"lighting", 0, batch}, false);
}

// Adds the lights that reach the view, as lights.glsl reads them, and returns how many.
static uint32_t add_lights(stoa_render *render, stoa_cull_bounds view, bool shadows, uint32_t most) {
    stoa_world *world = render->world;
    uint32_t count = 0, met = 0;
    STOA_EACH_SHOWN_SCENE(world, scene, &render->view) STOA_EACH_IN(world, entity, Light, scene) {
        float radius = stoa_get(world, entity, Light.radius), intensity = stoa_get(world, entity, Light.intensity);
        stoa_figure light = {.entity = entity, .tint = stoa_get(world, entity, Light.tint)};
        if (!(radius > 0 && intensity > 0) || !stoa_place_figure(render, &light, stoa_get(world, entity, Light.visible),
                                                                 stoa_get(world, entity, Light.layer))) {
            continue;
        }
        const stoa_pose now = light.current, before = light.previous;
        radius *= stoa_max(stoa_abs(now.scale_x), stoa_abs(now.scale_y));
        stoa_cull_bounds reach = STOA_NO_BOUNDS;
        stoa_widen_bounds(&reach, (stoa_vec2){now.x, now.y}, radius);
        if (!stoa_bounds_meet(reach, view)) continue;
        bool casts = stoa_get(world, entity, Light.shadows) && met++ < most;
        stoa_texel *data = casts == shadows ? stoa_add_texels(render, LIGHT_TEXELS) : NULL;
        if (!data) continue;
        count++;
        float cone = stoa_get(world, entity, Light.cone) / 2;
        data[0] = (stoa_texel){{now.x, now.y, before.x - now.x, before.y - now.y}};
        data[1] = (stoa_texel){{now.rotation + (now.scale_x < 0 ? STOA_PI : 0),
                                stoa_wrap_angle(before.rotation - now.rotation), cone,
                                stoa_get(world, entity, Light.cone_softness)}};
        data[2] = (stoa_texel){{radius, intensity}};
        data[2].word[2] = light.tint;
        data[2].word[3] =
            stoa_top_halves(stoa_get(world, entity, Light.height), stoa_get(world, entity, Light.softness));
    }
    return count;
}

// Its pixels are a power of two wide and lie on the world's own grid, so shadows stay still while the camera moves.
static stoa_draw_pass occluder_pass(stoa_render *render, stoa_cull_bounds view) {
    stoa_vec2 size = {1.75f * (view.right - view.left), 1.75f * (view.top - view.bottom)};
    float pixel = 0x1p-20f;
    // They need be no finer than the picture's own.
    const float least = stoa_max(stoa_max(size.x, size.y) / OCCLUDER_PIXELS, 0.51f / render->pixels_per_unit);
    while (pixel < least && pixel < 0x1p30f) pixel *= 2;
    stoa_draw_pass pass = stoa_offscreen_pass(render, 0);
    pass.pixels_across = ((uint32_t)stoa_min(OCCLUDER_PIXELS, size.x / pixel) / OCCLUDER_GRAIN + 1) * OCCLUDER_GRAIN;
    pass.pixels_up = ((uint32_t)stoa_min(OCCLUDER_PIXELS, size.y / pixel) / OCCLUDER_GRAIN + 1) * OCCLUDER_GRAIN;
    pass.design_width = (float)pass.pixels_across * pixel;
    pass.design_height = (float)pass.pixels_up * pixel;
    pass.flags = 0;
    pass.camera = pass.previous_camera = (stoa_draw_camera){stoa_round(render->pass.camera.x / pixel) * pixel,
                                                            stoa_round(render->pass.camera.y / pixel) * pixel, 0, 1};
    stoa_view wider = render->view;
    wider.size = (stoa_vec2){pass.design_width, pass.design_height};
    return stoa_paint_pass(render, &wider, pass, STOA_DRAW_OCCLUDERS, 0);
}

// The batches under the lighting, drawn again.
static uint32_t add_normal_pass(stoa_render *render, const stoa_draw_pass *picture) {
    stoa_draw_pass pass = stoa_offscreen_pass(render, 0);
    const stoa_draw_batch *batches = (stoa_draw_batch *)render->painter->batches.items + picture->first_batch;
    pass.flags |= STOA_PASS_NORMALS;
    pass.first_batch = picture->first_batch;
    while (pass.batch_count < picture->batch_count && batches[pass.batch_count].blend != STOA_BLEND_MODULATE)
        pass.batch_count++;
    stoa_painter_add_pass(render->painter, pass);
    return pass.target;
}

static void add_light_passes(stoa_render *render, const stoa_draw_pass *picture) {
    stoa_world *world = render->world;
    stoa_lit_view *state = stoa_state(world, stoa_lit_view);
    const stoa_lit_view lit = *state;
    state->light_map = 0;
    if (!lit.light_map || render->painter->failed) return;
    stoa_entity camera = render->view.camera;
    uint32_t normals = render->any_normals ? add_normal_pass(render, picture) : 0;
    bool occluded = false;
    STOA_EACH_SHOWN_SCENE(world, scene, &render->view) occluded |= stoa_count_in(world, Occluder, scene) > 0;
    stoa_draw_pass occluders = occluded ? occluder_pass(render, lit.bounds) : (stoa_draw_pass){0};

    render->subject = STOA_DRAW_PICTURE;
    render->stencil = 0;
    stoa_draw_batch batch = {.first_data = render->painter->data.count, .instance_count = 1};
    if (!stoa_add_texels(render, 2)) return;
    uint32_t most = occluders.batch_count ? STOA_MAX_SHADOW_LIGHTS : 0;
    uint32_t casting = add_lights(render, lit.bounds, true, most), others = add_lights(render, lit.bounds, false, most);
    stoa_texel *header = (stoa_texel *)render->painter->data.items + batch.first_data;
    header[0] = (stoa_texel){{occluders.camera.x, occluders.camera.y, occluders.design_width, occluders.design_height}};
    header[1] = (stoa_texel){{(float)casting, stoa_get(world, camera, Lighting.depth), normals != 0}};

    uint32_t shadow_map = 0;
    if (casting) {
        stoa_painter_add_pass(render->painter, occluders);
        stoa_draw_pass shadows = stoa_offscreen_pass(render, 0);
        shadows.pixels_across = SHADOW_DIRECTIONS;
        shadows.pixels_up = STOA_MAX_SHADOW_LIGHTS;
        shadow_map = shadows.target;
        batch.textures[0] = occluders.target;
        stoa_add_single_pass(render, shadows, batch, "shadows", 0, 0);
    }

    // It holds half of the light, so that light can also brighten.
    stoa_draw_pass map = render->pass;
    map.target = lit.light_map;
    map.halvings = !normals;
    map.flags |= STOA_PASS_DEEP;
    map.background = stoa_tinted(stoa_get(world, camera, Lighting.ambient), 0x808080ff) | 0xff;
    batch.instance_count = casting + others;
    batch.textures[0] = shadow_map;
    batch.textures[1] = normals;
    stoa_add_single_pass(render, map, batch, "lights", 0, 0);
}

static void add_lights_feature(stoa_world *world) {
    static const stoa_render_feature feature = {"stoa_lights", paint_lighting, add_light_passes};
    stoa_add_render_feature(world, &feature);
}

STOA_BUNDLE(stoa_lights, .bundles = STOA_LIST(stoa_effects), .states = STOA_KINDS(stoa_lit_view),
            .components = STOA_LIST(Lighting, Light), .on_declare = add_lights_feature);

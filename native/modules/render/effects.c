// A camera's chain of effects. Each step is a pass that reads the texture of the one before.
#include "render.h"

enum {
    MOST_HALVINGS = 8
};

typedef struct chain {
    stoa_render *render;
    stoa_draw_pass picture; // as it would be with no effects
    uint32_t source;        // zero while that has not been drawn
    // The next pass, which waits for more materials that can join it.
    uint64_t materials;
    stoa_entity owner;
    uint32_t glow;
} chain;

// Draws a texture through a shader that takes two numbers.
static uint32_t filtered(stoa_render *render, stoa_draw_pass pass, const char *shader, uint32_t source, float a,
                         float b) {
    stoa_draw_batch batch = {.first_data = render->painter->data.count, .instance_count = 1, .textures = {source}};
    stoa_texel *numbers = stoa_add_texels(render, 1);
    if (numbers) *numbers = (stoa_texel){{a, b}};
    stoa_add_single_pass(render, pass, batch, shader, 0, 0);
    return pass.target;
}

static void draw_waiting(chain *effects, stoa_draw_pass pass) {
    stoa_draw_batch batch = {.instance_count = 1, .textures = {effects->source, effects->glow}};
    stoa_add_single_pass(effects->render, pass, batch, "screen", effects->materials, effects->owner);
    effects->source = pass.target;
    effects->materials = effects->glow = 0;
}

// Leaves all that has come so far in `source`.
static void settle_chain(chain *effects) {
    if (!effects->source) {
        stoa_draw_pass pass = effects->picture;
        pass.target = effects->source = effects->render->next_temporary++;
        stoa_painter_add_pass(effects->render->painter, pass);
    }
    if (effects->materials) draw_waiting(effects, stoa_offscreen_pass(effects->render, 0));
}

static float in_pixels(const stoa_render *render, float distance) {
    return distance * render->pixels_per_unit / render->pass.camera.zoom;
}

// A wide blur is a narrow one of a smaller picture.
static uint32_t blurred(stoa_render *render, uint32_t source, float pixels) {
    uint32_t halvings = 0;
    while (pixels > 4 && halvings < MOST_HALVINGS) {
        pixels /= 2;
        source = filtered(render, stoa_offscreen_pass(render, ++halvings), "downsample", source, 0, 0);
    }
    pixels = stoa_min(pixels, 4);
    source = filtered(render, stoa_offscreen_pass(render, halvings), "gaussian", source, pixels, 0);
    return filtered(render, stoa_offscreen_pass(render, halvings), "gaussian", source, 0, pixels);
}

// The bright parts at ever smaller sizes, each of which is then mixed into the one above.
static uint32_t glow_of(stoa_render *render, uint32_t source, float threshold, float pixels) {
    stoa_draw_pass levels[MOST_HALVINGS];
    uint32_t count = 0;
    do {
        levels[count] = stoa_offscreen_pass(render, count + 1);
        levels[count].flags |= STOA_PASS_DEEP;
        source = filtered(render, levels[count], "downsample", source, count ? 0 : threshold, 0);
        count++;
    } while (count < MOST_HALVINGS && (float)(2u << count) < pixels);
    while (--count) {
        levels[count - 1].flags |= STOA_PASS_KEEP;
        source = filtered(render, levels[count - 1], "upsample", source, 0.7f, 0);
    }
    return source;
}

static bool is_off(stoa_world *world, stoa_entity owner, const stoa_component *effect) {
    const stoa_field *first = effect->fields;
    bool own = effect->assets;
    return !own && first->kind->form == STOA_FORM_FLOAT &&
           !(*(float *)stoa_get_cell(world, owner, first, &(float){0}) > 0);
}

static void add_effects_of(chain *effects, stoa_entity owner) {
    stoa_render *render = effects->render;
    stoa_world *world = render->world;
    for (uint64_t left = stoa_materials_of(render, owner); left; left &= left - 1) {
        const stoa_material *material = &render->materials[__builtin_ctzll(left)];
        if (is_off(world, owner, material->component)) continue;
        bool joins = material->pointwise && effects->owner == owner &&
                     __builtin_popcountll(effects->materials) < STOA_MAX_LAYERED_MATERIALS;
        if (!joins) settle_chain(effects);
        effects->owner = owner;
        if (material->component == STOA_REF(Blur)) {
            effects->source = blurred(render, effects->source, in_pixels(render, stoa_get(world, owner, Blur.radius)));
            continue;
        }
        if (material->component == STOA_REF(Bloom)) {
            effects->glow = glow_of(render, effects->source, stoa_get(world, owner, Bloom.threshold),
                                    in_pixels(render, stoa_get(world, owner, Bloom.radius)));
        }
        effects->materials |= left & -left;
    }
}

void stoa_add_with_effects(stoa_render *render, stoa_draw_pass picture, bool isolated) {
    stoa_world *world = render->world;
    stoa_entity camera = render->view.camera;
    chain effects = {.render = render, .picture = picture};
    if (isolated) settle_chain(&effects);
    if (camera) {
        add_effects_of(&effects, camera);
        // A child that is drawn itself, as part of a HUD is, keeps its materials.
        STOA_EACH_CHILD(world, child, camera) {
            if (!stoa_has(world, child, Transform)) add_effects_of(&effects, child);
        }
    }
    if (!effects.source) {
        stoa_painter_add_pass(render->painter, picture);
        return;
    }
    picture.background = 0;
    draw_waiting(&effects, picture);
}

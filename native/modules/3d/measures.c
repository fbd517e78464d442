#include "measures.h"

#include "stoa/assets.h"

typedef STOA_VECTOR(stoa_model_measures) stoa_measured_models;

static void forget_clips(stoa_world *world, stoa_model_measures *model) {
    for (uint32_t i = 0; i < model->clips.count; i++) stoa_release(world, model->clips.items[i].name);
    stoa_release(world, model->clips.items);
}

static void free_measures(stoa_world *world, void *state) {
    stoa_measured_models *models = state;
    for (uint32_t i = 0; i < models->count; i++) forget_clips(world, &models->items[i]);
    stoa_release(world, models->items);
}
STOA_SCRATCH(stoa_measured_models, free_measures);

static stoa_measured_models *measured_models(const stoa_world *world) {
    return stoa_module_state(world, STOA_KIND(stoa_measured_models));
}

// The host sends a model's measures before it says that the model is in, and nothing reads them until then.
static stoa_model_measures *awaited_model(stoa_world *world, uint16_t asset) {
    stoa_measured_models *models = measured_models(world);
    if (stoa_asset_status_of(world, asset) != STOA_ASSET_LOADING) return NULL;
    if (asset >= models->count) {
        if (!stoa_reserve(world, *models, asset + 1 - models->count)) return NULL;
        models->count = asset + 1;
    }
    return &models->items[asset];
}

STOA_ARRAY(stoa_corners, f32, 6);

STOA_COMMAND(stoaModel, (u16, asset), (stoa_corners, rest), (stoa_corners, reach), (bool, blends), .input = true,
             .internal = true) {
    stoa_model_measures *model = awaited_model(world, args->asset);
    if (!model) return;
    forget_clips(world, model);
    *model = (stoa_model_measures){.known = true, .blends = args->blends};
    memcpy(&model->rest, args->rest, sizeof model->rest);
    memcpy(&model->reach, args->reach, sizeof model->reach);
}

STOA_COMMAND(stoaModelClip, (u16, asset), (string, name), (f32, seconds), .input = true, .internal = true) {
    stoa_model_measures *model = awaited_model(world, args->asset);
    size_t size = strlen(args->name) + 1;
    char *name = model && stoa_reserve(world, model->clips, 1) ? stoa_allocate(world, size) : NULL;
    if (name)
        model->clips.items[model->clips.count++] = (stoa_model_clip){memcpy(name, args->name, size), args->seconds};
}

const stoa_model_measures *stoa_measures_of(stoa_world *world, uint32_t asset) {
    static const stoa_model_measures unit = {.rest = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}},
                                             .reach = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}};
    if (!asset) return &unit;
    const stoa_asset *declared = stoa_asset_declaration(world, asset);
    if (!declared || declared->type != stoa_asset_type_model) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%s is no STOA_MODEL", declared ? declared->name : "That asset");
        return &unit;
    }
    const stoa_measured_models *models = measured_models(world);
    bool is_in = models && asset < models->count && stoa_asset_status_of(world, asset) == STOA_ASSET_READY;
    return is_in && models->items[asset].known ? &models->items[asset] : &unit;
}

stoa_bounds stoa_model_bounds(stoa_world *world, uint32_t asset) {
    return stoa_measures_of(world, asset)->rest;
}

const char *stoa_model_clip_name(stoa_world *world, uint32_t asset, uint32_t index) {
    const stoa_model_measures *model = stoa_measures_of(world, asset);
    return index < model->clips.count ? model->clips.items[index].name : NULL;
}

float stoa_model_clip_seconds(stoa_world *world, uint32_t asset, const char *name) {
    const stoa_model_measures *model = stoa_measures_of(world, asset);
    for (uint32_t i = 0; name && i < model->clips.count; i++) {
        if (strcmp(model->clips.items[i].name, name) == 0) return model->clips.items[i].seconds;
    }
    return -1;
}

STOA_BUNDLE(stoa_model_measuring, .states = STOA_KINDS(stoa_measured_models),
            .commands = STOA_LIST(stoaModel, stoaModelClip));

// Declaring assets, and finding out whose each one is.
#include "assets.h"

const stoa_kind stoa_kind_asset = {.name = "asset",
                                   .form = STOA_FORM_TABLE,
                                   .size = sizeof(stoa_cell_asset),
                                   .element = STOA_KIND(stoa_asset_row),
                                   .sealed = true,
                                   .names = STOA_NAMES("none"),
                                   .rows = &(const stoa_asset_row){stoa_asset_type_none, ""}};

static bool stays_in_folder(const char *file) {
    if (!file || !*file || strchr(file, '\\') || strchr(file, ':')) return false;
    for (const char *part = file;; part++) {
        size_t length = strcspn(part, "/");
        if (!length || *part == '.') return false;
        part += length;
        if (!*part) return true;
    }
}

static const char *asset_problem(const stoa_asset *asset, uint32_t named_frames) {
    bool image = asset->type == stoa_asset_type_image, atlas = asset->type == stoa_asset_type_atlas;
    uint64_t cells = (uint64_t)(asset->columns ? asset->columns : 1) * (asset->rows ? asset->rows : 1);
    if (asset->type == stoa_asset_type_none || asset->type > stoa_asset_type_model) return "has no .type";
    if (asset->type == stoa_asset_type_target) return asset->width && asset->height ? NULL : "needs a size";
    if (!stays_in_folder(asset->file)) return "needs a .file such as \"art/hero.png\", a path down from assets/";
    if (asset->name && strcmp(asset->name, "none") == 0) return "is the name for no asset";
    if (!image && (asset->columns || asset->rows || asset->margin || asset->spacing || asset->width)) {
        return "has a size or a grid, which only STOA_IMAGE takes";
    }
    if (!asset->width != !asset->height) return "needs both .width and .height, or neither";
    if (cells > STOA_MAX_FRAMES || named_frames > STOA_MAX_FRAMES) return "has more frames than STOA_MAX_FRAMES";
    return !atlas && named_frames > (image ? cells : 0) ? "names more frames than it has" : NULL;
}

static bool declare_asset(stoa_world *world, const stoa_asset *asset) {
    uint32_t named_frames = 0;
    STOA_FOR_LIST(name, asset->frames) named_frames++;
    const char *problem = asset_problem(asset, named_frames);
    if (problem) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "%s %s", asset->name ? asset->name : "An asset", problem);
        return false;
    }
    stoa_assets *assets = stoa_assets_of(world);
    bool ready = stoa_declare_part(world, STOA_SORT_BUNDLE, STOA_REF(stoa_asset_commands)) &&
                 stoa_declare_part(world, STOA_SORT_BUNDLE, asset->declares) && stoa_reserve(world, assets->all, 1);
    stoa_asset_record *record = ready ? stoa_allocate(world, sizeof *record) : NULL;
    if (!record) return false;
    *record =
        (stoa_asset_record){.desc = asset,
                            .row = {asset->type, asset->file},
                            .permanent = asset->type >= stoa_asset_type_scene && asset->type != stoa_asset_type_model,
                            .named_frames = named_frames};
    record->id = stoa_declare_row(world, STOA_KIND(asset), asset, &record->row);
    if (!record->id) {
        stoa_release(world, record);
        return false;
    }
    assets->all.items[assets->all.count++] = record;
    return true;
}

static bool declare_listed(stoa_world *world, const stoa_asset *const *assets, const stoa_value *values) {
    STOA_FOR_LIST(asset, assets) {
        bool known = stoa_asset_declaration(world, stoa_declared_row(world, *asset)) == *asset;
        if (!known && !declare_asset(world, *asset)) return false;
    }
    for (const stoa_value *value = values; value && value->column; value++) {
        if (value->stride != STOA_BY_ASSET || !value->data || stoa_declared_row(world, value->data)) continue;
        if (!declare_asset(world, value->data)) return false;
    }
    return true;
}

// These give declared assets to a scene or, given none, to the game.

static bool claim(stoa_world *world, stoa_scene_assets *scene, const stoa_asset *desc) {
    stoa_asset_record *asset = stoa_asset_at(world, stoa_declared_row(world, desc));
    if (!scene) return asset->permanent = true;
    for (uint32_t i = 0; i < scene->list.count; i++) {
        if (scene->list.items[i] == asset) return true;
    }
    if (!stoa_reserve(world, scene->list, 1)) return false;
    // In the order of their ids, which is the order in which they are asked for.
    uint32_t at = scene->list.count++;
    for (; at && scene->list.items[at - 1]->id > asset->id; at--) scene->list.items[at] = scene->list.items[at - 1];
    scene->list.items[at] = asset;
    return asset->of_scene = true;
}

static bool claim_all(stoa_world *world, stoa_scene_assets *scene, const stoa_asset *const *assets,
                      const stoa_value *values, const stoa_component *const *components) {
    bool whole = true;
    STOA_FOR_LIST(asset, assets) whole &= claim(world, scene, *asset);
    for (const stoa_value *value = values; value && value->column; value++) {
        if (value->stride == STOA_BY_ASSET && value->data) whole &= claim(world, scene, value->data);
    }
    STOA_FOR_LIST(listed, components) {
        const stoa_component *component = stoa_find_declaration(world, STOA_SORT_COMPONENT, (*listed)->name);
        if (component->instance_of) component = component->instance_of;
        whole &= claim_all(world, scene, component->assets, component->values, component->has);
        for (const stoa_spawn_desc *child = component->children; child && (child->prefab || child->with); child++) {
            whole &= claim_all(world, scene, NULL, child->values, child->with) &&
                     claim_all(world, scene, NULL, NULL, (const stoa_component *const[]){child->prefab, NULL});
        }
    }
    return whole;
}

static bool gather_scene(stoa_world *world, const stoa_scene *scene) {
    stoa_assets *assets = stoa_assets_of(world);
    stoa_scene_assets needs = {.scene = scene};
    bool whole =
        claim_all(world, &needs, scene->assets, NULL, scene->prefabs) && stoa_reserve(world, assets->scenes, 1);
    if (whole && needs.list.count) {
        assets->scenes.items[assets->scenes.count++] = needs;
    } else {
        stoa_release(world, needs.list.items);
    }
    return whole;
}

bool stoa_assets_declare(stoa_world *world, stoa_sort sort, const void *desc, bool done) {
    if (sort == STOA_SORT_SCENE) {
        const stoa_scene *scene = desc;
        if (done) return gather_scene(world, scene);
        return declare_listed(world, scene->assets, NULL) &&
               declare_listed(world, (const stoa_asset *[]){scene->file_, NULL}, NULL);
    }
    if (sort == STOA_SORT_BUNDLE) {
        const stoa_bundle *bundle = desc;
        return done ? claim_all(world, NULL, bundle->assets, NULL, bundle->prefabs)
                    : declare_listed(world, bundle->assets, NULL);
    }
    const stoa_component *component = desc;
    if (done) return declare_listed(world, component->assets, component->values);
    for (const stoa_spawn_desc *child = component->children; child && (child->prefab || child->with); child++) {
        if (!declare_listed(world, NULL, child->values)) return false;
    }
    return true;
}

// What a scene file uses is held for the whole game, unless its scene holds it.
void stoa_assets_use(stoa_world *world, const stoa_scene *scene, const stoa_kind *table, uint32_t id) {
    stoa_asset_record *asset = table == STOA_KIND(asset) ? stoa_asset_at(world, id) : NULL;
    const stoa_scene_assets *own = stoa_assets_of_scene(world, scene);
    for (uint32_t i = 0; own && i < own->list.count; i++) {
        if (own->list.items[i] == asset) return;
    }
    if (asset) asset->permanent = true;
}

static void describe_asset(stoa_json *json, const stoa_asset *asset) {
    stoa_json_string(json, "name", asset->name);
    stoa_json_string(json, "type", STOA_KIND(stoa_asset_type)->names[asset->type]);
    stoa_json_string(json, "file", asset->file);
    stoa_json_number(json, "width", asset->width);
    stoa_json_number(json, "height", asset->height);
    stoa_json_number(json, "columns", asset->columns);
    stoa_json_number(json, "rows", asset->rows);
    stoa_json_number(json, "margin", asset->margin);
    stoa_json_number(json, "spacing", asset->spacing);
    stoa_json_open(json, "frames", "[");
    STOA_FOR_LIST(name, asset->frames) stoa_json_string(json, NULL, *name);
    stoa_json_close(json, "]");
}

void stoa_assets_describe(stoa_world *world, stoa_json *json) {
    stoa_json_open(json, "assets", "[");
    for (uint32_t id = 1; stoa_asset_at(world, id); id++) {
        stoa_json_open(json, NULL, "{");
        describe_asset(json, stoa_asset_at(world, id)->desc);
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

void stoa_asset_forget_sheet(stoa_world *world, stoa_asset_record *asset) {
    stoa_release(world, asset->sheet.items);
    stoa_release(world, asset->clips.items);
    stoa_release(world, asset->clip_frames.items);
    memset(&asset->sheet, 0, sizeof asset->sheet);
    memset(&asset->clips, 0, sizeof asset->clips);
    memset(&asset->clip_frames, 0, sizeof asset->clip_frames);
}

void stoa_assets_free(stoa_world *world, void *state) {
    const stoa_assets *assets = state;
    for (uint32_t i = 0; i < assets->all.count; i++) {
        stoa_asset_forget_sheet(world, assets->all.items[i]);
        stoa_release(world, assets->all.items[i]);
    }
    for (uint32_t i = 0; i < assets->scenes.count; i++) stoa_release(world, assets->scenes.items[i].list.items);
    stoa_release(world, assets->all.items);
    stoa_release(world, assets->scenes.items);
}

stoa_asset_record *stoa_asset_at(const stoa_world *world, uint32_t id) {
    const stoa_assets *assets = stoa_assets_of(world);
    return id - 1 < assets->all.count ? assets->all.items[id - 1] : NULL;
}

stoa_scene_assets *stoa_assets_of_scene(const stoa_world *world, const stoa_scene *scene) {
    const stoa_assets *assets = stoa_assets_of(world);
    for (uint32_t i = 0; i < assets->scenes.count; i++) {
        if (assets->scenes.items[i].scene == scene) return &assets->scenes.items[i];
    }
    return NULL;
}

uint16_t stoa_asset_id_of(stoa_world *world, const stoa_asset *asset) {
    uint16_t id = stoa_declared_row(world, asset);
    if (!id) stoa_undeclared(world, "asset", asset ? asset->name : NULL);
    return id;
}

const stoa_asset *stoa_asset_declaration(const stoa_world *world, uint32_t id) {
    const stoa_asset_record *record = stoa_asset_at(world, id);
    return record ? record->desc : NULL;
}

// Declaring assets, and finding out whose each one is.
#include "kernel.h"

const stoa_kind stoa_kind_asset = {.name = "asset",
                                   .form = STOA_FORM_TABLE,
                                   .size = sizeof(stoa_cell_asset),
                                   .element = STOA_KIND(stoa_asset_row),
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
    if (asset->type == stoa_asset_type_none || asset->type > stoa_asset_type_scene) return "has no .type";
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
    if (stoa_lookup(world, STOA_SORT_ASSET, asset)) return true;
    uint32_t named_frames = 0;
    STOA_FOR_LIST(name, asset->frames) named_frames++;
    const char *problem = asset_problem(asset, named_frames);
    if (problem) return stoa_bad_declaration(world, asset->name, problem);

    stoa_kind_record *table = stoa_declare_kind(world, STOA_KIND(asset));
    if (!table || !stoa_declare_bundle(world, STOA_REF(stoa_asset_commands))) return false;
    if (!stoa_declare_bundle(world, asset->declares)) return false;
    if (table->rows.count >= STOA_MAX_TABLE_ROWS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A game can't have more than %d assets", STOA_MAX_TABLE_ROWS - 1);
        return false;
    }
    stoa_asset_record *record = stoa_record_new(world, STOA_SORT_ASSET, asset, asset->name, sizeof *record, 0);
    if (!record || !stoa_reserve(world, table->rows, 1)) return false;
    table->rows.items[table->rows.count++] = (stoa_table_entry){asset->name, &record->row};
    record->row = (stoa_asset_row){asset->type, asset->file};
    record->id = (uint16_t)(record->is.index + 1);
    record->named_frames = named_frames;
    record->permanent = asset->type == stoa_asset_type_scene;
    stoa_register(world, &record->is);
    return true;
}

bool stoa_declare_assets(stoa_world *world, const stoa_asset *const *assets, const stoa_value *values) {
    STOA_FOR_LIST(asset, assets) {
        if (!declare_asset(world, *asset)) return false;
    }
    for (const stoa_value *value = values; value && value->column; value++) {
        if (value->stride == STOA_BY_ASSET && value->data && !declare_asset(world, value->data)) return false;
    }
    return true;
}

// These mark assets in an array that has a flag for each.

static void mark_listed(const stoa_world *world, const stoa_asset *const *assets, const stoa_value *values,
                        bool *marks) {
    STOA_FOR_LIST(asset, assets) marks[((stoa_record *)stoa_lookup(world, STOA_SORT_ASSET, *asset))->index] = true;
    for (const stoa_value *value = values; value && value->column; value++) {
        if (value->stride == STOA_BY_ASSET && value->data) {
            marks[((stoa_record *)stoa_lookup(world, STOA_SORT_ASSET, value->data))->index] = true;
        }
    }
}

static void mark_component(const stoa_world *world, const stoa_component *component, bool *marks) {
    if (component->instance_of) component = component->instance_of;
    mark_listed(world, component->assets, component->values, marks);
    STOA_FOR_LIST(part, component->has) mark_component(world, *part, marks);
    for (const stoa_spawn_desc *child = component->children; child && (child->prefab || child->with); child++) {
        mark_listed(world, NULL, child->values, marks);
        if (child->prefab) mark_component(world, child->prefab, marks);
        STOA_FOR_LIST(part, child->with) mark_component(world, *part, marks);
    }
}

static bool *mark_assets(stoa_world *world, const stoa_asset *const *assets, const stoa_component *const *prefabs) {
    bool *marks = stoa_allocate(world, stoa_record_count(world, ASSET));
    if (!marks) return NULL;
    memset(marks, 0, stoa_record_count(world, ASSET));
    mark_listed(world, assets, NULL, marks);
    STOA_FOR_LIST(prefab, prefabs) mark_component(world, *prefab, marks);
    return marks;
}

bool stoa_scene_gather_assets(stoa_world *world, stoa_scene_record *scene) {
    const stoa_scene *desc = scene->is.desc;
    uint32_t total = stoa_record_count(world, ASSET), count = 0;
    if (!total) return true;
    bool *marks = mark_assets(world, desc->assets, desc->prefabs);
    if (!marks) return false;
    for (uint32_t i = 0; i < total; i++) count += marks[i];
    scene->assets = stoa_keep(world, count * sizeof(stoa_asset_record *));
    for (uint32_t i = 0; scene->assets && i < total; i++) {
        if (!marks[i]) continue;
        stoa_asset_record *asset = scene->assets[scene->asset_count++] = stoa_record_at(world, ASSET, i);
        asset->of_scene = true;
    }
    stoa_release(world, marks);
    return scene->assets;
}

bool stoa_bundle_claim_assets(stoa_world *world, const stoa_bundle *bundle) {
    uint32_t total = stoa_record_count(world, ASSET);
    if (!total) return true;
    bool *marks = mark_assets(world, bundle->assets, bundle->prefabs);
    if (!marks) return false;
    for (uint32_t i = 0; i < total; i++) stoa_asset_at(world, i + 1)->permanent |= marks[i];
    stoa_release(world, marks);
    return true;
}

stoa_asset_record *stoa_asset_at(const stoa_world *world, uint32_t id) {
    return id - 1 < stoa_record_count(world, ASSET) ? stoa_record_at(world, ASSET, id - 1) : NULL;
}

uint16_t stoa_asset_id_of(stoa_world *world, const stoa_asset *asset) {
    const stoa_asset_record *record = stoa_require(world, STOA_SORT_ASSET, asset, asset ? asset->name : NULL);
    return record ? record->id : 0;
}

const stoa_asset *stoa_asset_declaration(const stoa_world *world, uint32_t id) {
    const stoa_asset_record *record = stoa_asset_at(world, id);
    return record ? record->is.desc : NULL;
}

bool stoa_use_check(stoa_world *world, const stoa_column_record *column, const stoa_value *value) {
    if (column->kind == STOA_KIND(asset)) return stoa_asset_id_of(world, value->data);
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "STOA_USE needs a column of the kind asset, and %s.%s is a %s",
               column->component->is.name, column->is.name, column->kind->name);
    return false;
}
